import type { VocabularySettings } from "../settings.ts";
import { getStopWords } from "./stop-words.ts";
import { MAX_WORD_LENGTH, splitWords, truncateWord, TRUNCATION_MARK } from "./words.ts";

/** The reasons that a word of the corpus is not a term. Stored vocabularies index this list. */
export const dropReasons = [
  "stop word",
  "number",
  "excluded",
  "too rare",
  "too common",
  "past the cap",
  "too long",
] as const;

export type DropReason = (typeof dropReasons)[number];

export interface WordClassification {
  /** The display form: lowercased, unless `keepCase` is set. */
  form: string;
  /** Words with equal keys are one vocabulary entry. */
  key: string;
  /** Set when the word is dropped regardless of its frequency. */
  reason?: DropReason;
}

export type WordRules = (word: string) => WordClassification;

const LOWER_CASE = /^[a-z]*$/;
const NUMBER = /^\p{N}+$/u;

/** Returns the frequency-independent word filter, which applies to both the corpus and queries. */
export async function loadWordRules(
  settings: VocabularySettings,
  wordsAreLabels: boolean,
): Promise<WordRules> {
  // The labels of an imported matrix are not normalized, and only explicit exclusions apply.
  if (wordsAreLabels) {
    const excluded = new Set([...settings.excludedTerms, ...settings.extraStopWords]);
    return (form) => ({ form, key: form, reason: excluded.has(form) ? "excluded" : undefined });
  }

  const stem = await loadStemmer(settings.stemming);
  const getForm = (word: string): string => (settings.keepCase ? word : word.toLowerCase());
  const excluded = new Set(settings.excludedTerms.map((term) => stem(getForm(term))));
  const stopWords = getStopWords(settings.stopWords);
  for (const word of settings.extraStopWords.flatMap(splitWords)) stopWords.add(word.toLowerCase());

  return (word) => {
    if (word.length > MAX_WORD_LENGTH && truncateWord(word).endsWith(TRUNCATION_MARK)) {
      const form = truncateWord(getForm(truncateWord(word)));
      return { form, key: form, reason: "too long" };
    }
    // Fast path: lowercase ASCII words skip Unicode case mapping and the number test.
    const isLowerCase = LOWER_CASE.test(word);
    const form = isLowerCase ? word : getForm(word);
    // The leading space distinguishes the stop word "be" from the stem of "beings".
    if (stopWords.has(settings.keepCase ? form.toLowerCase() : form))
      return { form, key: ` ${form}`, reason: "stop word" };
    if (!isLowerCase && !settings.keepNumbers && NUMBER.test(form))
      return { form, key: form, reason: "number" };
    const key = stem(form);
    return { form, key, reason: excluded.has(key) ? "excluded" : undefined };
  };
}

async function loadStemmer(
  language: VocabularySettings["stemming"],
): Promise<(word: string) => string> {
  if (language === "none") return (word) => word;
  const { default: snowball } = await import("snowball-stemmers");
  const stemmer = snowball.newStemmer(language);
  return (word) => stemmer.stem(word);
}
