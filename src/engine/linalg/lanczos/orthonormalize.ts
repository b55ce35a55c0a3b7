import type { Random } from "../../random.ts";
import { BLOCK_SIZE, TILE_LENGTH, type Panel, type Panels } from "../panels.ts";

/** A column that retains less than this fraction of its norm is dropped as dependent. */
const DEPENDENCE_TOLERANCE = 1e-6;
/** The same threshold after the first pass, when a dropped column matters less. */
const LATER_PASS_TOLERANCE = 1e-3;
/** Cancellation amplifies rounding, so a column that retains less than this needs another pass. */
const REORTHOGONALIZATION_THRESHOLD = 0.05;
const MAX_PASSES = 10;

/** Replaces dropped columns by random vectors, until the panel has `dimensionCount` vectors. */
interface Refill {
  dimensionCount: number;
  random: Random;
}

/**
 * Makes a panel orthonormal, and orthogonal to a basis, by repeated Gram–Schmidt and Cholesky QR.
 * Returns the upper triangular R for which the panel's part outside the basis is (new panel) · R.
 */
export async function orthonormalize(
  panels: Panels,
  panel: Panel,
  basis: Panel[],
  refill?: Refill,
): Promise<Float64Array> {
  let triangle: Float64Array | undefined;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const removed = getSquaredColumnNorms(await panels.projectOut(panel, basis));
    const gram = await panels.computeGram(panel);
    const lengths = removed.map((square, j) => Math.sqrt(square + gram[j * BLOCK_SIZE + j]));
    const tolerance = pass === 0 ? DEPENDENCE_TOLERANCE : LATER_PASS_TOLERANCE;
    const minPivots = lengths.map((length) => tolerance * length);
    const factor = factorizeCholesky(gram, minPivots);
    await panels.solveTriangular(panel, factor);
    triangle = triangle ? multiplyTiles(factor, triangle) : factor;

    const residualNorms = getDiagonal(factor);
    const dropped = [...residualNorms.keys()].filter((j) => residualNorms[j] === 0);
    const missingCount = refill
      ? Math.min(BLOCK_SIZE, refill.dimensionCount) - (BLOCK_SIZE - dropped.length)
      : 0;
    // Removing more than remains would also amplify the basis's own loss of orthogonality.
    const isAccurate = (length: number, j: number): boolean =>
      length === 0 ||
      (length > REORTHOGONALIZATION_THRESHOLD * lengths[j] && length ** 2 > removed[j]);
    if (refill && missingCount > 0) {
      for (const j of dropped.slice(0, missingCount))
        panels.randomizeColumn(panel, j, refill.random);
    } else if (residualNorms.every(isAccurate)) {
      return triangle;
    }
  }
  throw new Error("The decomposition did not converge: its basis lost orthogonality.");
}

export function getDiagonal(tile: Float64Array): number[] {
  return Array.from({ length: BLOCK_SIZE }, (_, j) => tile[j * BLOCK_SIZE + j]);
}

function getSquaredColumnNorms(tiles: Float64Array): Float64Array {
  const squares = new Float64Array(BLOCK_SIZE);
  for (let offset = 0; offset < tiles.length; offset++)
    squares[offset % BLOCK_SIZE] += tiles[offset] * tiles[offset];
  return squares;
}

/** The upper triangular R with Rᵀ R = gram. A row whose pivot is too small stays 0. */
function factorizeCholesky(gram: Float64Array, minPivots: Float64Array): Float64Array {
  const factor = new Float64Array(TILE_LENGTH);
  for (let i = 0; i < BLOCK_SIZE; i++) {
    for (let j = i; j < BLOCK_SIZE; j++) {
      let remainder = gram[i * BLOCK_SIZE + j];
      for (let l = 0; l < i; l++)
        remainder -= factor[l * BLOCK_SIZE + i] * factor[l * BLOCK_SIZE + j];
      if (j === i && remainder <= minPivots[i] ** 2) break;
      factor[i * BLOCK_SIZE + j] =
        j === i ? Math.sqrt(remainder) : remainder / factor[i * BLOCK_SIZE + i];
    }
  }
  return factor;
}

function multiplyTiles(a: Float64Array, b: Float64Array): Float64Array {
  const product = new Float64Array(TILE_LENGTH);
  for (let i = 0; i < BLOCK_SIZE; i++) {
    for (let l = 0; l < BLOCK_SIZE; l++) {
      for (let j = 0; j < BLOCK_SIZE; j++)
        product[i * BLOCK_SIZE + j] += a[i * BLOCK_SIZE + l] * b[l * BLOCK_SIZE + j];
    }
  }
  return product;
}
