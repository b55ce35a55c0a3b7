import type { SparseMatrix } from "../../engine/linalg/matrices.ts";
import type { Space } from "../../engine/space/space.ts";
import { formatCsvCells, formatCsvHeader } from "./csv.ts";

// Rows are terms and columns are documents, in the order of `space.terms` and `space.documents`.
// Writers yield chunks, because a whole file can exceed the maximum string length.

export interface MatrixOptions {
  /** The weighted matrix that is decomposed, or the raw counts. Default: "weighted". */
  values?: "weighted" | "counts";
}

/** A spreadsheet has 16,384 columns, and the terms take one. */
const MAX_GRID_DOCUMENTS = 16_383;
const MAX_GRID_CELLS = 10_000_000;

/**
 * Serializes the term-by-document matrix in Matrix Market coordinate format, with 1-based indices.
 * @param space The space whose matrix is written.
 * @param options `values` is "weighted" (the default) or "counts".
 * @returns The file as one string. Use `exportFiles` for a matrix too large for a string.
 */
export function toMatrixMarket(space: Space, options?: MatrixOptions): string {
  return [...writeMatrixMarket(space, options)].join("");
}

export function* writeMatrixMarket(space: Space, options?: MatrixOptions): Generator<string> {
  const matrix = getMatrix(space, options);
  yield `%%MatrixMarket matrix coordinate real general\n${formatSizeLine(matrix)}`;
  for (let column = 0; column < matrix.columns; column++) {
    const formatEntry = (row: number, value: number): string =>
      `${row + 1} ${column + 1} ${value}\n`;
    yield formatColumnLines(matrix, column, formatEntry).join("");
  }
}

/** SVDLIBC's sparse text format. */
export function* writeSvdlibc(space: Space, options?: MatrixOptions): Generator<string> {
  const matrix = getMatrix(space, options);
  yield formatSizeLine(matrix);
  for (let column = 0; column < matrix.columns; column++) {
    const lines = formatColumnLines(matrix, column, (row, value) => `${row} ${value}\n`);
    yield `${lines.length}\n${lines.join("")}`;
  }
}

/** Whether the CSV is a dense grid. Otherwise it has one line per nonzero cell. */
export function fitsGrid(terms: number, documents: number): boolean {
  return documents <= MAX_GRID_DOCUMENTS && terms * documents <= MAX_GRID_CELLS;
}

export function writeMatrixCsv(space: Space, options?: MatrixOptions): Generator<string> {
  const format = fitsGrid(space.terms.length, space.documents.length) ? writeGrid : writeLongForm;
  return format(space, options);
}

function* writeGrid(space: Space, options?: MatrixOptions): Generator<string> {
  const { columnStarts, rowIndices, values } = getMatrix(space, options);
  // Row indices ascend within a column, so one cursor per column suffices.
  const cursors = columnStarts.slice(0, -1);
  yield formatCsvHeader(["term", ...space.documents.map(({ id }) => id)]);
  for (const [term, label] of space.terms.entries()) {
    const cells = Array.from(cursors, (index, column) =>
      index < columnStarts[column + 1] && rowIndices[index] === term
        ? values[cursors[column]++]
        : 0,
    );
    yield `${formatCsvCells([label])},${cells.join()}\r\n`;
  }
}

function* writeLongForm(space: Space, options?: MatrixOptions): Generator<string> {
  const matrix = getMatrix(space, options);
  const termCells = Array<string | undefined>(matrix.rows);
  yield formatCsvHeader(["term", "document", options?.values === "counts" ? "count" : "weight"]);
  for (const [column, { id }] of space.documents.entries()) {
    const idCell = formatCsvCells([id]);
    const formatEntry = (row: number, value: number): string =>
      `${(termCells[row] ??= formatCsvCells([space.terms[row]]))},${idCell},${value}\r\n`;
    yield formatColumnLines(matrix, column, formatEntry).join("");
  }
}

function getMatrix({ model }: Space, { values }: MatrixOptions = {}): SparseMatrix {
  return values === "counts" ? model.counts.matrix : model.weights.matrix;
}

/** Excludes the explicit zeros that a term of weight 0 leaves in the matrix. */
function formatSizeLine({ rows, columns, values }: SparseMatrix): string {
  let entries = 0;
  for (let index = 0; index < values.length; index++) if (values[index] !== 0) entries++;
  return `${rows} ${columns} ${entries}\n`;
}

function formatColumnLines(
  { columnStarts, rowIndices, values }: SparseMatrix,
  column: number,
  format: (row: number, value: number) => string,
): string[] {
  const lines: string[] = [];
  for (let index = columnStarts[column]; index < columnStarts[column + 1]; index++) {
    if (values[index] !== 0) lines.push(format(rowIndices[index], values[index]));
  }
  return lines;
}
