import { max } from "d3";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import type { Bins } from "../../engine/statistics/distribution.ts";
import type { Table } from "../../formats/export/csv.ts";
import { Plot, type Scale } from "./plot.tsx";

export interface HistogramSeries {
  name: string;
  /** All series of one histogram must have the same bin edges. */
  bins: Bins;
  /** A constant, or a function of the bin's midpoint. */
  color: string | ((middle: number) => string);
}

interface HistogramProps extends Omit<ComponentProps<typeof Plot>, "x" | "y" | "children"> {
  series: HistogramSeries[];
  xTitle: string;
  xTicks?: number[];
  /** What is counted, such as "pairs". */
  yTitle: string;
  /** Drawn over the bars. */
  children?: (x: Scale, y: Scale) => ReactNode;
}

/** Multiple series are overlaid with transparency. The y domain leaves headroom for labels. */
export function Histogram(props: HistogramProps): ReactElement {
  const { series, xTitle, xTicks, yTitle, children, ...plot } = props;
  const { from, step, counts } = series[0].bins;
  const maxCount = max(series.flatMap(({ bins }) => bins.counts)) || 1;
  return (
    <Plot
      {...plot}
      x={{ title: xTitle, ticks: xTicks, domain: [from, from + step * counts.length] }}
      y={{ title: yTitle, domain: [0, 1.22 * maxCount], isInteger: true }}
    >
      {(x, y) => (
        <>
          {series.map((entry) => (
            <Bars key={entry.name} {...entry} x={x} y={y} opacity={series.length > 1 ? 0.7 : 1} />
          ))}
          {children?.(x, y)}
        </>
      )}
    </Plot>
  );
}

/** The non-empty bins, as the table of a `Figure`. */
export function createHistogramTable(series: HistogramSeries[]): Table {
  const { from, step, counts } = series[0].bins;
  const getBinEdge = (bin: number): number => Number((from + bin * step).toFixed(12));
  const rows = [...counts.keys()].flatMap((bin) => {
    const binCounts = series.map(({ bins }) => bins.counts[bin]);
    return binCounts.some(Boolean) ? [[getBinEdge(bin), getBinEdge(bin + 1), ...binCounts]] : [];
  });
  return { columns: ["from", "to", ...series.map(({ name }) => name)], rows };
}

function Bars(props: HistogramSeries & { x: Scale; y: Scale; opacity: number }): ReactElement {
  const { bins, color, x, y, opacity } = props;
  const width = x(bins.from + bins.step) - x(bins.from);
  const gap = width > 4 ? 1 : 0;
  return (
    <g opacity={opacity} aria-hidden>
      {bins.counts.map((count, bin) => {
        if (count === 0) return null;
        const left = bins.from + bin * bins.step;
        const height = Math.max(1, y(0) - y(count));
        return (
          <rect
            key={bin}
            x={x(left) + gap / 2}
            y={y(0) - height}
            width={width - gap}
            height={height}
            fill={typeof color === "string" ? color : color(left + bins.step / 2)}
          />
        );
      })}
    </g>
  );
}
