import type { FileOptions } from "../read-options.ts";
import { getMode, getFraction } from "../utilities.ts";
import { isIdName, isTextName, isCommonColumnName } from "./column-names.ts";
import { isKey } from "./header.ts";

export type Separator = NonNullable<FileOptions["separator"]>;

/** Ties go to the earlier separator, which is rarer in prose. */
const SEPARATORS = ["\t", ";", "|", ","] as const;
const SAMPLE_LENGTH = 100_000;
const SAMPLE_LINES = 200;

/** Matches each cell that is properly enclosed in quotes, with any spaces around it. */
export function createQuotedCellPattern(separators: string): RegExp {
  return new RegExp(`(?<=^|[${separators}]) *"[^"]*(?:""[^"]*)*" *(?=$|[${separators}])`, "gm");
}

/**
 * Replaces Papa Parse's detection, which mistakes commas in prose for separators. `regularity` is
 * the fraction of lines with the modal number of cells.
 */
export function guessSeparator(text: string): { separator: Separator; regularity: number } {
  const lines = sampleLines(text);
  let best = { separator: "none" as Separator, regularity: 0 };
  if (isTextName(lines[0] ?? "")) return best;
  for (const separator of SEPARATORS) {
    const rows = lines.map((line) => line.trimEnd().split(separator));
    if (!isPlausibleSeparator(rows, separator)) continue;
    const widths = lines.map((line) => line.split(separator).length);
    const modalWidth = getMode(widths.filter((width) => width > 1));
    const regularity = getFraction(widths, (width) => width === modalWidth);
    if (rows.slice(0, 12).some(looksLikeHeader)) return { separator, regularity };
    if (regularity > best.regularity) best = { separator, regularity };
  }
  return best;
}

/** The first lines, with whatever is in quotes masked unless it could be a column's name. */
function sampleLines(text: string): string[] {
  const mask = (cell: string): string =>
    /^[^\n,;\t|]{0,30}$/.test(cell) ? cell.replaceAll('"', "") : "quoted";
  // The added quote closes a cell that the end of the sample cuts.
  return `${text.slice(0, SAMPLE_LENGTH)}"`
    .replace(createQuotedCellPattern(SEPARATORS.join("")), mask)
    .replace(/"$/, "")
    .split("\n")
    .filter((line) => line.trim())
    .slice(0, SAMPLE_LINES);
}

function looksLikeHeader(cells: string[]): boolean {
  if (cells.length < 2 || cells.some((cell) => /[.!,;]\s|\t/.test(cell))) return false;
  const commonNameCount = cells.filter(isCommonColumnName).length;
  // "Source, unknown" is prose, so a header with spaces needs more than one common column name.
  if (!cells[1].startsWith(" ")) return commonNameCount > 0;
  return (
    (commonNameCount > 1 || cells.some(isIdName) || /^ *text *$/i.test(cells.at(-1)!)) &&
    cells.every((cell) => cell.length < 30)
  );
}

function isPlausibleSeparator(rows: string[][], separator: string): boolean {
  const split = rows.filter((cells) => cells.length > 1);
  if (split.length === 0) return false;
  if (split.slice(0, 12).some(looksLikeHeader)) return split.length >= 0.3 * rows.length;
  if (split.length < 0.5 * rows.length) return false;
  // A tab may only indent a line.
  if (separator === "\t") return split.some((cells) => cells[0].trim() || cells.length > 2);
  if (separator === "|" || getFraction(split, isUnspaced) > 0.5) return true;
  const isData = ([first, ...rest]: string[]): boolean =>
    isKey(first.trim()) || rest.every((cell) => /^[\d. ]+$/.test(cell));
  return split.length > 1 && getFraction(split, isData) >= 0.6;
}

/** In prose a comma has a space after it, or stands in a number such as 1,000. */
function isUnspaced([first, second]: string[]): boolean {
  return !/^(?:\s|["”’] )/.test(second) && !(/ \D?\d+$/.test(first) && /^\d{3}\b/.test(second));
}
