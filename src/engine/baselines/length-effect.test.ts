import { deviation, mean } from "d3";
import { expect, test } from "vitest";
import { cosine } from "../space/vectors.ts";
import { getExampleSpace } from "../testing/large-examples.ts";
import { buildWorkedExample } from "../testing/worked-examples.ts";
import { lengthEffect } from "./length-effect.ts";
import { randomTexts, samplers } from "./samplers.ts";

test("a cell's cosines equal those computed text by text", async () => {
  const space = await buildWorkedExample("nine-titles", { weighting: "default", k: 4 });
  const [short, long] = [3, 40].map((size) => randomTexts(space, { size, count: 51, seed: 7 }));
  const expected = short
    .slice(0, 50)
    .map((termCounts, index) => cosine(space.vector(termCounts), space.vector(long[index + 1])));
  const effect = lengthEffect(space, { sizes: [40, 3], pairs: 50, seed: 7 });
  expect(effect.mean[0][1]).toBeCloseTo(mean(expected), 5);
  expect(effect.deviation[1][0]).toBeCloseTo(deviation(expected) * Math.sqrt(49 / 50), 5);
});

test("at full rank two single words match only when they are the same word", async () => {
  const space = await buildWorkedExample("cosmonauts", { k: 5 });
  const getMean = (sampler) =>
    lengthEffect(space, { sizes: [1], sampler, pairs: 20_000 }).mean[0][0];
  // The five words occur 2, 1, 2, 3 and 2 times.
  expect(getMean("frequency")).toBeCloseTo(22 / 100, 1.8);
  expect(getMean("uniform")).toBeCloseTo(1 / 5, 1.8);
});

test("at full rank the prediction is that for counts of uniformly sampled words", async () => {
  const space = await buildWorkedExample("cosmonauts", { k: 5 });
  const { words, predicted } = lengthEffect(space, { sizes: [1, 4], sampler: "uniform" });
  expect(words).toEqual({
    squaredMean: expect.closeTo(1 / 5, 5),
    variance: expect.closeTo(4 / 5, 5),
  });
  expect(predicted[0][1]).toBeCloseTo(Math.sqrt((1 / 5) * (4 / 8)), 5);
});

test("the same seed gives the same table, and another seed another", async () => {
  const getMeanTable = async (seed) =>
    lengthEffect(await buildWorkedExample("nine-titles"), { sizes: [2, 8], seed }).mean;
  expect(await getMeanTable(5)).toEqual(await getMeanTable(5));
  expect(await getMeanTable(5)).not.toEqual(await getMeanTable(6));
});

test.each(samplers)("the cosine grows with length when the sampler is %s", async (sampler) => {
  const { mean } = lengthEffect(await getExampleSpace("moby-dick"), {
    sizes: [4, 32, 256],
    sampler,
  });
  expect(mean[1][1]).toBeGreaterThan(mean[0][0]);
  expect(mean[2][1]).toBeGreaterThan(mean[1][1]);
  expect(mean[2][2]).toBeGreaterThan(mean[2][1]);
});

test("a cell stays empty without long enough passages, or without a dimension", async () => {
  const novel = await getExampleSpace("moby-dick");
  expect(lengthEffect(novel, { sizes: [8, 5000], sampler: "passages" }).mean).toEqual([
    [expect.any(Number), undefined],
    [undefined, undefined],
  ]);
  const flat = novel.with({ k: 1, lengthRemedy: "drop-first" });
  expect(lengthEffect(flat, { sizes: [8] })).toMatchObject({
    mean: [[undefined]],
    predicted: [[undefined]],
  });
});

test("an error names the invalid option", async () => {
  const space = await buildWorkedExample("cosmonauts");
  expect(() => lengthEffect(space, { sizes: [2.5] })).toThrow("`size` must be a positive integer");
  expect(() => lengthEffect(space, { pairs: 0 })).toThrow("`pairs` must be");
  expect(() => lengthEffect(space, { sampler: "even" as never })).toThrow("received “even”");
});
