import { getRow } from "../../linalg/matrices.ts";
import { selectTopK } from "../../space/top-k.ts";
import type { Space } from "../../space/space.ts";
import { computeDifferenceScores, listTextPairs, getWeightedText } from "../context/context.ts";
import { getWordMoments } from "../../baselines/word-moments.ts";

/** A dimension's z-score, with the values that it is computed from. */
export interface DiscriminativeDimension {
  /** 1-based. */
  dimension: number;
  z: number;
  mean: number;
  deviation: number;
  /** The two expectations that differ most on this dimension. */
  pair: { expectation: number; value: number; n: number; q: number }[];
  /** The term that contributes most to their difference. */
  term: string;
}

/** Returns up to `limit` dimensions on which two of `expectations` differ most, by descending z. */
export function findDiscriminativeDimensions(
  space: Space,
  expectations: readonly string[],
  limit: number,
): DiscriminativeDimension[] {
  const { mean, variance } = getWordMoments(space);
  const texts = expectations.map((text) => getWeightedText(space, text));
  const pairs = listTextPairs(texts).map(([a, b]) => ({
    indices: [a, b],
    z: computeDifferenceScores(space, texts[a]!, texts[b]!),
  }));
  const z = mean.map((_, x) => Math.max(0, ...pairs.map((pair) => pair.z[x])));

  return selectTopK(z, limit, (x) => z[x] > 0).map((x) => {
    const { indices } = pairs.find((pair) => pair.z[x] === z[x])!;
    const [a, b] = indices.map((index) => space.getLocalWeights(expectations[index]));
    const terms = [...new Set([...a.keys(), ...b.keys()])];
    const contributions = terms.map((term) => {
      const weightDifference = (a.get(term) ?? 0) - (b.get(term) ?? 0);
      return weightDifference * (getRow(space.wordTable.matrix, term)[x] - mean[x]);
    });
    const sign = Math.sign(contributions.reduce((sum, contribution) => sum + contribution));
    const scores = contributions.map((contribution) => sign * contribution);
    const [topIndex] = selectTopK(scores, 1);
    return {
      dimension: x + 1,
      z: z[x],
      mean: mean[x],
      deviation: Math.sqrt(variance[x]),
      pair: indices.map((expectation) => {
        const { vector, n, q } = texts[expectation]!;
        return { expectation, value: vector[x], n, q };
      }),
      term: space.terms[terms[topIndex]],
    };
  });
}
