import { expect, test } from "vitest";
import { createRandom } from "../../random.ts";
import { buildSpace } from "../../space/build-space.ts";
import { buildWorkedExample } from "../../testing/worked-examples.ts";
import { joinBlocks, topicBlocks } from "./blocks.ts";
import { selectPairExcerpt } from "./factor-excerpt.ts";

/** Half of the documents have the topic "sea". Three have one word, and three are duplicates. */
function buildImbalancedSpace() {
  const random = createRandom(7);
  const documents = Array.from({ length: 120 }, (_, index) => {
    const topic = ["sea", "sea", "law", "sky"][index % 4];
    const words = Array.from({ length: 9 }, () => topic + Math.floor(random() * 20));
    return { id: `${topic} ${index}`, text: words.join(" ") };
  });
  const oneWordDocuments = [1, 2, 3].map((n) => ({ id: `scrap ${n}`, text: `sea${n}` }));
  const duplicates = [1, 2, 3].map((n) => ({
    id: `law copy ${n}`,
    text: Array.from({ length: 20 }, (_, word) => `law${word}`).join(" "),
  }));
  return buildSpace([...documents, ...oneWordDocuments, ...duplicates], { dimensions: 12 });
}

const listTopics = (names) => [...new Set(names.map((name) => name.slice(0, 3)))].join("+");

test("each topic gets a block of its own, without one-word documents or duplicates", async () => {
  const space = await buildImbalancedSpace();
  const blocks = topicBlocks(space, { terms: 18, documents: 12, blocks: 3 }).map((block) => [
    ...block.terms.map((term) => space.terms[term]),
    ...block.documents.map((column) => space.documents[column].id),
  ]);
  expect(blocks.map(listTopics).sort()).toEqual(["law", "sea", "sky"]);
  expect(blocks.map((names) => names.length)).toEqual([10, 10, 10]);
  expect(blocks.flat().filter((name) => name.includes("copy"))).toHaveLength(1);
});

test("a small corpus is partitioned in full: the nine titles fall into their two topics", async () => {
  const space = await buildWorkedExample("nine-titles");
  const blocks = topicBlocks(space, { terms: 50, documents: 50, blocks: 2 });
  expect(joinBlocks(blocks).terms.toSorted((a, b) => a - b)).toEqual([...space.terms.keys()]);
  const ids = blocks.map(({ documents }) => documents.map((j) => space.documents[j].id).sort());
  expect(ids.map(String)).toEqual(["c1,c2,c3,c4,c5", "m1,m2,m3,m4"]);
});

test("the excerpt for a pair contrasts its topic with another", async () => {
  const space = await buildImbalancedSpace();
  const pair = ["sky1", "sky2"].map((term) => space.terms.indexOf(term));
  const { terms, documents } = selectPairExcerpt(space, pair);
  const names = terms.map((term) => space.terms[term]);
  const ids = documents.map((column) => space.documents[column].id);
  expect(terms.slice(0, 2)).toEqual(pair);
  expect(listTopics([...names.slice(0, 7), ...ids.slice(0, 6)])).toBe("sky");
  expect(listTopics([...names.slice(7), ...ids.slice(6)])).toMatch(/^(sea|law)$/);
});
