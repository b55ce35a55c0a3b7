import type { Space } from "../../space/space.ts";
import { selectTopK } from "../../space/top-k.ts";
import { getHypergeometricPValue } from "../../statistics/nonparametric.ts";
import { correctPValue } from "../../statistics/significance.ts";
import type { TermCounts } from "../../text/lexicon.ts";
import { getFoldedTable } from "./folded-texts.ts";
import { getSubcorpora, type LanguageSubcorpus } from "./subcorpora.ts";

export interface TextsInLanguage {
  language: string;
  /** `text` is the document's segment in this language; `cosine` is computed from it alone. */
  hits: { id: string; text: string; cosine: number }[];
}

export interface TermsInLanguage {
  language: string;
  terms: { term: string; cosine: number }[];
}

/**
 * Ranks each language's texts by their cosine with `query`, which may be in any language.
 * @param options `limit` is the maximum number of hits per language (default 10).
 * @throws InputError if the documents have fewer than two languages.
 */
export async function searchLanguages(
  space: Space,
  query: string | TermCounts,
  { limit = 10 } = {},
): Promise<TextsInLanguage[]> {
  const subcorpora = await getSubcorpora(space);
  const vector = space.vector(query);
  return subcorpora.map(({ language, documents, folded }) => {
    const cosines = vector ? getFoldedTable(folded, space).getCosines(vector) : [];
    const hits = selectTopK(cosines, limit).map((text) => ({
      id: space.documents[documents[text]].id,
      text: folded.texts[text],
      cosine: cosines[text],
    }));
    return { language, hits };
  });
}

/**
 * Ranks each language's terms by their cosine with `word`. A shared term, such as a name, can be
 * its own translation.
 * @param options `limit` is the maximum number of terms per language (default 5).
 * @throws InputError if the documents have fewer than two languages.
 */
export async function translations(
  space: Space,
  word: string | TermCounts,
  { limit = 5 } = {},
): Promise<TermsInLanguage[]> {
  const subcorpora = await getSubcorpora(space);
  const vector = space.vector(word);
  const cosines = vector ? space.wordTable.getCosines(vector) : [];
  return subcorpora.map(({ language, hasTerm }) => ({
    language,
    terms: selectTopK(cosines, limit, (term) => hasTerm[term] === 1).map((term) => ({
      term: space.terms[term],
      cosine: cosines[term],
    })),
  }));
}

/**
 * Lists the terms that belong to more than one language, by document frequency, descending. They
 * are the only link between unaligned texts.
 * @throws InputError if the documents have fewer than two languages.
 */
export async function sharedTerms(space: Space): Promise<string[]> {
  const subcorpora = await getSubcorpora(space);
  const { documentFrequencies } = space.model.counts.vocabulary;
  return Array.from(space.terms.keys())
    .filter((term) => subcorpora.reduce((sum, { hasTerm }) => sum + hasTerm[term], 0) > 1)
    .sort((a, b) => documentFrequencies[b] - documentFrequencies[a])
    .map((term) => space.terms[term]);
}

/**
 * Fisher's exact test that the `target` texts with `term` are the translations of the `source`
 * texts with any term of `query`. The p-value is corrected for selecting the maximum over the
 * target's terms. Returns `undefined` if no text has both languages.
 */
export function testCooccurrence(
  space: Space,
  source: LanguageSubcorpus,
  query: TermCounts,
  target: LanguageSubcorpus,
  term: string,
): number | undefined {
  const hasQuery = getOccurrences(source, query);
  const hasTerm = getOccurrences(target, new Map([[space.terms.indexOf(term), 1]]));
  let [pairCount, queryCount, termCount, bothCount] = [0, 0, 0, 0];
  for (const [document, isInSource] of hasQuery) {
    const isInTarget = hasTerm.get(document);
    if (isInTarget === undefined) continue;
    pairCount++;
    queryCount += Number(isInSource);
    termCount += Number(isInTarget);
    bothCount += Number(isInSource && isInTarget);
  }
  if (pairCount === 0) return undefined;
  const candidateCount = target.hasTerm.reduce((sum, flag) => sum + flag, 0);
  const pValue = getHypergeometricPValue(bothCount, queryCount, termCount, pairCount);
  return correctPValue(pValue, candidateCount);
}

/** Maps each document index of the subcorpus to whether its text contains one of `terms`. */
function getOccurrences(
  { documents, folded }: LanguageSubcorpus,
  terms: TermCounts,
): Map<number, boolean> {
  const { columnStarts, rowIndices } = folded.counts;
  const wordIndices = [...terms.keys()];
  return new Map(
    documents.map((document, text) => {
      const textTerms = rowIndices.subarray(columnStarts[text], columnStarts[text + 1]);
      return [document, wordIndices.some((term) => textTerms.includes(term))];
    }),
  );
}
