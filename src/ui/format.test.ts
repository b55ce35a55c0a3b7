import { expect, test } from "vitest";
import { formatFixed, formatNumber, formatPercent } from "./format.ts";

test("a negative number gets a true minus, and a rounded zero none", () => {
  expect([-0.126, -0.004].map((value) => formatFixed(value))).toEqual(["−0.13", "0.00"]);
  expect([-0.012345, -0, 12345.6, 2].map((value) => formatNumber(value))).toEqual([
    "−0.0123",
    "0",
    "12,346",
    "2",
  ]);
});

test("a fraction is formatted as 0% or 100% only when it is exact", () => {
  const fractions = [0, 0.0001, 0.034, 0.568, 0.996, 0.9999, 1];
  expect(fractions.map(formatPercent).join("; ")).toBe(
    "0%; under 0.1%; 3.4%; 57%; 99.6%; over 99.9%; 100%",
  );
});
