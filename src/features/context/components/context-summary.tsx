import type { ReactElement, ReactNode } from "react";
import type { AdaptedContext } from "../../../engine/methods/context/context.ts";
import { FALLBACK_RELEVANT_COSINE } from "../../../engine/methods/relevance.ts";
import { describeBaseline } from "../../../ui/baseline-wording.ts";
import { formatCount, formatFixed } from "../../../ui/format.ts";
import { getLetter } from "../../../ui/text/text-lines.tsx";
import { noVectorReasons } from "../../../ui/wording.ts";
import type { ContextResult } from "../queries/index.ts";

export function ContextSummary(result: ContextResult): ReactNode {
  const { matches, noVectorReasons: reasons, verdict } = result;
  if (reasons.answer) {
    return `The answer has no cosine: ${noVectorReasons[reasons.answer]}.`;
  }
  const plain = rankExpectations(matches, "plain");
  if (!verdict) {
    const missingIndex = reasons.expectations.findIndex(Boolean);
    const reason = noVectorReasons[reasons.expectations[missingIndex]!];
    return `The method needs two expectations with vectors, but ${getLetter(missingIndex)} has no cosine: ${reason}.`;
  }
  if (verdict.outcome === "none") {
    return (
      <>
        The answer matches {matches.length > 2 ? "none of the expectations" : "neither expectation"}
        . Its {matches.length > 2 && "highest "}cosines, <TopTwoCosines ranked={plain} />,{" "}
        {verdict.chance ? "are not above chance" : `are below ${FALLBACK_RELEVANT_COSINE}`}.
      </>
    );
  }
  return (
    <>
      {verdict.outcome === "match"
        ? `The answer matches ${getLetter(verdict.expectation!)}.`
        : "It is too close to tell which expectation the answer matches."}{" "}
      Its plain cosines are <TopTwoCosines ranked={plain} />. <AdaptedSummary {...result} />
    </>
  );
}

/** States the criteria of the verdict. */
export function VerdictNote({ verdict }: ContextResult): ReactElement | null {
  if (!verdict) return null;
  const { chance: baseline } = verdict;
  return (
    <p className="muted">
      {baseline
        ? describeBaseline(baseline)
        : `This space has no random baseline, so a match needs a cosine of ${FALLBACK_RELEVANT_COSINE}.`}
    </p>
  );
}

function AdaptedSummary({ matches, z, delta, passing, cutOff, verdict }: ContextResult): ReactNode {
  const plain = rankExpectations(matches, "plain");
  const adapted = rankExpectations(matches, "adapted");
  const isStep = cutOff === "step";
  if (passing === 0 && adapted.length === 0) {
    return `No dimension exceeds δ = ${formatFixed(delta)}, so there is no adapted cosine: the largest z is ${formatFixed(Math.max(...z))}.`;
  }
  if (isStep && passing === z.length) {
    return `Every dimension exceeds δ = ${formatFixed(delta)}, so adapting changes nothing.`;
  }
  if (adapted.length < 2) {
    return "There are no adapted cosines to compare, because a text is zero in every dimension that exceeds δ.";
  }
  const count = (
    <>
      the <strong>{formatCount(passing)}</strong> of {formatCount(z.length)} dimensions where the
      expectations differ by more than δ
    </>
  );
  return (
    <>
      {isStep && <>In {count}</>}
      {!isStep &&
        (passing > 0 ? <>Weighted towards {count}</> : "No dimension exceeds δ; weighted by z")}
      , they are <TopTwoCosines ranked={adapted} />
      {verdict?.outcome === "match" && `: ${describeMarginChange(plain, adapted)}`}.
      {isStep && passing === 1 && " In one dimension, a cosine can only be 1 or −1."}
    </>
  );
}

function TopTwoCosines({ ranked: [first, second] }: { ranked: RankedExpectation[] }): ReactElement {
  return (
    <>
      {getLetter(first.expectation)} at <strong>{formatFixed(first.cosine)}</strong> and{" "}
      {getLetter(second.expectation)} at <strong>{formatFixed(second.cosine)}</strong>
    </>
  );
}

function describeMarginChange(plain: RankedExpectation[], adapted: RankedExpectation[]): string {
  // Uses the rounded cosines, so that the margins agree with the displayed values.
  const [before, after] = [plain, adapted].map(
    ([first, second]) => Math.round(100 * first.cosine) - Math.round(100 * second.cosine),
  );
  const [from, to] = [before, after].map((margin) => formatFixed(margin / 100));
  const bestLabel = getLetter(adapted[0].expectation);
  if (plain[0].expectation !== adapted[0].expectation)
    return `${bestLabel} now ranks first, by a margin of ${to}`;
  if (after === before) return `${bestLabel}’s margin stays at ${to}`;
  return `${bestLabel}’s margin ${after > before ? "grows" : "shrinks"} from ${from} to ${to}`;
}

interface RankedExpectation {
  expectation: number;
  cosine: number;
}

/** Returns the expectations that have a cosine of this `kind`, in descending order. */
export function rankExpectations(
  matches: AdaptedContext["matches"],
  kind: "plain" | "adapted",
): RankedExpectation[] {
  return matches
    .flatMap(({ [kind]: cosine }, expectation) =>
      cosine === undefined ? [] : [{ expectation, cosine }],
    )
    .sort((a, b) => b.cosine - a.cosine);
}
