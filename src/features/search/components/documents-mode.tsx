import { memo, type ReactElement } from "react";
import { runQuery } from "../../../runtime/client.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { formatCosine, formatCount, formatFixed, pluralize } from "../../../ui/format.ts";
import { SaveCsvButton } from "../../../ui/table/data-table.tsx";
import { Pager, usePageOffset } from "../../../ui/table/pager.tsx";
import { describeNearestBaseline } from "../../../ui/text/baseline-notes.tsx";
import { DocumentChip } from "../../../ui/text/chips.tsx";
import { IgnoredWords } from "../../../ui/text/marked-text.tsx";
import { MatchLegend, MatchText } from "../../../ui/text/match-text.tsx";
import { MissingDocumentsNote } from "../../../ui/text/missing-documents-note.tsx";
import type { ViewProps } from "../../../ui/view.tsx";
import type { DocumentResults, Hit } from "../queries/results.ts";
import { SearchMathematics } from "./mathematics.tsx";
import { describeNoResults, ScoreText } from "./score.tsx";
import { NearTermChip } from "./terms-mode.tsx";
import type { SearchControl } from "./use-search.ts";

const PAGE_SIZE = 10;

export function useDocumentsMode(search: SearchControl | undefined): ViewProps {
  const space = useSpace();
  const [offset, setOffset] = usePageOffset(search?.query);
  const request = search && { ...search.query, offset, count: PAGE_SIZE, filter: search.filter };
  const results = useQuery("search", "searchDocuments", request);
  if (!search || !results) return {};
  const { lsa, keywords, totals } = results;

  return {
    summary: <DocumentsSummary results={results} />,
    mathematics: lsa.length > 0 && <SearchMathematics results={results} />,
    children: (
      <>
        {!results.noVectorReason && <MissingDocumentsNote ids={results.missingIds} />}
        <TermSuggestions search={search} results={results} />
        {lsa.length + keywords.length > 0 && (
          <>
            <div className="columns search-lists">
              <HitList results={results} method="lsa" />
              <HitList results={results} method="keywords" />
            </div>
            <div className="row">
              <Pager
                offset={results.offset}
                pageSize={PAGE_SIZE}
                total={Math.max(totals.lsa, totals.keywords)}
                onChange={setOffset}
              />
              <SaveCsvButton
                fileName="search.csv"
                getTable={() => runQuery(space, "search", "getResultTable", search.query)}
              />
              <span className="muted">
                {describeNearestBaseline([...lsa, ...keywords].map((hit) => hit.lsa))}
              </span>
            </div>
          </>
        )}
      </>
    ),
  };
}

/** A smaller cosine is formatted as 0.00, and may be rounding error. */
const MIN_VISIBLE_COSINE = 0.005;

function DocumentsSummary({ results }: { results: DocumentResults }): ReactElement {
  const { lsa, totals, offset, k } = results;
  if (results.noVectorReason) return <>{describeNoResults(results)}</>;
  if (lsa.length === 0) return <>LSA has no other document to rank here.</>;
  const [best] = lsa;
  const unshared = lsa.filter(({ sharedTerms }) => sharedTerms.length === 0);
  const inBoth = lsa.filter((hit) => results.keywords.some(({ id }) => id === hit.id));
  const [lsaOnlyHit] = unshared.filter((hit) => hit.lsa!.cosine >= MIN_VISIBLE_COSINE);
  return (
    <>
      In {pluralize(k, "dimension")},{" "}
      {offset === 0 ? "the nearest document" : `the document at rank ${formatCount(best.rank)}`} is{" "}
      <DocumentChip id={best.id} />, with cosine <strong>{formatCosine(best.lsa!.cosine)}</strong>
      {best.lsa!.chance && ` (z = ${formatFixed(best.lsa!.chance.z, 1)})`}. Keyword search retrieves{" "}
      {pluralize(totals.keywords, "document")}
      {lsaOnlyHit ? (
        <>
          , but not <DocumentChip id={lsaOnlyHit.id} />: it shares no term with the query, and LSA
          puts it at <strong>rank {formatCount(lsaOnlyHit.rank)}</strong>.
        </>
      ) : unshared.length === 0 ? (
        `, and the two lists below have ${inBoth.length === 0 ? "none" : inBoth.length} in common.`
      ) : (
        "."
      )}
    </>
  );
}

function TermSuggestions(props: { search: SearchControl; results: DocumentResults }): ReactElement {
  const { search, results } = props;
  const terms = results.suggestions;
  return (
    <div className="row search-suggestions">
      {terms.length > 0 && <span className="muted">Nearest terms</span>}
      {terms.map((term) => (
        <span key={term}>
          <NearTermChip {...props} term={term} />
        </span>
      ))}
      {terms.length > 1 && results.marked && (
        <button
          className="button small"
          onClick={() => search.setText([search.query.text.trim(), ...terms].join(" "))}
        >
          Add all
        </button>
      )}
      {results.marked && <IgnoredWords marked={results.marked} />}
    </div>
  );
}

interface HitListProps {
  results: DocumentResults;
  method: "lsa" | "keywords";
}

/** Memoized, so that typing the next query does not render it again. */
const HitList = memo(function HitList({ results, method }: HitListProps) {
  const title = method === "lsa" ? "By LSA" : "By weighted keywords";
  const hits = results[method];
  const total = results.totals[method];
  return (
    <section className="card" aria-label={title}>
      <header className="row search-head">
        <h2>{title}</h2>
        {method === "lsa" ? (
          <MatchLegend queryLabel="query" />
        ) : (
          <span className="muted search-legend">the same weights, without the SVD</span>
        )}
      </header>
      <ol className="search-hits">
        {hits.map((hit, index) => (
          <li key={index}>
            <div className="row">
              <span className="muted number">{formatCount(hit.rank)}</span>
              <DocumentChip id={hit.id} />
              <HitDetails hit={hit} method={method} results={results} />
              <ScoreText score={method === "lsa" ? hit.lsa : { cosine: hit.keywordCosine }} />
            </div>
            <MatchText match={hit} />
          </li>
        ))}
      </ol>
      {hits.length < PAGE_SIZE && total < results.totals.lsa && (
        <p className="muted search-end">
          No {total > 0 && "other "}document shares a weighted term with the query.
        </p>
      )}
    </section>
  );
});

function HitDetails({ hit, method, results }: HitListProps & { hit: Hit }): ReactElement {
  const { sharedTerms, otherRank, lsa } = hit;
  if (sharedTerms.length === 0) return <span className="search-badge">no shared term</span>;
  const parts = [`${formatCount(sharedTerms.length)} of ${pluralize(results.termCount, "term")}`];
  if (otherRank)
    parts.push(`${method === "lsa" ? "keyword" : "LSA"} rank ${formatCount(otherRank)}`);
  if (method === "keywords" && lsa?.chance) parts[1] += `, z ${formatFixed(lsa.chance.z, 1)}`;
  return <span className="muted search-legend">{parts.join(" · ")}</span>;
}
