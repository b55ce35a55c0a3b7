import Papa from "papaparse";
import { InputError } from "../../engine/input-error.ts";
import { checkDocumentCount } from "../limits.ts";
import type { FileOptions } from "../read-options.ts";
import type { FileContent, ParseContext } from "../parse-context.ts";
import { guessHeader, isKey } from "../table/header.ts";
import { guessMatrixLayout } from "../table/matrix.ts";
import { readGrid } from "../table/read-grid.ts";
import { guessSeparator, createQuotedCellPattern, type Separator } from "../table/separator.ts";
import { getCellText, getRowWidth, type Row } from "../table/table.ts";
import { countLineBreaks, getFraction } from "../utilities.ts";

/** Excel's `sep=` declaration on the first line. */
const SEPARATOR_LINE = /^"?sep=([,;\t|])"?[,;\t| ]*(?=\n)/i;
/** Never occurs in decoded text, so it disables splitting. */
const NO_DELIMITER = "\0";
const WITHOUT_QUOTING = { label: "Read without quoting", change: { quoting: false } };
/** Rows such as the header are not documents and must not count against the limit. */
const NON_DOCUMENT_ROW_ALLOWANCE = 20;

/** Reads CSV, TSV and other delimited text. */
export function readDelimited(fileText: string, context: ParseContext): FileContent {
  const { options, addDiagnostic } = context;
  const declared = SEPARATOR_LINE.exec(fileText)?.[1] as Separator | undefined;
  const text = fileText.replace(SEPARATOR_LINE, "");
  const separator = options.separator ?? declared ?? guessSeparator(text).separator;
  const delimiter = separator === "none" ? NO_DELIMITER : separator;

  let quoting = options.quoting ?? true;
  let parsed = parseRows(text, delimiter, quoting);
  if (parsed.errorLine && options.quoting === undefined && hasOnlyInlineQuotes(text, delimiter)) {
    quoting = false;
    parsed = parseRows(text, delimiter, quoting);
  }
  if (parsed.errorLine) {
    throw new InputError<FileOptions>(
      `A quote that opens a cell on line ${parsed.errorLine} is not closed at the cell’s end, so rows would run together.`,
      [WITHOUT_QUOTING],
    );
  }
  for (const { line } of parsed.rows.filter((row) => looksMerged(row, delimiter))) {
    const message = "A quoted cell runs over lines that look like rows of their own.";
    addDiagnostic({ kind: "irregular", line, message, remedies: [WITHOUT_QUOTING] });
  }
  const content = readGrid(parsed.rows, context, delimiter);
  return { ...content, options: { ...content.options, separator, quoting } };
}

/** Whether plain text, such as pasted cells, is a delimited table. */
export function looksDelimited(text: string): boolean {
  if (SEPARATOR_LINE.test(text)) return true;
  const { separator, regularity } = guessSeparator(text);
  if (separator === "none") return false;
  const rows = parseRows(text.slice(0, 100_000), separator, true).rows;
  if (guessMatrixLayout(rows)) return true;
  const multiCellFraction = getFraction(
    rows,
    (row) => row.cells.filter((cell) => cell.trim()).length > 1,
  );
  if (multiCellFraction < 0.5) return false;
  if (separator === "\t" && regularity >= 0.8) return true;
  return (
    guessHeader(rows) !== undefined || getFraction(rows, (row) => isKey(getCellText(row, 0))) >= 0.9
  );
}

/** Stops at the first row whose quotes are broken. */
function parseRows(
  text: string,
  delimiter: string,
  quoting: boolean,
): { rows: Row[]; errorLine?: number } {
  const input = quoting ? trimQuotedCells(text, delimiter) : text;
  const rows: Row[] = [];
  let errorLine: number | undefined;
  let line = 1;
  let start = 0;
  Papa.parse<string[]>(input, {
    delimiter,
    newline: "\n",
    // Papa's fast mode splits at every separator and ignores quotes.
    fastMode: !quoting,
    step: ({ data: cells, errors, meta }, parser) => {
      const row = { cells, line };
      if (getRowWidth(row) > 0) checkDocumentCount(rows.push(row) - NON_DOCUMENT_ROW_ALLOWANCE);
      if (errors.length > 0) {
        errorLine = line + countLineBreaks(input, start, errors[0].index);
        parser.abort();
      }
      line += countLineBreaks(input, start, meta.cursor);
      start = meta.cursor;
    },
  });
  return { rows, errorLine };
}

/** In `1, "a, b"` the parser would otherwise treat the quotes as literal text. */
function trimQuotedCells(text: string, delimiter: string): string {
  const firstSeparators = text
    .slice(0, 2000)
    .split("\n", 20)
    .map((line) => line.split(delimiter, 2)[1]);
  const padded = getFraction(firstSeparators.filter(Boolean), (cell) => cell.startsWith(" ")) > 0.5;
  return padded ? text.replace(createQuotedCellPattern(delimiter), (cell) => cell.trim()) : text;
}

/** As in `1,"Yes," she said`: every quote closes on its line, and none encloses a whole cell. */
function hasOnlyInlineQuotes(text: string, delimiter: string): boolean {
  return (
    !createQuotedCellPattern(delimiter).test(text) && !text.replace(/"[^"\n]*"/g, "").includes('"')
  );
}

/** Detects two stray quotes on different lines, which parse as one valid multi-line cell. */
function looksMerged(row: Row, delimiter: string): boolean {
  return row.cells.some((cell) => {
    if (!cell.includes("\n")) return false;
    const [, ...lines] = cell.split("\n", 4).map((line) => line.split(delimiter));
    return lines.every(
      (cells) => cells.length > 1 && isKey(cells[0]) && isKey(getCellText(row, 0)),
    );
  });
}
