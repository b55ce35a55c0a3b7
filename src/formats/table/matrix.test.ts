import { describe, expect, test } from "vitest";
import { readCsv, readPasted, readFiles, getInputError } from "../testing/read.ts";

const getCounts = ({ documents }) => documents.map(({ id, termCounts }) => [id, termCounts]);

describe("a labelled matrix", () => {
  const expected = [
    [
      "d1",
      [
        ["C++", 2],
        ["The", 0.5],
      ],
    ],
    ["d2", [["moon", 1]]],
    [
      "d3",
      [
        ["C++", 1],
        ["moon", 3],
      ],
    ],
  ];

  test.each([
    ",d1,d2,d3\nC++,2,0,1\nmoon,0,1,3\nThe,0.5,0,0",
    "Exercise 3\n\nterm;d1;d2;d3\nC++;2;;1\nmoon;;1;3\nThe;0,5;;",
    "d1\td2\td3\nC++\t2\t0\t1\nmoon\t0\t1\t3\nThe\t.5\t0\t0",
    "     d1 d2 d3\nC++   2  0  1\nmoon  0  1  3\nThe 0.5  0  0",
    "C++,2,0,1\nmoon,0,1,3\nThe,0.5,0,0",
    "term, d1, d2, d3\nC++, 2, 0, 1\nmoon, 0, 1, 3\nThe, 0.5, 0, 0\nTotal, 2.5, 1, 4",
    ",Space,,Other\nterm,d1,d2,d3\nC++,2,0,1\nmoon,0,1,3\nThe,0.5,0,0",
    ",C++,moon,The\nd1,2,0,0.5\nd2,0,1,0\nd3,1,3,0",
  ])("is read with its labels as they are: %j", async (text) => {
    expect(getCounts(await readPasted(text))).toEqual(expected);
  });

  test("gives each document a text that lists its terms", async () => {
    expect((await readCsv(",a,b\ncat,2,0\ndog,1,1")).texts).toEqual(["cat ×2, dog", "dog"]);
  });

  test("can be transposed, or read as a table", async () => {
    const text = ",a,b\ncat,2,0\ndog,1,1";
    expect((await readCsv(text, { layout: "documents-by-terms" })).ids).toEqual(["cat", "dog"]);
    expect((await readCsv(text, { layout: "table" })).texts).toEqual(["cat", "dog"]);
  });

  test("adds up a term that is listed twice, and says so", async () => {
    const { documents, problems } = await readCsv(",a,b\ncat,2,0\ncat,1,1");
    expect([documents[0].termCounts, problems]).toEqual([[["cat", 3]], [["irregular", "a.csv"]]]);
  });

  test.each(["-1", "x", '"1,234"'])("rejects the count %s by its line", async (cell) => {
    const { message } = await getInputError(readCsv(`,a,b\ncat,2,0\ndog,1,${cell}\nowl,1,1`));
    expect(message).toMatch(/line 3 is not a count/);
  });

  test("is not seen in short texts with numbers beside them", async () => {
    expect((await readCsv("text,stars,year\ngreat,5,2020\nvery poor,1,2021")).texts).toEqual([
      "great",
      "very poor",
    ]);
  });
});

describe("Matrix Market", () => {
  const readMtx = (kind, body) =>
    readFiles({ "a.mtx": `%%MatrixMarket matrix ${kind}\n% note\n${body}` });
  const expected = [
    [
      "d1",
      [
        ["t1", 2],
        ["t2", 1.5],
      ],
    ],
    ["d2", [["t1", 1.5]]],
  ];

  test.each([
    ["coordinate real general", "2 2 3\n1 1 2\n2 1 1.5\n1 2 1.5e0\n"],
    ["coordinate real symmetric", "2 2 2\n1 1 2\n2 1 1.5"],
    ["array real general", "2 2\n2\n1.5\n1.5\n0"],
  ])("has terms as rows: %s", async (kind, body) => {
    expect(getCounts(await readMtx(kind, body))).toEqual(expected);
  });

  test.each([
    ["2 2 1\n0 1 2", "Line 4"],
    ["2 2 1\n1 1 -2", "line 4 is not a count"],
    ["2 2 3\n1 1 2", "declares 3 entries but holds 1"],
    ["2 2000000000 1\n1 1 2", "limit"],
  ])("rejects %j", async (body, cause) => {
    expect((await getInputError(readMtx("coordinate real general", body))).message).toContain(
      cause,
    );
  });
});
