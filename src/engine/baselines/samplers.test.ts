import { range } from "d3";
import { expect, test } from "vitest";
import { buildSpace } from "../space/build-space.ts";
import { getLengthEffectPool } from "./length-effect.ts";
import { createTextSampler, getNoPassagesReason, randomTexts } from "./samplers.ts";
import { sampleRandomPairs } from "./text-pool.ts";

/** Source "a" is "a0 the a1 the a2 …", split into documents of ten terms, in reverse order. */
function buildNumberedSpace(lengths: Record<string, number>) {
  const documents = Object.entries(lengths).flatMap(([source, length]) =>
    range(length / 10).map((position) => ({
      source,
      position,
      text: range(10)
        .map((offset) => `${source}${10 * position + offset}`)
        .join(" the "),
    })),
  );
  return buildSpace(documents.toReversed(), { minDocuments: 1, dimensions: 100 });
}

test("words are sampled by frequency, or uniformly", async () => {
  const space = await buildSpace(["ant ant ant ant ant ant bee", "ant bee cow the the"]);
  const getFractions = (sampler) => {
    const [termCounts] = randomTexts(space, { sampler, size: 100_000, count: 1 });
    return space.terms.map((_, term) => termCounts.get(term) / 100_000);
  };
  expect(getFractions("frequency")).toEqual(
    [0.7, 0.2, 0.1].map((fraction) => expect.closeTo(fraction, 2)),
  );
  expect(getFractions("uniform")).toEqual(range(3).map(() => expect.closeTo(1 / 3, 2)));
});

test("a real passage is a run of terms from one source, across its documents", async () => {
  const space = await buildNumberedSpace({ b: 400, c: 300, d: 200 });
  const getText = createTextSampler(space.model, { sampler: "passages", size: 15, seed: 1 });
  for (const index of range(200)) {
    const words = Array.from(getText(index).terms, (term) => space.terms[term]);
    expect(words).toEqual(
      range(15).map((offset) => words[0][0] + (Number(words[0].slice(1)) + offset)),
    );
  }
});

test("the two passages of a pair come from different sources, even if one is much the longest", async () => {
  const space = await buildNumberedSpace({ b: 200, c: 70 });
  const pool = getLengthEffectPool(space, 2, { sampler: "passages" });
  const getSource = (text) => space.terms[pool.getText(text).terms[0]][0];
  const pairs = sampleRandomPairs(pool, pool, 1000, space.dimensions);
  expect(pairs).toHaveLength(1000);
  expect(pairs.filter(({ a, b }) => getSource(a) === getSource(b))).toEqual([]);
});

test("passages need thirty of their length outside the longest source", async () => {
  const { model } = await buildNumberedSpace({ b: 400, c: 200, d: 100 });
  expect([getNoPassagesReason(model, 10), getNoPassagesReason(model, 11)]).toEqual([
    undefined,
    "too few",
  ]);
});

test("in a corpus of one source, the passages of a pair lie a tenth of it apart", async () => {
  const space = await buildNumberedSpace({ b: 600 });
  expect([getNoPassagesReason(space.model, 20), getNoPassagesReason(space.model, 21)]).toEqual([
    undefined,
    "too few",
  ]);
  const pool = getLengthEffectPool(space, 15, { sampler: "passages" });
  const getStart = (text) => Number(space.terms[pool.getText(text).terms[0]].slice(1));
  const gaps = sampleRandomPairs(pool, pool, 1000, space.dimensions).map(
    ({ a, b }) => Math.abs(getStart(a) - getStart(b)) - 15,
  );
  expect(gaps).toHaveLength(1000);
  expect(Math.min(...gaps)).toBeGreaterThanOrEqual(60);
});

test("a matrix of counts has no passages", async () => {
  const space = await buildSpace(
    range(40).map((offset) => ({ text: "", termCounts: [[`t${offset % 7}`, 2]] })),
  );
  expect(getNoPassagesReason(space.model, 1)).toBe("matrix");
  expect(randomTexts(space, { sampler: "passages", size: 1, count: 3 })).toEqual([]);
});
