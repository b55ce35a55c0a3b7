import { assertPositiveInteger } from "../../input-error.ts";
import { createYielder } from "../../job.ts";
import {
  clusterRows,
  evaluateClusters,
  type ClusterQuality,
} from "../../layout/cluster-quality.ts";
import { Directions } from "../../layout/directions.ts";
import { finish } from "../../layout/steps.ts";
import type { Space } from "../../space/space.ts";
import { VectorTable } from "../../space/vector-table.ts";
import { norm, type Vector } from "../../space/vectors.ts";
import { countOccurrences } from "../compare/match-cosine.ts";
import { lookUpTerms } from "./known-terms.ts";

export interface WordGroups extends ClusterQuality {
  /** Indices into `words`: the largest group first, and in each the most central word first. */
  groups: number[][];
  /** Indices of the words that are unknown or have no vector at this k. */
  leftOut: number[];
}

interface ClusterOptions {
  words: readonly string[];
  /**
   * Number of groups. Default: the smallest from 2 to `mostGroups` (default 10) whose silhouette is
   * at least 90% of the maximum.
   */
  groups?: number;
  mostGroups?: number;
}

/** Favors fewer groups: splitting a compact cluster often raises the silhouette slightly. */
const MIN_SILHOUETTE_RATIO = 0.9;

/**
 * Clusters words or short phrases by spherical k-means. The result is independent of their order.
 * @throws InputError if `groups` is not a positive integer.
 */
export async function clusterWords(
  space: Space,
  { words, groups, mostGroups = 10 }: ClusterOptions,
): Promise<WordGroups> {
  if (groups !== undefined) assertPositiveInteger("groups", groups);
  const wordVectors = words.map((word) => getUnitVector(space, word));
  const excludedIndices = [...words.keys()].filter((index) => !wordVectors[index]);
  const includedIndices = [...words.keys()]
    .filter((index) => wordVectors[index])
    .sort((a, b) => Number(words[a] > words[b]) - Number(words[a] < words[b]));
  if (includedIndices.length === 0) return { groups: [], leftOut: excludedIndices };

  const vectors = includedIndices.map((index) => wordVectors[index]!);
  const directions = finish(Directions.create(createVectorTable(vectors), space.k));

  const maxGroupCount = groups ?? Math.max(2, Math.min(mostGroups, includedIndices.length >> 1));
  const yieldIfDue = createYielder();
  const candidates: Omit<WordGroups, "leftOut">[] = [];
  for (let count = groups ?? 2; count <= maxGroupCount; count++) {
    const clusters = clusterRows(directions, [...vectors.keys()], count);
    const { centralities, ...quality } = evaluateClusters(
      clusters.map((rows) => rows.map((row) => vectors[row])),
    );
    const sorted = clusters.map((rows, cluster) =>
      [...rows.keys()]
        .sort((a, b) => centralities[cluster][b] - centralities[cluster][a])
        .map((member) => includedIndices[rows[member]]),
    );
    candidates.push({ ...quality, groups: sorted.sort((a, b) => b.length - a.length) });
    await yieldIfDue();
  }
  const maxSilhouette = Math.max(...candidates.map(({ silhouette = 0 }) => silhouette));
  const best =
    candidates.find(({ silhouette = 0 }) => silhouette >= MIN_SILHOUETTE_RATIO * maxSilhouette) ??
    candidates[0];
  return { ...best, leftOut: excludedIndices };
}

function getUnitVector(space: Space, word: string): Vector | undefined {
  const terms = lookUpTerms(space, word);
  const vector = terms instanceof Map ? space.vector(terms) : undefined;
  const length = norm(vector ?? []);
  return vector?.map((value) => value / length);
}

function createVectorTable(vectors: Vector[]): VectorTable {
  const [rows, columns] = [vectors.length, vectors[0].length];
  const values = new Float32Array(rows * columns);
  vectors.forEach((vector, row) => values.set(vector, row * columns));
  return new VectorTable({ rows, columns, values }, new Float32Array(rows), new Int32Array(rows));
}

export interface CategoryAgreement {
  /** The most frequent category of each group; the first one on a tie. */
  leading: string[];
  /** Number of words whose category is their group's most frequent one. */
  placed: number;
  /** Hubert and Arabie's index: 1 for identical partitions, 0 in expectation for random ones. */
  adjustedRand?: number;
}

/**
 * Measures the agreement between a clustering and known categories.
 * @param groups For each group, the category of each of its words. No group may be empty.
 * @returns `adjustedRand` is undefined when its denominator is 0.
 */
export function categoryAgreement(groups: readonly string[][]): CategoryAgreement {
  const tallies = groups.map((group) => [...countOccurrences(group)].sort(([, a], [, b]) => b - a));
  const jointPairCount = countPairs(tallies.flat().map(([, count]) => count));
  const groupPairCount = countPairs(groups.map(({ length }) => length));
  const categoryPairCount = countPairs([...countOccurrences(groups.flat()).values()]);
  const expected = (groupPairCount * categoryPairCount) / countPairs([groups.flat().length]);
  const denominator = (groupPairCount + categoryPairCount) / 2 - expected;
  return {
    leading: tallies.map(([[category]]) => category),
    placed: tallies.reduce((sum, [[, count]]) => sum + count, 0),
    adjustedRand: denominator > 0 ? (jointPairCount - expected) / denominator : undefined,
  };
}

function countPairs(sizes: number[]): number {
  return sizes.reduce((sum, size) => sum + (size * (size - 1)) / 2, 0);
}
