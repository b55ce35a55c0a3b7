import { prepareBaselines } from "../../engine/baselines/baseline.ts";
import { comparer, type Comparison } from "../../engine/methods/compare/compare.ts";
import { selectTopK } from "../../engine/space/top-k.ts";
import type { NoVectorReason, Space } from "../../engine/space/space.ts";
import { getColumn, sumColumn } from "../../engine/space/sparse-columns.ts";
import type { Metadata } from "../../engine/text/document.ts";
import { getTextLength, type TermCounts, type IgnoreReason } from "../../engine/text/lexicon.ts";
import { getDropReason } from "../../engine/text/vocabulary.ts";
import { getItemTermCounts, type Item } from "../shared/items.ts";
import {
  getExcerpt,
  limitForDisplay,
  annotateText,
  type AnnotatedText,
} from "../shared/annotated-text.ts";

const NEAREST_TERM_COUNT = 8;
const NEAREST_DOCUMENT_COUNT = 5;
/** In characters. The rest of a longer text is shown without word annotations. */
const MAX_ANNOTATED_LENGTH = 20_000;

export interface ItemNeighbors {
  terms: { term: string; cosine: number }[];
  documents: { id: string; cosine: number; excerpt: string }[];
  noVectorReason?: NoVectorReason;
}

export interface TermDetails {
  kind: "term";
  id: string;
  total: number;
  documentFrequency: number;
  /** Set when the word is not a term. */
  reason?: IgnoreReason;
  weight?: number;
  neighbors?: ItemNeighbors;
}

export interface DocumentDetails {
  kind: "document";
  id: string;
  /** Undefined if the corpus no longer has the document. */
  found?: {
    annotated: AnnotatedText;
    rest: string;
    metadata: Metadata;
    termCount: number;
    neighbors: ItemNeighbors;
  };
}

export function getItemDetails(space: Space, { kind, id }: Item): TermDetails | DocumentDetails {
  return kind === "term" ? getTermDetails(space, id) : getDocumentDetails(space, id);
}

/** Compares the first item with each of the others, including the random baseline. */
export async function compareItems(space: Space, items: Item[]): Promise<Comparison[]> {
  const itemCounts = items.map((item): TermCounts => getItemTermCounts(space, item) ?? new Map());
  const maxLength = Math.max(...itemCounts.map(getTextLength));
  await prepareBaselines(space, { upTo: Math.min(256, maxLength) });
  const comparePair = comparer(space, itemCounts);
  return items.slice(1).map((_, other) => comparePair(0, other + 1));
}

/** Returns a page of concordance lines for `term`, by descending count in the document. */
export function getOccurrences(
  space: Space,
  { term, offset, count }: { term: string; offset: number; count: number },
): { offset: number; total: number; rows: { id: string; annotated: AnnotatedText }[] } {
  const row = space.lexicon.findTerm(term);
  const postings = row === undefined ? [] : [...getColumn(space.model.counts.byTerm, row)];
  if (offset >= postings.length) offset = 0;
  const occurrenceCounts = postings.map(([, occurrenceCount]) => occurrenceCount);
  const pageIndices = selectTopK(occurrenceCounts, offset + count).slice(offset);
  const rows = pageIndices.map((posting) => {
    const { id, text } = space.documents[postings[posting][0]];
    return { id, annotated: annotateText(space, text, { length: 130, around: row }) };
  });
  return { offset, total: postings.length, rows };
}

/** Omits the items that the space lacks, such as dropped words and removed documents. */
export function filterItemsInSpace(space: Space, items: Item[]): Item[] {
  return items.filter((item) => getItemTermCounts(space, item));
}

/** Returns the `limit` terms whose rows of the weighted matrix have the largest norms. */
export function getTopWeightedTerms(space: Space, { limit }: { limit: number }): string[] {
  const { rowIndices, values } = space.model.weights.matrix;
  const squares = new Float64Array(space.terms.length);
  for (let index = 0; index < values.length; index++)
    squares[rowIndices[index]] += values[index] ** 2;
  return selectTopK(squares, limit).map((term) => space.terms[term]);
}

function getTermDetails(space: Space, id: string): TermDetails {
  const { vocabulary } = space.model.counts;
  const entry = space.lexicon.findEntry(id);
  const emptyDetails = { kind: "term" as const, id, total: 0, documentFrequency: 0 };
  if (entry === undefined) return { ...emptyDetails, reason: "not in the corpus" };
  const details = {
    ...emptyDetails,
    total: vocabulary.totalCounts[entry],
    documentFrequency: vocabulary.documentFrequencies[entry],
    reason: getDropReason(vocabulary, entry),
  };
  if (details.reason) return details;
  const self: Item = { kind: "term", id: space.terms[entry] };
  const neighbors = findItemNeighbors(space, new Map([[entry, 1]]), self);
  return { ...details, weight: space.model.weights.termWeights[entry], neighbors };
}

function getDocumentDetails(space: Space, id: string): DocumentDetails {
  const index = space.getDocumentIndex(id);
  const self = { kind: "document" as const, id };
  if (index === undefined) return self;
  const { text, metadata } = space.documents[index];
  const annotated = annotateText(space, text, { length: MAX_ANNOTATED_LENGTH });
  const found = {
    annotated: { ...annotated, isTruncatedAtEnd: false },
    rest: limitForDisplay(text.slice(annotated.text.length)),
    metadata,
    termCount: sumColumn(space.model.counts.matrix, index),
    neighbors: findItemNeighbors(space, space.getDocumentTermCounts(index), self),
  };
  return { ...self, found };
}

function findItemNeighbors(space: Space, termCounts: TermCounts, self: Item): ItemNeighbors {
  const vector = space.vector(termCounts);
  if (!vector) return { terms: [], documents: [], noVectorReason: space.whyNoVector(termCounts) };
  const limit = NEAREST_TERM_COUNT + 1;
  const isOther = (kind: Item["kind"], id: string): boolean => kind !== self.kind || id !== self.id;
  const terms = space.neighbors(vector, { limit }).filter(({ term }) => isOther("term", term));
  const documents = space.search(vector, { limit }).filter(({ id }) => isOther("document", id));
  return {
    terms: terms.slice(0, NEAREST_TERM_COUNT),
    documents: documents.slice(0, NEAREST_DOCUMENT_COUNT).map((hit) => ({
      ...hit,
      excerpt: getExcerpt(space.documents[space.getDocumentIndex(hit.id)!].text),
    })),
  };
}
