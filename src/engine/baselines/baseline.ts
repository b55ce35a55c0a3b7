import { memoizeBySpace } from "../space/memoize-by-space.ts";
import type { Space } from "../space/space.ts";
import {
  findPartitionPoint,
  getQuantile,
  getZScore,
  hasSpread,
  type Distribution,
} from "../statistics/distribution.ts";
import { SIGNIFICANCE_LEVEL } from "../statistics/significance.ts";
import { getRunningText } from "./running-text.ts";
import { DEFAULT_SEED, getSamplingWeights, type Sampler } from "./samplers.ts";
import {
  DEFAULT_PAIR_COUNT,
  getCosineDistribution,
  getTextPool,
  sampleRandomPairs,
  type TextPool,
} from "./text-pool.ts";
import { getMeanWordVector, getPartialCosine } from "./word-moments.ts";

/** The minimum vocabulary size and token count. Below either, random texts overlap too much. */
const MIN_CORPUS_SIZE = { terms: 100, occurrences: 1000 };

/** The token budget per text size. Longer texts are fewer, and each is in several pairs. */
const WORDS_PER_SIZE = 256_000;
const MIN_TEXT_COUNT = 50;

/** The distribution of cosines between unrelated texts of two lengths. */
export interface BaselineSummary {
  sampler: Sampler;
  mean: number;
  deviation: number;
  /** Set when a text is longer than the corpus's longest passage: the length it was clamped to. */
  heldLength?: number;
}

/** The distribution of unrelated texts' cosines, with functions that score a cosine. */
export interface Baseline extends BaselineSummary {
  z: (cosine: number) => number;
  /** Returns the fraction of baseline pairs with a lower cosine, from 0 to 1. */
  percentile: (cosine: number) => number;
  /** Returns the minimum partial cosine of a significant pair. Unset where none is defined. */
  getPartialThreshold?: (comparisonCount: number) => number;
}

export interface NoBaseline {
  reason: "corpus too small" | "no terms" | "no spread";
}

export interface BaselineOptions {
  /** Default: "passages", which falls back to "frequency" only in a corpus without word order. */
  sampler?: Sampler;
  seed?: number;
}

type BaselineLookup = (lengthA: number, lengthB: number) => Baseline | NoBaseline;

/** The sampler and seed of the simulated text sizes, and their upper bound in terms. */
interface Grid {
  sampler: Sampler;
  seed: number;
  maxLength: number;
}

/**
 * Returns a function from two text lengths, in terms, to their random baseline, or to the reason
 * that there is none. Two lengths per octave are simulated and the others interpolated.
 * @param options The sampler (default: "passages") and the seed (default: 1).
 * @throws InputError From the returned function, if `options.sampler` is unknown.
 */
export const baselines = memoizeBySpace(
  "k",
  (space, options: BaselineOptions = {}): BaselineLookup =>
    isTooSmallForBaseline(space)
      ? () => ({ reason: "corpus too small" })
      : createInterpolator(space, getGrid(space, options)),
  { maxEntries: 2, getKey: ({ sampler, seed } = {}) => [sampler, seed] },
);

/**
 * Precomputes the baseline's random texts, yielding to the event loop. They are valid for every k.
 * @param options Those of `baselines`, and `upTo`, the maximum length in terms (default: 256).
 */
export async function prepareBaselines(
  space: Space,
  { upTo = 256, ...options }: BaselineOptions & { upTo?: number } = {},
): Promise<void> {
  if (isTooSmallForBaseline(space)) return;
  const grid = getGrid(space, options);
  for (let size = 0; size < Math.min(upTo, grid.maxLength);) {
    size = getBracketingSizes(size + 1, grid.maxLength).at(-1)!.size;
    await getGridPool(space, grid, size).prepare();
  }
}

function isTooSmallForBaseline(space: Space): boolean {
  const { terms, occurrences } = MIN_CORPUS_SIZE;
  const counts = getSamplingWeights(space.model, "frequency");
  let total = 0;
  return counts.length < terms || !counts.some((count) => (total += count) >= occurrences);
}

/**
 * Selects one sampler for all lengths. Random words are far more similar than real passages of the
 * same length, so switching samplers would shift the mean by more than any real effect.
 */
function getGrid(space: Space, options: BaselineOptions): Grid {
  const { sampler = "passages", seed = DEFAULT_SEED } = options;
  if (sampler !== "passages") return { sampler, seed, maxLength: Infinity };
  const { longestPassage } = getRunningText(space.model);
  return longestPassage > 0
    ? { sampler, seed, maxLength: longestPassage }
    : { sampler: "frequency", seed, maxLength: Infinity };
}

function getGridPool(space: Space, { sampler, seed }: Grid, size: number): TextPool {
  const count = Math.max(MIN_TEXT_COUNT, Math.floor(WORDS_PER_SIZE / size));
  return getTextPool(space, { sampler, size, seed }, Math.min(count, DEFAULT_PAIR_COUNT + 1))!;
}

function createInterpolator(space: Space, grid: Grid): BaselineLookup {
  const { maxLength } = grid;
  const cells = new Map<number, Cell | undefined>();
  const getCell = (shorter: number, longer: number): Cell | undefined => {
    const key = longer * longer + shorter;
    if (!cells.has(key)) cells.set(key, simulateCell(space, grid, [shorter, longer]));
    return cells.get(key);
  };

  return (lengthA, lengthB) => {
    if (!(lengthA > 0 && lengthB > 0)) return { reason: "no terms" };
    const blend: WeightedCell[] = [];
    for (const a of getBracketingSizes(lengthA, maxLength)) {
      for (const b of getBracketingSizes(lengthB, maxLength)) {
        const cell = getCell(Math.min(a.size, b.size), Math.max(a.size, b.size));
        if (!cell) return { reason: "no spread" };
        blend.push({ ...cell, weight: a.weight * b.weight });
      }
    }
    return blendCells(blend, grid, Math.max(lengthA, lengthB));
  };
}

/** The baseline pairs of two simulated lengths. */
interface Cell {
  cosines: Distribution;
  /** In ascending order. */
  partialCosines?: Float64Array;
}

function simulateCell(space: Space, grid: Grid, sizes: number[]): Cell | undefined {
  const [poolA, poolB] = sizes.map((size) => getGridPool(space, grid, size));
  const pairs = sampleRandomPairs(poolA, poolB, DEFAULT_PAIR_COUNT, space.k);
  const cosines = getCosineDistribution(pairs);
  const meanVector = getMeanWordVector(space);
  if (!cosines || !meanVector) return cosines && { cosines };
  const [meanA, meanB] = [poolA.getCosines(meanVector), poolB.getCosines(meanVector)];
  const values = pairs.map(({ a, b, cosine }) => getPartialCosine(cosine, meanA[a], meanB[b]));
  return { cosines, partialCosines: new Float64Array(values).sort() };
}

/** Returns the sizes among 1, 2, 3, 4, 6, 8, 12 … around `textLength`, with log-linear weights. */
function getBracketingSizes(
  textLength: number,
  maxSize: number,
): { size: number; weight: number }[] {
  // The counts of an imported matrix can be fractional.
  const length = Math.min(maxSize, Math.max(1, textLength));
  const power = 2 ** Math.floor(Math.log2(length));
  const step = Math.max(1, power / 2);
  const lowerSize = length < power + step ? power : power + step;
  if (lowerSize === length) return [{ size: lowerSize, weight: 1 }];
  const upperSize = Math.min(maxSize, lowerSize + step);
  const weight = Math.log(length / lowerSize) / Math.log(upperSize / lowerSize);
  return [
    { size: lowerSize, weight: 1 - weight },
    { size: upperSize, weight },
  ];
}

type WeightedCell = Cell & { weight: number };

/** Averages the cells' quantiles. Pooling their cosines would be bimodal where the means differ. */
function blendCells(
  blend: WeightedCell[],
  { sampler, maxLength }: Grid,
  longerLength: number,
): Baseline | NoBaseline {
  const getWeightedMean = (getValue: (cell: Cell) => number): number =>
    blend.reduce((sum, cell) => sum + cell.weight * getValue(cell), 0);
  const mean = getWeightedMean(({ cosines }) => cosines.mean);
  const deviation = getWeightedMean(({ cosines }) => cosines.deviation);
  if (!hasSpread({ deviation })) return { reason: "no spread" };
  // A clamped baseline understates the similarity of unrelated texts, increasingly with their
  // length. The cube root is empirical: see bench/evaluate-baseline.ts.
  const partialLevel = SIGNIFICANCE_LEVEL / Math.cbrt(Math.max(1, longerLength / maxLength));
  // A plain loop, since an all-pairs comparison calls this about a million times.
  const getCosineAtRank = (rank: number): number => {
    const fraction = rank / (DEFAULT_PAIR_COUNT - 1);
    let sum = 0;
    for (const cell of blend) sum += cell.weight * getQuantile(cell.cosines, fraction);
    return sum;
  };
  const getPartialThreshold = (comparisonCount: number): number => {
    const fraction = 1 - partialLevel / Math.max(1, comparisonCount);
    return getWeightedMean((cell) => getQuantile({ values: cell.partialCosines! }, fraction));
  };
  return {
    sampler,
    mean,
    deviation,
    heldLength: longerLength > maxLength ? maxLength : undefined,
    getPartialThreshold: blend[0].partialCosines && getPartialThreshold,
    z: (cosine) => getZScore({ mean, deviation }, cosine),
    percentile: (cosine) =>
      findPartitionPoint(DEFAULT_PAIR_COUNT, (rank) => getCosineAtRank(rank) < cosine) /
      DEFAULT_PAIR_COUNT,
  };
}
