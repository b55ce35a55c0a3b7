import { scaleLinear, scaleLog, type ScaleContinuousNumeric } from "d3";
import type { PointerEvent, ReactElement, ReactNode } from "react";
import { formatNumber } from "../format.ts";
import { getPointerPosition } from "../magnification.ts";

export type Scale = ScaleContinuousNumeric<number, number>;

export interface PlotAxis {
  title: string;
  domain: [number, number];
  isLog?: boolean;
  /** Omits non-integer ticks. */
  isInteger?: boolean;
  ticks?: number[];
  format?: (value: number) => string;
}

interface PlotProps {
  width: number;
  height: number;
  x: PlotAxis;
  y: PlotAxis;
  margin?: Partial<typeof MARGIN>;
  /** Called during a drag with the pointer's position, in data units. */
  onDrag?: (x: number, y: number) => void;
  children: (x: Scale, y: Scale) => ReactNode;
}

const MARGIN = { top: 14, right: 14, bottom: 44, left: 58 };

/** Two titled axes and a grid. `children` renders the marks from the scales. */
export function Plot({ width, height, x, y, onDrag, children, ...props }: PlotProps): ReactElement {
  const { top, right, bottom, left } = { ...MARGIN, ...props.margin };
  const xScale = createScale(x, [left, width - right]);
  const yScale = createScale(y, [height - bottom, top]);

  function handleDrag(event: PointerEvent<SVGSVGElement>): void {
    if (event.type === "pointerdown") event.currentTarget.setPointerCapture(event.pointerId);
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const [pixelX, pixelY] = getPointerPosition(event);
    const invertPixel = (scale: Scale, pixels: number): number =>
      scale.copy().clamp(true).invert(pixels);
    onDrag?.(invertPixel(xScale, pixelX), invertPixel(yScale, pixelY));
  }

  return (
    <svg
      width={width}
      height={height}
      {...(onDrag && { onPointerDown: handleDrag, onPointerMove: handleDrag })}
      style={onDrag && { cursor: "pointer", touchAction: "pan-y" }}
    >
      <g className="tick" aria-hidden>
        {getTicks(y, yScale, (height - top - bottom) / 48).map((tick) => (
          <g key={tick} transform={`translate(0 ${yScale(tick)})`}>
            <line x1={left} x2={width - right} stroke={`var(--line${tick ? "" : "-strong"})`} />
            <text x={left - 7} dy="0.34em" textAnchor="end">
              {(y.format ?? formatNumber)(tick)}
            </text>
          </g>
        ))}
        {getTicks(x, xScale, (width - left - right) / 64).map((tick) => (
          <text key={tick} x={xScale(tick)} y={height - bottom + 18} textAnchor="middle">
            {(x.format ?? formatNumber)(tick)}
          </text>
        ))}
        <text x={(left + width - right) / 2} y={height - 6} textAnchor="middle">
          {x.title}
        </text>
        <text
          transform={`translate(12 ${(top + height - bottom) / 2}) rotate(-90)`}
          textAnchor="middle"
        >
          {y.title}
        </text>
      </g>
      {children(xScale, yScale)}
    </svg>
  );
}

function createScale({ domain, isLog }: PlotAxis, range: [number, number]): Scale {
  return (isLog ? scaleLog : scaleLinear)(domain, range);
}

function getTicks({ ticks, isLog, isInteger }: PlotAxis, scale: Scale, count: number): number[] {
  if (ticks) return ticks;
  // d3's log scale formats a tick as "" if its label would not fit.
  const hasLabel = (tick: number): boolean => !isLog || scale.tickFormat(count)(tick) !== "";
  const labeled = scale.ticks(count).filter(hasLabel);
  return isInteger ? labeled.filter(Number.isInteger) : labeled;
}
