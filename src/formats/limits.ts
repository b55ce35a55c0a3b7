import { InputError } from "../engine/input-error.ts";
import { getFormat, isSystemFile } from "./file-types.ts";

const MEGABYTE = 1_000_000;

export const limits = {
  /** The total of text files and of the text extracted from other files. */
  textBytes: 300 * MEGABYTE,
  /** The uncompressed total of all files. PDF and Word files are mostly not text. */
  fileBytes: 1000 * MEGABYTE,
  documents: 500_000,
  /** Columns of a document table, or JSON fields. A count matrix may be wider. */
  columns: 2000,
  /** The XML in one Word or Excel file. Parsing needs many times this much memory. */
  wordXmlBytes: 50 * MEGABYTE,
  excelXmlBytes: 400 * MEGABYTE,
};

/** Rejects the whole input, whereas any other `InputError` in one file is only reported. */
export class LimitError extends InputError {}

const SIZE_HINT = " Choose fewer or smaller files.";
const COMPRESSED_FORMATS = new Set(["zip", "pdf", "docx", "xlsx"]);

/** Throws a `LimitError` if the files are too large. Unsupported formats are not counted. */
export function checkSizes(files: { name: string; size: number }[]): void {
  let fileBytes = 0;
  let textBytes = 0;
  for (const { name, size } of files) {
    const format = isSystemFile(name) ? undefined : getFormat(name);
    if (format) fileBytes += size;
    if (format && !COMPRESSED_FORMATS.has(format)) textBytes += size;
  }
  checkTextBytes(textBytes);
  checkBytes("The files come", fileBytes, limits.fileBytes, SIZE_HINT);
}

export function checkTextBytes(bytes: number): void {
  checkBytes("The text comes", bytes, limits.textBytes, SIZE_HINT);
}

export function checkBytes(subject: string, bytes: number, limit: number, hint = ""): void {
  if (bytes <= limit) return;
  throw new LimitError(
    `${subject} to ${formatMegabytes(bytes)}, and the limit is ${formatMegabytes(limit)}.${hint}`,
  );
}

export function checkDocumentCount(count: number): void {
  if (count <= limits.documents) return;
  throw new LimitError(
    `There are more than ${limits.documents.toLocaleString("en")} documents, which is the limit. Choose fewer, or split the text into longer passages.`,
  );
}

export function formatMegabytes(bytes: number): string {
  return `${Math.ceil(bytes / MEGABYTE).toLocaleString("en")} MB`;
}

/** Not a `LimitError`: this file is probably not a table, and the others can still load. */
export function checkColumnCount(count: number): void {
  if (count <= limits.columns) return;
  throw new InputError(
    `It has more than ${limits.columns.toLocaleString("en")} columns or fields, which is the limit for a table of documents.`,
  );
}

/** Low, because a view's input is held in a text box and saved on every change. */
export const viewInputLimits = { fileBytes: 20_000_000, characters: 2_000_000, rows: 20_000 };

export function checkLength(text: string): void {
  checkCount(text.length, viewInputLimits.characters, "characters");
}

export function checkCount(count: number, limit: number, unit: string): void {
  if (count <= limit) return;
  const [actual, max] = [count, limit].map((number) => number.toLocaleString("en"));
  throw new InputError(`It has ${actual} ${unit}, and the limit is ${max}.`);
}
