import type { Remedy } from "../engine/input-error.ts";
import type { Format } from "./file-types.ts";
import type { FileOptions, ReadOptions } from "./read-options.ts";

/** What `readCorpus` guessed and which problems it found. It is plain JSON. */
export interface ReadReport {
  /** Every file, including zip entries and files that produced no documents. */
  files: FileReport[];
  /** At most 100 per kind and file, followed by one entry that counts the rest. */
  problems: Problem[];
  documentCount: number;
  /** A histogram of the documents' lengths, in bins that double in width. */
  lengths: LengthBin[];
}

export interface FileReport {
  /** Includes the directory. Unique within the report. */
  name: string;
  /** Undefined for an unsupported format. */
  format?: Format;
  documentCount: number;
  /** Every option that applies to this file, as it was guessed or chosen. */
  options: FileOptions;
  columns?: string[];
  sheets?: string[];
  /** The first rows, truncated: one cell per entry of `columns`, or one cell per document. */
  preview: string[][];
}

/**
 * - `empty`: it has no text. An empty row stays in the corpus; an empty file adds nothing.
 * - `duplicate`: it has the text of an earlier document. Both are kept.
 * - `renamed`: its id or name was taken or missing.
 * - `irregular`: it was loaded, but not as it stood, such as a row with too many cells.
 * - `skipped`: it is not a document, such as a photo or the title above a table.
 * - `broken`: it could not be read.
 */
export type ProblemKind = "empty" | "duplicate" | "renamed" | "irregular" | "skipped" | "broken";

export interface Problem {
  kind: ProblemKind;
  file: string;
  /** 1-based: the line of a text file, the row of a sheet or the item of a JSON array. */
  line?: number;
  /** A sentence for the user, displayed after the file name and line. */
  message: string;
  /** The number of problems that this entry summarizes, if more than one. */
  count?: number;
  remedies: Remedy<ReadOptions>[];
}

export interface LengthBin {
  minWords: number;
  maxWords: number;
  documentCount: number;
}
