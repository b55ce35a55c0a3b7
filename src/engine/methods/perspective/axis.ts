import type { NoVectorReason, Space } from "../../space/space.ts";
import { norm, type Vector } from "../../space/vectors.ts";
import type { TermCounts } from "../../text/lexicon.ts";
import { centroid, type Group } from "./centroid.ts";

/** A term, document, text or metadata group. */
export type AxisOperand =
  | { kind: "term" | "document"; id: string }
  | { kind: "text"; text: string }
  | ({ kind: "group" } & Group);

/** A named direction: an operand's vector, or a contrast of two operands, as in war − peace. */
export type Axis = AxisOperand | { kind: "contrast"; plus: AxisOperand; minus: AxisOperand };

export type NoDirectionReason = NoVectorReason | "not in the space" | "cancels";

/** A smaller difference of two unit vectors is rounding error. */
const MIN_CONTRAST_NORM = 1e-5;

/** Returns the unnormalized vector. A contrast is the difference of its operands' unit vectors. */
export function getAxisVector(space: Space, axis: Axis): Vector | undefined {
  if (axis.kind === "group") return centroid(space, axis);
  if (axis.kind !== "contrast") return space.vector(getOperandTermCounts(space, axis) ?? new Map());
  const [plus, minus] = [getAxisDirection(space, axis.plus), getAxisDirection(space, axis.minus)];
  const difference = minus && plus?.map((value, x) => value - minus[x]);
  return difference && norm(difference) > MIN_CONTRAST_NORM ? difference : undefined;
}

/** Returns the axis's unit vector. */
export function getAxisDirection(space: Space, axis: Axis): Vector | undefined {
  const vector = getAxisVector(space, axis);
  return vector && toUnitVector(vector);
}

export function toUnitVector(vector: Vector): Vector {
  const length = norm(vector);
  return vector.map((value) => value / length);
}

export function getNoDirectionReason(space: Space, axis: Axis): NoDirectionReason | undefined {
  if (getAxisVector(space, axis)) return undefined;
  if (axis.kind === "contrast") {
    const { plus, minus } = axis;
    return getNoDirectionReason(space, plus) ?? getNoDirectionReason(space, minus) ?? "cancels";
  }
  if (axis.kind === "group") {
    const members = [...space.documents.keys()].filter(
      (index) => space.documents[index].metadata[axis.field] === axis.value,
    );
    if (members.length === 0) return "not in the space";
    if (members.some((index) => space.documentVector(index))) return "cancels";
    return space.whyNoVector(space.getDocumentTermCounts(members[0]));
  }
  const termCounts = getOperandTermCounts(space, axis);
  return termCounts ? space.whyNoVector(termCounts) : "not in the space";
}

export function getAxisName(axis: Axis): string {
  if (axis.kind === "contrast") return `${getAxisName(axis.plus)} − ${getAxisName(axis.minus)}`;
  if (axis.kind === "text") return `“${axis.text}”`;
  if (axis.kind !== "group") return axis.id;
  // A bare number would not identify its field.
  return typeof axis.value === "number" ? `${axis.field} ${axis.value}` : axis.value;
}

/** Returns a stored key that is independent of property order. */
export function getAxisKey(axis: Axis): string {
  return JSON.stringify(axis, ["kind", "id", "text", "field", "value", "plus", "minus"]);
}

/** Returns a term if `input` is one word of the vocabulary, or else a text. */
export function parseAxisOperand(space: Space, input: string): AxisOperand {
  const text = input.trim();
  const [word, secondWord] = space.lexicon.analyzeText(text);
  const isTerm = word && !word.reason && !secondWord;
  return isTerm ? { kind: "term", id: space.terms[word.entry!] } : { kind: "text", text };
}

/** Returns a term, a text, or the contrast of two of them. See `splitContrast` for the syntax. */
export function parseAxis(space: Space, input: string): Axis {
  const operands = splitContrast(space, input);
  if (!operands) return parseAxisOperand(space, input);
  const [plus, minus] = operands.map((operand) => parseAxisOperand(space, operand));
  return { kind: "contrast", plus, minus };
}

/** A long dash, a minus sign or a double hyphen; or a hyphen next to a space or before an `@id`. */
const MINUS = /[‒–—―−﹘﹣－]+|-{2,}|(?<=\s)[-‐‑]|[-‐‑](?=[\s@])/gu;
const NUMBER_RANGE = /^\d[‒–]\d$/u;
/** The dashes of longer prose are punctuation. */
const MAX_PHRASE_WORD_COUNT = 4;

/** Returns each parse of `input` as `plus - minus`: one for each dash with words on both sides. */
export function findContrastSplits(input: string): [plus: string, minus: string][] {
  return [...input.matchAll(MINUS)]
    .filter(({ index }) => !NUMBER_RANGE.test(input.slice(index - 1, index + 2)))
    .map(({ 0: dash, index }): [string, string] => [
      input.slice(0, index).trim(),
      input.slice(index + dash.length).trim(),
    ])
    .filter((operands) => operands.every((operand) => /[\p{L}\p{N}]/u.test(operand)));
}

/**
 * Returns the operands of a contrast, or undefined for a term or a text. A hyphen inside a word is no
 * operator. In `a - b - c`, the second operand is the text `b c`.
 */
export function splitContrast(space: Space, input: string): [string, string] | undefined {
  // The label of a matrix row can contain a dash.
  const [word, secondWord] = space.lexicon.analyzeText(input);
  if (word && !secondWord && word.word === input.trim()) return undefined;
  const splits = findContrastSplits(input);
  if (splits.length < 2) return splits.at(0);
  const phrases = input.split(MINUS).map((phrase) => phrase.trim());
  const isProse = phrases.some((phrase) => phrase.split(/\s+/).length > MAX_PHRASE_WORD_COUNT);
  if (isProse) return undefined;
  return [splits[0][0], splits[0][1].replace(MINUS, " ").replace(/\s+/g, " ")];
}

function getOperandTermCounts(
  space: Space,
  operand: Exclude<AxisOperand, Group>,
): TermCounts | undefined {
  if (operand.kind === "text") return space.lexicon.countTerms(operand.text);
  const isTerm = operand.kind === "term";
  const index = isTerm ? space.lexicon.findTerm(operand.id) : space.getDocumentIndex(operand.id);
  if (index === undefined) return undefined;
  return isTerm ? new Map([[index, 1]]) : space.getDocumentTermCounts(index);
}
