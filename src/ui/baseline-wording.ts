import type { BaselineSummary, NoBaseline } from "../engine/baselines/baseline.ts";
import type { Sampler } from "../engine/baselines/samplers.ts";
import type { Verdict } from "../engine/baselines/verdict.ts";
import { pluralize, formatFixed } from "./format.ts";

export const samplerLabels: Record<Sampler, string> = {
  passages: "unrelated passages",
  frequency: "random texts (frequency sampling)",
  uniform: "random texts (uniform sampling)",
};

export const noBaselineReasons: Record<NoBaseline["reason"], string> = {
  "corpus too small": "This corpus is too small to estimate a random baseline.",
  "no terms": "A text without terms has no random baseline.",
  "no spread": "At this k the random baseline has zero variance, so there is no z-score.",
};

/** Describes a random baseline: its sampler, its mean, and `heldLength` if its length is capped. */
export function describeBaseline(baseline: BaselineSummary & { verdict?: Verdict }): string {
  const { sampler, mean, heldLength, verdict } = baseline;
  const texts = samplerLabels[sampler];
  const description =
    heldLength === undefined
      ? `Random baseline: in this corpus and at these lengths, ${texts} have a mean cosine of ${formatFixed(mean)}.`
      : `The corpus has too few passages this long, so the random baseline is capped at ${pluralize(heldLength, "term")}, where ${texts} have a mean cosine of ${formatFixed(mean)}.`;
  return verdict === "inconclusive"
    ? `${description} This pair exceeds the baseline, but not after the mean word vector, which all texts share, is projected out.`
    : description;
}

/** Formats a fraction as a percentile, with one decimal in the outer 6% at each end. */
export function formatPercentile(fraction: number): string {
  return fraction >= 1
    ? "> 99.9"
    : formatFixed(100 * fraction, fraction > 0.94 || fraction < 0.06 ? 1 : 0);
}
