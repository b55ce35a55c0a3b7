import { InputError } from "../engine/input-error.ts";
import { isGrade, readGrades, type GradeScale } from "../engine/methods/grading/grades.ts";
import { countWords } from "../engine/text/passages.ts";
import type { Rows } from "./read-rows.ts";
import { checkCount } from "./limits.ts";
import { getFraction, getMeanOrZero } from "./utilities.ts";
import { sampleEvenly } from "../engine/statistics/sample.ts";

/** The column name for each role, or "" for none. */
export type AnswerColumns = Record<"answer" | "grade" | "name", string>;

/** The user's choice of columns. It applies only to a table whose column names equal `among`. */
export type ColumnSelection = Partial<AnswerColumns> & { among?: string[] };

export interface ParsedAnswers {
  answers: { name: string; text: string; grade?: number; rawGrade: string }[];
  scale: GradeScale;
  columns: string[];
  roles: AnswerColumns;
  /** An input error's message. `answers` is then empty. */
  errorMessage?: string;
}

/** Bounds the cost, since each answer is compared with every graded one. */
const MAX_ANSWER_COUNT = 3000;
const GRADE_NAME =
  /\b(?:grades?|scores?|marks?|points|rating|note|punkte|voto|nota)\b|^(?:grade|score)/i;
const ANSWER_NAME = /(?:answer|response|essay|text|antwort|réponse|risposta|respuesta)s?$/i;
const NOT_THE_ANSWER = /model|reference|correct|expected|ideal|question/i;
const ID_NAME = /^(?:.*[ _]id|id|no\.?|nr\.?|number|#|student|pupil|candidate|name)$/i;
const HEADER_NAMES = new RegExp(
  [GRADE_NAME, ANSWER_NAME, ID_NAME].map(({ source }) => source).join("|"),
  "i",
);

/** Parses answers with their grades and names. Roles missing from `selection` are inferred. */
export async function readAnswers(
  text: string,
  selection: ColumnSelection,
): Promise<ParsedAnswers> {
  const { readRows } = await import("./read-rows.ts");
  const roles = { answer: "", grade: "", name: "" };
  const parsed: ParsedAnswers = { answers: [], scale: { kind: "points" }, columns: [], roles };
  try {
    const table = await readRows(text, { names: HEADER_NAMES });
    const { columns, rows, lines } = table;
    const isSelectionValid = JSON.stringify(selection.among) === JSON.stringify(columns);
    parsed.roles = inferColumnRoles(table, isSelectionValid ? selection : {});
    parsed.columns = columns;
    checkCount(rows.length, MAX_ANSWER_COUNT, "answers");
    // A line of prose without a delimiter is an ungraded answer.
    const answerColumn = columns.indexOf(parsed.roles.answer);
    const repairedRows = rows.map(([first, ...rest]) =>
      rest.every((cell) => !cell) &&
      !isGrade(first) &&
      countWords(first) >= (parsed.roles.name === columns[0] ? 4 : 2)
        ? columns.map((_, column) => (column === answerColumn ? first : ""))
        : [first, ...rest],
    );
    const [texts, rawGrades, rowNames] = (["answer", "grade", "name"] as const).map((role) =>
      repairedRows.map((cells) => cells[columns.indexOf(parsed.roles[role])] ?? ""),
    );
    const { grades, scale } = readGrades(rawGrades, lines, parsed.roles.grade);
    const answers = texts.map((answer, row) => ({
      name: rowNames[row] || String(row + 1),
      text: answer,
      grade: grades[row],
      rawGrade: rawGrades[row],
    }));
    return { ...parsed, answers, scale };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...parsed, errorMessage: error.message };
  }
}

function inferColumnRoles(
  { columns, rows }: Rows,
  selection: Partial<AnswerColumns>,
): AnswerColumns {
  const getNonEmptyCells = (name: string): string[] =>
    rows.map((cells) => cells[columns.indexOf(name)]).filter(Boolean);
  const validateColumn = (name?: string): string | undefined =>
    name === "" || columns.includes(name!) ? name : undefined;
  // A question or a model answer that is repeated in every row counts once.
  const scoreProse = (name: string): number => {
    const sample = new Set(sampleEvenly(getNonEmptyCells(name), 50));
    const words = getMeanOrZero([...sample].map(countWords));
    const distinctCount = new Set(getNonEmptyCells(name)).size;
    return words * distinctCount * (ANSWER_NAME.test(name) && !NOT_THE_ANSWER.test(name) ? 20 : 1);
  };
  const answer =
    validateColumn(selection.answer) ||
    (columns.toSorted((a, b) => scoreProse(b) - scoreProse(a))[0] ?? "");
  const others = columns.filter((name) => name !== answer);
  const isGradeColumn = (name: string): boolean =>
    !ID_NAME.test(name) &&
    getFraction(getNonEmptyCells(name), isGrade) > 0.5 &&
    !isIdSequence(getNonEmptyCells(name), rows.length);
  const grade =
    validateColumn(selection.grade) ??
    others.find((name) => GRADE_NAME.test(name) && !/max|possible|comment/i.test(name)) ??
    others.findLast(isGradeColumn) ??
    "";
  const isNameColumn = (name: string): boolean =>
    name !== grade &&
    new Set(getNonEmptyCells(name)).size === rows.length &&
    getMeanOrZero(getNonEmptyCells(name).map(countWords)) <= 5;
  const name =
    validateColumn(selection.name) ??
    others.find((candidate) => ID_NAME.test(candidate)) ??
    others.find(isNameColumn);
  return { answer, grade, name: name ?? "" };
}

/** Whether `cells` are consecutive integers, or distinct numbers of four or more digits. */
function isIdSequence(cells: string[], rowCount: number): boolean {
  if (cells.length < Math.max(3, rowCount) || new Set(cells).size < rowCount) return false;
  return cells.every(
    (cell, row) => Number(cell) === Number(cells[0]) + row || /^\d{4,}$/.test(cell),
  );
}
