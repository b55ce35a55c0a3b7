import { max, sort, sum } from "d3";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import { useStateField } from "../../../state/use-state-field.ts";
import {
  HeatMap,
  measureColumnHeadingHeight,
  measureHeadingWidth,
  type CellPosition,
} from "../../../ui/charts/heat-map.tsx";
import { ColorLegend } from "../../../ui/charts/matrix-image.tsx";
import { Checkbox } from "../../../ui/controls/fields.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatFixed, formatNumber, pluralize } from "../../../ui/format.ts";
import {
  computeCellStyle,
  createItems,
  createMatrixTable,
  getDecimalCount,
} from "../../../ui/matrix/cell-style.ts";
import { DocumentChip, TermChip } from "../../../ui/text/chips.tsx";
import { decompositionState } from "../definition.ts";
import type { Factors } from "../queries/index.ts";

/** The hovered position, as indices into the visible terms, documents and layers. */
export interface Focus {
  row?: number;
  column?: number;
  layer?: number;
}

/** Shared by the figures, so that hovering over one highlights the others. */
export interface FactorFigureProps {
  factors: Factors;
  focus: Focus;
  onFocus: (focus: Focus | undefined) => void;
  onSelect: (position: CellPosition) => void;
}

function toIndexList(index: number | undefined): number[] {
  return index === undefined ? [] : [index];
}

function toCellPosition(row?: number, column?: number): CellPosition | undefined {
  return row === undefined || column === undefined ? undefined : { row, column };
}

type LayoutProp =
  "x" | "y" | "cellWidth" | "cellHeight" | "rowHeadingWidth" | "columnHeadingHeight";
type FactorMatrix = Omit<ComponentProps<typeof HeatMap>, LayoutProp> & { sign: string };

interface MatrixEquationProps {
  matrices: FactorMatrix[];
  width: number;
  minCellWidth: number;
}

const CELL_WIDTH = { min: 15, readable: 32, max: 46 };
const [OPERATOR_WIDTH, TITLE_HEIGHT] = [24, 26];

export function FactorsFigure(props: FactorFigureProps): ReactElement {
  const { factors, focus } = props;
  const [showsNumbers = false, setShowsNumbers] = useStateField(decompositionState.numbers);
  return (
    <Figure
      title="The three factors"
      subtitle={describeExcerpt(factors)}
      table={{
        columns: ["row", ...factors.layers.map(({ dimension }) => `dimension ${dimension}`)],
        rows: [
          ["σ", ...factors.layers.map(({ sigma }) => sigma)],
          ...factors.terms.map((term, i) => [`U: ${term}`, ...factors.layers.map(({ u }) => u[i])]),
          ...factors.documents.map((id, j) => [`V: ${id}`, ...factors.layers.map((x) => x.v[j])]),
        ],
      }}
      footer={
        <div className="factors-footer">
          <p className="readout number">{describeFocus(factors, focus)}</p>
          <Checkbox label="All numbers" value={showsNumbers} onChange={setShowsNumbers} />
        </div>
      }
    >
      {(width) => (
        <MatrixEquation
          matrices={createFactorMatrices(props)}
          width={width}
          minCellWidth={showsNumbers ? CELL_WIDTH.readable : CELL_WIDTH.min}
        />
      )}
    </Figure>
  );
}

/** Lays out the four matrices four, two or one to a line, as `width` allows. */
function MatrixEquation({ matrices, width, minCellWidth }: MatrixEquationProps): ReactElement {
  const left = measureHeadingWidth(matrices[0].rows);
  const splitIntoLines = (count: number): FactorMatrix[][] =>
    matrices.flatMap((_, index) => (index % count ? [] : [matrices.slice(index, index + count)]));
  const getFittedCellWidth = (count: number): number =>
    (width - left - (count - 1) * OPERATOR_WIDTH - 4) /
    max(splitIntoLines(count), (line) => sum(line, ({ columns }) => columns.length))!;
  const perLine = [4, 2].find((count) => getFittedCellWidth(count) >= minCellWidth) ?? 1;
  const cellWidth = Math.max(minCellWidth, Math.min(CELL_WIDTH.max, getFittedCellWidth(perLine)));
  const cellHeight = Math.max(18, Math.min(cellWidth, matrices[0].rows.length > 8 ? 21 : 34));

  const elements: ReactElement[] = [];
  let [top, right] = [0, 0];
  for (const line of splitIntoLines(perLine)) {
    const headingHeights = line.map(({ columns }) =>
      measureColumnHeadingHeight(columns, cellWidth),
    );
    const y = top + TITLE_HEIGHT + max(headingHeights)!;
    let x = left;
    for (const [index, { sign, ...matrix }] of line.entries()) {
      // Only the first matrix of a line has row headings, and only if its rows are terms.
      const rowHeadingWidth = index === 0 && matrix.rows === matrices[0].rows ? left : 0;
      const matrixWidth = matrix.columns.length * cellWidth;
      const signX = rowHeadingWidth ? x - rowHeadingWidth + 8 : x - OPERATOR_WIDTH / 2;
      const signY = rowHeadingWidth ? y - 28 : y + (matrices[2].rows.length * cellHeight) / 2 + 6;
      const layout = { x, y, cellWidth, cellHeight, rowHeadingWidth };
      elements.push(
        <g key={matrix.name}>
          <g textAnchor="middle" fontSize={19} aria-hidden>
            <text x={x + matrixWidth / 2} y={top + TITLE_HEIGHT - 7} className="matrix-name">
              {matrix.name}
            </text>
            <text x={signX} y={signY}>
              {sign}
            </text>
          </g>
          <HeatMap {...matrix} {...layout} columnHeadingHeight={headingHeights[index]} />
        </g>,
      );
      x += matrixWidth + OPERATOR_WIDTH;
    }
    right = Math.max(right, x - OPERATOR_WIDTH + 3);
    top = y + max(line, ({ rows }) => rows.length)! * cellHeight + 4;
  }

  return (
    <svg width={Math.floor(right)} height={top}>
      {elements}
    </svg>
  );
}

function createFactorMatrices(props: FactorFigureProps): FactorMatrix[] {
  const { factors, focus, onFocus, onSelect } = props;
  const { layers, weighted, k } = factors;
  const terms = createItems("term", factors.terms);
  const documents = createItems("document", factors.documents);
  const dimensions = layers.map(({ dimension }) => String(dimension));
  const isTruncated = (layer: number): boolean => layers[layer].dimension > k;
  const getColorScale = (values: number[]): Pick<FactorMatrix, "maxMagnitude" | "format"> => {
    const maxMagnitude = max(values, Math.abs)!;
    return { maxMagnitude, format: (value) => formatFixed(value, getDecimalCount(maxMagnitude)) };
  };
  const { maxMagnitude, format } = computeCellStyle(weighted);
  const pairRows = factors.pair.map((term) => factors.terms.indexOf(term));
  const outlinedRows = Object.keys(focus).length === 0 ? pairRows : toIndexList(focus.row);
  return [
    {
      name: "A",
      sign: "",
      rows: terms,
      columns: documents,
      value: (row, column) => weighted[row][column] || undefined,
      maxMagnitude,
      format,
      onSelect,
      outlinedRows,
      outlinedColumns: toIndexList(focus.column),
      selectedCell: toCellPosition(focus.row, focus.column),
      onHover: onFocus,
    },
    {
      name: "U",
      sign: factors.isFullRank ? "=" : "≈",
      rows: terms,
      columns: dimensions,
      value: (row, layer) => layers[layer].u[row],
      ...getColorScale(layers.flatMap(({ u }) => u)),
      isFaded: (_, layer) => isTruncated(layer),
      outlinedRows,
      outlinedColumns: toIndexList(focus.layer),
      onHover: (cell) => onFocus(cell && { row: cell.row, layer: cell.column }),
    },
    {
      name: "Σ",
      sign: "×",
      rows: dimensions,
      columns: dimensions,
      value: (row, layer) => (row === layer ? layers[layer].sigma : undefined),
      ...getColorScale([layers[0].sigma]),
      isFaded: (row, layer) => isTruncated(row) || isTruncated(layer),
      selectedCell: toCellPosition(focus.layer, focus.layer),
      onHover: (cell) => onFocus(cell && { layer: cell.column }),
    },
    {
      name: "Vᵀ",
      sign: "×",
      rows: dimensions,
      columns: documents,
      value: (layer, column) => layers[layer].v[column],
      ...getColorScale(layers.flatMap((layer) => [...layer.v])),
      isFaded: isTruncated,
      outlinedRows: toIndexList(focus.layer),
      outlinedColumns: toIndexList(focus.column),
      onHover: (cell) => onFocus(cell && { layer: cell.row, column: cell.column }),
    },
  ];
}

function describeExcerpt({ terms, documents, layers, size, k }: Factors): string {
  const counts = [
    [terms.length, size.terms, "term"],
    [documents.length, size.documents, "document"],
    [layers.length, size.dimensions, "dimension"],
  ] as const;
  const excerpt = counts
    .filter(([visibleCount, totalCount]) => visibleCount < totalCount)
    .map(([visibleCount, totalCount, name]) => `${visibleCount} of ${pluralize(totalCount, name)}`)
    .join(", ");
  const truncation = k < size.dimensions && "faded dimensions are truncated";
  return [excerpt, truncation].filter(Boolean).join("; ");
}

const MAX_PRODUCTS = 2;

const formatEntry = (value: number): string =>
  formatFixed(value, getDecimalCount(Math.abs(value) + 0.01));

/** Describes the values at the hovered position. */

function describeFocus(factors: Factors, focus: Focus): ReactNode {
  const { row = -1, column = -1 } = focus;
  // After an edit, the focused indices can be out of range.
  const [term, id] = [factors.terms[row], factors.documents[column]];
  const layer = factors.layers[focus.layer ?? -1];
  if (layer) {
    const value = term ? layer.u[row] : id ? layer.v[column] : undefined;
    return (
      <>
        Dimension {layer.dimension} is {layer.dimension > factors.k ? "truncated" : "retained"},
        with σ = {formatEntry(layer.sigma)}.{" "}
        {value !== undefined && (
          <>
            {term ? <TermChip term={term} /> : <DocumentChip id={id} />} has a loading of{" "}
            <strong>{formatEntry(value)}</strong> on it.
          </>
        )}
      </>
    );
  }
  if (!term || !id) {
    return (
      <span className="muted">Point at a cell to highlight its row of U and column of Vᵀ.</span>
    );
  }
  const retainedLayers = factors.layers.filter(({ dimension }) => dimension <= factors.k);
  const rankedLayers = sort(retainedLayers, ({ cells }) => -Math.abs(cells[row][column]));
  const products = sort(rankedLayers.slice(0, MAX_PRODUCTS), ({ dimension }) => dimension).map(
    ({ u, sigma, v }) => `(${[u[row], sigma, v[column]].map(formatEntry).join(" × ")})`,
  );
  if (factors.k > products.length) products.push(`${factors.k - products.length} more`);
  return (
    <>
      <TermChip term={term} /> in <DocumentChip id={id} />: {products.join(" + ")} ={" "}
      <strong>{formatEntry(factors.reconstruction[row][column])}</strong>, where A has{" "}
      {formatNumber(factors.weighted[row][column])}.
    </>
  );
}

export function ReconstructionFigure(props: FactorFigureProps): ReactElement {
  const { factors, focus, onFocus, onSelect } = props;
  const { terms, documents, reconstruction, weighted, k } = factors;
  const { maxMagnitude, format, readableWidth } = computeCellStyle(reconstruction, weighted);
  const left = measureHeadingWidth(terms);
  const cellHeight = terms.length > 8 ? 24 : 40;
  return (
    <Figure
      title={`Rank-${k} reconstruction`}
      table={createMatrixTable(terms, documents, reconstruction)}
    >
      {(width) => {
        const fittedWidth = (width - left - 3) / documents.length;
        const cellWidth = Math.max(readableWidth, Math.min(80, fittedWidth));
        const top = measureColumnHeadingHeight(documents, cellWidth);
        const right = left + documents.length * cellWidth;
        const bottom = top + terms.length * cellHeight;
        return (
          <svg width={Math.floor(right + 3)} height={bottom + 26}>
            <HeatMap
              name="The reconstructed matrix"
              x={left}
              y={top}
              {...{ cellWidth, cellHeight, maxMagnitude, format, onSelect }}
              rows={createItems("term", terms)}
              columns={createItems("document", documents)}
              textSize={Math.min(14, (10 * cellWidth) / readableWidth)}
              rowHeadingWidth={left}
              columnHeadingHeight={top}
              value={(row, column) => reconstruction[row][column]}
              outlinedRows={factors.pair.map((term) => terms.indexOf(term))}
              selectedCell={toCellPosition(focus.row, focus.column)}
              onHover={onFocus}
            />
            <ColorLegend x={right} y={bottom + 16} maxMagnitude={maxMagnitude} isSigned />
          </svg>
        );
      }}
    </Figure>
  );
}
