import { memoizeBySpace } from "../../space/memoize-by-space.ts";
import type { Space } from "../../space/space.ts";
import { selectTopK } from "../../space/top-k.ts";

/** Minimum magnitude of a listed loading, as a fraction of the dimension's largest. */
const MIN_RELATIVE_LOADING = 0.05;

/** Returns the column of U for `dimension` (1-based). The array is cached: do not modify it. */
export const getLoadings = memoizeBySpace("model", extractColumnOfU, { maxEntries: 16 });

/** U is row-major, so this is a strided scan of the whole matrix. */
function extractColumnOfU(space: Space, dimension: number): Float32Array {
  const { rows, columns, values } = space.model.decomposition.leftVectors;
  const column = new Float32Array(rows);
  for (let term = 0; term < rows; term++) column[term] = values[term * columns + dimension - 1];
  return column;
}

/**
 * Returns the terms with the largest negative and positive loadings on a dimension, by descending
 * magnitude. Loadings below 5% of the largest are omitted, so a list can be empty.
 * @param options.dimension The dimension, from 1 to `space.dimensions`.
 * @param options.limit Maximum number of terms in each list. Default: 5.
 */
export function dimensionEnds(
  space: Space,
  { dimension, limit = 5 }: { dimension: number; limit?: number },
): [negative: string[], positive: string[]] {
  const loadings = new Float64Array(getLoadings(space, dimension));
  // By the sign convention, the loading of largest magnitude is positive.
  const minLoading = MIN_RELATIVE_LOADING * loadings[selectTopK(loadings, 1)[0]];
  const selectTerms = (scores: Float64Array): string[] =>
    selectTopK(scores, limit, (row) => scores[row] >= minLoading).map((row) => space.terms[row]);
  const positiveTerms = selectTerms(loadings);
  for (let row = 0; row < loadings.length; row++) loadings[row] = -loadings[row];
  return [selectTerms(loadings), positiveTerms];
}

/** U has unit-length float32 columns, so the sign of an entry of this magnitude is unreliable. */
export const SIGN_TOLERANCE = 1e-6;

export interface SignCounts {
  positive: number;
  negative: number;
  /** Magnitude at most `SIGN_TOLERANCE`. */
  zero: number;
}

export function countSigns(values: Float32Array | Float64Array): SignCounts {
  let positive = 0;
  let negative = 0;
  for (let index = 0; index < values.length; index++) {
    if (values[index] > SIGN_TOLERANCE) positive++;
    else if (values[index] < -SIGN_TOLERANCE) negative++;
  }
  return { positive, negative, zero: values.length - positive - negative };
}
