import Papa from "papaparse";
import { InputError } from "../../engine/input-error.ts";
import { checkColumnCount } from "../limits.ts";
import type { FileOptions } from "../read-options.ts";
import { readerLoaders, type ReadableFormat } from "../readers/load-reader.ts";
import { CORRUPT_FILE_MESSAGE, type FileContent, type Diagnostic } from "../parse-context.ts";
import { createQuotedCellPattern, type Separator } from "../table/separator.ts";
import { createColumnNames, type Row } from "../table/table.ts";

/** Throws on an unreadable line, because omitting it would silently change the results. */
export async function readContent(
  format: ReadableFormat,
  bytes: Uint8Array,
  options: FileOptions,
): Promise<{ content: FileContent; diagnostics: Diagnostic[] }> {
  const diagnostics: Diagnostic[] = [];
  const addDiagnostic = (diagnostic: Diagnostic): void => {
    if (diagnostic.kind === "broken")
      throw new InputError(`Line ${diagnostic.line}: ${diagnostic.message}`);
    diagnostics.push(diagnostic);
  };
  const read = await readerLoaders[format]();
  try {
    const context = { options, addDiagnostic, checkpoint: async () => {} };
    return { content: await read(bytes, context, false), diagnostics };
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${CORRUPT_FILE_MESSAGE} (${(error as Error).message}).`);
  }
}

/** Reconstructs a table's rows from content parsed with one text column and no id column. */
export function getTableRows({ entries, columns = [], options }: FileContent): Row[] {
  const textColumn = columns.indexOf(options.textColumns?.[0] ?? "");
  return entries.map(({ text, fields, line = 0 }) => ({
    cells: fields.map(([, value]) => value).toSpliced(textColumn, 0, text),
    line,
  }));
}

/** Every row of delimited text, however many cells it has. */
export async function parseDelimitedRows(text: string, separator: Separator): Promise<Row[]> {
  const delimiter = separator === "none" ? "\0" : separator;
  const lines = text.replace(createQuotedCellPattern(delimiter), "").split("\n");
  const width =
    separator === "none"
      ? 1
      : lines.reduce((maxWidth, line) => Math.max(maxWidth, line.split(separator).length), 1);
  checkColumnCount(width);
  // With a header as wide as the widest row, the reader does not repair any row.
  const columns = createColumnNames(width);
  const bytes = new TextEncoder().encode(`${columns.join(separator)}\n${text}`);
  const options = { separator, headerRow: 1, textColumns: [columns[0]], idColumn: null };
  const { content, diagnostics } = await readContent("csv", bytes, options).catch(
    (error: Error) => {
      throw new InputError(error.message.replace(/(?<=line )\d+/, (line) => `${Number(line) - 1}`));
    },
  );
  const irregularity = diagnostics.find(({ kind }) => kind === "irregular");
  if (irregularity) throw new InputError(`Line ${irregularity.line! - 1}: ${irregularity.message}`);
  return getTableRows(content).map(({ cells, line }) => ({ cells, line: line - 1 }));
}

/** Formats `rows` as a spreadsheet copies them. Quotes separators in a single column. */
export function toTsv(rows: string[][]): string {
  const isSingleColumn = rows.every((cells) => cells.length === 1);
  const needsQuotes = (cell: string): boolean => isSingleColumn && /[,;|]/.test(cell);
  return Papa.unparse(rows, { delimiter: "\t", newline: "\n", quotes: needsQuotes });
}
