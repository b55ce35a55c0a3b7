import { getRow } from "../../linalg/matrices.ts";
import { ColumnSums } from "../../space/column-sums.ts";
import { memoizeBySpace } from "../../space/memoize-by-space.ts";
import type { Space } from "../../space/space.ts";
import { clampCosine, type Vector } from "../../space/vectors.ts";
import { getMarginals, getWeightedRow } from "./cells.ts";

/** `cosine` is undefined for a zero row, and `correlation` for a constant row. */
export interface RowSimilarity {
  cosine?: number;
  /** Pearson's r over all the documents. */
  correlation?: number;
}

export interface RowComparison {
  /** The number of documents that contain both terms. */
  sharedDocuments: number;
  /** The similarity of their rows in the weighted matrix A. */
  before: RowSimilarity;
  /** The similarity of their rows in Aₖ. Entry i is for k = i + 1, for every computed dimension. */
  rebuilt: RowSimilarity[];
}

/** The sums, sums of squares and dot product of two rows a and b. */
type RowPairSums = Record<"a" | "b" | "aa" | "bb" | "ab", number>;

/** U is float32, so a reconstructed row below this fraction of its norm in A counts as 0. */
const RELATIVE_NORM_TOLERANCE = 1e-6;
/** As a fraction of the squared norm. Larger, because a variance is subject to cancellation. */
const RELATIVE_VARIANCE_TOLERANCE = 1e-5;

/**
 * Compares rows `a` and `b` of A and of every Aₖ without materializing Aₖ: the columns of V are
 * orthonormal, so the rows of Aₖ have the same dot products as the rows of U Σ.
 */
export function compareRowsByIndex(space: Space, a: number, b: number): RowComparison {
  const { rowSums, rowSquares } = getMarginals(space.model);
  const { leftVectors, singularValues } = space.model.decomposition;
  const original = { a: rowSums[a], b: rowSums[b], aa: rowSquares[a], bb: rowSquares[b], ab: 0 };
  const rowB = getWeightedRow(space, b);
  const sharedEntries = [...getWeightedRow(space, a)].filter(([column]) => rowB.has(column));
  for (const [column, weight] of sharedEntries) original.ab += weight * rowB.get(column)!;

  const totals = getDimensionTotals(space);
  const [uA, uB] = [getRow(leftVectors, a), getRow(leftVectors, b)];
  const sums = { a: 0, b: 0, aa: 0, bb: 0, ab: 0 };
  const reconstructed = Array.from(singularValues, (sigma, x) => {
    sums.a += uA[x] * totals[x];
    sums.b += uB[x] * totals[x];
    sums.aa += (uA[x] * sigma) ** 2;
    sums.bb += (uB[x] * sigma) ** 2;
    sums.ab += uA[x] * uB[x] * sigma ** 2;
    return computeSimilarity(sums, original, space.documents.length);
  });
  const before = computeSimilarity(original, original, space.documents.length);
  return { sharedDocuments: sharedEntries.length, before, rebuilt: reconstructed };
}

/**
 * Compares two terms' rows in the weighted matrix and in its rank-k reconstruction, for every k.
 * @param a A word, which is normalized as the corpus was. So is `b`.
 * @returns Undefined if either word is not a term.
 */
export function compareRows(space: Space, a: string, b: string): RowComparison | undefined {
  const [first, second] = [a, b].map((word) => space.lexicon.findTerm(word));
  if (first === undefined || second === undefined) return undefined;
  return compareRowsByIndex(space, first, second);
}

function computeSimilarity(
  { a, b, aa, bb, ab }: RowPairSums,
  original: RowPairSums,
  documentCount: number,
): RowSimilarity {
  const isZero = (squaredNorm: number, originalSquaredNorm: number): boolean =>
    originalSquaredNorm === 0 || squaredNorm <= RELATIVE_NORM_TOLERANCE ** 2 * originalSquaredNorm;
  if (isZero(aa, original.aa) || isZero(bb, original.bb)) return {};
  const cosine = clampCosine(ab / Math.sqrt(aa * bb));
  // Sums of squares and of products about the means.
  const [sAA, sBB] = [aa - a ** 2 / documentCount, bb - b ** 2 / documentCount];
  const sAB = ab - (a * b) / documentCount;
  const hasVariance =
    sAA > RELATIVE_VARIANCE_TOLERANCE * aa && sBB > RELATIVE_VARIANCE_TOLERANCE * bb;
  return { cosine, correlation: hasVariance ? clampCosine(sAB / Math.sqrt(sAA * sBB)) : undefined };
}

/** Returns σₓ times the sum of column x of V for every x: Uᵀ times the row sums of A. */
const getDimensionTotals = memoizeBySpace("model", (space): Vector => {
  const columnSums = new ColumnSums(space.model.decomposition.leftVectors);
  return columnSums.add(getMarginals(space.model).rowSums).sums;
});
