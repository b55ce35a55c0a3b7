import { getSamplingWeights } from "../../baselines/samplers.ts";
import { getWordMoments } from "../../baselines/word-moments.ts";
import { yieldToEventLoop } from "../../job.ts";
import { findConnectedComponents } from "../../linalg/connected-components.ts";
import type { SparseMatrix } from "../../linalg/matrices.ts";
import type { Space } from "../../space/space.ts";
import { multiplyColumns } from "../../space/sparse-columns.ts";
import { isTiedAtK } from "../../space/ties.ts";
import { selectTopK } from "../../space/top-k.ts";
import { cosine, dot, norm, type Vector } from "../../space/vectors.ts";
import { pearson } from "../../statistics/correlation.ts";
import { applyLocalWeights } from "../../weighting/local-weights.ts";
import { getMarginals } from "../matrix/cells.ts";
import { countSigns, getLoadings, type SignCounts } from "./loadings.ts";

const POWER_ITERATION_COUNT = 5;

/** Values on dimension 1 and the counts they are correlated with, both by term or by document. */
export interface CountCorrelation {
  values: Float64Array;
  counts: Float64Array;
  /** Pearson's r. Undefined if `values` or `counts` is constant. */
  correlation?: number;
}

/** Independent of k and of the other query settings. */
export interface FirstDimension extends FirstDimensionSigns, FirstDimensionCorrelations {}

export interface FirstDimensionCorrelations {
  /** The first column of U, against each term's corpus frequency. */
  terms: CountCorrelation;
  /** Σ L G u₁ for each document, against its length in terms. */
  documents: CountCorrelation;
  /** Power iteration: entry i is the cosine of (A Aᵀ)ⁱ 1 with the first column of U. */
  approach: number[];
}

export interface FirstDimensionSigns {
  signs: SignCounts;
  /** Whether σ₁ = σ₂. The first singular vector is then not unique, and can have both signs. */
  isTied: boolean;
  /** The number of connected components of the weighted term-document graph. */
  parts: number;
  /** The terms outside the component that supports dimension 1. Their loading is 0. */
  outside: string[];
  /** The terms whose global weight is 0. Their loading is 0. */
  weightless: string[];
}

/**
 * Analyzes dimension 1, as in Figure 1 of Hu et al.
 * @returns The signs of its loadings, the exceptions to their being positive, and its correlations
 * with term frequency and document length.
 */
export async function firstDimension(space: Space): Promise<FirstDimension> {
  return { ...(await analyzeSigns(space)), ...(await analyzeCorrelations(space)) };
}

export async function analyzeSigns(space: Space): Promise<FirstDimensionSigns> {
  const { weights, decomposition } = space.model;
  const values = getLoadings(space, 1);
  const components = await findConnectedComponents(weights.matrix, 1, yieldToEventLoop);
  const [topTerm] = selectTopK(values, 1);
  const outside = components.flatMap(({ rows }) => (rows.includes(topTerm) ? [] : rows));
  return {
    signs: countSigns(values),
    isTied: isTiedAtK(decomposition, 1),
    parts: components.length,
    outside: outside.map((term) => space.terms[term]),
    weightless: space.terms.filter((_, term) => weights.termWeights[term] === 0),
  };
}

export async function analyzeCorrelations(space: Space): Promise<FirstDimensionCorrelations> {
  const { counts, weights } = space.model;
  const values = new Float64Array(getLoadings(space, 1));
  const weighted = values.map((value, term) => value * weights.termWeights[term]);
  const localMatrix = applyLocalWeights(counts.matrix, space.weighting.local);
  const { lengths } = getMarginals(space.model);
  return {
    terms: correlateWithCounts(values, getSamplingWeights(space.model, "frequency")),
    documents: correlateWithCounts(multiplyColumns(weighted, localMatrix), lengths),
    approach: await runPowerIteration(weights.matrix, values),
  };
}

/**
 * Decomposes ‖m‖² by dimension, where m is the mean word vector before any length correction.
 * @returns k fractions that sum to 1. Entry i is for dimension i + 1.
 */
export function meanWordShares(space: Space): Vector {
  const { mean } = getWordMoments(space.with({ lengthRemedy: "none" }));
  const squaredLength = dot(mean, mean);
  return mean.map((value) => value ** 2 / squaredLength);
}

/** Every iterate is non-negative, which illustrates the Perron–Frobenius theorem. */
async function runPowerIteration(matrix: SparseMatrix, target: Vector): Promise<number[]> {
  let vector: Vector = new Float64Array(matrix.rows).fill(1);
  const cosines = [cosine(vector, target)!];
  while (cosines.length <= POWER_ITERATION_COUNT) {
    await yieldToEventLoop();
    const { rows, columns, columnStarts, rowIndices, values } = matrix;
    const [coefficients, length] = [multiplyColumns(vector, matrix), norm(vector)];
    vector = new Float64Array(rows);
    for (let column = 0, entry = 0; column < columns; column++) {
      for (; entry < columnStarts[column + 1]; entry++)
        vector[rowIndices[entry]] += (values[entry] * coefficients[column]) / length;
    }
    cosines.push(cosine(vector, target)!);
  }
  return cosines;
}

function correlateWithCounts(values: Float64Array, counts: Float64Array): CountCorrelation {
  return { values, counts: counts.slice(), correlation: pearson(values, counts) };
}
