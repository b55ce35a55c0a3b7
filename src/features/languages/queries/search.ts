import { createYielder } from "../../../engine/job.ts";
import {
  searchLanguages,
  testCooccurrence,
  translations,
  type TermsInLanguage,
} from "../../../engine/methods/languages/cross-language-search.ts";
import {
  computeTopicality,
  detectLanguage,
  getSubcorpora,
} from "../../../engine/methods/languages/subcorpora.ts";
import type { NoVectorReason, Space } from "../../../engine/space/space.ts";
import { selectTopK } from "../../../engine/space/top-k.ts";
import { isSignificant } from "../../../engine/statistics/significance.ts";
import type { Table } from "../../../formats/export/csv.ts";
import { annotateText, type AnnotatedText } from "../../../runtime/shared/annotated-text.ts";
import { explainMatch, type MatchExplanation } from "../../../runtime/shared/matches.ts";
import { getMultilingualSpace, type Site } from "./overview.ts";

/** A query text after tokenization and language detection. */
export interface ParsedQuery {
  k: number;
  marked: AnnotatedText;
  /** The result of `detectLanguage`. */
  language?: string;
  noVectorReason?: NoVectorReason;
}

export interface LanguageHits {
  language: string;
  /** Only the listed hits have a `match`; the rest are only plotted. */
  hits: { id: string; cosine: number; match?: MatchExplanation }[];
}

export interface Glossary {
  language: string;
  others: string[];
  total: number;
  rows: { term: string; nearest: (Translation | undefined)[] }[];
}

export interface Translation {
  term: string;
  cosine: number;
  /** Whether the second term has the same cosine, as when both occur in the same documents. */
  isTied: boolean;
}

type TextRequest = Site & { text: string };

const MAX_PLOTTED_RESULTS = 50;
const MAX_GLOSSARY_TERMS = 1000;
const TIE_TOLERANCE = 1e-5;

/** Lists 10 hits for the language `only`, and up to 5 for the others. */
export async function searchTexts(
  corpusSpace: Space,
  { text, only, ...site }: TextRequest & { only?: string },
): Promise<{ query: ParsedQuery; languages: LanguageHits[] }> {
  const space = await getMultilingualSpace(corpusSpace, site);
  const termCounts = space.getTermCounts(text);
  const result = await searchLanguages(space, termCounts, { limit: MAX_PLOTTED_RESULTS });
  const defaultListLength = result.length > 4 ? 1 : result.length > 2 ? 3 : 5;
  const languages = result.map(({ language, hits }) => ({
    language,
    hits: hits.map(({ id, cosine, text: segment }, rank) => {
      if (rank >= (language === only ? 10 : defaultListLength)) return { id, cosine };
      const target = { text: segment, termCounts: space.getTermCounts(segment) };
      return { id, cosine, match: explainMatch(space, termCounts, target, "lsa") };
    }),
  }));
  return { query: await parseQuery(space, text), languages };
}

export async function getSearchTable(
  corpusSpace: Space,
  { text, ...site }: TextRequest,
): Promise<Table> {
  const space = await getMultilingualSpace(corpusSpace, site);
  const result = await searchLanguages(space, text, { limit: Infinity });
  return {
    columns: ["language", "rank", "document", "cosine", "text"],
    rows: result.flatMap(({ language, hits }) =>
      hits.map((hit, rank) => [language, rank + 1, hit.id, hit.cosine, hit.text]),
    ),
  };
}

export async function translateText(
  corpusSpace: Space,
  { text, ...site }: TextRequest,
): Promise<{
  query: ParsedQuery;
  languages: TermsInLanguage[];
  tied: string[];
  unsupported: string[];
}> {
  const space = await getMultilingualSpace(corpusSpace, site);
  const languages = await translations(space, text, { limit: MAX_PLOTTED_RESULTS });
  const tied = languages
    .filter((entry) => getBestTranslation(entry)?.isTied)
    .map(({ language }) => language);
  const subcorpora = await getSubcorpora(space);
  const termCounts = space.getTermCounts(text);
  const source = detectLanguage(space, subcorpora, termCounts);
  // The languages whose nearest term does not co-occur significantly with the text.
  const unsupported = languages
    .filter(({ terms: [best] }, index) => {
      if (!source || !best || source === subcorpora[index]) return false;
      return !isSignificant(
        testCooccurrence(space, source, termCounts, subcorpora[index], best.term) ?? 1,
      );
    })
    .map(({ language }) => language);
  return { query: await parseQuery(space, text), languages, tied, unsupported };
}

/** Pages the most topical terms of `language`, with their nearest term in each other language. */
export async function getGlossary(
  corpusSpace: Space,
  request: Site & { language?: string; offset: number; count?: number },
): Promise<Glossary> {
  const { language, offset, count, ...site } = request;
  const space = await getMultilingualSpace(corpusSpace, site);
  const subcorpora = await getSubcorpora(space);
  const source = subcorpora.find((entry) => entry.language === language) ?? subcorpora[0];
  const listed = selectTopK(computeTopicality(space, source), MAX_GLOSSARY_TERMS);
  const yieldIfDue = createYielder();
  const rows = [];
  for (const term of listed.slice(offset, count && offset + count)) {
    const result = await translations(space, new Map([[term, 1]]), { limit: 2 });
    const nearest = result
      .filter((entry) => entry.language !== source.language)
      .map(getBestTranslation);
    rows.push({ term: space.terms[term], nearest });
    await yieldIfDue();
  }
  const others = subcorpora.filter((entry) => entry !== source).map((entry) => entry.language);
  return { language: source.language, others, total: listed.length, rows };
}

function getBestTranslation({ terms: [best, next] }: TermsInLanguage): Translation | undefined {
  return (
    best && { ...best, isTied: next !== undefined && best.cosine - next.cosine < TIE_TOLERANCE }
  );
}

async function parseQuery(space: Space, text: string): Promise<ParsedQuery> {
  const termCounts = space.getTermCounts(text);
  return {
    k: space.k,
    marked: annotateText(space, text, { length: 400 }),
    language: detectLanguage(space, await getSubcorpora(space), termCounts)?.language,
    noVectorReason: space.whyNoVector(termCounts),
  };
}
