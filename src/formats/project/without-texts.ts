import type { Stages } from "../../engine/space/model.ts";
import { getColumn } from "../../engine/space/sparse-columns.ts";
import type { CorpusDocument } from "../../engine/text/document.ts";
import type { Tokens } from "../../engine/text/tokenize.ts";
import { checkTextBytes } from "../limits.ts";
import { createCountsEntry } from "../table/matrix.ts";
import { assertValid } from "./versions.ts";

type SpaceContents = { documents: CorpusDocument[]; stages: Stages };

/** What a project file without texts includes besides the term counts. Everything is opt-in. */
export interface Disclosure {
  /** The metadata fields to include, each with all its values. */
  metadataFields?: readonly string[];
  /** Whether to include the document ids. Otherwise they are row numbers, from 1. */
  withIds?: boolean;
  /** The title to write. Default: "Corpus", because a project's title is often a file name. */
  title?: string;
}

export const ANONYMOUS_TITLE = "Corpus";

/** The distinct metadata field names, in order of first occurrence. */
export function listMetadataFields(documents: readonly CorpusDocument[]): string[] {
  const fields = new Set<string>();
  for (const { metadata } of documents) for (const field in metadata) fields.add(field);
  return [...fields];
}

/**
 * Builds each document from an allowlist. A `source` can be a file name or an id, so it becomes the
 * output id of the source's first document: passages stay grouped, as the random baseline requires.
 */
export function redactDocuments(
  documents: readonly CorpusDocument[],
  { metadataFields = [], withIds = false }: Disclosure,
): CorpusDocument[] {
  const firstIdBySource = new Map<string, string>();
  return documents.map((document, index) => {
    const id = withIds ? document.id : String(index + 1);
    if (!firstIdBySource.has(document.source)) firstIdBySource.set(document.source, id);
    const entries = Object.entries(document.metadata);
    return {
      id,
      text: "",
      metadata: Object.fromEntries(entries.filter(([field]) => metadataFields.includes(field))),
      source: firstIdBySource.get(document.source)!,
      position: document.position,
    };
  });
}

/**
 * Retains only term counts, with no trace of word order. Removes the tokens, and the dropped words,
 * whose first-occurrence order would reveal the first documents.
 */
export function stripTexts(
  { documents, stages: { tokens, counts, weights, decomposition } }: SpaceContents,
  disclosure: Disclosure,
): SpaceContents {
  const { termCount, forms, keys, documentFrequencies, totalCounts } = counts.vocabulary;
  return {
    documents: redactDocuments(documents, disclosure),
    stages: {
      tokens: {
        words: [],
        stream: new Int32Array(),
        documentStarts: new Int32Array(documents.length + 1),
        amounts: tokens.amounts && new Float64Array(),
      },
      counts: {
        ...counts,
        vocabulary: {
          ...counts.vocabulary,
          forms: forms.slice(0, termCount),
          keys: keys.slice(0, termCount),
          documentFrequencies: documentFrequencies.subarray(0, termCount),
          totalCounts: totalCounts.subarray(0, termCount),
          reasons: new Uint8Array(),
          entryOfWord: new Int32Array(),
        },
      },
      weights,
      decomposition,
    },
  };
}

/**
 * Gives each stripped document a placeholder text: its terms in alphabetical order. LSA ignores
 * word order, so every view works and the space can be rebuilt with other settings.
 */
export function addPlaceholderTexts({ documents, stages }: SpaceContents): SpaceContents {
  const { matrix, vocabulary } = stages.counts;
  const words = vocabulary.forms.slice(0, vocabulary.termCount);
  const isMatrix = stages.tokens.amounts !== undefined;
  const { rowIndices, columnStarts, values } = matrix;
  const tokens: Tokens = isMatrix
    ? { words, stream: rowIndices, documentStarts: columnStarts, amounts: values }
    : repeatTerms(stages, words);
  const entryOfWord = Int32Array.from(words.keys());
  const restored = documents.map((document, index) => {
    const column = getColumn(matrix, index);
    const termEntries = Array.from(column, ([term, count]) => [words[term], count] as const);
    if (!isMatrix) {
      const text = termEntries.map(([word, count]) => `${word} `.repeat(count)).join("");
      return { ...document, text: text.trimEnd() };
    }
    const { text, termCounts } = createCountsEntry(new Map(termEntries));
    return { ...document, text, termCounts };
  });
  const counts = { ...stages.counts, vocabulary: { ...vocabulary, entryOfWord } };
  return { documents: restored, stages: { ...stages, tokens, counts } };
}

function repeatTerms({ counts: { matrix } }: Stages, words: string[]): Tokens {
  const { columns, columnStarts, rowIndices, values } = matrix;
  assertValid(values.every(Number.isInteger), "a term count is not an integer");
  checkTextBytes(
    values.reduce((sum, n, index) => sum + n * (words[rowIndices[index]].length || 1), 0),
  );
  const stream = new Int32Array(values.reduce((sum, count) => sum + count, 0));
  const documentStarts = new Int32Array(columns + 1);
  let length = 0;
  for (let column = 0; column < columns; column++) {
    for (let index = columnStarts[column]; index < columnStarts[column + 1]; index++) {
      stream.fill(rowIndices[index], length, (length += values[index]));
    }
    documentStarts[column + 1] = length;
  }
  return { words, stream, documentStarts };
}
