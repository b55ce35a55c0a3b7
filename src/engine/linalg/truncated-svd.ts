import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { startStage, type Checkpoint, type Job } from "../job.ts";
import { makeMonotonic } from "./chunks.ts";
import type { Address } from "./kernels/wasm-arena.ts";
import { computeSparseSvd } from "./lanczos/sparse-svd.ts";
import type { SparseMatrix } from "./matrices.ts";
import { BLOCK_SIZE, Panels } from "./panels.ts";
import { computeSvdByComponents } from "./svd-by-components.ts";
import { getAvailableThreads, ThreadPool } from "./threads/thread-pool.ts";
import {
  RANK_TOLERANCE,
  type ComponentSolver,
  type SvdRequest,
  type Triplet,
  type TruncatedSvd,
} from "./triplet.ts";

export type { TruncatedSvd };

/**
 * The dense solver costs rows × columns × min(rows, columns), and cannot yield. Up to this cost it
 * fits in one time slice; above it, the sparse solver is several times faster.
 */
const MAX_DENSE_COST = 1_000_000;
/** Below this (rows + columns) × dimensions², the solver finishes before a thread has started. */
const MIN_THREADED_COST = 200_000_000;

/**
 * Computes the truncated SVD A ≈ U Σ Vᵀ. The largest-magnitude entry in each column of U is
 * positive. docs/solver.md gives the method, tolerances and limits.
 * @param dimensions The maximum number of singular values to return.
 * @param job The abort signal, progress callback and thread limit.
 * @throws RangeError If `dimensions` is not a positive integer, an entry is not finite, or the
 * problem needs more than 4 GB.
 * @throws Error If the iteration does not converge.
 */
export async function truncatedSvd(
  matrix: SparseMatrix,
  dimensions: number,
  job?: Job,
): Promise<TruncatedSvd> {
  if (!Number.isInteger(dimensions) || dimensions < 1) {
    throw new RangeError(`\`dimensions\` must be a positive integer; received ${dimensions}.`);
  }
  return computePartialSvd(matrix, { dimensions, left: dimensions, right: dimensions }, job);
}

/** Like `truncatedSvd`, but returns only the vectors that `request` specifies. */
export async function computePartialSvd(
  matrix: SparseMatrix,
  request: SvdRequest,
  job?: Job,
): Promise<TruncatedSvd> {
  const { rows, columns } = matrix;
  const checkpoint = makeMonotonic(startStage("decomposing", job));
  const cost = (rows + columns) * Math.min(request.dimensions, rows, columns) ** 2;
  const pool = new ThreadPool(
    cost < MIN_THREADED_COST ? 1 : Math.min(job?.threads ?? Infinity, getAvailableThreads()),
  );
  try {
    return await computeSvdByComponents(matrix, request, solveBySize, pool, checkpoint);
  } finally {
    pool.close();
  }
}

const solveBySize: ComponentSolver = (component, ...rest) => {
  const { rows, columns } = component;
  const isSmall = rows * columns * Math.min(rows, columns) <= MAX_DENSE_COST;
  return (isSmall ? computeDenseSvd : computeSparseSvd)(component, ...rest);
};

/**
 * Computes the leading triplets of a small matrix in float64, from the eigendecomposition of its
 * smaller Gram matrix. ml-matrix's own SVD can fail to terminate on duplicate columns.
 */
async function computeDenseSvd(
  matrix: SparseMatrix,
  { dimensions }: SvdRequest,
  pool: ThreadPool,
  checkpoint: Checkpoint,
): Promise<Triplet[]> {
  const { rows, columns, columnStarts, rowIndices, values } = matrix;
  const dense = new Matrix(rows, columns);
  for (let column = 0; column < columns; column++) {
    for (let entry = columnStarts[column]; entry < columnStarts[column + 1]; entry++) {
      dense.set(rowIndices[entry], column, values[entry]);
    }
  }
  const isWide = rows < columns;
  const tall = isWide ? dense.transpose() : dense;
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(
    tall.transpose().mmul(tall),
    { assumeSymmetric: true },
  );
  const singularValues = realEigenvalues
    .toReversed()
    .slice(0, dimensions)
    .filter((square, _, [maxSquare]) => square > RANK_TOLERANCE ** 2 * maxSquare)
    .map(Math.sqrt);
  const shortVectors = eigenvectorMatrix.subMatrixColumn(
    singularValues.map((_, index) => tall.columns - 1 - index),
  );
  const longVectors = tall.mmul(shortVectors).divRowVector(singularValues);
  const [left, right] = (isWide ? [shortVectors, longVectors] : [longVectors, shortVectors]).map(
    (vectors) => storeColumns(vectors, new Panels(pool, vectors.rows, checkpoint)),
  );
  await checkpoint(1);
  return singularValues.map((value, index) => ({ value, left: left[index], right: right[index] }));
}

function storeColumns(vectors: Matrix, panels: Panels): Address[] {
  const addresses: Address[] = [];
  for (let first = 0; first < vectors.columns; first += BLOCK_SIZE) {
    const panel = panels.allocate();
    const values = panels.getView(panel).fill(0);
    for (let j = 0; j < Math.min(BLOCK_SIZE, vectors.columns - first); j++) {
      for (let row = 0; row < vectors.rows; row++)
        values[row * BLOCK_SIZE + j] = vectors.get(row, first + j);
      addresses.push(panel + 4 * j);
    }
  }
  return addresses;
}
