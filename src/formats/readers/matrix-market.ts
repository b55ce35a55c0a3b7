// The format: https://math.nist.gov/MatrixMarket/formats.html
import { InputError } from "../../engine/input-error.ts";
import { checkDocumentCount } from "../limits.ts";
import type { FileContent, ParseContext } from "../parse-context.ts";
import { addCount, createCountsEntry, parseCount } from "../table/matrix.ts";

const BANNER =
  /^\s*%%MatrixMarket\s+matrix\s+(coordinate|array)\s+(real|double|integer|pattern)\s+(general|symmetric)/i;

/** The format has no labels, so terms are named t1, t2 and so on. */
export async function readMatrixMarket(text: string, context: ParseContext): Promise<FileContent> {
  const [, storage, field, symmetry] = BANNER.exec(text.slice(0, 200).toLowerCase()) ?? [];
  if (!storage || (storage === "array" && symmetry === "symmetric")) {
    throw new InputError(
      "Its first line is not a supported Matrix Market header, such as “%%MatrixMarket matrix coordinate real general”.",
    );
  }
  const transposed = context.options.layout === "documents-by-terms";
  const lines = iterateDataLines(text);
  const [rows, columns, declaredCount = rows * columns] =
    lines.next().value?.words.map(Number) ?? [];
  if (![rows, columns, declaredCount].every((size) => Number.isInteger(size) && size >= 0)) {
    throw new InputError("The line that gives the size of the matrix is missing or invalid.");
  }
  const documentCount = transposed ? rows : columns;
  checkDocumentCount(documentCount);
  const counts = Array.from({ length: documentCount }, () => new Map<string, number>());
  const addEntry = (row: number, column: number, count: number): void =>
    addCount(counts[(transposed ? row : column) - 1], `t${transposed ? column : row}`, count);
  const wordsPerLine = storage === "array" ? 1 : field === "pattern" ? 2 : 3;

  let entryCount = 0;
  for (const { words, line } of lines) {
    const [row, column] =
      storage === "array"
        ? [(entryCount % rows) + 1, Math.floor(entryCount / rows) + 1]
        : words.map(Number);
    if (words.length !== wordsPerLine || !isIndex(row, rows) || !isIndex(column, columns)) {
      throw new InputError(
        `Line ${line} is not an entry of a ${rows} × ${columns} matrix with indices from 1.`,
      );
    }
    const count = field === "pattern" ? 1 : parseCount(words[wordsPerLine - 1], line);
    addEntry(row, column, count);
    if (symmetry === "symmetric" && row !== column && rows === columns)
      addEntry(column, row, count);
    if (++entryCount % 10_000 === 0)
      await context.checkpoint(Math.min(1, entryCount / declaredCount));
  }
  if (entryCount !== declaredCount) {
    throw new InputError(`It declares ${declaredCount} entries but holds ${entryCount}.`);
  }
  const layout = transposed ? "documents-by-terms" : "terms-by-documents";
  return { kind: "counts", entries: counts.map(createCountsEntry), options: { layout } };
}

function isIndex(index: number, size: number): boolean {
  return Number.isInteger(index) && index >= 1 && index <= size;
}

function* iterateDataLines(text: string): Generator<{ words: string[]; line: number }, undefined> {
  let line = 0;
  for (const [content] of text.matchAll(/[^\n]*\n?/g)) {
    line++;
    const trimmed = content.trim();
    if (trimmed && !trimmed.startsWith("%")) yield { words: trimmed.split(/\s+/), line };
  }
}
