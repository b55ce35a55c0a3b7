import { memoize } from "../../engine/cache.ts";
import type { Model } from "../../engine/space/model.ts";
import { selectTopK } from "../../engine/space/top-k.ts";
import type { Space } from "../../engine/space/space.ts";
import type { Item } from "../shared/items.ts";

const MAX_SUGGESTIONS = 12;
const MAX_MATCHES = 6;

const getLowerCaseTerms = memoize(({ counts: { vocabulary } }: Model) =>
  vocabulary.forms.slice(0, vocabulary.termCount).map((term) => term.toLowerCase()),
);

/** Returns the term for `word`, or `undefined` unless it has exactly one. */
export function findTerm(space: Space, { word }: { word: string }): string | undefined {
  const [term, secondTerm] = space.lexicon.countTerms(word).keys();
  return secondTerm === undefined ? space.terms[term] : undefined;
}

/** Returns the most frequent terms that start with `prefix`. */
export function suggestTerms(space: Space, { prefix }: { prefix: string }): string[] {
  const { totalCounts, termCount } = space.model.counts.vocabulary;
  const normalized = prefix.trim().toLowerCase();
  const terms = getLowerCaseTerms(space.model);
  const hasPrefix = (term: number): boolean => terms[term].startsWith(normalized);
  const topTerms = selectTopK(totalCounts.subarray(0, termCount), MAX_SUGGESTIONS, hasPrefix);
  return topTerms.map((term) => space.terms[term]);
}

const getLowerCaseIds = memoize(({ documents }: Model) =>
  documents.map(({ id }) => id.toLowerCase()),
);

/** Returns terms that start with `text` and documents whose id contains it, exact ones first. */
export function findItems(space: Space, { text }: { text: string }): Item[] {
  const trimmed = text.trim();
  const exactTerm = findTerm(space, { word: trimmed });
  const terms = new Set([exactTerm, ...suggestTerms(space, { prefix: text })]);
  const ids = new Set(space.getDocumentIndex(trimmed) === undefined ? [] : [trimmed]);
  const isExactId = ids.size > 0;
  const lowerCase = trimmed.toLowerCase();
  const names = getLowerCaseIds(space.model);
  for (let index = 0; index < names.length && ids.size < MAX_MATCHES; index++) {
    if (names[index].includes(lowerCase)) ids.add(space.documents[index].id);
  }
  const groups = [
    [...terms].flatMap((id): Item[] => (id ? [{ kind: "term", id }] : [])).slice(0, MAX_MATCHES),
    [...ids].map((id): Item => ({ kind: "document", id })),
  ];
  return (isExactId ? groups.toReversed() : groups).flat();
}
