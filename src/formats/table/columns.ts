import { InputError } from "../../engine/input-error.ts";
import type { FileOptions } from "../read-options.ts";
import { endsInTextName, isIdName, isKeyName } from "./column-names.ts";
import { getCellText, getDefaultColumnName, type ParsedTable } from "./table.ts";
import { sampleEvenly } from "../../engine/statistics/sample.ts";

export type ColumnRoles = Required<
  Pick<FileOptions, "textColumns" | "idColumn" | "metadataColumns">
>;

/** Returns the column roles from `options`, guessing those that are omitted. */
export function resolveColumnRoles(table: ParsedTable, options: FileOptions): ColumnRoles {
  const { columns } = table;
  const textColumns = options.textColumns?.length
    ? options.textColumns
    : guessTextColumns(table, options.idColumn);
  const idColumn =
    options.idColumn === undefined ? guessIdColumn(table, textColumns) : options.idColumn;
  const missingText = textColumns.find((name) => !columns.includes(name));
  if (missingText !== undefined) {
    const [guess] = guessTextColumns(table);
    throw new InputError<FileOptions>(`It has no column “${missingText}”.`, [
      { label: `Take the text from “${guess}”`, change: { textColumns: [guess] } },
    ]);
  }
  if (idColumn !== null && !columns.includes(idColumn)) {
    throw new InputError<FileOptions>(`It has no column “${idColumn}”.`, [
      { label: "Number the documents", change: { idColumn: null } },
    ]);
  }
  const metadataColumns = columns.filter(
    (name) =>
      options.metadataColumns?.includes(name) ?? (name !== idColumn && !textColumns.includes(name)),
  );
  return { textColumns, idColumn, metadataColumns };
}

/** Selects the column with the most letters in distinct values, favoring a text-like name. */
function guessTextColumns({ columns, rows }: ParsedTable, idColumn?: string | null): string[] {
  const sampled = sampleEvenly(rows, 200);
  const scores = columns.map((name, column) => {
    const values = new Set(sampled.map((row) => getCellText(row, column).slice(0, 2000)));
    const prose = [...values].filter(
      (value) => !/^\S*[\d/@_]\S*$/.test(value) || /[^ -~]/.test(value),
    );
    const letters = prose.join("").replace(/\P{L}+/gu, "").length;
    if (name === idColumn || isIdName(name)) return -1;
    const weight = name.toLowerCase() === "text" ? 20 : endsInTextName(name) ? 4 : 1;
    return (letters + Math.min(1, [...values].join("").length / 1e4)) * weight;
  });
  const best = scores.reduce((a, b) => Math.max(a, b));
  // Without a header, all columns with a similar score, such as keywords, are text.
  return best >= 1 && columns.every((name, column) => name === getDefaultColumnName(column))
    ? columns.filter((_, column) => scores[column] > 0.6 * best)
    : [columns[scores.indexOf(best)]];
}

function guessIdColumn({ columns, rows }: ParsedTable, textColumns: string[]): string | null {
  const candidates = columns.filter((name) => !textColumns.includes(name));
  const isIdentifying = (name: string): boolean => {
    const column = columns.indexOf(name);
    const values = rows.map((row) => getCellText(row, column));
    return (
      values.every((value) => value && value.length <= 60) && new Set(values).size === rows.length
    );
  };
  return candidates.find(isIdName) ?? candidates.filter(isKeyName).find(isIdentifying) ?? null;
}
