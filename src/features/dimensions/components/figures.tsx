import { area, extent, nice } from "d3";
import type { ReactElement } from "react";
import type {
  CovariateSummary,
  GroupStatistics,
} from "../../../engine/methods/dimensions/covariates.ts";
import { createHistogramTable, Histogram } from "../../../ui/charts/histogram.tsx";
import { Lines } from "../../../ui/charts/marks.tsx";
import { truncateToWidth } from "../../../ui/charts/measure-text.ts";
import { Plot } from "../../../ui/charts/plot.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatCount, formatNumber } from "../../../ui/format.ts";
import type { DimensionsPage } from "../queries/index.ts";

export type SelectedDimension = DimensionsPage["selected"];

const HEIGHT = 250;
const MAX_CATEGORIES = 12;
const COLOR = "var(--document)";

export function DistributionFigure({ dimension, bins }: SelectedDimension): ReactElement {
  const getColor = (center: number): string => `var(--${center < 0 ? "negative" : "positive"})`;
  const series = [{ name: "documents", bins, color: getColor }];
  return (
    <Figure title={`Documents along dimension ${dimension}`} table={createHistogramTable(series)}>
      {(width) => (
        <Histogram
          {...{ width, series }}
          height={HEIGHT}
          xTitle={`dimension ${dimension}`}
          yTitle="documents"
          margin={{ left: 70 }}
        />
      )}
    </Figure>
  );
}

export function CovariateFigure(
  props: SelectedDimension & { covariate: CovariateSummary },
): ReactElement {
  const { groups, dimension, covariate } = props;
  const isTruncated = covariate.kind === "category" && groups.length > MAX_CATEGORIES;
  const visibleGroups = isTruncated
    ? groups.toSpliced(MAX_CATEGORIES / 2, groups.length - MAX_CATEGORIES)
    : groups;
  const GroupPlot = covariate.kind === "category" ? CategoryPlot : NumericPlot;
  return (
    <Figure
      title={`Dimension ${dimension} by ${covariate.name}`}
      subtitle={`mean and interquartile range${isTruncated ? `; the ${MAX_CATEGORIES / 2} highest and lowest of ${formatCount(groups.length)}` : ""}`}
      table={{
        columns: [covariate.name, "documents", "mean", "lower quartile", "upper quartile"],
        rows: groups.map(({ label, covariateMean, documentCount, mean, quartiles }) => [
          label ?? covariateMean,
          documentCount,
          mean,
          ...quartiles,
        ]),
      }}
    >
      {(width) => (
        <GroupPlot
          groups={visibleGroups}
          title={`dimension ${dimension}`}
          {...{ width, covariate, isTruncated }}
        />
      )}
    </Figure>
  );
}

interface GroupPlotProps {
  groups: GroupStatistics[];
  covariate: CovariateSummary;
  title: string;
  /** Whether categories are omitted between the first and second half of `groups`. */
  isTruncated: boolean;
  width: number;
}

function getDomain(groups: GroupStatistics[]): [number, number] {
  const values = groups.flatMap(({ mean, quartiles }) => [mean, ...quartiles]);
  const [low = 0, high = 0] = extent([0, ...values]);
  return low < high ? nice(low, high, 8) : [-1, 1];
}

function NumericPlot({ groups, covariate, title, width }: GroupPlotProps): ReactElement {
  const { name, kind } = covariate;
  const domain: [number, number] = [groups[0].covariateMean, groups.at(-1)!.covariateMean];
  const xTitle =
    kind === "length" ? "length in terms" : kind === "date" ? `${name}, in years` : name;
  const points = groups.map(({ covariateMean, mean }): [number, number] => [covariateMean, mean]);
  // Omit the thousands separator from four-digit values, which are usually years.
  const formatTick = (value: number): string =>
    formatNumber(value, 7).replace(/^(\d),(\d{3})\b(?!,)/, "$1$2");
  return (
    <Plot
      width={width}
      height={HEIGHT}
      margin={{ left: 66, right: 20 }}
      x={{ title: xTitle, domain, format: formatTick, isLog: kind === "length" }}
      y={{ title, domain: getDomain(groups) }}
    >
      {(x, y) => {
        const interquartileArea = area<GroupStatistics>(
          ({ covariateMean }) => x(covariateMean),
          ({ quartiles }) => y(quartiles[0]),
          ({ quartiles }) => y(quartiles[1]),
        );
        return (
          <>
            <path d={interquartileArea(groups) ?? ""} fill={COLOR} opacity={0.18} />
            <Lines series={[{ name, color: COLOR, points }]} x={x} y={y} />
            {groups.map(({ covariateMean, mean }) => (
              <circle key={covariateMean} cx={x(covariateMean)} cy={y(mean)} r={2.5} fill={COLOR} />
            ))}
          </>
        );
      }}
    </Plot>
  );
}

function CategoryPlot({ groups, title, width, isTruncated }: GroupPlotProps): ReactElement {
  const left = Math.min(190, 0.42 * width);
  return (
    <Plot
      width={width}
      height={HEIGHT}
      margin={{ left, top: 2, right: 20 }}
      x={{ title, domain: getDomain(groups) }}
      y={{ title: "", domain: [groups.length - 0.5, -0.5], ticks: [] }}
    >
      {(x, y) => (
        <g aria-hidden>
          <path d={`M${x(0)} ${y.range()[0]}V${y.range()[1]}`} stroke="var(--line-strong)" />
          {isTruncated && (
            <line
              x2={width}
              transform={`translate(0 ${y((groups.length - 1) / 2)})`}
              stroke="var(--muted)"
              strokeDasharray="2 4"
            />
          )}
          {groups.map(({ label = "", mean, quartiles: [low, high] }, row) => (
            <g key={row} transform={`translate(0 ${y(row)})`}>
              <text x={left - 10} dy="0.34em" textAnchor="end">
                {truncateToWidth(label, left - 12)}
                <title>{label}</title>
              </text>
              <rect
                x={x(low)}
                y={-5}
                width={Math.abs(x(high) - x(low))}
                height={10}
                rx={2}
                fill={COLOR}
                opacity={0.25}
              />
              <circle cx={x(mean)} r={4} fill={COLOR} />
            </g>
          ))}
        </g>
      )}
    </Plot>
  );
}
