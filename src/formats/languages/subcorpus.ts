import { InputError } from "../../engine/input-error.ts";
import type { FileOptions } from "../read-options.ts";

/** Omitted options are guessed. Apply a suggested fix as `{ ...options, ...change }`. */
export interface LanguageOptions {
  /** Default: "id" if every language has ids, otherwise "position". "none" does not align. */
  align?: "id" | "position" | "none";
  /** How to treat a line that is blank in only some languages. By default it is an error. */
  blankLines?: "skip" | "missing";
  /** Skips the check that paired texts translate each other. Default: false. */
  trustAlignment?: boolean;
  /** Whether the first row of a single table is a header. Default: guessed. */
  header?: boolean;
  /** The language of each named file or column. `null` excludes it. */
  languages?: [name: string, language: string | null][];
  /** Read options for each named file. Later entries take precedence. */
  files?: [name: string, options: FileOptions][];
}

/** A line, a paragraph, a cell or a file. Its text is empty where the line is blank. */
export interface Segment {
  text: string;
  /** 1-based. */
  line: number;
  id?: string;
  fields?: [name: string, value: string][];
}

/** The texts of one language, from one file, column or directory. */
export interface Subcorpus {
  /** The name of the file, column or directory. */
  name: string;
  /** `null` for a column that is not text, or one that the options leave out. */
  language: string | null;
  segments: Segment[];
  /** The unit of a segment. Cells of one table are aligned by row. */
  unit: "line" | "paragraph" | "row" | "cell" | "file";
  /** The unsplit text, defined only for prose. */
  text?: string;
}

export class LanguageError extends InputError<LanguageOptions> {}

export const AS_UNALIGNED = { label: "Use them unaligned", change: { align: "none" } } as const;

export function getNonEmptySegments({ segments }: Pick<Subcorpus, "segments">): Segment[] {
  return segments.filter(({ text }) => text);
}
