import { InputError } from "../engine/input-error.ts";
import { countWords } from "../engine/text/passages.ts";
import type { InputFile } from "./read-corpus.ts";
import { looksLikeJson } from "./readers/json.ts";
import { truncateText } from "./parse-context.ts";
import { getTableRows, readContent } from "./rows/cells.ts";
import { checkCount, checkLength, viewInputLimits } from "./limits.ts";
import { openFile } from "./rows/open-file.ts";
import { splitRows } from "./rows/split-rows.ts";
import { isCommonColumnName } from "./table/column-names.ts";
import { guessHeader } from "./table/header.ts";
import { getCellText, getRowWidth, getMaxRowWidth, createColumnNames } from "./table/table.ts";
import type { Row } from "./table/table.ts";
import { getMode, getFraction, formatQuantity } from "./utilities.ts";

/** The options of `readRows`. */
export interface RowOptions {
  /** Expected column names, such as `/^(word|score)/i`, used to detect a header. */
  names?: RegExp;
  /** Whether the first row is a header. Default: guessed. */
  header?: boolean;
  /**
   * The minimum cells per row. From 2, `a, b` and `a b` are also split, and a shorter row is an
   * error. Default: 1.
   */
  fewestColumns?: number;
  /** Whether rows may have different numbers of cells. Default: false. */
  ragged?: boolean;
}

/** A rectangular table of strings, as returned by `readRows`. */
export interface Rows {
  /** Unique names. Without a header they are "Column 1" and so on. */
  columns: string[];
  /** Trimmed, and each as long as `columns`. Blank rows are left out. */
  rows: string[][];
  /** The 1-based line at which each row starts. */
  lines: number[];
  hasHeader: boolean;
}

const NUMERIC_CELL = /^[-+−]?\d[\d.,/% ]*$/;

/**
 * Parses a small table, such as rated pairs, from delimited text, JSON or a file.
 * @param input Pasted text, or a file in any supported format except zip.
 * @param options Hints for the header and the number of columns.
 * @returns The column names, the cells and each row's line number.
 * @throws InputError If a row is malformed, or the input exceeds 20 MB, 2,000,000 characters or
 * 20,000 rows.
 */
export async function readRows(input: string | InputFile, options: RowOptions = {}): Promise<Rows> {
  const rawText = typeof input === "string" ? input : (await openFile(input)).text;
  checkLength(rawText);
  const text = rawText.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  const isJson = looksLikeJson(text) || /^\s*(?:\[\s*)?\{\s*"/.test(text);
  const { names, body } = await (isJson ? parseJsonRows(text) : parseTextRows(text, options));
  checkCount(body.length, viewInputLimits.rows, "rows");

  const { fewestColumns: minColumns = 1 } = options;
  const shortRow = body.find((row) => getRowWidth(row) < minColumns);
  if (shortRow) throw createWidthError(shortRow, `and ${minColumns} are needed.`);
  const columns = createColumnNames(Math.max(getMaxRowWidth(body), names?.length ?? 0), names);
  return {
    columns,
    rows: body.map((row) => columns.map((_, column) => getCellText(row, column))),
    lines: body.map(({ line }) => line),
    hasHeader: names !== undefined,
  };
}

interface ParsedRows {
  names?: string[];
  body: Row[];
}

async function parseJsonRows(text: string): Promise<ParsedRows> {
  const { content } = await readContent("json", new TextEncoder().encode(text), { idColumn: null });
  const body = getTableRows(content).filter((row) => getRowWidth(row) > 0);
  return { names: content.columns, body };
}

async function parseTextRows(text: string, options: RowOptions): Promise<ParsedRows> {
  const isName = (cell: string): boolean =>
    countWords(cell) <= 3 &&
    (isCommonColumnName(cell) || (options.names?.test(cell.trim()) ?? false));
  const { rows, separator } = await splitRows(text, options.fewestColumns ?? 1, isName);
  const header = findHeader(rows, isName, options.header);
  const body = rows.filter(({ line }) => line > (header?.line ?? 0));

  // An extra tab is deliberate, but an extra comma can be a decimal comma, as in `7,5`.
  const width = header ? getRowWidth(header) : Math.max(2, getMode(body.map(getRowWidth)));
  const longRow = body.find((row) => getRowWidth(row) > width);
  if (longRow && !options.ragged && separator !== "\t") {
    const hint = separator === " " ? "Put tabs or commas" : "Use quotes, or put tabs";
    throw createWidthError(longRow, `not ${width}. ${hint} between the cells.`);
  }
  const names = header?.cells.slice(0, width).map((cell) => cell.replace(/\s+/g, " "));
  return { names, body };
}

/** The header can only be the first row, or the first below a title. An ambiguous row is data. */
function findHeader(
  rows: Row[],
  isName: (cell: string) => boolean,
  hasHeader?: boolean,
): Row | undefined {
  if (hasHeader !== undefined) return hasHeader ? rows[0] : undefined;
  const firstWideIndex = rows.slice(0, 4).findIndex((row) => getRowWidth(row) > 1);
  const start = Math.max(0, firstWideIndex);
  const [firstRow, ...laterRows] = rows.slice(start, 60);
  if (!firstRow || firstRow.cells.some((cell) => NUMERIC_CELL.test(cell))) return undefined;
  const nameCount = firstRow.cells.filter(isName).length;
  // In a single column, a phrase such as "No answer" is more likely data than a header.
  if (firstWideIndex < 0)
    return nameCount > 0 && countWords(getCellText(firstRow, 0)) === 1 ? firstRow : undefined;
  if (nameCount >= 2) return firstRow;
  if (start > 0 && nameCount === 0) return undefined;
  const isAboveNumbers = (cell: string, column: number): boolean =>
    cell !== "" &&
    getFraction(laterRows, (row) => NUMERIC_CELL.test(getCellText(row, column))) > 0.7;
  if (firstRow.cells.some(isAboveNumbers) && firstRow.cells.every((cell) => countWords(cell) <= 3))
    return firstRow;
  // In a table of single words, "title" or "year" is data.
  const hasOnlyWords = laterRows.every(({ cells }) =>
    cells.every((cell) => countWords(cell) <= 2 && !/\d/.test(cell)),
  );
  return !hasOnlyWords && guessHeader([firstRow, ...laterRows]) === firstRow ? firstRow : undefined;
}

function createWidthError(row: Row, reason: string): InputError {
  const excerpt = truncateText(row.cells.filter(Boolean).join(" "), 40);
  const width = formatQuantity(getRowWidth(row), "cell");
  return new InputError(`Line ${row.line}, “${excerpt}”, has ${width}, ${reason}`);
}
