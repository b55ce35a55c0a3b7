import {
  distinctiveWords,
  type DistinctiveWord,
} from "../../../engine/layout/distinctive-words.ts";
import { metadataFields } from "../../../engine/methods/metadata-fields.ts";
import type { Space } from "../../../engine/space/space.ts";
import { selectTopK } from "../../../engine/space/top-k.ts";
import type { Table } from "../../../formats/export/csv.ts";
import { getExcerpt } from "../../../runtime/shared/annotated-text.ts";
import type { Item } from "../../../runtime/shared/items.ts";
import { getModelId } from "../../../runtime/shared/points.ts";
import type { KeyedPayload } from "./keyed-payload.ts";

/** The rows selected by a lasso, a cluster or a filter: 1 for each member. */
export type SubsetMask = KeyedPayload<{ modelId: number; kind: Item["kind"]; mask: Uint8Array }>;

export interface SubsetSummary {
  kind: Item["kind"];
  total: number;
  /** For documents, their distinctive words; for terms, the most frequent members. */
  words: Pick<DistinctiveWord, "term" | "documents">[];
  offset: number;
  /** A page of documents, by descending weight of the distinctive words. */
  passages: { id: string; excerpt: string; text: string }[];
}

const DISTINCTIVE_WORD_COUNT = 12;
const LISTED_TERM_COUNT = 40;

export function summarizeSubset(
  space: Space,
  { subset, offset, count }: { subset: SubsetMask; offset: number; count: number },
): SubsetSummary {
  const { kind } = subset.content;
  const rows = getSubsetRows(space, subset);
  const total = rows.length;
  if (kind === "term") {
    const words = getMostFrequentTerms(space, rows, LISTED_TERM_COUNT);
    return { kind, total, words, offset: 0, passages: [] };
  }
  const words = distinctiveWords(space, rows, {
    limit: DISTINCTIVE_WORD_COUNT,
    significantOnly: true,
  });
  const passages = selectTopK(sumTermWeights(space, rows, words), offset + count)
    .slice(offset)
    .map((index) => {
      const { id, text } = space.documents[rows[index]];
      return { id, excerpt: getExcerpt(text, 150), text: getExcerpt(text, 2000) };
    });
  return { kind, total, words, offset, passages };
}

/** Returns the documents with their metadata and full text, in corpus order, or else the terms. */
export function getSubsetTable(space: Space, subset: SubsetMask): Table {
  const rows = getSubsetRows(space, subset);
  if (subset.content.kind === "term") {
    const terms = getMostFrequentTerms(space, rows, rows.length);
    const cells = terms.map(({ term, documents }) => [term, documents]);
    return { columns: ["term", "documents"], rows: cells };
  }
  const names = metadataFields(space.documents).map(({ name }) => name);
  return {
    columns: ["id", ...names, "text"],
    rows: rows.map((row) => {
      const { id, metadata, text } = space.documents[row];
      const cells = names.map((name) =>
        Object.hasOwn(metadata, name) ? metadata[name] : undefined,
      );
      return [id, ...cells, text];
    }),
  };
}

/** Returns no rows if the mask belongs to an earlier build. */
function getSubsetRows(space: Space, { content: { modelId, mask } }: SubsetMask): number[] {
  const rows: number[] = [];
  if (modelId !== getModelId(space)) return rows;
  for (let row = 0; row < mask.length; row++) if (mask[row]) rows.push(row);
  return rows;
}

function getMostFrequentTerms(
  space: Space,
  terms: number[],
  limit: number,
): SubsetSummary["words"] {
  const { documentFrequencies } = space.model.counts.vocabulary;
  const frequencies = terms.map((term) => documentFrequencies[term]);
  return selectTopK(frequencies, limit).map((index) => ({
    term: space.terms[terms[index]],
    documents: frequencies[index],
  }));
}

/** Returns each document's total weight for `words`. */
function sumTermWeights(space: Space, documents: number[], words: DistinctiveWord[]): Float32Array {
  const { columnStarts, rowIndices, values } = space.model.weights.matrix;
  const isCounted = new Uint8Array(space.terms.length);
  for (const { term } of words) isCounted[space.lexicon.findTerm(term)!] = 1;
  const sums = new Float32Array(documents.length);
  documents.forEach((column, index) => {
    for (let offset = columnStarts[column]; offset < columnStarts[column + 1]; offset++) {
      if (isCounted[rowIndices[offset]]) sums[index] += values[offset];
    }
  });
  return sums;
}
