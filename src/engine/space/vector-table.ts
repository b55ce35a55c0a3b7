import { getRow, type DenseMatrix, type SparseMatrix } from "../linalg/matrices.ts";
import {
  createScannableMatrix,
  multiplyTransposed,
  type ScannableMatrix,
} from "../linalg/products.ts";
import type { Lens } from "../settings.ts";
import { ColumnSums } from "./column-sums.ts";
import type { Stages } from "./model.ts";
import { multiplyColumns } from "./sparse-columns.ts";
import { addScaled, clampCosine, dotAtOffsets, norm, type Vector } from "./vectors.ts";

/** The thresholds that distinguish a nonzero vector from rounding error. */
interface ZeroThresholds {
  /** A norm up to this is rounding error. */
  noiseFloor: number;
  /** The first dimension in which the vector is nonzero before centering. */
  firstNonzero: number;
}

/** The `firstNonzero` of a vector that is zero in every dimension. */
const NO_NONZERO = 2 ** 30;

/** Prefix sums of squares are cached at this interval, so a new k reads few columns. */
const SEGMENT_LENGTH = 16;

/** The vectors of all terms or of many texts, in all computed dimensions. k selects a prefix. */
export class VectorTable {
  readonly matrix: ScannableMatrix;
  private readonly noiseFloors: Float32Array;
  private readonly firstNonzeros: Int32Array;
  /** Element s holds each row's sum of squares over its first s × SEGMENT_LENGTH dimensions. */
  private squares?: Float64Array[];
  private lastNorms?: { k: number; norms: Float64Array };
  /** Set when the rows combine those of a smaller table, which is faster to scan. */
  private summands?: { table: VectorTable; weights: SparseMatrix };
  /** Cached, since a query's nearest terms and nearest documents use the same products. */
  private lastProducts?: { direction: Float32Array; products: Float64Array };

  constructor(matrix: ScannableMatrix, noiseFloors: Float32Array, firstNonzeros: Int32Array) {
    this.matrix = matrix;
    this.noiseFloors = noiseFloors;
    this.firstNonzeros = firstNonzeros;
  }

  /** Returns Σ weight × row in k dimensions, or `undefined` if that is numerically zero. */
  sumRows(weights: Map<number, number>, k: number): Vector | undefined {
    const vector = new Float64Array(k);
    const thresholds = { noiseFloor: 0, firstNonzero: NO_NONZERO };
    for (const [row, weight] of weights) {
      addScaled(vector, getRow(this.matrix, row), weight);
      this.updateThresholds(thresholds, row, weight);
    }
    return thresholds.firstNonzero < k && norm(vector) > thresholds.noiseFloor ? vector : undefined;
  }

  /** Returns a table with the `sumRows` of each column of `weights`. */
  sumRowsByColumn(weights: SparseMatrix): VectorTable {
    const { columnStarts, rowIndices, values } = weights;
    const noiseFloors = new Float32Array(weights.columns);
    const firstNonzeros = new Int32Array(weights.columns);
    for (let column = 0; column < weights.columns; column++) {
      const thresholds = { noiseFloor: 0, firstNonzero: NO_NONZERO };
      for (let entry = columnStarts[column]; entry < columnStarts[column + 1]; entry++) {
        this.updateThresholds(thresholds, rowIndices[entry], values[entry]);
      }
      noiseFloors[column] = thresholds.noiseFloor;
      firstNonzeros[column] = thresholds.firstNonzero;
    }
    const matrix = this.matrix.combineRows?.(weights) ?? multiplyTransposed(weights, this.matrix);
    const table = new VectorTable(matrix, noiseFloors, firstNonzeros);
    if (weights.rows < weights.columns) table.summands = { table: this, weights };
    return table;
  }

  /** Returns each row's norm in k dimensions, or 0 if it is numerically zero. */
  getNorms(k: number): Float64Array {
    if (this.lastNorms?.k === k) return this.lastNorms.norms;
    const { rows, columns, values } = this.matrix;
    const segmentCount = Math.floor(k / SEGMENT_LENGTH);
    const squares = this.getPrefixSquares(segmentCount);
    const norms = new Float64Array(rows);
    for (let row = 0; row < rows; row++) {
      const tail = row * columns + segmentCount * SEGMENT_LENGTH;
      const tailSquares = dotAtOffsets(values, tail, values, tail, k % SEGMENT_LENGTH);
      const length = Math.sqrt(squares[row] + tailSquares);
      if (this.firstNonzeros[row] < k && length > this.noiseFloors[row]) norms[row] = length;
    }
    this.lastNorms = { k, norms };
    return norms;
  }

  /** Returns each row's cosine with `vector`, in `vector.length` dimensions; NaN for a zero row. */
  getCosines(vector: Vector): Float64Array {
    const length = norm(vector);
    const products = this.getProducts(Float32Array.from(vector, (value) => value / length));
    const norms = this.getNorms(vector.length);
    const cosines = new Float64Array(norms.length);
    for (let row = 0; row < cosines.length; row++) {
      cosines[row] = norms[row] === 0 ? NaN : clampCosine(products[row] / norms[row]);
    }
    return cosines;
  }

  /** Returns each row's dot product with `direction`. The next call overwrites the result. */
  private getProducts(direction: Float32Array): Float64Array {
    const { rows, columns, values } = this.matrix;
    const k = direction.length;
    const last = this.lastProducts;
    const hasSameK = last?.direction.length === k;
    if (hasSameK && last.direction.every((v, x) => v === direction[x])) return last.products;
    // Reuse the buffer, since allocating one costs about as much as filling it.
    const products = last?.products ?? new Float64Array(rows);
    const { table, weights } = this.summands ?? {};
    if (table && weights && weights.rows * k + weights.values.length < rows * k) {
      multiplyColumns(table.getProducts(direction), weights, products);
    } else if (this.matrix.multiplyVector) {
      products.set(this.matrix.multiplyVector(direction));
    } else {
      for (let row = 0; row < rows; row++) {
        products[row] = dotAtOffsets(values, row * columns, direction, 0, k);
      }
    }
    this.lastProducts = { direction, products };
    return products;
  }

  private getPrefixSquares(segmentCount: number): Float64Array {
    if (this.squares) return this.squares[segmentCount];
    const { rows, columns, values } = this.matrix;
    const length = Math.floor(columns / SEGMENT_LENGTH) + 1;
    const squares = Array.from({ length }, () => new Float64Array(rows));
    for (let row = 0; row < rows; row++) {
      for (let s = 1, offset = row * columns; s < squares.length; s++, offset += SEGMENT_LENGTH) {
        squares[s][row] =
          squares[s - 1][row] + dotAtOffsets(values, offset, values, offset, SEGMENT_LENGTH);
      }
    }
    this.squares = squares;
    return squares[segmentCount];
  }

  private updateThresholds(thresholds: ZeroThresholds, row: number, weight: number): void {
    thresholds.noiseFloor += Math.abs(weight) * this.noiseFloors[row];
    thresholds.firstNonzero = Math.min(thresholds.firstNonzero, this.firstNonzeros[row]);
  }
}

/** Float32 has seven digits: a smaller fraction of a vector's norm is rounding error. */
const RELATIVE_TOLERANCE = 1e-6;
/** The columns of U have norm 1, so a row with a smaller norm than this is rounding error. */
const MIN_ROW_NORM = 1e-9;

const SIGMA_EXPONENTS: Record<Lens["method"], number> = { term: 0, document: -1, context: 1 };

/**
 * Computes G(i) uᵢ Λ for every term, under the query settings. Every text vector is a sum of these
 * rows, weighted by local weight.
 */
export function computeWordVectors(
  { counts, weights, decomposition }: Stages,
  { method, wordLengths, lengthRemedy }: Omit<Lens, "k">,
): VectorTable {
  const { rows, columns } = decomposition.leftVectors;
  const lambda = decomposition.singularValues.map((sigma) => sigma ** SIGMA_EXPONENTS[method]);
  const matrix = createScannableMatrix(rows, columns);
  const noiseFloors = new Float32Array(rows);
  const firstNonzeros = new Int32Array(rows).fill(NO_NONZERO);

  const u = decomposition.leftVectors.values;
  const { values } = matrix;
  const firstDimension = lengthRemedy === "drop-first" ? 1 : 0;
  for (let term = 0, offset = 0; term < rows; term++, offset += columns) {
    let rowSquares = 0;
    let squares = 0;
    for (let x = 0; x < columns; x++) {
      const square = u[offset + x] * u[offset + x];
      rowSquares += square;
      squares += square * lambda[x] * lambda[x];
    }
    if (weights.termWeights[term] === 0 || Math.sqrt(rowSquares) < MIN_ROW_NORM) continue;
    const length = Math.sqrt(squares);
    const scale = weights.termWeights[term] / (wordLengths === "equalised" ? length : 1);
    for (let x = firstDimension; x < columns; x++)
      values[offset + x] = u[offset + x] * lambda[x] * scale;
    noiseFloors[term] = RELATIVE_TOLERANCE * length * scale;
    let index = firstDimension;
    while (index < columns && Math.abs(values[offset + index]) <= noiseFloors[term]) index++;
    if (index < columns) firstNonzeros[term] = index;
  }

  if (lengthRemedy === "centre") {
    const mean = getMeanRow(matrix, counts.vocabulary.totalCounts);
    const meanNoise = RELATIVE_TOLERANCE * norm(mean);
    for (let term = 0; term < rows; term++) {
      for (let x = 0; x < columns; x++) values[term * columns + x] -= mean[x];
      noiseFloors[term] += meanNoise;
    }
  }
  return new VectorTable(matrix, noiseFloors, firstNonzeros);
}

/** Returns the mean of the rows, weighted by `frequencies`. */
export function getMeanRow(matrix: DenseMatrix, frequencies: Float64Array): Vector {
  const total = frequencies.subarray(0, matrix.rows).reduce((sum, frequency) => sum + frequency, 0);
  return new ColumnSums(matrix).add(frequencies).sums.map((sum) => sum / total);
}
