import type { Remedy } from "../engine/input-error.ts";
import type { Checkpoint } from "../engine/job.ts";
import type { CorpusDocument } from "../engine/text/document.ts";
import type { FileOptions } from "./read-options.ts";
import type { FileReport, ProblemKind } from "./read-report.ts";

/** A file's text, or one row of it, before it is split into documents. */
export interface Entry extends Pick<CorpusDocument, "text" | "termCounts"> {
  /** Empty where the file has ids and this row lacks one. */
  id?: string;
  fields: [name: string, value: string][];
  line?: number;
}

/** The result of parsing one file. */
export interface FileContent extends Pick<FileReport, "options" | "columns" | "sheets"> {
  kind: "text" | "rows" | "counts";
  entries: Entry[];
  preview?: string[][];
}

/** A `Problem` within one file, with per-file suggested fixes. */
export interface Diagnostic {
  kind: ProblemKind;
  message: string;
  line?: number;
  remedies?: Remedy<FileOptions>[];
}

export interface ParseContext {
  options: FileOptions;
  addDiagnostic: (diagnostic: Diagnostic) => void;
  /** Takes the fraction of this file that has been read. */
  checkpoint: Checkpoint;
}

export function createTextContent(text: string): FileContent {
  return { kind: "text", entries: text.trim() ? [{ text, fields: [] }] : [], options: {} };
}

export const CORRUPT_FILE_MESSAGE = "It is damaged, or does not match its file extension";

export const PREVIEW_ROWS = 5;

/** Truncates `text` to `length` characters on one line, for a message or a preview. */
export function truncateText(text: string, length = 60): string {
  const start = text.slice(0, length).replace(/\p{Surrogate}$/u, "");
  return start.replace(/\s+/g, " ").trim() + (text.length > length ? "…" : "");
}

export function createPreview(cells: string[]): string[] {
  return cells.map((cell) => truncateText(cell, 200));
}
