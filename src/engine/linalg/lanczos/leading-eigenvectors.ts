import type { Checkpoint } from "../../job.ts";
import { createRandom } from "../../random.ts";
import { scaleCheckpoint } from "../chunks.ts";
import { BLOCK_SIZE, type Operator, type Panel, type Panels } from "../panels.ts";
import { RANK_TOLERANCE } from "../triplet.ts";
import { runRound, type Round, type SearchSpace } from "./block-lanczos.ts";

/** Up to BLOCK_SIZE eigenvectors, their descending eigenvalues, and the round that found them. */
export interface EigenPanel {
  panel: Panel;
  values: number[];
  round: number;
}

const PROBE_SIZE = 12 * BLOCK_SIZE;
/** The probe's fraction of the remaining progress range. */
const PROBE_TIME_FRACTION = 0.05;
/** Eigenvalues below this fraction of a round's largest are deferred until that one is deflated. */
const ROUND_RANGE = 1e-2;
/** Smaller filtered values cannot be distinguished from those below the cutoff. */
const FILTERED_FLOOR = 0.05;
/** An unconverged round doubles the next one's degree and basis size, up to this factor. */
const MAX_MULTIPLIER = 8;

/**
 * Computes the leading eigenvectors of a positive semidefinite operator, up to its numerical rank.
 * Each round locks its converged vectors, and later rounds deflate them. Text usually takes two: a
 * short probe, which finds the outliers and estimates the spectral density, and a filtered round.
 */
export async function computeLeadingEigenvectors(
  panels: Panels,
  operator: Operator,
  count: number,
  entriesPerRow: number,
  checkpoint: Checkpoint,
): Promise<EigenPanel[]> {
  const eigenPanels: EigenPanel[] = [];
  const random = createRandom(1);
  const space: SearchSpace = { panels, locked: [], dimensionCount: panels.rows, random };
  let remainingCount = count;
  const deflated: Operator = async (target, source) => {
    await operator(target, source);
    await panels.projectOut(target, space.locked);
  };
  const getZeroThreshold = (): number => RANK_TOLERANCE ** 2 * (eigenPanels[0]?.values[0] ?? 0);
  const unfiltered = {
    operator: deflated,
    getMinRitzValue: (maxRitzValue: number) =>
      Math.max(ROUND_RANGE * maxRitzValue, getZeroThreshold()),
  };
  function lockConverged(
    { vectors, ritzValues, convergedCount }: Round,
    toEigenvalue = (value: number): number => value,
  ): void {
    const values = Array.from(ritzValues.subarray(0, convergedCount), toEigenvalue);
    const round = eigenPanels.length;
    for (const panel of vectors)
      eigenPanels.push({ panel, values: values.splice(0, BLOCK_SIZE), round });
    space.locked.push(...vectors);
    space.dimensionCount -= convergedCount;
    remainingCount -= convergedCount;
  }

  let multiplier = 1;
  let remainingCheckpoint = checkpoint;
  while (remainingCount > 0) {
    const probeSizes = { expectedSize: PROBE_SIZE, maxSize: PROBE_SIZE };
    const probePlan = { ...unfiltered, ...probeSizes, requestedCount: remainingCount };
    const probeCheckpoint = scaleCheckpoint(remainingCheckpoint, 0, PROBE_TIME_FRACTION);
    const probe = await runRound(space, probePlan, probeCheckpoint);
    remainingCheckpoint = scaleCheckpoint(remainingCheckpoint, PROBE_TIME_FRACTION, 1);
    if (probe.ritzValues[0] <= getZeroThreshold()) break;
    const filter = probe.isComplete
      ? undefined
      : chooseFilter(probe, remainingCount, space.dimensionCount, entriesPerRow, multiplier);
    lockConverged(probe);
    if (probe.isComplete) continue;

    const method = filter
      ? { operator: applyFilter(panels, deflated, filter), getMinRitzValue: () => FILTERED_FLOOR }
      : unfiltered;
    const expectedSize = estimateBasisSize(remainingCount, filter?.degree ?? 1);
    const maxBasisSize = getMaxBasisSize(panels, remainingCount);
    const maxSize = Math.min(2 * multiplier * expectedSize, maxBasisSize);
    const plan = { ...method, requestedCount: remainingCount, expectedSize, maxSize };
    const round = await runRound(space, plan, remainingCheckpoint);
    lockConverged(round, filter && ((value) => invertFilter(value, filter)));

    if (round.convergedCount === 0 && multiplier === MAX_MULTIPLIER) {
      throw new Error(
        `The decomposition did not converge beyond ${count - remainingCount} of ${count} dimensions.`,
      );
    }
    if (!round.isComplete || round.convergedCount === 0)
      multiplier = Math.min(2 * multiplier, MAX_MULTIPLIER);
  }
  return eigenPanels;
}

/** The largest basis that leaves memory for the next block, the eigenvectors and scratch. */
function getMaxBasisSize({ pool, length }: Panels, remainingCount: number): number {
  const vectors = BLOCK_SIZE * Math.floor(pool.freeBytes / (4 * length));
  return Math.max(PROBE_SIZE, vectors - 4 * BLOCK_SIZE - 1.1 * remainingCount);
}

// Lanczos on a polynomial of the operator finds the same eigenvectors with a much smaller basis,
// which trades dense reorthogonalization for cheap sparse products.

/** T(2 λ / cutoff − 1) − 1, with Chebyshev's T: at most 0 up to `cutoff`, and steep above it. */
interface ChebyshevFilter {
  degree: number;
  cutoff: number;
}

/** With a higher gain, amplified rounding errors along the top eigenvectors dominate the others. */
const MAX_GAIN = 1e6;
const MAX_DEGREE = 8;
/** The cost of a sparse multiply-add, relative to a dense one. */
const SPARSE_COST = 3;

/**
 * Returns a filter for the eigenvalues that `probe` left unconverged, if one would help.
 * `entriesPerRow` is the operator's multiply-adds per row, and `multiplier` scales the degree.
 */
function chooseFilter(
  probe: Round,
  requestedCount: number,
  dimensionCount: number,
  entriesPerRow: number,
  multiplier: number,
): ChebyshevFilter | undefined {
  const cutoff = estimateCutoff(probe, dimensionCount, requestedCount);
  if (cutoff <= 0) return undefined;
  const maxEigenvalue = probe.ritzValues[probe.convergedCount];
  const degree = Math.min(
    multiplier * findCheapestDegree(requestedCount, entriesPerRow),
    getMaxStableDegree(maxEigenvalue, cutoff),
  );
  return degree > 1 ? { degree, cutoff } : undefined;
}

/** Returns the filter polynomial of `operator`. Allocates two scratch panels. */
function applyFilter(panels: Panels, operator: Operator, filter: ChebyshevFilter): Operator {
  const { degree, cutoff } = filter;
  const scratch = [panels.allocate(), panels.allocate()];
  return async (target, source) => {
    let [previous, current] = [source, source];
    for (let order = 1; order <= degree; order++) {
      const next = scratch[order % 2];
      await operator(target, current);
      // T₁ = x, and then Tₙ = 2 x Tₙ₋₁ − Tₙ₋₂.
      await panels.combine(
        [target, 2 / cutoff, target, -1, current],
        [next, order === 1 ? 1 : 2, target, order === 1 ? 0 : -1, previous],
      );
      [previous, current] = [current, next];
    }
    await panels.combine([target, 1, current, -1, source]);
  };
}

/** Returns the eigenvalue that the filter maps to the positive `value`. */
function invertFilter(value: number, { degree, cutoff }: ChebyshevFilter): number {
  return (cutoff * (Math.cosh(Math.acosh(value + 1) / degree) + 1)) / 2;
}

/**
 * Returns a value that more than `requestedCount` eigenvalues very likely exceed. By Gauss
 * quadrature, a Ritz value counts in proportion to its vector's weight in the random first block.
 */
function estimateCutoff(
  { ritzValues, getRitzVector, convergedCount }: Round,
  dimensionCount: number,
  requestedCount: number,
): number {
  // The largest unconverged eigenvalue must always be separated from the cutoff.
  const maxCutoff = 0.98 * ritzValues[convergedCount];
  let count = 0;
  for (let index = 0; index < ritzValues.length; index++) {
    const weight = Math.hypot(...getRitzVector(index).subarray(0, BLOCK_SIZE)) ** 2;
    count += (dimensionCount / BLOCK_SIZE) * weight;
    // Ritz values come in clusters of one block, each representing eigenvalues on both sides.
    const value = ritzValues[index + BLOCK_SIZE / 2] ?? 0;
    if (count > 1.1 * requestedCount + 2 * BLOCK_SIZE) return Math.min(value, maxCutoff);
  }
  return 0;
}

/** The basis size needed for convergence, fitted to real corpora. It affects only speed. */
function estimateBasisSize(requestedCount: number, degree: number): number {
  return requestedCount + 4 * BLOCK_SIZE + (1.7 * requestedCount + 20 * BLOCK_SIZE) / degree ** 0.9;
}

/** Minimizes the estimated cost of sparse products, reorthogonalization and rotation. */
function findCheapestDegree(requestedCount: number, entriesPerRow: number): number {
  const costs = Array.from({ length: MAX_DEGREE }, (_, index) => {
    const size = estimateBasisSize(requestedCount, index + 1);
    return size * (SPARSE_COST * entriesPerRow * (index + 1) + size + requestedCount);
  });
  return costs.indexOf(Math.min(...costs)) + 1;
}

/** Returns the highest degree whose gain is within `MAX_GAIN`. */
function getMaxStableDegree(maxEigenvalue: number, cutoff: number): number {
  return Math.floor(Math.acosh(MAX_GAIN) / Math.acosh((2 * maxEigenvalue) / cutoff - 1));
}
