import * as fc from "fast-check";
import { expect, test } from "vitest";
import { startStage } from "../job.ts";
import { tokenizeDocuments } from "./tokenize.ts";
import { findWords, splitWords } from "./words.ts";

test.each([
  ["user-perceived, e.g. 3.5", ["user", "perceived", "e", "g", "3", "5"]],
  ["Caf\u00e9 Cafe\u0301", ["Café", "Café"]],
  ["don't don’t 'quoted' o'clock", ["don't", "don't", "quoted", "o'clock"]],
  [
    "nation's NATION’S nations' l'homme qu’il dell'arte",
    ["nation", "NATION", "nations", "homme", "il", "arte"],
  ],
  ["ﬁnal ＬＳＡ hy\u00adphen", ["final", "LSA", "hyphen"]],
  ["आधुनिक मानक हिन्दी", ["आधुनिक", "मानक", "हिन्दी"]],
  ["今天 是 个 阴天", ["今天", "是", "个", "阴天"]],
  ["constructor __proto__ <b>x</b> C++", ["constructor", "proto", "b", "x", "b", "C"]],
  ["good ❤️ day—night", ["good", "day", "night"]],
])("the words of %s", (text, words) => {
  expect(splitWords(text)).toEqual(words);
});

test.each(["今天是个阴天", "วันนี้อากาศดีมาก"])(
  "%s, written without spaces, is several words",
  (text) => {
    expect(splitWords(text).length).toBeGreaterThan(2);
    expect(splitWords(text).join("")).toBe(text.normalize("NFKC"));
  },
);

test("a word's span is its offsets in the original text", () => {
  const text = "The ﬁnal nation’s 東京";
  expect(findWords(text).map(({ start, end }) => text.slice(start, end))).toEqual([
    "The",
    "ﬁnal",
    "nation’s",
    "東京",
  ]);
});

test("tokenizeDocuments finds the same words as findWords", async () => {
  const segment = fc.oneof(
    fc.constantFrom(" ", "'", "’", "-", "_", "s", "l", "é", "\u0301", "\u00ad", "½", "東京", "\n"),
    fc.string({ unit: "grapheme", maxLength: 4 }),
    fc.string({ maxLength: 6 }),
  );
  const texts = fc.array(fc.array(segment, { maxLength: 40 }).map((segments) => segments.join("")));
  const property = fc.asyncProperty(texts, async (all) => {
    const { words, stream, documentStarts } = await tokenizeDocuments(
      all.map((text) => ({ text })),
      startStage("counting"),
    );
    const read = all.map((_, j) =>
      Array.from(stream.subarray(documentStarts[j], documentStarts[j + 1]), (word) => words[word]),
    );
    expect(read).toEqual(all.map((text) => findWords(text).map(({ word }) => word)));
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test("many distinct words stay distinct as the tables grow", async () => {
  const distinct = Array.from({ length: 30_000 }, (_, index) => `w${index.toString(36)}`);
  const { words, stream } = await tokenizeDocuments(
    [{ text: [...distinct, ...distinct].join(" ") }],
    startStage("counting"),
  );
  expect(words).toEqual(distinct);
  expect(stream.slice(30_000)).toEqual(stream.slice(0, 30_000));
});

test("words that differ only in their length or last letter stay distinct, up to the length limit", async () => {
  const distinct = Array.from({ length: 40 }, (_, length) => "a".repeat(length)).flatMap((stem) =>
    ["a", "b", "é"].map((last) => stem + last),
  );
  distinct.push("a".repeat(99), "a".repeat(100));
  const text = distinct.join("\u007f");
  const { words, stream, documentStarts } = await tokenizeDocuments(
    [{ text }, { text: "\u007f" }, { text }],
    startStage("counting"),
  );
  expect(Array.from(stream, (word) => words[word])).toEqual([...distinct, ...distinct]);
  expect(words).toEqual(distinct);
  expect([...documentStarts]).toEqual([0, 122, 122, 244]);
});
