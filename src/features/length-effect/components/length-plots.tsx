import { area, extent } from "d3";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import {
  getFractionAbove,
  getQuantile,
  hasSpread,
} from "../../../engine/statistics/distribution.ts";
import type { Table } from "../../../formats/export/csv.ts";
import { useSpace } from "../../../state/use-space.ts";
import { changeSettings } from "../../../state/workspaces.ts";
import { createPercentAxis } from "../../../ui/charts/dimension-axis.ts";
import { Lines, type Series } from "../../../ui/charts/marks.tsx";
import { Plot, type PlotAxis, type Scale } from "../../../ui/charts/plot.tsx";
import { SeriesLegend } from "../../../ui/charts/series-legend.tsx";
import { Slider } from "../../../ui/controls/fields.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatCosine, formatFixed, formatPercent } from "../../../ui/format.ts";
import { DataTable, type Column } from "../../../ui/table/data-table.tsx";
import { lengthCorrectionLabels, methodLabels } from "../../../ui/wording.ts";
import type { CorrectionCurve, LengthTable } from "../queries/index.ts";
import { CRITICAL_Z, formatWordCount, type CellProps } from "./length-effect-summary.tsx";
import { HU_FIGURE_2_MEANS } from "./table-figures.tsx";

type CurveValues = (number | undefined)[];

interface Curve extends Omit<Series, "points"> {
  /** One for each size. */
  values: CurveValues;
  hasDots?: boolean;
  /** Listed in the legend as an area, which the plot's `children` render. */
  isFilled?: boolean;
}

interface CurveFigureProps extends Omit<ComponentProps<typeof Figure>, "table" | "children"> {
  /** Default: the values of `curves`. */
  table?: Table;
  height: number;
  sizes: number[];
  curves: Curve[];
  xTitle?: string;
  y: PlotAxis;
  onDrag?: (size: number, y: number) => void;
  /** Drawn under the curves. */
  children?: (x: Scale, y: Scale) => ReactNode;
}

/** Plots `curves` against text length on a logarithmic axis, with a legend. */
function CurveFigure(props: CurveFigureProps): ReactElement {
  const { sizes, curves, xTitle = "words in each text", children, height, onDrag } = props;
  const { title, subtitle, hint, footer, table = createCurveTable(sizes, curves) } = props;
  const lines = curves.map((curve) => convertCurveToSeries(sizes, curve));
  const dots = lines
    .filter((_, index) => curves[index].hasDots)
    .flatMap(({ points, color }) => points.map(([size, value]) => ({ size, value, color })));
  const getXAxis = (width: number): PlotAxis => {
    const ticks = sizes.filter((_, index) => width >= 330 || index % 3 === 0);
    return { title: xTitle, domain: [1, sizes.at(-1)!], isLog: true, ticks };
  };
  return (
    <Figure {...{ title, subtitle, hint, footer, table }}>
      {(width) => (
        <>
          <SeriesLegend series={curves} width={width} />
          <Plot {...{ width, height, onDrag }} x={getXAxis(width)} y={props.y}>
            {(x, y) => (
              <>
                {children?.(x, y)}
                <Lines series={lines.toReversed()} x={x} y={y} />
                {dots.map(
                  ({ size, value, color }, index) =>
                    value !== undefined && (
                      <circle key={index} cx={x(size)} cy={y(value)} r={3.25} fill={color} />
                    ),
                )}
              </>
            )}
          </Plot>
        </>
      )}
    </Figure>
  );
}

function convertCurveToSeries(sizes: number[], { values, ...style }: Curve): Series {
  return { ...style, points: sizes.map((size, index) => [size, values[index]]) };
}

function createCurveTable(sizes: number[], curves: Pick<Curve, "name" | "values">[]): Table {
  return {
    columns: ["words", ...curves.map(({ name }) => name)],
    rows: sizes.map((size, index) => [size, ...curves.map(({ values }) => values[index])]),
  };
}

/** Returns an axis that includes 0, with its maximum rounded up to a tenth and at least 0.2. */
function getCosineAxis(curves: Curve[]): PlotAxis {
  const [min = 0, max = 0] = extent(
    curves.flatMap(({ values }) => values),
    (value) => value,
  );
  const upperBound = Math.max(0.2, Math.ceil(10 * max - 1e-6) / 10);
  return { title: "mean cosine", domain: [Math.min(0, min), upperBound] };
}

export function CurvesFigure({ table }: { table: LengthTable }): ReactElement {
  const { sizes, mean, predicted, sampler } = table;
  const getEqualLengthValues = (cells: CurveValues[]): CurveValues =>
    cells.map((row, index) => row[index]);
  const curves: Curve[] = [
    {
      name: "simulated",
      values: getEqualLengthValues(mean),
      color: "var(--positive)",
      hasDots: true,
    },
    {
      name: sampler === "passages" ? "predicted for random words" : "predicted",
      values: getEqualLengthValues(predicted),
      color: "var(--text)",
      isDashed: true,
    },
    { name: "Hu et al.", values: getEqualLengthValues(HU_FIGURE_2_MEANS), color: "var(--muted)" },
  ];
  const rows = mean.map((values, row) => ({ name: String(row), values, color: "var(--positive)" }));
  return (
    <CurveFigure
      title="Equal lengths"
      subtitle="faint lines: the table’s rows"
      {...{ sizes, curves }}
      height={333}
      xTitle="words in text A"
      y={getCosineAxis([...curves, ...rows])}
    >
      {(x, y) => (
        <g opacity={0.13}>
          <Lines series={rows.map((row) => convertCurveToSeries(sizes, row))} x={x} y={y} />
        </g>
      )}
    </CurveFigure>
  );
}

export interface ThresholdProps {
  threshold: number;
  onThresholdChange: (cosine: number) => void;
}

const FIXED_STYLE = { color: "var(--own)" };
const STANDARDIZED_STYLE = { name: "Eq. 12: z above 1.645", color: "var(--text)", isDashed: true };

export function ThresholdFigure(props: ThresholdProps & { table: LengthTable }): ReactElement {
  const { table, threshold, onThresholdChange } = props;
  const { sizes, diagonal } = table;
  const [low, high] = [0.05, 0.95].map((fraction) =>
    diagonal.map((cell) => cell && getQuantile(cell, fraction)),
  );
  const cutoffs = computeStandardizedThresholds(table).map(
    (cutoff) => cutoff && Math.min(1, cutoff),
  );
  const color = "color-mix(in srgb, var(--positive) 30%, transparent)";
  const band: Curve = { name: "90% of unrelated pairs", color, values: [], isFilled: true };
  const curves: Curve[] = [
    { ...FIXED_STYLE, name: "fixed threshold", values: sizes.map(() => threshold) },
    { ...STANDARDIZED_STYLE, values: cutoffs },
  ];
  const min = Math.min(0, ...low.map((value) => value ?? 0));
  return (
    <CurveFigure
      title="Fixed and standardised thresholds"
      hint="drag the threshold"
      table={createCurveTable(sizes, [
        { name: "5th percentile", values: low },
        { name: "95th percentile", values: high },
        ...curves,
      ])}
      footer={
        <Slider
          label="Fixed threshold"
          min={0}
          max={1}
          step={0.01}
          value={threshold}
          onChange={onThresholdChange}
        >
          {formatFixed(threshold)}
        </Slider>
      }
      sizes={sizes}
      curves={[...curves, band]}
      height={270}
      y={{ title: "cosine", domain: [min, 1] }}
      onDrag={(_, cosine) => onThresholdChange(cosine)}
    >
      {(x, y) => {
        const outline = area<number>(
          (size) => x(size),
          (_, index) => y(low[index]!),
          (_, index) => y(high[index]!),
        ).defined((_, index) => low[index] !== undefined);
        return (
          <>
            <path d={outline(sizes) ?? ""} fill={band.color} />
            <circle
              cx={x(2)}
              cy={y(threshold)}
              r={7}
              fill={FIXED_STYLE.color}
              style={{ touchAction: "none" }}
            />
          </>
        );
      }}
    </CurveFigure>
  );
}

export function FalsePositiveFigure({ table, threshold }: Omit<CellProps, "cell">): ReactElement {
  const { sizes, diagonal } = table;
  const fixedName = `cosine above ${formatFixed(threshold)}`;
  const fixedRates = diagonal.map((cell) => cell && getFractionAbove(cell, threshold));
  const standardizedRates = computeStandardizedThresholds(table).map((cutoff, index) =>
    cutoff === undefined ? undefined : getFractionAbove(diagonal[index]!, cutoff),
  );
  const curves: Curve[] = [
    { ...FIXED_STYLE, name: fixedName, values: fixedRates, hasDots: true },
    { ...STANDARDIZED_STYLE, values: standardizedRates },
  ];
  return (
    <CurveFigure
      title="False positive rate"
      subtitle="unrelated pairs above the threshold"
      {...{ sizes, curves }}
      footer={
        <p>
          The fixed threshold accepts <strong>{formatPercentRange(fixedRates)}</strong> of unrelated
          pairs.{" "}
          {formatPercentRange(standardizedRates) && (
            <>
              Eq. 12 accepts <strong>{formatPercentRange(standardizedRates)}</strong>, against a
              nominal 5%.
            </>
          )}
        </p>
      }
      height={289}
      y={createPercentAxis("false positive rate")}
    />
  );
}

/** Returns, for each length, the cosine at which z equals `CRITICAL_Z`. */
function computeStandardizedThresholds({ diagonal }: LengthTable): (number | undefined)[] {
  return diagonal.map((cell) =>
    cell && hasSpread(cell) ? cell.mean + CRITICAL_Z * cell.deviation : undefined,
  );
}

function formatPercentRange(fractions: (number | undefined)[]): string | undefined {
  const [min, max] = extent(fractions, (fraction) => fraction);
  if (min === undefined) return undefined;
  return [...new Set([min, max].map(formatPercent))].join(" to ");
}

type CorrectionStyle = Omit<Curve, "values"> & { description: string };
const CORRECTION_STYLES: Record<CorrectionCurve["name"], CorrectionStyle> = {
  plain: {
    name: "No correction",
    color: "var(--positive)",
    hasDots: true,
    description: "the uncorrected cosine",
  },
  "drop-first": {
    name: lengthCorrectionLabels["drop-first"],
    color: "var(--negative)",
    description: "removes the mean word vector’s component on dimension 1",
  },
  centre: {
    name: lengthCorrectionLabels.centre,
    color: "var(--text)",
    description: "subtracts the mean word vector, weighted by this corpus’s word frequencies",
  },
  document: {
    name: methodLabels.document,
    color: "var(--muted)",
    isDashed: true,
    description: "divides each dimension by its σ, which shrinks the first most",
  },
};

interface CorrectionsProps {
  sizes: number[];
  corrections: CorrectionCurve[];
}

export function LengthCorrections({ sizes, corrections }: CorrectionsProps): ReactElement {
  const curves = corrections.map(({ name, means }) => ({
    ...CORRECTION_STYLES[name],
    values: means,
  }));
  const { method, lengthRemedy } = useSpace().querySettings;
  const lastIndex = corrections[0].means.findLastIndex((mean) => mean !== undefined);
  const columns: Column<CorrectionCurve>[] = [
    {
      header: "Correction",
      cell: ({ name }) => (
        <>
          {CORRECTION_STYLES[name].name}
          <small className="muted">{CORRECTION_STYLES[name].description}</small>
        </>
      ),
    },
    {
      header: "Mean cosine",
      isNumeric: true,
      cell: ({ means }) => <strong>{formatCosine(means[lastIndex])}</strong>,
    },
    {
      header: "Setting",
      isNumeric: true,
      cell: ({ name, querySettings: settings }) => (
        <button
          className="button small"
          aria-label={`Use: ${CORRECTION_STYLES[name].name}`}
          aria-pressed={settings.method === method && settings.lengthRemedy === lengthRemedy}
          onClick={() => changeSettings(settings)}
        >
          Use
        </button>
      ),
    },
  ];
  return (
    <div className="columns">
      <CurveFigure
        title="Length corrections"
        subtitle="on the same texts"
        {...{ sizes, curves }}
        height={280}
        y={getCosineAxis(curves)}
      />
      <section
        className="card card-stack length-corrections"
        aria-label="Choose a length correction"
      >
        <h2>Mean cosine at {formatWordCount(sizes[lastIndex])}</h2>
        <DataTable isHeaderHidden columns={columns} rows={corrections} />
        <p className="muted">“Use” changes the setting for every view.</p>
      </section>
    </div>
  );
}
