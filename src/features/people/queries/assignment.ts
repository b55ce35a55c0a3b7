import { InputError, type Remedy } from "../../../engine/input-error.ts";
import {
  assignScoredPapers,
  type Assignment,
  type AssignmentLimits,
} from "../../../engine/methods/people/assign-reviewers.ts";
import { CONFLICT_SCORE } from "../../../engine/methods/people/min-cost-flow.ts";
import {
  scorePapers,
  type Paper,
  type PaperScores,
} from "../../../engine/methods/people/paper-scores.ts";
import {
  getProfiles,
  type PeopleOptions,
  type Profiles,
} from "../../../engine/methods/people/profiles.ts";
import { testProfiles } from "../../../engine/methods/people/significance-tests.ts";
import { memoizeBySpace } from "../../../engine/space/memoize-by-space.ts";
import type { Space } from "../../../engine/space/space.ts";
import { selectTopK } from "../../../engine/space/top-k.ts";
import { sampleEvenly } from "../../../engine/statistics/sample.ts";
import type { Table } from "../../../formats/export/csv.ts";
import { readPapers, type PaperColumns, type ParsedPapers } from "../../../formats/read-papers.ts";
import { getExcerpt } from "../../../runtime/shared/annotated-text.ts";

export type PaperSource =
  | { table: string; columns: Partial<PaperColumns> }
  /** The `selected` ids that are in the corpus, or else `count` evenly spaced documents. */
  | { count: number; selected: string[] };

interface AssignmentRequest {
  people: PeopleOptions;
  source: PaperSource;
  /** Number of candidate reviewers, taken from the most prolific people. */
  pool?: number;
  limits: AssignmentLimits;
}

export interface AssignmentPage extends Omit<Assignment, "papers" | "loads"> {
  k: number;
  areDocuments: boolean;
  counts: { papers: number; assigned: number; reviewers: number; resolved: number };
  /** The first assigned papers whose authors were not all resolved. */
  unresolved: { id: string; authors: string[] }[];
  /** Of the split-half test that people's vectors differ. Undefined if it cannot be run. */
  profilePValue?: number;
  /** Entry n is the number of reviewers with n papers. */
  loadCounts: number[];
  offset: number;
  page: Assignment["papers"];
  /** Cosines of the page's papers with a subset of reviewers; undefined for a conflict. */
  grid: { reviewers: string[]; cosines: (number | undefined)[][] };
}

export interface AssignmentResult {
  columns?: ParsedPapers["columns"];
  assignment?: AssignmentPage;
  /** The reason that no assignment is feasible. It is a result, because `columns` still applies. */
  infeasibility?: { message: string; remedies: Remedy<AssignmentLimits>[] };
}

const MAX_GRID_COLUMNS = 48;
const MAX_LISTED_UNRESOLVED = 200;

/** Cached separately from the assignment, so that a change of limits does not score again. */
const getPaperScores = memoizeBySpace(
  "k",
  async (space, { people, source, pool }: AssignmentRequest) => {
    const profiles = getProfiles(space, people);
    const { papers, columns } = await resolvePapers(profiles, source);
    return { columns, scores: await scorePapers(profiles, papers, { maxReviewers: pool }) };
  },
  { getKey: ({ people, source, pool }) => [people, source, pool] },
);

const assignPapers = memoizeBySpace("k", async (space, request: AssignmentRequest) =>
  assignScoredPapers((await getPaperScores(space, request)).scores, request.limits),
);

async function resolvePapers(
  profiles: Profiles,
  source: PaperSource,
): Promise<{ papers: Paper[]; columns?: ParsedPapers["columns"] }> {
  if ("table" in source) {
    const { papers, columns } = await readPapers(profiles, source.table, source.columns);
    for (const paper of papers) paper.id ||= getExcerpt(paper.text, 50) || undefined;
    return { papers, columns };
  }
  const { space } = profiles;
  const selected = source.selected.filter((id) => space.getDocumentIndex(id) !== undefined);
  const ids =
    selected.length > 0
      ? selected
      : sampleEvenly(space.documents, source.count).map(({ id }) => id);
  return { papers: ids.map((document) => ({ document })) };
}

export async function getAssignment(
  space: Space,
  { offset, count, ...request }: AssignmentRequest & { offset: number; count: number },
): Promise<AssignmentResult> {
  const { columns, scores } = await getPaperScores(space, request);
  let solution: Assignment;
  try {
    solution = await assignPapers(space, request);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { columns, infeasibility: { message: error.message, remedies: error.remedies } };
  }
  const { papers, loads, ...summary } = solution;
  if (offset >= papers.length) offset = 0;
  const page = papers.slice(offset, offset + count);
  const loadCounts = new Int32Array(Math.max(...loads.map((reviewer) => reviewer.papers)) + 1);
  for (const reviewer of loads) loadCounts[reviewer.papers]++;
  const assigned = papers.filter(({ reviewers }) => reviewers.length > 0);
  const unresolved = assigned.filter((paper) => !paper.areAuthorsResolved);
  const assignment = {
    ...summary,
    k: space.k,
    areDocuments: "count" in request.source,
    counts: {
      papers: papers.length,
      assigned: assigned.length,
      resolved: assigned.length - unresolved.length,
      reviewers: loads.length,
    },
    unresolved: unresolved
      .slice(0, MAX_LISTED_UNRESOLVED)
      .map(({ id, unresolvedAuthors }) => ({ id, authors: unresolvedAuthors })),
    profilePValue: testProfiles(getProfiles(space, request.people)),
    loadCounts: [...loadCounts],
    offset,
    page,
    grid: createGrid(scores, page, offset),
  };
  return { columns, assignment };
}

/** Selects columns by priority: assigned reviewers, possible authors, then top-scoring ones. */
function createGrid(
  { papers, reviewers }: PaperScores,
  page: Assignment["papers"],
  offset: number,
): AssignmentPage["grid"] {
  const rows = page.map((_, index) => papers[offset + index].cosines);
  const assigned = page.map((paper) => paper.reviewers.map(({ name }) => reviewers.indexOf(name)));
  const barred = page.map((paper) =>
    paper.barred.map((name) => reviewers.indexOf(name)).filter((index) => index >= 0),
  );
  const best = rows.map((row) => selectTopK(row ?? [], 1));
  const visible = new Set(
    [...new Set([assigned, barred, best].flat(2))].slice(0, MAX_GRID_COLUMNS),
  );
  // Order the columns by paper, so that the assignments lie near the diagonal.
  const columns = [
    ...new Set(page.flatMap((_, index) => [...assigned[index], ...barred[index], ...best[index]])),
  ].filter((index) => visible.has(index));
  return {
    reviewers: columns.map((index) => reviewers[index]),
    cosines: rows.map((row) =>
      columns.map((index) => (row?.[index] === CONFLICT_SCORE ? undefined : row?.[index])),
    ),
  };
}

/** Returns one row per review, and one for each paper without reviewers. */
export async function getAssignmentTable(space: Space, request: AssignmentRequest): Promise<Table> {
  const { papers } = await assignPapers(space, request);
  return {
    columns: [
      "number",
      "paper",
      "reviewer",
      "cosine",
      "ruled out as authors",
      "unresolved authors",
    ],
    rows: papers.flatMap(
      ({ id, reviewers, barred, unresolvedAuthors, areAuthorsResolved }, index) =>
        (reviewers.length > 0 ? reviewers : [undefined]).map((reviewer) => [
          index + 1,
          id,
          reviewer?.name,
          reviewer?.cosine,
          barred.join("; "),
          areAuthorsResolved ? "" : unresolvedAuthors.join("; ") || "none given",
        ]),
    ),
  };
}

export async function getLoadTable(space: Space, request: AssignmentRequest): Promise<Table> {
  const { loads } = await assignPapers(space, request);
  return { columns: ["reviewer", "papers"], rows: loads.map(({ name, papers }) => [name, papers]) };
}
