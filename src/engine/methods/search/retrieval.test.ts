import { expect, test } from "vitest";
import { buildWorkedExample, closeTo } from "../../testing/worked-examples.ts";
import { keywordCosines } from "./keyword-search.ts";
import { nearestTerms } from "./nearest-terms.ts";
import { evaluateRetrieval } from "./retrieval.ts";

const space = await buildWorkedExample("nine-titles");
const interaction = { text: "human computer", relevant: ["c1", "c2", "c3", "c4", "c5"] };

test("keyword cosines are those of the count columns", () => {
  const expected = [2 / Math.sqrt(6), 1 / Math.sqrt(12), 0, 1 / Math.sqrt(12), 0, 0, 0, 0, 0];
  expect([...keywordCosines(space, "human computer")]).toEqual(closeTo(expected));
});

test("LSA ranks all five titles on interaction first", async () => {
  expect((await evaluateRetrieval(space, { queries: [interaction] }))?.meanAveragePrecision).toBe(
    1,
  );
});

test("documents tied under keyword search get their expected ranks", async () => {
  const result = await evaluateRetrieval(space, { queries: [interaction], method: "keywords" });
  // Two of the six documents tied at 0 are relevant. After three hits, their expected ranks are 3 +
  // 7/3 and 3 + 14/3.
  const [fourth, fifth] = [4 / (3 + 7 / 3), 5 / (3 + 14 / 3)];
  expect(result?.meanAveragePrecision).toBeCloseTo((3 + fourth + fifth) / 5, 10);
  expect(result?.precision).toEqual(closeTo([1, 1, 1, 1, 1, 1, 1, fourth, fourth, fifth, fifth]));
});

test("a query is not found for itself, and unknown documents do not count", async () => {
  const queries = [
    { text: "graph minors survey", relevant: ["m3", "m4", "x"], without: "m4" },
    { text: "trees", relevant: ["x"] },
  ];
  const result = await evaluateRetrieval(space, { queries, method: "keywords" });
  expect(result?.averagePrecisions).toEqual([1, undefined]);
});

test("nearest terms respect the frequency filter and exclude the text's own", () => {
  const result = nearestTerms(space, "graph", { minDocuments: 3 }).map(({ term }) => term);
  expect(result).toEqual(["trees", "user", "system"]);
});
