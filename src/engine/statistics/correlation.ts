import { cosine, norm, type Vector } from "../space/vectors.ts";
import { getMean } from "./distribution.ts";

/** Values whose standard deviation is below this fraction of their magnitude count as constant. */
const MIN_RELATIVE_SPREAD = 1e-5;

/**
 * Computes Pearson's correlation coefficient r of `a` and `b`, which must have equal lengths.
 * @returns A value from −1 to 1, or `undefined` if either list is constant or empty.
 */
export function pearson(a: ArrayLike<number>, b: ArrayLike<number>): number | undefined {
  return cosine(centerValues(a), centerValues(b));
}

/**
 * Computes Spearman's ρ of `a` and `b`, which must have equal lengths. Ties get their mean rank.
 * @returns A value from −1 to 1, or `undefined` if either list is constant or empty.
 */
export function spearman(a: ArrayLike<number>, b: ArrayLike<number>): number | undefined {
  // Test for constant input first, since ranking would amplify rounding error.
  return centerValues(a) && centerValues(b) ? pearson(getRanks(a), getRanks(b)) : undefined;
}

/** Returns 1-based ascending ranks. Ties get their mean rank. */
export function getRanks(numbers: ArrayLike<number>): Float64Array {
  const order = Int32Array.from(numbers, (_, index) => index);
  order.sort((a, b) => numbers[a] - numbers[b]);
  const ranks = new Float64Array(order.length);
  for (let first = 0, end = 0; first < order.length; first = end) {
    do end++;
    while (end < order.length && numbers[order[end]] === numbers[order[first]]);
    for (let position = first; position < end; position++)
      ranks[order[position]] = (first + 1 + end) / 2;
  }
  return ranks;
}

function centerValues(numbers: ArrayLike<number>): Vector | undefined {
  const values = Float64Array.from(numbers);
  const mean = getMean(values);
  const differences = values.map((value) => value - mean);
  return norm(differences) > MIN_RELATIVE_SPREAD * norm(values) ? differences : undefined;
}
