import { InputError, type Remedy } from "../../../engine/input-error.ts";
import { getLanguageSegments, listLanguages } from "../../../engine/methods/languages/segments.ts";
import type { Space } from "../../../engine/space/space.ts";
import type { CorpusDocument } from "../../../engine/text/document.ts";
import type { LanguageOptions } from "../../../formats/languages/subcorpus.ts";
import { checkSizes } from "../../../formats/limits.ts";
import { encodeLines } from "../../../formats/project/parts.ts";
import type { SourceFile } from "../../../runtime/build-config.ts";
import { getExcerpt } from "../../../runtime/shared/annotated-text.ts";

export interface ImportResult {
  /** Echoes the request's key, so that the page can detect a stale result. */
  requestKey: string;
  /** The detected files, directories or columns. */
  sources: { name: string; language: string | null; texts: number; excerpt: string }[];
  hasHeader?: boolean;
  diagnostics: string[];
  error?: { message: string; remedies: Remedy<LanguageOptions>[] };
  joined?: {
    /** The documents as JSON Lines. */
    file: Blob;
    documents: number;
    languages: string[];
    alignedBy?: string;
    /** The first, middle and last documents, with one cell per language. */
    preview: { id: string; cells: string[] }[];
  };
}

const MAX_DIAGNOSTICS = 5;

export async function importTexts(
  _: Space,
  request: { files: SourceFile[]; options: LanguageOptions; requestKey: string },
): Promise<ImportResult> {
  const { files, options, requestKey } = request;
  const [{ readSubcorpora }, { joinSubcorpora }] = await Promise.all([
    import("../../../formats/languages/read-subcorpora.ts"),
    import("../../../formats/languages/read-languages.ts"),
  ]);
  const result: ImportResult = { requestKey, sources: [], diagnostics: [] };
  try {
    checkSizes(files.map(({ name, content }) => ({ name, size: content.size })));
    const { subcorpora, notes, hasHeader } = await readSubcorpora(
      await Promise.all(files.map(readFileBytes)),
      options,
    );
    result.hasHeader = hasHeader;
    result.sources = subcorpora.map(({ name, language, segments }) => {
      const texts = segments.filter(({ text }) => text);
      return { name, language, texts: texts.length, excerpt: getExcerpt(texts[0]?.text ?? "", 60) };
    });
    const alignment = joinSubcorpora(subcorpora, options);
    const { documents, alignedBy } = alignment;
    const languages = listLanguages(documents);
    if (languages.length === 0) throw new InputError("Only one of the languages has any text.");
    const file = await encodeLines(documents, ({ id, text, metadata }) => ({
      ...metadata,
      id,
      text,
    }));
    const preview = createPreview(documents, languages);
    return {
      ...result,
      diagnostics: [...alignment.notes, ...notes].slice(0, MAX_DIAGNOSTICS),
      joined: { file, documents: documents.length, languages, alignedBy, preview },
    };
  } catch (error) {
    // The detected sources and the suggested fixes are displayed with the error.
    if (!(error instanceof InputError)) throw error;
    return { ...result, error: { message: error.message, remedies: error.remedies } };
  }
}

async function readFileBytes(file: SourceFile): Promise<{ name: string; bytes: Uint8Array }> {
  const { name, content } = file;
  const buffer = await content.arrayBuffer().catch(() => {
    throw new InputError(`“${name}” has changed or moved since it was chosen. Choose it again.`);
  });
  return { name, bytes: new Uint8Array(buffer) };
}

function createPreview(
  documents: CorpusDocument[],
  languages: string[],
): { id: string; cells: string[] }[] {
  return Array.from(new Set([0, documents.length >> 1, documents.length - 1]), (index) => {
    const segments = getLanguageSegments(documents[index]);
    const getText = (name: string): string =>
      segments.find((segment) => segment.language === name)?.text ?? "";
    return {
      id: documents[index].id,
      cells: languages.map((name) => getExcerpt(getText(name), 70)),
    };
  });
}
