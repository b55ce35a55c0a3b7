import { ColumnSums } from "../space/column-sums.ts";
import { memoizeBySpace } from "../space/memoize-by-space.ts";
import type { Space } from "../space/space.ts";
import { getMeanRow } from "../space/vector-table.ts";
import { clampCosine, cosine as getCosine, type Vector } from "../space/vectors.ts";
import { getSamplingWeights, type WordSampler } from "./samplers.ts";

/** The mean and variance of the word vectors, in each of the k dimensions. */
export interface WordMoments {
  mean: Vector;
  variance: Vector;
}

const getFullMoments = memoizeBySpace("vectors", computeWordMoments, { maxEntries: 8 });

/** Weights each word by its sampling probability. */
export function getWordMoments(space: Space, sampler: WordSampler = "frequency"): WordMoments {
  const { mean, variance } = getFullMoments(space, sampler);
  return { mean: mean.slice(0, space.k), variance: variance.slice(0, space.k) };
}

function computeWordMoments(space: Space, sampler: WordSampler): WordMoments {
  const frequencies = getSamplingWeights(space.model, sampler);
  const { matrix } = space.wordTable;
  const mean = getMeanRow(matrix, frequencies);
  const total = frequencies.reduce((sum, frequency) => sum + frequency);
  const roots = frequencies.map((frequency) => Math.sqrt(frequency / total));
  return { mean, variance: new ColumnSums(matrix, mean).add(roots).squares };
}

// A text from outside the corpus, or one longer than its passages, lies closer to the mean word vector
// than the baseline's passages do. Two such texts have a high cosine whatever their topics. The
// partial cosine, with the mean word vector projected out, is much less affected.

/** With fewer dimensions, at most one is left after the projection, and the partial cosine is ±1. */
const MIN_DIMENSIONS = 3;

/** Returns the mean word vector, or `undefined` where a partial cosine would be meaningless. */
export const getMeanWordVector = memoizeBySpace(
  "k",
  (space): Vector | undefined =>
    space.k < MIN_DIMENSIONS || space.settings.lengthRemedy === "centre"
      ? undefined
      : getWordMoments(space).mean,
  { maxEntries: 4 },
);

/** Returns a text vector's cosine with the mean word vector, or 0 where there is none. */
export function getMeanCosine(space: Space, vector: ArrayLike<number> | undefined): number {
  return getCosine(vector, getMeanWordVector(space)) ?? 0;
}

/**
 * Returns the cosine of two vectors after a third is projected out of both, given their cosine with
 * each other and with the third. It is 0 if either is parallel to the third.
 */
export function getPartialCosine(cosine: number, meanCosineA: number, meanCosineB: number): number {
  const residualNorms = Math.sqrt((1 - meanCosineA ** 2) * (1 - meanCosineB ** 2));
  return residualNorms > 0 ? clampCosine((cosine - meanCosineA * meanCosineB) / residualNorms) : 0;
}
