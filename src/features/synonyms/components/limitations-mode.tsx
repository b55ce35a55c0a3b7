import { max } from "d3";
import type { ReactElement } from "react";
import { isAboveChance } from "../../../engine/baselines/verdict.ts";
import type { SenseSplit } from "../../../engine/methods/synonyms/word-senses.ts";
import { exampleOpposites } from "../../../examples/synonyms.ts";
import type { Table } from "../../../formats/export/csv.ts";
import { runQuery } from "../../../runtime/client.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { Card } from "../../../ui/card.tsx";
import { measureTextWidth } from "../../../ui/charts/measure-text.ts";
import { DataField } from "../../../ui/controls/data-field.tsx";
import { TermField } from "../../../ui/controls/term-field.tsx";
import { ExampleSource } from "../../../ui/example-group.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatCount, formatFixed, pluralize } from "../../../ui/format.ts";
import { AboveBaselineSummary, describeListBaseline } from "../../../ui/text/baseline-notes.tsx";
import { TermChips } from "../../../ui/text/chips.tsx";
import type { ViewProps } from "../../../ui/view.tsx";
import { ignoreReasons, noVectorReasons } from "../../../ui/wording.ts";
import { synonymsState } from "../definition.ts";
import type { Opposites, Senses } from "../queries/limitations.ts";
import { LimitationsMathematics } from "./mathematics.tsx";
import { useLastValidQuery, useModeInput } from "./mode-input.ts";
import { RowPlot } from "./plots.tsx";
import { SimilarityMatrixFigure } from "./similarity-matrix-figure.tsx";
import { CooccurrenceText, WordChip, WordLabel } from "./words.tsx";

const NAMED_TERM_COUNT = 2;

const splitDescriptions: Record<Exclude<SenseSplit, "none">, string> = {
  unusual:
    "The separation is significantly larger than for terms of similar frequency (Monte Carlo test, p < 0.05).",
  typical: "The separation is not significantly larger than for terms of similar frequency.",
  untested: "This corpus is too small for a significance test.",
};

export function useLimitationsMode(isActive: boolean): ViewProps {
  const space = useSpace();
  const [word, setWord] = useStateField(synonymsState.word);
  const example = useModeInput("fooled", synonymsState.opposites, exampleOpposites);
  const data = example.fields.text;
  const request = { text: data.value!, isExample: example.origin !== "user" };
  const senses = useQuery("synonyms", "getSenses", isActive ? { word } : undefined);
  const [opposites, errorMessage] = useLastValidQuery(
    "getOpposites",
    isActive ? request : undefined,
  );
  if (!senses || !(opposites ?? errorMessage)) return {};

  const getTable = (): Promise<Table> => runQuery(space, "synonyms", "getOppositesTable", request);
  const neighborCount = senses.groups.flat().length;
  return {
    summary: (
      <>
        <SensesSummary senses={senses} />{" "}
        {opposites && !errorMessage && <OppositesSummary opposites={opposites} />}
      </>
    ),
    mathematics: <LimitationsMathematics senses={senses} opposites={opposites} />,
    children: (
      <>
        <div className="row synonyms-suggestions">
          <TermField label="Word" value={word ?? senses.word.text} onChange={setWord} />
          {senses.suggestions.map((suggestion) => (
            <button
              key={suggestion}
              className="button small"
              aria-pressed={suggestion === senses.word.text}
              onClick={() => setWord(suggestion)}
            >
              {suggestion}
            </button>
          ))}
        </div>
        <div className="columns synonyms-align-start">
          {neighborCount > 0 && (
            <SimilarityMatrixFigure
              title="Neighbour similarity matrix"
              subtitle={`“${senses.word.text}” and its ${pluralize(neighborCount, "nearest term")}`}
              grid={senses.grid}
            />
          )}
          <div className="card-stack synonyms-stack">
            {opposites && opposites.scoredCount > 0 && (
              <OppositesFigure
                opposites={opposites}
                getFullTable={errorMessage ? undefined : getTable}
              />
            )}
            <Card title="Antonym pairs" className="synonyms-stack">
              <ExampleSource group={example} prompt="Enter your pairs.">
                It was written for this project, and is model-labelled.
              </ExampleSource>
              <DataField
                label="Antonyms"
                data={data}
                errorMessage={errorMessage}
                rows={4}
                hint="Two words per line."
              />
            </Card>
          </div>
        </div>
      </>
    ),
  };
}

function SensesSummary({ senses }: { senses: Senses }): ReactElement {
  const { word, unknown, noVectorReason, groups, within, between, farther, split } = senses;
  const chip = <WordChip word={word} />;
  if (unknown || noVectorReason) {
    const reason = unknown
      ? `is ${ignoreReasons[unknown.reason]}`
      : `has no neighbours: ${noVectorReasons[noVectorReason!]}`;
    return (
      <>
        {chip} {reason}.
      </>
    );
  }
  if (within === undefined || between === undefined || farther === undefined) {
    return <>{chip} has too few distinct neighbours to cluster into senses.</>;
  }
  const means = (
    <>
      (mean cosine <strong>{formatFixed(within)}</strong> within,{" "}
      <strong>{formatFixed(between)}</strong> between)
    </>
  );
  if (split === "none") {
    return (
      <>
        The neighbours of {chip} do not form two separate groups {means}. Its mean cosine with the
        farther group is {formatFixed(farther)}.
      </>
    );
  }
  const [firstGroup, secondGroup] = groups.map((group) =>
    group.slice(0, NAMED_TERM_COUNT).map(({ term }) => term),
  );
  return (
    <>
      The neighbours of {chip} form two groups: <TermChips terms={firstGroup} separator=", " />{" "}
      versus <TermChips terms={secondGroup} separator=", " /> {means}. {splitDescriptions[split]}
    </>
  );
}

function OppositesSummary({ opposites }: { opposites: Opposites }): ReactElement {
  const { pairCount, scoredCount, aboveBaseline, closestPairs } = opposites;
  if (pairCount === 0) return <></>;
  if (scoredCount === 0) return <>None of the listed antonym pairs has a cosine in this space.</>;
  const [{ a, b, cosine }] = closestPairs;
  return (
    <>
      The closest antonyms, <WordChip word={a} /> and <WordChip word={b} />, have a cosine of{" "}
      <strong>{formatFixed(cosine)}</strong>.{" "}
      {aboveBaseline && <AboveBaselineSummary count={aboveBaseline} />}
    </>
  );
}

interface OppositesFigureProps {
  opposites: Opposites;
  getFullTable?: () => Promise<Table>;
}

const ROW_HEIGHT = 17;
const MAX_LABEL_WIDTH = 80;
const ABOVE_BASELINE = { name: "Above baseline", color: "var(--positive)", isFilled: true };
const BELOW_BASELINE = { name: "Not above baseline", color: "var(--line-strong)", isFilled: true };

function OppositesFigure({ opposites, getFullTable }: OppositesFigureProps): ReactElement {
  const { pairCount, scoredCount, closestPairs, synonymMedian, aboveBaseline, excerpt } = opposites;
  const measureLabels = (operand: "a" | "b"): number =>
    max(closestPairs, (pair) => measureTextWidth(pair[operand].text, 13, 700))!;
  const widthA = Math.min(MAX_LABEL_WIDTH, measureLabels("a"));
  const widthB = Math.min(MAX_LABEL_WIDTH, measureLabels("b"));
  const minCosine = Math.min(0, closestPairs.at(-1)!.cosine, synonymMedian ?? 0);
  const legend: { name: string; color: string; isDashed?: boolean }[] = [];
  if (aboveBaseline) legend.push(ABOVE_BASELINE, BELOW_BASELINE);
  if (synonymMedian !== undefined) {
    const name = `Median of the example test’s synonyms, ${formatFixed(synonymMedian)}`;
    legend.push({ name, color: "var(--text)", isDashed: true });
  }
  return (
    <Figure
      title="Antonym cosines"
      subtitle={
        closestPairs.length < scoredCount
          ? `the closest ${closestPairs.length} of ${formatCount(scoredCount)}`
          : `median cosine ${formatFixed(opposites.median!)}`
      }
      table={{
        columns: ["pair", "cosine", "z"],
        rows: closestPairs.map(({ a, b, cosine, chance }) => [
          `${a.text}, ${b.text}`,
          cosine,
          chance?.z,
        ]),
      }}
      getFullTable={getFullTable}
      footer={
        <>
          {excerpt && (
            <p>
              The closest pair co-occurs in{" "}
              <CooccurrenceText excerpt={excerpt} words={[closestPairs[0].a, closestPairs[0].b]} />
            </p>
          )}
          <p className="muted">{describeListBaseline(closestPairs)}</p>
          {scoredCount < pairCount && (
            <p className="muted">
              Excluded because they have no cosine: {pluralize(pairCount - scoredCount, "pair")}.
            </p>
          )}
        </>
      }
    >
      {(width) => (
        <RowPlot
          legend={legend}
          width={width}
          rowCount={closestPairs.length}
          rowHeight={ROW_HEIGHT}
          marginLeft={widthA + widthB + 20}
          marginRight={42}
          reference={{ value: synonymMedian, color: "var(--text)", rowCount: closestPairs.length }}
          x={{ title: "cosine", domain: [minCosine, 1] }}
        >
          {(x, y) =>
            closestPairs.map(({ a, b, cosine, chance }, row) => {
              const { color } = chance && !isAboveChance(chance) ? BELOW_BASELINE : ABOVE_BASELINE;
              return (
                <g key={row} transform={`translate(0 ${y(row)})`}>
                  <WordLabel word={a} maxWidth={widthA} x={widthA} textAnchor="end" />
                  <WordLabel word={b} maxWidth={widthB} x={widthA + 12} textAnchor="start" />
                  <g aria-hidden>
                    <text x={widthA + 6} dy="0.34em" textAnchor="middle" fill="var(--muted)">
                      /
                    </text>
                    <rect
                      x={x(Math.min(0, cosine))}
                      y={-5.5}
                      width={Math.abs(x(cosine) - x(0))}
                      height={11}
                      rx={2}
                      fill={color}
                    />
                    <text className="number" x={width} dy="0.34em" textAnchor="end">
                      {formatFixed(cosine)}
                    </text>
                  </g>
                </g>
              );
            })
          }
        </RowPlot>
      )}
    </Figure>
  );
}
