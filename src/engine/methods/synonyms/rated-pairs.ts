import { InputError } from "../../input-error.ts";
import { createYielder } from "../../job.ts";
import type { Space } from "../../space/space.ts";
import { cosine } from "../../space/vectors.ts";
import { pearson, spearman } from "../../statistics/correlation.ts";
import type { TermCounts } from "../../text/lexicon.ts";
import { computeCosinesAcrossK } from "../compare/explain-cosine.ts";

export interface RatedPair<Text = string | TermCounts> {
  a: Text;
  b: Text;
  rating: number;
}

/** A correlation is undefined for fewer than three pairs, or constant ratings or cosines. */
export interface Agreement {
  /** Number of pairs that have a cosine. The others are excluded. */
  scored: number;
  spearman?: number;
  pearson?: number;
}

/** The correlation of two points is always ±1. */
export const MIN_PAIR_COUNT = 3;

/**
 * Computes each pair's cosine, and the correlations between cosines and ratings.
 * @returns `cosines` in the order of `pairs`, undefined where a text has no vector.
 * @throws InputError if a rating is not a finite number.
 */
export async function scorePairs(
  space: Space,
  { pairs }: { pairs: readonly RatedPair[] },
): Promise<Agreement & { cosines: (number | undefined)[] }> {
  const yieldIfDue = createYielder();
  const getVector = createTextConverter((text) => space.vector(text));
  const cosines = [];
  for (const { a, b } of pairs) {
    cosines.push(cosine(getVector(a), getVector(b)));
    await yieldIfDue();
  }
  return { cosines, ...computeAgreement(pairs, cosines) };
}

/**
 * Computes the correlations of `scorePairs` for each of `ks`, from 1 to `space.dimensions`.
 * @throws InputError if a rating is not a finite number.
 */
export async function agreementAcrossK(
  space: Space,
  { pairs, ks }: { pairs: readonly RatedPair[]; ks: readonly number[] },
): Promise<Agreement[]> {
  const yieldIfDue = createYielder();
  const getTermCounts = createTextConverter((text) => space.getTermCounts(text));
  const cosinesByK = ks.map((): (number | undefined)[] => []);
  for (const { a, b } of pairs) {
    const curve = computeCosinesAcrossK(space, getTermCounts(a), getTermCounts(b));
    ks.forEach((k, index) => cosinesByK[index].push(curve[k - 1]));
    await yieldIfDue();
  }
  const agreements = [];
  for (const cosines of cosinesByK) {
    agreements.push(computeAgreement(pairs, cosines));
    await yieldIfDue();
  }
  return agreements;
}

function computeAgreement(pairs: readonly RatedPair[], cosines: (number | undefined)[]): Agreement {
  for (const [index, { rating }] of pairs.entries()) {
    if (Number.isFinite(rating)) continue;
    throw new InputError(`The rating of pair ${index + 1} must be finite; received ${rating}.`);
  }
  const ratings = pairs
    .filter((_, index) => cosines[index] !== undefined)
    .map(({ rating }) => rating);
  const definedCosines = cosines.filter((value) => value !== undefined);
  const scored = definedCosines.length;
  if (scored < MIN_PAIR_COUNT) return { scored };
  return {
    scored,
    spearman: spearman(ratings, definedCosines.map(roundToSixDecimals)),
    pearson: pearson(ratings, definedCosines),
  };
}

/** Makes cosines that differ only by float32 rounding tie in a ranking. */
export function roundToSixDecimals(value: number): number {
  return Math.round(value * 1e6) / 1e6;
}

/** Applies `convert` once to each distinct text, because a text often occurs in many pairs. */
function createTextConverter<Value>(convert: (text: RatedPair["a"]) => Value): typeof convert {
  const values = new Map<RatedPair["a"], Value>();
  return (text) => {
    if (!values.has(text)) values.set(text, convert(text));
    return values.get(text)!;
  };
}
