import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createTopicCorpus } from "../../../e2e/support/corpora.ts";
import { computeCosine, createTopicOracle } from "../../../e2e/support/oracle.ts";
import { buildWorkedExample, closeTo } from "../testing/worked-examples.ts";
import { globalWeightNames, localWeightNames } from "../weighting/schemes.ts";
import { buildSpace } from "./build-space.ts";
import { isTiedAtK } from "./ties.ts";

const records = createTopicCorpus({ documents: 240, wordsPerTopic: 30 });
const oracle = createTopicOracle(records);

describe("the text vector", () => {
  const [a, b] = ["sea1 sea2 sea2 common3", "farm1 sea7 law2"];

  test.each([
    ["term", 0],
    ["document", -1],
    ["context", 1],
  ])("follows the formula by the %s method", async (method, power) => {
    const space = await buildSpace(records, { k: 12, method });
    expect([...space.vector(a)]).toEqual(closeTo(oracle.getTextVector(a, 12, power), 3));
    const [best] = space.search(a);
    const expected = computeCosine(
      oracle.getTextVector(a, 12, power),
      oracle.getDocumentVector(best.id, 12, power),
    );
    expect(best.cosine).toBeCloseTo(expected, 4);
  });

  test("can leave out dimension 1", async () => {
    const space = await buildSpace(records, { k: 12, lengthRemedy: "drop-first" });
    const expected = computeCosine(
      oracle.getTextVector(a, 12).slice(1),
      oracle.getTextVector(b, 12).slice(1),
    );
    expect(space.similarity(a, b)).toBeCloseTo(expected, 4);
  });

  test("can be centred on the frequency-weighted mean word", async () => {
    const space = await buildSpace(records, { k: 12, lengthRemedy: "centre" });
    const totals = oracle.counts.map((row) => row.reduce((sum, count) => sum + count));
    const words = totals.reduce((sum, total) => sum + total);
    const mean = (x) =>
      totals.reduce(
        (sum, total, i) => sum + (total / words) * oracle.termWeights[i] * oracle.U.get(i, x),
        0,
      );
    const sumOfLocalWeights = 2 * Math.log(2) + Math.log(3);
    const expected = oracle
      .getTextVector(a, 12)
      .map((value, x) => value - sumOfLocalWeights * mean(x));
    expect([...space.vector(a)]).toEqual(closeTo(expected, 3));
  });

  test("equalises word lengths over all computed dimensions, of which k takes a prefix", async () => {
    const space = await buildSpace(records, { dimensions: 20, k: 5, wordLengths: "equalised" });
    const row = oracle.terms.indexOf("sea9");
    const u = oracle.U.getRow(row).slice(0, 20);
    const scale = (Math.log(2) * oracle.termWeights[row]) / Math.hypot(...u);
    expect([...space.vector("sea9")]).toEqual(
      closeTo(
        u.slice(0, 5).map((value) => value * scale),
        3,
      ),
    );
  });

  test("gives a document's own text a cosine of 1 with it, under every setting", async () => {
    const settings = fc.record({
      weighting: fc.record({
        local: fc.constantFrom(...localWeightNames),
        global: fc.constantFrom(...globalWeightNames),
        unitLength: fc.boolean(),
      }),
      method: fc.constantFrom("term", "document", "context"),
      wordLengths: fc.constantFrom("computed", "equalised"),
      lengthRemedy: fc.constantFrom("none", "drop-first", "centre"),
      k: fc.integer({ min: 2, max: 12 }),
    });
    const subset = records.slice(0, 12);
    const property = fc.asyncProperty(
      settings,
      fc.constantFrom(...subset),
      async (options, { id, text }) => {
        const hits = (await buildSpace(subset, options)).search(text, { limit: 12 });
        expect(hits.find((hit) => hit.id === id).cosine).toBeCloseTo(1, 5);
      },
    );
    await fc.assert(property, { seed: 2, numRuns: 80 });
  });
});

test("the order of the documents changes no number", async () => {
  const tied = ["aa bb", "cc dd", "ee ff", "aa cc ee", "bb dd ff gg gg"];
  for (const texts of [tied, records.map(({ text }) => text)]) {
    const [one, other] = await Promise.all([buildSpace(texts), buildSpace(texts.toReversed())]);
    expect(other.terms).toEqual(one.terms);
    expect(other.model.decomposition).toEqual(one.model.decomposition);
  }
});

test("a row of V is the oracle's", async () => {
  const space = await buildSpace(records, { dimensions: 6 });
  expect([...space.rightVector(17)]).toEqual(closeTo(oracle.V.getRow(17).slice(0, 6), 3));
});

describe("k", () => {
  test("starts at a third of the smaller side, at least 2 and at most the dimensions", async () => {
    expect((await buildSpace(["cats purr", "dogs bark", "cats chase dogs"])).k).toBe(2);
    expect((await buildSpace(records.slice(0, 28))).k).toBe(9);
    expect((await buildSpace(records, { dimensions: 7 })).k).toBe(7);
  });

  test("never passes the rank", async () => {
    const space = await buildSpace(["x y", "x y", "z w"], {
      weighting: "raw",
      dimensions: 20,
      k: 20,
    });
    expect(space.singularValues).toEqual(closeTo([2, 1.4142]));
    expect([space.k, space.model.decomposition.nextSingularValue]).toEqual([2, 0]);
  });

  test("is detected between equal singular values, even at the last computed one", async () => {
    const { model } = await buildSpace(["x x x", "y", "z"], { weighting: "raw", dimensions: 2 });
    expect([1, 2].map((k) => isTiedAtK(model.decomposition, k))).toEqual([false, true]);
  });
});

describe("a text with a zero vector", () => {
  test("has no cosine, and a reason", async () => {
    const space = await buildSpace(["all cat dog", "all cat dog dog", "all fish"], {
      stopWords: "none",
      k: 1,
    });
    expect(["zebra", "all", "fish", "cat"].map((text) => space.whyNoVector(text))).toEqual([
      "no terms",
      "zero weights",
      "outside the dimensions",
      undefined,
    ]);
    for (const text of ["zebra", "all", "fish"]) {
      for (const lengthRemedy of ["none", "centre"]) {
        const variant = space.with({ lengthRemedy, wordLengths: "equalised" });
        expect([
          variant.similarity(text, "cat"),
          variant.search(text),
          variant.neighbors(text),
        ]).toEqual([undefined, [], []]);
      }
    }
  });

  test("is in no list of neighbors, and shifts no other document's id", async () => {
    const space = await buildSpace(["", "cat dog", "the of", "cat bird"]);
    expect(
      space
        .search("cat")
        .map(({ id }) => id)
        .toSorted((a, b) => a.localeCompare(b)),
    ).toEqual(["2", "4"]);
  });

  test("is every text, when the only dimension is left out", async () => {
    const space = await buildWorkedExample("nine-titles", { k: 1, lengthRemedy: "drop-first" });
    expect(space.similarity("human", "user")).toBeUndefined();
  });
});
