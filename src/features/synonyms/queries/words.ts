import type { ScoredCosine } from "../../../engine/baselines/score-cosine.ts";
import { compare } from "../../../engine/methods/compare/compare.ts";
import { lookUpTerms } from "../../../engine/methods/synonyms/known-terms.ts";
import type { Space } from "../../../engine/space/space.ts";
import { cosine } from "../../../engine/space/vectors.ts";
import { annotateText, type AnnotatedText } from "../../../runtime/shared/annotated-text.ts";

/** An input word or phrase. `term` is set if it maps to exactly one term. */
export interface Word {
  text: string;
  term?: string;
}

export function resolveWord(space: Space, text: string): Word {
  const terms = lookUpTerms(space, text);
  const isOneTerm = terms instanceof Map && terms.size === 1;
  return { text, term: isOneTerm ? space.terms[[...terms.keys()][0]] : undefined };
}

/** Pairwise `cosines` of the words in `groups.flat()`. */
export interface WordGrid {
  groups: Word[][];
  cosines: (number | undefined)[][];
}

export function computeWordGrid(space: Space, groups: string[][]): WordGrid {
  const vectors = groups.flat().map((word) => space.vector(word));
  return {
    groups: groups.map((group) => group.map((word) => resolveWord(space, word))),
    cosines: vectors.map((row) => vectors.map((column) => cosine(row, column))),
  };
}

/** Excerpt of a document in which two words co-occur. */
export interface CooccurrenceExcerpt {
  id: string;
  marked: AnnotatedText;
}

const EXCERPT_LENGTH = 180;

/** Returns the cosine of two words or phrases, with its random baseline. */
export function scoreWordPair(space: Space, a: string, b: string): ScoredCosine | undefined {
  const { cosine, chance, whyNoChance } = compare(space, a, b);
  return cosine === undefined ? undefined : { cosine, chance, whyNoChance };
}

export function getCooccurrenceExcerpt(
  space: Space,
  document: number | undefined,
  word: string,
): CooccurrenceExcerpt | undefined {
  if (document === undefined) return undefined;
  const { id, text } = space.documents[document];
  const [around] = space.getTermCounts(word).keys();
  return { id, marked: annotateText(space, text, { length: EXCERPT_LENGTH, around }) };
}
