import { min } from "d3";
import type { ReactElement, ReactNode } from "react";
import { MIN_PAIR_COUNT } from "../../../engine/methods/synonyms/rated-pairs.ts";
import { isSignificant } from "../../../engine/statistics/significance.ts";
import { examplePairs } from "../../../examples/synonyms.ts";
import { runQuery } from "../../../runtime/client.ts";
import { useSpace } from "../../../state/use-space.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { Card } from "../../../ui/card.tsx";
import { ColumnSelect, DataField } from "../../../ui/controls/data-field.tsx";
import { Select } from "../../../ui/controls/fields.tsx";
import {
  defineTextField,
  ExampleSource,
  useExampleGroup,
  withMode,
} from "../../../ui/example-group.tsx";
import {
  formatCount,
  formatFixed,
  formatNumber,
  formatPValue,
  pluralize,
} from "../../../ui/format.ts";
import { DataTable, type Column } from "../../../ui/table/data-table.tsx";
import { usePageOffset } from "../../../ui/table/pager.tsx";
import { Chip } from "../../../ui/text/chips.tsx";
import { MissingDocumentsNote } from "../../../ui/text/missing-documents-note.tsx";
import type { ViewProps } from "../../../ui/view.tsx";
import { synonymsState } from "../definition.ts";
import type { PairOperand, Ratings, ScoredRatedPair } from "../queries/ratings.ts";
import { PairsMathematics } from "./mathematics.tsx";
import { describeInputError, useLastValidQuery } from "./mode-input.ts";
import { AcrossKFigure } from "./plots.tsx";
import { RatingScatterFigure } from "./rating-scatter-figure.tsx";
import { formatWordList } from "./words.tsx";

const PAGE_SIZE = 8;
const sourceLabels = {
  texts: "words or texts",
  corpus: "ids of this corpus’s documents",
  file: "ids of texts in a second file",
};
const columnLabels = { a: "First", b: "Second", rating: "Rating" };

const correlationSeries = [
  { measure: "spearman", name: "Spearman’s ρ", color: "var(--positive)" },
  { measure: "pearson", name: "Pearson’s r", color: "var(--muted)", isDashed: true },
] as const;

const pairColumns: Column<ScoredRatedPair>[] = [
  { header: "First", cell: ({ a }) => <OperandLabel {...a} /> },
  { header: "Second", cell: ({ b }) => <OperandLabel {...b} /> },
  { header: "Rating", isNumeric: true, cell: ({ rating }) => formatNumber(rating, 4) },
  { header: "Rating rank", isNumeric: true, cell: (pair) => formatNumber(pair.ratingRank, 6) },
  { header: "Cosine", isNumeric: true, cell: ({ cosine }) => formatFixed(cosine) },
  { header: "Cosine rank", isNumeric: true, cell: (pair) => formatNumber(pair.cosineRank, 6) },
];

export function usePairsMode(isActive: boolean): ViewProps {
  const space = useSpace();
  const group = useExampleGroup({
    space: "general-english",
    fields: {
      pairs: defineTextField(synonymsState.pairs, examplePairs.trim()),
      namedTexts: defineTextField(synonymsState.namedTexts, ""),
    },
    dependentFields: [synonymsState.pairSource, synonymsState.pairColumns],
  });
  const { pairs: data, namedTexts } = group.fields;
  const [source, setSource] = useStateField(synonymsState.pairSource);
  const [columns, setColumns] = useStateField(synonymsState.pairColumns);
  const text = isActive ? data.value : undefined;
  const request =
    text === undefined ? undefined : { text, namedTexts: namedTexts.value!, source, columns };
  const [offset, setOffset] = usePageOffset([space.id, request]);
  const rows: [number, number] = [offset, offset + PAGE_SIZE];
  const [ratings, errorMessage] = useLastValidQuery("getRatings", request && { ...request, rows });
  const [curve = []] = useLastValidQuery("getCorrelationCurve", request);
  if (!request || !(ratings ?? errorMessage)) return {};

  const getFullTable = errorMessage
    ? undefined
    : () => runQuery(space, "synonyms", "getRatingsTable", request);
  // The source and column overrides apply only to the previous file.
  const replacePairs = (texts: string): void => {
    setSource(undefined);
    setColumns(undefined);
    data.replace(texts);
  };
  const minCorrelation = min(
    [ratings, ...curve].flatMap((agreement) => [agreement?.spearman ?? 0, agreement?.pearson ?? 0]),
  )!;
  return {
    summary: errorMessage ? (
      describeInputError("pairs", errorMessage, Boolean(ratings))
    ) : (
      <RatingsSummary ratings={ratings!} />
    ),
    mathematics: ratings && <PairsMathematics ratings={ratings} />,
    children: (
      <>
        <ExampleSource
          group={withMode(group, synonymsState.mode, "pairs")}
          prompt="Enter or open your rated pairs."
        >
          Its ratings were written for this project, so they and the scores are model-labelled.
        </ExampleSource>
        <div className="card columns synonyms-source">
          <DataField
            label="Rated pairs"
            data={{ ...data, replace: replacePairs }}
            errorMessage={errorMessage}
            rows={4}
            hint="One pair per line: two words, texts or ids, and a rating."
          >
            <Select
              label="Pair members"
              choices={sourceLabels}
              value={source ?? ratings?.source ?? "texts"}
              onChange={setSource}
            />
            {ratings &&
              ratings.columns.length > 3 &&
              (["a", "b", "rating"] as const).map((role) => (
                <ColumnSelect
                  key={role}
                  label={columnLabels[role]}
                  columns={ratings.columns}
                  value={columns?.[role] ?? ratings.used[role]}
                  onChange={(column) => setColumns({ ...ratings.used, ...columns, [role]: column })}
                />
              ))}
          </DataField>
          {ratings?.source === "file" && (
            <DataField
              label="Referenced texts"
              data={namedTexts}
              errorMessage={ratings.namedTextsError}
              rows={4}
              hint="One id and one text per line. The texts are folded in, and do not change the space."
            />
          )}
        </div>
        {ratings && ratings.scored > 0 && (
          <div className="columns">
            <RatingScatterFigure ratings={ratings} getFullTable={getFullTable} />
            <AcrossKFigure
              title="Correlation across k"
              y={{
                title: "correlation with the ratings",
                domain: [Math.floor(minCorrelation * 5) / 5, 1],
              }}
              curves={correlationSeries.map(({ measure, ...style }) => ({
                ...style,
                points: curve.map((agreement) => [agreement.k, agreement[measure]]),
              }))}
              k={ratings.k}
              currentValue={ratings.spearman}
            />
          </div>
        )}
        {ratings && <MissingDocumentsNote ids={ratings.missingIds} />}
        {ratings && ratings.missing.count > 0 && (
          <p className="synonyms-caption muted">
            {ratings.source === "texts" ? "Unknown" : "Not found"}, or without a vector at this k:{" "}
            {formatWordList(ratings.missing.labels, ratings.missing.count)}.
          </p>
        )}
        {ratings && ratings.scored > 0 && (
          <Card title="All pairs" subtitle="sorted by rank difference" className="synonyms-stack">
            <DataTable
              className="synonyms-list"
              columns={pairColumns}
              rows={ratings.page}
              page={{ offset, pageSize: PAGE_SIZE, total: ratings.scored, onChange: setOffset }}
              csv={getFullTable && { fileName: "rated-pairs.csv", getTable: getFullTable }}
            />
          </Card>
        )}
      </>
    ),
  };
}

function RatingsSummary({ ratings }: { ratings: Ratings }): ReactNode {
  const { k, pairCount, scored, spearman, pearson, source, pValue = 1 } = ratings;
  if (pairCount === 0) return "There is no rated pair yet.";
  if (scored === 0 && source === "file") {
    return "These pairs refer to texts by id, and no pair has a cosine yet. Open the file of those texts under “Referenced texts”.";
  }
  if (spearman === undefined || pearson === undefined) {
    return (
      <>
        At k = {k}, a cosine exists for {formatCount(scored)} of {pluralize(pairCount, "pair")}.{" "}
        {scored < MIN_PAIR_COUNT
          ? `A correlation needs at least ${MIN_PAIR_COUNT}.`
          : "Their ratings or their cosines are constant, so the correlation is not defined."}
      </>
    );
  }
  return (
    <>
      Over {pluralize(scored, "pair")} at k = {k}, the cosine’s correlation with the ratings is{" "}
      <strong>{formatFixed(spearman, 3)}</strong> by rank (Spearman’s ρ) and{" "}
      <strong>{formatFixed(pearson, 3)}</strong> by value (Pearson’s r). The rank correlation is{" "}
      {!isSignificant(pValue) && "not "}significant ({formatPValue(pValue)}).
      {scored < pairCount &&
        ` Excluded because they have no cosine: ${pluralize(pairCount - scored, "pair")}.`}
    </>
  );
}

function OperandLabel({ label, excerpt, item }: PairOperand): ReactElement {
  return (
    <>
      {item ? <Chip item={item}>{label}</Chip> : <bdi>{label}</bdi>}{" "}
      <bdi className="muted">{excerpt}</bdi>
    </>
  );
}
