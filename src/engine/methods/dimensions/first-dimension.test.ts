import { range } from "d3";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { buildSpace } from "../../space/build-space.ts";
import { closeTo, buildWorkedExample } from "../../testing/worked-examples.ts";
import { firstDimension, meanWordShares } from "./first-dimension.ts";

test("the nine titles give NumPy's numbers", async () => {
  const space = await buildWorkedExample("nine-titles");
  const result = await firstDimension(space);
  expect(result).toMatchObject({
    signs: { positive: 12, negative: 0, zero: 0 },
    isTied: false,
    parts: 1,
    outside: [],
    weightless: [],
  });
  expect([result.terms.correlation, result.documents.correlation]).toEqual(
    closeTo([0.43978, 0.86687]),
  );
  expect(result.approach).toEqual(closeTo([0.81551, 0.94429, 0.98097, 0.99355, 0.99783, 0.99927]));
  expect([...meanWordShares(space)]).toEqual(closeTo([0.76023, 0.23977]));
});

test("meanWordShares ignores the length correction", async () => {
  const space = await buildWorkedExample("nine-titles");
  for (const lengthRemedy of ["drop-first", "centre"] as const) {
    expect(meanWordShares(space.with({ lengthRemedy }))).toEqual(meanWordShares(space));
  }
});

test("terms outside the dominant component are zero, and are listed", async () => {
  const result = await firstDimension(await buildSpace(["cat dog", "dog bone", "stocks fell"]));
  expect(result).toMatchObject({
    signs: { positive: 3, negative: 0, zero: 2 },
    parts: 2,
    isTied: false,
  });
  expect(result.outside.toSorted()).toEqual(["fell", "stocks"]);
});

test("components with equal singular values are a tie, and equal lengths have no correlation", async () => {
  const result = await firstDimension(await buildSpace(["cat dog", "stocks fell"]));
  expect(result.isTied).toBe(true);
  expect(result.documents.correlation).toBeUndefined();
});

test("a term without weight is listed, and connects no components", async () => {
  const result = await firstDimension(
    await buildSpace(["cat dog news", "dog bone news", "stocks news"]),
  );
  expect(result).toMatchObject({ weightless: ["news"], outside: ["stocks"], signs: { zero: 2 } });
});

test("loadings that decay along a chain of documents are never counted as negative", async () => {
  const chain = range(300).map((link) => `link${link} link${link + 1}`);
  const space = await buildSpace(["link0 ".repeat(5), ...chain], {
    weighting: "raw",
    minDocuments: 1,
    dimensions: 20,
  });
  const { signs, parts } = await firstDimension(space);
  expect({ negative: signs.negative, parts }).toEqual({ negative: 0, parts: 1 });
  expect(signs.zero).toBeGreaterThan(250);
});

test("without a tie, no corpus has a negative value on dimension 1", async () => {
  const textArbitrary = fc
    .array(fc.nat(30), { minLength: 1, maxLength: 8 })
    .map((words) => `w${words.join(" w")}`);
  await fc.assert(
    fc.asyncProperty(fc.array(textArbitrary, { minLength: 2, maxLength: 20 }), async (texts) => {
      const { signs, isTied } = await firstDimension(
        await buildSpace(texts, { weighting: "scikit-learn" }),
      );
      fc.pre(!isTied);
      expect(signs.negative).toBe(0);
    }),
    { seed: 1, numRuns: 50 },
  );
});
