import { max, sum } from "d3";
import { Matrix, SingularValueDecomposition } from "ml-matrix";
import { nineTitleCounts, nineTitleIds } from "./corpora.ts";

// A reference implementation of LSA, dense and in float64. It shares no code with the product.

export function createNineTitleOracle() {
  const counts = Object.values(nineTitleCounts);
  return createOracle(Object.keys(nineTitleCounts), nineTitleIds, counts, { isRaw: true });
}

/** The reference for `createTopicCorpus` records under the default settings. */
export function createTopicOracle(records) {
  const texts = records.map(({ text }) => text.split(" ").filter((word) => word !== "the"));
  const words = [...new Set<string>(texts.flat())].sort();
  const rows = words.map((word) =>
    texts.map((text) => text.filter((token) => token === word).length),
  );
  const isTerm = (_, index) => rows[index].filter(Boolean).length >= 2;
  const ids = records.map(({ id }) => id);
  return createOracle(words.filter(isTerm), ids, rows.filter(isTerm), { isRaw: false });
}

export function computeCosine(a, b) {
  return (
    sum(a, (value: number, dimension) => value * b[dimension]) /
    (Math.hypot(...a) * Math.hypot(...b))
  );
}

function createOracle(terms, ids, counts, { isRaw }) {
  const getLocalWeight = isRaw ? (count) => count : Math.log1p;
  const termWeights = counts.map((row) => {
    const total = sum(row);
    const plogp = sum(row, (count: number) => count && (count / total) * Math.log(count / total));
    return isRaw ? 1 : 1 + plogp / Math.log(ids.length);
  });
  const A = new Matrix(
    counts.map((row, term) => row.map((count) => getLocalWeight(count) * termWeights[term])),
  );
  if (!isRaw) A.divRowVector(ids.map((_, column) => Math.hypot(...A.getColumn(column))));

  const svd = new SingularValueDecomposition(A, { autoTranspose: true });
  const [U, V] = [svd.leftSingularVectors, svd.rightSingularVectors];
  const sigma = svd.diagonal;
  sigma.forEach((_, dimension) => {
    if (max(U.getColumn(dimension)) >= max(U.getColumn(dimension), (value) => -value)) return;
    U.mulColumn(dimension, -1);
    V.mulColumn(dimension, -1);
  });

  /** Returns Σ L G uᵢ Σ^power, where `column` holds a count for each term. */
  const computeVector = (column, k, power = 0) =>
    sigma
      .slice(0, k)
      .map(
        (value, dimension) =>
          value ** power *
          sum(terms, (_, i) => getLocalWeight(column[i]) * termWeights[i] * U.get(i, dimension)),
      );
  const countTerms = (text) =>
    terms.map((term) => text.split(" ").filter((word) => word === term).length);
  const getCountColumn = (id) => counts.map((row) => row[ids.indexOf(id)]);
  return {
    terms,
    ids,
    counts,
    termWeights,
    A,
    U,
    V,
    sigma,
    /** Returns the fraction of ‖A‖² in the first k dimensions. */
    getRetainedFraction: (k) =>
      sum(sigma.slice(0, k), (value) => value ** 2) / A.norm("frobenius") ** 2,
    reconstructMatrix: (k) =>
      U.mmul(Matrix.diag(sigma.map((value, dimension) => (dimension < k ? value : 0)))).mmul(
        V.transpose(),
      ),
    getTextVector: (text, k, power = 0) => computeVector(countTerms(text), k, power),
    getDocumentVector: (id, k, power = 0) => computeVector(getCountColumn(id), k, power),
  };
}
