import { useState, type ReactElement } from "react";
import { HeatMap, measureColumnHeadingHeight } from "../../../ui/charts/heat-map.tsx";
import { ColorLegend } from "../../../ui/charts/matrix-image.tsx";
import { truncateToWidth } from "../../../ui/charts/measure-text.ts";
import { Slider } from "../../../ui/controls/fields.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatFixed, formatPercent } from "../../../ui/format.ts";
import { Pager } from "../../../ui/table/pager.tsx";
import { useWidth } from "../../../ui/use-width.ts";
import { isPartCovered, type AnswerProps } from "./answer-display.tsx";

const CELL = { height: 24, minWidth: 16, maxWidth: 46 };
const FRACTION_WIDTH = 62;
const LABEL_WIDTH = { min: 110, max: 330 };
const PAGE_SIZE = { min: 6, max: 40 };
/** In pixels: the card's padding and border, a legible label, and the percentage column. */
const RESERVED_WIDTH = 34 + 170 + FRACTION_WIDTH;

export function PartCoverageFigure(
  props: AnswerProps & { onThresholdChange: (threshold: number) => void },
): ReactElement {
  const { results, selected, onSelect, threshold, onThresholdChange } = props;
  const [selectedPart, setSelectedPart] = useState(0);
  const { parts, rows } = results;
  const [containerRef, cardWidth] = useWidth();
  const fittingCount = Math.floor((cardWidth - RESERVED_WIDTH) / CELL.minWidth);
  const pageSize = Math.max(PAGE_SIZE.min, Math.min(PAGE_SIZE.max, fittingCount));
  const offset = selected.index - (selected.index % pageSize);
  const visibleRows = rows.slice(offset, offset + pageSize);
  // Only every fifth row number is labeled, since adjacent ones would overlap.
  const isNumbered =
    visibleRows.length > 12 && visibleRows.every(({ name, index }) => name === String(index + 1));
  const names = visibleRows.map(({ name, index }) => (isNumbered && index % 5 !== 4 ? "" : name));
  const coveredFractions = parts.map(
    (_, part) =>
      rows.filter((row) => isPartCovered(row.parts[part], row.partVerdicts[part], threshold))
        .length / rows.length,
  );
  return (
    <div ref={containerRef}>
      <Figure
        title="Part coverage"
        subtitle="the highest cosine of each answer with each part of the model answer"
        table={{
          columns: ["answer", ...parts],
          rows: rows.map((row) => [row.name, ...row.parts.map((cosine) => cosine ?? "no cosine")]),
        }}
        footer={
          <div className="row">
            <Slider
              label="Coverage threshold"
              min={0}
              max={1}
              step={0.05}
              value={threshold}
              onChange={onThresholdChange}
            >
              {formatFixed(threshold)}
            </Slider>
            <span className="muted">
              A dot marks a covered part: its cosine reaches this value
              {rows.some((row) => row.partVerdicts.some(Boolean)) && " and is above chance"}.
            </span>
            <Pager offset={offset} pageSize={pageSize} total={rows.length} onChange={onSelect} />
          </div>
        }
      >
        {(width) => {
          const labelWidth = Math.max(
            LABEL_WIDTH.min,
            Math.min(LABEL_WIDTH.max, width - FRACTION_WIDTH - CELL.minWidth * visibleRows.length),
          );
          const cellWidth = Math.max(
            CELL.minWidth,
            Math.min(CELL.maxWidth, (width - labelWidth - FRACTION_WIDTH) / visibleRows.length),
          );
          const headingHeight = measureColumnHeadingHeight(names, cellWidth);
          const [top, right] = [headingHeight + 18, labelWidth + cellWidth * visibleRows.length];
          const getRowCenter = (part: number): number => top + (part + 0.5) * CELL.height;
          const dots = visibleRows.flatMap((row, column) =>
            row.parts.map((cosine, part) =>
              isPartCovered(cosine, row.partVerdicts[part], threshold)
                ? `M${labelWidth + (column + 0.5) * cellWidth} ${getRowCenter(part)}h0`
                : "",
            ),
          );
          return (
            <svg width={right + FRACTION_WIDTH} height={top + CELL.height * parts.length + 2}>
              <g className="tick" aria-hidden>
                <text y={top - 7}>part</text>
                <text x={labelWidth} y={12}>
                  answer
                </text>
                <text x={right + FRACTION_WIDTH} y={top - 7} textAnchor="end">
                  covered
                </text>
              </g>
              {right - labelWidth > 200 && (
                <ColorLegend
                  x={right}
                  y={8}
                  maxMagnitude={1}
                  isSigned={visibleRows.some((row) =>
                    row.parts.some((cosine = 0) => cosine < -0.1),
                  )}
                />
              )}
              <HeatMap
                name="Part coverage"
                x={labelWidth}
                y={top}
                cellWidth={cellWidth}
                cellHeight={CELL.height}
                rows={parts}
                columns={names}
                rowHeadingWidth={0}
                columnHeadingHeight={headingHeight}
                value={(part, column) => visibleRows[column].parts[part]}
                maxMagnitude={1}
                format={() => ""}
                outlinedColumns={[selected.index - offset]}
                selectedCell={{
                  row: Math.min(selectedPart, parts.length - 1),
                  column: selected.index - offset,
                }}
                onSelect={({ row, column }) => {
                  setSelectedPart(row);
                  onSelect(offset + column);
                }}
              />
              <g aria-hidden pointerEvents="none">
                <path
                  d={dots.join("")}
                  stroke="var(--surface)"
                  strokeWidth={6}
                  strokeLinecap="round"
                />
                {parts.map((part, index) => (
                  <g key={index} transform={`translate(0 ${getRowCenter(index)})`}>
                    <text dy="0.35em">
                      {truncateToWidth(`${index + 1}. ${part}`, labelWidth - 8)}
                    </text>
                    <text
                      className="number"
                      x={right + FRACTION_WIDTH}
                      dy="0.35em"
                      textAnchor="end"
                    >
                      {formatPercent(coveredFractions[index])}
                    </text>
                  </g>
                ))}
              </g>
            </svg>
          );
        }}
      </Figure>
    </div>
  );
}
