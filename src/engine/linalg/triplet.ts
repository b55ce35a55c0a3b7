import type { Checkpoint } from "../job.ts";
import type { Address } from "./kernels/wasm-arena.ts";
import type { DenseMatrix, SparseMatrix } from "./matrices.ts";
import type { ThreadPool } from "./threads/thread-pool.ts";

/** The factors of A ≈ U Σ Vᵀ. */
export interface TruncatedSvd {
  /** Descending. Their number is the requested one, or the numerical rank if that is less. */
  singularValues: Float64Array;
  /** U, rows × rank. */
  leftVectors: DenseMatrix;
  /** V, columns × rank. */
  rightVectors: DenseMatrix;
}

/** The number of singular values to compute, and of leading left and right vectors to return. */
export interface SvdRequest {
  dimensions: number;
  left: number;
  right: number;
}

/** A singular value with its unit vectors, each the address of a panel column's first element. */
export interface Triplet {
  value: number;
  left: Address;
  right: Address;
}

/** Computes the leading triplets of one connected component. Their vectors remain in the arena. */
export type ComponentSolver = (
  matrix: SparseMatrix,
  request: SvdRequest,
  pool: ThreadPool,
  checkpoint: Checkpoint,
) => Promise<Triplet[]>;

/** Singular values below this fraction of the largest count as 0: float32 cannot resolve them. */
export const RANK_TOLERANCE = 1e-5;
