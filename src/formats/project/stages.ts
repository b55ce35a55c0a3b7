import * as v from "valibot";
import { startStage } from "../../engine/job.ts";
import { transposeMatrix } from "../../engine/linalg/transpose.ts";
import { MAX_DIMENSIONS } from "../../engine/settings.ts";
import type { Stages } from "../../engine/space/model.ts";
import type { Tokens } from "../../engine/text/tokenize.ts";
import type { Vocabulary } from "../../engine/text/vocabulary.ts";
import { dropReasons } from "../../engine/text/word-rules.ts";
import {
  decodeArray,
  decodeJson,
  decodeLines,
  encodeArray,
  encodeJson,
  encodeLines,
  type Parts,
} from "./parts.ts";
import { assertValid, parseStored } from "./versions.ts";

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const size = v.pipe(count, v.minValue(1));
const magnitude = v.pipe(v.number(), v.finite(), v.minValue(0));

const headerSchema = v.object({
  documents: size,
  terms: size,
  /** The number of terms plus dropped words. */
  entries: size,
  nonzeros: size,
  words: count,
  tokens: count,
  dimensions: v.pipe(size, v.maxValue(MAX_DIMENSIONS)),
  isMatrix: v.boolean(),
  minDocuments: size,
  squaredNorm: magnitude,
  nextSingularValue: magnitude,
  /** The drop reason for each code in vocabulary/reasons.u8. */
  reasons: v.array(v.picklist(dropReasons)),
});

type Header = v.InferOutput<typeof headerSchema>;

/**
 * The weights are stored rather than recomputed, so that they still match U if a later release
 * changes a weighting formula.
 */
export async function encodeStages(stages: Stages): Promise<Parts> {
  const { tokens, counts, weights, decomposition } = stages;
  const { vocabulary, matrix } = counts;
  const header: Header = {
    documents: matrix.columns,
    terms: vocabulary.termCount,
    entries: vocabulary.forms.length,
    nonzeros: matrix.values.length,
    words: tokens.words.length,
    tokens: tokens.stream.length,
    dimensions: decomposition.singularValues.length,
    isMatrix: tokens.amounts !== undefined,
    minDocuments: vocabulary.minDocuments,
    squaredNorm: weights.squaredNorm,
    nextSingularValue: decomposition.nextSingularValue,
    reasons: [...dropReasons],
  };
  const contents = {
    "tokens/words.jsonl": tokens.words,
    "tokens/entries.i32": vocabulary.entryOfWord,
    "tokens/stream.i32": tokens.stream,
    "tokens/starts.i32": tokens.documentStarts,
    ...(tokens.amounts && { "tokens/amounts.f64": tokens.amounts }),
    "vocabulary/forms.jsonl": vocabulary.forms,
    "vocabulary/keys.jsonl": vocabulary.keys,
    "vocabulary/documents.i32": vocabulary.documentFrequencies,
    "vocabulary/totals.f64": vocabulary.totalCounts,
    "vocabulary/reasons.u8": vocabulary.reasons,
    "matrix/starts.i32": matrix.columnStarts,
    "matrix/rows.i32": matrix.rowIndices,
    "matrix/counts.f64": matrix.values,
    "matrix/weights.f64": weights.matrix.values,
    "matrix/term-weights.f64": weights.termWeights,
    "matrix/document-scales.f64": weights.documentScales,
    "svd/sigma.f64": decomposition.singularValues,
    "svd/u.f32": decomposition.leftVectors.values,
  };
  const parts: Parts = { "space.json": encodeJson(header) };
  for (const [name, content] of Object.entries(contents)) {
    parts[name] = await (Array.isArray(content) ? encodeLines(content) : encodeArray(content));
  }
  return parts;
}

/** Validates array shapes. For untrusted input, also call `checkStages` to validate the values. */
export async function decodeStages(parts: Parts): Promise<Stages> {
  const header = parseStored(headerSchema, await decodeJson(parts, "space.json"), "space.json");
  const { documents, terms, nonzeros, dimensions, squaredNorm, nextSingularValue } = header;
  const [
    tokens,
    vocabulary,
    matrices,
    termWeights,
    documentScales,
    singularValues,
    values,
    weighted,
  ] = await Promise.all([
    decodeTokens(parts, header),
    decodeVocabulary(parts, header),
    decodeCounts(parts, header),
    decodeArray(parts, "matrix/term-weights.f64", terms),
    decodeArray(parts, "matrix/document-scales.f64", documents),
    decodeArray(parts, "svd/sigma.f64", dimensions),
    decodeArray(parts, "svd/u.f32", terms * dimensions),
    decodeArray(parts, "matrix/weights.f64", nonzeros),
  ]);
  const leftVectors = { rows: terms, columns: dimensions, values };
  const matrix = { ...matrices.matrix, values: weighted };
  return {
    tokens,
    counts: { vocabulary, ...matrices },
    weights: { matrix, termWeights, documentScales, squaredNorm },
    decomposition: { singularValues, leftVectors, nextSingularValue },
  };
}

async function decodeTokens(parts: Parts, header: Header): Promise<Tokens> {
  const [words, stream, documentStarts, amounts] = await Promise.all([
    decodeStrings(parts, "tokens/words.jsonl", header.words),
    decodeArray(parts, "tokens/stream.i32", header.tokens),
    decodeArray(parts, "tokens/starts.i32", header.documents + 1),
    header.isMatrix ? decodeArray(parts, "tokens/amounts.f64", header.tokens) : undefined,
  ]);
  return { words, stream, documentStarts, amounts };
}

async function decodeVocabulary(parts: Parts, header: Header): Promise<Vocabulary> {
  const { terms, entries, words, minDocuments } = header;
  const [forms, keys, documentFrequencies, totalCounts, reasons, entryOfWord] = await Promise.all([
    decodeStrings(parts, "vocabulary/forms.jsonl", entries),
    decodeStrings(parts, "vocabulary/keys.jsonl", entries),
    decodeArray(parts, "vocabulary/documents.i32", entries),
    decodeArray(parts, "vocabulary/totals.f64", entries),
    decodeArray(parts, "vocabulary/reasons.u8", entries - terms),
    decodeArray(parts, "tokens/entries.i32", words),
  ]);
  const codes = header.reasons.map((reason) => dropReasons.indexOf(reason));
  assertValid(
    reasons.every((code) => code < codes.length),
    "vocabulary/reasons.u8 holds an unknown code",
  );
  return {
    termCount: terms,
    forms,
    keys,
    documentFrequencies,
    totalCounts,
    reasons: reasons.map((code) => codes[code]),
    entryOfWord,
    minDocuments,
  };
}

async function decodeCounts(
  parts: Parts,
  { terms, documents, nonzeros }: Header,
): Promise<Omit<Stages["counts"], "vocabulary">> {
  const [columnStarts, rowIndices, values] = await Promise.all([
    decodeArray(parts, "matrix/starts.i32", documents + 1),
    decodeArray(parts, "matrix/rows.i32", nonzeros),
    decodeArray(parts, "matrix/counts.f64", nonzeros),
  ]);
  assertValid(areValidOffsets(columnStarts, nonzeros), "matrix/starts.i32 has invalid offsets");
  const matrix = { rows: terms, columns: documents, columnStarts, rowIndices, values };
  return { matrix, byTerm: await transposeMatrix(matrix, startStage("reading")) };
}

/** Whether `starts` partitions [0, `length`) into consecutive ranges. */
function areValidOffsets(starts: Int32Array, length: number): boolean {
  return (
    starts[0] === 0 &&
    starts.at(-1) === length &&
    starts.every((start, index) => index === 0 || start >= starts[index - 1])
  );
}

async function decodeStrings(parts: Parts, name: string, length: number): Promise<string[]> {
  const lines = await decodeLines(parts, name, length, (line) => line);
  const isValid = lines.length === length && lines.every((line) => typeof line === "string");
  assertValid(isValid, `${name} does not hold ${length} strings`);
  return lines as string[];
}

/** Relative to σ₁. Float32 vectors reproduce σ to about 1e-6 σ₁. */
const TOLERANCE = 1e-3;

/** Throws a `CorruptDataError` if the arrays have valid shapes but inconsistent values. */
export function checkStages(stages: Stages): void {
  const { tokens, counts, weights, decomposition } = stages;
  const { vocabulary, matrix } = counts;
  const numbers = [
    tokens.amounts ?? [],
    vocabulary.totalCounts,
    matrix.values,
    weights.matrix.values,
    weights.termWeights,
    weights.documentScales,
    decomposition.singularValues,
    decomposition.leftVectors.values,
  ];
  assertValid(
    numbers.every((array) => areAllInRange(array, -Number.MAX_VALUE, Infinity)),
    "an array holds a value that is not a finite number",
  );
  assertValid(
    areValidOffsets(tokens.documentStarts, tokens.stream.length) &&
      areAllInRange(tokens.stream, 0, tokens.words.length) &&
      areAllInRange(vocabulary.entryOfWord, 0, vocabulary.forms.length) &&
      areAllInRange(matrix.rowIndices, 0, matrix.rows) &&
      areAllInRange(matrix.values, 0, Infinity),
    "a token or matrix entry is out of range",
  );
  const sigma = decomposition.singularValues;
  const isDescending = (value: number, dimension: number): boolean =>
    value > 0 && (dimension === 0 || value <= sigma[dimension - 1] * (1 + TOLERANCE));
  assertValid(sigma.every(isDescending), "its singular values are not positive and descending");
  const matchesMatrix = (dimension: number): boolean =>
    Math.abs(computeProjectedNorm(stages, dimension) - sigma[dimension]) <= TOLERANCE * sigma[0];
  assertValid(
    [0, sigma.length - 1].every(matchesMatrix),
    "its decomposition does not match its matrix",
  );
}

function areAllInRange(values: ArrayLike<number>, min: number, maxExclusive: number): boolean {
  for (let index = 0; index < values.length; index++) {
    if (!(values[index] >= min && values[index] < maxExclusive)) return false;
  }
  return true;
}

/** Returns ‖Aᵀu‖ for one `dimension`, which should equal its singular value. */
function computeProjectedNorm({ weights, decomposition }: Stages, dimension: number): number {
  const { columns, columnStarts, rowIndices, values } = weights.matrix;
  const u = decomposition.leftVectors;
  let squares = 0;
  for (let column = 0; column < columns; column++) {
    let sum = 0;
    for (let index = columnStarts[column]; index < columnStarts[column + 1]; index++) {
      sum += values[index] * u.values[rowIndices[index] * u.columns + dimension];
    }
    squares += sum * sum;
  }
  return Math.sqrt(squares);
}
