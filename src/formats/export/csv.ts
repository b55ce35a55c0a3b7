import Papa from "papaparse";

export type Cell = string | number | undefined;

export interface Table {
  columns: string[];
  rows: Cell[][];
}

export function toCsv({ columns, rows }: Table): string {
  return formatCsvHeader(columns) + rows.map(formatCsvLine).join("");
}

/** With a byte-order mark, without which Excel misreads UTF-8. */
export function formatCsvHeader(columns: string[]): string {
  return `\ufeff${formatCsvLine(columns)}`;
}

export function formatCsvLine(cells: Cell[]): string {
  return `${formatCsvCells(cells)}\r\n`;
}

/** Text that a spreadsheet would run as a formula gets a leading apostrophe; numbers do not. */
export function formatCsvCells(cells: Cell[]): string {
  return Papa.unparse([cells], { escapeFormulae: /^[=+\-@\t\r]/ });
}
