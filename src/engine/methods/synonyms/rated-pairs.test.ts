import { expect, test } from "vitest";
import { closeTo, buildWorkedExample } from "../../testing/worked-examples.ts";
import { agreementAcrossK, scorePairs } from "./rated-pairs.ts";

const pairs = [
  { a: "human", b: "user", rating: 9 },
  { a: "trees", b: "graph", rating: 7 },
  { a: "human", b: "zebra", rating: 3 },
  { a: "human", b: "trees", rating: 1 },
  { a: "computer system", b: "user interface", rating: 7 },
  { a: "survey", b: "time", rating: 2 },
];

test("the correlations are SciPy's, without the pair that has no cosine", async () => {
  const result = await scorePairs(await buildWorkedExample("nine-titles"), { pairs });
  expect(result.cosines[2]).toBeUndefined();
  expect([result.scored, result.spearman, result.pearson]).toEqual(closeTo([5, 0.35909, 0.67822]));
});

test("across k they are SciPy's too, and at k = 1 there are none", async () => {
  const space = await buildWorkedExample("nine-titles");
  const [first, fourth] = await agreementAcrossK(space, { pairs, ks: [1, 4] });
  expect(first).toEqual({ scored: 5, spearman: undefined, pearson: undefined });
  expect([fourth.spearman, fourth.pearson]).toEqual(closeTo([-0.0513, 0.00215]));
});

test("two pairs give no correlation, and a rating must be a number", async () => {
  const space = await buildWorkedExample("nine-titles");
  expect((await scorePairs(space, { pairs: pairs.slice(0, 3) })).pearson).toBeUndefined();
  await expect(scorePairs(space, { pairs: [{ ...pairs[0], rating: NaN }] })).rejects.toThrow(
    "pair 1",
  );
});
