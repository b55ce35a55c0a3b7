import { describe, expect, test } from "vitest";
import { createRandom } from "../../random.ts";
import { buildSpace } from "../../space/build-space.ts";
import { buildWorkedExample } from "../../testing/worked-examples.ts";
import { associations, factorsOf, summarizeCovariates } from "./covariates.ts";
import {
  listAssociatedFields,
  measureFalsePositiveRate,
  noiseScenarios,
} from "./testing/calibrate-associations.ts";

/** Sources on four topics. Each has words of its own and every 20th is long, so tails are heavy. */
function buildTopicSpace({ sourceCount, passageCount = 1, getMetadata = () => ({}) }) {
  const random = createRandom(1);
  const drawWord = (prefix) => prefix + Math.floor(8 * random());
  const documents = Array.from({ length: sourceCount * passageCount }, (_, index) => {
    const source = Math.floor(index / passageCount);
    const prefixes = ["common", "pqrs"[source % 4], `own${source % 100}x`];
    const length = source % 20 === 0 ? 90 : 12;
    return {
      id: `d${index}`,
      text: Array.from({ length }, (__, word) => drawWord(prefixes[word % 3])).join(" "),
      metadata: getMetadata(source),
      source: `s${source}`,
      position: index % passageCount,
    };
  });
  return buildSpace(documents, { dimensions: 20, k: 15 });
}

describe.each([
  ["whole documents", { sourceCount: 120 }],
  ["passages that share their source's metadata", { sourceCount: 40, passageCount: 6 }],
])("on %s", async (_, size) => {
  const space = await buildTopicSpace({
    ...size,
    getMetadata: (source) => ({ topic: "pqrs"[source % 4], level: source % 4 }),
  });

  test.each(Object.keys(noiseScenarios))("shuffled metadata is not reported: %s", async (name) => {
    const options = { fields: noiseScenarios[name], runCount: 50 };
    expect(await measureFalsePositiveRate(space, options)).toBeLessThanOrEqual(0.1);
  });

  test("a planted category and a planted number are reported", async () => {
    expect(await listAssociatedFields(space)).toEqual(["topic", "level"]);
  });
});

test.each([1, 4])(
  "a nearly unique field is not a covariate, at %i passages a source",
  async (count) => {
    const { model } = await buildTopicSpace({
      sourceCount: 80,
      passageCount: count,
      getMetadata: (source) => ({ title: `t${source % 78}`, author: `a${source % 35}` }),
    });
    expect(factorsOf(model).map(({ name }) => name)).toEqual(["author", "length"]);
  },
);

test("a field that names three sources is a covariate, but cannot be tested", async () => {
  const space = await buildTopicSpace({
    sourceCount: 3,
    passageCount: 30,
    getMetadata: (source) => ({ book: `b${source}` }),
  });
  expect((await summarizeCovariates(space))[0]).toMatchObject({
    name: "book",
    observationCount: 3,
    isTestable: false,
    associatedDimensions: [],
  });
});

test("a dimension past k is not tested", async () => {
  const space = await buildTopicSpace({
    sourceCount: 120,
    getMetadata: (source) => ({ topic: "pqrs"[source % 4] }),
  });
  const [topic] = factorsOf(space.model);
  const results = await associations(space, topic);
  const index = results.findLastIndex((result) => result?.isSignificant);
  expect((await associations(space.with({ k: index }), topic))[index]).toEqual({
    explained: results[index]!.explained,
    isSignificant: false,
  });
});

test("a rare category is found in a corpus that is sampled", async () => {
  const space = await buildTopicSpace({
    sourceCount: 9000,
    getMetadata: (source) => ({ group: source % 1000 === 20 ? "rare" : "common" }),
  });
  const [summary] = await summarizeCovariates(space);
  expect(summary.observationCount).toBe(3000);
  expect(summary.associatedDimensions).not.toEqual([]);
});

test("the topics of the nine titles are associated with both dimensions", async () => {
  const [topic] = await summarizeCovariates(await buildWorkedExample("nine-titles"));
  expect(topic.associatedDimensions.toSorted((a, b) => a - b)).toEqual([1, 2]);
});
