import type { Checkpoint } from "../../engine/job.ts";
import type { CorpusDocument } from "../../engine/text/document.ts";
import { DEFAULT_PASSAGE_WORDS, formatPassageId, countWords } from "../../engine/text/passages.ts";
import { checkDocumentCount } from "../limits.ts";
import type { FileOptions, Split } from "../read-options.ts";
import type { FileContent, Entry, Diagnostic } from "../parse-context.ts";
import { makeUniqueNames } from "../utilities.ts";
import { getFileLabels, type FileLabel } from "./file-labels.ts";
import { areFewAndLong, MIN_TEXT_COUNT, guessSplit } from "./guess-split.ts";
import { createMetadataConverter } from "./metadata.ts";
import { splitText } from "./split.ts";
import type { LengthBin } from "../read-report.ts";

export interface ParsedFile {
  path: string;
  requestedOptions: FileOptions;
  content: FileContent;
  addDiagnostic: (diagnostic: Diagnostic) => void;
}

/** A document with its source file and line. */
export interface LocatedDocument {
  document: CorpusDocument;
  file: ParsedFile;
  line?: number;
}

interface Source {
  name: string;
  entry: Entry;
  file: ParsedFile;
}

/** Assigns ids to the entries and splits them. Records each file's `split` in its options. */
export async function createDocuments(
  files: ParsedFile[],
  checkpoint: Checkpoint,
): Promise<LocatedDocument[]> {
  chooseSplits(files);
  const labels = getFileLabels(files.map(({ path }) => path));
  const sources = deduplicateNames(
    files.flatMap((file, index) => listSources(file, labels[index], files.length === 1)),
  );
  const toMetadata = createMetadataConverter(sources.map(({ entry }) => entry.fields));

  const located: LocatedDocument[] = [];
  for (const [index, { name, entry, file }] of sources.entries()) {
    if (index % 200 === 0) await checkpoint(index / sources.length);
    const { kind, options } = file.content;
    const { text, termCounts } = entry;
    const metadata = toMetadata(entry.fields);
    const isWhole = options.split === "whole" || !text;
    const segments = isWhole ? [{ text: text.trim(), line: undefined }] : splitText(text, options);
    checkDocumentCount(located.length + segments.length);
    const isList = kind === "text" && files.length === 1 && options.split !== "passage";
    // Each line is its own source; other segments are consecutive parts of one source.
    const isStandalone = kind === "text" && options.split === "line";
    for (const [position, segment] of segments.entries()) {
      const segmentId = isList ? formatNumberedId(position) : formatPassageId(name, position);
      const id = isWhole ? name : segmentId;
      const document = {
        id,
        text: segment.text,
        metadata,
        source: isStandalone ? id : name,
        position: isStandalone ? 0 : position,
        ...(termCounts && { termCounts }),
      };
      // Line numbers are meaningless for Word and PDF files.
      const line = entry.line ?? (options.layout === "text" ? segment.line : undefined);
      located.push({ document, file, line });
    }
  }
  // A generated segment id can collide with an id from a file.
  const ids = makeUniqueNames(located.map(({ document }) => document.id));
  for (const [index, { document }] of located.entries()) document.id = ids[index];
  return located;
}

function formatNumberedId(index: number): string {
  return `d${index + 1}`;
}

function chooseSplits(files: ParsedFile[]): void {
  for (const kind of ["text", "rows", "counts"] as const) {
    const group = files.filter(({ content }) => content.kind === kind);
    const texts = group.flatMap(({ content }) => content.entries.map(({ text }) => text));
    const defaultSplit: Split = kind !== "counts" && areFewAndLong(texts) ? "passage" : "whole";
    const isStandalone = kind === "text" && texts.length < MIN_TEXT_COUNT;
    for (const { requestedOptions, content } of group) {
      const requestedSplit = kind === "counts" ? "whole" : requestedOptions.split;
      const split =
        requestedSplit ?? (isStandalone ? guessSplit(content.entries[0].text) : defaultSplit);
      content.options.split = split;
      if (split === "passage")
        content.options.passageWords = requestedOptions.passageWords ?? DEFAULT_PASSAGE_WORDS;
    }
  }
}

function listSources(
  file: ParsedFile,
  { shortName, directory, isQualified }: FileLabel,
  isOnlyFile: boolean,
): Source[] {
  const { kind, entries, columns = [], options } = file.content;
  if (isQualified) {
    const message = `Another file has the same name, so this one is named “${shortName}”.`;
    file.addDiagnostic({ kind: "renamed", message });
  }
  const isOneOfSeveral = !isOnlyFile && (entries.length > 1 || options.split !== "whole");
  const fileFields: Entry["fields"] = [];
  if (directory && !columns.includes("folder")) fileFields.push(["folder", directory]);
  if (isOneOfSeveral && !columns.includes("file")) fileFields.push(["file", shortName]);

  return entries.map((entry, index) => {
    const isFile = entries.length === 1 && (kind === "text" || !isOnlyFile);
    const name =
      entry.id ||
      (isFile ? shortName : isOnlyFile ? formatNumberedId(index) : `${shortName} ${index + 1}`);
    if (entry.id === "") {
      const message = `It has no id, so it is named “${name}”.`;
      file.addDiagnostic({ kind: "renamed", line: entry.line, message });
    }
    const fields = fileFields.length > 0 ? [...entry.fields, ...fileFields] : entry.fields;
    return { name, file, entry: fields === entry.fields ? entry : { ...entry, fields } };
  });
}

function deduplicateNames(sources: Source[]): Source[] {
  return makeUniqueNames(sources.map(({ name }) => name)).map((name, index) => {
    const source = sources[index];
    if (name === source.name) return source;
    const message = `The id “${source.name}” is taken, so this one is named “${name}”.`;
    source.file.addDiagnostic({ kind: "renamed", line: source.entry.line, message });
    return { ...source, name };
  });
}

/** Reports empty and duplicate documents, and returns a histogram of document lengths. */
export async function checkDocuments(
  located: LocatedDocument[],
  checkpoint: Checkpoint,
): Promise<LengthBin[]> {
  const firstIdByText = new Map<string, string>();
  const counts: (number | undefined)[] = [];
  for (const [index, { document, file, line }] of located.entries()) {
    if (index % 200 === 0) await checkpoint(index / located.length);
    const { id, text, termCounts } = document;
    const firstId = firstIdByText.get(text);
    if (!text) {
      file.addDiagnostic({ kind: "empty", line, message: `“${id}” has no text.` });
    } else if (firstId === undefined) {
      firstIdByText.set(text, id);
    } else {
      const message = `“${id}” has the same text as “${firstId}”.`;
      file.addDiagnostic({ kind: "duplicate", line, message });
    }
    const wordCount = termCounts?.reduce((sum, [, count]) => sum + count, 0) ?? countWords(text);
    const bin = wordCount === 0 ? 0 : Math.floor(Math.log2(Math.ceil(wordCount))) + 1;
    counts[bin] = (counts[bin] ?? 0) + 1;
  }
  return Array.from(counts, (documentCount = 0, bin) => ({
    minWords: Math.floor(2 ** (bin - 1)),
    maxWords: 2 ** bin - 1,
    documentCount,
  })).slice(counts.findIndex(Boolean));
}
