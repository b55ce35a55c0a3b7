import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { getLanguageSegments } from "../../engine/methods/languages/segments.ts";
import { readLanguages } from "./read-languages.ts";

const en = [
  "The cat sleeps, as ever.",
  '"Run," she said.',
  "A dog barks at the moon all night.",
  "Rain.",
];
const de = [
  "Die Katze schläft, wie immer.",
  "„Lauf“, sagte sie.",
  "Ein Hund bellt die ganze Nacht den Mond an.",
  "Regen.",
];
const expected = en.map((text, index) => ({ English: text, German: de[index] }));

const createFiles = (contents) =>
  Object.entries(contents).map(([name, text]) => ({
    name,
    bytes: typeof text === "string" ? strToU8(text) : text,
  }));
const read = (contents, options = {}) => readLanguages(createFiles(contents), options);
const getError = (contents, options = {}) =>
  read(contents, options).then(
    () => expect.unreachable(),
    (error) => error,
  );
const getTexts = ({ documents }) =>
  documents.map((entry) =>
    Object.fromEntries(
      getLanguageSegments(entry).map((segment) => [segment.language, segment.text]),
    ),
  );
const quote = (cell) => `"${cell.replaceAll('"', '""')}"`;
const toCsv = (rows, separator = ",") =>
  rows.map((row) => row.map(quote).join(separator)).join("\r\n");
const toJsonl = (records) => records.map((record) => JSON.stringify(record)).join("\n");
const withIds = (texts) => texts.map((text, index) => ({ id: `s${index}`, text }));
const pairs = en.map((text, index) => [text, de[index]]);

test.each(
  Object.entries({
    "a line each": { "en.txt": en.join("\n"), "de.txt": `\ufeff${de.join("\r\n")}\r\n\r\n` },
    "codes for extensions": { "news.de-en.en": en.join("\n"), "news.de-en.de": de.join("\n") },
    "one file double-spaced": { "English.txt": en.join("\n\n"), "German.txt": de.join("\n") },
    "blank lines in the same places": {
      "a_en.txt": en.toSpliced(2, 0, "").join("\n"),
      "a_de.txt": de.toSpliced(2, 0, " ").join("\n"),
    },
    "ids in another order": {
      "en.jsonl": toJsonl(withIds(en)),
      "de.csv": toCsv([["id", "text"], ...withIds(de).map(Object.values).reverse()]),
    },
    "columns beside an id and a year": {
      "t.csv": toCsv(
        [["id", "year", "en", "de"], ...pairs.map((row, index) => [`${index}`, "2001", ...row])],
        ";",
      ),
    },
    "pasted cells": {
      Pasted: ["English\tGerman", ...pairs.map((row) => row.join("\t"))].join("\n"),
    },
    "nested JSON": {
      "t.jsonl": toJsonl(pairs.map(([a, b]) => ({ translation: { en: a, de: b } }))),
    },
    "a language column": {
      "t.jsonl": toJsonl(
        Object.entries({ en, de }).flatMap(([lang, all]) =>
          withIds(all).map((entry) => ({ ...entry, lang })),
        ),
      ),
    },
    "a folder for each language": {
      "all.zip": zipSync(
        Object.fromEntries(
          Object.entries({ en, de }).flatMap(([directory, all]) =>
            all.map((text, index) => [`${directory}/${index}.txt`, strToU8(text)]),
          ),
        ),
      ),
    },
  }),
)("the same pairs come from %s", async (_, contents) => {
  expect(getTexts(await read(contents))).toEqual(expected);
});

test("a table without a header keeps its first row, and its columns can be named", async () => {
  const languages = [
    ["Column 1", "English"],
    ["Column 2", "German"],
  ];
  expect(getTexts(await read({ "t.csv": toCsv(pairs) }, { languages }))).toEqual(expected);
});

test("a list of words has a header if it names languages", async () => {
  const result = await read({ "t.tsv": "en\tru\ndog\tсобака\ncat\tкошка" });
  expect(getTexts(result)).toEqual([
    { English: "dog", Russian: "собака" },
    { English: "cat", Russian: "кошка" },
  ]);
});

test("wrapped text is aligned by its paragraphs", async () => {
  const wrap = (texts, words) =>
    texts
      .map((text) =>
        `${text} and so on and on it goes.`.replace(
          new RegExp(`((?:\\S+ ){${words}}\\w+) `),
          "$1\n",
        ),
      )
      .join("\n\n");
  const result = await read({
    "en.txt": wrap(en, 4),
    "de.txt": wrap(de, 4).replace("so on", "so\non"),
  });
  expect([result.alignedBy, result.documents.length]).toEqual(["paragraph", 4]);
});

test("a stray blank line is named, and can be skipped", async () => {
  const contents = { "en.txt": en.join("\n"), "de.txt": de.toSpliced(1, 0, "").join("\n") };
  const { message, remedies } = await getError(contents);
  expect(message).toMatch(/^Line 2 of “de.txt” is blank, where “en.txt” has a text/);
  expect(getTexts(await read(contents, remedies[0].change))).toEqual(expected);
});

test("blank lines that leave the counts equal still stop the reading", async () => {
  const contents = { "en.txt": en.with(0, "").join("\n"), "de.txt": de.with(2, "").join("\n") };
  expect((await getError(contents)).message).toMatch(/^Line 1 of “en.txt” is blank/);
  expect(getTexts(await read(contents, { blankLines: "missing" }))).toEqual([
    { German: de[0] },
    expected[1],
    { English: en[2] },
    expected[3],
  ]);
});

test("a blank row of a one-column table is a blank line too", async () => {
  const column = (texts) => ["text", ...texts.map((text) => text && quote(text))].join("\n");
  const contents = { "en.csv": column(en.with(1, "")), "de.csv": column(de.with(2, "")) };
  expect((await getError(contents)).message).toMatch(/^Line 3 of “en.csv” is blank/);
});

test("unequal counts are named with the line where the files diverge", async () => {
  const lines = Array.from(
    { length: 40 },
    (_, index) => `${"Word ".repeat(1 + ((index * 7) % 11))}ends.`,
  );
  const contents = { "en.txt": lines.join("\n"), "de.txt": lines.toSpliced(24, 1).join("\n") };
  expect((await getError(contents)).message).toBe(
    "“en.txt” has 40 lines and “de.txt” has 39 lines, so they cannot be paired by position. Judging by text lengths, they diverge near line 25 of “en.txt”.",
  );
  const unaligned = await read(contents, { align: "none" });
  expect(getTexts(unaligned).map((texts) => Object.keys(texts).join())).toEqual([
    ...Array(40).fill("English"),
    ...Array(39).fill("German"),
  ]);
});

test("a missing id or an empty cell shifts nothing, and is reported", async () => {
  const byId = {
    "en.jsonl": toJsonl(withIds(en)),
    "de.jsonl": toJsonl(withIds(de).toSpliced(1, 1)),
  };
  const byRow = { "t.csv": toCsv([["en", "de"], ...pairs.with(1, [en[1], ""])]) };
  for (const result of [await read(byId), await read(byRow)]) {
    expect(getTexts(result)).toEqual(expected.with(1, { English: en[1] }));
    expect(result.notes.join()).toMatch(/^German is missing for 1 text of 4/);
  }
});

const toNumberedJsonl = (texts) => toJsonl(texts.map((text, id) => ({ id, text })));

test.each([
  [
    { "en.jsonl": toNumberedJsonl(en), "de.jsonl": toNumberedJsonl(de.slice(1)) },
    /ids are only row numbers/,
  ],
  [
    { "en.jsonl": toNumberedJsonl(en), "de.jsonl": toJsonl(withIds(de)) },
    /None of the 4 ids of “en.jsonl”/,
  ],
  [
    { "en.jsonl": toJsonl(withIds(en)), "de.jsonl": toJsonl([...withIds(de), ...withIds(de)]) },
    /Lines 1 and 5 of “de.jsonl” both have the id “s0”/,
  ],
  [
    { "en.jsonl": toNumberedJsonl(en), "de.jsonl": `${toNumberedJsonl(de)}\n{"id` },
    /“de.jsonl”: Line 5/,
  ],
  [
    { "t.csv": "en,de\nA cat.,Eine Katze.\nYes, sir.,Ja, Herr.\nA dog.,Ein Hund." },
    /Line 3: The row has 4 cells, not 2/,
  ],
  [{ "en.txt": en.join("\n") }, /only one language/],
  [{ "en.txt": en.join("\n"), "de.txt": "" }, /“de.txt”: It holds no text/],
  [{ "en.txt": en.join("\n"), "de.png": "x" }, /“de.png”/],
])("ambiguous input is rejected with its cause: %#", async (contents, cause) => {
  expect((await getError(contents)).message).toMatch(cause);
});

test("a file in another encoding is named, and its suggested fix applies only to it", async () => {
  const contents = { "de.txt": "Grüße.\nTee.", "fr.txt": Buffer.from("Salut.\nThé.", "latin1") };
  const { message, remedies } = await getError(contents);
  expect(message).toMatch(/^“fr.txt”: Its bytes are not UTF-8/);
  expect(getTexts(await read(contents, remedies[0].change))).toEqual([
    { German: "Grüße.", French: "Salut." },
    { German: "Tee.", French: "Thé." },
  ]);
});
