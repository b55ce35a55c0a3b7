import { extent } from "d3";
import { useContext, type ReactElement } from "react";
import type { Table } from "../../../formats/export/csv.ts";
import type { Item } from "../../../state/schema.ts";
import { includesItem, useSelection } from "../../../state/selection.ts";
import { ItemLabel } from "../../../ui/charts/item-label.tsx";
import { measureTextWidth } from "../../../ui/charts/measure-text.ts";
import { Plot, type PlotAxis } from "../../../ui/charts/plot.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { FallbackContext } from "./fallback-example.tsx";

interface StripFigureProps {
  title: string;
  kind: Item["kind"];
  k: number;
  /** Each language's points, sorted by cosine, descending. */
  strips: { language: string; points: { id: string; cosine: number }[] }[];
  getFullTable?: () => Promise<Table>;
}

const MAX_LABEL_LENGTH = 18;

function truncateLabel(label: string): string {
  const letters = Array.from(label);
  return letters.length > MAX_LABEL_LENGTH
    ? `${letters.slice(0, MAX_LABEL_LENGTH - 1).join("")}…`
    : label;
}

/** Returns the y axis, height and left margin of a `Plot` with one row per language. */
export function getLanguageAxis(languages: string[]): {
  y: PlotAxis;
  height: number;
  left: number;
} {
  const names = languages.map(truncateLabel);
  return {
    y: {
      title: "",
      domain: [languages.length + 0.5, 0.5],
      ticks: names.map((_, row) => row + 1),
      format: (tick) => names[tick - 1],
    },
    height: 48 + languages.length * (languages.length > 4 ? 22 : 34),
    left: 12 + Math.max(...names.map((name) => measureTextWidth(name))),
  };
}

/** Strip plot of cosines by language, with a label on each maximum. */
export function StripFigure(props: StripFigureProps): ReactElement {
  const { title, kind, k, strips, getFullTable } = props;
  const isFallback = useContext(FallbackContext);
  const selection = useSelection();
  const [minCosine = 0] = extent(
    strips.flatMap(({ points }) => points.map(({ cosine }) => cosine)),
  );
  const { y, height, left } = getLanguageAxis(strips.map(({ language }) => language));
  const labels = strips.map(({ points }) => truncateLabel(points[0]?.id ?? ""));
  const right = 16 + Math.max(...labels.map((label) => measureTextWidth(label)));
  const pointCount = Math.max(...strips.map(({ points }) => points.length));
  const color = `var(--${kind})`;
  return (
    <Figure
      title={title}
      subtitle={`the ${pointCount} highest cosines at k = ${k}`}
      table={{
        columns: ["language", `nearest ${kind}`, "cosine"],
        rows: strips.map(({ language, points: [best] }) => [language, best?.id, best?.cosine]),
      }}
      getFullTable={getFullTable}
    >
      {(width) => (
        <Plot
          width={width}
          height={height}
          margin={{ left, right, top: 4 }}
          x={{ title: "cosine", domain: [Math.min(0, minCosine) - 0.02, 1] }}
          y={y}
        >
          {(xScale, yScale) =>
            strips.map(({ language, points }, row) => {
              const x = xScale(points[0]?.cosine ?? 0) + 10;
              const label = { x, dy: "0.34em", className: "halo", children: labels[row] };
              return (
                <g key={language} transform={`translate(0 ${yScale(row + 1)})`}>
                  {points.map(({ id, cosine }, rank) => (
                    // Keyed by rank, so that React reuses the elements when the query changes.
                    <circle
                      key={rank}
                      cx={xScale(cosine)}
                      r={rank === 0 ? 5 : 3.5}
                      fill={color}
                      fillOpacity={rank === 0 ? 1 : 0.28}
                      stroke={includesItem(selection, { kind, id }) ? "var(--text)" : undefined}
                      strokeWidth={2}
                    />
                  ))}
                  {points.length > 0 &&
                    (isFallback ? (
                      <text {...label} fill={color} />
                    ) : (
                      <ItemLabel {...label} item={{ kind, id: points[0].id }} />
                    ))}
                </g>
              );
            })
          }
        </Plot>
      )}
    </Figure>
  );
}
