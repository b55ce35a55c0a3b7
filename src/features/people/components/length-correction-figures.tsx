import { range } from "d3";
import type { ReactElement } from "react";
import type { Table } from "../../../formats/export/csv.ts";
import { ColorLegend, MatrixImage } from "../../../ui/charts/matrix-image.tsx";
import { Plot } from "../../../ui/charts/plot.tsx";
import { SeriesLegend } from "../../../ui/charts/series-legend.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { capitalize, formatCosine, formatFixed } from "../../../ui/format.ts";
import type { NearestPeopleResult, SimilarityStatistics } from "../queries/nearest-people.ts";
import { correctionNames, formatPersonCount, showPerson } from "./person.tsx";

interface CorrectionFigureProps {
  result: NearestPeopleResult;
  getFullTable: () => Promise<Table>;
}

/** Returns the uncorrected statistics, followed by the corrected ones if there is a correction. */
function getConditions(
  result: NearestPeopleResult,
): (SimilarityStatistics & { name: string; color: string })[] {
  const { uncorrected, corrected, lengthCorrection } = result;
  const before = { ...uncorrected, name: correctionNames.none, color: "var(--muted)" };
  return lengthCorrection === "none"
    ? [before]
    : [before, { ...corrected, name: correctionNames[lengthCorrection], color: "var(--positive)" }];
}

export function MeanCosineByLengthFigure(props: CorrectionFigureProps): ReactElement {
  const { result, getFullTable } = props;
  const { person, personCount, corrected, uncorrected } = result;
  const conditions = getConditions(result);
  const points = conditions.flatMap((condition) => condition.points);
  const lengths = points.map(({ length }) => length);
  const domain: [number, number] = [Math.min(...lengths) / 1.3, Math.max(...lengths) * 1.3];
  const minValue = Math.min(0, ...points.map(({ meanCosine }) => meanCosine!));
  const uncorrectedByName = new Map(
    uncorrected.points.map(({ name, meanCosine }) => [name, meanCosine]),
  );
  const legend = conditions
    .toReversed()
    .map(({ name, color, correlation, isCorrelationSignificant }) => ({
      name:
        correlation === undefined
          ? name
          : `${name}, r = ${formatFixed(correlation)}${isCorrelationSignificant ? "" : " (not significant)"}`,
      color,
      isFilled: true,
    }));
  return (
    <Figure
      title="Mean cosine by amount written"
      subtitle={
        corrected.points.length < personCount
          ? `${corrected.points.length} of ${formatPersonCount(personCount)}`
          : "one point per person"
      }
      table={{
        columns: ["person", "tokens", "mean cosine", "uncorrected"],
        rows: corrected.points.map(({ name, length, meanCosine }) => [
          name,
          length,
          meanCosine,
          uncorrectedByName.get(name),
        ]),
      }}
      getFullTable={getFullTable}
    >
      {(width) => (
        <>
          <SeriesLegend series={legend} width={width} />
          <Plot
            width={width}
            height={298}
            margin={{ right: 22 }}
            x={{ title: "tokens written", domain, isLog: true, ticks: getLogTicks(...domain) }}
            y={{ title: "mean cosine with the others", domain: [minValue - 0.05, 1] }}
          >
            {(x, y) =>
              conditions.map((condition) => (
                <g
                  key={condition.name}
                  fill={condition.color}
                  fillOpacity={0.65}
                  cursor="pointer"
                  aria-hidden
                >
                  {condition.points.map(({ name, length, meanCosine }) => (
                    <circle
                      key={name}
                      cx={x(length)}
                      cy={y(meanCosine!)}
                      r={name === person.name ? 6 : 3.5}
                      stroke={name === person.name ? "var(--text)" : undefined}
                      strokeWidth={2}
                      onClick={() => showPerson(name)}
                    >
                      <title>{`${name}: ${formatCosine(meanCosine)}`}</title>
                    </circle>
                  ))}
                </g>
              ))
            }
          </Plot>
        </>
      )}
    </Figure>
  );
}

/** Returns the densest of the sequences 1-2-5, 1-3 and 1 that has at most four ticks. */
function getLogTicks(minValue: number, maxValue: number): number[] {
  const choices = [[1, 2, 5], [1, 3], [1]].map((steps) =>
    range(10)
      .flatMap((power) => steps.map((step) => step * 10 ** power))
      .filter((tick) => tick >= minValue && tick <= maxValue),
  );
  return choices.find((ticks) => ticks.length <= 4) ?? choices[2];
}

const GAP = 20;
const HEADER_HEIGHT = 22;
const MAX_PANEL_SIZE = 330;

export function PairwiseCosinesFigure(props: CorrectionFigureProps): ReactElement {
  const { result, getFullTable } = props;
  const { matrixNames, personCount, corrected } = result;
  const conditions = getConditions(result);
  const scope =
    matrixNames.length < personCount
      ? `the ${matrixNames.length} most prolific people`
      : "all pairs";
  return (
    <Figure
      title="Effect of length correction"
      subtitle={`cosines of ${scope}, with rows and columns in corpus order`}
      table={{
        columns: ["person", ...matrixNames],
        rows: matrixNames.map((name, row) => [name, ...corrected.cells[row]]),
      }}
      getFullTable={getFullTable}
    >
      {(width) => {
        const panelSize = Math.min(MAX_PANEL_SIZE, (width - GAP) / 2);
        const totalWidth = conditions.length * (panelSize + GAP) - GAP;
        const left = (width - totalWidth) / 2;
        return (
          <svg width={width} height={HEADER_HEIGHT + panelSize + 28} aria-hidden>
            {conditions.map(({ name, cells }, index) => (
              <g
                key={name}
                transform={`translate(${left + index * (panelSize + GAP)} ${HEADER_HEIGHT})`}
              >
                <text y={-8}>{capitalize(name)}</text>
                <MatrixImage cells={cells} maxMagnitude={1} width={panelSize} height={panelSize} />
              </g>
            ))}
            <ColorLegend
              x={left + totalWidth}
              y={HEADER_HEIGHT + panelSize + 16}
              maxMagnitude={1}
              isSigned
            />
          </svg>
        );
      }}
    </Figure>
  );
}
