import { maxIndex } from "d3";
import type { ReactElement, ReactNode } from "react";
import { formatFixed, pluralize } from "../../../ui/format.ts";
import { getLetter } from "../../../ui/text/text-lines.tsx";
import { noVectorReasons } from "../../../ui/wording.ts";
import type { DialogueResult, DialogueStep } from "../queries/index.ts";

/** Returns the index of the turn with the largest increase in coverage. */
export function findLargestIncrease(steps: DialogueStep[]): number {
  const increases = steps.map(({ coverage }, turn) => coverage - (steps[turn - 1]?.coverage ?? 0));
  return Math.max(0, maxIndex(increases));
}

export function DialogueSummary(dialogue: DialogueResult): ReactNode {
  const { expectations, expectationIndex, steps, baseline, summary, k } = dialogue;
  const name =
    expectations.length > 1 ? `expectation ${getLetter(expectationIndex)}` : "the expectation";
  const { noVectorReason } = expectations[expectationIndex];
  if (noVectorReason) return `There is no coverage of ${name}: ${noVectorReasons[noVectorReason]}.`;
  if (steps.every(({ novelty }) => novelty === undefined)) {
    return `No turn has a vector, so none of ${name} is covered yet.`;
  }
  const final = formatFixed(steps.at(-1)!.coverage);
  const { turn: reached, isAboveChance } = summary!;
  const baselineMean = baseline!.steps.at(-1)!.mean;
  const independentCount = steps.filter(({ novelty }) => novelty).length;
  return (
    <>
      By turn {reached + 1} the student covers <strong>{final}</strong> of {name}, which is{" "}
      {isAboveChance ? "above chance" : "not above chance"} for a dialogue of{" "}
      {pluralize(steps.length, "turn")}: random dialogues of that length cover{" "}
      <strong>{formatFixed(baselineMean)}</strong> on average
      {independentCount >= k &&
        ` (at k = ${k}, any expectation is covered by ${pluralize(k, "independent turn")})`}
      . <CumulativeCosineSummary steps={steps} />
    </>
  );
}

function CumulativeCosineSummary({ steps }: { steps: DialogueStep[] }): ReactElement | null {
  const last = steps.at(-1)!.cumulativeCosine;
  if (last === undefined) return null;
  const cosines = steps.map(({ cumulativeCosine }) => cumulativeCosine ?? -1);
  const peak = Math.max(...cosines);
  const hasFallen = formatFixed(peak) !== formatFixed(last);
  return (
    <>
      The cumulative cosine {hasFallen ? "peaks at" : "ends at"}{" "}
      <strong>{formatFixed(peak)}</strong>
      {hasFallen && (
        <>
          {" "}
          and falls to <strong>{formatFixed(last)}</strong>
        </>
      )}
      .
    </>
  );
}
