import { strToU8 } from "fflate";
import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { getLanguageSegments } from "../../engine/methods/languages/segments.ts";
import { createRandom, toShuffled } from "../../engine/random.ts";
import { loadExample } from "../../examples/load-example.ts";
import { readLanguages } from "./read-languages.ts";

const documents = await loadExample("human-rights", (path) => readFile(`public/${path}`, "utf8"));
/** The Declaration's 50 paragraphs in each of nine languages. */
const [english, ...translations] = getLanguageSegments(documents[0]).map((_, language) =>
  documents.map((document) => getLanguageSegments(document)[language].text.replaceAll("\n", " ")),
);
const [german] = translations;

const read = (contents, options) =>
  readLanguages(
    Object.entries(contents).map(([name, lines]) => ({ name, bytes: strToU8(lines.join("\n")) })),
    options,
  );
const readLines = (lines, options) => read({ "en.txt": english, "xx.txt": lines }, options);
const toCsv = (rows) =>
  rows.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join());
const getPairs = (joined) =>
  joined.documents.map((entry) => getLanguageSegments(entry).map(({ text }) => text));
const expectedPairs = english.map((text, index) => [text, german[index]]);

test("aligned files are accepted in any language", async () => {
  for (const lines of translations) expect((await readLines(lines)).documents).toHaveLength(50);
});

test.each([3, 20, 40])(
  "dropping line %i and appending one is named in every language",
  async (line) => {
    for (const lines of translations) {
      const { message } = await readLines([...lines.toSpliced(line - 1, 1), lines[0]]).catch(
        (error) => error,
      );
      expect(message).toMatch(/“xx.txt” appear 1 line earlier/);
      expect(Math.abs(Number(/line (\d+)/.exec(message)[1]) - line)).toBeLessThanOrEqual(2);
    }
  },
);

test("inserted lines and a shuffled file are named, and the pairs can be kept", async () => {
  const inserted = german.toSpliced(10, 0, "Kapitel.", "Zwei.").slice(0, 50);
  await expect(readLines(inserted)).rejects.toThrow(/line 11 .* appear 2 lines later/);
  const lines = toShuffled(german, createRandom(1));
  const { message, remedies } = await readLines(lines).catch((error) => error);
  expect(message).toMatch(/misaligned from about line 1 .* unrelated/);
  expect((await readLines(lines, remedies[0].change)).documents).toHaveLength(50);
});

test("a shifted column of one table is named with the line of the file", async () => {
  const shifted = [...german.toSpliced(19, 1), german[0]];
  const rows = [["en", "de"], ...english.map((text, index) => [text, shifted[index]])];
  await expect(read({ "t.csv": toCsv(rows) })).rejects.toThrow("line 21");
});

test.each([
  ["Segment", "Segment", (index) => `S${index}`],
  ["Segment", "Segment", (index) => `${index + 1}`],
  ["Reference", "Referenz", (index) => `a.${index}`],
  ["id", "Segment", (index) => `S${index}`],
])(
  "tables keyed by %s and %s pair by key in any order: %#",
  async (firstName, secondName, getKey) => {
    const getRows = (texts) => texts.map((text, index) => [getKey(index), text]);
    const joined = await read({
      "en.csv": toCsv([[firstName, "Text"], ...getRows(english)]),
      "de.csv": toCsv([[secondName, "Text"], ...toShuffled(getRows(german), createRandom(2))]),
    });
    expect(getPairs(joined)).toEqual(expectedPairs);
  },
);

test("a key takes precedence over row numbers", async () => {
  const getRows = (texts) => texts.map((text, index) => [`S${index}`, text]);
  const toTable = (rows) =>
    toCsv([["id", "Segment", "Text"], ...rows.map((row, index) => [`${index}`, ...row])]);
  const joined = await read({
    "en.csv": toTable(getRows(english)),
    "de.csv": toTable(getRows(german).toReversed()),
  });
  expect(getPairs(joined)).toEqual(expectedPairs);
});
