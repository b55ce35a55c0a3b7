import type { ReactElement } from "react";
import { measureTextWidth } from "./measure-text.ts";

interface SeriesLegendEntry {
  name: string;
  color: string;
  isDashed?: boolean;
  /** Draws a filled swatch instead of a line, for bars and bands. */
  isFilled?: boolean;
}

const ROW_HEIGHT = 19;
const SWATCH_WIDTH = 20;

/** A wrapping legend above a plot that is too narrow for `LineLabels`. */
export function SeriesLegend(props: { series: SeriesLegendEntry[]; width: number }): ReactElement {
  const { series, width } = props;
  const positions = layOutEntries(series, width);
  return (
    <svg width={width} height={(positions.at(-1)?.y ?? 0) + ROW_HEIGHT / 2} aria-hidden>
      {series.map(({ name, color, isDashed, isFilled }, index) => (
        <g key={name} transform={`translate(${positions[index].x} ${positions[index].y})`}>
          <line
            x2={SWATCH_WIDTH}
            stroke={color}
            strokeWidth={isFilled ? 11 : 2.5}
            strokeDasharray={isDashed ? "4 4" : undefined}
          />
          <text x={SWATCH_WIDTH + 5} dy="0.34em">
            {name}
          </text>
        </g>
      ))}
    </svg>
  );
}

function layOutEntries(series: SeriesLegendEntry[], width: number): { x: number; y: number }[] {
  let next = { x: 0, y: ROW_HEIGHT / 2 };
  return series.map(({ name }) => {
    const entryWidth = SWATCH_WIDTH + 5 + measureTextWidth(name);
    const position =
      next.x > 0 && next.x + entryWidth > width ? { x: 0, y: next.y + ROW_HEIGHT } : next;
    next = { x: position.x + entryWidth + 14, y: position.y };
    return position;
  });
}
