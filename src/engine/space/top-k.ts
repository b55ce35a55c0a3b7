import { asFloats } from "./vectors.ts";

/**
 * Returns the indices of the `limit` largest scores, in descending order; ties keep their index
 * order. NaN scores and indices that `accept` rejects are omitted.
 */
export function selectTopK(
  inputScores: ArrayLike<number>,
  limit: number,
  accept?: (index: number) => boolean,
): number[] {
  const scores = asFloats(inputScores);
  const topIndices: number[] = [];
  let threshold = -Infinity;
  const truncateToLimit = (): void => {
    topIndices.sort((a, b) => scores[b] - scores[a] || a - b);
    if (topIndices.length < limit) return;
    topIndices.length = limit;
    threshold = limit > 0 ? scores[topIndices[limit - 1]] : Infinity;
  };
  for (let index = 0; index < scores.length; index++) {
    if (!(scores[index] > threshold) || (accept && !accept(index))) continue;
    if (topIndices.push(index) > 2 * limit) truncateToLimit();
  }
  truncateToLimit();
  return topIndices;
}
