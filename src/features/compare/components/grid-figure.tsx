import type { ReactElement } from "react";
import { runQuery } from "../../../runtime/client.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import {
  HeatMap,
  measureColumnHeadingHeight,
  measureHeadingWidth,
  type Heading,
} from "../../../ui/charts/heat-map.tsx";
import { SegmentedControl } from "../../../ui/controls/fields.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatCount, formatFixed } from "../../../ui/format.ts";
import { Pager } from "../../../ui/table/pager.tsx";
import { describeListBaseline } from "../../../ui/text/baseline-notes.tsx";
import { compareState } from "../definition.ts";
import type { ListedText, TextList } from "../queries/score-list.ts";

const PAGE_SIZE = 16;
const CELL_HEIGHT = 26;

const getHeading = ({ item, label }: ListedText): Heading => item ?? label;

interface GridProps {
  list: TextList;
  selectedPair: number[] | undefined;
  onSelect: (pair: [number, number]) => void;
}

export function GridFigure({ list, selectedPair, onSelect }: GridProps): ReactElement | null {
  const space = useSpace();
  const [rowOffset = 0, setRowOffset] = useStateField(compareState.row);
  const [columnOffset = 0, setColumnOffset] = useStateField(compareState.column);
  const [requestedMeasure = "cosine", setMeasure] = useStateField(compareState.cells);
  const grid = useQuery("compare", "getGrid", { list, rowOffset, columnOffset, count: PAGE_SIZE });
  if (!grid) return null;

  const hasBaseline = grid.cells.flat().some(({ chance: baseline }) => baseline);
  const measure = hasBaseline ? requestedMeasure : "cosine";
  // The diagonal is omitted, as it would dominate the color scale.
  const values = grid.cells.map((cells, row) =>
    cells.map(({ cosine, chance: baseline }, column) => {
      if (grid.rows[row].index === grid.columns[column].index) return undefined;
      return measure === "z" ? baseline?.z : cosine;
    }),
  );
  const [rows, columns] = [grid.rows.map(getHeading), grid.columns.map(getHeading)];
  const selectedCell = selectedPair && {
    row: selectedPair[0] - grid.rows[0].index,
    column: selectedPair[1] - grid.columns[0].index,
  };
  const isSelectionVisible =
    selectedCell && selectedCell.row in rows && selectedCell.column in columns;
  const paging = { pageSize: PAGE_SIZE, total: grid.total };
  return (
    <Figure
      title="All against all"
      subtitle={`${measure === "z" ? "z-scores" : "LSA cosines"}${grid.total > PAGE_SIZE ? ` for one page of the ${formatCount(grid.total)} texts; the CSV has every pair` : ""}`}
      table={{
        columns: ["text", ...grid.columns.map(({ label }) => label)],
        rows: values.map((cells, row) => [grid.rows[row].label, ...cells]),
      }}
      getFullTable={() => runQuery(space, "compare", "getListTable", list)}
      footer={
        <div className="row">
          {hasBaseline && (
            <SegmentedControl
              label="Show"
              choices={{ cosine: "Cosine", z: "z-score" }}
              value={measure}
              onChange={setMeasure}
            />
          )}
          {measure === "z" && (
            <span className="muted">{describeListBaseline(grid.cells.flat())}</span>
          )}
          {grid.total > PAGE_SIZE && (
            <>
              Rows <Pager {...paging} offset={grid.rows[0].index} onChange={setRowOffset} />
              Columns{" "}
              <Pager {...paging} offset={grid.columns[0].index} onChange={setColumnOffset} />
            </>
          )}
        </div>
      }
    >
      {(width) => {
        const left = measureHeadingWidth(rows);
        const cellWidth = Math.max(
          34,
          Math.min(80, Math.floor((width - left - 2) / columns.length)),
        );
        const top = measureColumnHeadingHeight(columns, cellWidth);
        return (
          <svg
            width={left + columns.length * cellWidth + 2}
            height={top + rows.length * CELL_HEIGHT + 2}
          >
            <HeatMap
              name="All against all"
              {...{ x: left, y: top, rows, columns, cellWidth, cellHeight: CELL_HEIGHT }}
              rowHeadingWidth={left}
              columnHeadingHeight={top}
              value={(row, column) => values[row][column]}
              format={(value) => formatFixed(value, measure === "z" ? 1 : 2)}
              maxMagnitude={measure === "z" ? Math.max(3, ...values.flat().map((z = 0) => z)) : 1}
              selectedCell={isSelectionVisible ? selectedCell : undefined}
              onSelect={({ row, column }) =>
                onSelect([grid.rows[row].index, grid.columns[column].index])
              }
            />
          </svg>
        );
      }}
    </Figure>
  );
}
