import { Fragment, type ReactElement } from "react";
import { computeDimensionWeights } from "../../../engine/methods/context/context.ts";
import { dodgePositions } from "../../../ui/charts/dodge.ts";
import { LineLabels, Lines, Rule, type Series } from "../../../ui/charts/marks.tsx";
import { Plot, type PlotAxis, type Scale } from "../../../ui/charts/plot.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatCosine, formatCount, formatFixed } from "../../../ui/format.ts";
import { TermChip } from "../../../ui/text/chips.tsx";
import { getLetter } from "../../../ui/text/text-lines.tsx";
import type { ContextResult } from "../queries/index.ts";

interface DeltaFigureProps {
  result: ContextResult;
  onDeltaChange: (delta: number) => void;
}

/** One series for each expectation. Only the matched one is highlighted. */
function createSeries(
  { matches, verdict }: ContextResult,
  getPoints: (index: number) => Series["points"],
): Series[] {
  return matches.map((_, index) => ({
    name: getLetter(index),
    color: verdict?.expectation === index ? "var(--own)" : "var(--muted)",
    points: getPoints(index),
  }));
}

export function ExpectationCosinesFigure({ result }: DeltaFigureProps): ReactElement {
  const { matches } = result;
  const series = createSeries(result, (index) => [
    [0, matches[index].plain],
    [1, matches[index].adapted],
  ]);
  return (
    <Figure
      title="Plain and adapted cosines"
      table={{
        columns: ["expectation", "plain cosine", "adapted cosine"],
        rows: matches.map(({ plain, adapted }, index) => [getLetter(index), plain, adapted]),
      }}
    >
      {(width) => (
        <Plot
          width={width}
          height={300}
          x={{
            title: "measure",
            domain: [-0.55, 1.55],
            ticks: [0, 1],
            format: (pointIndex) => (pointIndex === 0 ? "plain" : "adapted"),
          }}
          y={createCosineAxis(series)}
        >
          {(x, y) => (
            <>
              <Lines series={series} x={x} y={y} />
              <EndPoints series={series} pointIndex={0} x={x} y={y} />
              <EndPoints series={series} pointIndex={1} x={x} y={y} />
            </>
          )}
        </Plot>
      )}
    </Figure>
  );
}

export function SweepFigure({ result, onDeltaChange }: DeltaFigureProps): ReactElement {
  const { sweep, delta, maxDelta } = result;
  const series = createSeries(result, (index) =>
    sweep.map((step) => [step.delta, step.cosines[index]]),
  );
  return (
    <Figure
      title="Adapted cosine by threshold"
      table={{
        columns: ["δ", ...series.map(({ name }) => name)],
        rows: sweep.map((step) => [step.delta, ...step.cosines]),
      }}
    >
      {(width) => (
        <Plot
          width={width}
          height={240}
          margin={{ right: 26 }}
          x={{ title: "threshold δ", domain: [0, Math.max(maxDelta, delta)] }}
          y={createCosineAxis(series)}
          onDrag={onDeltaChange}
        >
          {(x, y) => (
            <>
              <Rule value={delta} x={x} y={y} />
              <Lines series={series} x={x} y={y} />
              <LineLabels series={series} x={x} y={y} />
            </>
          )}
        </Plot>
      )}
    </Figure>
  );
}

function createCosineAxis(series: Series[]): PlotAxis {
  const minCosine = Math.min(0, ...series.flatMap(({ points }) => points.map(([, y]) => y ?? 0)));
  return { title: "cosine with the answer", domain: [Math.floor(4 * minCosine) / 4, 1] };
}

/** The points at one end of the lines, labeled on the outer side. */
function EndPoints(props: {
  series: Series[];
  pointIndex: 0 | 1;
  x: Scale;
  y: Scale;
}): ReactElement {
  const { series, pointIndex, x, y } = props;
  const ends = series.flatMap(({ name, color, points }) => {
    const cosine = points[pointIndex][1];
    return cosine === undefined ? [] : [{ name, color, cosine }];
  });
  const [bottom, top] = y.range();
  const labelPositions = dodgePositions(
    ends.map(({ cosine }) => y(cosine)),
    17,
    [top, bottom - 6],
  );
  return (
    <g aria-hidden transform={`translate(${x(pointIndex)} 0)`}>
      {ends.length === 0 && (
        <text className="halo" y={(top + bottom) / 2} textAnchor="middle" fill="var(--muted)">
          {formatCosine(undefined)}
        </text>
      )}
      {ends.map(({ name, color, cosine }, index) => (
        <g key={name} fill={color}>
          <circle cy={y(cosine)} r={5.5} />
          <text
            className="halo number"
            x={pointIndex === 0 ? -11 : 11}
            y={labelPositions[index]}
            dy="0.34em"
            textAnchor={pointIndex === 0 ? "end" : "start"}
            fontWeight={650}
          >
            {pointIndex === 0 ? `${name} ${formatFixed(cosine)}` : `${formatFixed(cosine)} ${name}`}
          </text>
        </g>
      ))}
    </g>
  );
}

export function DifferenceFigure({ result, onDeltaChange }: DeltaFigureProps): ReactElement {
  const { z, delta, cutOff, passing, maxDelta } = result;
  const topDimensions = result.topDimensions.filter((entry) => entry.z > delta);
  const weights = computeDimensionWeights(z, delta, cutOff);
  return (
    <Figure
      title="Difference by dimension"
      subtitle={`${formatCount(passing)} above δ`}
      table={{
        columns: ["dimension", "z", "weight"],
        rows: Array.from(z, (value, x) => [x + 1, value, weights[x]]),
      }}
      footer={
        topDimensions.length > 0 && (
          <p className="muted">
            The expectations differ most in dimension{" "}
            {topDimensions.map(({ dimension, term }, index) => (
              <Fragment key={dimension}>
                <span className="top-dimension">
                  {dimension} (top term: <TermChip term={term} />)
                  {index < topDimensions.length - 1 ? "," : "."}
                </span>{" "}
              </Fragment>
            ))}
          </p>
        )
      }
    >
      {(width) => (
        <Plot
          width={width}
          height={270}
          margin={{ left: 50, right: 22 }}
          x={{ title: "dimension", domain: [0.5, z.length + 0.5], isInteger: true }}
          y={{ title: "difference, z", domain: [0, Math.max(maxDelta, delta)] }}
          onDrag={(_, position) => onDeltaChange(position)}
        >
          {(x, y) => {
            const barWidth = Math.min(44, Math.max(1.2, 0.75 * (x(2) - x(1))));
            const [left, right] = x.range();
            return (
              <g aria-hidden>
                {Array.from(z, (value, position) => (
                  <rect
                    key={position}
                    x={x(position + 1) - barWidth / 2}
                    y={y(value)}
                    width={barWidth}
                    height={y(0) - y(value)}
                    fill={value > delta ? "var(--positive)" : "var(--line-strong)"}
                  />
                ))}
                <g transform={`translate(0 ${y(delta)})`}>
                  <line x1={left} x2={right} stroke="var(--text)" strokeWidth={2} />
                  <text x={right + 6} dy="0.34em" fontWeight={600}>
                    δ
                  </text>
                </g>
              </g>
            );
          }}
        </Plot>
      )}
    </Figure>
  );
}
