import { expect, test } from "vitest";
import {
  createNormalScorer,
  getHypergeometricPValue,
  getNormalScoresPValue,
  getSavagePValue,
} from "./nonparametric.ts";

test("Fisher's tea-tasting experiment has p = 1/70 for four cups right, and 17/70 for three", () => {
  expect(getHypergeometricPValue(4, 4, 4, 8)).toBeCloseTo(1 / 70, 8);
  expect(getHypergeometricPValue(3, 4, 4, 8)).toBeCloseTo(17 / 70, 8);
});

test("the Savage test of one value is close to its exact p-value, the fraction at or above it", () => {
  const others = Array.from({ length: 999 }, (_, index) => index);
  expect(getSavagePValue([949.5], others)).toBeCloseTo(0.05, 2);
  expect(getSavagePValue([499.5], others)).toBeCloseTo(0.5, 1);
  expect(getSavagePValue([1, 1], [1, 1, 1])).toBe(1);
});

test("normal scores depend on ranks only", () => {
  // Φ⁻¹(5/6) = 0.9674 and Φ⁻¹(4/6) = 0.4307, from a table of the normal distribution.
  const norm = Math.sqrt(2 * (0.9674 ** 2 + 0.4307 ** 2));
  const scores = createNormalScorer(5)(Float32Array.of(1e9, -0.1, 0, -7, 1e-20));
  expect([...scores]).toEqual(
    [0.9674, -0.4307, 0, -0.9674, 0.4307].map((score) => expect.closeTo(score / norm, 3)),
  );
});

test("p-values match a table of χ²", () => {
  expect(getNormalScoresPValue(3.841 / 100, 101, 1)).toBeCloseTo(0.05, 4);
  expect(getNormalScoresPValue(27.877 / 100, 101, 9)).toBeCloseTo(0.001, 5);
  expect(getNormalScoresPValue(149.449 / 1000, 1001, 100)).toBeCloseTo(0.001, 5);
  expect(getNormalScoresPValue(0.9, 3000, 1)).toBe(0);
});
