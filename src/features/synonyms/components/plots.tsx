import { scaleLinear } from "d3";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import { useSpace } from "../../../state/use-space.ts";
import { createDimensionAxis } from "../../../ui/charts/dimension-axis.ts";
import { Lines, Rule, type Series } from "../../../ui/charts/marks.tsx";
import { Plot, type PlotAxis, type Scale } from "../../../ui/charts/plot.tsx";
import { SeriesLegend } from "../../../ui/charts/series-legend.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatNumber } from "../../../ui/format.ts";

interface RowPlotProps {
  width: number;
  rowCount: number;
  rowHeight: number;
  /** Margins for the row labels and values, in pixels. */
  marginLeft: number;
  marginRight: number;
  x: PlotAxis;
  legend: ComponentProps<typeof SeriesLegend>["series"];
  /** A dashed vertical line across the first `rowCount` rows. */
  reference: { value?: number; color: string; rowCount: number };
  /** `y` maps a row index to the row's center; its range is [bottom, top]. */
  children: (x: Scale, y: Scale) => ReactNode;
}

const [TOP, BOTTOM] = [6, 42];

/** Plot with one row per category, an x axis and vertical grid lines. */
export function RowPlot(props: RowPlotProps): ReactElement {
  const { width, rowCount, rowHeight, marginLeft, marginRight, x, reference, children } = props;
  const bottom = TOP + rowCount * rowHeight;
  const xScale = scaleLinear(x.domain, [marginLeft, width - marginRight]);
  const yScale = scaleLinear([rowCount - 0.5, -0.5], [bottom, TOP]);
  return (
    <>
      <SeriesLegend series={props.legend} width={width} />
      <svg width={width} height={bottom + BOTTOM}>
        <g className="tick" textAnchor="middle" aria-hidden>
          {xScale.ticks(Math.max(2, (width - marginLeft - marginRight) / 64)).map((tick) => (
            <g key={tick} transform={`translate(${xScale(tick)} 0)`}>
              <line y1={TOP} y2={bottom} stroke={`var(--line${tick ? "" : "-strong"})`} />
              <text y={bottom + 16}>{(x.format ?? formatNumber)(tick)}</text>
            </g>
          ))}
          <text x={(marginLeft + width - marginRight) / 2} y={bottom + BOTTOM - 6}>
            {x.title}
          </text>
        </g>
        {children(xScale, yScale)}
        {reference.value !== undefined && (
          <path
            d={`M${xScale(reference.value)} ${TOP}v${reference.rowCount * rowHeight}`}
            stroke={reference.color}
            strokeWidth={2}
            strokeDasharray="4 4"
          />
        )}
      </svg>
    </>
  );
}

interface AcrossKProps {
  title: string;
  y: PlotAxis;
  /** All curves must have the same values of k. */
  curves: Series[];
  /** Horizontal lines, for values that are independent of k. */
  referenceLines?: (Omit<Series, "points"> & { value: number })[];
  k: number;
  /** Value of `curves[0]` at `k`. */
  currentValue?: number;
}

const HEIGHT = 270;

export function AcrossKFigure(props: AcrossKProps): ReactElement {
  const { title, y, curves, referenceLines = [], k, currentValue } = props;
  const { dimensions } = useSpace();
  const dimensionAxis = createDimensionAxis("number of dimensions, k", dimensions);
  const referenceSeries = referenceLines.map(({ value, ...style }): Series => ({
    ...style,
    points: dimensionAxis.x.domain.map((x) => [x, value]),
  }));
  return (
    <Figure
      title={title}
      hint="drag to set k"
      table={{
        columns: ["k", ...[...curves, ...referenceLines].map(({ name }) => name)],
        rows: curves[0].points.map(([x], index) => [
          x,
          ...curves.map(({ points }) => points[index][1]),
          ...referenceLines.map(({ value }) => value),
        ]),
      }}
    >
      {(width) => (
        <>
          <SeriesLegend series={[...curves, ...referenceSeries]} width={width} />
          <Plot width={width} height={HEIGHT} {...dimensionAxis} y={y}>
            {(x, y) => (
              <>
                <Rule value={k} x={x} y={y} label={`k = ${k}`} labelOffset={HEIGHT - 68} />
                <Lines series={[...referenceSeries, ...curves.toReversed()]} x={x} y={y} />
                {currentValue !== undefined && (
                  <circle cx={x(k)} cy={y(currentValue)} r={5} fill={curves[0].color} />
                )}
              </>
            )}
          </Plot>
        </>
      )}
    </Figure>
  );
}
