import { createYielder } from "../../job.ts";
import { createRandom, toShuffled } from "../../random.ts";
import type { Space } from "../../space/space.ts";
import { selectTopK } from "../../space/top-k.ts";
import { getMean } from "../../statistics/distribution.ts";
import { isSignificant } from "../../statistics/significance.ts";
import { nearestTerms } from "../search/nearest-terms.ts";
import { clusterWords } from "./cluster-words.ts";

export interface WordSenses {
  /** The clustered neighbors. Groups are sorted by size, and members by cosine, descending. */
  groups: { term: string; cosine: number }[][];
  /** Mean cosine of the neighbor pairs within a group, and between groups. */
  within?: number;
  between?: number;
  /** Minimum over the groups of the word's mean cosine with the group. */
  farther?: number;
}

interface SensesOptions {
  word: string;
  neighbours?: number;
  groups?: number;
  /** Minimum document frequency of a neighbor. Default: no minimum. */
  minDocuments?: number;
}

/**
 * Clusters the nearest `neighbours` terms of `word` (default 24) that have a positive cosine into
 * `groups` groups (default 2). Groups that are near the word and far from each other suggest
 * distinct senses.
 * @throws InputError if `groups` is not a positive integer.
 */
export async function wordSenses(
  space: Space,
  { word, neighbours: neighborCount = 24, groups = 2, minDocuments }: SensesOptions,
): Promise<WordSenses> {
  const neighbors = nearestTerms(space, word, { limit: neighborCount, minDocuments })
    .filter(({ cosine }) => cosine > 0)
    .map(({ term, cosine }) => ({ term, cosine }));
  const words = neighbors.map(({ term }) => term);
  const clustering = await clusterWords(space, { words, groups });
  const sorted = clustering.groups.map((group) =>
    group.toSorted((a, b) => a - b).map((index) => neighbors[index]),
  );
  const means = sorted.map((group) => getMean(group.map(({ cosine }) => cosine)));
  const farther = means.length > 1 ? Math.min(...means) : undefined;
  return { groups: sorted, within: clustering.within, between: clustering.between, farther };
}

/** Minimum `computeSenseGap` at which the groups count as separated. */
export const MIN_SENSE_GAP = 0.3;

/** Returns min(within, farther) − between, or `undefined` if a group has only one term. */
export function computeSenseGap(senses: WordSenses): number | undefined {
  const { groups, within, between, farther } = senses;
  if (within === undefined || between === undefined || farther === undefined) return undefined;
  return groups.every(({ length }) => length > 1) ? Math.min(within, farther) - between : undefined;
}

/**
 * "none": the gap is below `MIN_SENSE_GAP`. "unusual": it is significantly larger than those of the
 * control terms. "typical": it is not. "untested": the vocabulary has too few control terms.
 */
export type SenseSplit = "none" | "typical" | "unusual" | "untested";

export const CONTROL_TERM_COUNT = 40;
const SEED = 1;

/**
 * Monte Carlo test of a word's sense `gap` against the terms closest to it in document frequency.
 * The gap alone is no evidence: a rare word's neighbors split by document, even in shuffled text.
 */
export async function testSenseSplit(
  space: Space,
  { word, gap, minDocuments }: { word: string; gap?: number; minDocuments?: number },
): Promise<SenseSplit> {
  if (gap === undefined || gap < MIN_SENSE_GAP) return "none";
  const controlTerms = selectControlTerms(space, word);
  if (controlTerms.length < CONTROL_TERM_COUNT) return "untested";
  const yieldIfDue = createYielder();
  let extremeCount = 1;
  for (const term of controlTerms) {
    const controlGap = computeSenseGap(await wordSenses(space, { word: term, minDocuments }));
    if (controlGap !== undefined && controlGap >= gap) extremeCount++;
    if (!isSignificant(extremeCount / (CONTROL_TERM_COUNT + 1))) return "typical";
    await yieldIfDue();
  }
  return "unusual";
}

function selectControlTerms(space: Space, word: string): string[] {
  const { documentFrequencies } = space.model.counts.vocabulary;
  const ownTerms = space.getTermCounts(word);
  const frequency = Math.min(...Array.from(ownTerms.keys(), (term) => documentFrequencies[term]));
  // Shuffled, so that terms of equal frequency are not taken in alphabetical order.
  const candidates = toShuffled(
    [...space.terms.keys()].filter((term) => !ownTerms.has(term)),
    createRandom(SEED),
  );
  const closeness = candidates.map(
    (term) => -Math.abs(Math.log(documentFrequencies[term] / frequency)),
  );
  return selectTopK(closeness, CONTROL_TERM_COUNT).map((index) => space.terms[candidates[index]]);
}
