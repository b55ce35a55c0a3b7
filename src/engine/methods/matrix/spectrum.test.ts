import { expect, test } from "vitest";
import { closeTo, buildWorkedExample } from "../../testing/worked-examples.ts";
import { spectrum } from "./spectrum.ts";

// From the published σ: their squares are 11.162, 6.460, 5.541, 2.704, 2.264…, and sum to 31.

test("the nine titles' retained fractions, errors, rules and storage", async () => {
  const { kept, error, rules, stored } = spectrum(await buildWorkedExample("nine-titles"));
  expect(kept.slice(0, 3)).toEqual(closeTo([0.36, 0.568, 0.747], 3));
  expect([error[1], error[8]]).toEqual([expect.closeTo(0.657, 3), 0]);
  expect(rules.map(({ rule, k }) => `${rule} ${k}`)).toEqual([
    "elbow 4",
    "above-average 3",
    "half 2",
    "nine-tenths 5",
  ]);
  expect(stored).toEqual({ dense: 108, sparse: 28, perDimension: 22 });
});

test("fractions are of the whole matrix, and a rule past the computed dimensions has no k", async () => {
  const { kept, rules } = spectrum(await buildWorkedExample("nine-titles", { dimensions: 2 }));
  expect(kept).toEqual(closeTo([0.36, 0.568], 3));
  expect(rules.map(({ k }) => k)).toEqual([undefined, 2, undefined]);
});
