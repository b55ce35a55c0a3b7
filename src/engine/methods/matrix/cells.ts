import { memoize } from "../../cache.ts";
import { getRow } from "../../linalg/matrices.ts";
import { memoizeBySpace } from "../../space/memoize-by-space.ts";
import type { Model } from "../../space/model.ts";
import type { Space } from "../../space/space.ts";
import { getColumn, sumColumn } from "../../space/sparse-columns.ts";
import { selectTopK } from "../../space/top-k.ts";
import { dot, type Vector } from "../../space/vectors.ts";
import { localWeights } from "../../weighting/local-weights.ts";

/** The counts, A, its rank-k reconstruction Aₖ, and the residual A − Aₖ. */
export type MatrixKind = "counts" | "weighted" | "rebuilt" | "difference";

/** A submatrix, as indices into `space.terms` and `space.documents`. */
export interface Block {
  terms: number[];
  documents: number[];
}

/** The intermediate values between a cell's count and its rank-k reconstruction. */
export interface CellArithmetic {
  count: number;
  /** The document's length in terms. */
  length: number;
  /** The local weight, global weight and document scale. Their product is `weighted`. */
  local: number;
  global: number;
  scale: number;
  weighted: number;
  /** One for each of the k dimensions. The products sum to `rebuilt`. */
  parts: { u: number; sigma: number; v: number; product: number }[];
  rebuilt: number;
}

/** Returns a document's row of V. Cached, because every change of k requests the same rows. */
export const getRowOfV = memoizeBySpace("model", (space, row: number) => space.rightVector(row), {
  maxEntries: 1000,
});

/** A term's row of U Σ, in the first k dimensions. */
export function getRowOfUSigma(space: Space, term: number, k = space.k): Vector {
  const { leftVectors, singularValues } = space.model.decomposition;
  const u = getRow(leftVectors, term);
  const row = singularValues.slice(0, k);
  for (let x = 0; x < row.length; x++) row[x] *= u[x];
  return row;
}

/**
 * Returns the cells of a submatrix at each stage. Of the query settings, only k affects them.
 * @param block The term and document indices, such as an element of `topicBlocks`.
 * @returns `counts`, `weighted`, `rebuilt` (the rank-k reconstruction) and `difference` (the
 * residual), each indexed [term][document].
 */
export function matrixCells(
  space: Space,
  { terms, documents }: Block,
): Record<MatrixKind, Float64Array[]> {
  const [counts, weighted] = [space.model.counts, space.model.weights].map(({ matrix }) => {
    const { columnStarts, rowIndices, values } = matrix;
    const rows = terms.map(() => new Float64Array(documents.length));
    const rowByTerm = new Map(terms.map((term, row) => [term, rows[row]]));
    documents.forEach((column, blockColumn) => {
      for (let entry = columnStarts[column]; entry < columnStarts[column + 1]; entry++) {
        const row = rowByTerm.get(rowIndices[entry]);
        if (row) row[blockColumn] = values[entry];
      }
    });
    return rows;
  });
  const columns = documents.map((column) => getRowOfV(space, column));
  const reconstruction = terms.map((term) => {
    const row = getRowOfUSigma(space, term);
    return new Float64Array(columns.length).map((_, blockColumn) => dot(row, columns[blockColumn]));
  });
  const residual = weighted.map((row, i) => row.map((value, j) => value - reconstruction[i][j]));
  return { counts, weighted, rebuilt: reconstruction, difference: residual };
}

/**
 * Returns the weights and SVD factors that determine one cell.
 * @param term An index into `space.terms`.
 * @param column An index into `space.documents`.
 */
export function cellArithmetic(space: Space, term: number, column: number): CellArithmetic {
  const { counts, weights, decomposition } = space.model;
  const termCounts = space.getDocumentTermCounts(column);
  const v = getRowOfV(space, column);
  const parts = Array.from(getRow(decomposition.leftVectors, term, space.k), (u, x) => {
    const sigma = decomposition.singularValues[x];
    return { u, sigma, v: v[x], product: u * sigma * v[x] };
  });
  return {
    count: termCounts.get(term) ?? 0,
    length: sumColumn(counts.matrix, column),
    local: space.getLocalWeights(termCounts).get(term) ?? 0,
    global: weights.termWeights[term],
    scale: weights.documentScales[column],
    weighted: getColumn(weights.matrix, column).get(term) ?? 0,
    parts,
    rebuilt: parts.reduce((sum, { product }) => sum + product, 0),
  };
}

/** Returns each row's sum and sum of squares in A, and each document's length in terms. */
export const getMarginals = memoize((model: Model) => {
  const { rows, columns, columnStarts, rowIndices, values } = model.weights.matrix;
  const counts = model.counts.matrix.values;
  const [rowSums, rowSquares, lengths] = [rows, rows, columns].map((n) => new Float64Array(n));
  for (let column = 0; column < columns; column++) {
    for (let entry = columnStarts[column]; entry < columnStarts[column + 1]; entry++) {
      rowSums[rowIndices[entry]] += values[entry];
      rowSquares[rowIndices[entry]] += values[entry] ** 2;
      lengths[column] += counts[entry];
    }
  }
  return { rowSums, rowSquares, lengths };
});

/** Returns the non-zero entries of a term's row of A, keyed by document index. */
export function getWeightedRow(space: Space, term: number): Map<number, number> {
  const { termWeights, documentScales } = space.model.weights;
  const { lengths } = getMarginals(space.model);
  const getLocalWeight = localWeights[space.weighting.local];
  const row = getColumn(space.model.counts.byTerm, term);
  for (const [column, count] of row) {
    const localWeight = getLocalWeight(count, lengths[column]);
    row.set(column, localWeight * termWeights[term] * documentScales[column]);
  }
  return row;
}

/** Returns the `limit` terms whose rows of A have the largest norms, in descending order. */
export function selectTopTermsByNorm(space: Space, limit: number): number[] {
  return selectTopK(getMarginals(space.model).rowSquares, limit);
}
