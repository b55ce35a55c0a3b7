import { InputError, type Remedy } from "../../engine/input-error.ts";
import { createYielder } from "../../engine/job.ts";
import { getExtension, getFormat, isSystemFile } from "../file-types.ts";
import { getFileLabels } from "../corpus/file-labels.ts";
import { listFiles, type ListedFile, type InputFile } from "../corpus/list-files.ts";
import type { FileOptions } from "../read-options.ts";
import type { FileContent, Diagnostic } from "../parse-context.ts";
import { getTableRows, readContent } from "../rows/cells.ts";
import { guessLanguages, getLanguageName } from "./language-names.ts";
import { splitSegments } from "../corpus/split.ts";
import { checkDocumentCount, limits } from "../limits.ts";
import { countLineBreaks } from "../utilities.ts";
import { getTableSubcorpora } from "./table-subcorpora.ts";
import { LanguageError, type LanguageOptions, type Segment, type Subcorpus } from "./subcorpus.ts";

interface ParsedSubcorpora {
  subcorpora: Subcorpus[];
  /** Messages about skipped content, such as a title above a table. */
  notes: string[];
  /** Defined only for a single table, whose header is optional. */
  hasHeader?: boolean;
}

type ReadContent = (file: ListedFile, guesses?: FileOptions) => Promise<FileContent>;

/** Reads one table with all the languages, or one file or directory per language. */
export async function readSubcorpora(
  inputs: InputFile[],
  options: LanguageOptions,
): Promise<ParsedSubcorpora> {
  const listedFiles = await listFiles(inputs.map(withReadableName));
  const files = listedFiles.filter(({ name }) => !isSystemFile(name));
  if (files.length === 0) throw new LanguageError("There are no files to read.");
  const diagnostics = new Map<ListedFile, Diagnostic[]>();
  const yieldIfDue = createYielder();
  const read: ReadContent = async (file, guesses) => {
    await yieldIfDue();
    const result = await parseFile(file, options, guesses);
    diagnostics.set(file, result.diagnostics);
    return result.content;
  };
  const { subcorpora, hasHeader } =
    files.length === 1
      ? await readLanguageTable(files[0], read, options.header)
      : { subcorpora: await readSeparateFiles(files, read) };

  // The reader repairs a row with extra cells, but cannot determine their language.
  const irregularity =
    hasHeader !== undefined && diagnostics.get(files[0])!.find(({ kind }) => kind === "irregular");
  if (irregularity) {
    const hint = "Put quotes around a cell that holds the separator.";
    const message = `Line ${irregularity.line}: ${irregularity.message.split(" Its text")[0]} ${hint}`;
    throw createFileError(files[0], options, { message, remedies: irregularity.remedies ?? [] });
  }
  const languageByName = new Map(options.languages);
  return {
    subcorpora: subcorpora.map((subcorpus) =>
      languageByName.has(subcorpus.name)
        ? { ...subcorpus, language: languageByName.get(subcorpus.name)! }
        : subcorpus,
    ),
    notes: [...diagnostics].flatMap(([{ name }, fileDiagnostics]) =>
      fileDiagnostics.map(
        ({ line, message }) => `“${name}”${line ? `, line ${line}` : ""}: ${message}`,
      ),
    ),
    hasHeader,
  };
}

/** Appends ".txt" to a name whose extension is a language code, such as "europarl.de". */
function withReadableName(file: InputFile): InputFile {
  const isCode = !getFormat(file.name) && getLanguageName(getExtension(file.name).slice(1));
  return isCode ? { ...file, name: `${file.name}.txt` } : file;
}

async function parseFile(
  file: ListedFile,
  options: LanguageOptions,
  guesses?: FileOptions,
): ReturnType<typeof readContent> {
  const overrides = (options.files ?? []).flatMap(([name, override]) =>
    name === file.name ? override : [],
  );
  try {
    if (!file.format) throw new InputError(file.diagnostics[0].message);
    const fileOptions: FileOptions = Object.assign({}, guesses, ...overrides);
    const result = await readContent(file.format, file.load(), fileOptions);
    if (result.content.entries.some(({ text }) => text)) return result;
    throw new InputError("It holds no text.");
  } catch (error) {
    throw error instanceof InputError ? createFileError(file, options, error) : error;
  }
}

function createFileError(
  { name }: ListedFile,
  { files = [] }: LanguageOptions,
  { message, remedies }: { message: string; remedies: Remedy<FileOptions>[] },
): LanguageError {
  return new LanguageError(
    `“${name}”: ${message}`,
    remedies.map((suggestedFix) => ({
      ...suggestedFix,
      change: { files: [...files, [name, suggestedFix.change]] },
    })),
  );
}

async function readLanguageTable(
  file: ListedFile,
  read: ReadContent,
  header: boolean | undefined,
): Promise<Omit<ParsedSubcorpora, "notes">> {
  const guess = await read(file, { idColumn: null });
  if (guess.kind === "text" || guess.columns?.length === 1) {
    return { subcorpora: await readSeparateFiles([file], read) };
  }
  const { headerRow } = guess.options;
  const readAsTable = (row?: number): Promise<FileContent> =>
    read(file, {
      layout: "table",
      idColumn: null,
      headerRow: row,
      // Otherwise similar unnamed columns would be joined into one text.
      ...(row === 0 && { textColumns: ["Column 1"] }),
    });
  if (headerRow === undefined) return { subcorpora: getTableSubcorpora(guess) };
  if (headerRow > 0 && header !== false) {
    const content = guess.options.textColumns?.length === 1 ? guess : await readAsTable(headerRow);
    return { subcorpora: getTableSubcorpora(content), hasHeader: true };
  }
  const headerless = await readAsTable(0);
  const [firstRow] = getTableRows(headerless);
  const hasHeader = header ?? firstRow.cells.filter(getLanguageName).length > 1;
  const content = hasHeader ? await readAsTable(firstRow.line) : headerless;
  return { subcorpora: getTableSubcorpora(content), hasHeader };
}

async function readSeparateFiles(files: ListedFile[], read: ReadContent): Promise<Subcorpus[]> {
  const labels = getFileLabels(files.map(({ path }) => path));
  const directories = [...new Set(labels.map(({ directory }) => directory))];
  if (directories.length > 1 && directories.length < files.length)
    return readDirectories(files, read);

  const contents: FileContent[] = [];
  for (const file of files) contents.push(await readOneLanguage(file, read));
  const languages = guessLanguages(labels.map(({ shortName }) => shortName));
  return contents.map((content, index) => ({
    name: files[index].name,
    language: languages[index],
    ...getSegments(content),
  }));
}

/** A text file is parsed as prose, unless every line starts with an id. */
async function readOneLanguage(file: ListedFile, read: ReadContent): Promise<FileContent> {
  if (file.format !== "text") return read(file, { layout: "table" });
  const guess = await read(file).catch(() => undefined);
  const { idColumn, separator } = guess?.options ?? {};
  return guess && (idColumn || !separator) ? guess : read(file, { layout: "text" });
}

/** Reads one directory per language, with file names as ids. */
async function readDirectories(files: ListedFile[], read: ReadContent): Promise<Subcorpus[]> {
  const labels = getFileLabels(files.map(({ path }) => path));
  const directories = [...new Set(labels.map(({ directory }) => directory))];
  const subcorpora = guessLanguages(directories).map((language, index): Subcorpus => ({
    name: directories[index] || "No folder",
    language: language || null,
    segments: [],
    unit: "file",
  }));
  for (const [index, file] of files.entries()) {
    const { entries } = await read(file, { layout: "text" });
    const { segments } = subcorpora[directories.indexOf(labels[index].directory)];
    const [{ shortName: id }] = getFileLabels([file.path]);
    const text = entries.map((entry) => entry.text.trim()).join("\n");
    segments.push({ id, text, line: segments.length + 1 });
  }
  return subcorpora;
}

/** Unlike `readCorpus`, retains blank lines, because alignment depends on position. */
function getSegments(content: FileContent): Pick<Subcorpus, "segments" | "unit" | "text"> {
  if (content.kind !== "text") return { segments: getRowSegments(content), unit: "row" };
  const { text } = content.entries[0];
  // Word, PDF and HTML files have paragraphs but no meaningful lines.
  if (content.options.layout !== "text") {
    return { segments: splitSegments(text, "paragraph"), unit: "paragraph", text };
  }
  const lines = text.trimEnd().split("\n", 2 * limits.documents + 2);
  const segments = lines.map((line, index) => ({ text: line.trim(), line: index + 1 }));
  const isDoubleSpaced = segments.every(
    (segment, index) => (segment.text === "") === (index % 2 === 1),
  );
  const retained = isDoubleSpaced ? segments.filter((segment) => segment.text) : segments;
  checkDocumentCount(retained.length);
  return { segments: retained, unit: "line", text };
}

function getRowSegments({ entries, options }: FileContent): Segment[] {
  const segments: Segment[] = [];
  let nextLine = (options.headerRow ?? 0) + 1;
  for (const { text, id, fields, line = nextLine } of entries) {
    for (; id === undefined && nextLine < line; nextLine++)
      segments.push({ text: "", line: nextLine });
    segments.push({ text, id, fields, line });
    // A line break in a cell advances the line number only in delimited text.
    const cells = options.separator ? [text, ...fields.map(([, value]) => value)] : [];
    nextLine = line + 1 + countLineBreaks(cells.join(""));
  }
  return segments;
}
