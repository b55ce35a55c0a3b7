import type { ReactElement, ReactNode } from "react";
import type { Table } from "../../../formats/export/csv.ts";
import { BarList } from "../../../ui/charts/bar-list.tsx";
import {
  HeatMap,
  measureColumnHeadingHeight,
  measureHeadingWidth,
} from "../../../ui/charts/heat-map.tsx";
import { ColorLegend } from "../../../ui/charts/matrix-image.tsx";
import { Plot } from "../../../ui/charts/plot.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatCosine } from "../../../ui/format.ts";
import type { AssignmentPage } from "../queries/assignment.ts";

interface AssignmentFigureProps {
  assignment: AssignmentPage;
  getFullTable: () => Promise<Table>;
}

const ASSIGNED_MARKER = <circle r={4.5} stroke="var(--surface)" strokeWidth={1.5} />;
const CONFLICT_MARKER = <path d="M-4 -4l8 8m0 -8l-8 8" stroke="var(--text)" strokeWidth={1.5} />;
const ROW_HEIGHT = 22;
const [MIN_COLUMN_WIDTH, MAX_COLUMN_WIDTH] = [13, 44];

export function AssignmentFigure(props: AssignmentFigureProps): ReactElement {
  const { page, grid, areDocuments, counts } = props.assignment;
  const { reviewers, cosines } = grid;
  const rows = page.map(({ id }) => (areDocuments ? ({ kind: "document", id } as const) : id));
  const maxMagnitude = Math.max(0.01, ...cosines.flat().map((cosine = 0) => Math.abs(cosine)));

  return (
    <Figure
      title="Paper–reviewer cosines"
      subtitle={`${reviewers.length} of the ${counts.reviewers} reviewers; ● assigned, × a possible author`}
      table={{
        columns: ["paper", ...reviewers],
        rows: page.map(({ id }, row) => [id, ...cosines[row]]),
      }}
      getFullTable={props.getFullTable}
    >
      {(width) => {
        const left = measureHeadingWidth(rows);
        const cellWidth = Math.max(
          MIN_COLUMN_WIDTH,
          Math.min(MAX_COLUMN_WIDTH, (width - left) / reviewers.length),
        );
        const top = measureColumnHeadingHeight(reviewers, cellWidth);
        const right = left + reviewers.length * cellWidth;
        const bottom = top + page.length * ROW_HEIGHT;
        const renderMarker = (name: string, row: number, marker: ReactElement): ReactNode => {
          const column = reviewers.indexOf(name);
          const center = [left + (column + 0.5) * cellWidth, top + (row + 0.5) * ROW_HEIGHT];
          return (
            column >= 0 && (
              <g key={`${row} ${column}`} transform={`translate(${center.join(" ")})`}>
                {marker}
              </g>
            )
          );
        };
        return (
          <svg width={Math.max(width, right)} height={bottom + 26}>
            <HeatMap
              name="Paper–reviewer cosines"
              x={left}
              y={top}
              cellHeight={ROW_HEIGHT}
              columns={reviewers}
              {...{ cellWidth, rows, maxMagnitude }}
              rowHeadingWidth={left}
              columnHeadingHeight={top}
              value={(row, column) => cosines[row][column]}
              format={() => ""}
            />
            {page.flatMap((paper, row) => [
              ...paper.reviewers.map(({ name }) => renderMarker(name, row, ASSIGNED_MARKER)),
              ...paper.barred.map((name) => renderMarker(name, row, CONFLICT_MARKER)),
            ])}
            <ColorLegend
              x={Math.max(right, 200)}
              y={bottom + 15}
              maxMagnitude={maxMagnitude}
              isSigned
            />
          </svg>
        );
      }}
    </Figure>
  );
}

export function MeanCosineFigure({ meanCosine }: AssignmentPage): ReactElement {
  const bars = [
    { label: "With no load limit", value: meanCosine.unlimited, color: "var(--line-strong)" },
    { label: "As assigned", value: meanCosine.assigned, color: "var(--positive)" },
    { label: "At random", value: meanCosine.random, color: "var(--line-strong)" },
  ].map((bar) => ({ ...bar, text: formatCosine(bar.value, 3) }));
  return (
    <Figure
      title="Effect of the maximum load"
      subtitle="mean cosine of paper and reviewer"
      table={{
        columns: ["reviewers", "mean cosine"],
        rows: bars.map(({ label, value }) => [label, value]),
      }}
    >
      {(width) => <BarList bars={bars} width={width} />}
    </Figure>
  );
}

export function LoadFigure({ assignment, getFullTable }: AssignmentFigureProps): ReactElement {
  const { loadCounts } = assignment;
  return (
    <Figure
      title="Reviewer loads"
      table={{
        columns: ["papers", "reviewers"],
        rows: loadCounts.map((count, papers) => [papers, count]),
      }}
      getFullTable={getFullTable}
    >
      {(width) => (
        <Plot
          width={width}
          height={170}
          x={{
            title: "papers to review",
            domain: [-0.6, loadCounts.length - 0.4],
            isInteger: true,
          }}
          y={{ title: "reviewers", domain: [0, Math.max(...loadCounts)], isInteger: true }}
        >
          {(x, y) =>
            loadCounts.map(
              (count, papers) =>
                count > 0 && (
                  <rect
                    key={papers}
                    x={x(papers - 0.4)}
                    width={Math.max(1.5, x(0.8) - x(0))}
                    y={y(count)}
                    height={y(0) - y(count)}
                    fill="var(--positive)"
                  />
                ),
            )
          }
        </Plot>
      )}
    </Figure>
  );
}
