import { mean, range } from "d3";
import { expect, test } from "vitest";
import { createRandom, toShuffled } from "../../random.ts";
import { buildSpace } from "../../space/build-space.ts";
import { computeAccuracy } from "./accuracy.ts";
import {
  compareWithLsa,
  getCategoryPValue,
  getGuessingPValue,
  getSpearmanPValue,
} from "./significance-tests.ts";
import { computeSenseGap, testSenseSplit, wordSenses } from "./word-senses.ts";

const random = createRandom(5);
const drawIndex = (count) => Math.floor(random() * count);
const getRejectionRate = (runCount, getPValue) =>
  mean(range(runCount), () => Number(getPValue() < 0.05));

test("two right answers of two are not significantly above guessing, and four of four are", () => {
  const getPValue = (count) =>
    getGuessingPValue(
      computeAccuracy(
        range(count).map(() => ({ choices: ["a", "b", "c", "d"], key: 0 })),
        () => [0],
      )!,
    );
  expect([getPValue(2), getPValue(4)]).toEqual([
    expect.closeTo(1 / 16, 6),
    expect.closeTo(1 / 256, 6),
  ]);
});

test("a method that always ties does not beat guessing, and one that knows the keys does", () => {
  const compare = (pmi) =>
    compareWithLsa(
      range(60).map(() => ({ key: 0, picks: { lsa: [drawIndex(4)], pmi: pmi() } })),
      ["pmi"],
    )[0];
  expect(getRejectionRate(200, () => compare(() => [0, 1, 2, 3]).pValue)).toBeLessThan(0.08);
  expect(getRejectionRate(200, () => compare(() => [drawIndex(4)]).pValue)).toBeLessThan(0.08);
  expect(compare(() => [0])).toMatchObject({ isLsaAhead: false, pValue: expect.closeTo(0, 4) });
});

test("a perfect rank correlation of n pairs has the exact p-value 2 / n!", () => {
  expect(getSpearmanPValue(range(3), range(3))).toBeCloseTo(2 / 6, 1);
  expect(getSpearmanPValue(range(4), range(4))).toBeGreaterThan(0.05);
  expect(getSpearmanPValue(range(6), range(6))).toBeCloseTo(2 / 720, 2);
});

test.each([5, 45])("random ratings of %i pairs are rarely significant", (pairCount) => {
  const getPValue = () => getSpearmanPValue(range(pairCount), range(pairCount).map(random));
  expect(getRejectionRate(100, getPValue)).toBeLessThanOrEqual(0.1);
});

test("groups agree significantly with their categories, and not with shuffled ones", () => {
  const labels = ["a", "b", "c"].flatMap((name) => range(6).map(() => name));
  const getPValue = (list) =>
    getCategoryPValue([0, 6, 12].map((start) => list.slice(start, start + 6)));
  expect(getPValue(labels)).toBeLessThan(0.001);
  expect(getRejectionRate(100, () => getPValue(toShuffled(labels, random)))).toBeLessThanOrEqual(
    0.1,
  );
  // Two of the six arrangements separate the categories.
  expect(
    getCategoryPValue([
      ["a", "a"],
      ["b", "b"],
    ]),
  ).toBeCloseTo(1 / 3, 1);
});

const drawWords = (count, vocabularySize, prefix) =>
  range(count)
    .map(
      () =>
        prefix +
        drawIndex(vocabularySize)
          .toString(10)
          .replaceAll(/\d/g, (digit) => "abcdefghij"[digit]),
    )
    .join(" ");

async function getSplit(space, word) {
  return testSenseSplit(space, { word, gap: computeSenseGap(await wordSenses(space, { word })) });
}

test("in random text many words split clearly, but few significantly", async () => {
  const space = await buildSpace(
    range(50).map(() => drawWords(40, 900, "q")),
    { k: 25 },
  );
  const splits = [];
  for (const word of toShuffled(space.terms, random).slice(0, 40))
    splits.push(await getSplit(space, word));
  expect(mean(splits, (split) => Number(split !== "none"))).toBeGreaterThan(0.3);
  expect(mean(splits, (split) => Number(split === "unusual"))).toBeLessThanOrEqual(0.1);
});

test("a word planted in two topics splits significantly", async () => {
  const topics = ["sea", "law", "art", "war", "sky", "tax"];
  const texts = range(180).map(
    (index) =>
      `${drawWords(8, 12, topics[index % 6])} ${index % 6 < 2 && index < 60 ? "bank" : ""}`,
  );
  expect(await getSplit(await buildSpace(texts, { k: 6 }), "bank")).toBe("unusual");
});
