import { expect, test } from "vitest";
import { readCsv, getInputError } from "../testing/read.ts";

test("the prose column is the text and the rest is metadata", async () => {
  const { documents } = await readCsv(
    "id,year,Speech\n007,1990,We shall build roads\n008,1991,Taxes fall",
  );
  expect(documents[0]).toMatchObject({
    id: "007",
    text: "We shall build roads",
    metadata: { year: 1990 },
  });
});

test("several columns can be the text", async () => {
  const table =
    "title,abstract\nOn cats,Cats purr when they are content\nOn dogs,Dogs bark at night";
  const { ids, texts, metadata } = await readCsv(table);
  expect([ids[1], texts[1], metadata[1]]).toEqual([
    "d2",
    "Dogs bark at night",
    { title: "On dogs" },
  ]);
  const both = await readCsv(table, { textColumns: ["title", "abstract"] });
  expect([both.texts[1], both.metadata[1]]).toEqual(["On dogs\n\nDogs bark at night", {}]);
});

test("a header is found by its contrast with the rows, whatever its words", async () => {
  const survey = await readCsv(
    "Zeitstempel,Was hat Ihnen am Kurs gefallen?\n01.02.2024,Die Beispiele\n02.02.2024,Das Tempo war gut",
  );
  expect(survey.texts).toEqual(["Die Beispiele", "Das Tempo war gut"]);
});

test.each([
  "doc1,Hi\ndoc2,a much longer row of prose\ndoc3,another long row of prose",
  "good,Hi\nbad,a much longer row of prose\ngood,another long row of prose",
])("a first row that is like the others is a document", async (table) => {
  expect((await readCsv(table)).texts[0]).toBe("Hi");
});

test("a long link or a repeated label is not the text", async () => {
  const row = (n, words) =>
    `https://example.org/a/long/path/to/page/${n},Department of Animal Studies,${words}`;
  const table = [
    "link,unit,note",
    row(1, "cats purr softly"),
    row(2, "dogs bark loudly"),
    row(3, "birds sing"),
  ];
  expect((await readCsv(table.join("\n"))).guessed.textColumns).toEqual(["note"]);
});

test.each([
  [
    ["1990", "-2.5", ""],
    [1990, -2.5, undefined],
  ],
  [
    ["007", "12"],
    ["007", "12"],
  ],
  [
    ["1,5", "2"],
    ["1,5", "2"],
  ],
  [
    ["1.234", "980"],
    ["1.234", "980"],
  ],
  [
    ["1.1", "1.10"],
    ["1.1", "1.10"],
  ],
  [
    ["01/02/2024", "2024-02-01"],
    ["01/02/2024", "2024-02-01"],
  ],
  [
    ["12345678901234567890", "1"],
    ["12345678901234567890", "1"],
  ],
  [
    ["3", "n/a"],
    ["3", "n/a"],
  ],
])("the values %j become %j", async (cells, values) => {
  const { metadata } = await readCsv(
    `text;value\n${cells.map((cell) => `some words;${cell}`).join("\n")}`,
  );
  expect(metadata.map(({ value }) => value)).toEqual(values);
});

test("any name can be a column's, even twice", async () => {
  const { metadata } = await readCsv("text,__proto__,constructor,x,x\nsome words,a,b,c,d");
  expect(Object.entries(metadata[0])).toEqual([
    ["__proto__", "a"],
    ["constructor", "b"],
    ["x", "c"],
    ["x (2)", "d"],
  ]);
});

test("rows with one id, or none, are kept, renamed and reported", async () => {
  const { ids, problems } = await readCsv(
    "id,text\na,cats purr\na,dogs bark\na (2),birds sing\n,fish swim",
  );
  expect(ids).toEqual(["a", "a (3)", "a (2)", "d4"]);
  expect(problems).toEqual([
    ["renamed", 3],
    ["renamed", 5],
  ]);
});

test("a repeating user_id is metadata", async () => {
  const { ids, metadata } = await readCsv("user_id,text\n7,cats purr\n7,dogs bark");
  expect([ids, metadata[1]]).toEqual([["d1", "d2"], { user_id: 7 }]);
});

test("empty and repeated rows keep their position and are reported", async () => {
  const { texts, metadata, problems } = await readCsv("text,n\ncat dog,1\n,2\ncat dog,3");
  expect(texts).toEqual(["cat dog", "", "cat dog"]);
  expect(metadata).toEqual([{ n: 1 }, { n: 2 }, { n: 3 }]);
  expect(problems).toEqual([
    ["empty", 3],
    ["duplicate", 4],
  ]);
});

test("a chosen column that is not there is named, with a suggested fix", async () => {
  const table = "id,text\n1,cats purr";
  const { message, remedies } = await getInputError(readCsv(table, { textColumns: ["body"] }));
  expect(message).toContain("no column “body”");
  expect((await readCsv(table, remedies[0].change)).texts).toEqual(["cats purr"]);
});

test("a table that is too wide is rejected", async () => {
  expect((await getInputError(readCsv("word,".repeat(3000)))).message).toContain("2,000 columns");
});

test("a header without rows is reported", async () => {
  expect((await getInputError(readCsv("id,text\n"))).message).toContain("a header but no rows");
});
