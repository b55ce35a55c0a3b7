const formatsByExtension = {
  ".txt": "text",
  ".text": "text",
  ".md": "markdown",
  ".markdown": "markdown",
  ".csv": "csv",
  ".tsv": "tsv",
  ".tab": "tsv",
  ".json": "json",
  ".jsonl": "jsonl",
  ".ndjson": "jsonl",
  ".xlsx": "xlsx",
  ".docx": "docx",
  ".pdf": "pdf",
  ".html": "html",
  ".htm": "html",
  ".mtx": "matrix-market",
  ".mm": "matrix-market",
  ".zip": "zip",
} as const;

type Extension = keyof typeof formatsByExtension;
export type Format = (typeof formatsByExtension)[Extension];

/** For a file input's `accept`. */
export const acceptedExtensions: string[] = Object.keys(formatsByExtension);

/** Returns the lowercase extension with its dot, or "" for none, as in "talks.2024". */
export function getExtension(name: string): string {
  return /\.(?!\d+$)[a-z\d]{1,10}$/i.exec(name)?.[0].toLowerCase() ?? "";
}

/** A file without an extension is treated as plain text. */
export function getFormat(name: string): Format | undefined {
  return formatsByExtension[(getExtension(name) || ".txt") as Extension];
}

/** Whether the file's content is parsed. Other files are reported by name only. */
export function isReadable(path: string): boolean {
  return !isSystemFile(path) && getFormat(path) !== undefined;
}

/** Matches hidden and temporary files of macOS, Windows, Office and Git. */
export function isSystemFile(path: string): boolean {
  return /(?:^|[/\\])(?:\.[^./\\]|~\$|__MACOSX[/\\]|(?:Thumbs\.db|desktop\.ini)$)/i.test(path);
}

export const PROJECT_EXTENSION = ".lsa";
