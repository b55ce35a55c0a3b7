import * as v from "valibot";

/** Display names by Encoding Standard label, in menu order. */
export const encodingNames = {
  "utf-8": "UTF-8",
  "windows-1252": "Western (Windows-1252)",
  macintosh: "Western (Mac Roman)",
  "windows-1250": "Central European (Windows-1250)",
  "windows-1251": "Cyrillic (Windows-1251)",
  "windows-1253": "Greek (Windows-1253)",
  "windows-1254": "Turkish (Windows-1254)",
  "windows-1255": "Hebrew (Windows-1255)",
  "windows-1256": "Arabic (Windows-1256)",
  shift_jis: "Japanese (Shift JIS)",
  gb18030: "Simplified Chinese (GB 18030)",
  big5: "Traditional Chinese (Big5)",
  "euc-kr": "Korean (EUC-KR)",
  "utf-16le": "UTF-16, little-endian",
  "utf-16be": "UTF-16, big-endian",
} as const;
export type Encoding = keyof typeof encodingNames;
export const encodings = Object.keys(encodingNames) as Encoding[];

const fileOptionsSchema = v.partial(
  v.object({
    /** Default: "utf-8". A byte-order mark takes precedence. */
    encoding: v.picklist(encodings),
    /** Prose, one document per row, or a count matrix with terms as rows or as columns. */
    layout: v.picklist(["text", "table", "terms-by-documents", "documents-by-terms"]),
    /** "none" is a table of one column. */
    separator: v.picklist([",", ";", "\t", "|", "none"]),
    /** Whether double quotes enclose cells. */
    quoting: v.boolean(),
    /** The 1-based line, or workbook row, of the column names; 0 if there is no header. */
    headerRow: v.pipe(v.number(), v.integer(), v.minValue(0)),
    textColumns: v.array(v.string()),
    /** With `null`, documents are numbered. */
    idColumn: v.nullable(v.string()),
    metadataColumns: v.array(v.string()),
    sheet: v.string(),
    /** The document unit. "whole" is a file, or a row of a table. */
    split: v.picklist(["whole", "line", "paragraph", "sentence", "passage"]),
    passageWords: v.pipe(v.number(), v.integer(), v.minValue(1)),
  }),
);

export const readOptionsSchema = v.object({
  ...fileOptionsSchema.entries,
  /** Options for specific files, by their names in the report. Later entries take precedence. */
  overrides: v.optional(
    v.array(v.object({ files: v.array(v.string()), options: fileOptionsSchema })),
  ),
});

/**
 * The options of `readCorpus`. Omitted options are guessed. Apply a suggested fix as `{ ...options,
 * ...remedy.change }`.
 */
export type ReadOptions = v.InferOutput<typeof readOptionsSchema>;
export type FileOptions = v.InferOutput<typeof fileOptionsSchema>;
export type Split = NonNullable<FileOptions["split"]>;
