import type { ComponentProps, ReactElement } from "react";
import { HeatMap, type CellPosition } from "../../../ui/charts/heat-map.tsx";

import { Figure } from "../../../ui/figure/figure.tsx";
import { formatFixed } from "../../../ui/format.ts";

/**
 * Figure 2 of Hu, Cai, Wiemer-Hastings, Graesser and McNamara, “Strengths, Limitations, and Extensions
 * of LSA”: [size of B][size of A], for 1, 2, 4 … 512 words. It has no row for 512.
 */
export const HU_FIGURE_2_MEANS: (number | undefined)[][] = [
  [0.05, 0.02, 0.04, 0.04, 0.05, 0.08, 0.1, 0.11, 0.13, 0.15],
  [0.04, 0.02, 0.02, 0.03, 0.05, 0.08, 0.08, 0.1, 0.13, 0.14],
  [0.03, 0.02, 0.03, 0.04, 0.05, 0.07, 0.09, 0.11, 0.13, 0.15],
  [0.05, 0.03, 0.03, 0.04, 0.05, 0.08, 0.11, 0.13, 0.16, 0.17],
  [0.05, 0.05, 0.05, 0.06, 0.09, 0.11, 0.15, 0.18, 0.21, 0.25],
  [0.08, 0.06, 0.06, 0.06, 0.11, 0.15, 0.19, 0.24, 0.28, 0.31],
  [0.1, 0.07, 0.08, 0.09, 0.13, 0.18, 0.24, 0.28, 0.35, 0.39],
  [0.11, 0.08, 0.09, 0.11, 0.15, 0.21, 0.29, 0.34, 0.41, 0.45],
  [0.13, 0.1, 0.11, 0.12, 0.17, 0.23, 0.32, 0.38, 0.46, 0.51],
];

interface TableFigureProps extends Omit<ComponentProps<typeof Figure>, "table" | "children"> {
  sizes: number[];
  /** [size of B][size of A]. Rows may be missing. */
  means: (number | undefined)[][];
  maxMagnitude: number;
  selectedCell: CellPosition;
  onSelect: (cell: CellPosition) => void;
}

const LEFT = 48;
const TOP = 40;
const CELL_HEIGHT = 31;

/** A heat map in the layout of Figure 2 of Hu et al. */
export function TableFigure(props: TableFigureProps): ReactElement {
  const { title, subtitle, hint, footer, sizes, means, ...heatMapProps } = props;
  const headings = sizes.map(String);

  const height = sizes.length * CELL_HEIGHT;
  return (
    <Figure
      {...{ title, subtitle, hint, footer }}
      table={{
        columns: ["words in B", ...sizes.map((size) => `${size} in A`)],
        rows: means.map((row, index) => [sizes[index], ...row]),
      }}
    >
      {(width) => (
        <svg width={width} height={TOP + height + 2}>
          <g className="tick" textAnchor="middle" aria-hidden>
            <text x={(LEFT + width) / 2} y={12}>
              words in text A
            </text>
            <text transform={`translate(11 ${TOP + height / 2}) rotate(-90)`}>words in text B</text>
          </g>
          <HeatMap
            {...heatMapProps}
            name={title}
            x={LEFT}
            y={TOP}
            cellWidth={(width - LEFT - 2) / sizes.length}
            cellHeight={CELL_HEIGHT}
            rows={headings}
            columns={headings}
            rowHeadingWidth={LEFT - 10}
            columnHeadingHeight={TOP}
            value={(row, column) => means[row]?.[column]}
            textSize={Math.min(14, (width - LEFT) / 28)}
            format={formatWithoutLeadingZero}
          />
        </svg>
      )}
    </Figure>
  );
}

/** Formats 0.07 as ".07", so that ten columns fit on a phone. */
function formatWithoutLeadingZero(cosine: number): string {
  return formatFixed(cosine).replace("0.", ".").replace("1.00", "1");
}
