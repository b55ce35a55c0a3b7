import { buildSpace } from "../src/engine/space/build-space.ts";
import { runCoherenceTrials, type CoherenceRates } from "../src/engine/testing/coherence-trials.ts";
import { getExampleSpace } from "../src/engine/testing/large-examples.ts";
import { readOpenStaxParagraphs, groupSections } from "./data.ts";
import type { CheckResult } from "./results.ts";

const TRIAL_COUNT = 1000;

const checks: [key: keyof CoherenceRates, name: string, min: number, max: number][] = [
  ["strayFound", "the stray paragraph is the one marked", 0.9, 1],
  ["untouchedMarked", "an untouched essay gets any mark", 0, 0.1],
  ["untouchedShift", "an untouched essay gets a topic shift", 0, 0.05],
  ["shiftFound", "the join of two essays is found", 0.3, 1],
  ["unrelatedOnTopic", "unrelated paragraphs have a common topic", 0, 0.1],
  ["shuffledSignificant", "shuffled sentences have a significant order", 0, 0.1],
  ["orderFound", "an untouched essay has a significant order", 0.7, 1],
];

/**
 * Checks the marks of `coherence` on essays made from openstax/. The sections are split by index:
 * even ones build the OpenStax space, 1 mod 4 is the tuning split, and 3 mod 4 is reported here.
 */
export async function evaluateCoherence(dataDirectory: string): Promise<CheckResult[]> {
  const allSections = groupSections(readOpenStaxParagraphs(dataDirectory));
  const corpus = allSections.filter((_, index) => index % 2 === 0).flat();
  const sections = allSections
    .filter((section, index) => index % 4 === 3 && section.length >= 4)
    .map((section) => ({
      // The two physics books cover the same topics.
      subject: section[0].label.includes("Physics") ? "Physics" : section[0].label,
      paragraphs: section.map(({ text }) => text),
    }));
  const spaces = {
    OpenStax: await buildSpace(corpus.map(({ id, text }) => ({ id, text }))),
    "General English": await getExampleSpace("general-english"),
  };
  const results = [];
  for (const [spaceName, space] of Object.entries(spaces)) {
    const rates = await runCoherenceTrials(space, sections, { trialCount: TRIAL_COUNT, seed: 1 });
    results.push(
      ...checks.map(([key, name, min, max]) => ({
        name: `${spaceName}, ${name}`,
        passed: rates[key] >= min && rates[key] <= max,
        detail: `${(100 * rates[key]).toFixed(1)}% of ${TRIAL_COUNT} essays from ${sections.length} sections; expected ${100 * min}% to ${100 * max}%`,
      })),
    );
  }
  return results;
}
