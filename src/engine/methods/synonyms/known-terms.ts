import type { Space } from "../../space/space.ts";
import type { TermCounts, IgnoreReason } from "../../text/lexicon.ts";

export interface UnknownWord {
  word: string;
  reason: IgnoreReason;
}

/**
 * Returns the term counts of a word or phrase, or the reason that it is unknown. Only stop words
 * may be dropped from a phrase: "polar bear" without "polar" has another meaning.
 */
export function lookUpTerms(space: Space, word: string): TermCounts | UnknownWord {
  const reasons = space.lexicon.analyzeText(word).flatMap(({ reason }) => reason ?? []);
  const dropReason = reasons.find((reason) => reason !== "stop word");
  const termCounts = space.getTermCounts(word);
  return dropReason || termCounts.size === 0
    ? { word, reason: dropReason ?? reasons[0] ?? "not in the corpus" }
    : termCounts;
}

export function findUnknownWords(space: Space, words: readonly string[]): UnknownWord[] {
  return words.flatMap((word) => {
    const terms = lookUpTerms(space, word);
    return terms instanceof Map ? [] : terms;
  });
}
