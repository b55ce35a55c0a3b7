import { expect, test } from "vitest";
import { buildSpace } from "../space/build-space.ts";
import { buildWorkedExample } from "../testing/worked-examples.ts";
import { clusters, nameClusters } from "./clusters.ts";
import { distinctiveWords } from "./distinctive-words.ts";
import { finish } from "./steps.ts";
import { buildPlantedSpace, TOPICS } from "./testing/planted.ts";

const getTopic = (word: string) => word.slice(3);

test("the nine titles give the paper's two groups, of documents and of terms", async () => {
  const space = await buildWorkedExample("nine-titles", { k: 2 });
  const levels = finish(clusters(space, { of: "documents" }));
  expect(levels.map(({ assignments }) => [...assignments])).toEqual([[0, 0, 0, 0, 0, 1, 1, 1, 1]]);
  expect(levels[0].clusters[1]).toEqual({ size: 4, words: ["graph", "trees", "minors"] });
  const [terms] = finish(clusters(space, { of: "terms" }));
  expect(terms.clusters[1].words.sort()).toEqual(["graph", "minors", "trees"]);
});

test("five planted topics are found, and named by their own words", async () => {
  const [level] = finish(clusters(await buildPlantedSpace(50, 6), { of: "documents" }));
  expect(level.clusters.map(({ size }) => size)).toEqual([10, 10, 10, 10, 10]);
  level.assignments.forEach((cluster, row) => {
    expect(level.clusters[cluster].words.map(getTopic)).toEqual(Array(3).fill(TOPICS[row % 5]));
  });
});

test("a finer level divides the coarser one, and no two clusters share a name", async () => {
  const [coarse, fine, ...rest] = finish(
    clusters(await buildPlantedSpace(1600), { of: "documents" }),
  );
  expect([coarse.clusters.length, rest.length]).toEqual([20, 0]);
  expect(Math.abs(fine.clusters.length - 100)).toBeLessThan(10);
  const paths = Array.from(fine.assignments, (cell, row) => `${coarse.assignments[row]} ${cell}`);
  expect(new Set(paths).size).toBe(fine.clusters.length);
  const names = [...coarse.clusters, ...fine.clusters].map(({ words }) => words.slice(0, 2).sort());
  expect(new Set(names.map(String)).size).toBe(names.length);
});

test("duplicates are counted, and a document without terms is in no cluster", async () => {
  const space = await buildSpace(["tax law", "the", "cat dog", "cat dog", "cat dog"]);
  const [{ assignments, clusters: namedClusters }] = finish(clusters(space, { of: "documents" }));
  expect([assignments[1], namedClusters.length]).toEqual([-1, 2]);
  expect(namedClusters[assignments[0]]).toEqual({ size: 1, words: ["law", "tax"] });
  expect(namedClusters[assignments[4]]).toEqual({ size: 3, words: ["cat", "dog"] });
});

test("at k = 1 there is one cluster, named by the most frequent words", async () => {
  const [level] = finish(
    clusters(await buildWorkedExample("nine-titles", { k: 1 }), { of: "documents" }),
  );
  expect(level.clusters).toEqual([{ size: 9, words: ["graph", "system", "trees"] }]);
});

test("a name skips a plural, a single letter and a higher-scoring cluster's word", () => {
  const createCandidates = (scores: Record<string, number>) =>
    Object.entries(scores).map(([term, score]) => ({ term, score }));
  const candidates = [
    createCandidates({ stars: 5, u: 4.5, sun: 4, planet: 3 }),
    createCandidates({ stars: 9, star: 8, galaxies: 7, galaxy: 6, universe: 5 }),
  ];
  expect(nameClusters(candidates, new Set()).map((words) => words.slice(0, 2))).toEqual([
    ["sun", "planet"],
    ["stars", "galaxies"],
  ]);
});

test("distinctive words are scored by the log-likelihood ratio", async () => {
  const space = await buildWorkedExample("nine-titles");
  // The four titles on graphs hold 9 of the 28 nonzero cells. The scores are SciPy's
  // power_divergence.
  expect(distinctiveWords(space, [5, 6, 7, 8, 8, 99])).toEqual([
    { term: "graph", score: expect.closeTo(6.8099, 3), documents: 3 },
    { term: "trees", score: expect.closeTo(6.8099, 3), documents: 3 },
    { term: "minors", score: expect.closeTo(4.5399, 3), documents: 2 },
    { term: "survey", score: expect.closeTo(0.2729, 3), documents: 1 },
  ]);
  expect(distinctiveWords(space, [5, 6, 7, 8], { limit: 1 })).toHaveLength(1);
  expect(distinctiveWords(space, [])).toEqual([]);
  expect(distinctiveWords(space, [...space.documents.keys()])).toEqual([]);
});
