import type { Space } from "../../../engine/space/space.ts";
import { sumColumn } from "../../../engine/space/sparse-columns.ts";
import { countDropped } from "../../../engine/text/vocabulary.ts";
import {
  getExcerpt,
  annotateText,
  type AnnotatedText,
} from "../../../runtime/shared/annotated-text.ts";

export interface CorpusOverview {
  documents: number;
  terms: number;
  /** Token counts: in total, and of the tokens that are terms. */
  words: number;
  retainedWords: number;
  dropped: ReturnType<typeof countDropped>;
  minDocuments: number;
  /** The number of documents whose column of the weighted matrix is zero. */
  zeroWeightCount: number;
}

export interface DocumentRow {
  id: string;
  marked: AnnotatedText;
  /** The fields and their values, as one line of text. */
  metadata: string;
  termCount: number;
  hasWeight: boolean;
}

interface DocumentFilter {
  /** A case-insensitive substring of the text, id or metadata. */
  searchText: string;
  isZeroWeightOnly: boolean;
}

const MAX_EXCERPT_LENGTH = 900;

export function getCorpusOverview(space: Space): CorpusOverview {
  const { vocabulary } = space.model.counts;
  const dropped = countDropped(vocabulary);
  const retainedWords = vocabulary.totalCounts
    .subarray(0, vocabulary.termCount)
    .reduce((a, b) => a + b);
  return {
    documents: space.documents.length,
    terms: vocabulary.termCount,
    words: dropped.reduce((sum, { words }) => sum + words, retainedWords),
    retainedWords,
    dropped,
    minDocuments: vocabulary.minDocuments,
    zeroWeightCount: space.documents.filter((_, index) => !hasWeight(space, index)).length,
  };
}

/** Returns `count` matching documents from `offset`, which is clamped to the last page. */
export function getDocumentPage(
  space: Space,
  { offset, count, ...filter }: DocumentFilter & { offset: number; count: number },
): { offset: number; total: number; rows: DocumentRow[] } {
  const matches = filterDocuments(space, filter);
  offset = Math.max(0, Math.min(offset, Math.floor((matches.length - 1) / count) * count));
  const around = space.lexicon.findEntry(filter.searchText.trim());
  const rows = matches.slice(offset, offset + count).map((index) => {
    const { id, text, metadata } = space.documents[index];
    return {
      id,
      marked: annotateText(space, text, { length: MAX_EXCERPT_LENGTH, around }),
      metadata: Object.entries(metadata)
        .map(([field, value]) => `${field}: ${getExcerpt(String(value), MAX_EXCERPT_LENGTH)}`)
        .join(" · "),
      termCount: sumColumn(space.model.counts.matrix, index),
      hasWeight: hasWeight(space, index),
    };
  });
  return { offset, total: matches.length, rows };
}

export function getDocumentText(space: Space, { id }: { id: string }): string {
  return space.documents[space.getDocumentIndex(id) ?? -1]?.text ?? "";
}

/** Returns an id that is neither in the space nor in `reservedIds`. */
export function generateDocumentId(
  space: Space,
  { reservedIds }: { reservedIds: string[] },
): string {
  for (let number = 1; ; number++) {
    const id = `new${number}`;
    if (space.getDocumentIndex(id) === undefined && !reservedIds.includes(id)) return id;
  }
}

function filterDocuments(space: Space, { searchText, isZeroWeightOnly }: DocumentFilter): number[] {
  const trimmedText = searchText.trim();
  const pattern = new RegExp(trimmedText.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "i");
  const isMatch = (value: string | number): boolean => pattern.test(String(value));
  return [...space.documents.keys()].filter((index) => {
    const { id, text, metadata } = space.documents[index];
    if (isZeroWeightOnly && hasWeight(space, index)) return false;
    return !trimmedText || isMatch(text) || isMatch(id) || Object.values(metadata).some(isMatch);
  });
}

function hasWeight(space: Space, document: number): boolean {
  return sumColumn(space.model.weights.matrix, document) > 0;
}
