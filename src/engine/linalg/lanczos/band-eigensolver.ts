import type { Checkpoint } from "../../job.ts";
import { createRandom } from "../../random.ts";
import { addScaled, dot } from "../../space/vectors.ts";

// Golub and Van Loan, Matrix Computations, chapter 8.

/** A symmetric band matrix. `lower[j * (bandwidth + 1) + d]` is entry (j + d, j). */
export interface BandMatrix {
  order: number;
  bandwidth: number;
  lower: Float64Array;
}

/** Returns all eigenvalues in descending order, in O(order² × bandwidth) time. */
export async function computeBandEigenvalues(
  matrix: BandMatrix,
  checkpoint: Checkpoint,
): Promise<Float64Array> {
  const { diagonal, offDiagonal } = await tridiagonalize(matrix, checkpoint);
  const norm = diagonal.reduce(
    (max, value, i) => Math.max(max, Math.abs(value) + Math.abs(offDiagonal[i])),
    0,
  );
  const tolerance = Number.EPSILON * norm;
  for (let last = matrix.order - 1; last > 0; last--) {
    while (Math.abs(offDiagonal[last - 1]) > tolerance) {
      let first = last - 1;
      while (first > 0 && Math.abs(offDiagonal[first - 1]) > tolerance) first--;
      applyShiftedQrStep(diagonal, offDiagonal, first, last);
    }
    if (last % 32 === 0) await checkpoint(1);
  }
  return diagonal.sort().reverse();
}

async function tridiagonalize(
  { order, bandwidth, lower }: BandMatrix,
  checkpoint: Checkpoint,
): Promise<{ diagonal: Float64Array; offDiagonal: Float64Array }> {
  // One more diagonal holds the bulge, so that entry (i, j) lies at j * stride + i.
  const stride = bandwidth + 1;
  const entries = new Float64Array(order * (stride + 1));
  for (let j = 0; j < order; j++)
    entries.set(lower.subarray(j * stride, (j + 1) * stride), j * stride + j);
  for (let j = 0; j < order - 2; j++) {
    for (let i = Math.min(j + bandwidth, order - 1); i > j + 1; i--) {
      chaseBulge(entries, order, bandwidth, i, j);
    }
    if (j % 16 === 0) await checkpoint(j / order);
  }
  return {
    diagonal: new Float64Array(order).map((_, j) => entries[j * stride + j]),
    offDiagonal: new Float64Array(order).map((_, j) => entries[j * stride + j + 1]),
  };
}

/** Eliminates entry (`row`, `column`) by a Givens rotation, and chases the bulge down the band. */
function chaseBulge(
  entries: Float64Array,
  order: number,
  bandwidth: number,
  row: number,
  column: number,
): void {
  const stride = bandwidth + 1;
  for (; row < order; column = row - 1, row += bandwidth) {
    const above = row - 1;
    const pivot = entries[column * stride + above];
    const eliminated = entries[column * stride + row];
    const length = Math.sqrt(pivot * pivot + eliminated * eliminated);
    if (eliminated === 0 || length === 0) return;
    const cos = pivot / length;
    const sin = eliminated / length;

    for (let offset = column * stride + above; offset < above * stride + above; offset += stride) {
      const x = entries[offset];
      const y = entries[offset + 1];
      entries[offset] = cos * x + sin * y;
      entries[offset + 1] = cos * y - sin * x;
    }
    entries[column * stride + row] = 0;

    const corner = above * stride + above;
    const upper = entries[corner];
    const coupling = entries[corner + 1];
    const lower = entries[corner + stride + 1];
    const rotationTerm = sin * (lower - upper) + 2 * cos * coupling;
    entries[corner] = upper + sin * rotationTerm;
    entries[corner + 1] = cos * rotationTerm - coupling;
    entries[corner + stride + 1] = lower - sin * rotationTerm;

    const end = above * stride + Math.min(order - 1, row + bandwidth);
    for (let offset = corner + 2; offset <= end; offset++) {
      const x = entries[offset];
      const y = entries[offset + stride];
      entries[offset] = cos * x + sin * y;
      entries[offset + stride] = cos * y - sin * x;
    }
  }
}

/** One implicit QR step on an unreduced block, with Wilkinson's shift, which always converges. */
function applyShiftedQrStep(
  diagonal: Float64Array,
  offDiagonal: Float64Array,
  first: number,
  last: number,
): void {
  const halfGap = (diagonal[last - 1] - diagonal[last]) / 2;
  const radius = Math.hypot(halfGap, offDiagonal[last - 1]);
  const shift =
    diagonal[last] - offDiagonal[last - 1] ** 2 / (halfGap + (halfGap < 0 ? -radius : radius));
  let pivot = diagonal[first] - shift;
  let bulge = offDiagonal[first];
  for (let i = first; i < last; i++) {
    const length = Math.sqrt(pivot * pivot + bulge * bulge);
    const cos = length === 0 ? 1 : pivot / length;
    const sin = length === 0 ? 0 : bulge / length;
    if (i > first) offDiagonal[i - 1] = length;
    const rotationTerm = sin * (diagonal[i + 1] - diagonal[i]) + 2 * cos * offDiagonal[i];
    diagonal[i] += sin * rotationTerm;
    diagonal[i + 1] -= sin * rotationTerm;
    pivot = offDiagonal[i] = cos * rotationTerm - offDiagonal[i];
    if (i + 1 < last) {
      bulge = sin * offDiagonal[i + 1];
      offDiagonal[i + 1] *= cos;
    }
  }
}

/** Relative to the matrix norm. Closer eigenvalues need their vectors orthogonalized explicitly. */
const CLUSTER_TOLERANCE = 1e-9;
/** Relative to the matrix norm. It amplifies all eigenvectors of a repeated eigenvalue equally. */
const SHIFT_OFFSET = 1e-13;
const ITERATIONS = 2;

/** Returns a function that computes and caches unit eigenvectors by inverse iteration. */
export function createBandEigenvectorSolver(
  matrix: BandMatrix,
  eigenvalues: Float64Array,
): (index: number) => Float64Array {
  const norm = Math.max(eigenvalues[0], -eigenvalues[matrix.order - 1]) || 1;
  const solver = new ShiftedSolver(matrix, Number.EPSILON * norm);
  const random = createRandom(matrix.order);
  const cache = new Map<number, Float64Array>();
  return (index) => {
    let vector = cache.get(index);
    if (vector) return vector;
    const clusterVectors: Float64Array[] = [];
    cache.forEach((other, otherIndex) => {
      if (Math.abs(eigenvalues[otherIndex] - eigenvalues[index]) < CLUSTER_TOLERANCE * norm)
        clusterVectors.push(other);
    });
    vector = new Float64Array(matrix.order);
    for (let i = 0; i < vector.length; i++) vector[i] = random() - 0.5;
    solver.factorize(eigenvalues[index] + SHIFT_OFFSET * norm);
    for (let iteration = 0; iteration < ITERATIONS; iteration++) {
      solver.solve(vector);
      orthonormalizeVector(vector, clusterVectors);
    }
    cache.set(index, vector);
    return vector;
  };
}

function orthonormalizeVector(vector: Float64Array, others: Float64Array[]): void {
  for (const other of others) addScaled(vector, other, -dot(vector, other));
  const scale = 1 / Math.sqrt(dot(vector, vector));
  for (let i = 0; i < vector.length; i++) vector[i] *= scale;
}

/** Solves (matrix − shift · I) x = b by banded LU factorization with partial pivoting. */
class ShiftedSolver {
  readonly #matrix: BandMatrix;
  readonly #minPivot: number;
  /** Pivoting doubles the upper bandwidth: entry (i, j) is at i * 3 * bandwidth + j + bandwidth. */
  readonly #unshifted: Float64Array;
  readonly #factors: Float64Array;
  readonly #swaps: Int32Array;

  constructor(matrix: BandMatrix, minPivot: number) {
    const { order, bandwidth, lower } = matrix;
    this.#matrix = matrix;
    this.#minPivot = minPivot;
    this.#unshifted = new Float64Array(order * (3 * bandwidth + 1));
    this.#factors = this.#unshifted.slice();
    this.#swaps = new Int32Array(order);
    for (let j = 0; j < order; j++) {
      for (let i = j; i <= Math.min(j + bandwidth, order - 1); i++) {
        const entry = lower[j * bandwidth + i];
        this.#unshifted[i * 3 * bandwidth + j + bandwidth] = entry;
        this.#unshifted[j * 3 * bandwidth + i + bandwidth] = entry;
      }
    }
  }

  factorize(shift: number): void {
    const { order, bandwidth } = this.#matrix;
    const stride = 3 * bandwidth;
    const factors = this.#factors;
    factors.set(this.#unshifted);
    for (let j = 0; j < order; j++) factors[j * stride + j + bandwidth] -= shift;

    let lastColumn = 0;
    for (let j = 0; j < order; j++) {
      const corner = j * stride + j + bandwidth;
      const subdiagonalCount = Math.min(bandwidth, order - 1 - j);
      let swap = 0;
      for (let i = 1; i <= subdiagonalCount; i++) {
        if (Math.abs(factors[corner + i * stride]) > Math.abs(factors[corner + swap * stride]))
          swap = i;
      }
      this.#swaps[j] = j + swap;
      lastColumn = Math.max(lastColumn, Math.min(j + swap + bandwidth, order - 1));
      const end = corner + lastColumn - j;
      for (let offset = corner; offset <= end; offset++) {
        const entry = factors[offset];
        factors[offset] = factors[offset + swap * stride];
        factors[offset + swap * stride] = entry;
      }
      if (Math.abs(factors[corner]) < this.#minPivot) factors[corner] = this.#minPivot;
      for (let rowOffset = stride; rowOffset <= subdiagonalCount * stride; rowOffset += stride) {
        const multiplier = (factors[corner + rowOffset] /= factors[corner]);
        for (let offset = corner + 1; offset <= end; offset++)
          factors[offset + rowOffset] -= multiplier * factors[offset];
      }
    }
  }

  /** Overwrites the right-hand side `vector` with the solution. */
  solve(vector: Float64Array): void {
    const { order, bandwidth } = this.#matrix;
    const stride = 3 * bandwidth;
    const factors = this.#factors;
    for (let j = 0; j < order; j++) {
      const entry = vector[this.#swaps[j]];
      vector[this.#swaps[j]] = vector[j];
      vector[j] = entry;
      const lastRow = Math.min(j + bandwidth, order - 1);
      for (let i = j + 1; i <= lastRow; i++)
        vector[i] -= factors[i * stride + j + bandwidth] * entry;
    }
    for (let i = order - 1; i >= 0; i--) {
      const row = i * stride + bandwidth;
      let sum = vector[i];
      for (let j = Math.min(i + 2 * bandwidth, order - 1); j > i; j--)
        sum -= factors[row + j] * vector[j];
      vector[i] = sum / factors[row + i];
    }
  }
}
