import { countWords } from "../../engine/text/passages.ts";
import { getMode, getFraction, getMeanOrZero } from "../utilities.ts";
import { endsInTextName, isTextName, isCommonColumnName } from "./column-names.ts";
import { getCellText, getRowWidth, type Row } from "./table.ts";

const MAX_TITLE_ROWS = 12;
const SAMPLE_ROWS = 60;

/** Returns the header row, which may follow a title, or undefined if no row is clearly a header. */
export function guessHeader(allRows: Row[]): Row | undefined {
  const rows = allRows.slice(0, SAMPLE_ROWS);
  const leadingRows = rows.slice(0, MAX_TITLE_ROWS);
  if (rows.every((row) => getRowWidth(row) === 1)) return guessSingleColumnHeader(rows);

  const width = Math.max(2, getMode(rows.map(getRowWidth).reverse()));
  const isHeader = (row: Row): boolean => isHeaderRow(row, rows.slice(rows.indexOf(row) + 1));
  const countCommonNames = (row: Row): number => row.cells.filter(isCommonColumnName).length;
  const [named] = leadingRows
    .filter((row) => getRowWidth(row) >= 2 && countCommonNames(row) > 0 && isHeader(row))
    .sort((a, b) => countCommonNames(b) - countCommonNames(a) || getRowWidth(b) - getRowWidth(a));
  if (named && (getRowWidth(named) >= width || countCommonNames(named) > 1)) return named;

  const firstFull = leadingRows.findIndex((row) => getRowWidth(row) >= width);
  // Rows with unquoted commas are wider than their header.
  return [leadingRows[firstFull], leadingRows[firstFull - 1]].find(
    (row) => row && getRowWidth(row) >= 2 && isHeader(row),
  );
}

function guessSingleColumnHeader(rows: Row[]): Row | undefined {
  const cells = rows.map((row) => getCellText(row, 0));
  const named = cells.slice(0, 4).findIndex(isTextName);
  if (named === 0 || (named > 0 && countWords(cells[named + 1] ?? "") > 1)) return rows[named];
  const [first = "", ...rest] = cells;
  const isLabel = /^[\p{L}\p{N}_]{1,30}$/u.test(first) || endsInTextName(first);
  const words = countWords(first);
  const standsOut =
    rest.length > 1 && getFraction(rest, (cell) => countWords(cell) > words + 2) > 0.9;
  return isLabel && standsOut ? rows[0] : undefined;
}

/** Whether the cells of `row` score, on average, as column names rather than values. */
function isHeaderRow(row: Row, laterRows: Row[]): boolean {
  const getValues = (column: number): string[] =>
    laterRows.map((other) => getCellText(other, column)).filter(Boolean);
  const scores = row.cells.map((cell, column) => scoreHeaderCell(cell.trim(), getValues(column)));
  return getMeanOrZero(scores) > 0;
}

function scoreHeaderCell(cell: string, values: string[]): number {
  if (!cell) return 0;
  // "review" may be one label among others, and a header may be repeated further down.
  const isLabel =
    isTextName(cell) &&
    cell.toLowerCase() !== "text" &&
    values.length > 0 &&
    getMeanOrZero(values.map(countWords)) < 1.5;
  if (isCommonColumnName(cell) && !isLabel) return 2;
  if (isNumeric(cell) || values.includes(cell)) return -1;
  if (getFraction(values, isNumeric) > 0.7) return 1;
  if (getFraction(values, isKey) > 0.7) return isKey(cell) ? -1 : 1;
  const words = countWords(cell);
  if (words > 3 || /[.!]$/.test(cell)) return cell.endsWith("?") ? 0 : -0.5;
  return endsInTextName(cell) || getMeanOrZero(values.map(countWords)) >= 2 * words + 1 ? 1 : 0;
}

/** A number, a date or a time. */
function isNumeric(cell: string): boolean {
  return /^[-+$€£(]?\d[-+\d\s.,:/%TZ)]*(?:[AP]M)?$/.test(cell);
}

/** Like "7" or "doc7". */
export function isKey(cell: string): boolean {
  return /^\S{1,40}$/.test(cell) && /\d/.test(cell);
}
