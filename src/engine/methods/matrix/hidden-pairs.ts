import { yieldToEventLoop } from "../../job.ts";
import { getRow, type DenseMatrix } from "../../linalg/matrices.ts";
import { multiplyTransposed } from "../../linalg/products.ts";
import type { Space } from "../../space/space.ts";
import { selectTopK } from "../../space/top-k.ts";
import { dot, norm, type Vector } from "../../space/vectors.ts";
import { getMarginals, getRowOfUSigma, selectTopTermsByNorm } from "./cells.ts";

export interface HiddenPair {
  terms: [string, string];
  /** The cosine of their rows in the rank-k reconstruction. */
  cosine: number;
}

interface Candidate {
  term: number;
  /** The term's row of U Σ, normalized. */
  direction: Vector;
  weight: number;
}

const CANDIDATE_TERM_COUNT = 2500;
/** Maximum number of shared documents, as a fraction of the rarer term's document frequency. */
const MAX_COOCCURRENCE_FRACTION = 0.05;
/** Minimum norm of a candidate's row in Aₖ, as a fraction of its norm in A. */
const MIN_RETAINED_NORM_FRACTION = 0.05;
const MIN_COSINE = 0.1;
/** Partners are shortlisted in this many leading dimensions, then scored in all k. */
const SKETCH_DIMENSIONS = 48;
const SHORTLIST_SIZE = 16;
const BATCH_SIZE = 256;

/**
 * Finds pairs of terms that rarely or never co-occur, but have similar rows in the rank-k
 * reconstruction. Only the 2,500 terms with the largest row norms are considered.
 * @param options.limit Maximum number of pairs. Default: 10.
 * @returns The pairs by descending score. No term occurs twice.
 */
export async function hiddenPairs(space: Space, { limit = 10 } = {}): Promise<HiddenPair[]> {
  const candidates = listCandidates(space);
  const scoredPairs: { terms: [number, number]; cosine: number; score: number }[] = [];
  for (let offset = 0; offset < candidates.length; offset += BATCH_SIZE) {
    await yieldToEventLoop();
    const batch = candidates.slice(offset, offset + BATCH_SIZE);
    const sketches = computeSketchProducts(batch, candidates.slice(0, offset + batch.length));
    batch.forEach((a, row) => {
      // Only earlier candidates are partners, so that each pair is scored once.
      for (const other of selectTopK(getRow(sketches, row, offset + row), SHORTLIST_SIZE)) {
        const b = candidates[other];
        const cosine = dot(a.direction, b.direction);
        if (cosine < MIN_COSINE) continue;
        scoredPairs.push({ terms: [a.term, b.term], cosine, score: cosine * a.weight * b.weight });
      }
    });
  }

  const usedTerms = new Set<number>();
  const pairs: HiddenPair[] = [];
  for (const { terms, cosine } of scoredPairs.sort((a, b) => b.score - a.score)) {
    if (pairs.length === limit) break;
    if (terms.some((term) => usedTerms.has(term)) || !isRareCooccurrence(space, ...terms)) continue;
    for (const term of terms) usedTerms.add(term);
    pairs.push({ terms: [space.terms[terms[0]], space.terms[terms[1]]], cosine });
  }
  return pairs;
}

function listCandidates(space: Space): Candidate[] {
  const { rowSquares } = getMarginals(space.model);
  const { documentFrequencies } = space.model.counts.vocabulary;
  return selectTopTermsByNorm(space, CANDIDATE_TERM_COUNT).flatMap((term) => {
    const vector = getRowOfUSigma(space, term);
    const length = norm(vector);
    const retainedFraction = length / Math.sqrt(rowSquares[term]);
    if (rowSquares[term] === 0 || retainedFraction < MIN_RETAINED_NORM_FRACTION) return [];
    // Prefer well-reconstructed rows, and frequent terms, which could have co-occurred.
    const weight = Math.log1p(documentFrequencies[term]) ** 0.25 * Math.sqrt(retainedFraction);
    return [{ term, weight, direction: vector.map((value) => value / length) }];
  });
}

/** Returns the `rows` × `columns` dot products over the first `SKETCH_DIMENSIONS` dimensions. */
function computeSketchProducts(rows: Candidate[], columns: Candidate[]): DenseMatrix {
  const dimensionCount = Math.min(SKETCH_DIMENSIONS, rows[0].direction.length);
  const values = new Float64Array(rows.length * dimensionCount);
  rows.forEach(({ direction }, row) =>
    values.set(direction.subarray(0, dimensionCount), row * dimensionCount),
  );
  const right = new Float32Array(dimensionCount * columns.length);
  columns.forEach(({ direction }, column) => {
    for (let x = 0; x < dimensionCount; x++) right[x * columns.length + column] = direction[x];
  });
  // `multiplyTransposed` takes a sparse left operand, so store the dense one in that format.
  const left = {
    rows: dimensionCount,
    columns: rows.length,
    columnStarts: new Int32Array(rows.length + 1).map((_, column) => column * dimensionCount),
    rowIndices: new Int32Array(values.length).map((_, index) => index % dimensionCount),
    values,
  };
  return multiplyTransposed(left, { rows: dimensionCount, columns: columns.length, values: right });
}

function isRareCooccurrence(space: Space, a: number, b: number): boolean {
  const { columnStarts, rowIndices } = space.model.counts.byTerm;
  let [indexA, indexB] = [columnStarts[a], columnStarts[b]];
  const [endA, endB] = [columnStarts[a + 1], columnStarts[b + 1]];
  let remainingCount = MAX_COOCCURRENCE_FRACTION * Math.min(endA - indexA, endB - indexB);
  while (indexA < endA && indexB < endB) {
    const difference = rowIndices[indexA] - rowIndices[indexB];
    if (difference === 0 && --remainingCount < 0) return false;
    if (difference <= 0) indexA++;
    if (difference >= 0) indexB++;
  }
  return true;
}
