import type { ReactElement } from "react";
import type { ScoredCosine } from "../../engine/baselines/score-cosine.ts";
import type { AboveChanceCount } from "../../engine/baselines/verdict.ts";
import { SIGNIFICANCE_LEVEL } from "../../engine/statistics/significance.ts";
import type { Item } from "../../state/schema.ts";
import { useQuery } from "../../state/use-query.ts";
import { samplerLabels, describeBaseline, noBaselineReasons } from "../baseline-wording.ts";
import { pluralize, formatCount, formatPValue, formatFixed } from "../format.ts";

type Score = Pick<ScoredCosine, "chance" | "whyNoChance"> | undefined;

/** Describes the random baseline of `scores`, or the reason that there is none. */
export function describeListBaseline(scores: Score[]): string {
  const baselines = scores.flatMap((score) => score?.chance ?? []);
  if (baselines.length === 0) {
    const reason = scores.find((score) => score?.whyNoChance)?.whyNoChance;
    return reason ? noBaselineReasons[reason] : "";
  }
  const [{ sampler, mean, deviation }] = baselines;
  const heldLength = baselines.find((baseline) => baseline.heldLength !== undefined)?.heldLength;
  if (baselines.every((baseline) => baseline.mean === mean)) {
    return describeBaseline({ sampler, mean, deviation, heldLength });
  }
  const description = `Each z-score is relative to ${samplerLabels[sampler]} of the same two lengths.`;
  return heldLength === undefined
    ? description
    : `${description} The corpus has too few passages over ${pluralize(heldLength, "term")}, so the baseline of a longer text is capped at that length.`;
}

/** `describeListBaseline` for the nearest of many candidates, whose z-scores selection inflates. */
export function describeNearestBaseline(scores: Score[]): string {
  const description = describeListBaseline(scores);
  return scores.some((score) => score?.chance)
    ? `${description} The z-scores are not corrected for selecting the nearest of many candidates.`
    : description;
}

export function AboveBaselineSummary({ count }: { count: AboveChanceCount }): ReactElement {
  const { aboveCount, pairCount, pValue, isSignificant } = count;
  return (
    <>
      In all, <strong>{formatCount(aboveCount)}</strong> of {pluralize(pairCount, "pair")}{" "}
      {aboveCount === 1 ? "is" : "are"} above chance, {!isSignificant && "not "}significantly more
      than the {100 * SIGNIFICANCE_LEVEL}% expected of unrelated pairs (binomial test,{" "}
      {formatPValue(pValue)}).
    </>
  );
}

/**
 * The range of z-scores of the neighbors of `item`. It gives no verdict, since the nearest of
 * thousands almost always exceed the baseline.
 */
export function NeighborBaselineNote(props: { item: Item; others: Item[] }): ReactElement | null {
  const comparisons = useQuery("inspector", "compareItems", [props.item, ...props.others]);
  const scores = comparisons?.flatMap(({ chance: baseline }) => baseline ?? []) ?? [];
  if (scores.length === 0) return null;
  const [minZ, maxZ] = [Math.min, Math.max].map((reduce) =>
    formatFixed(reduce(...scores.map(({ z }) => z)), 1),
  );
  return (
    <small className="muted">
      Their z-scores range from {minZ} to {maxZ}, not corrected for selecting the nearest.{" "}
      {describeListBaseline(comparisons!)}
    </small>
  );
}

/** States the random baseline of a cosine and its z-score, or why there is none. */
export function BaselineNote({ score }: { score?: ScoredCosine }): ReactElement | null {
  if (!score) return null;
  const { chance: baseline, whyNoChance: noBaselineReason } = score;
  return (
    <span className="muted">
      {baseline
        ? `z = ${formatFixed(baseline.z, 1)}. ${describeBaseline(baseline)}`
        : noBaselineReasons[noBaselineReason!]}
    </span>
  );
}
