import { memoize } from "../../cache.ts";
import type { Model } from "../../space/model.ts";
import type { Space } from "../../space/space.ts";
import { clampCosine, dotAtOffsets } from "../../space/vectors.ts";
import { getTextLength, type TermCounts } from "../../text/lexicon.ts";
import { countOccurrences } from "../compare/match-cosine.ts";
import { toUnitVector } from "../perspective/axis.ts";

/** A sentence, paragraph or answer, tokenized and projected into a space. */
export interface AnalyzedText {
  text: string;
  bag: TermCounts;
  words: number;
  /** The number of term occurrences. */
  length: number;
  /** The counts of all words but stop words and numbers, including out-of-vocabulary words. */
  contentWords: Map<string, number>;
  /** The number of content word occurrences that are not terms. */
  unknown: number;
  /** The unit text vector. Undefined if the text has no vector. */
  direction?: Float32Array;
}

/** The texts of the most recent analyzer, and the settings of their vectors. */
const getAnalyzerState = memoize((_model: Model) => ({
  settingsKey: "",
  texts: new Map<string, AnalyzedText>(),
}));

/**
 * Returns a function that analyzes texts. It reuses the previous analyzer's results and drops those
 * that it is not asked for, so an edit recomputes only the changed text. An unchanged text returns
 * the same object, which callers use as a cache key.
 */
export function createTextAnalyzer(space: Space): (text: string) => AnalyzedText {
  const state = getAnalyzerState(space.model);
  const settingsKey = `${space.vectorSettingsKey} ${space.k}`;
  const [hasSameSettings, previousTexts] = [state.settingsKey === settingsKey, state.texts];
  const texts = new Map<string, AnalyzedText>();
  Object.assign(state, { settingsKey, texts });
  return (text) => {
    let analyzed = texts.get(text) ?? (hasSameSettings ? previousTexts.get(text) : undefined);
    if (!analyzed) {
      const words = previousTexts.get(text) ?? countTextWords(space, text);
      const vector = space.vector(words.bag);
      analyzed = { ...words, direction: vector && new Float32Array(toUnitVector(vector)) };
    }
    texts.set(text, analyzed);
    return analyzed;
  };
}

export function getTextCosine(
  { direction: a }: AnalyzedText,
  { direction: b }: AnalyzedText,
): number | undefined {
  return a && b && clampCosine(dotAtOffsets(a, 0, b, 0, a.length));
}

/** Returns the fraction of content word occurrences that are terms, or 1 if there are none. */
export function getKnownWordFraction(texts: AnalyzedText[]): number {
  const knownCount = texts.reduce((sum, { length }) => sum + length, 0);
  const unknownCount = texts.reduce((sum, text) => sum + text.unknown, 0);
  return unknownCount === 0 ? 1 : knownCount / (knownCount + unknownCount);
}

function countTextWords(space: Space, text: string): AnalyzedText {
  const { forms } = space.model.counts.vocabulary;
  const words = space.lexicon.analyzeText(text);
  const contentTokens = words.filter(({ reason }) => reason !== "stop word" && reason !== "number");
  const termCounts = countOccurrences(
    contentTokens.flatMap(({ entry, reason }) => (reason ? [] : [entry!])),
  );
  const length = getTextLength(termCounts);
  const contentWords = countOccurrences(
    contentTokens.map(({ entry, word }) => (entry === undefined ? word : forms[entry])),
  );
  const unknown = contentTokens.length - length;
  return { text, bag: termCounts, words: words.length, length, contentWords, unknown };
}
