import type { SparseMatrix } from "../linalg/matrices.ts";

/** Returns a column's nonzeros, by row index. */
export function getColumn(matrix: SparseMatrix, column: number): Map<number, number> {
  const { columnStarts, rowIndices, values } = matrix;
  const entries = new Map<number, number>();
  for (let offset = columnStarts[column]; offset < columnStarts[column + 1]; offset++) {
    entries.set(rowIndices[offset], values[offset]);
  }
  return entries;
}

export function sumColumn({ columnStarts, values }: SparseMatrix, column: number): number {
  let sum = 0;
  for (let offset = columnStarts[column]; offset < columnStarts[column + 1]; offset++) {
    sum += values[offset];
  }
  return sum;
}

/** Returns one entry, by binary search in its column. */
export function getCell(matrix: SparseMatrix, row: number, column: number): number {
  let low = matrix.columnStarts[column];
  let high = matrix.columnStarts[column + 1];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (matrix.rowIndices[middle] === row) return matrix.values[middle];
    if (matrix.rowIndices[middle] < row) low = middle + 1;
    else high = middle;
  }
  return 0;
}

/** Returns each column's dot product with `vector`, in float64, since raw counts are unbounded. */
export function multiplyColumns(
  vector: Float64Array,
  { columns, columnStarts, rowIndices, values }: SparseMatrix,
  products: Float64Array = new Float64Array(columns),
): Float64Array {
  for (let column = 0, offset = 0; column < columns; column++) {
    let sum = 0;
    for (const end = columnStarts[column + 1]; offset < end; offset++)
      sum += values[offset] * vector[rowIndices[offset]];
    products[column] = sum;
  }
  return products;
}
