import { greatest } from "d3";
import type { ReactElement } from "react";
import {
  comparePrecisions,
  RECALL_LEVELS,
  type RetrievalQuality,
} from "../../../engine/methods/search/retrieval.ts";
import type { Table } from "../../../formats/export/csv.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { useStreamingQuery } from "../../../state/use-streaming-query.ts";
import { createDimensionAxis } from "../../../ui/charts/dimension-axis.ts";
import { Lines, Rule, type Series } from "../../../ui/charts/marks.tsx";
import { Plot } from "../../../ui/charts/plot.tsx";
import { SeriesLegend } from "../../../ui/charts/series-legend.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatCount, formatFixed, formatPValue, pluralize } from "../../../ui/format.ts";
import { DataTable, type Column } from "../../../ui/table/data-table.tsx";
import type { ViewProps } from "../../../ui/view.tsx";
import type { CompletedEvaluation, PrecisionSweep } from "../queries/evaluation.ts";
import { CollectionCard, useCollection } from "./collection-card.tsx";
import { EvaluationMathematics } from "./mathematics.tsx";

type SweepProps = CompletedEvaluation & { sweep: PrecisionSweep };

const PAGE_SIZE = 10;

export function useEvaluateMode(isVisible: boolean, onSearch: (text: string) => void): ViewProps {
  const collection = useCollection();
  const request = isVisible ? collection : undefined;
  const evaluation = useQuery("search", "evaluateCollection", request);
  const { latest, isCurrent } = useStreamingQuery("search", "streamPrecisionSweep", request, {
    dependsOn: "vectors",
    isBackground: true,
  });
  const sweep = isCurrent ? latest! : { points: [], pendingCount: 1 };
  if (!evaluation) return {};
  const { lsa, keywords } = evaluation;
  const evaluated = lsa && keywords && { ...evaluation, lsa, keywords };
  return {
    summary: evaluated ? (
      <EvaluationSummary {...evaluated} sweep={sweep} />
    ) : evaluation.origin === "none" ? (
      `An evaluation needs queries with relevance judgements. Open both files${evaluation.fields.length > 0 ? ", or choose a metadata field" : ""}.`
    ) : (
      "No query has a relevant document in this corpus. The judgements must name queries and documents by their ids."
    ),
    mathematics: evaluated && <EvaluationMathematics {...evaluated} />,
    children: (
      <>
        <CollectionCard evaluation={evaluation} />
        {evaluated && (
          <>
            <div className="columns">
              <RecallFigure {...evaluated} />
              <PrecisionByKFigure {...evaluated} sweep={sweep} />
            </div>
            <QueryTable {...evaluated} onSearch={onSearch} />
          </>
        )}
      </>
    ),
  };
}

function EvaluationSummary(evaluated: SweepProps): ReactElement {
  const { k, queries, field, lsa, keywords, sweep } = evaluated;
  const { winner, pValue } = comparePrecisions(lsa.averagePrecisions, keywords.averagePrecisions);
  return (
    <>
      Over {pluralize(queries.length, "query", "queries")}
      {field !== undefined && ` judged by “${field}”`}, mean average precision is{" "}
      <strong>{formatFixed(lsa.meanAveragePrecision, 3)}</strong> for LSA at k = {k}, against{" "}
      <strong>{formatFixed(keywords.meanAveragePrecision, 3)}</strong> for weighted keywords.{" "}
      {winner
        ? `${winner === "first" ? "LSA is" : "Keywords are"} ahead on significantly more queries`
        : "Neither is ahead on significantly more queries"}{" "}
      (sign test, {formatPValue(pValue)}). {sweep.pendingCount === 0 && describeBestK(evaluated)}
    </>
  );
}

function describeBestK({ k, lsa, sweep: { points } }: SweepProps): string {
  const evaluatedPoints: PrecisionSweep["points"] = [[k, lsa], ...points];
  const [bestK, best] = greatest(evaluatedPoints, ([, quality]) => quality.meanAveragePrecision)!;
  if (bestK === k) return "No other k that was evaluated scores higher.";
  const { winner } = comparePrecisions(
    best.averagePrecisions,
    lsa.averagePrecisions,
    points.length,
  );
  return `The best of ${points.length} values of k is ${bestK}, with ${formatFixed(best.meanAveragePrecision, 3)}; corrected for that selection, it is ${winner === "first" ? "" : "not "}significantly better than k = ${k}.`;
}

function QueryTable(
  props: CompletedEvaluation & { onSearch: (text: string) => void },
): ReactElement {
  const { queries, lsa, keywords, onSearch } = props;
  const precisions = [lsa.averagePrecisions, keywords.averagePrecisions] as const;
  const rows = queries.map((query, index) => ({
    ...query,
    scores: precisions.map((values) => values[index]!),
  }));
  const { winCount, lossCount } = comparePrecisions(...precisions);
  const getTable = (): Table => ({
    columns: ["Query", "Text", "Relevant", "LSA", "Keywords"],
    rows: rows.map(({ id, label, relevant, scores }) => [id, label, relevant, ...scores]),
  });
  const scoreColumns = ["LSA", "Keywords"].map((header, index): Column<(typeof rows)[number]> => ({
    header,
    isNumeric: true,
    cell: ({ scores }) => {
      const text = formatFixed(scores[index]);
      return scores[index] > scores[1 - index] ? <strong>{text}</strong> : text;
    },
  }));
  return (
    <section className="card search-stack" aria-label="Average precision by query">
      <h2>
        Average precision by query{" "}
        <span className="muted search-legend">
          · LSA is ahead on {formatCount(winCount)} and behind on {formatCount(lossCount)}
        </span>
      </h2>
      <DataTable
        className="search-queries"
        rows={rows}
        columns={[
          { header: "Query", cell: ({ id }) => id },
          {
            header: "Text",
            cell: ({ label, searchText }) => (
              <button className="chip" title="Search for it" onClick={() => onSearch(searchText)}>
                {label || searchText}
              </button>
            ),
          },
          { header: "Relevant", isNumeric: true, cell: ({ relevant }) => formatCount(relevant) },
          ...scoreColumns,
        ]}
        paging={{ pageSize: PAGE_SIZE, resetKey: rows.length }}
        csv={{ fileName: "average-precision.csv", getTable }}
      />
    </section>
  );
}

const HEIGHT = 280;
const LSA = { name: "LSA", color: "var(--positive)" };
const KEYWORDS = { name: "Weighted keywords", color: "var(--muted)", isDashed: true };

function RecallFigure({ k, lsa, keywords }: CompletedEvaluation): ReactElement {
  const getCurve = ({ precision }: RetrievalQuality): Series["points"] =>
    RECALL_LEVELS.map((recall, level) => [recall, precision[level]]);
  const series = [
    { ...LSA, points: getCurve(lsa) },
    { ...KEYWORDS, points: getCurve(keywords) },
  ];
  return (
    <Figure
      title="Precision–recall curve"
      subtitle={`at k = ${k}`}
      table={{
        columns: ["recall", LSA.name, KEYWORDS.name],
        rows: series[0].points.map((point, level) => [...point, keywords.precision[level]]),
      }}
      footer={
        <span className="muted">
          The mean precision at recall 0.1 to 0.9 is {formatFixed(lsa.ninePointPrecision)} for LSA
          and {formatFixed(keywords.ninePointPrecision)} for keywords.
        </span>
      }
    >
      {(width) => (
        <>
          <SeriesLegend series={series} width={width} />
          <Plot
            width={width}
            height={HEIGHT}
            x={{ title: "recall", domain: [0, 1] }}
            y={{ title: "interpolated precision", domain: [0, 1] }}
          >
            {(x, y) => <Lines series={series} x={x} y={y} />}
          </Plot>
        </>
      )}
    </Figure>
  );
}

function PrecisionByKFigure({ k, lsa, keywords, sweep }: SweepProps): ReactElement {
  const { dimensions } = useSpace();
  const currentPrecision = lsa.meanAveragePrecision;
  const keywordPrecision = keywords.meanAveragePrecision;
  const sweepPoints = sweep.points.map(([sweepK, quality]): [number, number] => [
    sweepK,
    quality.meanAveragePrecision,
  ]);
  const points = [...new Map([...sweepPoints, [k, currentPrecision]])].sort(([a], [b]) => a - b);
  const series: Series[] = [
    { ...LSA, points: sweep.pendingCount > 0 ? sweepPoints : points },
    { ...KEYWORDS, points: [0.4, dimensions + 0.6].map((x) => [x, keywordPrecision]) },
  ];
  const maxPrecision = Math.max(keywordPrecision, ...points.map(([, precision]) => precision));
  return (
    <Figure
      title="Mean average precision across k"
      table={{
        columns: ["k", LSA.name, KEYWORDS.name],
        rows: points.map((point) => [...point, keywordPrecision]),
      }}
      footer={
        <span className="row muted">
          Drag to set k.
          {sweep.pendingCount > 0 && (
            <progress
              aria-label="Values of k evaluated"
              value={sweep.points.length}
              max={sweep.points.length + sweep.pendingCount}
            />
          )}
        </span>
      }
    >
      {(width) => (
        <>
          <SeriesLegend series={series} width={width} />
          <Plot
            width={width}
            height={HEIGHT}
            {...createDimensionAxis("retained dimensions, k", dimensions)}
            y={{ title: "mean average precision", domain: [0, Math.min(1.1, 1.2 * maxPrecision)] }}
          >
            {(x, y) => (
              <>
                <Rule value={k} x={x} y={y} label={`k = ${k}`} labelOffset={HEIGHT - 68} />
                <Lines series={series} x={x} y={y} />
                <circle cx={x(k)} cy={y(currentPrecision)} r={5} fill={LSA.color} />
              </>
            )}
          </Plot>
        </>
      )}
    </Figure>
  );
}
