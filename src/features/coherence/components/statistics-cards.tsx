import type { ReactElement } from "react";
import type { MeanAndDeviation } from "../../../engine/methods/coherence/coherence.ts";
import { computeBins } from "../../../engine/statistics/distribution.ts";
import { Card } from "../../../ui/card.tsx";
import { Histogram, createHistogramTable } from "../../../ui/charts/histogram.tsx";
import { Rule } from "../../../ui/charts/marks.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatCount, formatFixed } from "../../../ui/format.ts";
import { fallbackColor } from "../../../ui/palette.ts";
import { DataTable } from "../../../ui/table/data-table.tsx";
import type { CoherenceResult } from "../queries/index.ts";

/** The means and standard deviations that Coh-Metrix reports. */
export function IndicesCard(result: CoherenceResult): ReactElement {
  const { summaries, withinParagraphs, acrossParagraphs } = result;
  const { sentences, paragraphs } = summaries;
  const indices: [name: string, MeanAndDeviation | undefined, shuffled?: number][] = [
    ["Sentence to sentence", sentences.cosine, sentences.shuffledMean],
    ["At paragraph breaks", acrossParagraphs],
    ["Pairs in a paragraph", withinParagraphs],
    ["Paragraph to paragraph", paragraphs.cosine, paragraphs.shuffledMean],
    ["Sentences’ word overlap", sentences.overlap],
    ["Paragraphs’ word overlap", paragraphs.overlap],
  ];
  const rows = indices.flatMap(
    ([name, statistics, shuffled]): [string, number, number, number | undefined][] =>
      statistics ? [[name, statistics.mean, statistics.deviation, shuffled]] : [],
  );
  const table = { columns: ["Index", "Mean", "Deviation", "Shuffled"], rows };
  return (
    <Card title="Coherence indices" subtitle="modelled on Coh-Metrix">
      <DataTable
        className="coherence-indices"
        rows={rows}
        csv={{ fileName: "coherence-indices.csv", getTable: () => table }}
        columns={[
          { header: "Index", cell: ([name]) => name },
          { header: "Mean", isNumeric: true, cell: (row) => formatFixed(row[1]) },
          { header: "SD", isNumeric: true, cell: (row) => formatFixed(row[2]) },
          {
            header: "Shuffled",
            isNumeric: true,
            cell: (row) => row[3] !== undefined && formatFixed(row[3]),
          },
        ]}
      />
    </Card>
  );
}

export function ShufflesFigure(props: CoherenceResult & { onShuffle: () => void }): ReactElement {
  const { level, summaries, shuffles, onShuffle } = props;
  const { values } = shuffles!.means;
  const observedMean = summaries[level].cosine!.mean;
  const minValue = Math.min(observedMean, values[0]);
  const maxValue = Math.max(observedMean, values.at(-1)!);
  const padding = Math.max(0.01, 0.08 * (maxValue - minValue));
  const bins = computeBins(values, [minValue - padding, maxValue + padding], 40);
  const series = [{ name: "shuffles", bins, color: fallbackColor }];
  return (
    <Figure
      title="Permutation test"
      subtitle={`${formatCount(values.length)} random orders`}
      table={createHistogramTable(series)}
      footer={
        <button className="button small" onClick={onShuffle}>
          Shuffle again
        </button>
      }
    >
      {(width) => (
        <Histogram
          width={width}
          height={210}
          series={series}
          xTitle="mean adjacent cosine"
          yTitle="random orders"
        >
          {(x, y) => (
            <Rule
              value={observedMean}
              x={x}
              y={y}
              color="var(--positive)"
              label={`Observed: ${formatFixed(observedMean)}`}
            />
          )}
        </Histogram>
      )}
    </Figure>
  );
}
