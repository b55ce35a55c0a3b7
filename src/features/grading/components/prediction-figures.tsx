import { extent, least } from "d3";
import type { ReactElement } from "react";
import { gradingMethods } from "../../../engine/methods/grading/grading.ts";
import { BarList } from "../../../ui/charts/bar-list.tsx";
import { Plot, type PlotAxis } from "../../../ui/charts/plot.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatFixed } from "../../../ui/format.ts";
import { fallbackColor } from "../../../ui/palette.ts";
import {
  formatGrade,
  gradingMethodNames,
  methodSources,
  NO_BETTER_THAN_MEAN,
  type AnswerProps,
} from "./answer-display.tsx";

const HEIGHT = 295;

/** Plots predicted against given grades or, without grades, the cosine against the word count. */
export function GradeScatterFigure(props: AnswerProps): ReactElement {
  const { results, selected, onSelect, method } = props;
  const { rows, compared, scale } = results;
  const hasGrades = compared.length > 0;
  const points = (hasGrades ? compared.map((index) => rows[index]) : rows).flatMap(
    ({ index, grade, predicted, words, cosine }) => {
      const [x, y] = hasGrades ? [grade, predicted[method]] : [words, cosine];
      return x === undefined || y === undefined ? [] : [{ index, x, y }];
    },
  );
  const createGradeAxis = (title: string): PlotAxis => ({
    title,
    domain: getPaddedDomain(points.flatMap(({ x, y }) => [x, y])),
    ...(scale.kind !== "points" && {
      isInteger: true,
      format: (grade) => formatGrade(grade, scale),
    }),
  });
  const [xAxis, yAxis]: PlotAxis[] = hasGrades
    ? [createGradeAxis("given grade"), createGradeAxis("predicted grade")]
    : [
        {
          title: "words in the answer",
          domain: getPaddedDomain([0, ...points.map(({ x }) => x)]),
          isInteger: true,
        },
        {
          title: "cosine with the model answer",
          domain: getPaddedDomain([0, 1, ...points.map(({ y }) => y)]),
        },
      ];
  const getSpan = ({ domain: [from, to] }: PlotAxis): number => to - from;
  const selectNearest = (x: number, y: number): void => {
    const nearest = least(points, (point) =>
      Math.hypot((point.x - x) / getSpan(xAxis), (point.y - y) / getSpan(yAxis)),
    );
    if (nearest) onSelect(nearest.index);
  };
  const selectedPoint = points.find(({ index }) => index === selected.index);
  const radius = points.length > 200 ? 2.5 : 4.5;
  return (
    <Figure
      title={hasGrades ? "Predicted grades" : "Cosine and length"}
      subtitle={hasGrades ? `from ${methodSources[method]}` : "a point for each answer"}
      hint={hasGrades ? undefined : "click one to read it"}
      table={{
        columns: ["answer", xAxis.title, yAxis.title],
        rows: points.map(({ index, x, y }) => [rows[index].name, x, y]),
      }}
    >
      {(width) => (
        <Plot width={width} height={HEIGHT} x={xAxis} y={yAxis} onDrag={selectNearest}>
          {(x, y) => (
            <g aria-hidden>
              {hasGrades && (
                <path
                  d={`M${xAxis.domain.map((grade) => `${x(grade)} ${y(grade)}`).join("L")}`}
                  stroke="var(--muted)"
                  strokeDasharray="4 5"
                />
              )}
              {/* One path, as thousands of elements would slow each keystroke. */}
              <path
                d={points
                  .map((point) => `M${x(point.x).toFixed(1)} ${y(point.y).toFixed(1)}h0`)
                  .join("")}
                stroke="var(--own)"
                strokeWidth={2 * radius}
                strokeLinecap="round"
                opacity={0.7}
              />
              {selectedPoint && (
                <circle
                  cx={x(selectedPoint.x)}
                  cy={y(selectedPoint.y)}
                  r={radius + 3.5}
                  fill="none"
                  stroke="var(--text)"
                  strokeWidth={2}
                />
              )}
            </g>
          )}
        </Plot>
      )}
    </Figure>
  );
}

function getPaddedDomain(values: number[]): [number, number] {
  const [from = 0, to = 1] = extent(values);
  const padding = 0.05 * (to - from) || 0.5;
  return [from - padding, to + padding];
}

export function AgreementFigure({ results: { agreement, compared } }: AnswerProps): ReactElement {
  const methods = gradingMethods.flatMap((method) => {
    const methodAgreement = agreement[method];
    const color = methodAgreement?.isBetterThanMean ? "var(--positive)" : fallbackColor;
    return methodAgreement ? { label: gradingMethodNames[method], color, ...methodAgreement } : [];
  });
  const baselineBar = {
    label: "Mean grade",
    color: fallbackColor,
    value: methods[0].baselineError,
    text: formatFixed(methods[0].baselineError),
  };
  const measures = [
    { title: "Pearson’s r of the score with the given grades", statistic: "pearson", maxValue: 1 },
    {
      title: "Spearman’s ρ of the score with the given grades",
      statistic: "spearman",
      maxValue: 1,
    },
    { title: "Leave-one-out mean absolute error (lower is better)", statistic: "error" },
  ] as const;
  return (
    <Figure
      title="Agreement"
      subtitle={`grey: ${NO_BETTER_THAN_MEAN}`}
      table={{
        columns: [
          "predicted from",
          "Pearson",
          "Spearman",
          "mean absolute error",
          "answers",
          "error of the mean grade",
          "corrected p",
        ],
        rows: methods.map(({ label, pearson, spearman, error, baselineError, pValue }) => [
          label,
          pearson,
          spearman,
          error,
          compared.length,
          baselineError,
          pValue,
        ]),
      }}
    >
      {(width) =>
        measures.map(({ title, statistic, ...scale }) => (
          <div key={statistic}>
            <svg width={width} height={25} aria-hidden>
              <text className="tick" y={20}>
                {title}
              </text>
            </svg>
            <BarList
              width={width}
              {...scale}
              bars={[
                ...methods.map(({ label, color, [statistic]: value }) => ({
                  label,
                  color,
                  value: value ?? 0,
                  text: value === undefined ? "not defined: no variance" : formatFixed(value),
                })),
                ...(statistic === "error" ? [baselineBar] : []),
              ]}
            />
          </div>
        ))
      }
    </Figure>
  );
}
