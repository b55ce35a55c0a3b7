import type { Space } from "../../engine/space/space.ts";
import type { Vector } from "../../engine/space/vectors.ts";
import { makeUniqueNames } from "../utilities.ts";
import { formatCsvCells, formatCsvHeader } from "./csv.ts";
import { getLabels, listNames, formatTsvLine, type ItemKind } from "./labels.ts";

// Writes vectors at the space's `k` and query settings. A writer yields an empty chunk for a
// skipped item, so that its caller can always yield to the event loop.

/** The precision of the float32 decomposition. */
const SIGNIFICANT_DIGITS = 7;

/** An item without a vector keeps its row, with empty cells. */
export function* writeVectorsCsv(space: Space, itemKind: ItemKind): Generator<string> {
  const { columns, getCells } = getLabels(space, itemKind);
  const dimensions = Array.from({ length: space.k }, (_, x) => `dimension ${x + 1}`);
  yield formatCsvHeader(makeUniqueNames([...columns, ...dimensions]));
  for (const [index, vector] of iterateVectors(space, itemKind)) {
    const numbers = vector ? joinNumbers(vector, ",") : ",".repeat(space.k - 1);
    yield `${formatCsvCells(getCells(index))},${numbers}\r\n`;
  }
}

/** The Embedding Projector normalizes vectors, so an item without a vector is omitted. */
export function* writeProjectorVectors(space: Space, itemKind: ItemKind): Generator<string> {
  for (const [, vector] of iterateVectors(space, itemKind)) {
    yield vector ? `${joinNumbers(vector, "\t")}\n` : "";
  }
}

export function* writeProjectorMetadata(space: Space, itemKind: ItemKind): Generator<string> {
  const { columns, getCells } = getLabels(space, itemKind);
  if (columns.length > 1) yield `${formatTsvLine(columns)}\n`;
  for (const [index, vector] of iterateVectors(space, itemKind)) {
    yield vector ? `${formatTsvLine(getCells(index))}\n` : "";
  }
}

/** word2vec's text format. An item without a vector is left out. */
export function* writeWord2vec(space: Space, itemKind: ItemKind): Generator<string> {
  let count = 0;
  for (const [, vector] of iterateVectors(space, itemKind)) {
    if (vector) count++;
    yield "";
  }
  yield `${count} ${space.k}\n`;
  const words = makeUniqueNames(listNames(space, itemKind).map(toSingleToken));
  for (const [index, vector] of iterateVectors(space, itemKind)) {
    yield vector ? `${toSingleToken(words[index])} ${joinNumbers(vector, " ")}\n` : "";
  }
}

function toSingleToken(name: string): string {
  return name.replace(/[\s\p{Cc}]+/gu, "_") || "_";
}

function* iterateVectors(
  space: Space,
  itemKind: ItemKind,
): Generator<[number, Vector | undefined]> {
  for (let index = 0; index < space[itemKind].length; index++) {
    yield [index, itemKind === "terms" ? space.termVector(index) : space.documentVector(index)];
  }
}

function joinNumbers(vector: Vector, separator: string): string {
  const numbers: string[] = [];
  for (const number of vector) numbers.push(number.toPrecision(SIGNIFICANT_DIGITS));
  return numbers.join(separator);
}
