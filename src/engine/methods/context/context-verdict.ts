import { randomTexts } from "../../baselines/samplers.ts";
import { scoreCosine, type BaselineScore } from "../../baselines/score-cosine.ts";
import { ABOVE_CHANCE_PERCENTILE } from "../../baselines/verdict.ts";
import type { Space } from "../../space/space.ts";
import { cosine, type Vector } from "../../space/vectors.ts";
import { createDistribution, getQuantile } from "../../statistics/distribution.ts";
import { getTextLength, type TermCounts } from "../../text/lexicon.ts";
import { isRelevant } from "../relevance.ts";

/** A smaller difference between two cosines is a tie in any space. */
export const MIN_MARGIN = 0.1;

const RANDOM_ANSWER_COUNT = 200;
/** In terms. It bounds the simulation's cost. */
const MAX_RANDOM_ANSWER_LENGTH = 32;

export interface ContextVerdict {
  /** "none": no plain cosine is above chance. "tie": the top two are not separable. */
  outcome: "match" | "tie" | "none";
  /** The index of the matched expectation. It is set only for "match". */
  expectation?: number;
  /** The baseline score of the highest plain cosine, corrected for the number of expectations. */
  chance?: BaselineScore;
}

type Similarity = (a: Vector | undefined, b: Vector | undefined) => number | undefined;

/**
 * Decides which expectation an answer matches. Plain cosines decide whether it matches any.
 * `getAdaptedCosine` then decides between them, or the plain cosine where that is undefined.
 * Returns undefined unless the answer and two expectations have vectors.
 */
export function getContextVerdict(
  space: Space,
  expectations: readonly string[],
  answer: string,
  getAdaptedCosine: Similarity,
): ContextVerdict | undefined {
  const answerVector = space.vector(answer);
  const targets = expectations.flatMap((text, index) => {
    const termCounts = space.getTermCounts(text);
    const vector = space.vector(termCounts);
    return vector ? { index, bag: termCounts, vector, length: getTextLength(termCounts) } : [];
  });
  if (!answerVector || targets.length < 2) return undefined;
  const answerLength = getTextLength(space.getTermCounts(answer));
  const candidates = targets
    .map((target) => ({
      ...target,
      score: scoreCosine(space, cosine(target.vector, answerVector)!, target.length, answerLength, {
        comparisonCount: targets.length,
        vectors: [target.vector, answerVector],
      }),
    }))
    .sort((a, b) => b.score.cosine - a.score.cosine);
  const { chance } = candidates[0].score;
  if (!candidates.some(({ score }) => isRelevant(score))) return { outcome: "none", chance };

  const isAdapted = targets.every(
    ({ vector }) => getAdaptedCosine(vector, answerVector) !== undefined,
  );
  const getSimilarity = isAdapted ? getAdaptedCosine : cosine;
  const [first, second] = candidates
    .map((candidate) => ({
      ...candidate,
      similarity: getSimilarity(candidate.vector, answerVector)!,
    }))
    .sort((a, b) => b.similarity - a.similarity);
  const isMatch =
    isRelevant(first.score) &&
    first.similarity - second.similarity > MIN_MARGIN &&
    favorsUniqueTerms(space, answer, first.bag, second.bag, chance !== undefined);
  if (!isMatch) return { outcome: "tie", chance };
  return { outcome: "match", expectation: first.index, chance };
}

/**
 * Whether `answer` is closer to the terms unique to `bestCounts` than to those unique to
 * `runnerUpCounts`, by more than random answers are. Without this test, an answer that repeats only
 * the shared terms would match whichever expectation adds less to them.
 */
function favorsUniqueTerms(
  space: Space,
  answer: string,
  bestCounts: TermCounts,
  runnerUpCounts: TermCounts,
  hasBaseline: boolean,
): boolean {
  const bestVector = space.vector(subtractCounts(bestCounts, runnerUpCounts));
  // The best expectation consists of shared terms only.
  if (!bestVector) return true;
  const runnerUpVector = space.vector(subtractCounts(runnerUpCounts, bestCounts));
  const getMargin = (termCounts: TermCounts): number => {
    const vector = space.vector(termCounts);
    return (cosine(bestVector, vector) ?? 0) - (cosine(runnerUpVector, vector) ?? 0);
  };
  const answerCounts = space.getTermCounts(answer);
  const margin = getMargin(answerCounts);
  if (margin <= MIN_MARGIN || !hasBaseline) return margin > MIN_MARGIN;
  const size = Math.min(MAX_RANDOM_ANSWER_LENGTH, Math.ceil(getTextLength(answerCounts)));
  const randomMargins = Float64Array.from(
    randomTexts(space, { size, count: RANDOM_ANSWER_COUNT }),
    (termCounts) => Math.abs(getMargin(termCounts)),
  );
  return margin > getQuantile(createDistribution(randomMargins), ABOVE_CHANCE_PERCENTILE);
}

function subtractCounts(termCounts: TermCounts, other: TermCounts): TermCounts {
  const remainders = Array.from(termCounts, ([term, count]): [number, number] => [
    term,
    count - (other.get(term) ?? 0),
  ]);
  return new Map(remainders.filter(([, count]) => count > 0));
}
