import { groups } from "d3";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { loadExample } from "../../examples/load-example.ts";
import { createRandom, toShuffled } from "../random.ts";
import { buildSpace } from "../space/build-space.ts";
import { measureVerdictRates } from "./testing/calibration.ts";

const WORD_COUNTS = [8, 100, 1000, 2500];

const loadPassages = (id) =>
  loadExample(id, async (path) => readFileSync(`public/${path}`, "utf8"));
const novel = await loadPassages("moby-dick");
const speeches = await loadPassages("state-of-the-union");

function joinSources(passages, label) {
  return groups(passages, ({ source }) => source).map(([, parts]) => ({
    label,
    text: parts
      .slice(0, 30)
      .map(({ text }) => text)
      .join(" "),
  }));
}

const articles = toShuffled(
  [
    ...joinSources(novel, "novel").slice(0, 60),
    ...joinSources(
      speeches.filter(({ metadata }) => metadata.year < 1850),
      "early speech",
    ),
    ...joinSources(
      speeches.filter(({ metadata }) => metadata.year > 1960),
      "late speech",
    ),
  ],
  createRandom(1),
);

function expectCalibrated(rates) {
  expect(rates.sameBelow).toBeLessThanOrEqual(0.2);
  expect(rates.differentAbove).toBeLessThanOrEqual(0.1);
}

test("whole articles of one category are seldom below chance, nor those of two above it", async () => {
  const space = await buildSpace(articles.slice(0, 50));
  for (const wordCount of [...WORD_COUNTS, undefined]) {
    const rates = measureVerdictRates(space, articles.slice(0, 50), { wordCount });
    expectCalibrated(rates);
    expect(rates.sameAbove).toBeGreaterThan(rates.differentAbove);
  }
});

test("pasted texts much longer than the corpus's documents are not above chance for that reason", async () => {
  const excerpts = articles
    .slice(0, 100)
    .map(({ text }) => text.split(" ").slice(0, 150).join(" "));
  const space = await buildSpace(excerpts);
  for (const wordCount of WORD_COUNTS) {
    expectCalibrated(measureVerdictRates(space, articles.slice(100), { wordCount }));
  }
  expect(
    measureVerdictRates(space, articles.slice(100), { wordCount: 1000 }).sameAbove,
  ).toBeGreaterThan(0.5);
});

test("in one book, about 5% of distant passages are below chance, and as many above", async () => {
  const space = await buildSpace(
    novel.map(({ text }, position) => ({ text, source: "book", position })),
    { dimensions: 100 },
  );
  const passages = toShuffled(
    novel.map(({ text }, index) => ({ text, label: String(Math.floor(index / 100)) })),
    createRandom(1),
  );
  for (const wordCount of [8, 30, undefined]) {
    const rates = measureVerdictRates(space, passages, { wordCount, textCount: 100 });
    expectCalibrated(rates);
    expect(rates.differentBelow).toBeGreaterThan(0.02);
    expect(rates.differentBelow).toBeLessThan(0.1);
  }
});
