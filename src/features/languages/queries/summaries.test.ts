import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { searchLanguages } from "../../../engine/methods/languages/cross-language-search.ts";
import {
  compareMethods,
  testAgainstBaseline,
  testLanguages,
} from "../../../engine/methods/languages/mate-retrieval.ts";
import { getLanguageSegments, joinLanguages } from "../../../engine/methods/languages/segments.ts";
import { createRandom, toShuffled } from "../../../engine/random.ts";
import { buildSpace } from "../../../engine/space/build-space.ts";
import { loadExample } from "../../../examples/load-example.ts";
import { getLanguagesOverview } from "./overview.ts";
import { translateText } from "./search.ts";

const documents = await loadExample("human-rights", (path) => readFile(`public/${path}`, "utf8"));
const [english, russian] = [0, 5].map((segment) =>
  documents.map((entry) => getLanguageSegments(entry)[segment].text),
);
const joinPairs = (targets, sources = english) =>
  joinLanguages(sources.map((en, index) => ({ texts: { en, ru: targets[index] } })));
const site = { siteUrl: "" };

test.each([0, 10, 20, 30, 40])(
  "at the default k, the ten pairs from %i each find their own",
  async (start) => {
    const [sources, targets] = [english, russian].map((texts) => texts.slice(start, start + 10));
    const space = await buildSpace(joinPairs(targets, sources));
    const result = [];
    for (const query of sources) result.push((await searchLanguages(space, query))[1].hits[0].text);
    expect(result).toEqual(targets);
  },
);

async function getConclusions(joined) {
  const space = await buildSpace(joined);
  const { aligned, keywords } = await testLanguages(joined, { every: 2 });
  return {
    isAligned: (await getLanguagesOverview(space, site)).misaligned === undefined,
    isTranslation:
      (await translateText(space, { ...site, text: "right" })).unsupported.length === 0,
    beatsChance: testAgainstBaseline(aligned) < 0.05,
    beatsKeywords: compareMethods(aligned, keywords) < 0.05,
  };
}

test("every summary finds true translations", async () => {
  expect(await getConclusions(joinPairs(russian))).toEqual({
    isAligned: true,
    isTranslation: true,
    beatsChance: true,
    beatsKeywords: true,
  });
});

test("with shuffled pairings, at most 10% of runs find an effect", async () => {
  const runs = [];
  for (let seed = 0; seed < 20; seed++) {
    runs.push(await getConclusions(joinPairs(toShuffled(russian, createRandom(seed)))));
  }
  for (const name of Object.keys(runs[0])) {
    expect(runs.filter((run) => run[name]).length, name).toBeLessThanOrEqual(2);
  }
});
