import type { ReactElement } from "react";
import { testMethods } from "../../../engine/methods/synonyms/synonym-test.ts";
import { publishedToefl } from "../../../examples/synonyms.ts";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatCount, formatNumber, formatPercent, pluralize } from "../../../ui/format.ts";
import type { TestOverview } from "../queries/synonym-test.ts";
import { AcrossKFigure, RowPlot } from "./plots.tsx";
import { methodColors, methodNames } from "./words.tsx";

const BASELINE_SERIES = { name: "Guessing", color: "var(--negative)", isDashed: true };
const ACCURACY_AXIS = {
  title: "accuracy",
  domain: [0, 1] as [number, number],
  format: (fraction: number): string => `${Math.round(100 * fraction)}%`,
};

export function AccuracyFigure({ test }: { test: TestOverview }): ReactElement {
  const { accuracy, student, ties } = test;
  const { questions, chance } = accuracy.lsa!;
  const rows = testMethods.flatMap((method) => {
    const methodAccuracy = accuracy[method];
    return methodAccuracy
      ? { ...methodAccuracy, name: methodNames[method], color: methodColors[method] }
      : [];
  });
  if (student) {
    const name = `You, on ${formatCount(student.questions)}`;
    rows.push({ ...student, name, color: "var(--own)" });
  }
  const tieCounts = testMethods
    .filter((method) => ties[method] > 0)
    .map((method) => `${methodNames[method]} ${formatCount(ties[method])}`);
  return (
    <Figure
      title="Accuracy"
      subtitle={`${pluralize(questions, "question")}, with 95% confidence intervals`}
      table={{
        columns: ["method", "correct", "questions", "accuracy", "low", "high", "chance"],
        rows: [
          ...rows.map((row) => [
            row.name,
            row.credit,
            row.questions,
            row.share,
            ...row.interval,
            row.chance,
          ]),
          ...publishedToefl.map(({ name, share }) => [
            `${name}, published on the TOEFL`,
            undefined,
            80,
            share,
          ]),
        ],
      }}
      footer={
        tieCounts.length > 0 && (
          <span className="muted">
            A tie among n choices earns 1/n. Questions with ties: {tieCounts.join(", ")}.
          </span>
        )
      }
    >
      {(width) => (
        <RowPlot
          legend={[{ ...BASELINE_SERIES, name: `Guessing, ${formatPercent(chance)}` }]}
          width={width}
          rowCount={rows.length + 1 + publishedToefl.length}
          rowHeight={rows.length > 3 ? 26 : 29}
          marginLeft={122}
          marginRight={50}
          x={ACCURACY_AXIS}
          reference={{ value: chance, color: BASELINE_SERIES.color, rowCount: rows.length }}
        >
          {(x, y) => (
            <g aria-hidden>
              {rows.map(({ name, color, share, interval: [low, high] }, row) => (
                <g key={name} transform={`translate(0 ${y(row)})`}>
                  <text dy="0.34em">{name}</text>
                  <line
                    x1={x(low)}
                    x2={x(high)}
                    stroke={color}
                    strokeWidth={7}
                    strokeLinecap="round"
                    opacity={0.3}
                  />
                  <circle cx={x(share)} r={5} fill={color} />
                  <text x={width} dy="0.34em" textAnchor="end" fontWeight={600}>
                    {formatPercent(share)}
                  </text>
                </g>
              ))}
              <g fill="var(--muted)">
                <text className="halo" y={y(rows.length)} dy="0.6em" fontWeight={600}>
                  Published results on a different test (TOEFL)
                </text>
                {publishedToefl.map(({ name, share }, index) => (
                  <g key={name} transform={`translate(0 ${y(rows.length + 1 + index)})`}>
                    <text className="halo" dy="0.34em">
                      {name}
                    </text>
                    <circle
                      cx={x(share)}
                      r={4}
                      fill="var(--surface)"
                      stroke="var(--muted)"
                      strokeWidth={2}
                    />
                    <text x={width} dy="0.34em" textAnchor="end">
                      {formatNumber(100 * share)}%
                    </text>
                  </g>
                ))}
              </g>
            </g>
          )}
        </RowPlot>
      )}
    </Figure>
  );
}

export function AccuracyAcrossKFigure(props: {
  test: TestOverview;
  curve: number[];
}): ReactElement {
  const { test, curve } = props;
  const { lsa } = test.accuracy;
  const referenceLines = (["pmi", "near"] as const).flatMap((method) => {
    const value = test.accuracy[method]?.share;
    const style = { name: methodNames[method], color: methodColors[method] };
    return value === undefined ? [] : { ...style, value, isDashed: method === "pmi" };
  });
  return (
    <AcrossKFigure
      title="Accuracy across k"
      y={ACCURACY_AXIS}
      curves={[
        { name: "LSA", color: methodColors.lsa, points: curve.map((share, x) => [x + 1, share]) },
      ]}
      referenceLines={[...referenceLines.toReversed(), { ...BASELINE_SERIES, value: lsa!.chance }]}
      k={test.k}
      currentValue={lsa!.share}
    />
  );
}
