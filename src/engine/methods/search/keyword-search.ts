import { memoize } from "../../cache.ts";
import type { Model } from "../../space/model.ts";
import type { Space } from "../../space/space.ts";
import { getCell } from "../../space/sparse-columns.ts";
import { clampCosine, norm } from "../../space/vectors.ts";
import type { TermCounts } from "../../text/lexicon.ts";

const getColumnNorms = memoize(({ weights: { matrix } }: Model) =>
  Float64Array.from({ length: matrix.columns }, (_, column) =>
    norm(matrix.values.subarray(matrix.columnStarts[column], matrix.columnStarts[column + 1])),
  ),
);

/**
 * Computes the cosine of a query with every document in the weighted term space, with no reduction.
 * @param space Supplies the vocabulary and the weighting. Its k has no effect.
 * @param query A text, or counts by term index.
 * @returns One cosine per document, which is 0 if it shares no weighted term with the query.
 */
export function keywordCosines(space: Space, query: string | TermCounts): Float64Array {
  const { counts, weights } = space.model;
  const { columnStarts, rowIndices } = counts.byTerm;
  const products = new Float64Array(space.documents.length);
  let squaredNorm = 0;
  for (const [term, local] of space.getLocalWeights(query)) {
    const weight = local * weights.termWeights[term];
    squaredNorm += weight ** 2;
    for (let offset = columnStarts[term]; offset < columnStarts[term + 1]; offset++) {
      products[rowIndices[offset]] += weight * getCell(weights.matrix, term, rowIndices[offset]);
    }
  }
  const norms = getColumnNorms(space.model);
  const queryNorm = Math.sqrt(squaredNorm);
  for (let document = 0; document < products.length; document++) {
    if (products[document] === 0) continue;
    products[document] = clampCosine(products[document] / (queryNorm * norms[document]));
  }
  return products;
}
