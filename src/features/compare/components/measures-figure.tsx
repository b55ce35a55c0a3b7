import type { ReactElement } from "react";
import type { Measures } from "../../../engine/methods/compare/measures.ts";
import { BarList } from "../../../ui/charts/bar-list.tsx";
import { TextArea } from "../../../ui/controls/fields.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatCosine, formatCount, formatFixed } from "../../../ui/format.ts";
import type { CompareInputs } from "./use-compare-inputs.ts";

const measureLabels = [
  ["word", "Words"],
  ["keyword", "Keywords"],
  ["weightedKeyword", "Weighted keywords"],
  ["extendedKeyword", "Keywords with synonyms"],
  ["context", "Context"],
  ["lsa", "LSA"],
] as const;

const wordListFields = [
  ["keywords", "Keywords", "All terms, or a list such as speed: 2, body"],
  ["synonyms", "Synonyms", "One group per line: car, automobile"],
] as const;

export function MeasuresFigure(props: { measures: Measures; inputs: CompareInputs }): ReactElement {
  const { measures, inputs } = props;
  const { sharedWords, totalWords } = measures;
  const ratio = totalWords > 0 ? sharedWords / totalWords : undefined;
  const bars = measureLabels.map(([name, label]) => ({
    label,
    value: measures[name] ?? 0,
    text: formatCosine(measures[name]),
    color: name === "lsa" ? "var(--positive)" : "var(--line-strong)",
  }));
  return (
    <Figure
      title="Six measures"
      subtitle="each is a cosine"
      table={{
        columns: ["measure", "value"],
        rows: [
          ...measureLabels.map(([name, label]) => [label, measures[name]]),
          ["Shared to total words", ratio],
        ],
      }}
      footer={
        <div className="word-lists">
          {ratio !== undefined && (
            <p className="muted">
              The texts share {formatCount(sharedWords)} of their {formatCount(totalWords)} distinct
              words, a ratio of {formatFixed(ratio)}.
            </p>
          )}
          {wordListFields.map(([name, label, placeholder]) => (
            <div key={name}>
              <span aria-hidden>{label}</span>
              <TextArea label={label} rows={2} placeholder={placeholder} {...inputs.fields[name]} />
            </div>
          ))}
          {inputs.invalidKeywords.length > 0 && (
            <p role="alert">
              These keywords are ignored, because a weight must be a non-negative number:{" "}
              {inputs.invalidKeywords.join("; ")}
            </p>
          )}
        </div>
      }
    >
      {(width) => <BarList width={width} bars={bars} maxValue={1} />}
    </Figure>
  );
}
