import { sum } from "d3";
import type { ReactElement } from "react";
import { selectTopK } from "../../../engine/space/top-k.ts";
import { getCorrelationPValue, isSignificant } from "../../../engine/statistics/significance.ts";
import { runQuery } from "../../../runtime/client.ts";
import type { Item } from "../../../state/schema.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { changeSettings } from "../../../state/workspaces.ts";
import { BarList } from "../../../ui/charts/bar-list.tsx";
import { createHistogramTable, Histogram } from "../../../ui/charts/histogram.tsx";
import { Rule } from "../../../ui/charts/marks.tsx";
import { SeriesLegend } from "../../../ui/charts/series-legend.tsx";
import { Checkbox } from "../../../ui/controls/fields.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import {
  formatCount,
  formatFixed,
  formatNumber,
  formatPercent,
  pluralize,
} from "../../../ui/format.ts";
import { InspectorPortal } from "../../../ui/inspector-slot.tsx";
import { Scatter } from "../../../ui/scatter/scatter.tsx";
import { TermChips } from "../../../ui/text/chips.tsx";
import { lengthCorrectionLabels } from "../../../ui/wording.ts";
import type { AblationResult, DimensionDetails } from "../queries/index.ts";

export function LoadingHistogram({ histograms, isTrimmed }: DimensionDetails): ReactElement {
  const series = histograms.map(({ dimension, bins }) => ({
    name: `dimension ${dimension}`,
    bins,
    color: dimension === 1 ? "var(--positive)" : "var(--muted)",
    isFilled: true,
  }));
  // The tick labels are long, so only one fits on each side of 0.
  const tick = Number((-0.65 * histograms[0].bins.from).toPrecision(1));
  return (
    <Figure
      title="Distribution of loadings"
      subtitle={isTrimmed ? "tails omitted" : undefined}
      table={createHistogramTable(series)}
    >
      {(width) => (
        <>
          <SeriesLegend series={series} width={width} />
          <Histogram
            width={width}
            height={270}
            margin={{ left: 66 }}
            series={series.toReversed()}
            xTitle="loading"
            xTicks={[-tick, 0, tick]}
            yTitle="terms"
          >
            {(x, y) => <Rule value={0} x={x} y={y} />}
          </Histogram>
        </>
      )}
    </Figure>
  );
}

export function DimensionPanel(props: DimensionDetails): ReactElement {
  const { dimension, signs, mean, deviation, highest, lowest } = props;
  const formatRounded = (value: number): string => formatNumber(Number(value.toFixed(7)));
  return (
    <InspectorPortal kind="Column of U" title={`Dimension ${dimension}`}>
      <dl className="facts">
        <dt>Positive loadings</dt>
        <dd>{formatCount(signs.positive)}</dd>
        <dt>Negative loadings</dt>
        <dd>{formatCount(signs.negative)}</dd>
        {signs.zero > 0 && (
          <>
            <dt>Zero, within rounding</dt>
            <dd>{formatCount(signs.zero)}</dd>
          </>
        )}
        <dt>Mean</dt>
        <dd>{formatRounded(mean)}</dd>
        <dt>Standard deviation</dt>
        <dd>{formatRounded(deviation)}</dd>
      </dl>
      <TermGroup title="Most positive" terms={highest} />
      {lowest.length > 0 && <TermGroup title="Most negative" terms={lowest} />}
    </InspectorPortal>
  );
}

function TermGroup({ title, terms }: { title: string; terms: string[] }): ReactElement {
  return (
    <>
      <h3>{title}</h3>
      <p className="row term-cloud">
        <TermChips terms={terms} />
      </p>
    </>
  );
}

export function PowerIterationFigure(props: { cosines: number[]; isTied: boolean }): ReactElement {
  const { cosines, isTied } = props;
  const bars = cosines.map((cosine, step) => ({
    label: step === 0 ? "all ones" : `after ${pluralize(step, "step")}`,
    value: cosine,
    text: formatFixed(cosine, 3),
    color: "var(--positive)",
  }));
  return (
    <Figure
      title="Power iteration"
      subtitle="cosine with dimension 1"
      table={{ columns: ["steps", "cosine with dimension 1"], rows: [...cosines.entries()] }}
      footer={
        <p>
          Start with the value 1 for every term. Each step multiplies by A Aᵀ: every document adds
          up its terms, and then every term adds up its documents, with the matrix’s weights. No
          weight is negative, so <strong>no sum ever is</strong>.{" "}
          {isTied
            ? "The steps converge to dimension 1 only if σ₁ is larger than σ₂, and here it is not."
            : "The steps converge to dimension 1, so it has no negative loading either. Any other dimension of the same terms is orthogonal to it, and so must have both signs."}
        </p>
      }
    >
      {(width) => <BarList bars={bars} width={width} />}
    </Figure>
  );
}

const LABELS = {
  term: {
    title: "Term frequency",
    axis: "fraction of all occurrences, %",
    higherCountSubject: "More frequent terms",
    covariateName: "frequency",
  },
  document: {
    title: "Document length",
    axis: "length in terms",
    higherCountSubject: "Longer documents",
    covariateName: "length",
  },
};

/** A correlation of smaller magnitude is described as weak. */
const MIN_MODERATE_CORRELATION = 0.3;

/** Plots dimension 1 against term frequency or document length. */
export function TrendFigure({ kind }: Pick<Item, "kind">): ReactElement | null {
  const space = useSpace();
  const trend = useQuery("first-dimension", "getTrend", { kind }, { dependsOn: "model" });
  if (!trend) return null;
  const { title, axis, higherCountSubject, covariateName } = LABELS[kind];
  const r = trend.correlation;
  const count = space[`${kind}s`];
  return (
    <Figure
      title={title}
      subtitle="against dimension 1"
      table={trend.table}
      getFullTable={() => runQuery(space, "first-dimension", "getTrendTable", { kind })}
      footer={
        r === undefined ? (
          <p>
            The correlation is not defined: every {kind} has the same {covariateName} or the same
            value.
          </p>
        ) : (
          <p>
            {!isSignificant(getCorrelationPValue(r, count))
              ? `With ${pluralize(count, kind)}, there is no significant association with ${covariateName}`
              : Math.abs(r) < MIN_MODERATE_CORRELATION
                ? `The association with ${covariateName} is weak`
                : `${higherCountSubject} have ${r > 0 ? "higher" : "lower"} values on dimension 1`}
            : the correlation is <strong>{formatFixed(r)}</strong>.
          </p>
        )
      }
    >
      {(width) => (
        <Scatter
          width={width}
          height={330}
          points={trend.points}
          x={{ title: axis }}
          y={{ title: `${kind === "term" ? "loading" : "coordinate"} on dimension 1` }}
        />
      )}
    </Figure>
  );
}

const MAX_OTHER_BARS = 6;

export function MeanWordFigure({ meanWordFractions: fractions }: AblationResult): ReactElement {
  const others = selectTopK(fractions, fractions.length, (index) => index > 0);
  const rest = others.length > MAX_OTHER_BARS + 1 ? others.splice(MAX_OTHER_BARS) : [];
  const entries = [0, ...others].map((x): [string, number] => [`dimension ${x + 1}`, fractions[x]]);
  if (rest.length > 0) entries.push([`${rest.length} others`, sum(rest, (x) => fractions[x])]);
  const bars = entries.map(([label, value], index) => {
    const color = index === 0 ? "var(--positive)" : "var(--muted)";
    return { label, value, color, text: formatPercent(value) };
  });
  return (
    <Figure
      title="Mean word vector by dimension"
      subtitle={`at k = ${fractions.length}`}
      table={{
        columns: ["dimension", "share of the mean word vector"],
        rows: Array.from(fractions, (fraction, index) => [index + 1, fraction]),
      }}
      footer={
        <p>
          The longer a text of random words is, the closer its direction is to the mean word vector.
          Dimension 1 accounts for <strong>{formatPercent(fractions[0])}</strong> of that vector’s
          squared norm. Leaving it out removes this component, and centring removes the whole
          vector.
        </p>
      }
    >
      {(width) => <BarList bars={bars} width={width} />}
    </Figure>
  );
}

export function AblationFigure({ size, cosines }: AblationResult): ReactElement {
  const { lengthRemedy, k } = useSpace().querySettings;
  const [included, omitted] = cosines;
  const series = cosines.map(({ bins }, index) => ({
    name: index === 0 ? "with dimension 1" : "without it",
    color: index === 0 ? "var(--positive)" : "var(--muted)",
    bins,
    isFilled: true,
  }));
  return (
    <Figure
      title="Effect of leaving out dimension 1"
      table={createHistogramTable(series)}
      footer={
        <>
          <p>
            Two texts of {size} random words have a mean cosine of{" "}
            <strong>{formatFixed(included.mean)}</strong> with dimension 1
            {omitted ? (
              <>
                {" "}
                and <strong>{formatFixed(omitted.mean)}</strong> without it.
                {k === 2 && " One dimension then remains, in which every cosine is 1 or −1."}
              </>
            ) : (
              ". Without it no dimension is left, so there is no cosine."
            )}
          </p>
          <Checkbox
            label={`${lengthCorrectionLabels["drop-first"]} in every view`}
            value={lengthRemedy === "drop-first"}
            onChange={(isOn) => changeSettings({ lengthRemedy: isOn ? "drop-first" : "none" })}
          />
        </>
      }
    >
      {(width) => (
        <>
          <SeriesLegend series={series} width={width} />
          <Histogram width={width} height={200} series={series} xTitle="cosine" yTitle="pairs" />
        </>
      )}
    </Figure>
  );
}
