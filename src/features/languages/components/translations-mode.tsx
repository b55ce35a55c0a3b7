import { Fragment, type ReactElement } from "react";
import type { TermsInLanguage } from "../../../engine/methods/languages/cross-language-search.ts";
import type { Table } from "../../../formats/export/csv.ts";
import { runQuery } from "../../../runtime/client.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { Select } from "../../../ui/controls/fields.tsx";
import { formatCosine, formatList } from "../../../ui/format.ts";
import { DataTable, type Column } from "../../../ui/table/data-table.tsx";
import { usePageOffset } from "../../../ui/table/pager.tsx";
import type { ViewProps } from "../../../ui/view.tsx";
import { languagesState } from "../definition.ts";
import type { LanguagesOverview } from "../queries/overview.ts";
import type { Glossary, ParsedQuery, Translation } from "../queries/search.ts";
import { LanguageChip, site, useIsExample } from "./fallback-example.tsx";
import { CrossLanguageMathematics } from "./mathematics.tsx";
import { QueryField, QuotedQuery, describeEmptyResult, isRelated } from "./query-field.tsx";
import { StripFigure } from "./strip-figure.tsx";

const EXAMPLE_WORD = "education";
const MAX_SUMMARY_LANGUAGES = 4;
const MAX_LISTED_TERMS = 5;

export function useTranslationsMode(overview: LanguagesOverview | undefined): ViewProps {
  const defaultInput = useIsExample(overview) ? EXAMPLE_WORD : overview?.defaultInput.word;
  const [text = defaultInput ?? "", setText] = useStateField(languagesState.word);
  const result = useQuery("languages", "translateText", overview && { ...site, text });
  if (!overview) return {};

  const withTerms = result?.languages.filter(({ terms }) => terms.some(isRelated)) ?? [];
  const others = withTerms.filter(({ language }) => language !== result?.query.language);
  return {
    summary:
      result &&
      (others.length > 0 ? (
        <TranslationsSummary {...result} others={others} />
      ) : (
        describeEmptyResult(result.query)
      )),
    mathematics: result && <CrossLanguageMathematics {...overview} k={result.query.k} />,
    children: (
      <>
        <QueryField
          label="A word in any language"
          value={text}
          onChange={setText}
          query={result?.query}
        />
        {result && withTerms.length > 0 && (
          <>
            <StripFigure
              title="Nearest terms in each language"
              kind="term"
              k={result.query.k}
              strips={result.languages.map(({ language, terms }) => ({
                language,
                points: terms.map(({ term, cosine }) => ({ id: term, cosine })),
              }))}
              getFullTable={async () => ({
                columns: ["language", "rank", "term", "cosine"],
                rows: withTerms.flatMap(({ language, terms }) =>
                  terms.map(({ term, cosine }, rank) => [language, rank + 1, term, cosine]),
                ),
              })}
            />
            <NeighborTable languages={withTerms} />
          </>
        )}
        <GlossaryCard languages={overview.languages} />
      </>
    ),
  };
}

function TranslationsSummary(props: {
  query: ParsedQuery;
  others: TermsInLanguage[];
  tied: string[];
  unsupported: string[];
}): ReactElement {
  const listed = props.others.slice(0, MAX_SUMMARY_LANGUAGES);
  const names = listed.map(({ language }) => language);
  const tied = names.filter((name) => props.tied.includes(name));
  const unsupported = names.filter((name) => props.unsupported.includes(name));
  return (
    <>
      Nearest to <QuotedQuery query={props.query} /> {listed.length > 1 ? "are" : "is"}{" "}
      {listed.map(({ language, terms: [best] }, index) => (
        <Fragment key={language}>
          {index > 0 && (index < listed.length - 1 ? ", " : " and ")}
          <LanguageChip kind="term" id={best.term} /> in {language}
          {listed.length === 1 && `, with a cosine of ${formatCosine(best.cosine)}`}
        </Fragment>
      ))}
      .{" "}
      {tied.length > 0 &&
        `In ${formatList(tied)} another term has the same cosine, so the corpus cannot distinguish them. `}
      {unsupported.length > 0
        ? `In ${formatList(unsupported)}, too few aligned texts have both words to rule out chance`
        : "They occur in the same aligned texts more often than by chance"}{" "}
      (Fisher’s exact test, corrected for the number of terms).
    </>
  );
}

function NeighborTable({ languages }: { languages: TermsInLanguage[] }): ReactElement {
  return (
    <section className="card" aria-label="Neighbours by language">
      <h2>Neighbours by language</h2>
      <DataTable
        isHeaderHidden
        rows={languages}
        columns={[
          { header: "Language", cell: ({ language }) => language },
          {
            header: "Nearest terms",
            cell: ({ terms }) => (
              <ol className="row languages-neighbors">
                {terms.slice(0, MAX_LISTED_TERMS).map(({ term, cosine }) => (
                  <li key={term}>
                    <LanguageChip kind="term" id={term} />{" "}
                    <span className="muted number">{formatCosine(cosine)}</span>
                  </li>
                ))}
              </ol>
            ),
          },
        ]}
      />
    </section>
  );
}

const PAGE_SIZE = 10;

function GlossaryCard({ languages }: { languages: string[] }): ReactElement | null {
  const space = useSpace();
  const [language, setLanguage] = useStateField(languagesState.glossary);
  const [offset, setOffset] = usePageOffset([space.id, language]);
  const request = { ...site, language, offset, count: PAGE_SIZE };
  const page = useQuery("languages", "getGlossary", request);
  if (!page) return null;

  async function getTable(): Promise<Table> {
    const glossary = await runQuery(space, "languages", "getGlossary", {
      ...site,
      language,
      offset: 0,
    });
    return {
      columns: [glossary.language, ...glossary.others.flatMap((name) => [name, `cosine, ${name}`])],
      rows: glossary.rows.map(({ term, nearest }) => [
        term,
        ...nearest.flatMap((translation) => [
          translation && isRelated(translation) ? translation.term : undefined,
          translation?.cosine,
        ]),
      ]),
    };
  }

  return (
    <section className="card card-stack" aria-label="Glossary">
      <div className="row languages-header">
        <h2>
          Glossary<span className="muted"> · nearest term in each language; “=” marks a tie</span>
        </h2>
        <Select
          label="Source language"
          value={page.language}
          onChange={setLanguage}
          choices={languages}
        />
      </div>
      <DataTable
        className="languages-glossary"
        rows={page.rows}
        columns={[
          { header: page.language, cell: ({ term }) => <LanguageChip kind="term" id={term} /> },
          ...page.others.map((header, index): Column<Glossary["rows"][number]> => ({
            header,
            cell: ({ nearest }) => renderTranslation(nearest[index], page.others.length < 4),
          })),
        ]}
        page={{ offset, pageSize: PAGE_SIZE, total: page.total, onChange: setOffset }}
        csv={{ fileName: "glossary.csv", getTable }}
      />
    </section>
  );
}

function renderTranslation(translation: Translation | undefined, hasCosine: boolean): ReactElement {
  const cosine = formatCosine(translation?.cosine);
  if (!translation || !isRelated(translation)) return <span className="muted">{cosine}</span>;
  return (
    <span title={cosine}>
      <LanguageChip kind="term" id={translation.term} />
      <span className="muted">
        {hasCosine && ` ${cosine}`}
        {translation.isTied && " ="}
      </span>
    </span>
  );
}
