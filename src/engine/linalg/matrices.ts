/** A matrix in compressed sparse column (CSC) format. Within a column the row indices ascend. */
export interface SparseMatrix {
  rows: number;
  columns: number;
  /** Column j has the entries from `columnStarts[j]` up to `columnStarts[j + 1]`. */
  columnStarts: Int32Array;
  rowIndices: Int32Array;
  values: Float64Array;
}

/** A row-major matrix, so that the first k values of a row are its vector in k dimensions. */
export interface DenseMatrix {
  rows: number;
  columns: number;
  values: Float32Array;
}

/** Returns a view, not a copy, of the first `length` values of a row. */
export function getRow(matrix: DenseMatrix, row: number, length = matrix.columns): Float32Array {
  return matrix.values.subarray(row * matrix.columns, row * matrix.columns + length);
}
