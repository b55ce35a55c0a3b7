import { countWords } from "../../engine/text/passages.ts";
import { guessSplit, PARAGRAPH_BREAK } from "../corpus/guess-split.ts";
import { splitSegments } from "../corpus/split.ts";
import { guessSeparator, createQuotedCellPattern, type Separator } from "../table/separator.ts";
import { getRowWidth, type Row } from "../table/table.ts";
import { getMode, getFraction } from "../utilities.ts";
import { parseDelimitedRows } from "./cells.ts";

/** Comments at the top, Excel's `sep=;` and the backticks around data that is copied from a chat. */
const NON_DATA_LINES = /^(?:\s*(?:# .*|#|"?sep=.*|```\w*)\n)+|(?<=\n)```\s*$/gi;
/** Replaces commas and semicolons in prose while cells are split. */
const MASK = "\ue000";
/** Like "7,5", "7/10", "80%", "B+" and "?". */
const GRADE = String.raw`[-−]?\d[\d.,/% ]*(?<!\.)|[A-F][-+−]?|\?`;
const GRADE_CELL = new RegExp(`^(?:${GRADE})$`);

/** Uses the first separator that gives most rows at least `minColumns` cells. */
export async function splitRows(
  rawText: string,
  minColumns: number,
  isName: (cell: string) => boolean,
): Promise<{ rows: Row[]; separator: Separator | " " }> {
  const text = rawText.replace(NON_DATA_LINES, (lines) => lines.replace(/[^\n]/g, ""));
  const guess = guessTypedSeparator(text, isName);
  const first = { rows: await splitBySeparator(text, guess, minColumns), separator: guess };
  const isWideEnough = (rows: Row[]): boolean => getMode(rows.map(getRowWidth)) >= minColumns;
  if (isWideEnough(first.rows) || guess === "\t") return first;
  for (const separator of [";", "|", ",", " "] as const) {
    if (separator === guess || !text.includes(separator)) continue;
    const rows = await splitBySeparator(text, separator, minColumns);
    const isProse = separator === " " && rows.some((row) => /[.!?,;] /.test(row.cells.join(" ")));
    if (isWideEnough(rows) && !isProse) return { rows, separator };
  }
  return first;
}

/** Unlike `guessSeparator`, allows spaces after separators and an omitted last cell. */
function guessTypedSeparator(text: string, isName: (cell: string) => boolean): Separator {
  const unquoted = text.slice(0, 100_000).replace(createQuotedCellPattern("\t;|,"), "quoted");
  const lines = unquoted.split("\n").filter((line) => line.trim());
  const hasGradeAtEitherEnd = (cells: string[]): boolean =>
    cells.length > 1 && (isGrade(cells[0]) || isGrade(cells.at(-1)!));
  const isSeparator = (separator: string): boolean =>
    lines[0]?.split(separator).filter(isName).length >= 2 ||
    getFraction(lines, (line) => hasGradeAtEitherEnd(line.split(separator))) >= 0.5;
  const typedSeparator = ([";", "|", ","] as const).find(isSeparator);
  const tabbedLineCount = lines.filter((line) => /\S *\t/.test(line)).length;
  // If another separator fits, a tab in a minority of rows is part of a cell.
  if (tabbedLineCount > 0 && (!typedSeparator || tabbedLineCount >= lines.length / 2)) return "\t";
  return typedSeparator ?? guessSeparator(text).separator;
}

function isGrade(cell: string): boolean {
  return GRADE_CELL.test(cell.trim());
}

async function splitBySeparator(
  text: string,
  separator: Separator | " ",
  minColumns: number,
): Promise<Row[]> {
  if (separator === " ")
    return parseDelimitedRows(text.replace(/^ +/gm, "").replace(/ +/g, "\t"), "\t");
  if (separator === "none") return parseSingleColumn(text);
  const rows = await parseDelimitedRows(text, separator);
  if (separator === "\t" || separator === "|" || !text.includes(`${separator} `)) return rows;
  return rejoinProse(rows, text, separator, minColumns);
}

/** In `Plants need light, water and air,7` the first comma is punctuation, not a separator. */
async function rejoinProse(
  rows: Row[],
  text: string,
  separator: Separator,
  minColumns: number,
): Promise<Row[]> {
  const isWordList = rows.every(({ cells }) => cells.every((cell) => countWords(cell) <= 2));
  if (isWordList && !new RegExp(`${separator}\\S`).test(text)) return rows;
  const prosePunctuation = new RegExp(
    `${separator}(?<!^ *(?:${GRADE})? *.)(?= +\\p{L})(?! +(?:${GRADE}) *$)`,
    "gmu",
  );
  const masked = await parseDelimitedRows(text.replace(prosePunctuation, MASK), separator).catch(
    () => rows,
  );
  const modalWidth = getMode(masked.map(getRowWidth));
  // Otherwise the writer puts a space after every separator.
  if (modalWidth < Math.max(2, minColumns) || masked.length !== rows.length) return rows;
  const hasHeader = rows[0].cells.every((cell) => countWords(cell) <= 3 && !isGrade(cell));
  const width = hasHeader ? Math.max(modalWidth, getRowWidth(rows[0])) : modalWidth;
  return masked.map((row, index) => {
    const fits = getRowWidth(row) >= width || (width === 2 && !(hasHeader && index === 0));
    if (!fits) return rows[index];
    return { ...row, cells: row.cells.map((cell) => cell.replaceAll(MASK, separator)) };
  });
}

/** Returns one row per line, or per paragraph if `guessSplit` finds paragraphs. */
async function parseSingleColumn(text: string): Promise<Row[]> {
  const unquoted = text.replace(createQuotedCellPattern("\0"), "");
  if (unquoted !== text && !/^"/m.test(unquoted)) return parseDelimitedRows(text, "none");
  const byParagraph = PARAGRAPH_BREAK.test(text.trim()) && guessSplit(text) === "paragraph";
  const segments = splitSegments(text, byParagraph ? "paragraph" : "line");
  return segments.map((segment) => ({ cells: [segment.text], line: segment.line }));
}
