import { strFromU8, unzipSync } from "fflate";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { buildSpace } from "../../engine/space/build-space.ts";
import { cosine } from "../../engine/space/vectors.ts";
import { readCorpus } from "../read-corpus.ts";
import { exportFiles } from "./export-files.ts";
import { toMatrixMarket } from "./matrix.ts";
import { methodsParagraph } from "./methods.ts";
import { packFiles } from "./pack.ts";

// The counts, with rows cat, dog and fish:  2 0 0 1 / 1 1 0 0 / 0 3 0 1
const documents = [
  { id: "=1+1", text: "cat cat dog", metadata: { note: "-x\ty\n\nz", year: -44 } },
  { id: 'two "words",\n東京', text: "dog fish fish fish", metadata: { note: "@home" } },
  { id: "empty", text: "the" },
  { id: "+C++", text: "cat fish", metadata: { id: "007" } },
];
const space = await buildSpace(documents, { weighting: "raw", k: 2 });

const exportTexts = (request, from = space) =>
  Object.values(exportFiles(from, request)).map((chunks) => [...chunks].join(""));
const parseRows = (csv) => Papa.parse(csv, { skipEmptyLines: true }).data;
const splitLines = (text) => text.split("\n").slice(0, -1);

test("Matrix Market is coordinate real general, counted from 1, with a label a line", () => {
  const [matrix, terms, ids] = exportTexts({ format: "matrix-market" });
  expect(matrix).toBe(
    "%%MatrixMarket matrix coordinate real general\n3 4 6\n1 1 2\n2 1 1\n2 2 1\n3 2 3\n1 4 1\n3 4 1\n",
  );
  expect(toMatrixMarket(space)).toBe(matrix);
  expect(terms).toBe("cat\ndog\nfish\n");
  expect(splitLines(ids)).toEqual(["=1+1", 'two "words", 東京', "empty", "+C++"]);
});

test("SVDLIBC text gives each column's count and its pairs, counted from 0", () => {
  expect(exportTexts({ format: "svdlibc" })[0]).toBe(
    "3 4 6\n2\n0 2\n1 1\n2\n1 1\n2 3\n0\n2\n0 1\n2 1\n",
  );
});

test("a term of weight zero is in the counts, but gives no entry in the weighted matrix", async () => {
  const weighting = { local: "count", global: "idf", unitLength: false };
  const weighted = await buildSpace(["sea ship", "sea whale whale"], { weighting });
  expect(splitLines(toMatrixMarket(weighted)).slice(1)).toEqual([
    "3 2 2",
    `2 1 ${Math.LN2}`,
    `3 2 ${2 * Math.LN2}`,
  ]);
  expect(splitLines(toMatrixMarket(weighted, { values: "counts" }))[1]).toBe("3 2 4");
});

test("the matrix as CSV is a grid that opens again as the same matrix", async () => {
  const [csv] = exportTexts({ format: "matrix-csv" });
  expect(parseRows(csv)).toEqual([
    ["term", "'=1+1", 'two "words",\n東京', "empty", "'+C++"],
    ["cat", "2", "0", "0", "1"],
    ["dog", "1", "1", "0", "0"],
    ["fish", "0", "3", "0", "1"],
  ]);
  const read = await readCorpus([{ name: "matrix.csv", bytes: new TextEncoder().encode(csv) }]);
  expect(toMatrixMarket(await buildSpace(read.documents, { weighting: "raw" }))).toBe(
    toMatrixMarket(space),
  );
});

test("a matrix wider than a spreadsheet has a line for each cell that is not zero", async () => {
  const texts = Array.from({ length: 16_384 }, (_, index) => (index % 2 ? "cat cat" : "dog"));
  const rows = parseRows(
    exportTexts({ format: "matrix-csv", values: "counts" }, await buildSpace(texts))[0],
  );
  expect(rows).toHaveLength(1 + 16_384);
  expect(rows.slice(0, 3)).toEqual([
    ["term", "document", "count"],
    ["dog", "1", "1"],
    ["cat", "2", "2"],
  ]);
});

test("in CSV, text that starts like a formula stays text, and numbers stay numbers", () => {
  const rows = parseRows(exportTexts({ format: "vectors-csv", side: "documents" })[0]);
  expect(rows.map((cells) => cells.slice(0, 4))).toEqual([
    ["id", "note", "year", "id (2)"],
    ["'=1+1", "'-x\ty\n\nz", "-44", ""],
    ['two "words",\n東京', "'@home", "", ""],
    ["empty", "", "", ""],
    ["'+C++", "", "", "007"],
  ]);
  expect(rows[3].slice(4)).toEqual(["", ""]);
  const numbers = [1, 2, 4].flatMap((row) => rows[row].slice(4).map(Number));
  expect(numbers.filter(Number.isFinite)).toHaveLength(6);
  expect(Math.min(...numbers)).toBeLessThan(0);
});

test.each([
  { k: 3 },
  { k: 2, method: "document" },
  { k: 3, method: "context", wordLengths: "equalised", lengthRemedy: "centre" },
])("exported vectors have the space's cosines under %o", (querySettings) => {
  const adjusted = space.with(querySettings);
  const exportVectors = (itemKind) =>
    splitLines(exportTexts({ format: "projector", side: itemKind }, adjusted)[0]).map((line) =>
      line.split("\t").map(Number),
    );
  const [[first, second], [cat, dog]] = ["documents", "terms"].map(exportVectors);
  expect(first).toHaveLength(querySettings.k);
  expect(cosine(first, second)).toBeCloseTo(
    adjusted.similarity(documents[0].text, documents[1].text),
    5,
  );
  expect(cosine(cat, dog)).toBeCloseTo(adjusted.similarity("cat", "dog"), 5);
});

test("Projector metadata has a header only with several columns, and one line for each vector", () => {
  expect(exportTexts({ format: "projector", side: "terms" })[1]).toBe("cat\ndog\nfish\n");
  const [vectors, metadata] = exportTexts({ format: "projector", side: "documents" });
  expect(splitLines(vectors)).toHaveLength(3);
  expect(splitLines(metadata)).toEqual([
    "id\tnote\tyear\tid (2)",
    "=1+1\t-x y z\t-44\t",
    'two "words", 東京\t@home\t\t',
    "+C++\t\t\t007",
  ]);
});

test("word2vec text counts its rows, and no word has a space or comes twice", async () => {
  const ids = ["a b", "a_b", "c\nd", "empty"];
  const named = await buildSpace(
    documents
      .with(2, documents[3])
      .with(3, documents[2])
      .map(({ text }, index) => ({ id: ids[index], text })),
    { k: 2 },
  );
  const [header, ...rows] = splitLines(
    exportTexts({ format: "word2vec", side: "documents" }, named)[0],
  );
  expect(header).toBe("3 2");
  expect(rows.map((row) => row.split(" ").slice(0, -2))).toEqual([["a_b"], ["a_b_(2)"], ["c_d"]]);
});

test("the vocabulary lists dropped words, and with stemming the words that count as each", async () => {
  const stemmed = await buildSpace(["The ships ship", "Ship 7 sails"], {
    stemming: "english",
    weighting: "raw",
  });
  expect(parseRows(exportTexts({ format: "vocabulary" }, stemmed)[0]).slice(1)).toEqual([
    ["sails", "1", "1", "1", "", "sails"],
    ["ship", "3", "2", "1", "", "ship ships"],
    ["the", "1", "1", "", "stop word", "the"],
    ["7", "1", "1", "", "number", "7"],
  ]);
});

test("several files are packed as a zip, in blocks", () => {
  const lines = Array.from({ length: 30_000 }, (_, index) => `東京 ${index}\n`);
  const { extension, blocks } = packFiles({ "a.txt": lines, "b.txt": [] });
  const all = [...blocks];
  expect(extension).toBe(".zip");
  expect(Math.max(...all.map(({ length }) => length))).toBeLessThan(100_000);
  const files = unzipSync(Buffer.concat(all));
  expect([files["a.txt"], files["b.txt"]].map((bytes) => strFromU8(bytes))).toEqual([
    lines.join(""),
    "",
  ]);
});

test("the methods paragraph changes with every setting", async () => {
  const changes = {
    stopWords: "french",
    extraStopWords: ["whale"],
    excludedTerms: ["whale"],
    stemming: "english",
    keepCase: true,
    keepNumbers: true,
    minDocuments: 2,
    maxDocumentShare: 0.9,
    maxTerms: 50,
    weighting: "gensim",
    dimensions: 2,
    k: 1,
    method: "context",
    wordLengths: "equalised",
    lengthRemedy: "centre",
  };
  const original = await buildSpace(documents, { k: 2, minDocuments: 1, maxTerms: 99 });
  expect(Object.keys(changes).sort()).toEqual(Object.keys(original.settings).sort());
  for (const [name, value] of Object.entries(changes)) {
    const changed = await buildSpace(documents, { ...original.settings, [name]: value });
    expect(methodsParagraph(changed), name).not.toBe(methodsParagraph(original));
  }
});
