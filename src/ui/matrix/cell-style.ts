import { max, quantile } from "d3";
import type { Table } from "../../formats/export/csv.ts";
import type { Item } from "../../state/schema.ts";
import { formatFixed } from "../format.ts";

/** The color scale and number format of a matrix's cells. */
export interface CellStyle {
  maxMagnitude: number;
  format: (value: number) => string;
  /** The minimum cell width at which every number fits, in pixels. */
  readableWidth: number;
}

const OUTLIER_CLIP_CELL_COUNT = 100;

/** The scale comes from `reference`, so that a matrix and its reconstruction are comparable. */
export function computeCellStyle(cells: Float64Array[], reference = cells): CellStyle {
  const magnitudes = reference.flatMap((row) => Array.from(row.filter(Boolean), Math.abs));
  // In a large matrix, saturate at the 90th percentile so that outliers do not wash out the rest.
  const maxMagnitude =
    quantile(magnitudes, magnitudes.length > OUTLIER_CLIP_CELL_COUNT ? 0.9 : 1) ?? 1;
  const isInteger = cells.every((row) => row.every(Number.isInteger));
  const decimals = isInteger ? 0 : getDecimalCount(maxMagnitude);
  const maxCellMagnitude = max(cells, (row) => max(row, Math.abs))!;
  const format = (value: number): string => formatFixed(value, decimals);
  return { maxMagnitude, format, readableWidth: 6.2 * (format(maxCellMagnitude).length + 1) + 5 };
}

/** The number of decimals, from 0 to 6, for values of about `magnitude`. */
export function getDecimalCount(magnitude: number): number {
  if (magnitude >= 10) return magnitude >= 100 ? 0 : 1;
  return magnitude > 0 ? Math.min(6, Math.max(2, 1 - Math.floor(Math.log10(magnitude)))) : 2;
}

export function createItems(kind: Item["kind"], ids: string[]): Item[] {
  return ids.map((id) => ({ kind, id }));
}

export function createMatrixTable(
  terms: string[],
  columns: string[],
  cells: Float64Array[],
): Table {
  return { columns: ["term", ...columns], rows: terms.map((term, row) => [term, ...cells[row]]) };
}
