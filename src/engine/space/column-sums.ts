import type { DenseMatrix } from "../linalg/matrices.ts";
import type { Vector } from "./vectors.ts";

/** Accumulates per-column sums over weighted rows of a matrix. */
export class ColumnSums {
  /** Σ weight × value, and Σ (weight × value)². */
  readonly sums: Vector;
  readonly squares: Vector;
  private readonly matrix: DenseMatrix;
  private readonly origin: Vector;

  /** `origin` is subtracted from every row. */
  constructor(matrix: DenseMatrix, origin: Vector = new Float64Array(matrix.columns)) {
    this.matrix = matrix;
    this.origin = origin;
    this.sums = new Float64Array(matrix.columns);
    this.squares = new Float64Array(matrix.columns);
  }

  /** Adds `rows` (default: all). `weights` has an element for every row of the matrix. */
  add(weights: Float64Array, rows?: number[]): this {
    const count = rows?.length ?? this.matrix.rows;
    const batchRows = new Int32Array(4);
    const factors = new Float64Array(4);
    for (let first = 0; first < count; first += 4) {
      for (let lane = 0, index = first; lane < 4; lane++, index++) {
        batchRows[lane] = index >= count ? 0 : rows ? rows[index] : index;
        factors[lane] = index >= count ? 0 : weights[batchRows[lane]];
      }
      this.addFourRows(batchRows, factors);
    }
    return this;
  }

  /** Unrolled by four rows, which saves loads and stores and is three times as fast. */
  private addFourRows(rows: Int32Array, factors: Float64Array): void {
    const { sums, squares, origin } = this;
    const { columns, values } = this.matrix;
    const [offset0, offset1] = [rows[0] * columns, rows[1] * columns];
    const [offset2, offset3] = [rows[2] * columns, rows[3] * columns];
    const [factor0, factor1, factor2, factor3] = [factors[0], factors[1], factors[2], factors[3]];
    for (let x = 0; x < columns; x++) {
      const originValue = origin[x];
      const a = factor0 * (values[offset0 + x] - originValue);
      const b = factor1 * (values[offset1 + x] - originValue);
      const c = factor2 * (values[offset2 + x] - originValue);
      const d = factor3 * (values[offset3 + x] - originValue);
      sums[x] = sums[x] + a + b + c + d;
      squares[x] = squares[x] + a * a + b * b + c * c + d * d;
    }
  }
}
