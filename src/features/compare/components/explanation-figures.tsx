import { extent, max, maxIndex, sum } from "d3";
import { memo, type ReactElement } from "react";
import type { CosineExplanation } from "../../../engine/methods/compare/explain-cosine.ts";
import { createDimensionAxis } from "../../../ui/charts/dimension-axis.ts";
import {
  HeatMap,
  measureColumnHeadingHeight,
  measureHeadingWidth,
  type Heading,
} from "../../../ui/charts/heat-map.tsx";
import { Lines, Rule } from "../../../ui/charts/marks.tsx";
import { Plot } from "../../../ui/charts/plot.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatFixed } from "../../../ui/format.ts";
import { TermChip } from "../../../ui/text/chips.tsx";

const OTHER_TERMS_LABEL = "all others";
const CELL_HEIGHT = 26;
const TITLE_SIZE = 22;

const getHeading = (term: string | undefined): Heading =>
  term === undefined ? OTHER_TERMS_LABEL : { kind: "term", id: term };

interface ExplanationProps {
  explanation: CosineExplanation;
  k: number;
}

/** Memoized on the query result, so that a keystroke renders it once. */
export const ExplanationFigures = memo(function ExplanationFigures(props: ExplanationProps) {
  return (
    <>
      <WordPairsFigure {...props.explanation} />
      <div className="columns">
        <DimensionContributionsFigure {...props} />
        <CosineByKFigure {...props} />
      </div>
    </>
  );
});

function WordPairsFigure({ termsA, termsB, pairParts }: CosineExplanation): ReactElement {
  const [rows, columns] = [termsA.map(getHeading), termsB.map(getHeading)];
  const pairs = termsA.flatMap((a, row) =>
    termsB.map((b, column) => ({ a, b, part: pairParts[row][column] })),
  );
  const termPairs = pairs.filter(({ a, b }) => a !== undefined && b !== undefined);
  const topPair = termPairs.reduce((best, pair) => (pair.part > best.part ? pair : best));
  const formatContribution = (part: number): string => formatFixed(part, 3);
  return (
    <Figure
      title="Contribution by word pair"
      subtitle={`the cells sum to ${formatContribution(sum(pairs, ({ part }) => part))}`}
      table={{
        columns: ["term of A", ...termsB.map((term) => term ?? OTHER_TERMS_LABEL)],
        rows: pairParts.map((parts, row) => [termsA[row] ?? OTHER_TERMS_LABEL, ...parts]),
      }}
      footer={
        topPair.part > 0 && (
          <p>
            The pair <TermChip term={topPair.a!} /> and <TermChip term={topPair.b!} /> has the
            largest contribution, {formatContribution(topPair.part)}.
          </p>
        )
      }
    >
      {(width) => {
        const rowHeadingWidth = measureHeadingWidth(rows);
        const left = TITLE_SIZE + rowHeadingWidth;
        const cellWidth = Math.max(
          46,
          Math.min(110, Math.floor((width - left - 2) / columns.length)),
        );
        const headingHeight = measureColumnHeadingHeight(columns, cellWidth);
        const top = TITLE_SIZE + headingHeight;
        const [gridWidth, gridHeight] = [columns.length * cellWidth, rows.length * CELL_HEIGHT];
        return (
          <svg width={left + gridWidth + 2} height={top + gridHeight + 10}>
            <g className="tick" textAnchor="middle" aria-hidden>
              <text x={left + gridWidth / 2} y={12}>
                text B
              </text>
              <text transform={`translate(11 ${top + gridHeight / 2}) rotate(-90)`}>text A</text>
            </g>
            <HeatMap
              name="Word pairs"
              {...{ x: left, y: top, rows, columns, cellWidth, cellHeight: CELL_HEIGHT }}
              format={formatContribution}
              rowHeadingWidth={rowHeadingWidth}
              columnHeadingHeight={headingHeight}
              value={(row, column) => pairParts[row][column]}
              maxMagnitude={max(termPairs, ({ part }) => Math.abs(part))!}
            />
          </svg>
        );
      }}
    </Figure>
  );
}

const HEIGHT = 210;

function DimensionContributionsFigure({ explanation }: ExplanationProps): ReactElement {
  const contributions = explanation.dimensionParts;
  const topIndex = maxIndex(contributions);
  const [low, high] = extent([0, 1e-3, ...contributions]) as [number, number];
  return (
    <Figure
      title="Contribution by dimension"
      subtitle={contributions[topIndex] > 0 ? `largest: ${topIndex + 1}` : undefined}
      table={{
        columns: ["dimension", "part of the cosine"],
        rows: contributions.map((contribution, x) => [x + 1, contribution]),
      }}
    >
      {(width) => (
        <Plot
          width={width}
          height={HEIGHT}
          margin={{ left: 66 }}
          x={createDimensionAxis("dimension", contributions.length).x}
          y={{ title: "contribution to the cosine", domain: [1.1 * low, 1.1 * high] }}
        >
          {(x, y) => {
            const barWidth = Math.max(1.25, Math.min(48, 0.7 * (x(2) - x(1))));
            return contributions.map((contribution, index) => (
              <rect
                key={index}
                x={x(index + 1) - barWidth / 2}
                y={y(Math.max(0, contribution))}
                width={barWidth}
                height={Math.abs(y(contribution) - y(0))}
                fill={contribution < 0 ? "var(--negative)" : "var(--positive)"}
              />
            ));
          }}
        </Plot>
      )}
    </Figure>
  );
}

function CosineByKFigure({ explanation, k }: ExplanationProps): ReactElement {
  const { acrossK, cosine } = explanation;
  const points = acrossK.map((value, index): [number, number | undefined] => [index + 1, value]);
  const minCosine = Math.min(0, ...acrossK.map((value = 0) => value));
  return (
    <Figure
      title="Cosine by k"
      hint="drag to set k"
      table={{ columns: ["k", "cosine"], rows: points }}
    >
      {(width) => (
        <Plot
          width={width}
          height={HEIGHT}
          {...createDimensionAxis("number of dimensions, k", acrossK.length)}
          y={{
            title: "cosine",
            domain: [minCosine, 1.2],
            ticks: [-1, -0.5, 0, 0.5, 1].filter((tick) => tick >= minCosine),
          }}
        >
          {(x, y) => (
            <>
              <Lines series={[{ name: "cosine", points, color: "var(--positive)" }]} x={x} y={y} />
              <Rule value={k} x={x} y={y} label={`${formatFixed(cosine)} at k = ${k}`} />
              <circle cx={x(k)} cy={y(cosine)} r={5} fill="var(--positive)" />
            </>
          )}
        </Plot>
      )}
    </Figure>
  );
}
