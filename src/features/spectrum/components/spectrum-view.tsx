import type { ReactElement } from "react";
import type { Spectrum } from "../../../engine/methods/matrix/spectrum.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { changeSettings } from "../../../state/workspaces.ts";
import { Card } from "../../../ui/card.tsx";
import { BarList } from "../../../ui/charts/bar-list.tsx";
import { createDimensionAxis, createPercentAxis } from "../../../ui/charts/dimension-axis.ts";
import { LineLabels, Lines, Rule, type Series } from "../../../ui/charts/marks.tsx";
import { Plot } from "../../../ui/charts/plot.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatCount, formatNumber, formatPercent, pluralize } from "../../../ui/format.ts";
import { Formula, toTexNumber } from "../../../ui/formula.tsx";
import { DataTable } from "../../../ui/table/data-table.tsx";
import { View } from "../../../ui/view.tsx";
import { RULE_LABELS, ScreePlot } from "./scree-plot.tsx";
import "./spectrum.css";

interface SpectrumProps {
  spectrum: Spectrum;
  k: number;
}

export default function SpectrumView(): ReactElement {
  const space = useSpace();
  const spectrum = useQuery("spectrum", "spectrum", {}, { dependsOn: "model" });
  if (!spectrum) return <View />;
  const props = { spectrum, k: Math.min(space.k, spectrum.singularValues.length) };
  return (
    <View summary={<SpectrumSummary {...props} />} mathematics={<SpectrumMathematics {...props} />}>
      <ScreePlot {...props} />
      <div className="columns">
        <SumOfSquaresFigure {...props} />
        <RulesCard {...props} />
      </div>
      <StorageFigure {...props} />
    </View>
  );
}

function SpectrumSummary({ spectrum: { kept: retained, stored }, k }: SpectrumProps): ReactElement {
  const storedCount = k * stored.perDimension;
  return (
    <>
      {k === 1 ? "One dimension retains" : `${formatCount(k)} dimensions retain`}{" "}
      <strong>{formatPercent(retained[k - 1])}</strong> of the sum of squares
      {k > 1 && (
        <>
          , and the first alone <strong>{formatPercent(retained[0])}</strong>
        </>
      )}
      . {k === 1 ? "It takes" : "They take"} <strong>{formatCount(storedCount)}</strong> numbers to
      store, against {pluralize(stored.sparse, "non-zero cell")}
      {storedCount >= stored.sparse ? ": LSA reduces dimensionality, not memory use." : "."}
    </>
  );
}

function SpectrumMathematics({ spectrum, k }: SpectrumProps): ReactElement {
  const { kept: retained, error, squaredNorm, stored } = spectrum;
  const [sum, total] = [retained[k - 1] * squaredNorm, squaredNorm].map((value) =>
    toTexNumber(formatNumber(value, 4)),
  );
  const fraction = toTexNumber(formatPercent(retained[k - 1]));
  return (
    <>
      <p>
        The squares of all the singular values add up to the squares of all the cells, so each
        dimension accounts for a definite fraction of that sum of squares. This is not “explained
        variance”, because nothing is centred.
      </p>
      <Formula
        tex={String.raw`\text{retained} = \frac{\sum_{x=1}^{${k}} \sigma_x^2}{\|A\|_F^2} = \frac{${sum}}{${total}} = ${fraction}`}
      />
      <p>No matrix of rank {k} is closer to A than the reconstruction. Its relative error is</p>
      <Formula
        tex={String.raw`\frac{\|A - A_k\|_F}{\|A\|_F} = \sqrt{1 - \text{retained}} = ${toTexNumber(formatPercent(error[k - 1]))}`}
      />
      <p>Each dimension stores a number for every term, one for every document, and its σ:</p>
      <Formula
        tex={`k\\,(m + n + 1) = ${k} \\times ${toTexNumber(formatCount(stored.perDimension))} = ${toTexNumber(formatCount(k * stored.perDimension))}`}
      />
    </>
  );
}

function SumOfSquaresFigure({ spectrum, k }: SpectrumProps): ReactElement {
  const { kept: retained, error } = spectrum;
  const toPoints = (values: number[]): Series["points"] => values.map((value, i) => [i + 1, value]);
  const series = [
    { name: "retained", color: "var(--positive)", points: toPoints(retained) },
    { name: "error", color: "var(--muted)", points: toPoints(error), isDashed: true },
  ];
  return (
    <Figure
      title="Sum of squares retained and relative error"
      subtitle={`${formatPercent(retained[k - 1])} and ${formatPercent(error[k - 1])} at k = ${k}`}
      table={{
        columns: ["k", "fraction retained", "relative error"],
        rows: retained.map((fraction, index) => [index + 1, fraction, error[index]]),
      }}
    >
      {(width) => (
        <Plot
          width={width}
          height={250}
          margin={{ right: 68, left: 64 }}
          {...createDimensionAxis("dimensions retained, k", retained.length)}
          y={createPercentAxis("fraction")}
        >
          {(x, y) => (
            <>
              <Rule value={k} x={x} y={y} />
              <Lines series={series} x={x} y={y} />
              <LineLabels series={series} x={x} y={y} />
              {series.map(({ name, color, points }) => (
                <circle key={name} cx={x(k)} cy={y(points[k - 1][1]!)} r={5} fill={color} />
              ))}
            </>
          )}
        </Plot>
      )}
    </Figure>
  );
}

function RulesCard({ spectrum, k }: SpectrumProps): ReactElement {
  return (
    <Card title="Rules of thumb for k" className="rules">
      <DataTable
        isHeaderHidden
        rows={spectrum.rules}
        columns={[
          {
            header: "Rule",
            cell: ({ rule }) => (
              <>
                {RULE_LABELS[rule].name}{" "}
                <span className="muted">· {RULE_LABELS[rule].description}</span>
              </>
            ),
          },
          {
            header: "k",
            isNumeric: true,
            cell: (rule) =>
              rule.k === undefined ? (
                <span className="muted">over {spectrum.singularValues.length}</span>
              ) : (
                <button
                  className="button small"
                  aria-pressed={rule.k === k}
                  onClick={() => changeSettings({ k: rule.k })}
                >
                  k = {rule.k}
                </button>
              ),
          },
        ]}
      />
      <p className="muted">
        These rules seldom agree, and none measures meaning. Choose the k that performs best on your
        task.
      </p>
    </Card>
  );
}

function StorageFigure({ spectrum, k }: SpectrumProps): ReactElement {
  const { dense, sparse, perDimension } = spectrum.stored;
  const bars = [
    { label: "The matrix, every cell", value: dense, color: "var(--line-strong)" },
    { label: "The matrix, non-zero cells only", value: sparse, color: "var(--line-strong)" },
    { label: `U, Σ and V at k = ${k}`, value: k * perDimension, color: "var(--positive)" },
  ].map((bar) => ({ ...bar, text: formatCount(bar.value) }));
  return (
    <Figure
      title="Numbers stored"
      subtitle="a sparse matrix also records the index of each value"
      table={{ columns: ["form", "numbers"], rows: bars.map(({ label, value }) => [label, value]) }}
    >
      {(width) => <BarList width={width} bars={bars} />}
    </Figure>
  );
}
