import type { Checkpoint } from "../job.ts";
import { forEachChunk, scaleCheckpoint } from "./chunks.ts";
import type { SparseMatrix } from "./matrices.ts";

export async function transposeMatrix(
  matrix: SparseMatrix,
  checkpoint: Checkpoint,
): Promise<SparseMatrix> {
  const { rows, columns, columnStarts, rowIndices, values } = matrix;
  const starts = new Int32Array(rows + 1);
  await forEachChunk(columns, scaleCheckpoint(checkpoint, 0, 0.2), (from, to) => {
    for (let entry = columnStarts[from]; entry < columnStarts[to]; entry++)
      starts[rowIndices[entry] + 1]++;
  });
  for (let row = 0; row < rows; row++) starts[row + 1] += starts[row];

  const next = starts.slice();
  const indices = new Int32Array(values.length);
  const data = new Float64Array(values.length);
  await forEachChunk(columns, scaleCheckpoint(checkpoint, 0.2, 1), (from, to) => {
    for (let column = from; column < to; column++) {
      for (let entry = columnStarts[column]; entry < columnStarts[column + 1]; entry++) {
        const offset = next[rowIndices[entry]]++;
        indices[offset] = column;
        data[offset] = values[entry];
      }
    }
  });
  return { rows: columns, columns: rows, columnStarts: starts, rowIndices: indices, values: data };
}
