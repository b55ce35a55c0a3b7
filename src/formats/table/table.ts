import { makeUniqueNames } from "../utilities.ts";

export interface Row {
  /** Untrimmed. */
  cells: string[];
  /** The 1-based line at which the row starts. */
  line: number;
}

export interface ParsedTable {
  columns: string[];
  rows: Row[];
  /** The delimiter, used to rejoin cells that were split because of missing quotes. */
  separator?: string;
}

export function getCellText(row: Row, column: number): string {
  return row.cells[column]?.trim() ?? "";
}

/** Returns the number of cells up to the last non-empty one. */
export function getRowWidth({ cells }: Row): number {
  return cells.findLastIndex((cell) => cell.trim()) + 1;
}

export function getDefaultColumnName(column: number): string {
  return `Column ${column + 1}`;
}

export function getMaxRowWidth(rows: Row[]): number {
  return rows.reduce((max, row) => Math.max(max, getRowWidth(row)), 0);
}

/** Returns `count` unique names, with a default for each one that is missing from `names`. */
export function createColumnNames(count: number, names: string[] = []): string[] {
  const getName = (_: unknown, column: number): string =>
    names[column] || getDefaultColumnName(column);
  return makeUniqueNames(Array.from({ length: count }, getName));
}
