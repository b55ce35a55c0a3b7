import { chisquare, combinationln, lowRegGamma, normal } from "jstat";
import { createRandom, toShuffled } from "../random.ts";

/**
 * Returns the one-sided p-value of Fisher's exact test: the probability that random subsets of sizes
 * `sizeA` and `sizeB`, out of `totalCount` items, share at least `overlap` items.
 */
export function getHypergeometricPValue(
  overlap: number,
  sizeA: number,
  sizeB: number,
  totalCount: number,
): number {
  if (overlap <= Math.max(0, sizeA + sizeB - totalCount)) return 1;
  const logChoose = combinationln as (n: number, k: number) => number;
  let pValue = 0;
  for (let count = overlap; count <= Math.min(sizeA, sizeB); count++) {
    const logWays = logChoose(sizeA, count) + logChoose(totalCount - sizeA, sizeB - count);
    pValue += Math.exp(logWays - logChoose(totalCount, sizeB));
  }
  return Math.min(1, pValue);
}

const PERMUTATION_COUNT = 1999;
const SEED = 1;
/** Statistics this close differ only by rounding. */
const TIE_TOLERANCE = 1e-9;

/** Returns the fraction of seeded permutations of `values` whose statistic is at least the observed one. */
export function getPermutationPValue<Value>(
  values: readonly Value[],
  getStatistic: (values: readonly Value[]) => number,
  permutationCount = PERMUTATION_COUNT,
): number {
  const threshold = getStatistic(values) - TIE_TOLERANCE;
  const random = createRandom(SEED);
  let extremeCount = 1;
  for (let permutation = 0; permutation < permutationCount; permutation++) {
    if (getStatistic(toShuffled(values, random)) >= threshold) extremeCount++;
  }
  return extremeCount / (permutationCount + 1);
}

/**
 * Returns the one-sided p-value of the Savage (exponential scores) rank test that `sample` has higher
 * values than `others`. Unlike the Mann–Whitney test, it also detects a few very high values. The
 * null distribution is a gamma distribution with the permutation distribution's mean and variance.
 */
export function getSavagePValue(sample: number[], others: number[]): number {
  const sorted = Float64Array.from(sample.concat(others)).sort();
  const totalCount = sorted.length;
  const sortedSample = Float64Array.from(sample).sort();
  let [score, scoreSum, squareSum, sampleIndex] = [0, 0, 0, 0];
  for (let start = 0, end = 0; start < totalCount; start = end) {
    // Tied values share the mean of their scores.
    let tiedSum = 0;
    do tiedSum += score += 1 / (totalCount - end++);
    while (sorted[end] === sorted[start]);
    const tiedScore = tiedSum / (end - start);
    squareSum += (end - start) * (tiedScore - 1) ** 2;
    for (; sortedSample[sampleIndex] === sorted[start]; sampleIndex++) scoreSum += tiedScore;
  }
  const mean = sample.length;
  const variance = (mean * others.length * squareSum) / (totalCount * (totalCount - 1));
  if (!(variance > 1e-12)) return 1;
  const lowerTail = lowRegGamma(mean ** 2 / variance, (scoreSum * mean) / variance) as number;
  return Math.max(0, 1 - lowerTail);
}

// The van der Waerden test: a regression on normal scores, which assumes no distribution.

/** The low 29 bits of a float32 are zero once it is widened to a float64. */
const INDEX_MASK = 2 ** 29 - 1;

/**
 * Returns a function that replaces `sampleSize` values by their normal scores Φ⁻¹(rank / (n + 1)),
 * scaled to a sum of squares of 1. Ties are broken by index, so pass the values in random order.
 * Each call overwrites the array that the previous call returned.
 */
export function createNormalScorer(sampleSize: number): (values: Float32Array) => Float64Array {
  const quantiles = Float64Array.from(
    { length: sampleSize },
    (_, rank) => normal.inv((rank + 1) / (sampleSize + 1), 0, 1) as number,
  );
  const norm = Math.sqrt(quantiles.reduce((sum, quantile) => sum + quantile ** 2, 0)) || 1;
  const keys = new Float64Array(sampleSize);
  const keyBits = new DataView(keys.buffer);
  const scores = new Float64Array(sampleSize);
  return (values) => {
    // Each key carries its index in the unused bits, because a sort without a comparator is faster.
    keys.set(values);
    for (let index = 0; index < sampleSize; index++) {
      keyBits.setUint32(8 * index, keyBits.getUint32(8 * index, true) | index, true);
    }
    keys.sort();
    for (let rank = 0; rank < sampleSize; rank++) {
      scores[keyBits.getUint32(8 * rank, true) & INDEX_MASK] = quantiles[rank] / norm;
    }
    return scores;
  };
}

/** Returns the p-value of a regression on normal scores: (n − 1)R² is χ² under the null hypothesis. */
export function getNormalScoresPValue(
  rSquared: number,
  sampleSize: number,
  predictorCount: number,
): number {
  if (predictorCount < 1 || !(rSquared > 0)) return 1;
  return Math.max(0, 1 - (chisquare.cdf((sampleSize - 1) * rSquared, predictorCount) as number));
}
