import type { Space } from "../../space/space.ts";
import { selectTopK } from "../../space/top-k.ts";
import type { TermCounts } from "../../text/lexicon.ts";

/** Inclusive bounds on a term's document frequency. Defaults: 1 and no maximum. */
export interface FrequencyFilter {
  minDocuments?: number;
  maxDocuments?: number;
}

export interface NearTerm {
  term: string;
  cosine: number;
  documents: number;
  isInText: boolean;
}

interface NearestOptions extends FrequencyFilter {
  limit?: number;
  /** Includes the terms of the text itself, as for a document's index terms. Default: false. */
  includeOwn?: boolean;
}

/**
 * Finds the terms with the highest cosines to a text. A rare term's vector reflects only its few
 * documents, so `minDocuments` is useful in a large corpus.
 * @param text A text, or counts by term index.
 * @param options `limit` is the maximum number of terms. Default: 10.
 * @returns The terms by descending cosine, or an empty array if the text has no vector.
 */
export function nearestTerms(
  space: Space,
  text: string | TermCounts,
  { limit = 10, includeOwn = false, ...filter }: NearestOptions = {},
): NearTerm[] {
  const termCounts = space.getTermCounts(text);
  const vector = space.vector(termCounts);
  if (!vector) return [];
  const cosines = space.wordTable.getCosines(vector);
  const isInRange = createFrequencyPredicate(space, filter);
  const isListed = (term: number): boolean =>
    isInRange(term) && (includeOwn || !termCounts.has(term));
  return selectTopK(cosines, limit, isListed).map((term) => ({
    term: space.terms[term],
    cosine: cosines[term],
    documents: space.model.counts.vocabulary.documentFrequencies[term],
    isInText: termCounts.has(term),
  }));
}

export function createFrequencyPredicate(
  space: Space,
  { minDocuments = 1, maxDocuments = Infinity }: FrequencyFilter,
): (term: number) => boolean {
  const { documentFrequencies } = space.model.counts.vocabulary;
  return (term) =>
    documentFrequencies[term] >= minDocuments && documentFrequencies[term] <= maxDocuments;
}
