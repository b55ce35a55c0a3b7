import { expect, test } from "vitest";
import { createTopicCorpus } from "../../../../e2e/support/corpora.ts";
import { buildSpace } from "../../space/build-space.ts";
import { buildWorkedExample } from "../../testing/worked-examples.ts";
import { presetNames } from "../../weighting/schemes.ts";
import { explainCosine } from "./explain-cosine.ts";
import { similarityMeasures } from "./measures.ts";
import { checkTheorem } from "./theorem.ts";
import * as fc from "fast-check";

const approximate = (value) => expect.closeTo(value, 4);
const computeSum = (values) => values.reduce((total, value) => total + value, 0);

test("the six measures of two short texts, computed from the counts", async () => {
  const space = await buildWorkedExample("nine-titles");
  const lists = { synonyms: [["human", "user"]] };
  expect(similarityMeasures(space, "The human system", "the user system", lists)).toMatchObject({
    word: approximate(2 / 3),
    sharedWords: 2,
    totalWords: 4,
    keyword: approximate(1 / 2),
    weightedKeyword: approximate(1 / 2),
    extendedKeyword: approximate(1),
    // The rows add up to 1 1 1 3 0 and 0 2 2 2 1 over c1…c5.
    context: approximate(10 / Math.sqrt(12 * 13)),
  });
  expect(similarityMeasures(space, "human", "user").lsa).toEqual(approximate(0.8179));
});

test("the user's keywords replace the terms, and may be weighted or unknown to the corpus", async () => {
  const space = await buildWorkedExample("nine-titles");
  const keywords = [{ word: "Zebra", weight: 3 }, { word: "human" }];
  expect(similarityMeasures(space, "zebra human graph", "zebra trees", { keywords })).toMatchObject(
    {
      keyword: approximate(1 / Math.sqrt(2)),
      weightedKeyword: approximate(3 / Math.sqrt(10)),
    },
  );
});

test("a measure with nothing to count is missing, and a synonym can give it something", async () => {
  const space = await buildWorkedExample("nine-titles");
  expect(similarityMeasures(space, "person", "human", { synonyms: [["human", "person"]] })).toEqual(
    {
      word: 0,
      extendedKeyword: approximate(1),
      sharedWords: 0,
      totalWords: 2,
    },
  );
});

test("the theorem's second part holds for the cosmonauts and fails for the nine titles", async () => {
  expect(
    checkTheorem(await buildWorkedExample("cosmonauts"), "cosmonaut moon", "astronaut moon"),
  ).toMatchObject({
    rank: 5,
    terms: 5,
    termMethod: approximate(0.5),
    weightedKeyword: approximate(0.5),
  });
  expect(checkTheorem(await buildWorkedExample("nine-titles"), "human", "user")).toMatchObject({
    rank: 9,
    terms: 12,
    termMethod: approximate(-0.3237),
    weightedKeyword: 0,
  });
  expect(
    checkTheorem(await buildWorkedExample("nine-titles", { dimensions: 8 }), "human", "user"),
  ).toBeUndefined();
});

const records = createTopicCorpus({ documents: 60, wordsPerTopic: 5 });
const text = fc.constantFrom(...records.map((record) => record.text));

test("at full rank the theorem holds under every weighting and word normalization, given as many dimensions as terms", async () => {
  const options = fc.record({
    weighting: fc.constantFrom(...presetNames),
    wordLengths: fc.constantFrom("computed", "equalised"),
  });
  const property = fc.asyncProperty(options, text, text, async (settings, a, b) => {
    const check = checkTheorem(await buildSpace(records, settings), a, b);
    expect(check.rank).toBe(check.terms);
    expect(check.contextMethod).toEqual(approximate(check.contextMatching));
    expect(check.termMethod).toEqual(approximate(check.weightedKeyword));
  });
  await fc.assert(property, { seed: 4, numRuns: 25 });
});

test("the word pairs and the dimensions each sum to the cosine, which is the same across k", async () => {
  const baseSpace = await buildSpace(records);
  const querySettings = fc.record({
    k: fc.integer({ min: 2, max: 25 }),
    method: fc.constantFrom("term", "document", "context"),
    lengthRemedy: fc.constantFrom("none", "drop-first", "centre"),
  });
  const property = fc.property(
    querySettings,
    text,
    text,
    fc.integer({ min: 1, max: 20 }),
    (settings, a, b, mostTerms) => {
      const space = baseSpace.with(settings);
      const { pairParts, dimensionParts, acrossK } = explainCosine(space, a, b, { mostTerms });
      const expected = approximate(space.similarity(a, b));
      expect([
        computeSum(pairParts.flat()),
        computeSum(dimensionParts),
        acrossK[space.k - 1],
      ]).toEqual([expected, expected, expected]);
      expect(acrossK[0] === undefined).toBe(settings.lengthRemedy === "drop-first");
    },
  );
  await fc.assert(property, { seed: 5 });
});

test("a pair's part is the product of its two word vectors over the texts' lengths", async () => {
  // At full rank the word vectors are orthonormal, so only moon–moon contributes: 2 × 1 / (√5 √2).
  const space = await buildWorkedExample("cosmonauts", { k: 5 });
  const { termsA, termsB, pairParts } = explainCosine(space, "car moon moon", "truck moon");
  expect([termsA, termsB]).toEqual([
    ["moon", "car"],
    ["moon", "truck"],
  ]);
  expect(pairParts.flat()).toEqual([2 / Math.sqrt(10), 0, 0, 0].map(approximate));
});
