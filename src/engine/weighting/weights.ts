import type { SparseMatrix } from "../linalg/matrices.ts";
import type { Counts } from "../text/vocabulary.ts";
import { applyLocalWeights } from "./local-weights.ts";
import type { GlobalWeightName, Weighting } from "./schemes.ts";

export interface Weights {
  /** A in Eq. 7: terms as rows, documents as columns. */
  matrix: SparseMatrix;
  /** G for each term. */
  termWeights: Float64Array;
  /** Each column's scale factor: 1 unless documents are normalized to unit length. */
  documentScales: Float64Array;
  /** ‖A‖² (Frobenius), which is also the sum of every σ², computed or not. */
  squaredNorm: number;
}

export function applyWeighting(counts: Counts, weighting: Weighting): Weights {
  const termWeights = computeGlobalWeights(counts.byTerm, weighting.global);
  const matrix = applyLocalWeights(counts.matrix, weighting.local);
  const { columnStarts, rowIndices, values } = matrix;
  const documentScales = new Float64Array(matrix.columns).fill(1);
  let squaredNorm = 0;
  for (let column = 0; column < matrix.columns; column++) {
    const start = columnStarts[column];
    const end = columnStarts[column + 1];
    let squares = 0;
    for (let offset = start; offset < end; offset++) {
      values[offset] *= termWeights[rowIndices[offset]];
      squares += values[offset] * values[offset];
    }
    if (weighting.unitLength && squares > 0) {
      documentScales[column] = 1 / Math.sqrt(squares);
      for (let offset = start; offset < end; offset++) values[offset] *= documentScales[column];
      squares = 1;
    }
    squaredNorm += squares;
  }
  return { matrix, termWeights, documentScales, squaredNorm };
}

/** A term's statistics over all documents; tf is its count in one document. */
interface TermSums {
  documentFrequency: number;
  /** Σ tf */
  total: number;
  /** Σ tf² */
  squares: number;
  /** −Σ p ln p, with p = tf / total */
  entropy: number;
}

const formulas: Record<GlobalWeightName, (term: TermSums, documentCount: number) => number> = {
  none: () => 1,
  idf: (term, n) => Math.log(n / term.documentFrequency),
  "smooth-idf": (term, n) => Math.log((1 + n) / (1 + term.documentFrequency)) + 1,
  "gf-idf": (term) => term.total / term.documentFrequency,
  normal: (term) => 1 / Math.sqrt(term.squares),
  entropy: (term, n) => 1 - term.entropy / Math.log(n),
  "smooth-entropy": (term, n) => 1 - term.entropy / Math.log(n + 1),
};

/** A smaller weight is rounding error, which normalizing documents to unit length would amplify. */
const MIN_WEIGHT = 1e-12;

/** G in Eq. 7 for every term. `byTerm` has a column for each term and a row for each document. */
function computeGlobalWeights(byTerm: SparseMatrix, name: GlobalWeightName): Float64Array {
  const scratch = new Float64Array(byTerm.rows);
  return new Float64Array(byTerm.columns).map((_, term) => {
    const weight = formulas[name](computeTermSums(byTerm, term, scratch), byTerm.rows);
    return weight < MIN_WEIGHT ? 0 : weight;
  });
}

function computeTermSums(byTerm: SparseMatrix, term: number, others: Float64Array): TermSums {
  const { columnStarts, values } = byTerm;
  const documentFrequency = columnStarts[term + 1] - columnStarts[term];
  let otherCount = 0;
  for (let offset = columnStarts[term], end = offset + documentFrequency; offset < end; offset++) {
    others[otherCount] = values[offset];
    otherCount += Number(values[offset] !== 1);
  }
  // Sum the ones, then the other counts in ascending order, so that document order has no effect.
  if (otherCount > 1) others.subarray(0, otherCount).sort();
  const ones = documentFrequency - otherCount;
  let total = ones;
  let squares = ones;
  for (let offset = 0; offset < otherCount; offset++) {
    total += others[offset];
    squares += others[offset] * others[offset];
  }
  let entropy = (ones / total) * Math.log(total);
  for (let offset = 0, run = 1; offset < otherCount; offset++, run++) {
    // Equal counts are summed as one run, which keeps a uniformly distributed term's weight at 0.
    if (offset + 1 < otherCount && others[offset + 1] === others[offset]) continue;
    entropy += ((run * others[offset]) / total) * Math.log(total / others[offset]);
    run = 0;
  }
  return { documentFrequency, total, squares, entropy };
}
