import { splitWords } from "../../text/words.ts";
import { computeMatchCosine, countOccurrences } from "../compare/match-cosine.ts";

export interface KeywordContext {
  /** The words that occur in every non-empty expectation. */
  shared: string[];
  /** Each expectation's unshared words, and its cosines with and without the shared words. */
  matches: { ownWords: string[]; all?: number; withoutShared?: number }[];
}

/**
 * Adapts to context by word matching, as in Hu et al.'s Table 1. It needs no space and retains stop
 * words.
 * @param expectations The texts that `answer` is compared with.
 * @param options.keepCase Whether matching is case-sensitive. Default: true, as in Table 1.
 */
export function keywordContext(
  expectations: readonly string[],
  answer: string,
  { keepCase = true } = {},
): KeywordContext {
  const tokenizeText = (text: string): string[] => splitWords(keepCase ? text : text.toLowerCase());
  const answerWords = tokenizeText(answer);
  const texts = expectations.map(tokenizeText);
  // An empty expectation would make the intersection empty.
  const wordSets = texts.filter((words) => words.length > 0).map((words) => new Set(words));
  const shared = new Set(
    [...(wordSets[0] ?? [])].filter((word) => wordSets.every((set) => set.has(word))),
  );
  const removeSharedWords = (words: string[]): string[] =>
    words.filter((word) => !shared.has(word));
  const computeWordMatch = (a: string[], b: string[]): number | undefined =>
    computeMatchCosine(countOccurrences(a), countOccurrences(b));
  return {
    shared: [...shared],
    matches: texts.map((words) => ({
      ownWords: [...new Set(removeSharedWords(words))],
      all: computeWordMatch(words, answerWords),
      withoutShared: computeWordMatch(removeSharedWords(words), removeSharedWords(answerWords)),
    })),
  };
}
