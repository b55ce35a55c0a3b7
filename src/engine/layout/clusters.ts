import { DEFAULT_SEED } from "../baselines/samplers.ts";
import type { Space } from "../space/space.ts";
import { selectTopK } from "../space/top-k.ts";
import { getDirections, QUANTIZED_NORM, type Directions, type RowKind } from "./directions.ts";
import { distinctiveWords } from "./distinctive-words.ts";
import { getGroupMembers } from "./groups.ts";
import { getCellLevels } from "./k-means.ts";
import { runInTimeSlices, type Steps } from "./steps.ts";

/** One level of the cluster hierarchy. */
export interface ClusterLevel {
  /** Each row's cluster index, or −1 for a zero vector. */
  assignments: Int32Array;
  /** Each has up to three words, best first. The first two form its name. */
  clusters: { size: number; words: string[] }[];
}

const CANDIDATE_COUNT = 12;

/**
 * Clusters the rows by spherical k-means and names the clusters. Run the generator with `finish`.
 * @param options `of` is "documents" or "terms"; `seed` defaults to 1.
 * @returns One to three levels, coarse to fine. Each level subdivides the previous one.
 */
export function clusters(
  space: Space,
  { of, seed = DEFAULT_SEED }: { of: RowKind; seed?: number },
): Generator<void, ClusterLevel[]> {
  return runInTimeSlices(computeNamedLevels(space, of, seed));
}

function* computeNamedLevels(space: Space, of: RowKind, seed: number): Steps<ClusterLevel[]> {
  const directions = yield* getDirections(space, of);
  const levels: ClusterLevel[] = [];
  const usedPairs = new Set<string>();
  for (const cells of yield* getCellLevels(space, of, seed)) {
    const cellOfPoint = new Int32Array(directions.count);
    cells.forEach(({ points }, cell) => points.forEach((point) => (cellOfPoint[point] = cell)));
    const assignments = directions.pointOfRow.map((point) => (point < 0 ? -1 : cellOfPoint[point]));
    const members = getGroupMembers(assignments, cells.length);
    const candidates: NameCandidate[][] = [];
    for (const [cell, rows] of members.entries()) {
      yield;
      candidates.push(
        of === "documents"
          ? getDistinctiveCandidates(space, rows)
          : yield* getCentralCandidates(space, directions, rows, cells[cell].center),
      );
    }
    const names = nameClusters(candidates, usedPairs);
    const named = names.map((words, cell) => ({ size: members[cell].length, words }));
    levels.push({ assignments, clusters: named });
  }
  return levels;
}

/** Falls back to frequent terms, since a cluster of all documents has no distinctive ones. */
function getDistinctiveCandidates(space: Space, documents: Int32Array): NameCandidate[] {
  const distinctive = distinctiveWords(space, documents, { limit: CANDIDATE_COUNT });
  if (distinctive.length > 0) return distinctive;
  const { documentFrequencies, termCount } = space.model.counts.vocabulary;
  return selectTopK(documentFrequencies.subarray(0, termCount), CANDIDATE_COUNT).map((term) => ({
    term: space.terms[term],
    score: documentFrequencies[term],
  }));
}

/** Scores each member term by its cosine with the center, times its log document frequency. */
function* getCentralCandidates(
  space: Space,
  directions: Directions,
  terms: Int32Array,
  center: Int16Array,
): Steps<NameCandidate[]> {
  const { documentFrequencies } = space.model.counts.vocabulary;
  const points = terms.map((term) => directions.pointOfRow[term]);
  const scores = new Float64Array(terms.length);
  yield* directions.computeDistances(points, center, (index, distances) => {
    const cosine = 1 - distances[0] / (2 * QUANTIZED_NORM ** 2);
    scores[index] = cosine * Math.log1p(documentFrequencies[terms[index]]);
  });
  const best = selectTopK(scores, CANDIDATE_COUNT);
  return best.map((index) => ({ term: space.terms[terms[index]], score: scores[index] }));
}

export interface NameCandidate {
  term: string;
  score: number;
}

const MAX_NAME_WORDS = 3;
/** The score multiplier for each other cluster of the level that already uses a word. */
const REPEAT_PENALTY = 0.25;
/** Also penalized: tokens of one or two Latin letters mostly come from "U.S." or "et al.". */
const SHORT_TOKEN = /^[a-z]{1,2}$/i;

/**
 * Selects each cluster's words from its candidates, avoiding repeats within and between names.
 * `usedPairs` holds the two-word names assigned at any level, and is extended with this level's.
 */
export function nameClusters(candidates: NameCandidate[][], usedPairs: Set<string>): string[][] {
  const names = candidates.map((): string[] => []);
  const useCounts = new Map<string, number>();
  const getTopScore = (cluster: number): number => candidates[cluster][0]?.score ?? 0;
  const clusterOrder = [...candidates.keys()].sort((a, b) => getTopScore(b) - getTopScore(a));
  for (let wordIndex = 0; wordIndex < MAX_NAME_WORDS; wordIndex++) {
    for (const cluster of clusterOrder) {
      const name = names[cluster];
      const getPairKey = (term: string): string => JSON.stringify([name[0], term].sort());
      const getAdjustedScore = ({ term, score }: NameCandidate): number =>
        score *
        REPEAT_PENALTY ** (useCounts.get(term) ?? 0) *
        (SHORT_TOKEN.test(term) ? REPEAT_PENALTY : 1);
      const best = candidates[cluster]
        .filter(({ term }) => !name.some((word) => areVariants(word, term)))
        .sort((a, b) => getAdjustedScore(b) - getAdjustedScore(a))
        .find(({ term }) => name.length !== 1 || !usedPairs.has(getPairKey(term)));
      if (!best) continue;
      if (name.length === 1) usedPairs.add(getPairKey(best.term));
      name.push(best.term);
      useCounts.set(best.term, (useCounts.get(best.term) ?? 0) + 1);
    }
  }
  return names;
}

/** Matches "star" and "stars", or "galaxy" and "galaxies", by common prefix in any language. */
function areVariants(a: string, b: string): boolean {
  let prefixLength = 0;
  while (prefixLength < a.length && a[prefixLength] === b[prefixLength]) prefixLength++;
  return a === b || prefixLength >= Math.max(3, Math.min(a.length - 1, b.length - 1, 6));
}
