import type { Checkpoint } from "../job.ts";
import { forEachChunk, scaleCheckpoint } from "./chunks.ts";
import type { SparseMatrix } from "./matrices.ts";

/** A component of the bipartite graph of rows and columns, whose edges are the nonzeros. */
export interface ConnectedComponent {
  /** By descending nonzero count, for the locality and load balance of sparse products. */
  rows: number[];
  columns: number[];
  /** The sum of its squared entries, each divided by `scale`. */
  squaredNorm: number;
  /** The number of nonzeros. */
  entryCount: number;
}

/** Finds the components by union-find, largest norm first. Empty rows and columns are in none. */
export async function findConnectedComponents(
  matrix: SparseMatrix,
  scale: number,
  checkpoint: Checkpoint,
): Promise<ConnectedComponent[]> {
  const { columnStarts, rowIndices, values } = matrix;
  const parents = new Int32Array(matrix.rows).map((_, row) => row);
  const findRoot = (row: number): number => {
    while (parents[row] !== row) row = parents[row] = parents[parents[row]];
    return row;
  };
  const rowLengths = new Int32Array(matrix.rows);
  const columnLengths = new Int32Array(matrix.columns);
  const columnRoots = new Int32Array(matrix.columns);
  const columnSquares = new Float64Array(matrix.columns);
  await forEachChunk(matrix.columns, scaleCheckpoint(checkpoint, 0, 0.6), (from, to) => {
    for (let column = from; column < to; column++) {
      for (let entry = columnStarts[column]; entry < columnStarts[column + 1]; entry++) {
        if (values[entry] === 0) continue;
        const root = findRoot(rowIndices[entry]);
        if (columnLengths[column]++ === 0) columnRoots[column] = root;
        parents[root] = columnRoots[column];
        rowLengths[rowIndices[entry]]++;
        columnSquares[column] += (values[entry] / scale) ** 2;
      }
    }
  });

  const components = new Map<number, ConnectedComponent>();
  for (const column of sortByLength(columnLengths, getCanonicalOrder(matrix))) {
    const root = findRoot(columnRoots[column]);
    if (!components.has(root))
      components.set(root, { rows: [], columns: [], squaredNorm: 0, entryCount: 0 });
    const component = components.get(root)!;
    component.columns.push(column);
    component.squaredNorm += columnSquares[column];
    component.entryCount += columnLengths[column];
  }
  await checkpoint(0.8);
  for (const row of sortByLength(rowLengths)) components.get(findRoot(row))?.rows.push(row);
  return [...components.values()].sort((a, b) => b.squaredNorm - a.squaredNorm);
}

/**
 * Returns a function that extracts a component's submatrix, divided by `scale` and without explicit
 * zeros. Row indices within a column are left unsorted, which the solvers accept.
 */
export function createComponentExtractor(
  matrix: SparseMatrix,
  scale: number,
): (component: ConnectedComponent, checkpoint: Checkpoint) => Promise<SparseMatrix> {
  const localRows = new Int32Array(matrix.rows);
  return async ({ rows, columns, entryCount }, checkpoint) => {
    rows.forEach((row, index) => (localRows[row] = index));
    const columnStarts = new Int32Array(columns.length + 1);
    const rowIndices = new Int32Array(entryCount);
    const values = new Float64Array(entryCount);
    await forEachChunk(columns.length, checkpoint, (from, to) => {
      for (let index = from, offset = columnStarts[from]; index < to; index++) {
        const end = matrix.columnStarts[columns[index] + 1];
        for (let entry = matrix.columnStarts[columns[index]]; entry < end; entry++) {
          if (matrix.values[entry] === 0) continue;
          rowIndices[offset] = localRows[matrix.rowIndices[entry]];
          values[offset++] = matrix.values[entry] / scale;
        }
        columnStarts[index + 1] = offset;
      }
    });
    return { rows: rows.length, columns: columns.length, columnStarts, rowIndices, values };
  };
}

/** Returns the indices with a nonzero length, longest first, by a stable bucket sort. */
function sortByLength(lengths: Int32Array, order: Iterable<number> = lengths.keys()): number[] {
  const byLength: number[][] = [];
  for (const index of order) if (lengths[index] > 0) (byLength[lengths[index]] ??= []).push(index);
  return ([] as number[]).concat(...Object.values(byLength).reverse());
}

/** Orders the columns by content, so that results are invariant under their permutation. */
function getCanonicalOrder(matrix: SparseMatrix): Uint32Array {
  // Each key is a uint64 of (hash, column index), which sorts without a comparator.
  const pairs = new Uint32Array(2 * matrix.columns);
  for (let column = 0; column < matrix.columns; column++) {
    pairs[2 * column] = column;
    pairs[2 * column + 1] = hashRowIndices(matrix, column);
  }
  new BigUint64Array(pairs.buffer).sort();
  const order = new Uint32Array(matrix.columns).map((_, index) => pairs[2 * index]);
  for (let first = 0, end = 1; first < order.length; first = end++) {
    while (pairs[2 * end + 1] === pairs[2 * first + 1]) end++;
    if (end - first > 1) order.subarray(first, end).sort((a, b) => compareColumns(matrix, a, b));
  }
  return order;
}

/** FNV-1a. */
function hashRowIndices({ columnStarts, rowIndices }: SparseMatrix, column: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let offset = columnStarts[column], end = columnStarts[column + 1]; offset < end; offset++) {
    hash = Math.imul(hash ^ rowIndices[offset], 0x01000193);
  }
  return hash;
}

function compareColumns(matrix: SparseMatrix, a: number, b: number): number {
  const { columnStarts, rowIndices, values } = matrix;
  let offsetA = columnStarts[a];
  let offsetB = columnStarts[b];
  for (; offsetA < columnStarts[a + 1] && offsetB < columnStarts[b + 1]; offsetA++, offsetB++) {
    const difference =
      rowIndices[offsetA] - rowIndices[offsetB] || values[offsetA] - values[offsetB];
    if (difference !== 0) return difference;
  }
  return columnStarts[a + 1] - offsetA - (columnStarts[b + 1] - offsetB);
}
