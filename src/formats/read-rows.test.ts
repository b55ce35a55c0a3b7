import { expect, test } from "vitest";
import { readRows } from "./read-rows.ts";
import { openFile } from "./rows/open-file.ts";
import { makeDocx, makePdf, makeXlsx } from "./testing/make-files.ts";
import { getInputError } from "./testing/read.ts";

const createFile = (name, data) => ({
  name,
  bytes: typeof data === "string" ? new TextEncoder().encode(data) : data,
});
const parseRows = async (input, options) => (await readRows(input, options)).rows;
const getErrorMessage = async (promise) => (await getInputError(promise)).message;

const PAIRS = [
  ["year", "date", "6.77"],
  ["tiger", "cat", "7.35"],
];

test.each([
  ["tabs", "year\tdate\t6.77\ntiger\tcat\t7.35\n"],
  ["commas and blank rows", "\r\nyear,date,6.77\r\n,,\r\ntiger,cat,7.35"],
  ["commas with spaces", "year, date, 6.77\ntiger, cat, 7.35"],
  ["spaces", " year  date 6.77\ntiger cat 7.35"],
  ["a header", "Word 1;Word 2;Human (mean)\nyear;date;6.77\ntiger;cat;7.35"],
  ["a title above the header", "My ratings\nword1,word2,score\nyear,date,6.77\ntiger,cat,7.35"],
  ["comments", "# From a study\n# a\tb\tc\nyear\tdate\t6.77\ntiger\tcat\t7.35"],
  ["Excel's separator line", "\ufeffsep=;\nyear;date;6.77\ntiger;cat;7.35"],
  ["JSON Lines", '{"a":"year","b":"date","r":6.77}\n{"a":"tiger","b":"cat","r":7.35}'],
])("rated pairs with %s read as the clean ones", async (_, text) => {
  const options = { fewestColumns: 3, names: /^(word|score)/i };
  expect(await parseRows(text, options)).toEqual(PAIRS);
  expect(await parseRows(createFile("pairs.csv", text), options)).toEqual(PAIRS);
});

test("a tab within one cell does not split a comma-separated file", async () => {
  expect(await parseRows("name,grade,answer\nA,7,Rain\tfalls\nB,3,It snows\nC,5,Fog")).toEqual([
    ["A", "7", "Rain\tfalls"],
    ["B", "3", "It snows"],
    ["C", "5", "Fog"],
  ]);
});

test("a decimal comma stays in its cell", async () => {
  for (const text of ["a;b;7,5\nc;d;2,25", "a b 7,5\nc d 2,25", "a; b; 7,5\nc; d; 2,25"]) {
    expect((await parseRows(text, { fewestColumns: 3 })).map((row) => row[2])).toEqual([
      "7,5",
      "2,25",
    ]);
  }
});

test("a workbook gives its cells, and names the sheet that was left", async () => {
  const sheets = {
    A: [["note"]],
    B: [["w1", "w2", "score"], ["year", "date", 6.77], PAIRS[1]],
  };
  const workbook = createFile("pairs.xlsx", makeXlsx(sheets));
  expect(await readRows(workbook)).toMatchObject({ columns: ["w1", "w2", "score"], rows: PAIRS });
  expect((await openFile(workbook)).notes[0].message).toContain("“A” is not read");
});

test("questions keep any number of distractors, and their first row", async () => {
  const text = "title, heading, dog\nbig, large, red, wet, old\nfast, quick, sad";
  const { rows, hasHeader } = await readRows(text, { fewestColumns: 3, ragged: true });
  expect(hasHeader).toBe(false);
  expect(rows[1]).toEqual(["big", "large", "red", "wet", "old"]);
  expect(rows[2]).toEqual(["fast", "quick", "sad", "", ""]);
});

test.each([
  "Plants need light, water and air,7\nThey eat soil,2\nNo idea,",
  "Plants need light, water and air, 7\nThey eat soil, 2\nNo idea",
  'answer,grade\n"Plants need light, water and air",7\nThey eat soil,2\nNo idea,',
  "answer, grade\nPlants need light, water and air, 7\nThey eat soil, 2\nNo idea",
  "Plants need light, water and air\t7\nThey eat soil\t2\nNo idea",
])("the commas of prose stay in their cell: %j", async (text) => {
  expect(await parseRows(text, { names: /^grade/ })).toEqual([
    ["Plants need light, water and air", "7"],
    ["They eat soil", "2"],
    ["No idea", ""],
  ]);
});

test("a spaced header keeps its columns apart", async () => {
  const text = "name, answer, grade\nAnn, They eat soil, 2\nBo, They need light, 7";
  expect((await parseRows(text))[0]).toEqual(["Ann", "They eat soil", "2"]);
});

test("prose alone is a row a line, or a paragraph, whatever file it comes in", async () => {
  const lines = ["Dunno", "Plants need light, and water too.", "They eat soil, I think, or air."];
  const expected = lines.map((line) => [line]);
  expect(await parseRows(lines.join("\n"))).toEqual(expected);
  expect(await parseRows(createFile("a.docx", makeDocx(lines)))).toEqual(expected);
  expect(await parseRows(createFile("a.xlsx", makeXlsx({ A: expected })))).toEqual(expected);
});

test("a single column keeps a first row that only resembles a header, and its quotes", async () => {
  const lines = ["No answer", '"Rain" is water', '"All quoted."'];
  expect(await parseRows(lines.join("\n"), { names: /answer$/ })).toEqual(
    lines.map((line) => [line]),
  );
  expect(await parseRows('Answer\n"One,\ntwo"\nThree')).toEqual([["One,\ntwo"], ["Three"]]);
});

test("short prose between tight commas stays whole", async () => {
  expect(await parseRows("name,answer,grade\nAnn,It rises, cools, falls,7\nBo,It rains,3")).toEqual(
    [
      ["Ann", "It rises, cools, falls", "7"],
      ["Bo", "It rains", "3"],
    ],
  );
});

test("aligned columns are named by their header, and a cell keeps its line break", async () => {
  const text =
    'English\tGerman\n"All are\nborn free."\tAlle sind frei geboren.\nWe are all equal.\t';
  expect(await readRows(text)).toEqual({
    columns: ["English", "German"],
    rows: [
      ["All are\nborn free.", "Alle sind frei geboren."],
      ["We are all equal.", ""],
    ],
    lines: [2, 4],
    hasHeader: true,
  });
});

test("an error names the line", async () => {
  expect(await getErrorMessage(readRows("a,b,1\n\nc,d\ne,f,2", { fewestColumns: 3 }))).toMatch(
    /^Line 3/,
  );
  expect(await getErrorMessage(readRows("answer,n\nIt is so,7,5\nNo,2"))).toMatch(
    /^Line 2.*3 cells/,
  );
  expect(await getErrorMessage(readRows('a,1\n"b,2\nc,3'))).toContain("line 2");
  expect(await getErrorMessage(readRows('{"a":1}\n{"a":\n{"a":3}'))).toMatch(/^Line 2/);
});

test("a file that cannot be used says why", async () => {
  expect(await getErrorMessage(openFile(createFile("a.png", "x")))).toContain(".png are not read");
  expect(await getErrorMessage(openFile(createFile("a.csv", " \n")))).toBe("It holds no text.");
  expect(await getErrorMessage(openFile(createFile("a.xlsx", "not a workbook")))).toContain(
    "damaged",
  );
  expect(await getErrorMessage(readRows("a\n".repeat(20_001)))).toContain("the limit is 20,000");
  expect(await getErrorMessage(readRows("a".repeat(2_000_001)))).toContain(
    "the limit is 2,000,000",
  );
  const latin = createFile("a.csv", Uint8Array.of(0x63, 0x61, 0x66, 0xe9));
  const [{ change }] = (await getInputError(openFile(latin))).remedies;
  expect((await openFile(latin, change)).text).toBe("café");
});

test("as prose, a PDF gives its text and a table its text column", async () => {
  const readProse = async (...input) =>
    (await openFile(createFile(...input), { prose: true })).text;
  expect(await readProse("a.pdf", makePdf([["The ﬁnal word."]]))).toBe("The final word.");
  expect(await readProse("a.csv", "id,text\n1,One two.\n2,Three.")).toBe("One two.\n\nThree.");
});

test("no text gives no rows", async () => {
  expect(await readRows(" \n", { fewestColumns: 3 })).toMatchObject({ columns: [], rows: [] });
});
