import { area } from "d3";
import type { ReactElement, ReactNode } from "react";
import {
  FEEDBACK_THRESHOLDS,
  type Feedback,
} from "../../../engine/methods/dialogue/tutor-feedback.ts";
import { FALLBACK_RELEVANT_COSINE } from "../../../engine/methods/relevance.ts";
import { table3 } from "../../../examples/tutoring.ts";
import { useSpace } from "../../../state/use-space.ts";
import { changeSettings } from "../../../state/workspaces.ts";
import { describeBaseline, formatPercentile } from "../../../ui/baseline-wording.ts";
import { Card } from "../../../ui/card.tsx";
import { LineLabels, Lines, Rule, type Series } from "../../../ui/charts/marks.tsx";
import { Plot } from "../../../ui/charts/plot.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatCosine, formatFixed } from "../../../ui/format.ts";
import { DataTable, type Column } from "../../../ui/table/data-table.tsx";
import { getLetter } from "../../../ui/text/text-lines.tsx";
import type { DialogueStep } from "../queries/index.ts";
import { partStyles, type TurnProps } from "./parts.ts";

const MAX_POINT_COUNT = 20;

export function CoverageFigure({ dialogue, selectedTurn, onSelect }: TurnProps): ReactElement {
  const { steps, expectationIndex, expectations } = dialogue;
  const baseline = dialogue.baseline!.steps;
  const createSeries = (name: string, color: string, values: (number | undefined)[]): Series => ({
    name,
    color,
    points: values.map((value, turn) => [turn + 1, value]),
  });
  const cosines = steps.map(({ cumulativeCosine }) => cumulativeCosine);
  const baselineMeans = baseline.map(({ mean }) => mean);
  const coverages = steps.map(({ coverage }) => coverage);
  const series = [
    { ...createSeries("baseline", "var(--muted)", baselineMeans), isDashed: true },
    createSeries("cumulative", "var(--text)", cosines),
    createSeries("coverage", "var(--own)", coverages),
  ];
  const minCosine = Math.min(0, ...cosines.map((cosine) => cosine ?? 0));
  return (
    <Figure
      title={expectations.length > 1 ? `Coverage of ${getLetter(expectationIndex)}` : "Coverage"}
      subtitle="band: central 90% of the baseline"
      table={{
        columns: [
          "turn",
          "cumulative cosine",
          "new and relevant",
          "coverage",
          "chance",
          "chance 5%",
          "chance 95%",
          "novelty",
          "feedback",
        ],
        rows: steps.map(({ cumulativeCosine, gain, coverage, novelty }, turn) => {
          const { mean, low, high } = baseline[turn];
          const { feedback } = dialogue.turns[turn];
          const verdict = feedback && partStyles[feedback.verdict].name;
          return [turn + 1, cumulativeCosine, gain, coverage, mean, low, high, novelty, verdict];
        }),
      }}
    >
      {(width) => (
        <Plot
          width={width}
          height={215}
          margin={{ right: 82, left: 52 }}
          x={{ title: "turn", domain: [0.75, steps.length + 0.25], isInteger: true }}
          y={{ title: "coverage or cosine", domain: [Math.floor(10 * minCosine) / 10, 1] }}
          onDrag={(position) => onSelect(Math.round(position) - 1)}
        >
          {(x, y) => {
            const band = area<(typeof baseline)[number]>(
              (_, turn) => x(turn + 1),
              ({ low }) => y(low),
              ({ high }) => y(high),
            );
            return (
              <g aria-hidden>
                <path d={band(baseline) ?? ""} fill="var(--muted)" opacity={0.16} />
                <Rule value={selectedTurn + 1} x={x} y={y} color="var(--line-strong)" />
                <Lines series={series} x={x} y={y} />
                <LineLabels series={series} x={x} y={y} />
                {series.flatMap(({ name, color, points, isDashed }) =>
                  points.map(([turn, value]) => {
                    const isSelected = turn === selectedTurn + 1;
                    const hasDot = isSelected || (!isDashed && steps.length <= MAX_POINT_COUNT);
                    if (value === undefined || !hasDot) return null;
                    const dot = { cx: x(turn), cy: y(value), r: isSelected ? 5 : 3, fill: color };
                    return <circle key={`${name} ${turn}`} {...dot} />;
                  }),
                )}
              </g>
            );
          }}
        </Plot>
      )}
    </Figure>
  );
}

const table3Headers = [
  ["cumulativeCosine", "Cumulative cosine"],
  ["gain", "New and relevant"],
  ["coverage", "Coverage"],
] as const;

/** Hu et al.'s Table 3, with the statistics that determine each turn's feedback. */
export function CoverageTable(props: TurnProps): ReactElement {
  const { dialogue, selectedTurn } = props;
  const { steps, turns, expectationIndex, expectations, isPublishedExample } = dialogue;
  const { stemming } = useSpace().settings;
  const hasSeveralExpectations = expectations.length > 1;
  const table3Columns = table3Headers.map(([name, header]): Column<DialogueStep> => ({
    header,
    isNumeric: true,
    cell: (step, turn) => (
      <>
        {formatCosine(step[name], 3)}
        {isPublishedExample && (
          <span className="muted"> ({formatFixed(table3[turn][name], 3)})</span>
        )}
      </>
    ),
  }));
  const createFeedbackColumn = (
    header: string,
    render: (feedback: Feedback) => ReactNode,
  ): Column<DialogueStep> => ({
    header,
    isNumeric: true,
    cell: (_, turn) => turns[turn].feedback && render(turns[turn].feedback),
  });
  const prefix = hasSeveralExpectations ? `coverage of ${getLetter(expectationIndex)}, ` : "";
  const source = isPublishedExample
    ? "with Hu et al.’s Table 3, from another space, in brackets"
    : "as in Hu et al.’s Table 3";
  return (
    <Card title="Turn by turn" subtitle={prefix + source} className="coverage-table">
      <DataTable
        isFocusable
        rows={steps}
        getRowClassName={(step) => (step === steps[selectedTurn] ? "selected" : undefined)}
        columns={[
          { header: "Turn", cell: (_, turn) => turn + 1 },
          ...table3Columns,
          createFeedbackColumn("Novelty", ({ novelty }) => formatFixed(novelty)),
          createFeedbackColumn("Cosine", ({ cosine, expectation }) => (
            <>
              {formatFixed(cosine)}
              {hasSeveralExpectations && (
                <span className="muted"> with {getLetter(expectation)}</span>
              )}
            </>
          )),
          createFeedbackColumn("Percentile", ({ chance }) =>
            chance ? formatPercentile(chance.percentile) : "no baseline",
          ),
          { header: "Feedback", cell: (_, turn) => renderVerdict(turns[turn].feedback) },
        ]}
      />
      <ThresholdNote {...props} />
      {isPublishedExample && stemming === "none" && (
        <div className="row">
          <p className="muted">
            Turn 3 says “hand” and the expectation “hands”. Without stemming they are two terms.
          </p>
          <button className="button small" onClick={() => changeSettings({ stemming: "english" })}>
            Rebuild with stemming
          </button>
        </div>
      )}
    </Card>
  );
}

function renderVerdict(feedback: Feedback | undefined): ReactElement {
  if (!feedback) return <span className="muted">none: the turn has no vector</span>;
  const { mark, name, color } = partStyles[feedback.verdict];
  return (
    <span style={{ color }}>
      <span className="chat-mark">{mark}</span> {name}
    </span>
  );
}

function ThresholdNote({ dialogue, selectedTurn }: TurnProps): ReactElement | null {
  const { turns, expectations } = dialogue;
  const turn = turns[selectedTurn]?.feedback
    ? selectedTurn
    : turns.findIndex(({ feedback }) => feedback);
  if (turn < 0) return null;
  const { chance: baseline } = turns[turn].feedback!;
  const { novelty, coverageIncrease } = FEEDBACK_THRESHOLDS;
  const correction = expectations.length > 1 ? ", corrected for the number of expectations" : "";
  return (
    <p className="muted">
      A turn is relevant if its cosine, or that of its new part,{" "}
      {baseline
        ? `is above chance${correction}`
        : `is at least ${FALLBACK_RELEVANT_COSINE}, as this space has no random baseline`}
      . A relevant turn is new if it raises coverage by at least {coverageIncrease}. An irrelevant
      turn is new if its novelty is at least {novelty}.{" "}
      {baseline && `${describeBaseline(baseline)} This baseline is for turn ${turn + 1}.`}
    </p>
  );
}
