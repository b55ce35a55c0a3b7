import { baselines } from "../../baselines/baseline.ts";
import { DEFAULT_SEED, randomTexts, type Sampler } from "../../baselines/samplers.ts";
import { memoizeBySpace } from "../../space/memoize-by-space.ts";
import type { Space } from "../../space/space.ts";
import { dot, norm, type Vector } from "../../space/vectors.ts";
import { createDistribution, getQuantile } from "../../statistics/distribution.ts";
import { SIGNIFICANCE_LEVEL } from "../../statistics/significance.ts";
import { getTextLength } from "../../text/lexicon.ts";
import { SPAN_TOLERANCE } from "../span.ts";
import { getExpectationVector } from "./coverage.ts";

/** The simulation uses the first run count whose cost is within `MAX_COST`. */
const RUN_COUNTS = [100, 50, 20];
/** In vector operations. */
const MAX_COST = 12_000;
/** Coverages that differ by less are equal, as when k turns span the whole space. */
const TOLERANCE = 1e-4;

export interface CoverageBaseline {
  runs: number;
  /** The source of the random turns: that of the random baseline, if it can supply every length. */
  sampler: Sampler;
  /** After each turn: the mean coverage, and its 5th and 95th percentiles. */
  steps: { mean: number; low: number; high: number }[];
}

const getSimulation = memoizeBySpace("k", simulateCoverage, { maxEntries: 32 });
/** An edit changes one turn, so the random vectors of the other turns are cached. */
const getRandomVectors = memoizeBySpace(
  "k",
  (space, options: { sampler: Sampler; size: number; count: number; seed: number }) =>
    randomTexts(space, options).map((termCounts) => space.vector(termCounts)),
  { maxEntries: 80 },
);

/**
 * Simulates the coverage that random turns of the same lengths reach, over 20 to 100 dialogues.
 * @param expectation The text to cover.
 * @param contributions The turns, in order. Only their lengths in terms are used.
 * @param options.seed The seed of the random turns. Default: 1.
 * @throws InputError If `expectation` has no vector.
 */
export function chanceCoverage(
  space: Space,
  expectation: string,
  contributions: readonly string[],
  { seed = DEFAULT_SEED } = {},
): CoverageBaseline {
  const lengths = contributions
    .map((text) => space.getTermCounts(text))
    .map((termCounts) => (space.vector(termCounts) ? getTextLength(termCounts) : 0));
  return getSimulation(space, expectation, lengths, seed);
}

function simulateCoverage(
  space: Space,
  expectation: string,
  lengths: number[],
  seed: number,
): CoverageBaseline {
  const target = getExpectationVector(space, expectation);
  const costPerRun = lengths.reduce((sum, length, turn) => sum + length + turn + 4, 0);
  const runs = RUN_COUNTS.find((count) => count * costPerRun <= MAX_COST) ?? RUN_COUNTS.at(-1)!;
  const sampler = selectSampler(space, Math.max(1, ...lengths));
  const turns = lengths.map((size, turn) =>
    size > 0 ? getRandomVectors(space, { sampler, size, count: runs, seed: seed + turn }) : [],
  );
  const curves = Array.from({ length: runs }, (_, run) => {
    const dialogue = turns.map((vectors) => vectors[run]);
    return computeCoverageCurve(target, dialogue);
  });
  // A new dialogue falls below the i-th lowest of n runs with probability i / (n + 1).
  const tail = (SIGNIFICANCE_LEVEL * (runs + 1) - 1) / (runs - 1);
  const steps = lengths.map((_, turn) => {
    const distribution = createDistribution(Float64Array.from(curves, (curve) => curve[turn]));
    return {
      mean: distribution.mean,
      low: getQuantile(distribution, tail),
      high: getQuantile(distribution, 1 - tail),
    };
  });
  return { runs, sampler, steps };
}

function selectSampler(space: Space, maxLength: number): Sampler {
  const baseline = baselines(space)(1, 1);
  if ("reason" in baseline) return "frequency";
  const { sampler } = baseline;
  const canSupply = randomTexts(space, { sampler, size: maxLength, count: 1 }).length > 0;
  return canSupply ? sampler : "frequency";
}

export interface CoverageSummary {
  /** The index of the first turn at which coverage has its final value, to two decimals. */
  turn: number;
  /**
   * Whether that coverage exceeds the 95th percentile of whole random dialogues. The percentile at
   * `turn` would be too low, because `turn` is selected for its increase.
   */
  isAboveChance: boolean;
}

/** Returns undefined for a dialogue without turns. */
export function summarizeCoverage(
  steps: { coverage: number }[],
  baseline: CoverageBaseline,
): CoverageSummary | undefined {
  if (steps.length === 0) return undefined;
  const finalCoverage = steps.at(-1)!.coverage.toFixed(2);
  const turn = steps.findIndex(({ coverage }) => coverage.toFixed(2) === finalCoverage);
  return { turn, isAboveChance: steps[turn].coverage > baseline.steps.at(-1)!.high + TOLERANCE };
}

/**
 * Returns the coverage after each vector by an incremental Cholesky factorization of the Gram
 * matrix. It costs a quarter of a `Span`, and its lower precision is sufficient for a simulation.
 */
export function computeCoverageCurve(target: Vector, vectors: (Vector | undefined)[]): number[] {
  const targetLength = norm(target);
  const maxRank = Math.min(vectors.length, target.length);
  /** The linearly independent vectors, each with its row of the Cholesky factor. */
  const basis: { vector: Vector; coordinates: Vector }[] = [];
  const targetCoordinates = new Float64Array(maxRank);
  return vectors.map((vector) => {
    if (vector && basis.length < maxRank) {
      // Forward substitution. Entries not yet computed are 0 and do not affect the dot products.
      const coordinates = new Float64Array(basis.length + 1);
      basis.forEach((earlier, j) => {
        const remainder = dot(vector, earlier.vector) - dot(earlier.coordinates, coordinates);
        coordinates[j] = remainder / earlier.coordinates[j];
      });
      const squaredNorm = dot(vector, vector);
      const residualNorm = Math.sqrt(Math.max(0, squaredNorm - dot(coordinates, coordinates)));
      if (residualNorm >= SPAN_TOLERANCE * Math.sqrt(squaredNorm)) {
        targetCoordinates[basis.length] =
          (dot(target, vector) - dot(coordinates, targetCoordinates)) / residualNorm;
        coordinates[basis.length] = residualNorm;
        basis.push({ vector, coordinates });
      }
    }
    return Math.min(1, norm(targetCoordinates) / targetLength);
  });
}
