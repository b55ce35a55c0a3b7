import { cumsum, maxIndex } from "d3";
import { useMemo, useState, type KeyboardEvent, type PointerEvent, type ReactElement } from "react";
import type { MatrixKind } from "../../../engine/methods/matrix/cells.ts";
import type { CellId } from "../../../runtime/queries/cells.ts";
import type { Item } from "../../../state/schema.ts";
import { useSelection } from "../../../state/selection.ts";
import {
  getArrowKeyTarget,
  HeatMap,
  measureColumnHeadingHeight,
  measureHeadingWidth,
  type CellPosition,
} from "../../../ui/charts/heat-map.tsx";
import { ItemLabel } from "../../../ui/charts/item-label.tsx";
import { ColorLegend, MatrixImage } from "../../../ui/charts/matrix-image.tsx";
import { truncateToWidth } from "../../../ui/charts/measure-text.ts";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatCount, pluralize } from "../../../ui/format.ts";
import { getPointerPosition } from "../../../ui/magnification.ts";
import {
  computeCellStyle,
  createItems,
  createMatrixTable,
  type CellStyle,
} from "../../../ui/matrix/cell-style.ts";
import { getCellName, getCellPosition } from "../../../ui/matrix/use-selected-cell.ts";
import { useWidth } from "../../../ui/use-width.ts";
import type { MatrixExcerpt } from "../queries/index.ts";

interface MatrixFiguresProps {
  excerpt: MatrixExcerpt;
  kind: MatrixKind;
  cell: CellId | undefined;
  onSelect: (cell: CellId) => void;
}

/** A matrix up to this size is rendered with all its values, and has no overview. */
const [MAX_FULL_TERMS, MAX_FULL_DOCUMENTS] = [50, 18];

export function MatrixFigures({ excerpt, kind, cell, onSelect }: MatrixFiguresProps): ReactElement {
  const { terms, documents, size, k } = excerpt;
  const fitsInFull =
    excerpt.isWhole && terms.length <= MAX_FULL_TERMS && documents.length <= MAX_FULL_DOCUMENTS;
  const stage = useMemo((): MatrixStage => {
    const { cells } = excerpt;
    const style = computeCellStyle(cells[kind], kind === "counts" ? cells.counts : cells.weighted);
    if (!fitsInFull) {
      // Use the same cell width at every stage, so that the viewport keeps its columns.
      const { readableWidth } = computeCellStyle(cells.rebuilt, cells.weighted);
      style.readableWidth = Math.max(style.readableWidth, readableWidth);
    }
    return { ...excerpt, values: cells[kind], style, kind };
  }, [excerpt, kind, fitsInFull]);
  const table = useMemo(
    () => createMatrixTable(stage.terms, stage.documents, stage.values),
    [stage],
  );
  const [measure, detailWidth] = useWidth();
  const selectedCell = getCellPosition(excerpt, cell);
  const [viewport, moveTo] = useViewport(stage, detailWidth, selectedCell);
  const selectPosition = (position: CellPosition): void => onSelect(getCellName(excerpt, position));
  const heading = {
    counts: { title: "Counts", subtitle: "how often each term occurs" },
    weighted: { title: "Weighted", subtitle: "the matrix that is decomposed" },
    rebuilt: { title: `Rank-${k} reconstruction`, subtitle: "of the weighted matrix" },
    difference: { title: "Residual", subtitle: `weighted − reconstruction, at k = ${k}` },
  }[kind];

  if (fitsInFull) {
    const fullViewport = { row: 0, column: 0, rows: terms.length, columns: documents.length };
    return (
      <Figure {...heading} hint="click a cell" table={table}>
        {(width) => (
          <MatrixDetail
            {...{ stage, width, selectedCell }}
            viewport={fullViewport}
            onSelect={selectPosition}
          />
        )}
      </Figure>
    );
  }
  const subset = `${formatCount(terms.length)} of ${pluralize(size.terms, "term")}, ${formatCount(documents.length)} of ${pluralize(size.documents, "document")}`;
  const visible = sliceStage(stage, viewport);
  return (
    <div className="matrix-figures">
      <Figure
        title="Overview"
        subtitle={excerpt.isWhole ? "the whole matrix" : subset}
        table={table}
      >
        {(width) => <MatrixOverview {...{ stage, width, viewport }} onMove={moveTo} />}
      </Figure>
      <Figure
        {...heading}
        hint="drag the overview’s frame to move"
        table={createMatrixTable(visible.terms, visible.documents, visible.values)}
        getFullTable={() => Promise.resolve(table)}
      >
        {(width) => (
          <div ref={measure}>
            <MatrixDetail {...{ stage, width, viewport, selectedCell }} onSelect={selectPosition} />
          </div>
        )}
      </Figure>
    </div>
  );
}

/** Returns the viewport, which follows a newly selected item or cell, and a function to move it. */
function useViewport(
  stage: MatrixStage,
  width: number,
  selectedCell: CellPosition | undefined,
): [MatrixViewport, (center: CellPosition) => void] {
  const item = useSelection().at(-1);

  const itemPosition = item && findItemPosition(stage, item);
  const target = selectedCell ?? itemPosition;
  const targetKey = JSON.stringify(selectedCell ?? (itemPosition && [item, stage.terms.length]));
  const [state, setState] = useState<{ center?: CellPosition; targetKey?: string }>({});
  const viewport = centerViewport(stage, width, state.center);
  if (targetKey !== state.targetKey && width > 0) {
    // For an item that was already in the excerpt, only its row or column must be visible.
    const isAdded = stage.sections.some(({ addedFor }) => addedFor && addedFor.id === item?.id);
    const line = item?.kind === "term" ? { row: target?.row } : { column: target?.column };
    const isVisible =
      !target || containsPosition(viewport, selectedCell || isAdded ? target : line);
    setState({ targetKey, center: isVisible ? state.center : target });
  }
  return [viewport, (center) => setState({ targetKey, center })];
}

/** The excerpt, with the values and style of the selected stage. */
interface MatrixStage extends MatrixExcerpt {
  kind: MatrixKind;
  values: Float64Array[];
  style: CellStyle;
}

/** The top left cell and the size of the region in the detail figure. */
interface MatrixViewport extends CellPosition {
  rows: number;
  columns: number;
}

const VIEWPORT_ROW_COUNT = 15;
/** Pixels reserved for an axis title. */
const AXIS_TITLE_SIZE = 18;

function centerViewport(stage: MatrixStage, width: number, center?: CellPosition): MatrixViewport {
  const { terms, documents, style } = stage;
  const availableWidth = width - AXIS_TITLE_SIZE - measureHeadingWidth(terms) - 2;
  const rows = Math.min(terms.length, VIEWPORT_ROW_COUNT);
  const fittedColumns = Math.max(2, Math.floor(availableWidth / style.readableWidth));
  const columns = Math.min(documents.length, fittedColumns);
  const getOffset = (middle: number, count: number, total: number): number =>
    Math.max(0, Math.min(total - count, middle - Math.floor(count / 2)));
  const row = getOffset(center?.row ?? 0, rows, terms.length);
  return { rows, columns, row, column: getOffset(center?.column ?? 0, columns, documents.length) };
}

function containsPosition(viewport: MatrixViewport, position: Partial<CellPosition>): boolean {
  const row = (position.row ?? viewport.row) - viewport.row;
  const column = (position.column ?? viewport.column) - viewport.column;
  return row >= 0 && row < viewport.rows && column >= 0 && column < viewport.columns;
}

/** Returns the highest-weighted cell of an item's row or column, if the excerpt contains it. */
function findItemPosition(
  { terms, documents, cells: { weighted } }: MatrixStage,
  { kind, id }: Item,
): CellPosition | undefined {
  const index = (kind === "term" ? terms : documents).indexOf(id);
  if (index < 0) return undefined;
  return kind === "term"
    ? { row: index, column: maxIndex(weighted[index]) }
    : { row: maxIndex(weighted, (row) => row[index]), column: index };
}

/** Adds the viewport's origin to `cell`, or subtracts it if `sign` is −1. */
function translateCell(cell: CellPosition, origin: CellPosition, sign: 1 | -1): CellPosition {
  return { row: cell.row + sign * origin.row, column: cell.column + sign * origin.column };
}

function sliceStage(
  stage: MatrixStage,
  { row, column, rows, columns }: MatrixViewport,
): Pick<MatrixStage, "terms" | "documents" | "values"> {
  return {
    terms: stage.terms.slice(row, row + rows),
    documents: stage.documents.slice(column, column + columns),
    values: stage.values
      .slice(row, row + rows)
      .map((line) => line.subarray(column, column + columns)),
  };
}

interface MatrixDetailProps extends Omit<MatrixOverviewProps, "onMove"> {
  /** Positions are relative to the excerpt, not to the viewport. */
  selectedCell: CellPosition | undefined;
  onSelect: (position: CellPosition) => void;
}

const MAX_CELL_WIDTH = 88;
const LEGEND_HEIGHT = 28;

/** Renders the cells within `viewport`, with their values. */
function MatrixDetail(props: MatrixDetailProps): ReactElement {
  const { stage, viewport, width, selectedCell, onSelect } = props;
  const visible = sliceStage(stage, viewport);
  const { terms, documents, style, kind } = stage;
  const { maxMagnitude, format } = style;
  const isSigned = kind === "rebuilt" || kind === "difference";
  const left = AXIS_TITLE_SIZE + measureHeadingWidth(terms);
  const fittedWidth = (width - left - 2) / viewport.columns;
  const cellWidth = Math.max(style.readableWidth, Math.min(MAX_CELL_WIDTH, fittedWidth));
  const cellHeight = viewport.rows <= 14 && viewport.rows === terms.length ? 36 : 24;
  const top = AXIS_TITLE_SIZE + measureColumnHeadingHeight(documents, cellWidth);
  const isSelectedVisible = selectedCell && containsPosition(viewport, selectedCell);
  const [right, bottom] = [left + viewport.columns * cellWidth, top + viewport.rows * cellHeight];

  /** Overrides the heat map's handler, so that the arrow keys can move past the viewport's edge. */
  function handleKeyDown(event: KeyboardEvent): void {
    const next =
      selectedCell && getArrowKeyTarget(event, selectedCell, terms.length, documents.length);
    if (!next) return;
    event.stopPropagation();
    onSelect(next);
  }

  return (
    <svg
      width={Math.floor(right + 2)}
      height={bottom + LEGEND_HEIGHT}
      onKeyDownCapture={handleKeyDown}
    >
      <g className="tick" textAnchor="middle" aria-hidden>
        <text x={(left + right) / 2} y={11}>
          documents
        </text>
        <text transform={`translate(11 ${(top + bottom) / 2}) rotate(-90)`}>terms</text>
      </g>
      <HeatMap
        name="The matrix"
        x={left}
        y={top}
        {...{ cellWidth, cellHeight, maxMagnitude, format }}
        rows={createItems("term", visible.terms)}
        columns={createItems("document", visible.documents)}
        rowHeadingWidth={left - AXIS_TITLE_SIZE}
        columnHeadingHeight={top - AXIS_TITLE_SIZE}
        value={(row, column) => {
          const count = stage.cells.counts[viewport.row + row][viewport.column + column];
          return isSigned || count !== 0 ? visible.values[row][column] : undefined;
        }}
        selectedCell={isSelectedVisible ? translateCell(selectedCell, viewport, -1) : undefined}
        onSelect={(cell) => onSelect(translateCell(cell, viewport, 1))}
      />
      <ColorLegend x={right} y={bottom + 17} maxMagnitude={maxMagnitude} isSigned={isSigned} />
    </svg>
  );
}

interface MatrixOverviewProps {
  stage: MatrixStage;
  viewport: MatrixViewport;
  width: number;
  /** Centers the viewport on a cell. */
  onMove: (center: CellPosition) => void;
}

const [LEFT, TOP, HEIGHT] = [88, 20, 500];
const LINE_HEIGHT = 14;

/** A heat map of the whole excerpt, with the viewport outlined. */
function MatrixOverview(props: MatrixOverviewProps): ReactElement {
  const { stage, viewport, width, onMove } = props;
  const { terms, documents, values, style, sections } = stage;
  const selection = useSelection();
  const plotWidth = width - LEFT - 2;
  const preferredHeight = Math.max(300, width < 400 ? 1.9 * plotWidth : 0);
  const height = Math.min(HEIGHT, 24 * terms.length, preferredHeight);
  const [cellWidth, cellHeight] = [plotWidth / documents.length, height / terms.length];
  const rowEnds = Array.from(cumsum(sections, ({ rows }) => rows));
  const columnEnds = Array.from(cumsum(sections, ({ columns }) => columns));
  /** An omitted row or column range is the excerpt's full range. */
  const getRectangle = (region: Partial<MatrixViewport>): Record<string, number> => ({
    x: (region.column ?? 0) * cellWidth,
    y: (region.row ?? 0) * cellHeight,
    width: (region.columns ?? documents.length) * cellWidth,
    height: (region.rows ?? terms.length) * cellHeight,
  });
  const getSelectedIndices = (kind: Item["kind"], ids: string[]): number[] => {
    const selectedIds = new Set(selection.filter((item) => item.kind === kind).map(({ id }) => id));
    return ids.flatMap((id, index) => (selectedIds.has(id) ? index : []));
  };

  function handleDrag(event: PointerEvent<SVGRectElement>): void {
    if (event.type === "pointerdown") event.currentTarget.setPointerCapture(event.pointerId);
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const [x, y] = getPointerPosition(event);
    onMove({ row: Math.floor(y / cellHeight), column: Math.floor(x / cellWidth) });
  }

  function handleKeyDown(event: KeyboardEvent): void {
    const center = {
      row: viewport.row + Math.floor(viewport.rows / 2),
      column: viewport.column + Math.floor(viewport.columns / 2),
    };
    const next = getArrowKeyTarget(event, center, terms.length, documents.length, 5);
    if (next) onMove(next);
  }

  return (
    <svg width={width} height={TOP + height + 2}>
      <g className="tick" aria-hidden>
        <text x={LEFT - 6} y={11} textAnchor="end">
          terms
        </text>
        <text x={LEFT + plotWidth / 2} y={11} textAnchor="middle">
          documents
        </text>
      </g>
      <g transform={`translate(${LEFT} ${TOP})`}>
        <MatrixImage
          cells={values}
          maxMagnitude={style.maxMagnitude}
          width={plotWidth}
          height={height}
        />
        <path
          stroke="var(--line-strong)"
          strokeWidth={0.5}
          d={[
            ...rowEnds.slice(0, -1).map((end) => `M${-LEFT} ${end * cellHeight}H${plotWidth}`),
            ...columnEnds.slice(0, -1).map((end) => `M${end * cellWidth} 0V${height}`),
          ].join("")}
        />
        {layOutLabels(stage, rowEnds, cellHeight).map(({ item, y }) => (
          <ItemLabel
            key={item.id}
            item={item}
            x={-6}
            y={y}
            dy="0.35em"
            textAnchor="end"
            fontSize={12}
          >
            {truncateToWidth(item.id, LEFT - 10, 12)}
          </ItemLabel>
        ))}
        <g opacity={0.3}>
          {getSelectedIndices("term", terms).map((row) => (
            <rect key={row} {...getRectangle({ row, rows: 1 })} fill="var(--term)" />
          ))}
          {getSelectedIndices("document", documents).map((column) => (
            <rect key={~column} {...getRectangle({ column, columns: 1 })} fill="var(--document)" />
          ))}
        </g>
        <rect {...getRectangle(viewport)} rx={2} fill="none" stroke="var(--text)" strokeWidth={2} />
        <rect
          width={plotWidth}
          height={height}
          fill="none"
          pointerEvents="all"
          cursor="move"
          role="application"
          aria-label="Overview: move the frame with the arrow keys"
          tabIndex={0}
          onPointerDown={handleDrag}
          onPointerMove={handleDrag}
          onKeyDown={handleKeyDown}
        />
      </g>
    </svg>
  );
}

/** Labels each topic block with its first terms, or a sorted excerpt at evenly spaced rows. */
function layOutLabels(
  { terms, sections }: MatrixStage,
  rowEnds: number[],
  rowHeight: number,
): { item: Item; y: number }[] {
  const items = createItems("term", terms);
  const stride = Math.ceil(LINE_HEIGHT / rowHeight);
  const isByTopic = sections.filter(({ addedFor }) => !addedFor).length > 1;
  return sections.flatMap(({ rows }, index) => {
    const offset = rowEnds[index] - rows;
    const count = Math.min(rows, Math.floor((rows * rowHeight) / LINE_HEIGHT));
    if (stride > 1 && isByTopic) {
      const top = (offset + rows / 2) * rowHeight - ((count - 1) * LINE_HEIGHT) / 2;
      return items
        .slice(offset, offset + count)
        .map((item, line) => ({ item, y: top + line * LINE_HEIGHT }));
    }
    return Array.from({ length: Math.floor(rows / stride) }, (_, line) => {
      const row = offset + line * stride + Math.floor(stride / 2);
      return { item: items[row], y: (row + 0.5) * rowHeight };
    });
  });
}
