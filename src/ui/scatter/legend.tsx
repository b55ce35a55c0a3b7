import type { ReactElement } from "react";
import { truncateToWidth, measureTextWidth } from "../charts/measure-text.ts";
import { PointMark, type MarkKind } from "./point-mark.tsx";

/** A labeled mark, a plain heading, or a color ramp between two labels. */
export type LegendEntry =
  | { label: string; mark?: MarkKind; color?: string }
  | { label: string; ramp: string[]; lastLabel: string };

type PlacedEntry = LegendEntry & { x: number; y: number };

/** In pixels. */
const LEGEND_LINE_HEIGHT = 18;
/** Taller, so that the second line clears the toolbar. */
const FIRST_LINE_HEIGHT = 24;
const MAX_LABEL_WIDTH = 190;
const RAMP_WIDTH = 130;
const FONT_SIZE = 12.5;

/** Wraps `entries` into lines of `width` pixels, of which the first has `firstWidth`. */
export function layOutLegend(
  entries: LegendEntry[],
  width: number,
  firstWidth: number,
): PlacedEntry[] {
  let [x, line] = [0, 0];
  return entries.map((input) => {
    const entry = { ...input, label: truncateToWidth(input.label, MAX_LABEL_WIDTH, FONT_SIZE) };
    let entryWidth = measureTextWidth(entry.label, FONT_SIZE);
    if ("ramp" in entry)
      entryWidth += RAMP_WIDTH + 16 + measureTextWidth(entry.lastLabel, FONT_SIZE);
    else if (entry.mark) entryWidth += 18;
    if (x + entryWidth > (line === 0 ? firstWidth : width)) [x, line] = [0, line + 1];
    const placed = { ...entry, x, y: line && FIRST_LINE_HEIGHT + (line - 1) * LEGEND_LINE_HEIGHT };
    x += entryWidth + 12;
    return placed;
  });
}

export function Legend({ entries }: { entries: PlacedEntry[] }): ReactElement {
  return (
    <g className="tick" aria-hidden>
      {entries.map((entry, index) => (
        <g key={index} transform={`translate(${entry.x} ${entry.y})`}>
          {"mark" in entry && entry.mark && (
            <PointMark kind={entry.mark} color={entry.color} position={[7, 0]} />
          )}
          <text x={"mark" in entry ? 18 : 0} dy="0.35em">
            {entry.label}
          </text>
          {"ramp" in entry && (
            <g transform={`translate(${measureTextWidth(entry.label, FONT_SIZE) + 10} 0)`}>
              {entry.ramp.map((fill, step, { length }) => (
                <rect
                  key={step}
                  fill={fill}
                  x={(step * RAMP_WIDTH) / length}
                  y={-5}
                  width={RAMP_WIDTH / length + 0.5}
                  height={10}
                />
              ))}
              <text x={RAMP_WIDTH + 6} dy="0.35em">
                {entry.lastLabel}
              </text>
            </g>
          )}
        </g>
      ))}
    </g>
  );
}
