import { expect, test } from "vitest";
import {
  correctPValue,
  getBinomialPValue,
  getCorrelationPValue,
  getSignTestPValue,
  isSignificant,
} from "./significance.ts";

test("correlations at the tabulated critical values have the tabulated p-values", () => {
  expect(getCorrelationPValue(0.6319, 10)).toBeCloseTo(0.05, 4);
  expect(getCorrelationPValue(-0.4629, 30)).toBeCloseTo(0.01, 4);
  // With 100,000 observations, r √n is standard normal.
  expect(getCorrelationPValue(1.96 / Math.sqrt(100_000), 100_000)).toBeCloseTo(0.05, 3);
});

test("a fit without residual degrees of freedom is never significant", () => {
  expect(getCorrelationPValue(1, 2)).toBe(1);
  expect(getCorrelationPValue(1 + 1e-12, 20)).toBe(0);
});

test("binomial and sign tests match counts of coin tosses", () => {
  expect(getBinomialPValue(8, 10, 0.5)).toBeCloseTo((45 + 10 + 1) / 1024, 6);
  expect(getBinomialPValue(3, 3, 0.25)).toBeCloseTo(1 / 64, 6);
  expect(getBinomialPValue(0, 10, 0.5)).toBe(1);
  expect(getSignTestPValue(1, 9)).toBeCloseTo((2 * 11) / 1024, 6);
  expect(getSignTestPValue(0, 0)).toBe(1);
});

test("the best of many tests is corrected for the selection", () => {
  expect(correctPValue(0.1, 2)).toBeCloseTo(0.19, 12);
  expect(correctPValue(1, 300)).toBe(1);
  expect([isSignificant(0.001), isSignificant(0.001, 300)]).toEqual([true, false]);
});
