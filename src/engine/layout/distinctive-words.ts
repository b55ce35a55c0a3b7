import { memoize } from "../cache.ts";
import type { Model } from "../space/model.ts";
import type { Space } from "../space/space.ts";
import { selectTopK } from "../space/top-k.ts";
import { getBinomialPValue, isSignificant } from "../statistics/significance.ts";

export interface DistinctiveWord {
  term: string;
  /** The log-likelihood ratio G². */
  score: number;
  /** The number of selected documents that contain the term. */
  documents: number;
}

/** Reused between calls: naming the clusters makes hundreds of them. */
const getScratchBuffers = memoize(({ counts: { matrix } }: Model) => ({
  inside: new Int32Array(matrix.rows),
  seen: new Uint8Array(matrix.columns),
}));

/**
 * Finds the terms that are overrepresented in a set of documents, by Dunning's (1993)
 * log-likelihood ratio. A term counts once per document, and long documents expect more terms.
 * @param documents Document indices. Duplicates and out-of-range indices are ignored.
 * @param options `limit` is the maximum number of terms (default: 10). With `significantOnly`
 * (default: false), a term must also pass a binomial test corrected for the vocabulary size.
 * @returns The terms, highest score first.
 */
export function distinctiveWords(
  space: Space,
  documents: ArrayLike<number>,
  { limit = 10, significantOnly = false }: { limit?: number; significantOnly?: boolean } = {},
): DistinctiveWord[] {
  const { matrix, vocabulary } = space.model.counts;
  const { columnStarts, rowIndices } = matrix;
  const { inside, seen } = getScratchBuffers(space.model);
  inside.fill(0);
  seen.fill(0);
  let entryCount = 0;
  for (let index = 0; index < documents.length; index++) {
    const column = documents[index];
    // Skips duplicates, and out-of-range indices, which read as `undefined`.
    if (seen[column] !== 0) continue;
    seen[column] = 1;
    for (let entry = columnStarts[column]; entry < columnStarts[column + 1]; entry++)
      inside[rowIndices[entry]]++;
    entryCount += columnStarts[column + 1] - columnStarts[column];
  }

  const fraction = entryCount / columnStarts[matrix.columns];
  const terms: number[] = [];
  const scores: number[] = [];
  for (let term = 0; term < inside.length; term++) {
    const insideCount = inside[term];
    if (insideCount === 0) continue;
    const totalCount = vocabulary.documentFrequencies[term];
    if (insideCount <= totalCount * fraction) continue;
    terms.push(term);
    const insideTerm = getLogLikelihoodTerm(insideCount, totalCount * fraction);
    const outsideTerm = getLogLikelihoodTerm(totalCount - insideCount, totalCount * (1 - fraction));
    scores.push(2 * (insideTerm + outsideTerm));
  }
  const isRetained = (index: number): boolean => {
    const term = terms[index];
    const pValue = getBinomialPValue(inside[term], vocabulary.documentFrequencies[term], fraction);
    return isSignificant(pValue, inside.length);
  };
  const topIndices = selectTopK(scores, limit);
  return (significantOnly ? topIndices.filter(isRetained) : topIndices).map((index) => ({
    term: space.terms[terms[index]],
    score: scores[index],
    documents: inside[terms[index]],
  }));
}

function getLogLikelihoodTerm(observed: number, expected: number): number {
  return observed > 0 ? observed * Math.log(observed / expected) : 0;
}
