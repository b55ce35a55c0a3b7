import type { ReactElement } from "react";
import { measureTextWidth } from "./measure-text.ts";

export interface Bar {
  label: string;
  value: number;
  /** The formatted value, displayed after the bar. */
  text: string;
  color: string;
}

interface BarListProps {
  bars: Bar[];
  width: number;
  /** The value of a full-width bar. Defaults to the largest value. */
  maxValue?: number;
}

const BAR_HEIGHT = 16;

/** Horizontal bars of non-negative values. At narrow widths, each label is above its bar. */
export function BarList({ bars, width, maxValue }: BarListProps): ReactElement {
  const getMaxWidth = (texts: string[]): number =>
    Math.max(...texts.map((text) => measureTextWidth(text))) + 12;
  const labelWidth = getMaxWidth(bars.map(({ label }) => label));
  const valueWidth = getMaxWidth(bars.map(({ text }) => text)) * 1.1;
  const isStacked = width - labelWidth - valueWidth < 120;
  const left = isStacked ? 0 : labelWidth;
  const rowHeight = isStacked ? 42 : 25;
  const scale =
    Math.max(0, width - left - valueWidth) /
    (maxValue ?? Math.max(...bars.map(({ value }) => value)));
  return (
    <svg width={width} height={bars.length * rowHeight} aria-hidden>
      {bars.map(({ label, value, text, color }, index) => {
        const length = value > 0 ? Math.max(1.5, value * scale) : 0;
        return (
          <g key={label} transform={`translate(0 ${(index + 1) * rowHeight - BAR_HEIGHT - 4})`}>
            <text y={isStacked ? -5 : 12.5}>{label}</text>
            <rect x={left} width={length} height={BAR_HEIGHT} rx={2} fill={color} />
            <text className="number" x={left + length + 7} y={12.5}>
              {text}
            </text>
          </g>
        );
      })}
    </svg>
  );
}
