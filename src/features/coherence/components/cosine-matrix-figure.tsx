import type { ReactElement } from "react";
import type { Table } from "../../../formats/export/csv.ts";
import { ColorLegend, MatrixImage } from "../../../ui/charts/matrix-image.tsx";
import { Plot } from "../../../ui/charts/plot.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatCount } from "../../../ui/format.ts";
import {
  findNearestTransition,
  getSelectedTransition,
  unitNames,
  type TransitionProps,
} from "./transitions.ts";

const MARGIN = { top: 26, right: 10, bottom: 44, left: 50 };
const MAX_SIDE_LENGTH = 420;
/** The number of columns in the accessible table. */
const TABLE_SIZE = 14;

export function CosineMatrixFigure(
  props: TransitionProps & { getFullTable: () => Promise<Table> },
): ReactElement {
  const { result, page, onSelect, getFullTable } = props;
  const { units, cosineMatrix } = page;
  const unit = unitNames[result.level];
  const numbers = units.map(({ index: unitIndex }) => unitIndex + 1);
  const isPartial = units.length < result.summaries[result.level].unitCount;
  const { from, to } = getSelectedTransition(page);
  const [row, column] = [from, to].map((unitIndex) => numbers.indexOf(unitIndex + 1));
  const starts = [...units.keys()].filter(
    (index) => units[index].paragraph !== units[index - 1]?.paragraph,
  );
  const maxMagnitude = getMaxMagnitude(cosineMatrix);
  const step = [1, 2, 5, 10, 20, 50].find((candidate) => units.length / candidate <= 10) ?? 50;
  const ticks = [...units.keys()].filter((index) => numbers[index] % step === 0);
  const axis = { title: unit, ticks, format: (index: number) => formatCount(numbers[index]) };
  return (
    <Figure
      title="Cosine matrix"
      subtitle={
        isPartial
          ? `${result.level} ${formatCount(numbers[0])} to ${formatCount(numbers.at(-1)!)}`
          : `all pairs of ${result.level}`
      }
      table={{
        columns: [unit, ...numbers.slice(0, TABLE_SIZE).map(String)],
        rows: cosineMatrix.map((cosines, index) => [
          numbers[index],
          ...Array.from(cosines.subarray(0, TABLE_SIZE), (cosine) =>
            Number.isNaN(cosine) ? "no cosine" : cosine,
          ),
        ]),
      }}
      getFullTable={getFullTable}
      footer={
        <span className="muted">
          {result.level === "sentences" && "The outlined squares are paragraphs. "}A blue block on
          the diagonal is a passage on one topic.
        </span>
      }
    >
      {(width) => {
        const sideLength = Math.min(MAX_SIDE_LENGTH, width - MARGIN.left - MARGIN.right);
        const cellSize = sideLength / units.length;
        return (
          <Plot
            width={sideLength + MARGIN.left + MARGIN.right}
            height={sideLength + MARGIN.top + MARGIN.bottom}
            margin={MARGIN}
            x={{ ...axis, domain: [-0.5, units.length - 0.5] }}
            y={{ ...axis, domain: [units.length - 0.5, -0.5] }}
            onDrag={(_, y) => {
              const index = Math.min(units.length - 1, Math.max(0, Math.round(y)));
              onSelect(findNearestTransition(page, units[index].index));
            }}
          >
            {() => (
              <g transform={`translate(${MARGIN.left} ${MARGIN.top})`} aria-hidden>
                <ColorLegend x={sideLength} y={-14} maxMagnitude={maxMagnitude} isSigned />
                <MatrixImage
                  cells={cosineMatrix}
                  maxMagnitude={maxMagnitude}
                  width={sideLength}
                  height={sideLength}
                />
                <g fill="none" stroke="var(--text)">
                  {result.level === "sentences" &&
                    starts.map((start, index) => {
                      const size = cellSize * ((starts[index + 1] ?? units.length) - start);
                      return (
                        <rect
                          key={start}
                          x={start * cellSize}
                          y={start * cellSize}
                          width={size}
                          height={size}
                          opacity={0.55}
                        />
                      );
                    })}
                  <circle
                    cx={(column + 0.5) * cellSize}
                    cy={(row + 0.5) * cellSize}
                    r={Math.min(14, Math.max(5, cellSize / 3))}
                    strokeWidth={2}
                  />
                </g>
              </g>
            )}
          </Plot>
        );
      }}
    </Figure>
  );
}

/** Returns the color scale's limit. It excludes the diagonal, which is always 1. */
function getMaxMagnitude(cosineMatrix: Float32Array[]): number {
  let maxMagnitude = 0.1;
  cosineMatrix.forEach((cosines, row) => {
    for (const cosine of cosines.subarray(0, row))
      if (Math.abs(cosine) > maxMagnitude) maxMagnitude = Math.abs(cosine);
  });
  return Math.min(1, Math.ceil(10 * maxMagnitude) / 10);
}
