import { createRandom } from "../src/engine/random.ts";
import { buildSpace } from "../src/engine/space/build-space.ts";
import {
  measureContextRate,
  measureCoverageRate,
  measureGradingRate,
  measureRelevanceRate,
  type Simulation,
} from "../src/engine/testing/tutoring-calibration.ts";
import { splitSentences } from "../src/engine/text/sentences.ts";
import { readDocuments, OPENSTAX } from "./data.ts";
import type { CheckResult } from "./results.ts";

const MIN_SENTENCE_TERMS = 5;

/**
 * Calibrates the verdicts of Context, Dialogue and Grading on openstax/ under `dataDirectory`. The space
 * is built from every other paragraph, and the students' texts are sentences of the remaining ones.
 */
export async function evaluateTutoring(dataDirectory: string): Promise<CheckResult[]> {
  const documents = await readDocuments(dataDirectory, OPENSTAX);
  const space = await buildSpace(documents.filter((_, index) => index % 2 === 0));
  const sentences = documents
    .filter((_, index) => index % 2 === 1)
    .flatMap(({ text }) => splitSentences(text))
    .filter((text) => space.getTermCounts(text).size >= MIN_SENTENCE_TERMS);

  const results: CheckResult[] = [];
  async function checkRate(
    title: string,
    [min, max]: [number, number],
    runCount: number,
    measure: (simulation: Simulation) => Promise<number>,
  ): Promise<void> {
    const random = createRandom(results.length + 1);
    const drawText = (): string => sentences[Math.floor(random() * sentences.length)];
    const rate = await measure({ space, drawText, random, runCount });
    results.push({
      name: title,
      passed: min <= rate && rate <= max,
      detail: `${(100 * rate).toFixed(1)}% of ${runCount} runs; expected ${100 * min}% to ${100 * max}%`,
    });
  }

  for (const count of [10, 30, 100, 300]) {
    await checkRate(
      `Grading, ${count} random grades: an association`,
      [0, 0.1],
      count > 30 ? 100 : 400,
      (simulation) => measureGradingRate(simulation, count, false),
    );
    await checkRate(
      `Grading, ${count} planted grades: found`,
      [count > 10 ? 0.95 : 0.8, 1],
      count > 30 ? 20 : 100,
      (simulation) => measureGradingRate(simulation, count, true),
    );
  }
  for (const count of [1, 8]) {
    await checkRate(
      `Dialogue, expectation count ${count}: an off-topic turn is relevant`,
      [0.025, 0.075],
      2000,
      (simulation) => measureRelevanceRate(simulation, count, false),
    );
    await checkRate(
      `Dialogue, expectation count ${count}: a rewording is relevant`,
      [0.9, 1],
      200,
      (simulation) => measureRelevanceRate(simulation, count, true),
    );
  }
  await checkRate("Dialogue, off-topic turns: coverage above chance", [0, 0.1], 400, (simulation) =>
    measureCoverageRate(simulation, false),
  );
  await checkRate("Dialogue, planted turns: coverage above chance", [0.9, 1], 100, (simulation) =>
    measureCoverageRate(simulation, true),
  );
  await checkRate("Context, an unrelated answer: matches neither", [0.9, 1], 1000, (simulation) =>
    measureContextRate(simulation, "none"),
  );
  await checkRate("Context, a rewording: matches its expectation", [0.9, 1], 200, (simulation) =>
    measureContextRate(simulation, "match"),
  );
  await checkRate("Context, only the shared text: too close to tell", [0.9, 1], 200, (simulation) =>
    measureContextRate(simulation, "tie"),
  );
  return results;
}
