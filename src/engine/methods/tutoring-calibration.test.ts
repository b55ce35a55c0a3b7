import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { loadExample } from "../../examples/load-example.ts";
import { createRandom } from "../random.ts";
import { buildSpace } from "../space/build-space.ts";
import {
  measureContextRate,
  measureCoverageRate,
  measureGradingRate,
  measureRelevanceRate,
} from "../testing/tutoring-calibration.ts";
import { splitSentences } from "../text/sentences.ts";
import { gradeAnswers } from "./grading/grading.ts";

// A short version of bench/evaluate-tutoring.ts. The students' texts are held out of the space.
const documents = await loadExample("state-of-the-union", (path) =>
  readFile(`public/${path}`, "utf8"),
);
const space = await buildSpace(
  documents.filter((_, index) => index % 4 === 0),
  { k: 100 },
);
const sentences = documents
  .filter((_, index) => index % 4 === 2)
  .flatMap(({ text }) => splitSentences(text))
  .filter((text) => space.getTermCounts(text).size >= 5);

function createSimulation(runCount) {
  const random = createRandom(2);
  const drawText = () => sentences[Math.floor(random() * sentences.length)];
  return { space, random, runCount, drawText };
}

test("300 random grades give correlations near 0, and no method is better than the mean", async () => {
  const { random, drawText } = createSimulation(1);
  const answers = Array.from({ length: 300 }, () => ({
    text: drawText(),
    grade: Math.floor(11 * random()),
  }));
  const { agreement } = await gradeAnswers(space, { model: drawText(), answers });
  expect(Object.keys(agreement)).toHaveLength(3);
  for (const { pearson, spearman } of Object.values(agreement)) {
    // Three standard errors of r at n = 300.
    expect(Math.max(Math.abs(pearson), Math.abs(spearman))).toBeLessThan(3 / Math.sqrt(300));
  }
  expect(Object.values(agreement)).toMatchObject(Array(3).fill({ isBetterThanMean: false }));
});

test.each([10, 30])(
  "%i grades are rarely predicted if random, and mostly if planted",
  async (count) => {
    expect(await measureGradingRate(createSimulation(100), count, false)).toBeLessThanOrEqual(0.1);
    expect(await measureGradingRate(createSimulation(50), count, true)).toBeGreaterThanOrEqual(0.8);
  },
);

test.each([1, 8])(
  "with %i expectations, about one off-topic turn in 20 is relevant",
  async (count) => {
    const rate = await measureRelevanceRate(createSimulation(1000), count, false);
    expect(Math.abs(rate - 0.05)).toBeLessThan(0.025);
    expect(await measureRelevanceRate(createSimulation(50), count, true)).toBeGreaterThanOrEqual(
      0.9,
    );
  },
);

test("coverage is above chance for planted turns, and rarely for off-topic ones", async () => {
  expect(await measureCoverageRate(createSimulation(400), false)).toBeLessThanOrEqual(0.1);
  expect(await measureCoverageRate(createSimulation(20), true)).toBeGreaterThanOrEqual(0.9);
});

test.each(["none", "match", "tie"])(
  "the context verdict is %s where that is planted",
  async (outcome) => {
    expect(await measureContextRate(createSimulation(100), outcome)).toBeGreaterThanOrEqual(0.9);
  },
);

test("on random answers, few parts of the model answer are above chance", async () => {
  const { drawText } = createSimulation(1);
  const model = Array.from({ length: 6 }, drawText);
  const answers = Array.from({ length: 100 }, () => ({
    text: Array.from({ length: 5 }, drawText).join(" "),
  }));
  answers.push({ text: `${drawText()} ${model[0]}` });
  const { scores } = await gradeAnswers(space, { model: model.join(" "), answers });
  expect(scores.pop().parts[0].verdict).toBe("well above chance");
  const parts = scores.flatMap((score) => score.parts);
  expect(
    parts.filter(({ verdict }) => verdict.endsWith("above chance")).length / parts.length,
  ).toBeLessThan(0.1);
});
