import { InputError } from "../../engine/input-error.ts";
import type { FileOptions } from "../read-options.ts";
import { truncateText, type FileContent, type ParseContext } from "../parse-context.ts";
import { getMode } from "../utilities.ts";
import { guessHeader } from "./header.ts";
import { guessMatrixHeader, guessMatrixLayout, readMatrix } from "./matrix.ts";
import { readTable } from "./read-table.ts";
import {
  getCellText,
  getRowWidth,
  getMaxRowWidth,
  createColumnNames,
  type ParsedTable,
  type Row,
} from "./table.ts";
import { sampleEvenly } from "../../engine/statistics/sample.ts";

const WITHOUT_HEADER = { label: "Read without a header", change: { headerRow: 0 } };

/** Reads the cells of a CSV file or a sheet, as a table of documents or as a matrix of counts. */
export function readGrid(allRows: Row[], context: ParseContext, separator?: string): FileContent {
  const { options } = context;
  const rows = removeLeftMargin(allRows.filter((row) => getRowWidth(row) > 0));
  if (rows.length === 0) return { kind: "rows", entries: [], options: {} };
  const requestedLayout =
    options.layout === "text" || options.textColumns ? "table" : options.layout;
  const layout = requestedLayout ?? guessMatrixLayout(rows) ?? "table";
  const guess = layout === "table" ? guessHeader : guessMatrixHeader;
  const header =
    options.headerRow === undefined ? guess(rows) : findRowAtLine(rows, options.headerRow);
  const body = header ? getBodyRows(header, rows, context) : rows;
  const content =
    layout === "table"
      ? readTable(createTable(header, body, separator), context)
      : readMatrix(header, body, layout, context);
  return { ...content, options: { ...content.options, layout, headerRow: header?.line ?? 0 } };
}

/** A table in a sheet need not start in column A. */
function removeLeftMargin(rows: Row[]): Row[] {
  let margin = 0;
  while (rows.length > 0 && rows.every((row) => !getCellText(row, margin))) margin++;
  return margin === 0 ? rows : rows.map((row) => ({ ...row, cells: row.cells.slice(margin) }));
}

function findRowAtLine(rows: Row[], line: number): Row | undefined {
  if (line === 0) return undefined;
  const row = rows.find((candidate) => candidate.line >= line);
  if (row) return row;
  throw new InputError<FileOptions>(`It ends before row ${line}, so that cannot be its header.`, [
    WITHOUT_HEADER,
  ]);
}

function getBodyRows(header: Row, rows: Row[], { addDiagnostic }: ParseContext): Row[] {
  return rows.filter((row) => {
    const { line, cells } = row;
    if (line < header.line) {
      const message = `“${truncateText(cells.join(" ").trim())}” is above the header.`;
      addDiagnostic({ kind: "skipped", line, message, remedies: [WITHOUT_HEADER] });
    }
    if (line <= header.line) return false;
    const repeats = header.cells.every((name, column) => name.trim() === getCellText(row, column));
    if (repeats) addDiagnostic({ kind: "skipped", line, message: "The row repeats the header." });
    return !repeats;
  });
}

function createTable(header: Row | undefined, body: Row[], separator?: string): ParsedTable {
  const maxWidth = getMaxRowWidth(body);
  const named = header ? getRowWidth(header) : 0;
  // A sheet's cells are never split by mistake, so all its columns are real.
  const modalWidth =
    separator === undefined ? maxWidth : Math.min(maxWidth, getTypicalWidth(header, body));
  const names = header?.cells.map((cell) => cell.trim().replace(/\s+/g, " "));
  return { columns: createColumnNames(Math.max(named, modalWidth), names), rows: body, separator };
}

function getTypicalWidth(header: Row | undefined, body: Row[]): number {
  if (header) return header.cells.length;
  const rows = sampleEvenly(body, 200);
  const unspacedWidth = getMode(
    rows.map(({ cells }) => cells.filter((cell) => !cell.startsWith(" ")).length),
  );
  return Math.max(2, unspacedWidth);
}
