import { InputError } from "../../input-error.ts";
import { createYielder } from "../../job.ts";
import type { DenseMatrix } from "../../linalg/matrices.ts";
import { multiplyDense } from "../../linalg/products.ts";
import type { NoVectorReason } from "../../space/space.ts";
import { clampCosine, norm } from "../../space/vectors.ts";
import { getConflictFinder, type AuthorMatch } from "./conflicts.ts";
import { CONFLICT_SCORE } from "./min-cost-flow.ts";
import { getDirection, getPersonIndex, listPeopleWithVectors, type Profiles } from "./profiles.ts";

/** A new text with its authors, as a list or one string; or the id of a corpus document. */
export type Paper =
  { id?: string; text: string; authors?: string | string[] } | { document: string };

export interface ScoredPaper {
  id: string;
  /** Names of the possible authors, who are excluded as reviewers. */
  barred: string[];
  /** The authors, as written, that match no person in the corpus. */
  unresolvedAuthors: string[];
  /** Whether the paper has authors and all were resolved. Only then is self-review excluded. */
  areAuthorsResolved: boolean;
  /** One per reviewer; `CONFLICT_SCORE` if `barred`. Undefined if the paper has no vector. */
  cosines?: Float64Array;
  whyNoVector?: NoVectorReason;
}

export interface PaperScores {
  reviewers: string[];
  papers: ScoredPaper[];
}

export const MAX_PAPERS = 2000;
export const MAX_REVIEWERS = 2000;
/** Papers per matrix product, between yields to the event loop. */
const BATCH_SIZE = 250;

/** Scores `papers` against `reviewers`, by default the `maxReviewers` most prolific people. */
export async function scorePapers(
  profiles: Profiles,
  papers: Paper[],
  options: { reviewers?: string[]; maxReviewers?: number },
): Promise<PaperScores> {
  const { reviewers: reviewerNames, maxReviewers = MAX_REVIEWERS } = options;
  const { space, people } = profiles;
  if (papers.length > MAX_PAPERS || (reviewerNames?.length ?? 0) > MAX_REVIEWERS) {
    throw new InputError(
      `At most ${MAX_PAPERS} \`papers\` and ${MAX_REVIEWERS} \`reviewers\` can be matched; received ${papers.length} and ${reviewerNames?.length ?? 0}.`,
    );
  }
  const requested =
    reviewerNames && new Set(reviewerNames.map((name) => getPersonIndex(profiles, name)));
  const pool = listPeopleWithVectors(profiles)
    .filter((person) => requested?.has(person) ?? true)
    .slice(0, Math.min(maxReviewers, MAX_REVIEWERS));
  const poolIndices = new Map(pool.map((person, poolIndex) => [person, poolIndex]));
  const findAuthors = createAuthorFinder(profiles, papers);
  const yieldIfDue = createYielder();
  const scored: ScoredPaper[] = [];
  const directions = new Float32Array(papers.length * space.k);
  for (const [index, paper] of papers.entries()) {
    await yieldIfDue();
    const isNew = "text" in paper;
    const termCounts = isNew
      ? space.getTermCounts(paper.text)
      : space.getDocumentTermCounts(getDocumentIndex(profiles, paper.document));
    const id = isNew ? (paper.id ?? String(index + 1)) : paper.document;
    const { people: authors, unresolved } = findAuthors(paper);
    const conflicts = {
      barred: authors.map((person) => people[person].name),
      unresolvedAuthors: unresolved,
      areAuthorsResolved: authors.length > 0 && unresolved.length === 0,
    };
    const vector = space.vector(termCounts);
    if (!vector) {
      scored.push({ id, ...conflicts, whyNoVector: space.whyNoVector(termCounts) });
      continue;
    }
    const length = norm(vector);
    for (let x = 0; x < space.k; x++) directions[index * space.k + x] = vector[x] / length;
    const cosines = new Float64Array(pool.length);
    for (const person of authors)
      if (poolIndices.has(person)) cosines[poolIndices.get(person)!] = CONFLICT_SCORE;
    scored.push({ id, ...conflicts, cosines });
  }

  const reviewers = createDirectionMatrix(profiles, pool);
  for (let offset = 0; offset < papers.length; offset += BATCH_SIZE) {
    await yieldIfDue();
    const values = directions.subarray(offset * space.k, (offset + BATCH_SIZE) * space.k);
    const batch = { rows: values.length / space.k, columns: space.k, values };
    const products = multiplyDense(batch, reviewers);
    scored.slice(offset, offset + BATCH_SIZE).forEach(({ cosines }, row) => {
      // Addition preserves `CONFLICT_SCORE`, which is −∞.
      for (let column = 0; cosines && column < pool.length; column++)
        cosines[column] += clampCosine(products.values[row * pool.length + column]);
    });
  }
  return { reviewers: pool.map((person) => people[person].name), papers: scored };
}

/** Returns a k × people matrix of unit vectors. */
function createDirectionMatrix(profiles: Profiles, people: number[]): DenseMatrix {
  const [rows, columns] = [profiles.space.k, people.length];
  const values = new Float32Array(rows * columns);
  people.forEach((person, column) => {
    const direction = getDirection(profiles, person)!;
    for (let x = 0; x < rows; x++) values[x * columns + column] = direction[x];
  });
  return { rows, columns, values };
}

/** A paper's authors include those of any corpus document with identical text. */
function createAuthorFinder(profiles: Profiles, papers: Paper[]): (paper: Paper) => AuthorMatch {
  const { space, people, authors } = profiles;
  const getText = (paper: Paper): string =>
    ("text" in paper
      ? paper
      : space.documents[getDocumentIndex(profiles, paper.document)]
    ).text.trim();
  const authorsByText = new Map(papers.map((paper): [string, number[]] => [getText(paper), []]));
  authorsByText.delete("");
  space.documents.forEach(({ text }, document) =>
    authorsByText.get(text.trim())?.push(...authors[document]),
  );

  const findConflicts = getConflictFinder(profiles);
  return (paper) => {
    const cells =
      "text" in paper
        ? [paper.authors ?? []].flat()
        : authors[getDocumentIndex(profiles, paper.document)].map((person) => people[person].name);
    const matches = cells.map(findConflicts);
    const matchedPeople = matches.flatMap((match) => match.people);
    return {
      people: [...new Set([...matchedPeople, ...(authorsByText.get(getText(paper)) ?? [])])],
      unresolved: [...new Set(matches.flatMap((match) => match.unresolved))],
    };
  };
}

function getDocumentIndex({ space }: Profiles, id: string): number {
  const document = space.getDocumentIndex(id);
  if (document === undefined) throw new InputError(`The corpus has no document “${id}”.`);
  return document;
}
