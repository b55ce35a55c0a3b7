import type { Checkpoint } from "../../job.ts";
import type { Random } from "../../random.ts";
import { findPartitionPoint } from "../../statistics/distribution.ts";
import { scaleCheckpoint, withoutProgress } from "../chunks.ts";
import { BLOCK_SIZE, TILE_LENGTH, type Operator, type Panel, type Panels } from "../panels.ts";
import {
  computeBandEigenvalues,
  createBandEigenvectorSolver,
  type BandMatrix,
} from "./band-eigensolver.ts";
import { orthonormalize } from "./orthonormalize.ts";

/** The orthogonal complement of the `locked` (converged) eigenvectors. */
export interface SearchSpace {
  panels: Panels;
  locked: Panel[];
  dimensionCount: number;
  random: Random;
}

/** An orthonormal Krylov basis of a symmetric operator, and its banded projection. */
class BlockLanczos {
  /** Contiguous in memory. Zero vectors pad the last block once the search space is exhausted. */
  readonly basis: Panel[] = [];
  readonly #space: SearchSpace;
  readonly #operator: Operator;
  readonly #band: number[] = [];
  #next: Panel;
  /** The part of operator · (last block) outside the basis is next · coupling. */
  #coupling: Float64Array = new Float64Array(TILE_LENGTH);

  constructor(space: SearchSpace, operator: Operator) {
    this.#space = space;
    this.#operator = operator;
    this.#next = space.panels.allocate();
    // Orthonormalization replaces this first block's zero columns with random vectors.
    space.panels.getView(this.#next).fill(0);
  }

  get size(): number {
    return this.basis.length * BLOCK_SIZE;
  }

  get projection(): BandMatrix {
    return { order: this.size, bandwidth: BLOCK_SIZE, lower: Float64Array.from(this.#band) };
  }

  async addBlock(): Promise<void> {
    const { panels } = this.#space;
    if (this.size === 0) await this.#orthonormalizeNext();
    const current = this.#next;
    this.basis.push(current);
    this.#next = panels.allocate();
    await this.#operator(this.#next, current);
    // In exact arithmetic, only the last two blocks need to be projected out.
    const coefficients = await panels.projectOut(this.#next, this.basis.slice(-2));
    const diagonal = coefficients.subarray(-TILE_LENGTH);
    this.#coupling = await this.#orthonormalizeNext();
    for (let j = 0; j < BLOCK_SIZE; j++) {
      for (let i = j; i < BLOCK_SIZE; i++) this.#band.push(diagonal[j * BLOCK_SIZE + i]);
      for (let i = 0; i <= j; i++) this.#band.push(this.#coupling[i * BLOCK_SIZE + j]);
    }
  }

  /** Returns ‖operator · x − θ x‖ for the Ritz vector x with these coordinates in the basis. */
  getResidualNorm(coordinates: Float64Array): number {
    const last = coordinates.subarray(-BLOCK_SIZE);
    const residual = last.map((_, i) =>
      last.reduce((sum, value, j) => sum + this.#coupling[i * BLOCK_SIZE + j] * value, 0),
    );
    return Math.hypot(...residual);
  }

  #orthonormalizeNext(): Promise<Float64Array> {
    const { panels, locked, dimensionCount, random } = this.#space;
    return orthonormalize(panels, this.#next, [...locked, ...this.basis], {
      dimensionCount: dimensionCount - this.size,
      random,
    });
  }
}

/**
 * The residual at which a Ritz pair has converged, relative to the smallest requested eigenvalue.
 * It bounds the error of σ², so σ is within half of it even where the spectrum has no gaps.
 */
const TOLERANCE = 2e-4;
/** Ritz values within this relative distance may be copies of one eigenvalue. */
const CLUSTER_WIDTH = 4 * TOLERANCE;
/** The iteration's fraction of a round's time. Forming the eigenvectors takes the rest. */
const ITERATION_TIME_FRACTION = 0.87;

export interface RoundPlan {
  operator: Operator;
  requestedCount: number;
  /** Returns the smallest Ritz value that is reliable in this round, given the largest. */
  getMinRitzValue: (maxRitzValue: number) => number;
  /** Basis sizes: the one at which convergence is expected, and the limit. */
  expectedSize: number;
  maxSize: number;
}

export interface Round {
  /** All Ritz values, descending. */
  ritzValues: Float64Array;
  /** The coordinates of a Ritz vector in the round's basis. */
  getRitzVector: (index: number) => Float64Array;
  /** The number of leading Ritz pairs that have converged. */
  convergedCount: number;
  /** The converged vectors. They are the only allocation that outlives the round. */
  vectors: Panel[];
  /** Whether a larger basis would find no more eigenpairs. */
  isComplete: boolean;
}

/** Runs Lanczos from a random start, until it converges or the basis reaches `plan.maxSize`. */
export async function runRound(
  space: SearchSpace,
  plan: RoundPlan,
  checkpoint: Checkpoint,
): Promise<Round> {
  const { pool } = space.panels;
  const lanczos = new BlockLanczos(space, plan.operator);
  const maxSize = Math.min(plan.maxSize, space.dimensionCount);
  const expectedSize = Math.min(plan.expectedSize, maxSize);
  let nextCheck = expectedSize === maxSize ? maxSize : 0.85 * expectedSize;
  for (;;) {
    while (lanczos.size < Math.min(nextCheck, maxSize)) {
      await lanczos.addBlock();
      const fraction = lanczos.size / Math.max(expectedSize, nextCheck + BLOCK_SIZE);
      // A step costs more as the basis grows.
      await checkpoint(ITERATION_TIME_FRACTION * fraction ** 1.25);
    }
    const isLast = lanczos.size >= maxSize;
    const result = await checkConvergence(lanczos, plan, space, isLast, checkpoint);
    if (result.isComplete || isLast) {
      const { convergedCount, getRitzVector } = result;
      const coordinates = Array.from({ length: convergedCount }, (_, i) => getRitzVector(i));
      const rotationCheckpoint = scaleCheckpoint(checkpoint, ITERATION_TIME_FRACTION, 1);
      const vectors = await space.panels.rotate(lanczos.basis, coordinates, rotationCheckpoint);
      pool.top = lanczos.basis[0] + 4 * space.panels.length * vectors.length;
      return { ...result, vectors };
    }
    // Each new vector brings at most about one more eigenpair, so an earlier check would be wasted.
    nextCheck =
      lanczos.size + Math.max(plan.requestedCount - result.convergedCount, 0.03 * lanczos.size);
  }
}

async function checkConvergence(
  lanczos: BlockLanczos,
  { requestedCount, getMinRitzValue }: RoundPlan,
  space: SearchSpace,
  isLast: boolean,
  checkpoint: Checkpoint,
): Promise<Omit<Round, "vectors">> {
  const { projection } = lanczos;
  const yieldIfDue = withoutProgress(checkpoint);
  const ritzValues = await computeBandEigenvalues(projection, yieldIfDue);
  const getRitzVector = createBandEigenvectorSolver(projection, ritzValues);
  const minRitzValue = getMinRitzValue(ritzValues[0]);
  // Locked vectors propagate their error to later rounds, whose values are below `minRitzValue`.
  const tolerance = TOLERANCE * Math.max(ritzValues[requestedCount - 1] ?? 0, minRitzValue / 100);
  const hasConverged = (index: number): boolean =>
    lanczos.getResidualNorm(getRitzVector(index)) <= tolerance;

  const values = ritzValues.subarray(0, requestedCount).filter((value) => value > minRitzValue);
  const isWholeSpace = lanczos.size >= space.dimensionCount;
  const targetCount = isWholeSpace ? values.length : countThroughFirstCluster(values);
  // Pairs converge roughly in order, so bisection is a cheap test before computing all of them.
  let count = findPartitionPoint(targetCount, hasConverged);
  if (count === targetCount || isLast) {
    for (count = 0; count < targetCount && hasConverged(count); count++) await yieldIfDue(0);
  }
  return { ritzValues, getRitzVector, convergedCount: count, isComplete: count === targetCount };
}

/**
 * Block Lanczos finds at most BLOCK_SIZE copies of a repeated eigenvalue. If it finds that many
 * there may be more, so smaller values are deferred to another round with a new random start.
 */
function countThroughFirstCluster(values: Float64Array): number {
  for (let first = 0; first + BLOCK_SIZE <= values.length; first++) {
    const lowerBound = values[first] * (1 - CLUSTER_WIDTH);
    if (values[first + BLOCK_SIZE - 1] < lowerBound) continue;
    return values.findLastIndex((value) => value >= lowerBound) + 1;
  }
  return values.length;
}
