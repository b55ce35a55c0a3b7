import { useEffect, useRef, useState, type ReactElement } from "react";
import type { FrequencyFilter } from "../../../engine/methods/search/nearest-terms.ts";
import type { Table } from "../../../formats/export/csv.ts";
import { runQuery } from "../../../runtime/client.ts";
import { getErrorMessage } from "../../../state/notifications.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { setStateField, useStateField } from "../../../state/use-state-field.ts";
import { NumberField } from "../../../ui/controls/fields.tsx";
import { downloadCsv } from "../../../ui/download.ts";
import { formatCosine, formatCount, formatFixed } from "../../../ui/format.ts";
import { DataTable } from "../../../ui/table/data-table.tsx";
import { describeNearestBaseline } from "../../../ui/text/baseline-notes.tsx";
import { TermChip } from "../../../ui/text/chips.tsx";
import { IgnoredWords } from "../../../ui/text/marked-text.tsx";
import type { ViewProps } from "../../../ui/view.tsx";
import { searchState } from "../definition.ts";
import type { WordListRequest } from "../queries/index.ts";
import type { QueryInfo, TermResults } from "../queries/results.ts";
import { TermsMathematics } from "./mathematics.tsx";
import { describeNoResults, ScoreText } from "./score.tsx";
import type { SearchControl } from "./use-search.ts";

const LISTED_TERM_COUNT = 20;

export function useTermsMode(search: SearchControl | undefined): ViewProps {
  const request = search && { ...search.query, ...search.filter, limit: LISTED_TERM_COUNT };
  const results = useQuery("search", "searchTerms", request);
  if (!search || !results) return {};
  const { minDocuments, maxDocuments } = search.filter;
  return {
    summary: <TermsSummary results={results} />,
    mathematics: results.terms.length > 0 && <TermsMathematics results={results} />,
    children: (
      <>
        <div className="row">
          <NumberField
            label="Minimum document frequency"
            min={1}
            value={minDocuments}
            onChange={(count) => setStateField(searchState.min, count)}
          />
          <NumberField
            label="Maximum"
            min={1}
            placeholder="none"
            value={maxDocuments}
            onChange={(count) => setStateField(searchState.max, count)}
          />

          {results.marked && <IgnoredWords marked={results.marked} />}
        </div>
        <div className="columns search-lists">
          <TermTable search={search} results={results} />
          <div className="search-stack">
            <WordListCard kind="thesaurus" filter={search.filter} />
            <WordListCard kind="index" filter={search.filter} />
          </div>
        </div>
      </>
    ),
  };
}

/** A term, with a button that appends it to the query if that is a typed text. */
export function NearTermChip(props: {
  search: SearchControl;
  results: QueryInfo;
  term: string;
}): ReactElement {
  const { search, results, term } = props;
  return (
    <>
      <TermChip term={term} />
      {results.marked && (
        <button
          className="button small quiet search-add"
          aria-label={`Add “${term}” to the query`}
          title="Add to the query"
          onClick={() => search.setText(`${search.query.text.trim()} ${term}`)}
        >
          +
        </button>
      )}
    </>
  );
}

function TermsSummary({ results }: { results: TermResults }): ReactElement {
  if (results.noVectorReason) return <>{describeNoResults(results)}</>;
  const [best, second] = results.terms;
  if (!best) return <>No other term with a vector passes the frequency filter.</>;
  return (
    <>
      The term nearest to the query{results.marked && ", excluding its own terms,"} is{" "}
      <TermChip term={best.term} />, with cosine <strong>{formatCosine(best.cosine)}</strong>
      {best.chance && ` (z = ${formatFixed(best.chance.z, 1)})`}
      {second && (
        <>
          , followed by <TermChip term={second.term} />
        </>
      )}
      . Near terms occur in similar documents, and need not be synonyms.
    </>
  );
}

function TermTable(props: { search: SearchControl; results: TermResults }): ReactElement {
  const { results } = props;
  return (
    <section className="card" aria-label="Nearest terms">
      <h2>Nearest terms</h2>
      <DataTable
        className="search-terms"
        rows={results.terms}
        columns={[
          { header: "Term", cell: ({ term }) => <NearTermChip {...props} term={term} /> },
          { header: "Documents", isNumeric: true, cell: ({ documents }) => formatCount(documents) },
          { header: "Cosine", isNumeric: true, cell: (neighbor) => <ScoreText score={neighbor} /> },
        ]}
      />
      <p className="muted search-end">{describeNearestBaseline(results.terms)}</p>
    </section>
  );
}

const labelsByKind = {
  thesaurus: {
    title: "Thesaurus",
    description: "The nearest terms of each of the most frequent terms that pass the filter.",
    entries: "Terms",
    fileName: "thesaurus.csv",
  },
  index: {
    title: "Index terms",
    description:
      "The nearest terms of each of the first documents, whether or not it contains them.",
    entries: "Documents",
    fileName: "index-terms.csv",
  },
};

const DEFAULT_ENTRY_COUNT = 1000;
const MAX_TERMS_PER_ENTRY = 50;

/** Streams a word list into a CSV file. A later change of k or the filter does not affect it. */
function WordListCard(props: {
  kind: WordListRequest["kind"];
  filter: FrequencyFilter;
}): ReactElement {
  const { kind, filter } = props;
  const space = useSpace();
  const labels = labelsByKind[kind];
  const maxEntryCount = kind === "index" ? space.documents : space.terms;
  const [storedEntryCount, setEntryCount] = useStateField(searchState[`${kind}-entries`]);
  const [storedTermCount, setTermsPerEntry] = useStateField(searchState[`${kind}-each`]);
  const entryCount = Math.min(maxEntryCount, storedEntryCount ?? DEFAULT_ENTRY_COUNT);
  const termsPerEntry = Math.min(MAX_TERMS_PER_ENTRY, storedTermCount ?? 10);
  const [progress, setProgress] = useState<{ completedCount: number; total: number }>();
  const [errorMessage, setErrorMessage] = useState<string>();
  const controller = useRef<AbortController>(undefined);
  useEffect(() => () => controller.current?.abort(), []);

  async function saveCsv(): Promise<void> {
    const { signal } = (controller.current = new AbortController());
    const request = { kind, entryCount, termsPerEntry, ...filter };
    const chunks: Table[] = [];
    setErrorMessage(undefined);
    setProgress({ completedCount: 0, total: entryCount });
    try {
      await runQuery(space, "search", "streamWordList", request, {
        signal,
        onUpdate(chunk) {
          chunks.push(chunk);
          if (!signal.aborted) setProgress(chunk);
        },
      });
      signal.throwIfAborted();
      const rows = chunks.flatMap((chunk) => chunk.rows);
      if (rows.length === 0) setErrorMessage("No term passes the frequency filter.");
      else await downloadCsv(labels.fileName, { columns: chunks[0].columns, rows });
    } catch (error) {
      if (signal.aborted) return;
      setErrorMessage(`“${labels.fileName}” could not be saved. ${getErrorMessage(error)}`);
    }
    setProgress(undefined);
  }

  function cancelExport(): void {
    controller.current?.abort();
    setProgress(undefined);
  }

  return (
    <section className="card search-stack" aria-label={labels.title}>
      <h2>{labels.title}</h2>
      <p className="muted">{labels.description}</p>
      <div className="row">
        <NumberField
          label={labels.entries}
          min={1}
          max={maxEntryCount}
          value={entryCount}
          onChange={setEntryCount}
        />
        <span className="muted">of {formatCount(maxEntryCount)}</span>
        <NumberField
          label="Terms per entry"
          min={1}
          max={MAX_TERMS_PER_ENTRY}
          value={termsPerEntry}
          onChange={setTermsPerEntry}
        />
      </div>
      <div className="row">
        <button className="button" onClick={progress ? cancelExport : () => void saveCsv()}>
          {progress ? "Cancel" : "Save as CSV"}
        </button>
        {progress && (
          <>
            <progress
              aria-label={labels.title}
              value={progress.completedCount}
              max={progress.total}
            />
            <span className="muted number">
              {formatCount(progress.completedCount)} of {formatCount(progress.total)}
            </span>
          </>
        )}
      </div>
      {errorMessage && <p role="alert">{errorMessage}</p>}
    </section>
  );
}
