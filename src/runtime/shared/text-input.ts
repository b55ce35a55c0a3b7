import { memoize } from "../../engine/cache.ts";
import type { Model } from "../../engine/space/model.ts";
import type { Space } from "../../engine/space/space.ts";
import type { TermCounts } from "../../engine/text/lexicon.ts";
import type { Item } from "./items.ts";
import { getExcerpt } from "./annotated-text.ts";

/** A resolved text input: literal text, or "@" and a document id. */
export interface TextInput {
  /** The argument for the engine. A document without text is given as its term counts. */
  content: string | TermCounts;
  text: string;
  /** A short form for lists. */
  label: string;
  /** Set if the input is a document or a single term. */
  item?: Item;
  /**
   * The id, without its "@", when the space has no such document. `content` and `text` are then
   * empty, so nothing is scored. Show `describeMissingDocument(missingId)`.
   */
  missingId?: string;
}

const LEADING_HANDLE = /^@[\p{L}\p{N}_.]+[,:]?\s/u;
const MIN_POST_WORD_COUNT = 3;

const getExcludedIds = memoize<Model, [], Set<string>>(() => new Set(), { isPinned: true });
const getMultiwordIds = memoize(({ documents }: Model) =>
  documents.filter(({ id }) => /\s/.test(id)).map(({ id }) => new Set(splitWords(id))),
);

/**
 * Resolves the content of a text box, or one entry of a list. Every query that takes typed text
 * calls this, so that `@id` works alike everywhere.
 *
 * - `@id` is that document. The id is the whole rest of `input`, spaces and dashes included, so a
 *   caller with operators (`a - b`) tries the whole string before it splits.
 * - An `@id` that is not in the space, or was excluded, sets `missingId` and has no terms.
 * - A post, which is an @handle followed by prose that resembles no id, is text.
 * - Anything else is text.
 */
export function resolveTextInput(space: Space, input: string): TextInput {
  const trimmed = input.trim();
  if (trimmed.length > 1 && trimmed.startsWith("@")) {
    const id = trimmed.slice(1).trimStart();
    const index = space.getDocumentIndex(trimmed.slice(1)) ?? space.getDocumentIndex(id);
    if (index !== undefined) return resolveDocument(space, index);
    if (!isPost(space, trimmed)) {
      return { content: "", text: "", label: getExcerpt(trimmed, 60), missingId: id };
    }
  }
  const term = space.terms[space.lexicon.findTerm(trimmed) ?? -1] as string | undefined;
  const item: Item | undefined = term === undefined ? undefined : { kind: "term", id: term };
  return { content: input, text: input, label: getExcerpt(input, 60), item };
}

/** Records the ids excluded from the space's corpus, so that none is mistaken for a post. */
export function registerExcludedIds(space: Space, ids: readonly string[]): void {
  for (const id of ids) getExcludedIds(space.model).add(id);
}

function resolveDocument(space: Space, index: number): TextInput {
  const { id, text, termCounts } = space.documents[index];
  const content = termCounts || text === "" ? space.getDocumentTermCounts(index) : text;
  return { content, text, label: id, item: { kind: "document", id } };
}

/** A mistyped id of several words shares at least half of its words with a real id. */
function isPost(space: Space, text: string): boolean {
  if (getExcludedIds(space.model).has(text.slice(1))) return false;
  if (text.includes("\n")) return true;
  if (!LEADING_HANDLE.test(text) || text.split(/\s+/).length < MIN_POST_WORD_COUNT) return false;
  const words = [...new Set(splitWords(text))];
  return !getMultiwordIds(space.model).some(
    (idWords) =>
      2 * idWords.size >= words.length &&
      2 * words.filter((word) => idWords.has(word)).length >= words.length,
  );
}

function splitWords(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
