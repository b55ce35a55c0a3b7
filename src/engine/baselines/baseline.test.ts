import { deviation, mean, range } from "d3";
import { expect, test } from "vitest";
import { buildSpace } from "../space/build-space.ts";
import { cosine } from "../space/vectors.ts";
import { getExampleSpace } from "../testing/large-examples.ts";
import { buildWorkedExample } from "../testing/worked-examples.ts";
import { baselines, prepareBaselines, type Baseline } from "./baseline.ts";
import { createTextSampler, samplers } from "./samplers.ts";
import { scoreCosine } from "./score-cosine.ts";
import * as fc from "fast-check";

/** Samples cosines of pairs that are not in the baseline, using `space.vector`. */
function sampleHeldOutCosines(space, sampler, sizes, pairCount) {
  const samplerPair = sizes.map((size, textIndex) =>
    createTextSampler(space.model, { sampler, size, seed: 100 + textIndex }),
  );
  const cosines = [];
  for (let index = 0; cosines.length < pairCount; index++) {
    const [a, b] = samplerPair.map((getText) => getText(index));
    if (a.origin && a.origin.source === b.origin.source) continue;
    const [first, second] = [a, b].map(({ terms }) => {
      const termCounts = new Map();
      for (const term of terms) termCounts.set(term, (termCounts.get(term) ?? 0) + 1);
      return space.vector(termCounts);
    });
    cosines.push(cosine(first, second));
  }
  return cosines;
}

test.each(samplers)(
  "on held-out pairs of 8 or more terms, z is standardized and percentiles are uniform: %s",
  async (sampler) => {
    const space = await getExampleSpace("moby-dick");
    const getBaseline = baselines(space, { sampler });
    const length = fc
      .noBias(fc.integer({ min: 300, max: 900 }))
      .map((power) => Math.round(2 ** (power / 100)));
    await fc.assert(
      fc.property(length, length, (lengthA, lengthB) => {
        const baseline = getBaseline(lengthA, lengthB) as Baseline;
        const cosines = sampleHeldOutCosines(space, sampler, [lengthA, lengthB], 2000);
        expect(baseline.sampler).toBe(sampler);
        expect(Math.abs(mean(cosines, baseline.z))).toBeLessThan(0.1);
        expect(Math.abs(deviation(cosines, baseline.z) - 1)).toBeLessThan(0.15);
        expect(mean(cosines, (value) => Number(baseline.percentile(value) > 0.9))).toBeCloseTo(
          0.1,
          1,
        );
      }),
      { seed: 1, numRuns: 4, endOnFailure: true },
    );
  },
);

test("a length above the longest passage is clamped, and the sampler is unchanged", async () => {
  const getBaseline = baselines(await getExampleSpace("moby-dick"));
  const clamped = getBaseline(5000, 5000);
  const longest = clamped.heldLength;
  expect(clamped.sampler).toBe("passages");
  expect(getBaseline(longest, longest)).toMatchObject({
    mean: clamped.mean,
    heldLength: undefined,
  });
  expect(getBaseline(longest - 1, longest - 1).mean).toBeCloseTo(clamped.mean, 2);
});

test("a matrix of counts has a baseline of random words, and no verdict below chance", async () => {
  const novel = await getExampleSpace("moby-dick");
  const space = await buildSpace(
    range(400).map((index) => ({
      text: "",
      termCounts: Array.from(novel.getDocumentTermCounts(index), ([term, count]) => [
        novel.terms[term],
        count,
      ]),
    })),
    { dimensions: 50 },
  );
  expect(scoreCosine(space, -0.5, 100, 100).chance).toMatchObject({
    sampler: "frequency",
    percentile: 0,
    verdict: "within chance",
  });
});

test("the best of many cosines needs a higher percentile to be above chance", async () => {
  const space = await getExampleSpace("moby-dick");
  const { percentile } = baselines(space)(32, 32);
  const cosine = range(0, 1, 0.001).find((candidate) => percentile(candidate) >= 0.97);
  const getVerdict = (comparisonCount) =>
    scoreCosine(space, cosine, 32, 32, { comparisonCount }).chance.verdict;
  expect([getVerdict(1), getVerdict(8)]).toEqual(["above chance", "within chance"]);
});

test("the order of the lengths, and preparing, change nothing", async () => {
  const space = await getExampleSpace("moby-dick");
  const { mean: meanBefore } = baselines(space, { seed: 3 })(5, 21) as Baseline;
  await prepareBaselines(space, { seed: 3, upTo: 30 });
  expect(baselines(space, { seed: 3 })(21, 5)).toMatchObject({
    mean: expect.closeTo(meanBefore, 12),
  });
});

test("percentiles run from 0 to 1", async () => {
  const { percentile } = baselines(await getExampleSpace("moby-dick"))(50, 70) as Baseline;
  expect([percentile(-1), percentile(1)]).toEqual([0, 1]);
});

test("where there can be no baseline, the result has a reason", async () => {
  const novel = await getExampleSpace("moby-dick");
  expect(baselines(await buildWorkedExample("nine-titles"))(3, 4)).toEqual({
    reason: "corpus too small",
  });
  expect(baselines(novel)(0, 4)).toEqual({ reason: "no terms" });
  expect(baselines(novel.with({ k: 1 }))(9, 4)).toEqual({ reason: "no spread" });
});
