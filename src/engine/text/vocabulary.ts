import type { Checkpoint } from "../job.ts";
import type { SparseMatrix } from "../linalg/matrices.ts";
import { transposeMatrix } from "../linalg/transpose.ts";
import type { VocabularySettings } from "../settings.ts";
import type { Tokens } from "./tokenize.ts";
import { dropReasons, loadWordRules, type DropReason, type WordRules } from "./word-rules.ts";

/**
 * All entries that the corpus's words normalize to. The terms come first, in code-unit order, so an
 * index below `termCount` is also a matrix row. The dropped entries follow.
 */
export interface Vocabulary {
  termCount: number;
  /** Each entry's display form. With stemming, it is the entry's most frequent word. */
  forms: string[];
  keys: string[];
  documentFrequencies: Int32Array;
  totalCounts: Float64Array;
  /** For entry `termCount + i`, an index into `dropReasons`. */
  reasons: Uint8Array;
  /** The entry index for each element of `Tokens.words`. */
  entryOfWord: Int32Array;
  /** The minimum document frequency that was applied. */
  minDocuments: number;
}

/** The vocabulary entries in order of first appearance, before the frequency filters. */
interface Entries {
  keys: string[];
  forms: string[];
  reasons: (DropReason | undefined)[];
  documents: Int32Array;
  totals: Float64Array;
  entryOfWord: Int32Array;
}

/** With fewer documents, `minDocuments` defaults to 1, so that a few sentences suffice. */
export const SMALL_CORPUS_SIZE = 30;

async function buildVocabulary(tokens: Tokens, settings: VocabularySettings): Promise<Vocabulary> {
  const rules = await loadWordRules(settings, tokens.amounts !== undefined);
  const documentCount = tokens.documentStarts.length - 1;
  const retainsRareTerms = documentCount < SMALL_CORPUS_SIZE || tokens.amounts;
  const minDocuments = settings.minDocuments ?? (retainsRareTerms ? 1 : 2);
  const entries = collectEntries(tokens, rules);
  const { forms, reasons, documents, totals } = entries;
  const compare = (a: number, b: number): number => (forms[a] < forms[b] ? -1 : 1);

  const retained: number[] = [];
  for (let entry = 0; entry < forms.length; entry++) {
    if (reasons[entry]) continue;
    if (documents[entry] < minDocuments) reasons[entry] = "too rare";
    else if (documents[entry] / documentCount > settings.maxDocumentShare)
      reasons[entry] = "too common";
    else retained.push(entry);
  }
  if (settings.maxTerms !== undefined) {
    retained.sort((a, b) => documents[b] - documents[a] || totals[b] - totals[a] || compare(a, b));
    for (const entry of retained.splice(settings.maxTerms)) reasons[entry] = "past the cap";
  }
  return { ...reorderEntries(entries, retained.sort(compare)), minDocuments };
}

function reorderEntries(entries: Entries, retained: number[]): Omit<Vocabulary, "minDocuments"> {
  const size = entries.keys.length;
  const [forms, keys] = [entries.forms.slice(), entries.keys.slice()];
  const documentFrequencies = new Int32Array(size);
  const totalCounts = new Float64Array(size);
  const reasons = new Uint8Array(size - retained.length);
  const newIndices = new Int32Array(size);
  retained.forEach((entry, term) => (newIndices[entry] = term));
  for (let entry = 0, dropped = 0; entry < size; entry++) {
    const reason = entries.reasons[entry];
    if (reason) {
      reasons[dropped] = dropReasons.indexOf(reason);
      newIndices[entry] = retained.length + dropped++;
    }
    const newIndex = newIndices[entry];
    forms[newIndex] = entries.forms[entry];
    keys[newIndex] = entries.keys[entry];
    documentFrequencies[newIndex] = entries.documents[entry];
    totalCounts[newIndex] = entries.totals[entry];
  }
  const entryOfWord = entries.entryOfWord.map((entry) => newIndices[entry]);
  const termCount = retained.length;
  return { termCount, forms, keys, documentFrequencies, totalCounts, reasons, entryOfWord };
}

/** Returns `undefined` for a term. */
export function getDropReason(vocabulary: Vocabulary, entry: number): DropReason | undefined {
  const { termCount, reasons } = vocabulary;
  return entry < termCount ? undefined : dropReasons[reasons[entry - termCount]];
}

/** Returns the number of entries and of tokens for each filter that dropped any. */
export function countDropped(
  vocabulary: Vocabulary,
): { reason: DropReason; entries: number; words: number }[] {
  const counts = dropReasons.map((reason) => ({ reason, entries: 0, words: 0 }));
  vocabulary.reasons.forEach((reason, index) => {
    counts[reason].entries++;
    counts[reason].words += vocabulary.totalCounts[vocabulary.termCount + index];
  });
  return counts.filter(({ entries }) => entries > 0);
}

function collectEntries(tokens: Tokens, rules: WordRules): Entries {
  const [keys, forms, reasons]: [string[], string[], Entries["reasons"]] = [[], [], []];
  const entryOfKey = new Map<string, number>();
  const entryOfWord = new Int32Array(tokens.words.length);
  let hasSeveralForms = false;
  const wordForms = tokens.words.map((word, index) => {
    const { key, form, reason } = rules(word);
    let entry = entryOfKey.get(key);
    if (entry === undefined) {
      entryOfKey.set(key, (entry = keys.length));
      keys.push(key);
      forms.push(form);
      reasons.push(reason);
    } else hasSeveralForms ||= form !== forms[entry];
    entryOfWord[index] = entry;
    return form;
  });

  const documents = new Int32Array(keys.length);
  const wordTotals = new Float64Array(entryOfWord.length);
  countOccurrences(tokens, entryOfWord, documents, wordTotals);
  const totals = new Float64Array(keys.length);
  for (let word = 0; word < wordTotals.length; word++)
    totals[entryOfWord[word]] += wordTotals[word];
  if (hasSeveralForms) selectMostFrequentForms(forms, entryOfWord, wordForms, wordTotals);
  return { keys, forms, reasons, documents, totals, entryOfWord };
}

/** Counts each entry's documents and each word's occurrences. */
function countOccurrences(
  { stream, documentStarts, amounts }: Tokens,
  entryOfWord: Int32Array,
  documents: Int32Array,
  wordTotals: Float64Array,
): void {
  const lastSeenIn = new Int32Array(documents.length).fill(-1);
  for (let document = 0; document + 1 < documentStarts.length; document++) {
    const end = documentStarts[document + 1];
    for (let offset = documentStarts[document]; offset < end; offset++) {
      const entry = entryOfWord[stream[offset]];
      wordTotals[stream[offset]] += amounts ? amounts[offset] : 1;
      documents[entry] += Number(lastSeenIn[entry] !== document);
      lastSeenIn[entry] = document;
    }
  }
}

/** Labels each entry with its most frequent form, since a stem such as "studi" is not a word. */
function selectMostFrequentForms(
  forms: string[],
  entryOfWord: Int32Array,
  wordForms: string[],
  wordTotals: Float64Array,
): void {
  const totals = new Map<string, number>();
  wordForms.forEach((form, word) => totals.set(form, (totals.get(form) ?? 0) + wordTotals[word]));
  wordForms.forEach((form, word) => {
    const entry = entryOfWord[word];
    const countDifference = totals.get(form)! - totals.get(forms[entry])!;
    if (countDifference > 0 || (countDifference === 0 && form < forms[entry])) forms[entry] = form;
  });
}

export interface Counts {
  vocabulary: Vocabulary;
  /** Terms as rows, documents as columns. */
  matrix: SparseMatrix;
  /** The transpose of `matrix`: a column lists the documents that contain a term. */
  byTerm: SparseMatrix;
}

export async function countTerms(
  tokens: Tokens,
  settings: VocabularySettings,
  checkpoint: Checkpoint,
): Promise<Counts> {
  const vocabulary = await buildVocabulary(tokens, settings);
  await checkpoint(0);
  const byTerm = countByTerm(tokens, vocabulary);
  return { vocabulary, matrix: await transposeMatrix(byTerm, checkpoint), byTerm };
}

function countByTerm(
  { stream, documentStarts, amounts }: Tokens,
  { termCount, documentFrequencies, entryOfWord }: Vocabulary,
): SparseMatrix {
  const columnStarts = new Int32Array(termCount + 1);
  for (let term = 0; term < termCount; term++) {
    columnStarts[term + 1] = columnStarts[term] + documentFrequencies[term];
  }
  const rowIndices = new Int32Array(columnStarts[termCount]);
  const values = new Float64Array(rowIndices.length);
  const nextFree = columnStarts.slice();
  // Accumulate per document, for cache locality.
  const counts = new Float64Array(documentFrequencies.length);
  const terms = new Int32Array(termCount + 1);
  const documentCount = documentStarts.length - 1;
  function addDocument(document: number): void {
    let distinctCount = 0;
    const end = documentStarts[document + 1];
    for (let offset = documentStarts[document]; offset < end; offset++) {
      const entry = (terms[distinctCount] = entryOfWord[stream[offset]]);
      // Branchless, since the condition is unpredictable.
      distinctCount += Number(entry < termCount) & Number(counts[entry] === 0);
      counts[entry] += amounts ? amounts[offset] : 1;
    }
    for (let index = 0; index < distinctCount; index++) {
      const term = terms[index];
      rowIndices[nextFree[term]] = document;
      values[nextFree[term]++] = counts[term];
      counts[term] = 0;
    }
  }
  for (let document = 0; document < documentCount; document++) addDocument(document);
  return { rows: documentCount, columns: termCount, columnStarts, rowIndices, values };
}
