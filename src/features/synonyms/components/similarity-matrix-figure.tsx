import { cumsum } from "d3";
import type { ReactElement } from "react";
import {
  HeatMap,
  measureColumnHeadingHeight,
  measureHeadingWidth,
  type Heading,
} from "../../../ui/charts/heat-map.tsx";
import { ColorLegend, MatrixImage } from "../../../ui/charts/matrix-image.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import type { WordGrid } from "../queries/words.ts";

interface SimilarityMatrixFigureProps {
  title: string;
  subtitle: string;
  grid: WordGrid;
}

const [MIN_CELL_SIZE, MAX_CELL_SIZE] = [9, 38];
const MAX_ANNOTATED_WORDS = 14;

const LEGEND_HEIGHT = 28;

/** Heat map of pairwise cosines, with an outline around each group. */
export function SimilarityMatrixFigure(props: SimilarityMatrixFigureProps): ReactElement {
  const { title, subtitle, grid } = props;
  const words = grid.groups.flat();
  const headings = words.map(({ text, term }): Heading =>
    term === undefined ? text : { kind: "term", id: term },
  );
  const labelWidth = measureHeadingWidth(headings);
  // Large matrices are one image, because an element per cell is too slow to update while typing.
  const cells = grid.cosines.map((row) => row.map((cosine = 0) => cosine));
  const ends = cumsum(grid.groups, ({ length }) => length);
  return (
    <Figure
      {...{ title, subtitle }}
      table={{
        columns: ["word", ...words.map(({ text }) => text)],
        rows: words.map(({ text }, row) => [text, ...grid.cosines[row]]),
      }}
    >
      {(width) => {
        const cellSize = Math.max(
          MIN_CELL_SIZE,
          Math.min(MAX_CELL_SIZE, (width - labelWidth - 2) / words.length),
        );
        const size = cellSize * words.length;
        const gridWidth = labelWidth + size + 2;
        const top = measureColumnHeadingHeight(headings, cellSize);
        const height = top + size + LEGEND_HEIGHT;
        const heatMapProps = {
          name: title,
          x: labelWidth,
          y: top,
          cellWidth: cellSize,
          cellHeight: cellSize,
          rows: headings,
          columns: headings,
          rowHeadingWidth: labelWidth,
          columnHeadingHeight: top,
          value: (row: number, column: number) => grid.cosines[row][column],
          maxMagnitude: 1,
        };
        return (
          <svg width={Math.max(width, gridWidth)} height={height}>
            {words.length <= MAX_ANNOTATED_WORDS ? (
              <HeatMap {...heatMapProps} />
            ) : (
              <>
                <HeatMap {...heatMapProps} columns={[]} />
                <HeatMap {...heatMapProps} rows={[]} />
                <g transform={`translate(${labelWidth} ${top})`}>
                  <MatrixImage cells={cells} maxMagnitude={1} width={size} height={size} />
                </g>
              </>
            )}
            <g fill="none" stroke="var(--text)" strokeWidth={1.5}>
              {grid.groups.map(({ length }, group) => {
                const [start, side] = [(ends[group] - length) * cellSize, length * cellSize];
                const box = { x: labelWidth + start, y: top + start, width: side, height: side };
                return <rect key={group} {...box} rx={2} />;
              })}
            </g>
            <ColorLegend x={Math.max(gridWidth, 200)} y={height - 12} maxMagnitude={1} isSigned />
          </svg>
        );
      }}
    </Figure>
  );
}
