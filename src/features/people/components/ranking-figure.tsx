import type { ReactElement } from "react";
import type { Table } from "../../../formats/export/csv.ts";
import { measureTextWidth } from "../../../ui/charts/measure-text.ts";
import { Plot } from "../../../ui/charts/plot.tsx";
import { SeriesLegend } from "../../../ui/charts/series-legend.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatCosine } from "../../../ui/format.ts";
import { correctionNames, PersonLabel } from "./person.tsx";

interface RankingFigureProps {
  title: string;
  subtitle: string;
  people: { name: string; cosine: number; uncorrected?: number }[];
  /** Unless it is "none", the uncorrected cosines are plotted too. */
  lengthCorrection?: keyof typeof correctionNames;
  getFullTable: () => Promise<Table>;
}

const ROW_HEIGHT = 25;
const MARGIN = { top: 4, bottom: 44, right: 46 };
const [CORRECTED_COLOR, UNCORRECTED_COLOR] = ["var(--positive)", "var(--line-strong)"];

/** Bar chart of people by cosine. */
export function RankingFigure(props: RankingFigureProps): ReactElement {
  const { people, lengthCorrection = "none", ...figure } = props;
  const isCorrected = lengthCorrection !== "none";
  const values = people.flatMap(({ cosine, uncorrected = 0 }) => [cosine, uncorrected]);
  const domain: [number, number] = [Math.min(...values, 0), Math.max(...values, 0.1)];
  const table = {
    columns: ["person", "cosine", ...(isCorrected ? ["uncorrected"] : [])],
    rows: people.map(({ name, cosine, uncorrected }) =>
      isCorrected ? [name, cosine, uncorrected] : [name, cosine],
    ),
  };
  const legend = [
    { name: correctionNames[lengthCorrection], color: CORRECTED_COLOR, isFilled: true },
    { name: correctionNames.none, color: UNCORRECTED_COLOR, isFilled: true },
  ];
  const maxNameWidth = Math.max(...people.map(({ name }) => measureTextWidth(name)));
  return (
    <Figure {...figure} table={table}>
      {(width) => {
        const labelWidth = Math.min(0.42 * width, maxNameWidth + 4);
        return (
          <>
            {isCorrected && <SeriesLegend series={legend} width={width} />}
            <Plot
              width={width}
              height={people.length * ROW_HEIGHT + MARGIN.top + MARGIN.bottom}
              margin={{ ...MARGIN, left: labelWidth + 8 }}
              x={{ title: "cosine", domain }}
              y={{ title: "", domain: [people.length - 0.5, -0.5], ticks: [] }}
            >
              {(x, y) => {
                const getBarExtent = (value: number): { x: number; width: number } => ({
                  x: x(Math.min(0, value)),
                  width: Math.abs(x(value) - x(0)),
                });
                return people.map(({ name, cosine, uncorrected }, rank) => (
                  <g key={name} transform={`translate(0 ${y(rank)})`}>
                    <PersonLabel
                      name={name}
                      maxWidth={labelWidth}
                      x={labelWidth}
                      textAnchor="end"
                    />
                    {isCorrected && uncorrected !== undefined && (
                      <rect
                        {...getBarExtent(uncorrected)}
                        y={5}
                        height={4}
                        fill={UNCORRECTED_COLOR}
                      />
                    )}
                    <rect
                      {...getBarExtent(cosine)}
                      y={isCorrected ? -9 : -7}
                      height={13}
                      rx={2}
                      fill={cosine < 0 ? "var(--negative)" : CORRECTED_COLOR}
                    />
                    <text
                      className="number"
                      x={x(Math.max(0, cosine)) + 6}
                      y={isCorrected ? 2 : 4}
                      aria-hidden
                    >
                      {formatCosine(cosine)}
                    </text>
                  </g>
                ));
              }}
            </Plot>
          </>
        );
      }}
    </Figure>
  );
}
