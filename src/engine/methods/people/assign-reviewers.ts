import { InputError, assertPositiveInteger } from "../../input-error.ts";
import type { Space } from "../../space/space.ts";
import { selectTopK } from "../../space/top-k.ts";
import { getMean } from "../../statistics/distribution.ts";
import { CONFLICT_SCORE, solveAssignment } from "./min-cost-flow.ts";
import { scorePapers, type Paper, type PaperScores, type ScoredPaper } from "./paper-scores.ts";
import { getProfiles, type PeopleOptions } from "./profiles.ts";

export interface AssignmentLimits {
  /** Reviewers per paper. Default: 3, or the minimum number of eligible ones if that is lower. */
  perPaper?: number;
  /**
   * Maximum papers per reviewer. Default: ⌈reviews / reviewers⌉ + 1, or the minimum feasible load
   * if that is higher.
   */
  load?: number;
}

export interface Assignment extends Required<AssignmentLimits> {
  /** In input order. A paper without a vector has no reviewers. */
  papers: (Omit<ScoredPaper, "cosines"> & { reviewers: { name: string; cosine: number }[] })[];
  loads: { name: string; papers: number }[];
  /** Mean over all reviews: as assigned, without a load limit, and for random reviewers. */
  meanCosine: { assigned: number; unlimited: number; random: number };
}

const DEFAULT_REVIEWERS_PER_PAPER = 3;

/**
 * Computes the assignment with the maximum total cosine in which no possible author reviews a
 * paper. Self-review is excluded with certainty only where `areAuthorsResolved` is true.
 * @param papers At most 2,000.
 * @param options `reviewers` lists the candidates by name. Default: the 2,000 most prolific people.
 * @throws InputError if an option is invalid or no assignment is feasible. In the latter case its
 * `remedies` suggest other limits.
 */
export async function assignReviewers(
  space: Space,
  papers: Paper[],
  options: PeopleOptions & AssignmentLimits & { reviewers?: string[] } = {},
): Promise<Assignment> {
  const scores = await scorePapers(getProfiles(space, options), papers, options);
  return assignScoredPapers(scores, options);
}

export async function assignScoredPapers(
  { papers, reviewers }: PaperScores,
  limits: AssignmentLimits,
): Promise<Assignment> {
  for (const name of ["perPaper", "load"] as const) {
    if (limits[name] !== undefined) assertPositiveInteger(name, limits[name]);
  }
  const assignablePapers = papers.filter(({ cosines }) => cosines);
  if (assignablePapers.length === 0) throw new InputError("No paper has a vector in this space.");
  const scores = assignablePapers.map(({ cosines }) => cosines!);
  const eligible = scores.map(summarizeEligibleScores);
  const minEligibleCount = Math.min(...eligible.map(({ count }) => count));
  const { perPaper = Math.max(1, Math.min(DEFAULT_REVIEWERS_PER_PAPER, minEligibleCount)) } =
    limits;
  if (minEligibleCount < perPaper) {
    const { id } = assignablePapers[eligible.findIndex(({ count }) => count === minEligibleCount)];
    throw createReviewerCountError(id, minEligibleCount, perPaper);
  }

  const reviewCount = scores.length * perPaper;
  let load = limits.load ?? Math.ceil(reviewCount / reviewers.length) + 1;
  let solution = await solveAssignment(scores, { perPaper, load });
  while ("minLoad" in solution) {
    if (limits.load) throw createLoadError(reviewCount, reviewers.length, load, solution.minLoad);
    load = solution.minLoad;
    solution = await solveAssignment(scores, { perPaper, load });
  }

  const reviewersByPaper = new Map(
    solution.reviewers.map((indices, paper) => [assignablePapers[paper], indices]),
  );
  const loads = reviewers.map((name) => ({ name, papers: 0 }));
  for (const reviewer of solution.reviewers.flat()) loads[reviewer].papers++;
  const computeMeanCosine = (indicesByPaper: number[][]): number =>
    getMean(
      indicesByPaper.map((indices, paper) => getMean(indices.map((index) => scores[paper][index]))),
    );
  return {
    perPaper,
    load,
    loads,
    papers: papers.map((paper) => {
      const { cosines, ...rest } = paper;
      const assigned = reviewersByPaper
        .get(paper)
        ?.map((index) => ({ name: reviewers[index], cosine: cosines![index] }));
      return { ...rest, reviewers: assigned?.sort((a, b) => b.cosine - a.cosine) ?? [] };
    }),
    meanCosine: {
      assigned: computeMeanCosine(solution.reviewers),
      unlimited: computeMeanCosine(scores.map((row) => selectTopK(row, perPaper))),
      random: getMean(eligible.map(({ sum, count }) => sum / count)),
    },
  };
}

function summarizeEligibleScores(scores: Float64Array): { count: number; sum: number } {
  let [count, sum] = [0, 0];
  for (let index = 0; index < scores.length; index++) {
    if (scores[index] === CONFLICT_SCORE) continue;
    count++;
    sum += scores[index];
  }
  return { count, sum };
}

function createReviewerCountError(
  paper: string,
  eligibleCount: number,
  perPaper: number,
): InputError<AssignmentLimits> {
  const subject = eligibleCount === 0 ? "nobody" : `only ${eligibleCount}`;
  return new InputError<AssignmentLimits>(
    `No assignment exists: “${paper}” needs ${perPaper} ${perPaper === 1 ? "reviewer" : "reviewers"}, and ${subject} who did not write it can review it.`,
    eligibleCount === 0
      ? []
      : [{ label: `Use ${eligibleCount} per paper`, change: { perPaper: eligibleCount } }],
  );
}

function createLoadError(
  reviewCount: number,
  reviewerCount: number,
  load: number,
  minLoad: number,
): InputError<AssignmentLimits> {
  const [required, capacity] = [reviewCount, reviewerCount * load].map((count) =>
    count.toLocaleString("en"),
  );
  const cause =
    reviewCount > reviewerCount * load
      ? `the papers need ${required} reviews, and with a maximum load of ${load} the reviewers can give only ${capacity}`
      : `a maximum load of ${load} allows all ${required} reviews, but only if someone reviews their own paper`;
  return new InputError<AssignmentLimits>(
    `No assignment exists: ${cause}. The smallest feasible maximum load is ${minLoad}.`,
    [{ label: `Raise the maximum load to ${minLoad}`, change: { load: minLoad } }],
  );
}
