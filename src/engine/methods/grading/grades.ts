import { InputError } from "../../input-error.ts";
import { countOccurrences } from "../compare/match-cosine.ts";

/** The mapping between numeric grades and their input notation. */
export type GradeScale =
  | { kind: "points"; outOf?: number }
  /** `letters` is in ascending order, and a letter's index is its value. */
  | { kind: "letters"; letters: string }
  | { kind: "pass" };

type ParsedGrade =
  | { kind: "points"; value: number; outOf?: number }
  | { kind: "letters"; letter: string; step: number }
  | { kind: "pass"; value: number };

const UNGRADED = /^(?:[-–—?.]*|n\/?a|nan|null|none|ungraded|absent)$/i;
const NUMBER = String.raw`(-?(?:\d+(?:[.,]\d*)?|[.,]\d+))(½?)`;
const POINTS = new RegExp(
  String.raw`^${NUMBER} *(?:(%)|(?:/|out of|of) *(\d+(?:[.,]\d+)?))? *(?:p|pts?\.?|points?|marks?)?$`,
  "i",
);
const LETTER = /^([A-F]) ?([-+]?)$/i;
const PASS = /^(?:(pass(?:ed)?|correct|right|yes|true)|fail(?:ed)?|incorrect|wrong|no|false)$/i;

const TOTAL = String.raw`(\d+(?:[.,]\d+)?)`;
/** "Grade /10", "Mark out of 10", "Score (max. 10)", "Grade (0-10)", "Essay (10 pts)". */
const HEADER_TOTALS = [
  String.raw`(?<!\d)/ *${TOTAL}(?![\d/])`,
  String.raw`\b(?:out of|max(?:imum)?\.?:?) *${TOTAL}`,
  String.raw`(?:[(\[] *[01]| 0) *(?:[-–]|to) *${TOTAL}`,
  String.raw`[(\[] *${TOTAL} *(?:pts?\.?|points?|marks?) *[)\]]`,
].map((source) => new RegExp(source, "i"));
/** A grade typed with its total, such as 11/10, may exceed the total by this factor as extra credit. */
const MAX_EXTRA_CREDIT = 1.25;
/** Without a total, the few grades above 10 that exceed all others by this factor are out of range. */
const OUTLIER = { factor: 3, minValue: 10, minGradeCount: 5, maxFraction: 0.1 };

/** Whether `cell` parses as a grade. A blank cell does not. */
export function isGrade(cell: string): boolean {
  return parseGrade(cell) !== undefined;
}

/**
 * Parses grades such as "7,5", "7/10", "70%", "B+" or "pass" onto one numeric scale.
 * @param cells One grade each. A blank, "?" or "n/a" is ungraded.
 * @param lines The line number of each cell, for error messages. Default: 1, 2, 3, …
 * @param header The column's header. A total in it, as in "Grade /10", applies to every grade.
 * Default: "".
 * @returns The grades, undefined where ungraded, and their scale.
 * @throws InputError If a grade is unreadable, on another scale or out of range. The message names
 * its line.
 */
export function readGrades(
  cells: string[],
  lines: number[] = cells.map((_, index) => index + 1),
  header = "",
): { grades: (number | undefined)[]; scale: GradeScale } {
  const rejectCell = (index: number, reason: string): never => {
    throw new InputError(`Line ${lines[index]}: “${cells[index].slice(0, 40)}” ${reason}`);
  };
  const parsedCells = cells.map((cell, index) =>
    UNGRADED.test(cell.trim())
      ? undefined
      : (parseGrade(cell) ??
        rejectCell(index, "is not a grade like 7, 7.5, 7/10, 70%, B+ or pass.")),
  );
  const parsedGrades = parsedCells.filter((parsed) => parsed !== undefined);
  const kind = findMode(parsedGrades.map((parsed) => parsed.kind)) ?? "points";
  const mismatchIndex = parsedCells.findIndex((parsed) => parsed && parsed.kind !== kind);
  if (mismatchIndex >= 0) rejectCell(mismatchIndex, "is not on the scale of the other grades.");

  const totals = parsedGrades.flatMap((parsed) => (parsed.kind === "points" && parsed.outOf) || []);
  const headerTotal = parseHeaderTotal(header);
  const outOf = headerTotal ?? findMode(totals);
  // E is on the scale only if it occurs, because many schools go from D to F.
  const letters = parsedGrades.some((parsed) => "letter" in parsed && parsed.letter === "E")
    ? "FEDCBA"
    : "FDCBA";
  const grades = parsedCells.map((parsed, index) => {
    if (!parsed) return undefined;
    if (parsed.kind === "letters") return letters.indexOf(parsed.letter) + parsed.step / 3;
    if (parsed.kind === "pass" || outOf === undefined) return parsed.value;
    const total = parsed.outOf ?? outOf;
    const isAmbiguous = !parsed.outOf && !headerTotal && totals.some((other) => other !== outOf);
    if (isAmbiguous) rejectCell(index, "needs its total, as in 7/10.");
    if (Math.abs(parsed.value) > total * (parsed.outOf ? MAX_EXTRA_CREDIT : 1)) {
      rejectCell(index, `is out of range: the total is ${total}.`);
    }
    return parsed.outOf ? (parsed.value * outOf) / parsed.outOf : parsed.value;
  });
  const limit = outOf === undefined ? findOutlierLimit(grades) : undefined;
  if (limit !== undefined) {
    rejectCell(
      grades.findIndex((grade = 0) => grade > limit),
      `is out of range: nearly all other grades are at most ${limit}. If it is correct, state the total in the header, as in “Grade /100”.`,
    );
  }
  return { grades, scale: kind === "letters" ? { kind, letters } : { kind, outOf } };
}

/** Returns the nearest letter grade, with its plus or minus. */
export function formatLetterGrade(grade: number, letters: string): string {
  const letterIndex = Math.max(0, Math.min(letters.length - 1, Math.round(grade)));
  const step = letterIndex === 0 ? 0 : Math.sign(Math.round(3 * (grade - letterIndex)));
  return letters[letterIndex] + ["−", "", "+"][step + 1];
}

function parseHeaderTotal(header: string): number | undefined {
  const total = HEADER_TOTALS.map((pattern) => pattern.exec(header)?.[1]).find(Boolean);
  return Number(total?.replace(",", ".")) || undefined;
}

/** Returns the highest grade that is no outlier, or undefined if there is no outlier. */
function findOutlierLimit(grades: (number | undefined)[]): number | undefined {
  const sorted = grades.filter((grade) => grade !== undefined).sort((a, b) => b - a);
  if (sorted.length < OUTLIER.minGradeCount) return undefined;
  const maxOutlierCount = Math.ceil(OUTLIER.maxFraction * sorted.length);
  return sorted.slice(1, maxOutlierCount + 1).findLast((grade, index) => {
    const higher = sorted[index];
    return grade > 0 && higher > OUTLIER.minValue && higher > OUTLIER.factor * grade;
  });
}

function parseGrade(cell: string): ParsedGrade | undefined {
  const text = cell.trim().replace(/[−–]/g, "-").replace(/^½/, "0½");
  const [, letter, sign] = LETTER.exec(text) ?? [];
  if (letter)
    return { kind: "letters", letter: letter.toUpperCase(), step: Number(`${sign}${sign && 1}`) };
  const passMatch = PASS.exec(text);
  if (passMatch) return { kind: "pass", value: passMatch[1] ? 1 : 0 };
  const [, points, half, percent, total] = POINTS.exec(text) ?? [];
  const [value, outOf] = [points, percent ? "100" : total].map((number) =>
    number === undefined ? undefined : Number(number.replace(",", ".")),
  );
  if (value === undefined || !Number.isFinite(value) || outOf === 0) return undefined;
  return { kind: "points", value: value + (half ? 0.5 : 0), outOf };
}

function findMode<Value>(values: Value[]): Value | undefined {
  return [...countOccurrences(values)].sort((a, b) => b[1] - a[1])[0]?.[0];
}
