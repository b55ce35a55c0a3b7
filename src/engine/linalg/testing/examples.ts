import { Matrix, QrDecomposition } from "ml-matrix";
import type { Random } from "../../random.ts";
import type { DenseMatrix, SparseMatrix } from "../matrices.ts";

export function toSparse(matrix: Matrix, { keepZeros = false } = {}): SparseMatrix {
  const columnStarts = [0];
  const rowIndices: number[] = [];
  const values: number[] = [];
  for (let column = 0; column < matrix.columns; column++) {
    matrix.getColumn(column).forEach((value, row) => {
      if (value === 0 && !keepZeros) return;
      rowIndices.push(row);
      values.push(value);
    });
    columnStarts.push(values.length);
  }
  return {
    rows: matrix.rows,
    columns: matrix.columns,
    columnStarts: Int32Array.from(columnStarts),
    rowIndices: Int32Array.from(rowIndices),
    values: Float64Array.from(values),
  };
}

export function toMatrix({ rows, columns, values }: DenseMatrix): Matrix {
  return Matrix.from1DArray(rows, columns, values);
}

/** Counts of words drawn by Zipf's law. */
export function createZipfCounts(
  terms: number,
  documents: number,
  words: number,
  random: Random,
): Matrix {
  const counts = new Matrix(terms, documents);
  for (let document = 0; document < documents; document++) {
    for (let word = 0; word < words; word++) {
      const term = Math.floor((terms + 1) ** random()) - 1;
      counts.set(term, document, counts.get(term, document) + 1);
    }
  }
  return counts;
}

export function createSignedMatrix(
  rows: number,
  columns: number,
  density: number,
  random: Random,
): Matrix {
  return Matrix.rand(rows, columns, { random: () => (random() < density ? random() - 0.5 : 0) });
}

/** Returns a dense matrix with the singular values `values`. */
export function createMatrixWithSpectrum(
  rows: number,
  columns: number,
  values: number[],
  random: Random,
): Matrix {
  const [left, right] = [rows, columns].map(
    (height) =>
      new QrDecomposition(createSignedMatrix(height, values.length, 1, random)).orthogonalMatrix,
  );
  return left.mulRowVector(values).mmul(right.transpose());
}

export function createBlockDiagonal(blocks: Matrix[]): Matrix {
  const result = new Matrix(
    blocks.reduce((sum, block) => sum + block.rows, 0),
    blocks.reduce((sum, block) => sum + block.columns, 0),
  );
  let [row, column] = [0, 0];
  for (const block of blocks) {
    result.setSubMatrix(block, row, column);
    row += block.rows;
    column += block.columns;
  }
  return result;
}
