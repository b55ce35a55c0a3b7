import { extent } from "d3";
import type { ReactElement } from "react";
import type { Table } from "../../../formats/export/csv.ts";
import { runQuery } from "../../../runtime/client.ts";
import { includesItem, selectItem, useSelection } from "../../../state/selection.ts";
import { useSpace } from "../../../state/use-space.ts";
import { Lines } from "../../../ui/charts/marks.tsx";
import { Plot, type PlotAxis, type Scale } from "../../../ui/charts/plot.tsx";
import { SeriesLegend } from "../../../ui/charts/series-legend.tsx";
import { Slider } from "../../../ui/controls/fields.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatPercent } from "../../../ui/format.ts";
import type { LoadingProfile, LoadingProfiles } from "../queries/index.ts";

interface LoadingsFigureProps extends LoadingProfiles {
  selectedDimension: number;
  onSelect: (dimension: number) => void;
}

const LEFT = 72;
const LEGEND = [
  { name: "mean", color: "var(--text)" },
  { name: "positive", color: "var(--positive)", isFilled: true },
  { name: "negative", color: "var(--negative)", isFilled: true },
];
const ZERO_SERIES = { name: "zero", color: "var(--line-strong)", isFilled: true };

/** Figure 1 of Hu et al.: box plots of the loadings, above the fraction of each sign. */
export function LoadingsFigure(props: LoadingsFigureProps): ReactElement {
  const { profiles, marked, selectedDimension, onSelect } = props;
  const space = useSpace();
  const { dimensions, terms } = space;
  const pageDimensions = profiles.map(({ dimension }) => dimension);
  const [first, last] = [pageDimensions[0], pageDimensions.at(-1)!];
  const onDrag = (position: number): void =>
    onSelect(Math.max(first, Math.min(last, Math.round(position))));
  const xAxis: PlotAxis = { title: "", domain: [first - 0.5, last + 0.5], ticks: [] };
  const heights = profiles.flatMap(({ percentiles, mean }) => [0, mean, ...percentiles]);
  const [min = 0, max = 0] = extent([...heights, ...marked.flatMap(({ values }) => values)]);
  const hasZeros = profiles.some(({ signs }) => signs.zero > terms / 100);
  const getTicks = (width: number): number[] =>
    pageDimensions.filter((_, index) => width > 30 * pageDimensions.length || index % 3 === 0);
  const padding = 0.05 * (max - min);
  const renderHighlight = (x: Scale, y: Scale): ReactElement | false =>
    pageDimensions.includes(selectedDimension) && (
      <rect
        x={x(selectedDimension - 0.5)}
        y={y.range()[1] - 4}
        width={x(1) - x(0)}
        height={y.range()[0] - y.range()[1] + 8}
        rx={5}
        fill="var(--text)"
        opacity={0.07}
      />
    );
  return (
    <Figure
      title="Loadings on each dimension"
      subtitle="boxes: interquartile range; whiskers: 5th to 95th percentile"
      table={createProfileTable(profiles)}
      getFullTable={async () => {
        const request = { from: 1, to: dimensions, selected: [] };
        const result = await runQuery(space, "first-dimension", "getLoadingProfiles", request);
        return createProfileTable(result.profiles);
      }}
      footer={
        dimensions > 1 && (
          <Slider
            label="Dimension"
            min={1}
            max={dimensions}
            value={selectedDimension}
            onChange={onSelect}
          />
        )
      }
    >
      {(width) => (
        <>
          <SeriesLegend series={hasZeros ? [...LEGEND, ZERO_SERIES] : LEGEND} width={width} />
          <Plot
            {...{ width, onDrag }}
            height={250}
            margin={{ left: LEFT, bottom: 6, right: 4 }}
            x={xAxis}
            y={{ title: "loading", domain: [min - padding, max + padding] }}
          >
            {(x, y) => (
              <>
                {renderHighlight(x, y)}
                {profiles.map((profile) => (
                  <LoadingBoxPlot key={profile.dimension} {...{ profile, x, y }} />
                ))}
                {marked.map((marks) => (
                  <TermMarks key={marks.term} {...marks} firstDimension={first} x={x} y={y} />
                ))}
              </>
            )}
          </Plot>
          <Plot
            {...{ width, onDrag }}
            height={140}
            margin={{ left: LEFT, right: 4 }}
            x={{ ...xAxis, title: "dimension", ticks: getTicks(width) }}
            y={{ title: "terms", domain: [0, 1], ticks: [0, 0.5, 1], format: formatPercent }}
          >
            {(x, y) => (
              <>
                {renderHighlight(x, y)}
                {profiles.map((profile) => (
                  <SignBar key={profile.dimension} {...{ profile, x, y }} />
                ))}
              </>
            )}
          </Plot>
        </>
      )}
    </Figure>
  );
}

function SignBar({ profile: { dimension, signs }, x, y }: ProfileMarkProps): ReactElement {
  const bar = { x: x(dimension) - getBarWidth(x) / 2, width: getBarWidth(x) };
  const total = signs.positive + signs.negative + signs.zero;
  const [positive, negative] = [y(signs.positive / total), y(signs.negative / total)];
  return (
    <g aria-hidden>
      <rect {...bar} y={y(1)} height={y(0) - y(1)} fill={ZERO_SERIES.color} />
      <rect {...bar} y={y(1)} height={y(0) - positive} fill="var(--positive)" />
      <rect {...bar} y={negative} height={y(0) - negative} fill="var(--negative)" />
    </g>
  );
}

type Scales = Record<"x" | "y", Scale>;

type ProfileMarkProps = Scales & { profile: LoadingProfile };

function getBarWidth(x: Scale): number {
  return Math.min(40, 0.62 * (x(1) - x(0)));
}

function LoadingBoxPlot({ profile, x, y }: ProfileMarkProps): ReactElement {
  const [p5, p25, p75, p95] = profile.percentiles;
  const halfWidth = getBarWidth(x) / 2;
  return (
    <g transform={`translate(${x(profile.dimension)} 0)`} aria-hidden>
      {[Math.max, Math.min].map((clampToSign, index) => {
        const getY = (value: number): number => y(clampToSign(0, value));
        const color = index === 0 ? "var(--positive)" : "var(--negative)";
        return (
          <g key={index} stroke={color} strokeWidth={1.5}>
            <line y1={getY(p5)} y2={getY(p95)} />
            <rect
              x={-halfWidth}
              y={getY(p75)}
              width={2 * halfWidth}
              height={Math.abs(getY(p25) - getY(p75))}
              fill={`color-mix(in srgb, ${color} 45%, var(--surface))`}
            />
          </g>
        );
      })}
      <path
        d={`M${-halfWidth - 2} ${y(profile.mean)}H${halfWidth + 2}`}
        stroke="var(--text)"
        strokeWidth={3}
      />
    </g>
  );
}

/** Marks a term's loading on each dimension. A selected term's marks are connected and labeled. */
function TermMarks(
  props: Scales & LoadingProfiles["marked"][number] & { firstDimension: number },
): ReactElement {
  const { term, values, firstDimension, x, y } = props;
  const item = { kind: "term", id: term } as const;
  const isSelected = includesItem(useSelection(), item);
  const points = values.map((value, index): [number, number] => [firstDimension + index, value]);
  return (
    <g fill="var(--term)" aria-hidden>
      {isSelected && <Lines series={[{ name: term, points, color: "var(--term)" }]} x={x} y={y} />}
      {points.map(([dimension, value]) => (
        <circle
          key={dimension}
          cx={x(dimension)}
          cy={y(value)}
          r={isSelected ? 5 : 3.5}
          stroke="var(--surface)"
          onPointerDown={(event) => selectItem(item, event)}
        >
          <title>{term}</title>
        </circle>
      ))}
      {isSelected && (
        <text className="halo" x={x(firstDimension) + 8} y={y(values[0]) - 7} fontWeight={700}>
          {term}
        </text>
      )}
    </g>
  );
}

function createProfileTable(profiles: LoadingProfile[]): Table {
  const signNames = ["positive", "negative", "zero"] as const;
  const percentileNames = [5, 25, 75, 95].map((percent) => `${percent}th percentile`);
  return {
    columns: ["dimension", ...signNames, "mean", "standard deviation", ...percentileNames],
    rows: profiles.map(({ dimension, signs, mean, deviation, percentiles }) => [
      dimension,
      ...signNames.map((name) => signs[name]),
      mean,
      deviation,
      ...percentiles,
    ]),
  };
}
