import type { SparseMatrix } from "../linalg/matrices.ts";
import type { LocalWeightName } from "./schemes.ts";

/** A lookup table of ln(1 + count), since nearly every count is a small integer. */
const SMALL_LOGS = new Float64Array(64).map((_, count) => Math.log1p(count));

/** L in Eq. 7, from a term's count in a text and the text's length in terms. */
export const localWeights: Record<LocalWeightName, (count: number, length: number) => number> = {
  count: (count) => count,
  binary: () => 1,
  log: (count) => ((count & 63) === count ? SMALL_LOGS[count] : Math.log1p(count)),
  share: (count, length) => count / length,
};

/** Returns `counts` with each count replaced by its local weight L. Each column is a text. */
export function applyLocalWeights(counts: SparseMatrix, name: LocalWeightName): SparseMatrix {
  const getLocalWeight = localWeights[name];
  const values = new Float64Array(counts.values.length);
  for (let column = 0; column < counts.columns; column++) {
    const start = counts.columnStarts[column];
    const end = counts.columnStarts[column + 1];
    let length = 0;
    if (name === "share")
      for (let offset = start; offset < end; offset++) length += counts.values[offset];
    for (let offset = start; offset < end; offset++)
      values[offset] = getLocalWeight(counts.values[offset], length);
  }
  return { ...counts, values };
}
