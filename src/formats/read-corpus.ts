import * as v from "valibot";
import { InputError } from "../engine/input-error.ts";
import { startStage, type Checkpoint, type Job } from "../engine/job.ts";
import type { CorpusDocument } from "../engine/text/document.ts";
import { listFiles, type ListedFile, type InputFile } from "./corpus/list-files.ts";
import { MIN_TEXT_COUNT } from "./corpus/guess-split.ts";
import { createDocuments, checkDocuments } from "./corpus/create-documents.ts";
import type { LocatedDocument, ParsedFile } from "./corpus/create-documents.ts";
import { ProblemLog } from "./corpus/problem-log.ts";
import { checkDocumentCount, checkTextBytes, LimitError } from "./limits.ts";
import { readOptionsSchema, type FileOptions, type ReadOptions } from "./read-options.ts";
import type { FileReport, ReadReport } from "./read-report.ts";
import { readerLoaders } from "./readers/load-reader.ts";
import { CORRUPT_FILE_MESSAGE, PREVIEW_ROWS, createPreview } from "./parse-context.ts";
import type { FileContent, Diagnostic, ParseContext } from "./parse-context.ts";

export type { InputFile };

/**
 * Parses files into documents. An unreadable file among readable ones is listed in the report.
 * @param inputs The files. A zip is read as the files inside it.
 * @param options How to parse and split the files. Omitted options are guessed.
 * @param job An abort signal and a progress callback.
 * @returns The `documents` for `buildSpace`, and a `report` of the guesses and problems.
 * @throws InputError If an option is invalid, no file contains text, or a size limit is exceeded.
 */
export async function readCorpus(
  inputs: InputFile[],
  options: ReadOptions = {},
  job?: Job,
): Promise<{ documents: CorpusDocument[]; report: ReadReport }> {
  const checkpoint = startStage("reading", job);
  const createSubrangeCheckpoint =
    (from: number, to: number): Checkpoint =>
    (fraction) =>
      checkpoint(from + fraction * (to - from));
  const getFileOptions = createOptionsResolver(options);
  const files = await listFiles(inputs);
  const log = new ProblemLog(options, files);
  const isOneOfMany = files.filter(({ format }) => format === "text").length >= MIN_TEXT_COUNT;

  const parsedFiles = new Map<ListedFile, ParsedFile>();
  let textLength = 0;
  let entryCount = 0;
  for (const [index, file] of files.entries()) {
    const [from, to] = [index, index + 1].map((count) => (0.8 * count) / files.length);
    const progress = createSubrangeCheckpoint(from, to);
    await progress(0);
    const requestedOptions = getFileOptions(file.name);
    const addDiagnostic = (diagnostic: Diagnostic): void => log.add(file.name, diagnostic);
    file.diagnostics.forEach(addDiagnostic);
    const context = { options: requestedOptions, addDiagnostic, checkpoint: progress };
    const content = await parseFile(file, context, isOneOfMany);
    if (!content) continue;
    parsedFiles.set(file, { path: file.path, requestedOptions, content, addDiagnostic });
    checkTextBytes((textLength += content.entries.reduce((sum, { text }) => sum + text.length, 0)));
    checkDocumentCount((entryCount += content.entries.length));
  }

  const nonEmptyFiles = [...parsedFiles.values()].filter(({ content }) =>
    content.entries.some(({ text }) => text),
  );
  if (nonEmptyFiles.length === 0) throw log.toError();
  const located = await createDocuments(nonEmptyFiles, createSubrangeCheckpoint(0.8, 0.9));
  const lengths = await checkDocuments(located, createSubrangeCheckpoint(0.9, 1));
  return {
    documents: located.map(({ document }) => document),
    report: {
      files: createFileReports(files, parsedFiles, located, getFileOptions),
      problems: log.getProblems(),
      documentCount: located.length,
      lengths,
    },
  };
}

function createOptionsResolver(options: ReadOptions): (name: string) => FileOptions {
  const parsed = v.safeParse(readOptionsSchema, options);
  if (!parsed.success) {
    const [issue] = parsed.issues;
    throw new InputError(`The option “${v.getDotPath(issue)}” is invalid. ${issue.message}.`);
  }
  const { overrides = [], ...common } = parsed.output;
  const byName = new Map<string, FileOptions>();
  for (const { files, options: overriding } of overrides) {
    for (const name of files) byName.set(name, { ...(byName.get(name) ?? common), ...overriding });
  }
  return (name) => byName.get(name) ?? common;
}

/** Returns undefined for a skipped or unreadable file, after adding a diagnostic. */
async function parseFile(
  file: ListedFile,
  context: ParseContext,
  isOneOfMany: boolean,
): Promise<FileContent | undefined> {
  if (!file.format) return undefined;
  const { addDiagnostic, checkpoint } = context;
  if (file.size === 0) {
    addDiagnostic({ kind: "empty", message: "It is empty." });
    return undefined;
  }
  // Outside the `try`, because failing to load a parser is not an error in the file.
  const reader = await readerLoaders[file.format]();
  try {
    const content = await reader(file.load(), context, isOneOfMany);
    if (!content.entries.some(({ text }) => text))
      addDiagnostic({ kind: "empty", message: getEmptyReason(content) });
    return content;
  } catch (error) {
    if (error instanceof LimitError) throw error;
    await checkpoint(1); // Rejects if the job was aborted.
    const { message, remedies } =
      error instanceof InputError
        ? (error as InputError<FileOptions>)
        : new InputError(`${CORRUPT_FILE_MESSAGE} (${(error as Error).message}).`);
    addDiagnostic({ kind: "broken", message, remedies });
    return undefined;
  }
}

function getEmptyReason({ entries, columns, options }: FileContent): string {
  if (options.textColumns) return `There is no text in “${options.textColumns.join("”, “")}”.`;
  return columns?.length && entries.length === 0
    ? "It has a header but no rows."
    : "It holds no text.";
}

function createFileReports(
  files: ListedFile[],
  parsedFiles: Map<ListedFile, ParsedFile>,
  located: LocatedDocument[],
  getFileOptions: (name: string) => FileOptions,
): FileReport[] {
  const locatedByFile = Map.groupBy(located, ({ file }) => file);
  return files.map((file) => {
    const { name, format } = file;
    const parsed = parsedFiles.get(file);
    const { options = getFileOptions(name), columns, sheets, preview } = parsed?.content ?? {};
    const fileTexts = locatedByFile.get(parsed!)?.map(({ document }) => document.text) ?? [];
    return {
      name,
      ...(format && { format }),
      documentCount: fileTexts.length,
      options,
      ...(columns && { columns }),
      ...(sheets && { sheets }),
      preview: preview ?? fileTexts.slice(0, PREVIEW_ROWS).map((text) => createPreview([text])),
    };
  });
}
