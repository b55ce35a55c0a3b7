import { useState, type ReactElement } from "react";
import type { QueryParameters } from "../../../runtime/query-types.ts";
import { useQuery } from "../../../state/use-query.ts";
import { BarList } from "../../../ui/charts/bar-list.tsx";
import { Lines, type Series } from "../../../ui/charts/marks.tsx";
import { Plot } from "../../../ui/charts/plot.tsx";
import { SeriesLegend } from "../../../ui/charts/series-legend.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatCount, formatFixed, formatPercent } from "../../../ui/format.ts";
import { categoryColors, fallbackColor } from "../../../ui/palette.ts";
import type { HeldOutScores, MethodScore, RetrievalMethod } from "../queries/held-out-test.ts";
import { getLanguageAxis } from "./strip-figure.tsx";

const METHODS: { method: RetrievalMethod; name: string; color: string }[] = [
  { method: "aligned", name: "LSA, aligned", color: "var(--positive)" },
  { method: "unaligned", name: "LSA, unaligned", color: categoryColors[7] },
  { method: "keywords", name: "Keywords", color: "var(--muted)" },
];
const BASELINE_SERIES = { name: "Chance", color: fallbackColor, isDashed: true };

function getScoredMethods({ byMethod }: HeldOutScores): ((typeof METHODS)[number] & MethodScore)[] {
  return METHODS.flatMap((entry) => {
    const score = byMethod[entry.method];
    return score ? { ...entry, ...score } : [];
  });
}

export function TopOneAccuracyFigure({ scores }: { scores: HeldOutScores }): ReactElement {
  const methods = getScoredMethods(scores);
  const [{ chance }] = methods;
  const bars = [...methods, { ...BASELINE_SERIES, accuracy: chance }].map(
    ({ name, color, accuracy }) => {
      return { label: name, value: accuracy, text: formatPercent(accuracy), color };
    },
  );
  return (
    <Figure
      title="Top-1 accuracy"
      subtitle={`of ${formatCount(scores.pairCount)} held-out pairs`}
      table={{
        columns: ["method", "share ranked first", "ranked first", "mean reciprocal rank"],
        rows: [
          ...methods.map((entry) => [
            entry.name,
            entry.accuracy,
            entry.found,
            entry.meanReciprocalRank,
          ]),
          [BASELINE_SERIES.name, chance, undefined, undefined],
        ],
      }}
      footer={
        <p className="muted">
          In the unaligned space, the same texts are separate documents, linked only by shared
          terms. Mean reciprocal rank:{" "}
          {methods
            .map((entry) => `${formatFixed(entry.meanReciprocalRank)} ${entry.method}`)
            .join(", ")}
          .
        </p>
      }
    >
      {(width) => <BarList bars={bars} width={width} maxValue={1} />}
    </Figure>
  );
}

export function TopNAccuracyFigure({ scores }: { scores: HeldOutScores }): ReactElement {
  const methods = getScoredMethods(scores);
  const ranks = methods[0].topNAccuracy.map((_, index) => index + 1);
  const series: Series[] = [
    ...methods.map(({ name, color, topNAccuracy }) => ({
      name,
      color,
      points: ranks.map((rank): [number, number] => [rank, topNAccuracy[rank - 1]]),
    })),
    { ...BASELINE_SERIES, points: ranks.map((rank) => [rank, rank / scores.pairCount]) },
  ];
  return (
    <Figure
      title="Top-n accuracy"
      table={{
        columns: ["among the first", ...series.map(({ name }) => name)],
        rows: ranks.map((rank) => [rank, ...series.map(({ points }) => points[rank - 1][1])]),
      }}
    >
      {(width) => (
        <>
          <SeriesLegend series={series} width={width} />
          <Plot
            width={width}
            height={190}
            x={{ title: "rank cutoff, n", domain: [1, ranks.length], isInteger: true }}
            y={{ title: "accuracy", domain: [0, 1], format: formatPercent }}
          >
            {(x, y) => <Lines series={series} x={x} y={y} />}
          </Plot>
        </>
      )}
    </Figure>
  );
}

export function ByLanguageFigure(props: {
  request: QueryParameters<"languages", "getScoresByLanguage"> | undefined;
}): ReactElement | null {
  const latest = useQuery("languages", "getScoresByLanguage", props.request);
  const [result, setResult] = useState(latest);
  if (latest && latest !== result && latest.rows.length > 0) setResult(latest);
  if (!result) return null;
  const { y, height, left } = getLanguageAxis(result.rows.map(({ to }) => to));
  return (
    <Figure
      title="Accuracy by target language"
      subtitle={`queries in ${result.from}`}
      table={{
        columns: ["language", ...METHODS.map(({ name }) => name)],
        rows: result.rows.map(({ to, accuracy }) => [
          to,
          ...METHODS.map(({ method }) => accuracy[method]),
        ]),
      }}
    >
      {(width) => (
        <>
          <SeriesLegend
            series={METHODS.map((entry) => ({ ...entry, isFilled: true }))}
            width={width}
          />
          <Plot
            width={width}
            height={height}
            margin={{ left: left + 6, top: 4, right: 22 }}
            x={{ title: "top-1 accuracy", domain: [-0.02, 1], format: formatPercent }}
            y={y}
          >
            {(xScale, yScale) =>
              result.rows.flatMap(({ to, accuracy }, row) =>
                METHODS.map(({ method, color }, methodIndex) => {
                  const value = accuracy[method];
                  // The radii differ, so that equal scores remain visible.
                  const dot = { cy: yScale(row + 1), r: [7.5, 5.5, 3.5][methodIndex], fill: color };
                  return (
                    value !== undefined && <circle key={to + method} cx={xScale(value)} {...dot} />
                  );
                }),
              )
            }
          </Plot>
        </>
      )}
    </Figure>
  );
}
