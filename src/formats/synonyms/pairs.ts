import { InputError } from "../../engine/input-error.ts";
import type { RatedPair } from "../../engine/methods/synonyms/rated-pairs.ts";
import type { InputFile } from "../read-corpus.ts";
import { readRows } from "../read-rows.ts";
import { truncateText } from "../parse-context.ts";
import { isIdName } from "../table/column-names.ts";
import { getFraction } from "../utilities.ts";

/** Column names. */
export type PairColumns = Record<"a" | "b" | "rating", string>;

export interface PairTable {
  pairs: RatedPair<string>[];
  columns: string[];
  used: PairColumns;
}

const OPERAND_NAME = /^(?:word|term|text|sentence|doc(?:ument)?|item|id)[ _]?[12ab]$/i;
const RATING_NAME = /rating|score|sim|relat|human|mean|gold/i;
const NUMBER = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?$/i;

/**
 * Parses rows of two words, texts or ids and a rating.
 * @param input Pasted text or a file.
 * @param selected The column names for `a`, `b` and `rating`, if there are more than three columns.
 * Omitted ones are guessed.
 * @returns The `pairs`, all `columns`, and the columns that were `used`.
 * @throws InputError If a row lacks an item or its rating is not a number.
 */
export async function readRatedPairs(
  input: string | InputFile,
  selected: Partial<PairColumns> = {},
): Promise<PairTable> {
  const names = new RegExp(`${OPERAND_NAME.source}|^(?:rating|score|similarity)$`, "i");
  const { columns, rows, lines } = await readRows(input, { names, fewestColumns: 3 });
  const guessed = guessColumns(columns, rows);
  const [a, b, rating] = (["a", "b", "rating"] as const).map((role) => {
    const column = columns.indexOf(selected[role] ?? "");
    return column >= 0 && columns.length > 3 ? column : guessed[role];
  });
  const pairs = rows.map((row, index) => {
    const value = parseNumber(row[rating]);
    if (!row[a] || !row[b])
      throw new InputError(`Line ${lines[index]} is missing one item of its pair.`);
    if (value === undefined) {
      const excerpt = truncateText(row[rating], 40);
      throw new InputError(`The rating on line ${lines[index]}, “${excerpt}”, is not a number.`);
    }
    return { a: row[a], b: row[b], rating: value };
  });
  return { pairs, columns, used: { a: columns[a], b: columns[b], rating: columns[rating] } };
}

/** Reads two words from each row. */
export async function readWordPairs(input: string | InputFile): Promise<[string, string][]> {
  const { rows } = await readRows(input, { fewestColumns: 2, header: false });
  const isHeader = ([a, b]: string[]): boolean =>
    (OPERAND_NAME.test(a) && OPERAND_NAME.test(b)) ||
    /^word (?:antonym|opposite)$/i.test(`${a} ${b}`);
  return rows.filter((row, index) => index > 0 || !isHeader(row)).map(([a, b]) => [a, b]);
}

function guessColumns(columns: string[], rows: string[][]): Record<keyof PairColumns, number> {
  const all = [...columns.keys()];
  const numeric = all.filter(
    (column) => getFraction(rows, (row) => parseNumber(row[column]) !== undefined) > 0.5,
  );
  const named = all.filter((column) => OPERAND_NAME.test(columns[column]));
  const textual = all.filter((column) => !numeric.includes(column) && !isIdName(columns[column]));
  const [a, b] = [named, textual].find(({ length }) => length >= 2) ?? [0, 1];
  const rest = all.filter((column) => column !== a && column !== b);
  const numericRest = numeric.filter((column) => rest.includes(column));
  const rating =
    numericRest.find((column) => RATING_NAME.test(columns[column])) ??
    numericRest.find((column) => column > b) ??
    numericRest.at(-1) ??
    rest[0];
  return { a, b, rating };
}

/** With a decimal point or a decimal comma. */
function parseNumber(cell: string): number | undefined {
  const normalized = cell.replace("−", "-").replace(",", ".");
  return NUMBER.test(normalized) ? Number(normalized) : undefined;
}
