import type { CorpusDocument } from "../../engine/text/document.ts";
import type { FileOptions } from "../read-options.ts";
import type { Corpus } from "./documents.ts";
import type { DocumentEdits } from "./edits.ts";

/** The read options that decide where one document ends and the next starts. */
const BOUNDARY_OPTIONS = [
  "layout",
  "separator",
  "quoting",
  "headerRow",
  "sheet",
  "split",
  "passageWords",
] as const;

/**
 * Moves `edits` from the documents of `previous` to those of `next`, the same files parsed with
 * other options, and adds them to `applied`. An edit is unmatched if its document has no
 * counterpart, or if the counterpart already has another edited text.
 */
export function matchEdits(
  edits: DocumentEdits,
  previous: Corpus,
  next: Corpus,
  applied: DocumentEdits,
): { applied: DocumentEdits; unmatched: DocumentEdits } {
  const findCounterpart = createMatcher(previous, next);
  const texts = new Map(applied.texts.map(({ id, text }) => [id, text]));
  const excluded = new Set(applied.excluded);
  const unmatched: DocumentEdits = { texts: [], excluded: [] };
  for (const edit of edits.texts) {
    const id = findCounterpart(edit.id);
    if (id !== undefined && (texts.get(id) ?? edit.text) === edit.text) texts.set(id, edit.text);
    else unmatched.texts.push(edit);
  }
  const findSegments = createSegmentFinder(previous, next);
  for (const previousId of edits.excluded) {
    const id = findCounterpart(previousId);
    const ids = id === undefined ? findSegments(previousId) : [id];
    for (const matchedId of ids) excluded.add(matchedId);
    if (ids.length === 0) unmatched.excluded.push(previousId);
  }
  return {
    applied: { texts: Array.from(texts, ([id, text]) => ({ id, text })), excluded: [...excluded] },
    unmatched,
  };
}

/** Returns a function from an id in `previous` to the id of the same document in `next`. */
function createMatcher(previous: Corpus, next: Corpus): (id: string) => string | undefined {
  const indexById = new Map(previous.documents.map(({ id }, index) => [id, index]));
  const nextIds = new Set(next.documents.map(({ id }) => id));
  const [previousByText, nextByText] = [previous, next].map(({ documents }) =>
    Map.groupBy(documents, ({ text }) => text),
  );
  const alignment = getAlignment(previous, next);
  return (id) => {
    const index = indexById.get(id);
    // A document that the user added keeps its id, unless the files now use it.
    if (index === undefined) return nextIds.has(id) ? undefined : id;
    if (alignment === "index") return next.documents[index].id;
    if (alignment === "id") return nextIds.has(id) ? id : undefined;
    const document = previous.documents[index];
    const duplicates = previousByText.get(document.text)!;
    const candidates = nextByText.get(document.text);
    if (document.text === "" || candidates?.length !== duplicates.length) return undefined;
    return candidates[duplicates.indexOf(document)].id;
  };
}

/** Returns the property that identifies a document in both `previous` and `next`. */
function getAlignment(previous: Corpus, next: Corpus): "index" | "id" | "text" {
  const [previousFiles, nextFiles] = [previous, next].map(({ report }) => report?.files ?? []);
  if (previousFiles.length === 0 || previousFiles.length !== nextFiles.length) return "text";
  const pairs = previousFiles.map((file, index) => [file, nextFiles[index]]);
  const isUnchanged = (name: keyof FileOptions): boolean =>
    pairs.every(([a, b]) => JSON.stringify(a.options[name]) === JSON.stringify(b.options[name]));
  if (!BOUNDARY_OPTIONS.every(isUnchanged)) return "text";
  // An encoding can change the column names, so the columns are compared by index.
  const getTextIndexes = ({ columns = [], options }: (typeof previousFiles)[number]): string =>
    String(options.textColumns?.map((name) => columns.indexOf(name)));
  const hasSameDocuments = pairs.every(
    ([a, b]) => a.documentCount === b.documentCount && getTextIndexes(a) === getTextIndexes(b),
  );
  if (hasSameDocuments) return "index";
  const isValid = previousFiles.every(({ options }) => (options.split ?? "whole") === "whole");
  return isValid && isUnchanged("idColumn") ? "id" : "text";
}

/** Returns a function from an id in `previous` to the ids of its segments in `next`. */
function createSegmentFinder(previous: Corpus, next: Corpus): (id: string) => string[] {
  const previousById = new Map(previous.documents.map((document) => [document.id, document]));
  const nextBySource = Map.groupBy(next.documents, ({ source }) => source);
  const removeSpaces = ({ text }: CorpusDocument): string => text.replaceAll(/\s/g, "");
  return (id) => {
    const document = previousById.get(id);
    const segments = (document && nextBySource.get(document.source)) ?? [];
    const isSplit =
      document?.text && segments.map(removeSpaces).join("") === removeSpaces(document);
    return isSplit ? segments.map((segment) => segment.id) : [];
  };
}
