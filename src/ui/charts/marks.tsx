import { line } from "d3";
import type { ReactElement } from "react";
import type { Scale } from "./plot.tsx";
import { dodgePositions } from "./dodge.ts";

export interface Series {
  name: string;
  /** A missing y breaks the line. */
  points: [x: number, y: number | undefined][];
  color: string;
  isDashed?: boolean;
}

interface SeriesProps {
  series: Series[];
  x: Scale;
  y: Scale;
}

export function Lines({ series, x, y }: SeriesProps): ReactElement {
  const path = line<Series["points"][number]>(
    ([xValue]) => x(xValue),
    ([, value]) => y(value!),
  ).defined(([, value]) => value !== undefined);
  return (
    <g fill="none" strokeWidth={2} strokeLinejoin="round" strokeLinecap="round">
      {series.map(({ name, points, color, isDashed }) => (
        <path
          key={name}
          d={path(points) ?? ""}
          stroke={color}
          strokeDasharray={isDashed ? "4 5" : undefined}
        />
      ))}
    </g>
  );
}

/** Labels each line in the plot's right margin, at its last y value, without overlaps. */
export function LineLabels({ series, x, y }: SeriesProps): ReactElement {
  const ends = series.flatMap(({ name, color, points }) => {
    const value = points.findLast(([, yValue]) => yValue !== undefined)?.[1];
    return value === undefined ? [] : [{ name, color, targetY: y(value) }];
  });
  const [bottom, top] = y.range();
  const targets = ends.map(({ targetY }) => targetY);
  const positions = dodgePositions(targets, 15, [top, bottom]);
  return (
    <g aria-hidden>
      {ends.map(({ name, color }, index) => (
        <text key={name} x={x.range()[1] + 8} y={positions[index]} dy="0.34em" fill={color}>
          {name}
        </text>
      ))}
    </g>
  );
}

interface RuleProps {
  value: number;
  x: Scale;
  y: Scale;
  label?: string;
  color?: string;
  /** The label's distance from the top of the plot, in pixels. */
  labelOffset?: number;
}

/** A vertical line at x = `value`, labeled on the side with more space. */
export function Rule(props: RuleProps): ReactElement {
  const { value, x, y, label, color = "var(--text)", labelOffset = 10 } = props;
  const [bottom, top] = y.range();
  const [left, right] = x.range();
  const direction = x(value) > (left + right) / 2 ? -1 : 1;
  return (
    <g transform={`translate(${x(value)} 0)`} aria-hidden>
      <line y1={top} y2={bottom} stroke={color} strokeWidth={2} />
      <text
        className="halo"
        x={7 * direction}
        y={top + labelOffset}
        textAnchor={direction < 0 ? "end" : "start"}
        fill={color}
        fontWeight={600}
      >
        {label}
      </text>
    </g>
  );
}
