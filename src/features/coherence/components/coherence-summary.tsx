import { mean } from "d3";
import type { ReactNode } from "react";
import {
  formatCount,
  formatFixed,
  formatList,
  formatPValue,
  pluralize,
} from "../../../ui/format.ts";
import type { CoherenceResult } from "../queries/index.ts";
import { unitNames } from "./transitions.ts";

const MAX_LISTED_COUNT = 5;

export function CoherenceSummary(result: CoherenceResult): ReactNode {
  const { level, summaries } = result;
  const { unitCount, cosine } = summaries[level];

  if (!cosine) {
    return unitCount < 2
      ? `Coherence needs two ${level} or more, and this text has ${unitCount === 0 ? "none" : "one"}.`
      : `Fewer than two of these ${pluralize(unitCount, unitNames[level])} have a vector here, so there is no cosine.`;
  }
  return (
    <>
      <TopicSummary {...result} />
      {result.topicShifts.length > 0 && (
        <>The topic shifts at {describeIndices("sentence", result.topicShifts)}. </>
      )}
      <OrderSummary {...result} />
    </>
  );
}

function TopicSummary({ topic }: CoherenceResult): ReactNode {
  const { verdict, offTopic, fits } = topic;
  if (verdict === "too short") return null;
  if (verdict === "no common topic") return <>The paragraphs have no common topic. </>;
  if (verdict === "on topic") return <>No paragraph is clearly off topic. </>;
  const meanFit = mean(fits.filter((_, index) => !offTopic.includes(index)))!;
  return offTopic.length > 1 ? (
    <>
      The text goes off topic in <strong>{describeIndices("paragraph", offTopic)}</strong>.{" "}
    </>
  ) : (
    <>
      <strong>Paragraph {offTopic[0] + 1} is off topic</strong>: its similarity to the rest is{" "}
      {formatFixed(fits[offTopic[0]]!)}, and the others average {formatFixed(meanFit)}.{" "}
    </>
  );
}

function OrderSummary(result: CoherenceResult): ReactNode {
  const { level, summaries, shuffles, orderVerdict, acrossParagraphs } = result;
  const meanCosine = <strong>{formatFixed(summaries[level].cosine!.mean)}</strong>;
  if (!shuffles) {
    return (
      <>
        The two {level} with vectors have a cosine of {meanCosine}. The permutation test needs at
        least three.
      </>
    );
  }
  const meanClause = (
    <>
      From one {unitNames[level]} to the next, the mean cosine is {meanCosine}
    </>
  );
  if (orderVerdict === "no spread") {
    return (
      <>
        {meanClause}. Every random order has the same mean, so at this k the order cannot be tested.
      </>
    );
  }
  return (
    <>
      {meanClause}, against <strong>{formatFixed(shuffles.mean)}</strong> when they are shuffled
      {orderVerdict === "in sample" ? (
        <>
          . The space was built from these passages, which inflates the cosines within them. Between
          passages the mean is <strong>{formatFixed(acrossParagraphs!.mean)}</strong>.
        </>
      ) : (
        `: ${orderVerdict === "significant" ? "the order is significantly more coherent" : "the order is not significantly more coherent"} (permutation test, ${formatPValue(shuffles.pValue)}).`
      )}
    </>
  );
}

/** Returns "sentence 4", "sentences 4 and 9", or for a long list only the count. */
function describeIndices(noun: string, indices: number[]): string {
  if (indices.length > MAX_LISTED_COUNT) return pluralize(indices.length, noun);
  const numbers = formatList(indices.map((index) => formatCount(index + 1)));
  return `${noun}${indices.length > 1 ? "s" : ""} ${numbers}`;
}
