import { InputError } from "../engine/input-error.ts";
import { getConflictFinder } from "../engine/methods/people/conflicts.ts";
import type { Profiles } from "../engine/methods/people/profiles.ts";
import { selectTopK } from "../engine/space/top-k.ts";
import { sampleEvenly } from "../engine/statistics/sample.ts";
import { readRows, type Rows } from "./read-rows.ts";
import { endsInTextName } from "./table/column-names.ts";

/** The column name for each role, or "" for none. */
export type PaperColumns = Record<"title" | "authors" | "text", string>;

export interface ParsedPapers {
  papers: { id?: string; text: string; authors: string[] }[];
  columns: { all: string[]; selected: PaperColumns };
}

const AUTHORS = /author|auteur|autor|writer|^by$/i;
const TITLE = /^(?:paper[ _]?)?(?:title|paper|id|name)$/i;
const HEADING = /^(?:(?:co-?)?authors?(?:\(s\))?[ _]?\d*|writers?|by|title|paper|id|name)$/i;
const MAX_SAMPLED_ROWS = 50;

/** Parses a table of papers. `overrides` replace the inferred columns, if they are in the table. */
export async function readPapers(
  profiles: Profiles,
  input: string,
  overrides: Partial<PaperColumns>,
): Promise<ParsedPapers> {
  const table = await readRows(input, { names: HEADING });
  const { columns, rows } = table;
  if (rows.length === 0) throw new InputError("The table has no papers. Enter one per line.");
  const validOverrides = Object.entries(overrides).filter(
    ([role, name]) => columns.includes(name) || (name === "" && role !== "text"),
  );
  const selected = { ...guessColumns(profiles, table), ...Object.fromEntries(validOverrides) };
  const [title, text] = [selected.title, selected.text].map((name) => columns.indexOf(name));
  // Co-authors often have separate columns, and are conflicts too.
  const isAuthorColumn = (name: string): boolean =>
    selected.authors !== "" && (name === selected.authors || AUTHORS.test(name));
  return {
    columns: { all: columns, selected },
    papers: rows.map((cells) => ({
      id: cells[title],
      text: cells[text],
      authors: cells.filter((_, column) => column !== text && isAuthorColumn(columns[column])),
    })),
  };
}

/**
 * Matches column names. Otherwise the text is the longest column, and the authors are the column
 * with the most known names.
 */
function guessColumns(profiles: Profiles, { columns, rows }: Rows): PaperColumns {
  const sample = sampleEvenly(rows, MAX_SAMPLED_ROWS);
  const findBestColumn = (
    candidates: string[],
    score: (cell: string) => number,
  ): string | undefined => {
    const totals = candidates.map((name) =>
      sample.reduce((sum, row) => sum + score(row[columns.indexOf(name)]), 0),
    );
    return candidates[selectTopK(totals, 1, (index) => totals[index] > 0)[0]];
  };
  const authorColumn = columns.find(
    (name) => AUTHORS.test(name) || name.toLowerCase() === profiles.field.toLowerCase(),
  );
  const rest = columns.filter((name) => name !== authorColumn);
  const getLength = (cell: string): number => cell.length;
  const text =
    findBestColumn(rest.filter(endsInTextName), getLength) ??
    findBestColumn(rest, getLength) ??
    columns[0];
  const others = rest.filter((name) => name !== text);
  const findConflicts = getConflictFinder(profiles);
  const authors =
    authorColumn ??
    findBestColumn(others, (cell) => Math.min(1, findConflicts(cell).people.length)) ??
    "";
  const titles = others.filter((name) => name !== authors);
  const title =
    titles.find((name) => /title/i.test(name)) ??
    titles.find((name) => TITLE.test(name)) ??
    titles[0];
  return { title: title ?? "", authors, text };
}
