import type { Space } from "../../space/space.ts";
import { selectTopK } from "../../space/top-k.ts";
import { cosine } from "../../space/vectors.ts";
import { getFullBlock, scoreDocuments, selectDisjointDocuments, sortBlock } from "./blocks.ts";
import {
  getRowOfUSigma,
  getRowOfV,
  getWeightedRow,
  selectTopTermsByNorm,
  type Block,
} from "./cells.ts";

/** A matrix up to this size is displayed in full. */
const MAX_FULL_SIZE = { terms: 24, documents: 12 };
const BRIDGE_TERM_COUNT = 5;
const CONTRAST_TERM_COUNT = 5;
const DOCUMENTS_PER_GROUP = 3;
const CONTRAST_CANDIDATE_COUNT = 300;
const DIMENSION_LIMITS = { total: 10, truncated: 3 };

/**
 * Selects a submatrix that explains two terms: the pair, terms that co-occur with both, documents
 * of each, and an unrelated topic with its documents for contrast.
 */
export function selectPairExcerpt(space: Space, pair: number[]): Block {
  const hasFewDocuments = space.documents.length <= MAX_FULL_SIZE.documents;
  if (hasFewDocuments && space.terms.length <= MAX_FULL_SIZE.terms)
    return sortBlock(space, getFullBlock(space), "appearance");

  const pairTerms = [...new Set(pair)];
  const bridges = findBridgeTerms(space, pairTerms);
  const contrasts = findContrastTerms(space, [...pairTerms, ...bridges]);
  const terms = [...pairTerms, ...bridges, ...contrasts];
  if (hasFewDocuments) return { terms, documents: [...space.documents.keys()] };
  const bridgeScores = scoreDocuments(space, bridges);
  const scores = pairTerms.map((term): Float64Array => {
    const groupScores = new Float64Array(bridgeScores.length).fill(NaN);
    for (const [column, weight] of getWeightedRow(space, term)) {
      groupScores[column] = weight + bridgeScores[column];
    }
    return groupScores;
  });
  scores.push(scoreDocuments(space, contrasts));
  const groups = selectDisjointDocuments(space, scores, () => DOCUMENTS_PER_GROUP);
  return { terms, documents: groups.flat() };
}

/**
 * Returns the 0-based indices of dimension 1 and of the dimensions that contribute most to the
 * excerpt, including up to three past k.
 */
export function selectExcerptDimensions(space: Space, { terms, documents }: Block): number[] {
  const { dimensions, k } = space;
  if (dimensions <= MAX_FULL_SIZE.documents) return Array.from({ length: dimensions }, (_, x) => x);
  const sumSquares = (rows: Float64Array[], x: number): number =>
    rows.reduce((sum, row) => sum + row[x] ** 2, 0);
  const left = terms.map((term) => getRowOfUSigma(space, term, dimensions));
  const right = documents.map((column) => getRowOfV(space, column));
  const computeFractions = (rows: Float64Array[]): Float64Array => {
    const contributions = left[0].map((_, x) => sumSquares(rows, x) * sumSquares(right, x));
    const total = contributions.reduce((sum, contribution) => sum + contribution) || 1;
    return contributions.map((contribution) => contribution / total);
  };
  // Weight the pair's rows extra: they often have small norms, so other rows would dominate.
  const [pairFractions, excerptFractions] = [left.slice(0, 2), left].map(computeFractions);
  const scores = excerptFractions.map((fraction, x) =>
    x === 0 ? Infinity : fraction + 2 * pairFractions[x],
  );
  const retainedCount =
    DIMENSION_LIMITS.total - Math.min(DIMENSION_LIMITS.truncated, dimensions - k);
  const retained = selectTopK(scores, retainedCount, (x) => x < k);
  const truncated = selectTopK(scores, DIMENSION_LIMITS.total - retained.length, (x) => x >= k);
  return [...retained, ...truncated].sort((a, b) => a - b);
}

/** Scores each term by the product of its row's dot products with the rows of `terms`. */
function findBridgeTerms(space: Space, terms: number[]): number[] {
  const { rows, columnStarts, rowIndices, values } = space.model.weights.matrix;
  const scores = new Float64Array(rows).fill(1);
  for (const term of terms) {
    const products = new Float64Array(rows);
    for (const [column, weight] of getWeightedRow(space, term)) {
      for (let entry = columnStarts[column]; entry < columnStarts[column + 1]; entry++) {
        products[rowIndices[entry]] += weight * values[entry];
      }
    }
    // The offset keeps a score positive when no term co-occurs with all of `terms`.
    products.forEach((product, other) => (scores[other] *= product + 1e-9));
  }
  return selectTopK(scores, BRIDGE_TERM_COUNT, (term) => !terms.includes(term));
}

/** Returns the high-norm term that is least similar to `inputTerms`, with its nearest neighbors. */
function findContrastTerms(space: Space, inputTerms: number[]): number[] {
  const candidates = selectTopTermsByNorm(space, CONTRAST_CANDIDATE_COUNT).filter(
    (t) => !inputTerms.includes(t),
  );
  const getVector = (term: number): Float64Array => getRowOfUSigma(space, term, space.dimensions);
  const inputVectors = inputTerms.map(getVector);
  const distances = candidates.map((term) => {
    const vector = getVector(term);
    return -Math.max(...inputVectors.map((other) => Math.abs(cosine(vector, other) ?? 0)));
  });
  return selectTopK(distances, 1).flatMap((index) => {
    const seed = candidates[index];
    const vector = getVector(seed);
    const similarities = candidates.map((term) => cosine(vector, getVector(term)) ?? 0);
    return selectTopK(similarities, CONTRAST_TERM_COUNT).map((other) => candidates[other]);
  });
}
