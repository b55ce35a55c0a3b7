import { memoize } from "../../cache.ts";
import { yieldToEventLoop } from "../../job.ts";
import type { VectorTable } from "../../space/vector-table.ts";
import type { Vector } from "../../space/vectors.ts";
import { localWeights } from "../../weighting/local-weights.ts";
import type { Perspective } from "./perspective.ts";

/** Columns with one value per term or document. NaN marks a row without a vector. */
export interface CoordinateColumns {
  /** Returns the coordinates on the named axis with this index. */
  getCoordinates: (axis: number) => Float64Array;
  /** Returns the fraction of each squared norm that lies in the span of the axes. */
  getSpanFractions: () => Float64Array;
  /** Returns each vector's distance from that span. */
  getDistances: () => Float64Array;
}

/** Yields to the event loop before scanning more than this many matrix cells. */
const MIN_YIELD_CELL_COUNT = 1e7;

const scanCosines = memoize(
  (table: VectorTable, direction: Vector) => new Float32Array(table.getCosines(direction)),
  { maxEntries: 64, getKey: (direction) => direction.join() },
);

/**
 * Computes the coordinates of all terms or documents. Each axis costs one scan of the vector table.
 * Appending an axis only extends the span's orthonormal basis, so earlier scans are reused.
 */
export async function computeCoordinateColumns(
  { space, span, basis }: Perspective,
  { kind, unitLength = false }: { kind: "term" | "document"; unitLength?: boolean },
): Promise<CoordinateColumns> {
  const table = kind === "term" ? space.wordTable : space.documentTable;
  const { rows, columns, values } = table.matrix;
  const yieldIfLarge = (): Promise<void> | undefined =>
    rows * space.k > MIN_YIELD_CELL_COUNT ? yieldToEventLoop() : undefined;
  await yieldIfLarge();
  const lengths = table.getNorms(space.k);
  const cosines: Float32Array[] = [];
  for (const direction of span.getOrthonormalBasis()) {
    await yieldIfLarge();
    cosines.push(scanCosines(table, direction));
  }
  const components =
    basis.replaced?.map((x) =>
      new Float32Array(rows).map((_, row) => values[row * columns + x] / lengths[row]),
    ) ?? cosines;

  // A term is a one-word text, so it has a local weight, which the table's rows omit.
  const weight = kind === "term" ? localWeights[space.weighting.local](1, 1) : 1;
  // Plain loops are several times faster than `map`, and these visit every row on each change.
  function scaleColumn(column: Float64Array): Float64Array {
    for (let row = 0; row < rows; row++) {
      column[row] *= lengths[row] === 0 ? NaN : unitLength ? 1 : weight * lengths[row];
    }
    return column;
  }
  function getSpanFractions(): Float64Array {
    // With k axes the fraction is exactly 1, which a sum would only approximate.
    if (span.vectors.length === space.k) return lengths.map((length) => (length ? 1 : NaN));
    const sums = lengths.map((length) => (length ? 0 : NaN));
    for (const column of cosines) {
      for (let row = 0; row < rows; row++) sums[row] += column[row] ** 2;
    }
    return sums.map((sum) => Math.min(1, sum));
  }
  return {
    getCoordinates(axis) {
      const sum = new Float64Array(rows);
      basis.mixing[axis].forEach((factor, j) => addColumn(sum, components[j], factor));
      return scaleColumn(sum);
    },
    getSpanFractions,
    getDistances: () => scaleColumn(getSpanFractions().map((fraction) => Math.sqrt(1 - fraction))),
  };
}

/** A monomorphic copy of `addScaled`, which is polymorphic and slow on long arrays. */
function addColumn(sum: Float64Array, column: Float32Array, factor: number): void {
  for (let row = 0; row < sum.length; row++) sum[row] += factor * column[row];
}
