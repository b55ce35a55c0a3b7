import { InputError } from "../../engine/input-error.ts";
import type { Question } from "../../engine/methods/synonyms/synonym-test.ts";
import type { InputFile } from "../read-corpus.ts";
import { readRows } from "../read-rows.ts";
import { truncateText } from "../parse-context.ts";
import { isIdName } from "../table/column-names.ts";
import { getFraction } from "../utilities.ts";

const WORD_NAME = /^(?:word|stem|question|target|prompt|problem)(?:[ _]word)?$/i;
const KEY_NAME = /^(?:key|answer|correct|right|solution|synonym)(?:[ _](?:key|answer|choice))?$/i;
const CHOICE_NAME = /^(?:(?:choice|option|alternative|candidate)s?[ _]?\w?|c?\d|[a-h])$/i;
const DISTRACTOR_NAME = /^(?:distractor|wrong|foil|decoy)s?[ _]?\w?$/i;
/** A choice's letter, or its number from 1. */
const CHOICE_LABEL = /^\(?([a-z]|\d\d?)[.)]?$/i;
const STAR = /^\*\s*|\s*\*$/g;
const MAX_CHOICES = 12;

interface Cells {
  word: string;
  choices: string[];
  key?: string;
}

/**
 * Parses multiple-choice synonym questions, one per row: the word, then 2 to 12 choices. The key is
 * marked with "*", or comes last as a repeated choice, a letter or a number. A header may name the
 * columns instead.
 * @param input Pasted text or a file.
 * @returns The questions. `key` is the 0-based index of the correct choice, or undefined.
 * @throws InputError If a row has no word, too few, too many or repeated choices, or an invalid
 * key.
 */
export async function readQuestions(input: string | InputFile): Promise<Question[]> {
  // The default header detection would mistake a question about "answer" or "comment" for a header.
  const table = await readRows(input, { fewestColumns: 3, ragged: true, header: false });
  const skipped = !table.hasHeader && table.rows.length > 0 && isHeader(table.rows[0]) ? 1 : 0;
  const names = table.hasHeader ? table.columns : skipped ? table.rows[0] : [];
  const rows = table.rows.slice(skipped);
  const getCells = names.some((name) => KEY_NAME.test(name))
    ? createNamedColumnParser(names)
    : createPositionalParser(rows, names);
  return rows.map((row, index) => {
    const cells = getCells(row);
    const reject = (reason: string): never => {
      const line = table.lines[index + skipped];
      throw new InputError(`Line ${line}, “${truncateText(cells.word, 40)}”, ${reason}.`);
    };
    return toQuestion(cells, reject);
  });
}

function isChoiceName(name: string): boolean {
  return CHOICE_NAME.test(name) || DISTRACTOR_NAME.test(name);
}

function isHeader(row: string[]): boolean {
  return row.some((cell) => WORD_NAME.test(cell)) && row.filter(isChoiceName).length >= 2;
}

function createNamedColumnParser(names: string[]): (row: string[]) => Cells {
  const keyIndex = names.findIndex((name) => KEY_NAME.test(name));
  const namedWordIndex = names.findIndex((name) => WORD_NAME.test(name));
  const wordIndex = Math.max(0, namedWordIndex);
  const hasDistractors = names.some((name) => DISTRACTOR_NAME.test(name));
  return (row) => {
    const others = row
      .flatMap((cell, position) => {
        if (!isChoiceName(names[position] ?? "")) return [];
        // A column such as "choices" holds them all.
        return /s$/i.test(names[position]) ? cell.split(/\s*[,;|\n]\s*/) : cell;
      })
      .filter(Boolean);
    const key = row[keyIndex] || undefined;
    // Sort the choices so that the key's position does not reveal it.
    const choices = hasDistractors && key ? [...others, key].sort() : others;
    return { word: row[wordIndex], choices, key };
  };
}

function createPositionalParser(rows: string[][], names: string[]): (row: string[]) => Cells {
  const getNonEmptyCells = (row: string[]): string[] =>
    row.filter((cell, position) => cell && !isIdName(names[position] ?? ""));
  const endsWithLabels =
    getFraction(rows, (row) => CHOICE_LABEL.test(getNonEmptyCells(row).at(-1)!)) > 0.5;
  const areNumbered = rows.every((row) => /^\d+\.?$/.test(row[0])) && names.length === 0;
  return (row) => {
    const [word = "", ...rest] = getNonEmptyCells(row).slice(areNumbered ? 1 : 0);
    const [choices, last] = [rest.slice(0, -1), rest.at(-1) ?? ""];
    const isKey =
      findChoiceIndex(choices, last) >= 0 || (endsWithLabels && CHOICE_LABEL.test(last));
    return isKey ? { word, choices, key: last } : { word, choices: rest };
  };
}

function toQuestion({ word, key, ...cells }: Cells, reject: (reason: string) => never): Question {
  const choices = cells.choices.map((choice) => choice.replace(STAR, ""));
  if (!word) reject("has no target word");
  if (choices.length < 2) reject("needs at least two choices");
  if (choices.length > MAX_CHOICES) reject(`has more than ${MAX_CHOICES} choices`);
  const repeated = choices.find((choice, position) => findChoiceIndex(choices, choice) < position);
  if (repeated !== undefined) reject(`has the choice “${truncateText(repeated, 40)}” twice`);

  const keys = new Set(
    [...choices.keys()].filter((position) => choices[position] !== cells.choices[position]),
  );
  if (key !== undefined) keys.add(findKeyIndex(choices, key));
  if (keys.has(-1)) {
    reject(
      `has the key “${truncateText(key!, 40)}”: give a choice, its letter or its number from 1`,
    );
  }
  if (keys.size > 1) reject("has more than one key");
  return { word, choices, key: [...keys].at(0) };
}

function findKeyIndex(choices: string[], key: string): number {
  const named = findChoiceIndex(choices, key);
  const label = CHOICE_LABEL.exec(key)?.[1];
  if (named >= 0 || label === undefined) return named;
  const index = /\d/.test(label) ? Number(label) - 1 : parseInt(label, 36) - 10;
  return index < choices.length ? index : -1;
}

function findChoiceIndex(choices: string[], word: string): number {
  return choices.findIndex((choice) => choice.toLowerCase() === word.toLowerCase());
}
