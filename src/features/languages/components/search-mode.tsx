import { greatest, group } from "d3";
import type { ReactElement } from "react";
import { examples } from "../../../examples/examples.ts";
import { runQuery } from "../../../runtime/client.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { Select } from "../../../ui/controls/fields.tsx";
import { formatCosine, formatList } from "../../../ui/format.ts";
import { MatchLegend, MatchText } from "../../../ui/text/match-text.tsx";
import type { ViewProps } from "../../../ui/view.tsx";
import { languagesState } from "../definition.ts";
import type { LanguagesOverview } from "../queries/overview.ts";
import type { LanguageHits, ParsedQuery } from "../queries/search.ts";
import { EXAMPLE_ID, LanguageChip, site, useIsExample } from "./fallback-example.tsx";
import { CrossLanguageMathematics } from "./mathematics.tsx";
import { QueryField, QuotedQuery, describeEmptyResult, isRelated } from "./query-field.tsx";
import { StripFigure } from "./strip-figure.tsx";

const MAX_TIE_DIFFERENCE = 1e-4;

export function useSearchMode(overview: LanguagesOverview | undefined): ViewProps {
  const space = useSpace();
  const defaultInput = useIsExample(overview)
    ? examples[EXAMPLE_ID].query
    : overview?.defaultInput.query;
  const [text = defaultInput ?? "", setText] = useStateField(languagesState.query);
  const [selectedLanguage = "", setOnly] = useStateField(languagesState.only);
  const only = overview?.languages.includes(selectedLanguage) ? selectedLanguage : "";
  const result = useQuery("languages", "searchTexts", overview && { ...site, text, only });
  if (!overview) return {};

  const withHits = result?.languages.filter(({ hits }) => hits.some(isRelated)) ?? [];
  const isQueryLanguage = ({ language }: LanguageHits): boolean =>
    language === result?.query.language;
  const others = withHits.filter((entry) => !isQueryLanguage(entry));
  const listed = only
    ? withHits.filter(({ language }) => language === only)
    : [...others, ...withHits.filter(isQueryLanguage)];
  return {
    summary:
      result &&
      (others.length > 0 ? (
        <>
          <SearchSummary
            query={result.query}
            others={others}
            total={result.languages.filter((entry) => !isQueryLanguage(entry)).length}
          />{" "}
          {describeLimits(others, overview)}
        </>
      ) : (
        describeEmptyResult(result.query)
      )),
    mathematics: result && <CrossLanguageMathematics {...overview} k={result.query.k} />,
    children: (
      <>
        <QueryField
          label="A query in any language"
          value={text}
          onChange={setText}
          query={result?.query}
        >
          <Select
            label="Result language"
            value={only}
            onChange={setOnly}
            choices={[["", "Every language"], ...overview.languages]}
          />
        </QueryField>
        {result && withHits.length > 0 && (
          <>
            <StripFigure
              title="Nearest texts in each language"
              kind="document"
              k={result.query.k}
              strips={result.languages.map(({ language, hits }) => ({ language, points: hits }))}
              getFullTable={() => runQuery(space, "languages", "getSearchTable", { ...site, text })}
            />
            <div className="columns languages-lists">
              {listed.map((entry) => (
                <HitList key={entry.language} {...entry} />
              ))}
            </div>
            <MatchLegend queryLabel="query" />
          </>
        )}
      </>
    ),
  };
}

/** States ties for the first rank, and what a match among the training texts cannot show. */
function describeLimits(others: LanguageHits[], { alignedCount }: LanguagesOverview): string {
  const tied = others
    .filter(({ hits: [best, next] }) => next && best.cosine - next.cosine < MAX_TIE_DIFFERENCE)
    .map(({ language }) => language);
  const tie = tied.length > 0 ? `In ${formatList(tied)} another text has the same cosine. ` : "";
  return alignedCount > 0
    ? `${tie}These are the training texts, so only the held-out test measures retrieval accuracy.`
    : `${tie}Some text is always nearest; the held-out test shows whether retrieval exceeds the random baseline.`;
}

/** `others` are the languages with a positive cosine, out of `total` other languages. */
function SearchSummary(props: {
  query: ParsedQuery;
  others: LanguageHits[];
  total: number;
}): ReactElement {
  const { query, others, total } = props;
  const byTopHit = group(others, ({ hits }) => hits[0].id).values();
  const agreeing = greatest(byTopHit, ({ length }) => length)!;
  const [{ language, hits }] = agreeing;
  const sharedTermCount = agreeing.filter(
    ({ hits: [best] }) => best.match!.sharedTerms.length > 0,
  ).length;
  const chip = <LanguageChip kind="document" id={hits[0].id} />;
  if (agreeing.length === 1) {
    return (
      <>
        The {language} text nearest to <QuotedQuery query={query} /> is {chip}, with a cosine of{" "}
        <strong>{formatCosine(hits[0].cosine)}</strong>. It shares{" "}
        {sharedTermCount
          ? "a term with the query."
          : "no term with the query, so keywords could not find it."}
      </>
    );
  }
  const count = agreeing.length === total ? "all" : `${agreeing.length} of the`;
  return (
    <>
      <QuotedQuery query={query} /> finds {chip} first in{" "}
      <strong>{total === 2 ? "both" : `${count} ${total}`} other languages</strong>.{" "}
      {sharedTermCount === agreeing.length
        ? "Each of those texts shares a term with the query."
        : `${sharedTermCount === 0 ? "None" : `Only ${sharedTermCount}`} of those texts ${sharedTermCount > 1 ? "share" : "shares"} a term with the query.`}
    </>
  );
}

function HitList({ language, hits }: LanguageHits): ReactElement {
  return (
    <section className="card" aria-label={`Texts in ${language}`}>
      <h2>{language}</h2>
      <ol className="search-hits">
        {hits.map(
          ({ id, cosine, match }, rank) =>
            match && (
              <li key={rank}>
                <div className="row">
                  <LanguageChip kind="document" id={id} />
                  {match.sharedTerms.length === 0 && (
                    <span className="search-badge">no shared term</span>
                  )}
                  <strong className="number search-score">{formatCosine(cosine)}</strong>
                </div>
                <MatchText match={match} />
              </li>
            ),
        )}
      </ol>
    </section>
  );
}
