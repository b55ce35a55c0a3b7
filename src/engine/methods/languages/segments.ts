import { InputError } from "../../input-error.ts";
import type { CorpusDocument, Metadata } from "../../text/document.ts";

// A multilingual document has one paragraph per language and lists the languages in a metadata
// field, so that saving, sharing and editing need no special handling.

/** A text in one or more languages. */
export interface MultilingualText {
  id?: string;
  /** Keyed by language. Blank texts are omitted. */
  texts: Record<string, string>;
  metadata?: Metadata;
}

/** The part of a document that is in one language. */
export interface LanguageSegment {
  language: string;
  text: string;
}

const LANGUAGES_FIELD = "languages";
const NAME_SEPARATOR = " + ";
const BLANK_LINE = /\n\s*\n/;
/** Each language needs a vector table, and more values suggest another kind of field. */
export const MAX_LANGUAGES = 40;

/**
 * Concatenates each text with its translations into one document for `buildSpace`. `id` defaults to
 * the one-based position.
 * @throws InputError if a language name is blank or contains "+".
 */
export function joinLanguages(texts: readonly MultilingualText[]): CorpusDocument[] {
  return texts.map(({ id, texts: byLanguage, metadata }, index) => {
    const segments = Object.entries(byLanguage).map(([language, text]) => ({ language, text }));
    return joinSegments(id ?? String(index + 1), segments, metadata);
  });
}

export function joinSegments(
  id: string,
  inputs: LanguageSegment[],
  metadata: Metadata = {},
): CorpusDocument {
  const segments = inputs.filter(({ text }) => text.trim());
  const names = segments.map(({ language }) => language);
  const invalidName = names.find((name) => !name.trim() || name.includes("+"));
  if (invalidName !== undefined) {
    throw new InputError(`“${invalidName}” cannot name a language. Give it a name without a “+”.`);
  }
  const paragraphs = segments.map(({ text }) =>
    segments.length > 1 ? text.trim().split(BLANK_LINE).join("\n") : text.trim(),
  );
  return {
    id,
    text: paragraphs.join("\n\n"),
    metadata: { ...metadata, [LANGUAGES_FIELD]: names.join(NAME_SEPARATOR) },
    source: id,
    position: 0,
  };
}

/** Empty if `document` lists no language, or has other than one paragraph per language. */
export function getLanguageSegments(document: CorpusDocument): LanguageSegment[] {
  const names = getLanguageNames(document);
  const paragraphs = names.length > 1 ? document.text.trim().split(BLANK_LINE) : [document.text];
  if (paragraphs.length !== names.length) return [];
  return names.map((language, index) => ({ language, text: paragraphs[index] }));
}

/** Lists the languages by first occurrence; empty unless there are 2 to `MAX_LANGUAGES`. */
export function listLanguages(documents: readonly CorpusDocument[]): string[] {
  const languages = new Set<string>();
  for (const document of documents) {
    if (getLanguageNames(document).every((name) => languages.has(name))) continue;
    for (const { language } of getLanguageSegments(document)) languages.add(language);
    if (languages.size > MAX_LANGUAGES) return [];
  }
  return languages.size > 1 ? [...languages] : [];
}

/** Whether most documents join a text with its translations. */
export function hasTranslations(documents: readonly CorpusDocument[]): boolean {
  const joined = documents.filter(({ metadata }) =>
    String(metadata[LANGUAGES_FIELD]).includes(NAME_SEPARATOR),
  );
  return 2 * joined.length > documents.length;
}

/** Makes each language segment a separate document, and renumbers all ids from "1". */
export function separateLanguages(documents: readonly CorpusDocument[]): CorpusDocument[] {
  return documents
    .flatMap((document) => {
      const segments = getLanguageSegments(document);
      return segments.length > 1
        ? segments.map((segment) => joinSegments("", [segment]))
        : document;
    })
    .map((document, index) => ({ ...document, id: String(index + 1) }));
}

export function isLanguageField(name: string): boolean {
  return /^(?:lang|languages?|locale)$/i.test(name);
}

function getLanguageNames({ metadata, termCounts }: CorpusDocument): string[] {
  const field =
    LANGUAGES_FIELD in metadata ? LANGUAGES_FIELD : Object.keys(metadata).find(isLanguageField);
  const names = field === undefined || termCounts ? "" : String(metadata[field]);
  return names ? names.split(NAME_SEPARATOR) : [];
}
