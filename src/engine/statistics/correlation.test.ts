import { expect, test } from "vitest";
import { getRanks, pearson, spearman } from "./correlation.ts";

const A = [5, 2, 2, 3, 1, 5, 5, 9];
const B = [3, 1, 4, 4, 2, 8, 7, 6];

test("Pearson's r and Spearman's ρ with ties are SciPy's", () => {
  expect(pearson(A, B)).toBeCloseTo(0.637972128, 8);
  expect(spearman(A, B)).toBeCloseTo(0.685394147, 8);
});

test("equal numbers share the mean of their ranks", () => {
  expect([...getRanks(A)]).toEqual([6, 2.5, 2.5, 4, 1, 6, 6, 8]);
});

test("numbers that differ only by rounding, one number and none have no correlation", () => {
  for (const correlation of [pearson, spearman]) {
    expect(correlation([1, 2, 3], [1, 1 - 1e-7, 1 - 2e-7])).toBeUndefined();
    expect(correlation([0, 0, 0], [1, 2, 3])).toBeUndefined();
    expect(correlation([1], [2])).toBeUndefined();
    expect(correlation([], [])).toBeUndefined();
  }
});
