import { InputError } from "../../engine/input-error.ts";
import { countWords } from "../../engine/text/passages.ts";
import { truncateText, type FileContent, type Entry, type ParseContext } from "../parse-context.ts";
import { getFraction } from "../utilities.ts";
import { isTextName } from "./column-names.ts";
import { isKey } from "./header.ts";
import { getCellText, getRowWidth, getMaxRowWidth, type Row } from "./table.ts";

type MatrixLayout = "terms-by-documents" | "documents-by-terms";

const TERMS = /^(?:terms?|words?|tokens?|features?)(?:$| ?[/\\])/i;
const DOCUMENTS = /^(?:doc|id$)/i;
/** Rejects "1,234", in which the comma could be a decimal or a thousands separator. */
const NUMBER = /^[-+]?(?![1-9]\d{0,2},\d{3}$)(?:\d+[.,]?\d*|\.\d+)(?:e[-+]?\d+)?$/i;

const isCount = (cell: string): boolean => /^[-–·]?$/.test(cell.trim()) || NUMBER.test(cell.trim());
const isCountRow = ({ cells }: Row): boolean => cells.slice(1).every(isCount);

/** Detects a count matrix: short labels in the first column and only numbers in the others. */
export function guessMatrixLayout(rows: Row[]): MatrixLayout | undefined {
  const header = guessMatrixHeader(rows);
  const body = rows.slice(0, 200).filter((row) => row.line > (header?.line ?? 0));
  const labels = body.map((row) => getCellText(row, 0));
  const corner = header ? getCellText(header, 0) : "";
  const isMatrix =
    body.length >= 2 &&
    (header !== undefined || !labels.every(isCount)) &&
    body.some((row) => getRowWidth(row) >= 3) &&
    getFraction(body, isCountRow) >= (corner === "" || TERMS.test(corner) ? 0.6 : 1) &&
    (TERMS.test(corner) || getFraction(labels, (label) => countWords(label) <= 2) >= 0.8) &&
    (!isTextName(corner) || DOCUMENTS.test(corner));
  if (!isMatrix) return undefined;
  if (TERMS.test(corner)) return "terms-by-documents";
  const columnKeyFraction = getFraction(header?.cells.slice(1) ?? [], (cell) => isKey(cell.trim()));
  const rowKeyExcess = getFraction(labels, isKey) - columnKeyFraction;
  return rowKeyExcess > 0.5 || (DOCUMENTS.test(corner) && rowKeyExcess > -0.5)
    ? "documents-by-terms"
    : "terms-by-documents";
}

export function guessMatrixHeader(rows: Row[]): Row | undefined {
  const leadingRows = rows.slice(0, 12).filter((row) => getRowWidth(row) >= 2);
  // Labels may stand in two rows, of which the lower one names the columns.
  const [upper, lower] = leadingRows;
  const hasTwoLabelRows =
    lower && !isCountRow(upper) && TERMS.test(getCellText(lower, 0)) && !isCountRow(lower);
  const first = hasTwoLabelRows ? lower : upper;
  if (!first) return undefined;
  const corner = getCellText(first, 0);
  return !isCountRow(first) || corner === "" || TERMS.test(corner) ? first : undefined;
}

export function readMatrix(
  header: Row | undefined,
  rows: Row[],
  layout: MatrixLayout,
  { addDiagnostic }: ParseContext,
): FileContent {
  const body = rows.filter((row, index) => {
    if (index < rows.length - 1 || !isRowOfTotals(row, rows.slice(0, -1))) return true;
    const message = "The row holds the columns’ totals.";
    addDiagnostic({ kind: "skipped", line: row.line, message });
    return false;
  });
  const width = Math.max(0, getMaxRowWidth(body) - 1);
  const names = header?.cells.slice(0, getRowWidth(header)).map((cell) => cell.trim()) ?? [];
  // R, and a copy that starts at the first label, leave out the empty corner.
  const lacksCorner =
    names.length === width &&
    names[0] !== "" &&
    getFraction(body, (row) => getRowWidth(row) > width) > 0.5;
  const columnLabels = lacksCorner ? names : names.slice(1);
  const rowLabels = body.map((row) => getCellText(row, 0));
  const hasTermRows = layout === "terms-by-documents";
  const getTermName = (label: string | undefined, index: number): string =>
    label || `t${index + 1}`;

  const documentCount = hasTermRows ? Math.max(width, columnLabels.length) : body.length;
  const counts = Array.from({ length: documentCount }, () => new Map<string, number>());
  for (const [index, row] of body.entries()) {
    if (header && getRowWidth(row) > columnLabels.length + 1) {
      throw new InputError(`Line ${row.line} has more numbers than the header has labels.`);
    }
    for (let column = 0; column < width; column++) {
      const count = parseCount(getCellText(row, column + 1), row.line);
      if (hasTermRows) addCount(counts[column], getTermName(rowLabels[index], index), count);
      else addCount(counts[index], getTermName(columnLabels[column], column), count);
    }
  }

  const seen = new Set<string>();
  for (const term of hasTermRows ? rowLabels : columnLabels) {
    if (term && seen.has(term)) {
      const message = `“${term}” is listed again. Its counts are added up.`;
      addDiagnostic({ kind: "irregular", message });
    }
    seen.add(term);
  }
  const entries = counts.map((termCounts, index) => ({
    ...createCountsEntry(termCounts),
    id: hasTermRows ? columnLabels[index] : rowLabels[index],
    line: hasTermRows ? undefined : body[index].line,
  }));
  return { kind: "counts", entries, options: {} };
}

/** "total" is also a word, so the sums are checked. */
function isRowOfTotals(last: Row, above: Row[]): boolean {
  const getCount = (row: Row, column: number): number =>
    parseCount(getCellText(row, column), row.line);
  const isSum = (column: number): boolean =>
    Math.abs(above.reduce((rest, row) => rest - getCount(row, column), getCount(last, column))) <
    1e-6;
  return (
    /^(?:grand )?(?:totals?|sum)$/i.test(getCellText(last, 0)) &&
    last.cells.every((_, column) => column === 0 || isSum(column))
  );
}

export function parseCount(cell: string, line: number): number {
  if (cell === "0") return 0;
  const count = NUMBER.test(cell) ? Number(cell.replace(",", ".")) : isCount(cell) ? 0 : NaN;
  if (count >= 0 && count < Infinity) return count;
  throw new InputError(
    `“${truncateText(cell)}” on line ${line} is not a count: a plain number, 0 or more.`,
  );
}

export function addCount(counts: Map<string, number>, term: string, count: number): void {
  if (count > 0) counts.set(term, (counts.get(term) ?? 0) + count);
}

/** Its text lists the terms, as in "system ×2, human, eps". */
export function createCountsEntry(counts: Map<string, number>): Entry {
  const termCounts = [...counts];
  const text = termCounts.map(([term, count]) => (count === 1 ? term : `${term} ×${count}`));
  return { text: text.join(", "), termCounts, fields: [] };
}
