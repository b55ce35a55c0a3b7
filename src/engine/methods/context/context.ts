import { getWordMoments } from "../../baselines/word-moments.ts";
import { InputError } from "../../input-error.ts";
import type { Space } from "../../space/space.ts";
import { clampCosine, cosine, type Vector } from "../../space/vectors.ts";
import { getContextVerdict, type ContextVerdict } from "./context-verdict.ts";

const DEFAULT_DELTA = 0.5;

/** Word vectors are float32, so a relative magnitude below this is rounding error. */
const TOLERANCE = 1e-5;

export type CutOff = "step" | "smooth";

/** f(z) in Hu et al.'s Eq. 16. "step" is Eq. 17; "smooth" equals ½ at z = δ. */
const weightFunctions: Record<CutOff, (z: number, delta: number) => number> = {
  step: (z, delta) => (z > delta ? 1 : 0),
  smooth: (z, delta) => (z === 0 ? 0 : z ** 2 / (z ** 2 + delta ** 2)),
};

export interface ContextOptions {
  /** Two or more texts. One without a vector is ignored. */
  expectations: readonly string[];
  /** The text that is compared with each expectation. */
  answer: string;
  /**
   * The threshold δ on z, in standard deviations. Default: 0.5, or the midpoint of the smallest and
   * largest z if 0.5 would retain all dimensions or none.
   */
  delta?: number;
  /** The weight function of z. Default: "step". */
  cutOff?: CutOff;
}

export interface AdaptedContext {
  /** For each dimension, the largest standardized difference between two expectations. */
  z: Float64Array;
  delta: number;
  /** The number of dimensions with z > δ. */
  passing: number;
  /** The answer's cosines with each expectation. A cosine is undefined if either vector is zero. */
  matches: { plain?: number; adapted?: number }[];
  /** Which expectation the answer matches. Undefined unless it and two expectations have vectors. */
  verdict?: ContextVerdict;
}

/** A text vector with the sums of its local weights L, for Eq. 15. */
export interface WeightedText {
  vector: Vector;
  /** Σ L, which is the number of terms under raw counts. */
  n: number;
  /** Σ L². */
  q: number;
}

/**
 * Compares an answer with each expectation in the dimensions that discriminate between the
 * expectations (Hu et al., Eq. 15 to 17).
 * @param options The texts, the threshold and the weight function. See `ContextOptions`.
 * @throws InputError If there are fewer than two `expectations`, `delta` is negative or NaN, or
 * `cutOff` is unknown.
 */
export function adaptToContext(space: Space, options: ContextOptions): AdaptedContext {
  const { expectations, answer, cutOff = "step" } = options;
  if (expectations.length < 2) {
    throw new InputError(
      `\`expectations\` must hold at least two texts; received ${expectations.length}.`,
    );
  }
  if (!Object.keys(weightFunctions).includes(cutOff)) {
    throw new InputError(`\`cutOff\` must be "step" or "smooth"; received "${cutOff}".`);
  }
  const texts = expectations.map((text) => getWeightedText(space, text));
  const z = new Float64Array(space.k);
  for (const [a, b] of listTextPairs(texts)) {
    computeDifferenceScores(space, texts[a]!, texts[b]!).forEach(
      (value, dimension) => (z[dimension] = Math.max(z[dimension], value)),
    );
  }
  const delta = options.delta ?? getDefaultDelta(z);
  if (!(delta >= 0)) throw new InputError(`\`delta\` must be at least 0; received ${delta}.`);
  const weights = computeDimensionWeights(z, delta, cutOff);
  const answerVector = space.vector(answer);
  return {
    z,
    delta,
    passing: z.filter((value) => value > delta).length,
    matches: texts.map((text) => ({
      plain: cosine(text?.vector, answerVector),
      adapted: computeWeightedCosine(text?.vector, answerVector, weights),
    })),
    verdict: getContextVerdict(space, expectations, answer, (a, b) =>
      computeWeightedCosine(a, b, weights),
    ),
  };
}

function getDefaultDelta(z: Float64Array): number {
  const [minZ, maxZ] = [Math.min(...z), Math.max(...z)];
  const splitsDimensions = minZ <= DEFAULT_DELTA && DEFAULT_DELTA < maxZ;
  return splitsDimensions || minZ === maxZ ? DEFAULT_DELTA : Math.floor(50 * (minZ + maxZ)) / 100;
}

export function getWeightedText(space: Space, text: string): WeightedText | undefined {
  const vector = space.vector(text);
  const weights = [...space.getLocalWeights(text).values()];
  const n = weights.reduce((sum, weight) => sum + weight, 0);
  const q = weights.reduce((sum, weight) => sum + weight ** 2, 0);
  return vector && { vector, n, q };
}

/** Returns the index pairs `[a, b]`, a < b, of the texts that have vectors. */
export function listTextPairs(texts: (WeightedText | undefined)[]): [number, number][] {
  const indices = Array.from(texts.keys()).filter((index) => texts[index]);
  return indices.flatMap((a) => indices.filter((b) => b > a).map((b): [number, number] => [a, b]));
}

/**
 * Returns z for each dimension: the difference of `a` and `b`, less its expected value for their
 * lengths, in standard deviations under random words. This is Eq. 15 with the omitted vectors
 * restored.
 */
export function computeDifferenceScores(
  space: Space,
  a: WeightedText,
  b: WeightedText,
): Float64Array {
  const { mean, variance } = getWordMoments(space);
  return mean.map((mu, dimension) => {
    const sigma = Math.sqrt(variance[dimension]);
    if (sigma <= TOLERANCE * Math.abs(mu)) return 0;
    const difference = a.vector[dimension] - b.vector[dimension] - (a.n - b.n) * mu;
    const z = Math.abs(difference) / (sigma * Math.sqrt(a.q + b.q));
    return z < TOLERANCE ? 0 : z;
  });
}

export function computeDimensionWeights(
  z: Float64Array,
  delta: number,
  cutOff: CutOff,
): Float64Array {
  return z.map((value) => weightFunctions[cutOff](value, delta));
}

/** Eq. 16. Returns undefined if either vector is missing, or zero after weighting. */
export function computeWeightedCosine(
  a: Vector | undefined,
  b: Vector | undefined,
  weights: Float64Array,
): number | undefined {
  if (!a || !b) return undefined;
  let [product, weightedSquaresA, weightedSquaresB, squaresA, squaresB] = [0, 0, 0, 0, 0];
  for (let dimension = 0; dimension < weights.length; dimension++) {
    product += weights[dimension] * a[dimension] * b[dimension];
    weightedSquaresA += weights[dimension] * a[dimension] * a[dimension];
    weightedSquaresB += weights[dimension] * b[dimension] * b[dimension];
    squaresA += a[dimension] * a[dimension];
    squaresB += b[dimension] * b[dimension];
  }
  if (
    weightedSquaresA <= TOLERANCE ** 2 * squaresA ||
    weightedSquaresB <= TOLERANCE ** 2 * squaresB
  )
    return undefined;
  return clampCosine(product / Math.sqrt(weightedSquaresA * weightedSquaresB));
}
