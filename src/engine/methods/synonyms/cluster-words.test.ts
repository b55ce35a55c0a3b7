import { expect, test } from "vitest";
import { buildSpace } from "../../space/build-space.ts";
import { buildWorkedExample, closeTo } from "../../testing/worked-examples.ts";
import { categoryAgreement, clusterWords } from "./cluster-words.ts";
import { wordSenses } from "./word-senses.ts";

const words = "trees human zebra graph computer user minors system".split(" ");
const getSortedWords = (groups, list) =>
  groups.map((group) => group.map((index) => list[index]).sort());

test("the nine titles' words fall into their two topics, with scikit-learn's silhouette", async () => {
  const result = await clusterWords(await buildWorkedExample("nine-titles"), { words });
  expect(getSortedWords(result.groups, words)).toEqual([
    ["computer", "human", "system", "user"],
    ["graph", "minors", "trees"],
  ]);
  expect(result.leftOut).toEqual([2]);
  expect([result.silhouette, result.within, result.between]).toEqual(
    closeTo([0.94477, 0.93547, -0.04806]),
  );
});

test("the order of the list has no effect", async () => {
  const space = await buildWorkedExample("nine-titles", { k: 6 });
  const getGroups = async (list) =>
    getSortedWords((await clusterWords(space, { words: list, groups: 4 })).groups, list);
  expect(await getGroups(words.toReversed())).toEqual(await getGroups(words));
});

test("words of one direction make one group, however many are asked for", async () => {
  const space = await buildWorkedExample("nine-titles", { k: 1 });
  expect((await clusterWords(space, { words, groups: 20 })).groups).toHaveLength(1);
  expect(await clusterWords(space, { words: ["zebra"] })).toEqual({ groups: [], leftOut: [0] });
});

test("agreement with categories is scikit-learn's adjusted Rand index", () => {
  expect(
    categoryAgreement([
      ["a", "a", "b"],
      ["b", "b"],
      ["c", "a", "c"],
    ]),
  ).toEqual({
    leading: ["a", "b", "c"],
    placed: 6,
    adjustedRand: expect.closeTo(0.238095, 5),
  });
});

test("the neighbours of a word with two planted senses split into them", async () => {
  const texts = [
    "bank river water",
    "bank river shore",
    "bank water shore",
    "bank money loan",
    "bank money cash",
    "bank loan cash",
  ];
  const { groups } = await wordSenses(await buildSpace(texts, { k: 2, weighting: "raw" }), {
    word: "bank",
  });
  expect(
    groups
      .map((group) =>
        group
          .map(({ term }) => term)
          .sort()
          .join(),
      )
      .sort(),
  ).toEqual(["cash,loan,money", "river,shore,water"]);
});
