import { countWords } from "../../engine/text/passages.ts";
import type { InputFile } from "../read-corpus.ts";
import { readRows } from "../read-rows.ts";
import { checkCount } from "../limits.ts";

export interface ListedWord {
  word: string;
  category?: string;
}

const MAX_WORDS = 2000;
const WORD_NAME = /^(?:word|term|item)s?$/i;
const CATEGORY_NAME = /^(?:category|class|group|label)$/i;
/** A longer run of words is a list without commas. */
const MAX_PHRASE_WORDS = 3;

/** Reads a plain list, or lines such as `fruit: apple, pear`, or columns of word and category. */
export async function readWordList(input: string | InputFile): Promise<ListedWord[]> {
  // The default header detection would mistake the words "title, author" for a header.
  const table = await readRows(input, { ragged: true, header: false });
  const rows = table.rows.map((row) =>
    row.flatMap((cell) => cell.split(/[,;\n]/).map((part) => part.trim())),
  );
  const listed =
    (table.hasHeader ? parseColumns([table.columns, ...rows]) : parseColumns(rows)) ??
    parseLines(rows);
  const distinct = new Map(
    listed
      .filter(({ word }) => word)
      .map((entry) => [JSON.stringify([entry.word, entry.category]), entry]),
  );
  checkCount(distinct.size, MAX_WORDS, "words");
  return [...distinct.values()];
}

/** Without a header, two columns are word and category only if the values of just one repeat. */
function parseColumns(rows: string[][]): ListedWord[] | undefined {
  const [firstRow = [], ...laterRows] = rows;
  const wordIndex = firstRow.findIndex((cell) => WORD_NAME.test(cell));
  const categoryIndex = firstRow.findIndex((cell) => CATEGORY_NAME.test(cell));
  if (wordIndex >= 0 && (categoryIndex >= 0 || firstRow.length === 1)) {
    return laterRows.map((row) => ({
      word: row[wordIndex],
      category: row[categoryIndex] || undefined,
    }));
  }
  if (rows.some((row) => row.length > 2 || row[0].includes(":"))) return undefined;
  const [first, second] = [0, 1].map((column) => {
    const values = rows.map((row) => row[column]).filter(Boolean);
    return values.length > 0 && new Set(values).size <= values.length / 2;
  });
  if (first === second || !rows.some((row) => row[1])) return undefined;
  return rows.map(([a, b]) =>
    first ? { word: b, category: a } : { word: a, category: b || undefined },
  );
}

function parseLines(rows: string[][]): ListedWord[] {
  const lines = rows.map(([first, ...rest]) => {
    const [, category, start] = /^(?:(.*?)\s*:\s*)?(.*)$/.exec(first)!;
    return { category: category || undefined, words: [start, ...rest].filter(Boolean) };
  });
  const isSpaced =
    lines.every(({ words }) => words.length <= 1) &&
    (lines.length === 1 ||
      lines.some(
        ({ category, words }) => countWords(words[0] ?? "") > (category ? 1 : MAX_PHRASE_WORDS),
      ));
  let heading: string | undefined;
  return lines.flatMap(({ category, words }) => {
    // A category alone on its line applies to the following lines.
    if (category) heading = words.length === 0 ? category : undefined;
    const parts = isSpaced ? words.flatMap((run) => run.split(/\s+/)) : words;
    return parts.map((word) => ({ word, category: category ?? heading }));
  });
}
