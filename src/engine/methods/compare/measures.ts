import type { Space } from "../../space/space.ts";
import { getCell, getColumn } from "../../space/sparse-columns.ts";
import type { AnalyzedWord, TermCounts } from "../../text/lexicon.ts";
import { localWeights } from "../../weighting/local-weights.ts";
import { computeMatchCosine, countOccurrences } from "./match-cosine.ts";

export interface WordLists {
  /** Default: the space's terms. `weight` defaults to the global weight, or 1 for a non-term. */
  keywords?: { word: string; weight?: number }[];
  /** Groups of interchangeable words. Default: none. */
  synonyms?: string[][];
}

/** The six cosines of Hu et al. A measure is undefined if its vector for either text is zero. */
export interface Measures {
  word?: number;
  keyword?: number;
  weightedKeyword?: number;
  extendedKeyword?: number;
  context?: number;
  lsa?: number;
  /** The number of distinct words in both texts. `totalWords` counts those in either. */
  sharedWords: number;
  totalWords: number;
}

/** A word's vocabulary index (after stemming and case folding), or else the word itself. */
type WordKey = number | string;

/**
 * Computes six similarities of two texts, from word matching to LSA. Each is the cosine of Hu et
 * al.'s Eq. 4 with different word vectors.
 * @param a A string, or counts by term index.
 * @param b The other text.
 * @param lists Keywords and synonyms for the keyword measures. Default: all terms, and no synonyms.
 */
export function similarityMeasures(
  space: Space,
  a: string | TermCounts,
  b: string | TermCounts,
  lists: WordLists = {},
): Measures {
  const [{ words: wordsA, counts: countsA }, { words: wordsB, counts: countsB }] = [a, b].map(
    (text) => countWords(space, text),
  );
  const getLocalWeight = localWeights[space.weighting.local];
  // The text length only scales the vector, so the local weight is computed with a length of 1.
  const [localA, localB] = [countsA, countsB].map(
    (counts) => new Map(Array.from(counts, ([key, count]) => [key, getLocalWeight(count, 1)])),
  );
  const getWeight = createKeywordWeightLookup(space, lists.keywords);
  const synonymsByKey = buildSynonymSets(space, lists.synonyms);
  const totalWords = new Set([...wordsA.keys(), ...wordsB.keys()]).size;

  return {
    word: computeMatchCosine(wordsA, wordsB),
    keyword: computeMatchCosine(countsA, countsB, (key) =>
      getWeight(key) === undefined ? [] : [[key, 1]],
    ),
    weightedKeyword: computeMatchCosine(localA, localB, (key) => [[key, getWeight(key) ?? 0]]),
    extendedKeyword: computeMatchCosine(localA, localB, (key) => {
      const group = [...(synonymsByKey.get(key) ?? [key])];
      // A synonym that is not a keyword takes the largest keyword weight in its group.
      const weight = getWeight(key) ?? Math.max(...group.map((synonym) => getWeight(synonym) ?? 0));
      return group.map((synonym) => [synonym, weight] as const);
    }),
    context: computeMatchCosine(localA, localB, (key) => getContextVector(space, key)),
    lsa: space.similarity(a, b),
    sharedWords: wordsA.size + wordsB.size - totalWords,
    totalWords,
  };
}

/** Counts the words by surface form (`words`) and by `WordKey` (`counts`). */
function countWords(
  space: Space,
  text: string | TermCounts,
): { words: Map<string, number>; counts: Map<WordKey, number> } {
  if (typeof text !== "string") {
    const words = new Map(Array.from(text, ([term, count]) => [space.terms[term], count]));
    return { words, counts: text };
  }
  const words = space.lexicon.analyzeText(text);
  return {
    words: countOccurrences(words.map(({ word }) => normalizeCase(space, word))),
    counts: countOccurrences(words.map((word) => getWordKey(space, word))),
  };
}

function normalizeCase(space: Space, word: string): string {
  return space.settings.keepCase ? word : word.toLowerCase();
}

function getWordKey(space: Space, { entry, word }: AnalyzedWord): WordKey {
  return entry ?? normalizeCase(space, word);
}

function getWordKeys(space: Space, text: string): WordKey[] {
  return space.lexicon.analyzeText(text).map((word) => getWordKey(space, word));
}

/** The lookup returns undefined for a word that is not a keyword. */
function createKeywordWeightLookup(
  space: Space,
  keywords: WordLists["keywords"],
): (key: WordKey) => number | undefined {
  const getGlobalWeight = (key: WordKey): number | undefined =>
    typeof key === "number" ? space.model.weights.termWeights[key] : undefined;
  if (!keywords) return getGlobalWeight;
  const weightsByKey = new Map(
    keywords.flatMap(({ word, weight }) =>
      getWordKeys(space, word).map((key) => [key, weight ?? getGlobalWeight(key) ?? 1] as const),
    ),
  );
  return (key) => weightsByKey.get(key);
}

/** The rows of Hu et al.'s matrix E: for each listed word, the union of its groups. */
function buildSynonymSets(space: Space, groups: string[][] = []): Map<WordKey, Set<WordKey>> {
  const sets = new Map<WordKey, Set<WordKey>>();
  for (const group of groups) {
    const keys = group.flatMap((word) => getWordKeys(space, word));
    for (const key of keys) sets.set(key, new Set([...(sets.get(key) ?? []), ...keys]));
  }
  return sets;
}

/** Returns G(i) times the term's row of the weighted matrix, as `[document, value]` entries. */
function getContextVector(space: Space, key: WordKey): [number, number][] {
  if (typeof key !== "number" || key >= space.terms.length) return [];
  const { counts, weights } = space.model;
  return Array.from(getColumn(counts.byTerm, key).keys(), (document) => [
    document,
    weights.termWeights[key] * getCell(weights.matrix, key, document),
  ]);
}
