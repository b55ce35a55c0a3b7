import Papa from "papaparse";
import { InputError } from "../../engine/input-error.ts";
import { decodeText } from "../readers/decode.ts";
import { truncateText } from "../parse-context.ts";

/** The ids of the documents that are relevant to a query. */
export interface Judgment {
  query: string;
  relevant: string[];
}

const LAYOUTS = "query, document; or those and a grade; or TREC’s query, 0, document, grade";
const QUERY_HEADING = /^(?:q|query|topic|question)(?:[ _-]?(?:id|no|number))?$/i;

/**
 * Parses relevance judgments. A grade above 0 means relevant.
 * @param bytes UTF-8 text with rows of query and document; those and a grade; or TREC's query, 0,
 * document and grade.
 * @returns The ids of the relevant documents for each query.
 * @throws InputError If a row is malformed or no document is relevant.
 */
export function readJudgements(bytes: Uint8Array): Judgment[] {
  const rows = parseRows(decodeText(bytes).text);
  const width = rows[0]?.cells.length ?? 0;
  if (rows.length === 0) throw new InputError("It is empty.");
  if (width < 2 || width > 4 || /^[[{]/.test(rows[0].cells[0])) {
    throw new InputError(`Each line should hold a judgement: ${LAYOUTS}.`);
  }
  const getGrade = (cells: string[]): number => (width === 2 ? 1 : Number(cells.at(-1)));
  const hasHeader =
    QUERY_HEADING.test(rows[0].cells[0]) ||
    /^\p{L}/u.test(rows[0].cells[width === 4 ? 3 : 2] ?? "");

  const relevant = new Map<string, Set<string>>();
  for (const { cells, line } of rows.slice(hasHeader ? 1 : 0)) {
    if (cells.length !== width || cells.includes("")) {
      const excerpt = truncateText(cells.join(" "));
      throw new InputError(
        `Line ${line}, “${excerpt}”, does not have the ${width} columns of the first.`,
      );
    }
    if (Number.isNaN(getGrade(cells))) {
      throw new InputError(
        `The grade on line ${line}, “${truncateText(cells.at(-1)!)}”, is not a number.`,
      );
    }
    if (getGrade(cells) <= 0) continue;
    const ids = relevant.get(cells[0]) ?? new Set<string>();
    relevant.set(cells[0], ids.add(cells[width === 4 ? 2 : 1]));
  }
  if (relevant.size === 0) {
    throw new InputError(`It marks no document relevant. The columns are read as ${LAYOUTS}.`);
  }
  return Array.from(relevant, ([query, ids]) => ({ query, relevant: [...ids] }));
}

/** Splits on spaces only if there is no other delimiter, since ids can contain spaces. */
function parseRows(text: string): { cells: string[]; line: number }[] {
  const [firstLine] = text.trimStart().split("\n", 1);
  const delimiter = ["\t", ";", ","].find((candidate) => firstLine.trim().includes(candidate));
  const rows = delimiter
    ? Papa.parse<string[]>(text, { delimiter, newline: "\n" }).data
    : text.split("\n").map((line) => line.trim().split(/\s+/));
  return rows.flatMap((row, index) => {
    const cells = row.map((cell) => cell.trim());
    while (cells.at(-1) === "") cells.pop();
    return cells.length > 0 ? [{ cells, line: index + 1 }] : [];
  });
}
