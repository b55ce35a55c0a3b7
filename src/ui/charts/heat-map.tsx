import { cross, range } from "d3";
import type { KeyboardEvent, MouseEvent, ReactElement } from "react";
import type { Item } from "../../state/schema.ts";
import { includesItem, useSelection } from "../../state/selection.ts";
import { formatFixed } from "../format.ts";
import { getPointerPosition } from "../magnification.ts";
import { ItemLabel } from "./item-label.tsx";
import { truncateToWidth, measureTextWidth } from "./measure-text.ts";

export type Heading = Item | string;

export interface CellPosition {
  row: number;
  column: number;
}

interface HeatMapProps {
  /** The accessible name of the grid. */
  name: string;
  /** The top left corner of the cells. The headings lie outside it. */
  x: number;
  y: number;
  cellWidth: number;
  cellHeight: number;
  rows: Heading[];
  columns: Heading[];
  /** In pixels; 0 hides the headings. See `measureHeadingWidth`. */
  rowHeadingWidth: number;
  columnHeadingHeight: number;
  /** Returns undefined for an empty cell. */
  value: (row: number, column: number) => number | undefined;
  /** The absolute value at which the color saturates. */
  maxMagnitude: number;
  /** Formats a cell's text, which is displayed if it fits. */
  format?: (value: number) => string;
  /** In pixels. The default fits five characters. */
  textSize?: number;
  isFaded?: (row: number, column: number) => boolean;
  /** Indices to outline, in addition to the selected terms and documents. */
  outlinedRows?: number[];
  outlinedColumns?: number[];
  selectedCell?: CellPosition;
  /** Called on a click or an arrow key. */
  onSelect?: (cell: CellPosition) => void;
  onHover?: (cell: CellPosition | undefined) => void;
}

const MAX_HEADING_WIDTH = 130;
/** Column headings shrink to this font size before they are rotated. */
const MIN_HEADING_FONT_SIZE = 11;
const ARROW_OFFSETS: Record<string, [number, number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** A heat map of up to a few thousand signed values. Renders a `g`, for the caller's `svg`. */
export function HeatMap(props: HeatMapProps): ReactElement {
  const { cellWidth, cellHeight, rows, columns, selectedCell, onSelect, onHover } = props;
  const selection = useSelection();
  const width = columns.length * cellWidth;
  const height = rows.length * cellHeight;
  const getOutlinedIndices = (headings: Heading[], extraIndices: number[] = []): number[] =>
    headings.flatMap((heading, index) => {
      const isSelected = typeof heading !== "string" && includesItem(selection, heading);
      return isSelected || extraIndices.includes(index) ? index : [];
    });

  function getCellAtPointer(event: MouseEvent): CellPosition {
    const [x, y] = getPointerPosition(event);
    const row = clampIndex(y / cellHeight, rows.length);
    return { row, column: clampIndex(x / cellWidth, columns.length) };
  }

  function handleKeyDown(event: KeyboardEvent): void {
    // With no selected cell, any arrow key selects the first one.
    const from = selectedCell ?? { row: -1, column: -1 };
    const next = getArrowKeyTarget(event, from, rows.length, columns.length);
    if (next) onSelect?.(next);
  }

  return (
    <g transform={`translate(${props.x} ${props.y})`}>
      <Cells {...props} />
      <Headings {...props} />
      <g fill="none" stroke="var(--text)" strokeWidth={1.25}>
        {getOutlinedIndices(rows, props.outlinedRows).map((row) => (
          <rect key={row} y={row * cellHeight} width={width} height={cellHeight} rx={3} />
        ))}
        {getOutlinedIndices(columns, props.outlinedColumns).map((column) => (
          <rect key={~column} x={column * cellWidth} width={cellWidth} height={height} rx={3} />
        ))}
        {selectedCell && (
          <rect
            x={selectedCell.column * cellWidth}
            y={selectedCell.row * cellHeight}
            width={cellWidth}
            height={cellHeight}
            rx={3}
            strokeWidth={2.5}
          />
        )}
      </g>
      {(onSelect ?? onHover) && (
        <rect
          width={width}
          height={height}
          fill="none"
          pointerEvents="all"
          role="application"
          aria-label={`${props.name}: choose a cell with the arrow keys`}
          tabIndex={onSelect && 0}
          cursor={onSelect && "pointer"}
          onClick={(event) => onSelect?.(getCellAtPointer(event))}
          onKeyDown={handleKeyDown}
          onPointerMove={(event) => onHover?.(getCellAtPointer(event))}
          onPointerLeave={() => onHover?.(undefined)}
        />
      )}
    </g>
  );
}

/** The cell that an arrow key moves to, or undefined for other keys. Prevents scrolling. */
export function getArrowKeyTarget(
  event: KeyboardEvent,
  from: CellPosition,
  rows: number,
  columns: number,
  stride = 1,
): CellPosition | undefined {
  const move = ARROW_OFFSETS[event.key];
  if (!move) return undefined;
  event.preventDefault();
  return {
    row: clampIndex(from.row + stride * move[0], rows),
    column: clampIndex(from.column + stride * move[1], columns),
  };
}

function clampIndex(index: number, count: number): number {
  return Math.min(count - 1, Math.max(0, Math.floor(index)));
}

function Cells(props: HeatMapProps): ReactElement {
  const { cellWidth, cellHeight, rows, columns, maxMagnitude, format = formatFixed } = props;
  const gap = Math.min(cellWidth, cellHeight) >= 12 ? 1.5 : 0.5;
  const fontSize = props.textSize ?? Math.min(14, cellHeight * 0.6, Math.max(10, cellWidth * 0.29));
  const cells = cross(range(rows.length), range(columns.length), (row, column) => {
    const value = props.value(row, column);
    return { row, column, value, text: value === undefined ? "" : format(value) };
  });
  const maxTextLength = cells.reduce((maxLength, { text }) => Math.max(maxLength, text.length), 0);
  const showsText = fontSize >= 9 && maxTextLength * fontSize * 0.58 <= cellWidth - gap;
  const box = { width: cellWidth - gap, height: cellHeight - gap, rx: gap * 1.5 };
  return (
    <g aria-hidden className="number" fontSize={fontSize} textAnchor="middle">
      {cells.map(({ row, column, value, text }) => {
        const { fill, textColor } = getDivergingColor(value ?? 0, maxMagnitude);
        const isFaded = props.isFaded?.(row, column);
        const [x, y] = [column * cellWidth + gap / 2, row * cellHeight + gap / 2];
        return (
          <g key={`${row} ${column}`}>
            <rect x={x} y={y} {...box} fill={fill} opacity={isFaded ? 0.22 : undefined} />
            {showsText && text && (
              <text
                x={x + box.width / 2}
                y={y + box.height / 2}
                dy="0.35em"
                fill={isFaded ? "var(--muted)" : textColor}
              >
                {text}
              </text>
            )}
          </g>
        );
      })}
    </g>
  );
}

function Headings(props: HeatMapProps): ReactElement {
  const { cellWidth, cellHeight, rows, columns, rowHeadingWidth, columnHeadingHeight } = props;
  const isHorizontal = fitsHorizontally(columns, cellWidth);
  const rowSize = Math.min(13, cellHeight * 0.9);
  const horizontalSize = fitsHorizontally(columns, cellWidth, 13) ? 13 : MIN_HEADING_FONT_SIZE;
  const columnSize = isHorizontal ? horizontalSize : Math.min(13, cellWidth * 0.9);
  return (
    <>
      {rowHeadingWidth > 0 &&
        rows.map((heading, row) => (
          <HeadingLabel
            key={row}
            {...{ heading, maxWidth: rowHeadingWidth - 8, fontSize: rowSize, textAnchor: "end" }}
            transform={`translate(-6 ${(row + 0.5) * cellHeight})`}
          />
        ))}
      {columnHeadingHeight > 0 &&
        columns.map((heading, column) => (
          <HeadingLabel
            key={column}
            {...{ heading, fontSize: columnSize }}
            maxWidth={isHorizontal ? cellWidth : columnHeadingHeight - 8}
            textAnchor={isHorizontal ? "middle" : "start"}
            transform={`translate(${(column + 0.5) * cellWidth} ${isHorizontal ? "-11)" : "-6) rotate(-90)"}`}
          />
        ))}
    </>
  );
}

interface HeadingLabelProps {
  heading: Heading;
  maxWidth: number;
  fontSize: number;
  textAnchor: "start" | "middle" | "end";
  transform: string;
}

function HeadingLabel({ heading, maxWidth, ...textProps }: HeadingLabelProps): ReactElement {
  const text = truncateToWidth(getHeadingText(heading), maxWidth, textProps.fontSize);
  return typeof heading === "string" ? (
    <text {...textProps} dy="0.35em" fill="var(--muted)" aria-hidden>
      {text}
    </text>
  ) : (
    <ItemLabel item={heading} {...textProps} dy="0.35em">
      {text}
    </ItemLabel>
  );
}

/** The shared diverging color scale, with a text color that is legible on the fill. */
export function getDivergingColor(
  value: number,
  maxMagnitude: number,
): { fill: string; textColor: string } {
  const intensity = Math.min(1, Math.abs(value) / maxMagnitude) || 0;
  const hue = value < 0 ? "--negative" : "--positive";
  return {
    fill: `color-mix(in srgb, var(${hue}) ${(100 * intensity).toFixed(1)}%, var(--surface-muted))`,
    textColor: intensity > 0.72 ? "var(--surface)" : "var(--text)",
  };
}

/** The width of `headings` as row headings, in pixels. */
export function measureHeadingWidth(headings: Heading[]): number {
  const widths = headings.map((heading) => measureTextWidth(getHeadingText(heading), 13, 700));
  return Math.min(MAX_HEADING_WIDTH, Math.ceil(Math.max(0, ...widths))) + 10;
}

/** The height of column `headings` in pixels. Those wider than `cellWidth` are rotated. */
export function measureColumnHeadingHeight(headings: Heading[], cellWidth: number): number {
  return fitsHorizontally(headings, cellWidth) ? 22 : measureHeadingWidth(headings);
}

function fitsHorizontally(
  headings: Heading[],
  width: number,
  size = MIN_HEADING_FONT_SIZE,
): boolean {
  return headings.every((heading) => measureTextWidth(getHeadingText(heading), size) <= width - 1);
}

function getHeadingText(heading: Heading): string {
  return typeof heading === "string" ? heading : heading.id;
}
