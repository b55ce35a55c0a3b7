import { memoize } from "../../engine/cache.ts";
import type { Model } from "../../engine/space/model.ts";
import { selectTopK } from "../../engine/space/top-k.ts";
import type { Space } from "../../engine/space/space.ts";
import type { IgnoreReason } from "../../engine/text/lexicon.ts";
import { getStopWords } from "../../engine/text/stop-words.ts";
import { getDropReason } from "../../engine/text/vocabulary.ts";
import type { DropReason } from "../../engine/text/word-rules.ts";
import { MAX_WORD_LENGTH, splitWords } from "../../engine/text/words.ts";
import { groupWordsByEntry } from "../../formats/export/vocabulary.ts";
import { getExcerpt } from "../shared/annotated-text.ts";

export type VocabularyOrder = "word" | "count" | "documents" | "weight";

export interface VocabularyRow {
  form: string;
  total: number;
  documents: number;
  /** A term has a `weight`, and a dropped word has a `reason`. */
  weight?: number;
  reason?: DropReason;
  /** With stemming, the words that share this stem. */
  words?: string[];
}

/** Whether one input word is a term and, if not, why. */
export interface WordStatus extends Omit<VocabularyRow, "reason"> {
  word: string;
  reason?: IgnoreReason;
  /** Whether the language's built-in stop list contains the word. */
  isOnStopList: boolean;
  /** The entries of `extraStopWords` and `excludedTerms` that remove the word. */
  userListEntries: string[];
  /** For a word that the corpus lacks: words that differ only in case, or share its prefix. */
  caseVariants: string[];
  similarWords: string[];
}

interface VocabularyRequest {
  find: string;
  show: "terms" | "dropped" | "all";
  order: VocabularyOrder;
  isReversed: boolean;
  offset: number;
  count: number;
}

const MAX_EXPLAINED_WORDS = 6;
const MAX_SIMILAR_WORDS = 5;

export function getVocabularyPage(
  space: Space,
  { find, show, order, isReversed, offset, count }: VocabularyRequest,
): { offset: number; total: number; rows: VocabularyRow[] } {
  const { forms, termCount } = space.model.counts.vocabulary;
  const normalized = find.trim().normalize("NFKC").toLowerCase();
  // With stemming, "studies" should find "study".
  const exact = space.lexicon.findEntry(find.trim());
  const matches = getSortedEntries(space.model, order).filter(
    (entry) =>
      (show === "all" || (show === "terms") === entry < termCount) &&
      (!normalized || entry === exact || forms[entry].toLowerCase().includes(normalized)),
  );
  if (isReversed) matches.reverse();
  offset = Math.max(0, Math.min(offset, Math.floor((matches.length - 1) / count) * count));
  const entries = new Set(matches.subarray(offset, offset + count));
  const words = groupWordsByEntry(space, (entry) => entries.has(entry));
  const rows = Array.from(entries, (entry) => ({
    ...getVocabularyRow(space, entry),
    words: words?.get(entry),
  }));
  return { offset, total: matches.length, rows };
}

/** Returns the status of each word in `text`, which may have several ("e-mail") or none. */
export function explainWords(
  space: Space,
  { text }: { text: string },
): { text: string; statuses: WordStatus[]; omittedCount: number } {
  const words = new Set(space.lexicon.analyzeText(text).map(({ word }) => word));
  return {
    text: getExcerpt(text, 2 * MAX_WORD_LENGTH),
    omittedCount: Math.max(0, words.size - MAX_EXPLAINED_WORDS),
    statuses: [...words]
      .slice(0, MAX_EXPLAINED_WORDS)
      .map((word) => getWordStatus(space, { word })),
  };
}

export function getWordStatus(space: Space, { word }: { word: string }): WordStatus {
  const { settings, lexicon } = space;
  const entry = lexicon.findEntry(word);
  const status = {
    word,
    isOnStopList: false,
    userListEntries: [],
    caseVariants: [],
    similarWords: [],
  };
  if (entry === undefined) {
    const absent = { form: word, total: 0, documents: 0, reason: "not in the corpus" } as const;
    return { ...status, ...absent, ...findSimilarWords(space, word) };
  }
  const row = getVocabularyRow(space, entry);
  const lowered = row.form.toLowerCase();
  const matchesWord = (listEntry: string): boolean =>
    lexicon.findEntry(listEntry) === entry ||
    (row.reason === "stop word" &&
      splitWords(listEntry).some((listedWord) => listedWord.toLowerCase() === lowered));
  return {
    ...status,
    ...row,
    isOnStopList: row.reason === "stop word" && getStopWords(settings.stopWords).has(lowered),
    userListEntries: [...settings.extraStopWords, ...settings.excludedTerms].filter(matchesWord),
  };
}

/** For each entry of the user's stop list, the words that it removes and their occurrences. */
export function explainStopWords(
  { model }: Space,
  { entries }: { entries: string[] },
): { entry: string; words: { word: string; count: number }[] }[] {
  const counts = countLowerCaseWords(model);
  return [...new Set(entries)].map((entry) => {
    const words = new Set(splitWords(entry).map((word) => word.toLowerCase()));
    return { entry, words: Array.from(words, (word) => ({ word, count: counts.get(word) ?? 0 })) };
  });
}

/** Stop words match before stemming and in any case, so vocabulary totals would be wrong here. */
const countLowerCaseWords = memoize(({ tokens: { words, stream } }: Model) => {
  const totals = new Int32Array(words.length);
  for (let offset = 0; offset < stream.length; offset++) totals[stream[offset]]++;
  const counts = new Map<string, number>();
  words.forEach((word, index) => {
    const lowerCase = word.toLowerCase();
    counts.set(lowerCase, (counts.get(lowerCase) ?? 0) + totals[index]);
  });
  return counts;
});

function findSimilarWords(
  space: Space,
  word: string,
): Pick<WordStatus, "caseVariants" | "similarWords"> {
  const { forms, totalCounts } = space.model.counts.vocabulary;
  const lowered = word.toLowerCase();
  const prefix = lowered.slice(0, Math.max(3, lowered.length - 3));
  const similarWords = selectTopK(totalCounts, MAX_SIMILAR_WORDS, (entry) =>
    forms[entry].toLowerCase().startsWith(prefix),
  ).map((entry) => forms[entry]);
  const { keepCase } = space.settings;
  const caseVariants = keepCase ? forms.filter((form) => form.toLowerCase() === lowered) : [];
  return { caseVariants, similarWords };
}

function getVocabularyRow({ model }: Space, entry: number): VocabularyRow {
  const { vocabulary } = model.counts;
  return {
    form: vocabulary.forms[entry],
    total: vocabulary.totalCounts[entry],
    documents: vocabulary.documentFrequencies[entry],
    weight: model.weights.termWeights.at(entry),
    reason: getDropReason(vocabulary, entry),
  };
}

/** Returns the vocabulary indices: alphabetically for "word", and otherwise by descending value. */
function sortEntries({ counts, weights }: Model, order: VocabularyOrder): Int32Array {
  const { forms, totalCounts, documentFrequencies } = counts.vocabulary;
  const entries = Array.from(forms.keys());
  if (order === "word") {
    const keys = forms.map((form) => form.normalize("NFD").toLowerCase());
    return Int32Array.from(entries.sort((a, b) => (keys[a] < keys[b] ? -1 : 1)));
  }
  const columns = { count: totalCounts, documents: documentFrequencies };
  const values = order === "weight" ? weights.termWeights : columns[order];
  const getValue = (entry: number): number => (entry < values.length ? values[entry] : -1);
  return Int32Array.from(entries.sort((a, b) => getValue(b) - getValue(a)));
}

const getSortedEntries = memoize(sortEntries, { maxEntries: 4 });
