import { memoize } from "../../../engine/cache.ts";
import type { Model } from "../../../engine/space/model.ts";
import type { Space } from "../../../engine/space/space.ts";
import type { CorpusDocument } from "../../../engine/text/document.ts";
import { riverEssay } from "../../../examples/river-essay.ts";

/** A source by its name or a document id, the example essay, or the first documents. */
export type SourceChoice =
  { kind: "source" | "document"; name: string } | { kind: "written" | "documents" };

export interface SourceText {
  /** Undefined if nothing is selected or the corpus no longer has it. `text` is then empty. */
  choice?: SourceChoice;
  text: string;
  /** The document id of each paragraph, or a single id for all of them. */
  documents: string[];
  /** Whether the source is longer than `MAX_TEXT_LENGTH`. */
  isTruncated: boolean;
  /** The first `MAX_SOURCE_COUNT` sources of at least `MIN_TEXT_LENGTH` characters. */
  sources: { name: string; title?: string }[];
}

const MAX_SOURCE_COUNT = 500;
const FIRST_DOCUMENT_COUNT = 40;
/** In characters: a few sentences, and about 4,000 sentences. */
const [MIN_TEXT_LENGTH, MAX_TEXT_LENGTH] = [600, 400_000];

const listSources = memoize(({ documents, tokens }: Model) => {
  const lengths = new Map<string, number>();
  for (const { source, text } of tokens.amounts ? [] : documents) {
    lengths.set(source, (lengths.get(source) ?? 0) + text.length);
  }
  const longSources = [...lengths]
    .filter(([, length]) => length >= MIN_TEXT_LENGTH)
    .slice(0, MAX_SOURCE_COUNT);
  const names = new Set(longSources.map(([name]) => name));
  const titles = new Map<string, string>();
  for (const { source, metadata } of documents) {
    if (names.has(source) && typeof metadata.title === "string") titles.set(source, metadata.title);
  }
  return longSources.map(([name]) => ({ name, title: titles.get(name) }));
});

/** Returns the text of the `requested` source, and the list of selectable sources. */
export function getSourceText(
  space: Space,
  { requested }: { requested?: SourceChoice },
): SourceText {
  const choice = resolveChoice(space, requested);
  const allDocuments = getSourceDocuments(space, choice);
  let length = 0;
  const included = allDocuments.filter(
    ({ text }, index) => (length += text.length) <= MAX_TEXT_LENGTH || index === 0,
  );
  const paragraphs = included.map(({ text }) =>
    allDocuments.length > 1 ? text.replace(/\s+/g, " ") : text,
  );
  return {
    choice,
    text:
      choice?.kind === "written" ? riverEssay : paragraphs.join("\n\n").slice(0, MAX_TEXT_LENGTH),
    documents: included.map(({ id }) => id),
    isTruncated: length > MAX_TEXT_LENGTH,
    sources: listSources(space.model),
  };
}

function resolveChoice(space: Space, requested?: SourceChoice): SourceText["choice"] {
  if (requested?.kind !== "source" && requested?.kind !== "document") return requested;
  const field = requested.kind === "source" ? "source" : "id";
  const found = space.documents.find((document) => document[field] === requested.name);
  return found && { kind: "source", name: found.source };
}

function getSourceDocuments(space: Space, choice: SourceText["choice"]): CorpusDocument[] {
  if (!choice || choice.kind === "written") return [];
  const hasText = ({ text }: CorpusDocument): boolean => text.trim() !== "";
  if (!("name" in choice)) return space.documents.filter(hasText).slice(0, FIRST_DOCUMENT_COUNT);
  return space.documents
    .filter((document) => document.source === choice.name && hasText(document))
    .sort((a, b) => a.position - b.position);
}
