import { memoize } from "../../cache.ts";
import type { Model } from "../../space/model.ts";
import type { Space } from "../../space/space.ts";
import { findPartitionPoint } from "../../statistics/distribution.ts";
import type { Tokens } from "../../text/tokenize.ts";
import { lookUpTerms } from "./known-terms.ts";

/** Maximum token distance for NEAR. Adjacent tokens are 1 apart, and dropped tokens count. */
export const NEAR_WINDOW_SIZE = 10;

export interface PmiResult {
  /** Number of documents in which the two words co-occur. */
  hits: number;
  /** In bits. Undefined if `hits` is 0. */
  pmi?: number;
}

export interface Cooccurrence {
  /** Document frequency of each word. */
  hitsA: number;
  hitsB: number;
  byDocument: PmiResult;
  /** Co-occurrence within 10 tokens. Undefined if the corpus has no word positions. */
  near?: PmiResult;
  /** Index of the document where the words are closest; without positions, the first with both. */
  closest?: number;
}

/**
 * Computes pointwise mutual information, log₂(p(a & b) / (p(a) p(b))), where each p is a fraction
 * of the documents (Turney, 2001).
 * @param a A word or phrase. A phrase occurs in the documents that contain all its terms.
 * @param b The other word or phrase.
 * @returns `undefined` if either is not in the vocabulary.
 */
export function pmi(space: Space, a: string, b: string): Cooccurrence | undefined {
  const [countsA, countsB] = [lookUpTerms(space, a), lookUpTerms(space, b)];
  if (!(countsA instanceof Map && countsB instanceof Map)) return undefined;
  const { model } = space;
  const [termsA, termsB] = [[...countsA.keys()], [...countsB.keys()]];
  const [documentsA, documentsB] = [findDocuments(model, termsA), findDocuments(model, termsB)];
  const commonDocuments = intersectSorted(documentsA, documentsB);
  const computePmi = (hits: number): PmiResult => ({
    hits,
    pmi: hits
      ? Math.log2((hits * model.documents.length) / (documentsA.length * documentsB.length))
      : undefined,
  });
  const counts = {
    hitsA: documentsA.length,
    hitsB: documentsB.length,
    byDocument: computePmi(commonDocuments.length),
  };
  if (getNoPositionsReason(model)) return { ...counts, closest: commonDocuments.at(0) };

  const distances = computeMinDistances(model, commonDocuments, termsA, termsB);
  let [nearHits, closest] = [0, 0];
  distances.forEach((distance, index) => {
    if (distance <= NEAR_WINDOW_SIZE) nearHits++;
    if (distance < distances[closest]) closest = index;
  });
  return { ...counts, near: computePmi(nearHits), closest: commonDocuments.at(closest) };
}

function findDocuments({ counts: { byTerm } }: Model, terms: number[]): Int32Array {
  const { rowIndices, columnStarts } = byTerm;
  return terms
    .map((term) => rowIndices.subarray(columnStarts[term], columnStarts[term + 1]))
    .reduce(intersectSorted);
}

/** `a` and `b` must be ascending. */
function intersectSorted(a: Int32Array, b: Int32Array): Int32Array {
  const commonDocuments: number[] = [];
  for (let indexA = 0, indexB = 0; indexA < a.length && indexB < b.length;) {
    if (a[indexA] < b[indexB]) indexA++;
    else if (a[indexA] > b[indexB]) indexB++;
    else commonDocuments.push(a[indexA++]);
  }
  return Int32Array.from(commonDocuments);
}

/** Returns, for each of `documents`, the minimum token distance between `termsA` and `termsB`. */
function computeMinDistances(
  model: Model,
  documents: Int32Array,
  termsA: number[],
  termsB: number[],
): Float64Array {
  const { documentStarts } = model.tokens;
  const distances = new Float64Array(documents.length).fill(Infinity);
  for (const a of termsA.map((term) => getTermPositions(model, term))) {
    for (const b of termsB.map((term) => getTermPositions(model, term))) {
      documents.forEach((document, index) => {
        const [start, end] = [documentStarts[document], documentStarts[document + 1]];
        let indexA = findPartitionPoint(a.length, (offset) => a[offset] < start);
        let indexB = findPartitionPoint(b.length, (offset) => b[offset] < start);
        while (indexA < a.length && indexB < b.length && a[indexA] < end && b[indexB] < end) {
          distances[index] = Math.min(distances[index], Math.abs(a[indexA] - b[indexB]));
          if (a[indexA] < b[indexB]) indexA++;
          else indexB++;
        }
      });
    }
  }
  return distances;
}

/** The reason that a corpus has no token positions. */
export type NoPositionsReason = "matrix" | "alphabetical";

/** In natural text, about half of the tokens sort before the preceding token. */
const MIN_DESCENT_FRACTION = 0.1;

/** A project saved without its texts stores each document's terms in alphabetical order. */
export const getNoPositionsReason = memoize(({ tokens }: Model): NoPositionsReason | undefined => {
  if (tokens.amounts) return "matrix";
  return isAlphabetical(tokens) ? "alphabetical" : undefined;
});

/** Returns the ascending offsets of `term` in the token stream, which includes dropped tokens. */
function getTermPositions(model: Model, term: number): Int32Array {
  const { starts, positions } = getPositionIndex(model);
  return positions.subarray(starts[term], starts[term + 1]);
}

const getPositionIndex = memoize(({ tokens: { stream }, counts: { vocabulary } }: Model) => {
  const { termCount, totalCounts, entryOfWord } = vocabulary;
  const starts = new Int32Array(termCount + 1);
  for (let term = 0; term < termCount; term++) starts[term + 1] = starts[term] + totalCounts[term];
  const positions = new Int32Array(starts[termCount]);
  const writeOffsets = starts.slice();
  for (let position = 0; position < stream.length; position++) {
    const term = entryOfWord[stream[position]];
    if (term < termCount) positions[writeOffsets[term]++] = position;
  }
  return { starts, positions };
});

function isAlphabetical({ words, stream, documentStarts }: Tokens): boolean {
  let [transitionCount, descentCount] = [0, 0];
  for (let document = 1; document < documentStarts.length; document++) {
    const end = documentStarts[document];
    for (let position = documentStarts[document - 1] + 1; position < end; position++) {
      if (stream[position] === stream[position - 1]) continue;
      transitionCount++;
      if (words[stream[position]] < words[stream[position - 1]]) descentCount++;
    }
    if (descentCount > MIN_DESCENT_FRACTION * stream.length) return false;
  }
  return descentCount < MIN_DESCENT_FRACTION * transitionCount;
}
