import { assertPositiveInteger } from "../input-error.ts";
import { memoizeBySpace } from "../space/memoize-by-space.ts";
import type { Space } from "../space/space.ts";
import { dot } from "../space/vectors.ts";
import type { Distribution } from "../statistics/distribution.ts";
import { DEFAULT_SEED, type Sampler } from "./samplers.ts";
import {
  DEFAULT_PAIR_COUNT,
  getCosineDistribution,
  getTextPool,
  sampleRandomPairs,
  type TextPool,
} from "./text-pool.ts";
import { getWordMoments } from "./word-moments.ts";

/** The sizes of Figure 2 in Hu et al. */
export const FIGURE_2_SIZES = [1, 2, 4, 8, 16, 32, 64, 128, 256, 512];

export interface LengthEffectOptions {
  /** The text lengths, in terms. Default: 1, 2, 4 … 512. */
  sizes?: number[];
  /** Default: "frequency". */
  sampler?: Sampler;
  /** The number of pairs per cell. Default: 1,000. */
  pairs?: number;
  /** Default: 1. */
  seed?: number;
}

/** Indexed [size of A][size of B], by position in `sizes`. */
type Cells<Value> = (Value | undefined)[][];

/**
 * Cosine statistics for each pair of sizes. A cell is `undefined` if the corpus has too few
 * passages of that size, or if no pair has a cosine.
 */
export interface LengthEffect {
  sizes: number[];
  mean: Cells<number>;
  deviation: Cells<number>;
  cosines: Cells<Distribution>;
  /** √(r(n₁) r(n₂)). It assumes independent words, which real passages violate. */
  predicted: Cells<number>;
  /** ‖m‖² and s²: the squared norm of the mean word vector, and the words' total variance. */
  words: { squaredMean: number; variance: number };
}

/**
 * Simulates the cosines of unrelated texts as a function of their lengths (Hu et al., Figure 2).
 * @param options The text sizes, sampler, pairs per cell and seed.
 * @throws InputError If a size or `pairs` is not a positive integer, or `sampler` is unknown.
 */
export function lengthEffect(space: Space, options: LengthEffectOptions = {}): LengthEffect {
  const { sizes = FIGURE_2_SIZES, sampler = "frequency" } = options;
  const createTable = <Value>(getCell: (sizeA: number, sizeB: number) => Value): Value[][] =>
    sizes.map((sizeA) => sizes.map((sizeB) => getCell(sizeA, sizeB)));
  const cosines = createTable((a, b) => simulateCell(space, sortSizes(a, b), options));

  const { mean, variance } = getWordMoments(space, sampler === "uniform" ? sampler : "frequency");
  const words = { squaredMean: dot(mean, mean), variance: variance.reduce((a, b) => a + b) };
  // r(n): the fraction of an n-word text's squared norm that lies along the mean word vector.
  const getMeanFraction = (size: number): number =>
    (size * words.squaredMean) / (size * words.squaredMean + words.variance);
  const hasWordVectors = words.squaredMean + words.variance > 0;
  return {
    sizes: [...sizes],
    mean: cosines.map((row) => row.map((cell) => cell?.mean)),
    deviation: cosines.map((row) => row.map((cell) => cell?.deviation)),
    cosines,
    predicted: createTable((a, b) =>
      hasWordVectors ? Math.sqrt(getMeanFraction(a) * getMeanFraction(b)) : undefined,
    ),
    words,
  };
}

const simulateCell = memoizeBySpace(
  "k",
  (space, sizes: number[], { sampler, seed, pairs = DEFAULT_PAIR_COUNT }: LengthEffectOptions) => {
    const [a, b] = sizes.map((size) => getLengthEffectPool(space, size, { sampler, seed, pairs }));
    return a && b && getCosineDistribution(sampleRandomPairs(a, b, pairs, space.k));
  },
  { maxEntries: 256, getKey: (sizes, { sampler, seed, pairs }) => [sizes, sampler, seed, pairs] },
);

/** The cosine is symmetric, so A × B and B × A are one cell. */
function sortSizes(sizeA: number, sizeB: number): number[] {
  return sizeA <= sizeB ? [sizeA, sizeB] : [sizeB, sizeA];
}

/** Returns one cell of `lengthEffect`, yielding to the event loop while sampling the texts. */
export async function prepareBaselineCosines(
  space: Space,
  sizeA: number,
  sizeB: number,
  options: LengthEffectOptions,
): Promise<Distribution | undefined> {
  for (const size of [sizeA, sizeB]) await getLengthEffectPool(space, size, options)?.prepare();
  return simulateCell(space, sortSizes(sizeA, sizeB), options);
}

/** Returns the texts of one size, which are shared by all cells of its row and column. */
export function getLengthEffectPool(
  space: Space,
  size: number,
  { sampler = "frequency", seed = DEFAULT_SEED, pairs = DEFAULT_PAIR_COUNT }: LengthEffectOptions,
): TextPool | undefined {
  assertPositiveInteger("pairs", pairs);
  return getTextPool(space, { sampler, size, seed }, pairs + 1);
}
