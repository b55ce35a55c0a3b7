import { extent } from "d3";
import type { ReactElement } from "react";
import type { Table } from "../../../formats/export/csv.ts";
import type { Item } from "../../../state/schema.ts";
import { includesItem, setSelection, useSelection } from "../../../state/selection.ts";
import { measureTextWidth, truncateToWidth } from "../../../ui/charts/measure-text.ts";
import { Plot, type Scale } from "../../../ui/charts/plot.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatCount, formatFixed, formatNumber } from "../../../ui/format.ts";
import { createSquareBox, placeLabels } from "../../../ui/scatter/place-labels.ts";
import type { Ratings, ScoredRatedPair } from "../queries/ratings.ts";

interface PairsFigureProps {
  ratings: Ratings;
  getFullTable?: () => Promise<Table>;
}

const HEIGHT = 290;
const LABELED_OUTLIER_COUNT = 4;
const MAX_LABELS = 12;
/** Above this count, labels may overlap unlabeled points. */
const MAX_SPARSE_POINTS = 100;

export function RatingScatterFigure({ ratings, getFullTable }: PairsFigureProps): ReactElement {
  const { plottedPairs, scored } = ratings;
  const subset =
    plottedPairs.length < scored
      ? `${formatCount(plottedPairs.length)} of ${formatCount(scored)} pairs; `
      : "";
  return (
    <Figure
      title="Cosine versus rating"
      subtitle={`${subset}the largest rank differences are labelled`}
      table={{
        columns: ["pair", "rating", "cosine"],
        rows: plottedPairs.map((pair) => [formatPair(pair), pair.rating, pair.cosine]),
      }}
      getFullTable={getFullTable}
    >
      {(width) => (
        <Plot
          width={width}
          height={HEIGHT}
          x={{ title: "rating", domain: getPaddedDomain(plottedPairs.map(({ rating }) => rating)) }}
          y={{
            title: `cosine at k = ${ratings.k}`,
            domain: getPaddedDomain(plottedPairs.map(({ cosine }) => cosine)),
          }}
        >
          {(x, y) => <PairPoints pairs={plottedPairs} x={x} y={y} />}
        </Plot>
      )}
    </Figure>
  );
}

function PairPoints({
  pairs,
  x,
  y,
}: {
  pairs: ScoredRatedPair[];
  x: Scale;
  y: Scale;
}): ReactElement {
  const selection = useSelection();
  const [[left, right], [bottom, top]] = [x.range(), y.range()];
  const getPosition = (pair: ScoredRatedPair): [number, number] => [
    x(pair.rating) - left,
    y(pair.cosine) - top,
  ];
  const selected = pairs.filter((pair) =>
    getPairItems(pair).some((item) => includesItem(selection, item)),
  );
  const outliers = pairs
    .filter((pair) => pair.ratingRank !== pair.cosineRank)
    .slice(0, LABELED_OUTLIER_COUNT);
  const labeledPairs = [...new Set([...selected, ...outliers])].slice(0, MAX_LABELS);
  const isSparse = pairs.length <= MAX_SPARSE_POINTS;
  const labels = placeLabels(
    labeledPairs.map((pair) => {
      const text = truncateToWidth(formatPair(pair), 160, 12);
      return {
        text,
        position: getPosition(pair),
        width: measureTextWidth(text, 12),
        canDisplace: true,
        spacing: 4,
      };
    }),
    (isSparse ? pairs : labeledPairs).map((pair) => createSquareBox(getPosition(pair), 4)),
    { width: right - left, height: bottom - top },
  );
  const renderPoint = (pair: ScoredRatedPair, index: number): ReactElement => (
    <circle
      key={index}
      cx={getPosition(pair)[0]}
      cy={getPosition(pair)[1]}
      r={isSparse ? 4 : 2.5}
      onClick={() => setSelection(getPairItems(pair))}
    >
      <title>{`${formatPair(pair)}: ${formatNumber(pair.rating)}, cosine ${formatFixed(pair.cosine)}`}</title>
    </circle>
  );
  return (
    <g transform={`translate(${left} ${top})`} aria-hidden>
      <g fill="var(--positive)" fillOpacity={isSparse ? 0.6 : 0.35}>
        {pairs.map(renderPoint)}
      </g>
      <g fill="var(--negative)">{outliers.map(renderPoint)}</g>
      <g fill="var(--text)">{selected.map(renderPoint)}</g>
      {labels.map(({ text, position, box, leader }, index) => (
        <g key={index} pointerEvents="none">
          {leader && (
            <line
              x1={position[0]}
              y1={position[1]}
              x2={leader[0]}
              y2={leader[1]}
              stroke="var(--muted)"
            />
          )}
          <text className="halo" x={box.left} y={box.top + 11.5} fontSize={12}>
            {text}
          </text>
        </g>
      ))}
    </g>
  );
}

function formatPair({ a, b }: ScoredRatedPair): string {
  return `${a.label} – ${b.label}`;
}

function getPairItems({ a, b }: ScoredRatedPair): Item[] {
  return [a, b].flatMap(({ item }) => item ?? []);
}

function getPaddedDomain(values: number[]): [number, number] {
  const [minValue = 0, maxValue = 0] = extent(values);
  const padding =
    maxValue - minValue > 1e-4 * Math.abs(maxValue) ? 0.06 * (maxValue - minValue) : 0.5;
  return [minValue - padding, maxValue + padding];
}
