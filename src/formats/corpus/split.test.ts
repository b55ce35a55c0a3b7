import { expect, test } from "vitest";
import { readCsv, readPasted, readFiles, createSentences } from "../testing/read.ts";

const wrap = (text) => text.replace(/(.{1,65})(?: |$)/g, "$1\n").trim();

test.each([
  [["1 2", "3 4"]],
  [["Cats purr. They sleep.", "Dogs bark, and bite.", "Birds sing."]],
  [["cat,dog", "fish,bird", "cow,hen"]],
  [["\tAn indented line.", "\tAnd another one."]],
  [
    [
      "The generation of random, binary, unordered trees",
      "The intersection graph of paths in trees",
      "",
      "Graph minors IV: Widths of trees and well-quasi-ordering",
      "Graph minors: A survey",
    ],
  ],
])("lines are documents: %j", async (lines) => {
  const { texts, guessed } = await readPasted(lines.join("\n"));
  expect(texts).toEqual(lines.map((line) => line.trim()).filter(Boolean));
  expect(guessed.split).toBe("line");
});

test("hard-wrapped paragraphs are documents, unless lines are chosen", async () => {
  const paragraphs = [0, 10].map((first) => wrap(createSentences(3, first).join(" ")));
  const text = paragraphs.join("\n \n");
  const { texts, ids, guessed } = await readPasted(text);
  expect([texts, ids, guessed.split]).toEqual([paragraphs, ["d1", "d2"], "paragraph"]);
  expect((await readPasted(text, { split: "line" })).texts).toEqual(
    paragraphs.join("\n").split("\n"),
  );
});

test.each([3, 30])("%i sentences on one line are as many documents", async (count) => {
  expect((await readPasted(createSentences(count).join(" "))).texts).toEqual(
    createSentences(count),
  );
});

test("one hard-wrapped paragraph is split by sentence, not by line", async () => {
  expect((await readPasted(wrap(createSentences(7).join(" ")))).texts).toHaveLength(7);
});

test.each([
  ["on one line", createSentences(900).join(" ")],
  ["wrapped, without paragraphs", wrap(createSentences(900).join(" "))],
  [
    "with dialogue",
    Array.from(
      { length: 90 },
      (_, n) => `${wrap(createSentences(10, 10 * n).join(" "))}\n\n“Aye.”`,
    ).join("\n\n"),
  ],
  [
    "with chapters",
    Array.from(
      { length: 90 },
      (_, n) => `Chapter ${n}\n${createSentences(10, 10 * n).join(" ")}`,
    ).join("\n"),
  ],
])("a book %s becomes passages", async (_, book) => {
  const { documents, texts, guessed } = await readFiles({ "Whale.txt": book });
  expect(guessed).toMatchObject({ split: "passage", passageWords: 100 });
  expect(documents[2]).toMatchObject({ id: "Whale §3", source: "Whale", position: 2 });
  expect(texts.join(" ").split(/\s+/)).toEqual(book.split(/\s+/));
});

test("many abstracts between blank lines stay whole", async () => {
  const abstracts = Array.from({ length: 200 }, (_, n) =>
    createSentences(8 + (n % 9), n).join(" "),
  );
  expect((await readPasted(abstracts.join("\n\n"))).texts).toEqual(abstracts);
});

test("several files are a document each, unless they are too few or too long for that", async () => {
  const files = (count, text) => Array.from({ length: count }, (_, n) => [`f${n}.txt`, text]);
  expect((await readFiles(files(3, "A:\tHello\nB:\tGoodbye"))).ids).toEqual(["f0", "f1", "f2"]);
  expect((await readFiles(files(2, "one\ntwo"))).ids).toEqual(["f0 §1", "f0 §2", "f1 §1", "f1 §2"]);
  expect((await readFiles(files(4, createSentences(300).join(" ")))).guessed.split).toBe("passage");
});

test("the segments of a row keep its id and metadata", async () => {
  const { documents } = await readCsv(`id,year,text\nx,1990,${createSentences(4).join(" ")}`, {
    split: "passage",
    passageWords: 20,
  });
  expect(documents[1]).toEqual({
    id: "x §2",
    text: createSentences(2, 2).join(" "),
    metadata: { year: 1990 },
    source: "x",
    position: 1,
  });
});

test("a repeated line is reported with its line", async () => {
  expect((await readPasted("\ncat\ndog\n\ncat\nowl")).problems).toEqual([["duplicate", 5]]);
});
