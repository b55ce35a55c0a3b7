import { max } from "d3";
import { memo } from "react";
import { openExample } from "../../../state/workspaces.ts";
import { noBaselineReasons, samplerLabels } from "../../../ui/baseline-wording.ts";
import { Card } from "../../../ui/card.tsx";
import { Rule } from "../../../ui/charts/marks.tsx";
import { Plot } from "../../../ui/charts/plot.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { capitalize, formatCount, formatFixed } from "../../../ui/format.ts";
import type { PairDetails } from "../queries/index.ts";

/** Memoized on the query result, so that a keystroke renders it once. */
export const BaselineFigure = memo(function BaselineFigure({ details }: { details: PairDetails }) {
  const { cosine, chance: baseline, baselineBins: bins, lengths, whyNoChance } = details;
  if (cosine === undefined || !baseline || !bins) {
    return (
      <Card title="Random baseline">
        <p>
          The baseline is the distribution of cosines between unrelated texts of the same lengths.{" "}
          {whyNoChance ? noBaselineReasons[whyNoChance] : "These two texts have no cosine."}
        </p>
        {whyNoChance === "corpus too small" && (
          <div>
            <button className="button" onClick={() => openExample("state-of-the-union")}>
              Open State of the Union
            </button>
          </div>
        )}
      </Card>
    );
  }
  return (
    <Figure
      title="Random baseline"
      table={{
        columns: ["cosine from", "to", "share of chance pairs"],
        rows: bins.map(({ from, to, fraction }) => [from, to, fraction]),
      }}
      footer={
        <p className="muted">
          {capitalize(samplerLabels[baseline.sampler])} of{" "}
          {lengths
            .map((length) => formatCount(Math.min(length, baseline.heldLength ?? length)))
            .join(" and ")}{" "}
          terms: mean {formatFixed(baseline.mean, 3)}, standard deviation{" "}
          {formatFixed(baseline.deviation, 3)}.
          {baseline.heldLength !== undefined &&
            " The corpus has too few longer passages, so the baseline uses this shorter length."}
        </p>
      }
    >
      {(width) => (
        <Plot
          width={width}
          height={236}
          x={{ title: "LSA cosine", domain: [bins[0].from, bins.at(-1)!.to] }}
          y={{
            title: "fraction of unrelated pairs",
            domain: [0, 1.2 * max(bins, ({ fraction }) => fraction)!],
            format: (fraction) => `${Math.round(100 * fraction)}%`,
          }}
        >
          {(x, y) => (
            <>
              {bins.map(({ from, to, fraction }) => (
                <rect
                  key={from}
                  x={x(from)}
                  y={y(fraction)}
                  width={x(to) - x(from) - 1}
                  height={y(0) - y(fraction)}
                  fill="var(--line-strong)"
                />
              ))}
              <Rule
                value={cosine}
                x={x}
                y={y}
                color="var(--own)"
                label={`${formatFixed(cosine)}, z = ${formatFixed(baseline.z, 1)}`}
              />
            </>
          )}
        </Plot>
      )}
    </Figure>
  );
});
