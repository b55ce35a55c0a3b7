import { min } from "d3";
import type { ReactElement } from "react";
import { createDimensionAxis } from "../../../ui/charts/dimension-axis.ts";
import { Lines, type Series } from "../../../ui/charts/marks.tsx";
import { Plot } from "../../../ui/charts/plot.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatCosine, formatFixed } from "../../../ui/format.ts";
import type { Factors } from "../queries/index.ts";

export function CosineFigure({ factors }: { factors: Factors }): ReactElement {
  const { k, comparison, terms } = factors;
  const { before, rebuilt: reconstructed } = comparison;
  const current = reconstructed[k - 1];
  const points: Series["points"] = reconstructed.map(({ cosine }, index) => [index + 1, cosine]);
  const minCosine = min(points, ([, cosine]) => cosine) ?? 0;
  const minY = minCosine < -0.02 ? Math.floor(minCosine * 4) / 4 : -0.04;
  return (
    <Figure
      title="Cosine of the two reconstructed rows"
      table={{
        columns: ["k", "cosine", "Pearson r"],
        rows: [
          ["in A", before.cosine, before.correlation],
          ...reconstructed.map((row, index) => [index + 1, row.cosine, row.correlation]),
        ],
      }}
      footer={<SimilarityComparison {...factors} />}
    >
      {(width) => (
        <Plot
          width={width}
          height={terms.length > 8 ? 270 : 210}
          margin={{ left: 48, top: 20 }}
          {...createDimensionAxis("dimensions retained (drag to set k)", reconstructed.length)}
          y={{ title: "cosine", domain: [minY, 1] }}
        >
          {(x, y) => {
            const [left, right] = x.range();
            const labelDirection = x(k) > (left + right) / 2 ? -1 : 1;
            return (
              <g aria-hidden>
                {before.cosine !== undefined && (
                  <g transform={`translate(0 ${y(before.cosine)})`}>
                    <line x1={left} x2={right} stroke="var(--muted)" strokeDasharray="3 4" />
                    <text
                      className="tick halo"
                      x={labelDirection < 0 ? left + 2 : right}
                      y={-6}
                      textAnchor={labelDirection < 0 ? "start" : "end"}
                    >
                      in A: {formatFixed(before.cosine)}
                    </text>
                  </g>
                )}
                <Lines series={[{ name: "cosine", points, color: "var(--term)" }]} x={x} y={y} />
                <g transform={`translate(${x(k)} ${y(current.cosine ?? 0.5)})`} fill="var(--term)">
                  {current.cosine !== undefined && <circle r={5.5} />}
                  <text
                    className="halo"
                    x={9 * labelDirection}
                    y={labelDirection < 0 && (current.cosine ?? 0) > 0.3 ? 20 : -7}
                    textAnchor={labelDirection < 0 ? "end" : "start"}
                    fontWeight={600}
                  >
                    {formatCosine(current.cosine)} at k = {k}
                  </text>
                </g>
              </g>
            );
          }}
        </Plot>
      )}
    </Figure>
  );
}

function SimilarityComparison({ comparison, k }: Factors): ReactElement {
  const similarities = [comparison.before, comparison.rebuilt[k - 1]];
  return (
    <div className="row-similarity number" role="group" aria-label="Before and after">
      <span className="muted">Full rows</span> <span className="muted">in A</span>{" "}
      <span className="muted">at k = {k}</span> <span>Cosine</span>
      {similarities.map(({ cosine }, index) => (
        <span key={index}> {formatCosine(cosine, 3)}</span>
      ))}{" "}
      <span>Pearson r</span>
      {similarities.map(({ correlation }, index) => (
        <span key={index}>
          {" "}
          {correlation === undefined ? "no variance" : formatFixed(correlation, 3)}
        </span>
      ))}
    </div>
  );
}
