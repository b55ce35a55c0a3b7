import { getRanks, pearson } from "../../statistics/correlation.ts";
import { getPermutationPValue } from "../../statistics/nonparametric.ts";
import {
  correctPValue,
  getBinomialPValue,
  getCorrelationPValue,
  getSignTestPValue,
} from "../../statistics/significance.ts";
import { computeCredit, type Accuracy } from "./accuracy.ts";
import type { AnsweredQuestion, TestMethod } from "./synonym-test.ts";

/** With fewer pairs, the t approximation understates the p-value of Spearman's ρ. */
const MIN_PAIRS_FOR_APPROXIMATION = 30;

/** Returns the one-sided binomial p-value of an accuracy against guessing. */
export function getGuessingPValue({ credit, questions, chance }: Accuracy): number {
  return getBinomialPValue(credit, questions, chance);
}

export interface MethodComparison {
  method: TestMethod;
  isLsaAhead: boolean;
  pValue: number;
}

/**
 * McNemar's exact test of LSA against each of `methods`, corrected for their number. A question
 * counts by the difference in credit, so a method that always ties does not beat one that guesses.
 */
export function compareWithLsa(
  questions: readonly Pick<AnsweredQuestion, "key" | "picks">[],
  methods: TestMethod[],
): MethodComparison[] {
  return methods.map((method) => {
    let [gain, loss] = [0, 0];
    for (const { key, picks } of questions) {
      if (key === undefined || !picks.lsa || !picks[method]) continue;
      const difference = computeCredit(picks.lsa, key) - computeCredit(picks[method], key);
      if (difference > 0) gain += difference;
      else loss -= difference;
    }
    const pValue = correctPValue(getSignTestPValue(gain, loss), methods.length);
    return { method, isLsaAhead: gain > loss, pValue };
  });
}

/** Returns the two-sided p-value of Spearman's ρ. */
export function getSpearmanPValue(first: ArrayLike<number>, second: ArrayLike<number>): number {
  const [firstRanks, secondRanks] = [getRanks(first), [...getRanks(second)]];
  const getMagnitude = (values: readonly number[]): number =>
    Math.abs(pearson(firstRanks, values) ?? 0);
  return first.length < MIN_PAIRS_FOR_APPROXIMATION
    ? getPermutationPValue(secondRanks, getMagnitude)
    : getCorrelationPValue(getMagnitude(secondRanks), first.length);
}

/**
 * Returns the one-sided permutation p-value of the adjusted Rand index. Each group is the categories
 * of its words. With the sizes fixed, the index grows with the same-category pairs within groups.
 */
export function getCategoryPValue(groups: readonly string[][]): number {
  const names = [...new Set(groups.flat())];
  const codes = groups.flat().map((name) => names.indexOf(name));
  const counts = new Int32Array(names.length);
  return getPermutationPValue(codes, (permuted) => {
    let [pairCount, index] = [0, 0];
    for (const { length } of groups) {
      counts.fill(0);
      for (const end = index + length; index < end; index++) pairCount += counts[permuted[index]]++;
    }
    return pairCount;
  });
}
