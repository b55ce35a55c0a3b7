import { cumsum } from "d3";
import type { ReactElement, ReactNode } from "react";
import { ItemLabel } from "../charts/item-label.tsx";
import { measureTextWidth } from "../charts/measure-text.ts";
import { Plot, type PlotAxis } from "../charts/plot.tsx";
import { formatNumber } from "../format.ts";
import type { Box } from "./place-labels.ts";
import type { Interval, Size } from "./viewport.ts";

export interface ScatterAxis {
  title: string;
  /** The terms of the negative and the positive pole, by descending magnitude. */
  poles?: [string[], string[]];
  /** For an axis without meaningful units. */
  hidesTicks?: boolean;
}

interface ScatterFrameProps extends Size {
  /** The plot area, in pixels. */
  box: Box;
  x: ScatterAxis;
  y: ScatterAxis;
  domains: Interval[];
  children: ReactNode;
}

/** A scatter's axes and grid. */
export function ScatterFrame(props: ScatterFrameProps): ReactElement {
  const { width, height, x, y, domains, children } = props;
  const { left, top, ...size } = props.box;
  const [right, bottom] = [width - left - size.width, height - top - size.height];
  const margin = { left, top, right, bottom };
  const axes = { x: createAxis(x, domains[0]), y: createAxis(y, domains[1]) };
  return (
    <Plot {...{ width, height, margin }} {...axes}>
      {(xScale) => (
        <>
          <rect x={left} y={top} {...size} fill="none" stroke="var(--line)" />
          {xScale.ticks(size.width / 64).map((tick) => (
            <path
              key={tick}
              d={`M${xScale(tick)} ${top}v${size.height}`}
              stroke={`var(--line${tick ? "" : "-strong"})`}
            />
          ))}
          {children}
          {x.poles && (
            <g transform={`translate(${left} ${height - 6})`}>
              <AxisPoles poles={x.poles} length={size.width} title={x.title} />
            </g>
          )}
          {y.poles && (
            <g transform={`translate(12 ${top + size.height}) rotate(-90)`}>
              <AxisPoles poles={y.poles} length={size.height} title={y.title} />
            </g>
          )}
        </>
      )}
    </Plot>
  );
}

function createAxis({ title, hidesTicks }: ScatterAxis, domain: Interval): PlotAxis {
  const ticks = hidesTicks ? [] : undefined;
  return { title, domain, ticks, format: (tick) => formatNumber(tick, 6) };
}

interface AxisPolesProps extends Required<Pick<ScatterAxis, "poles" | "title">> {
  length: number;
}

const ARROW_WIDTH = 18;
const TERM_GAP = 10;

/** Labels both ends of an axis from x = 0 to `length` with as many terms as fit. */
function AxisPoles({ poles, length, title }: AxisPolesProps): ReactElement[] {
  const gap = measureTextWidth(title) + 12;
  return poles.map((terms, pole) => {
    const widths = terms.map((term) => measureTextWidth(term, 13, 500) + TERM_GAP);
    const offsets = cumsum([ARROW_WIDTH, ...widths]);
    const visible = terms.filter((_, index) => offsets[index + 1] <= (length - gap) / 2);
    const getX = (offset: number): number => (pole ? length - offset : offset);
    return (
      <g key={pole} textAnchor={pole ? "end" : "start"}>
        {visible.length > 0 && (
          <text x={getX(0)} fill="var(--muted)" aria-hidden>
            {pole ? "→" : "←"}
          </text>
        )}
        {visible.map((id, index) => (
          <ItemLabel key={id} item={{ kind: "term", id }} x={getX(offsets[index])} />
        ))}
      </g>
    );
  });
}
