import type { Distribution } from "../statistics/distribution.ts";
import {
  correctPValue,
  getBinomialPValue,
  getNormalPValue,
  isSignificant,
  SIGNIFICANCE_LEVEL,
} from "../statistics/significance.ts";
import type { Sampler } from "./samplers.ts";

/** The percentile from which a single cosine is above chance. */
export const ABOVE_CHANCE_PERCENTILE = 1 - SIGNIFICANCE_LEVEL;

const WELL_ABOVE_CHANCE_PERCENTILE = 0.99;

/** "inconclusive": the cosine is high, but only because both texts are close to the mean word vector. */
export type Verdict =
  "well above chance" | "above chance" | "inconclusive" | "within chance" | "below chance";

/**
 * Uses the percentile and not z, since the cosines of short texts are far from normal. Texts of
 * random words are more alike than real unrelated texts, so they cannot support "below chance".
 */
export function getVerdict(percentile: number, sampler: Sampler, comparisonCount: number): Verdict {
  const corrected = 1 - correctPValue(1 - percentile, comparisonCount);
  if (corrected >= WELL_ABOVE_CHANCE_PERCENTILE) return "well above chance";
  if (corrected >= ABOVE_CHANCE_PERCENTILE) return "above chance";
  return sampler === "passages" && percentile < SIGNIFICANCE_LEVEL
    ? "below chance"
    : "within chance";
}

export function isAboveChance(score: { verdict: Verdict } | undefined): boolean {
  return score?.verdict === "above chance" || score?.verdict === "well above chance";
}

/** How many of a list's pairs are above chance, tested against the 5% of unrelated pairs. */
export interface AboveChanceCount {
  aboveCount: number;
  /** The pairs that have a baseline. */
  pairCount: number;
  pValue: number;
  isSignificant: boolean;
}

/** The baseline is itself a sample, so more pairs than this would only detect its sampling error. */
const MAX_TRIAL_COUNT = 100;

/**
 * A one-sided binomial test. Pairs that share a text are not independent trials, so the observed
 * fraction is tested on at most `distinctTextCount` − 1 trials.
 */
export function testAboveChanceCount(
  aboveCount: number,
  pairCount: number,
  distinctTextCount: number,
): AboveChanceCount {
  const trialCount = Math.min(pairCount, distinctTextCount - 1, MAX_TRIAL_COUNT);
  const pValue =
    trialCount < 1
      ? 1
      : getBinomialPValue((aboveCount * trialCount) / pairCount, trialCount, SIGNIFICANCE_LEVEL);
  return { aboveCount, pairCount, pValue, isSignificant: isSignificant(pValue) };
}

/** A smaller change in the mean cosine is of no practical consequence, even if significant. */
const MIN_CHANGE = 0.03;

/** Returns the change in the mean cosine between two lengths, or 0 if sampling error can explain it. */
export function getSignificantChange(shortTexts: Distribution, longTexts: Distribution): number {
  const change = longTexts.mean - shortTexts.mean;
  const standardError = Math.hypot(
    ...[shortTexts, longTexts].map(({ deviation, values }) => deviation / Math.sqrt(values.length)),
  );
  const isChanged =
    Math.abs(change) >= MIN_CHANGE && isSignificant(getNormalPValue(change / standardError));
  return isChanged ? change : 0;
}
