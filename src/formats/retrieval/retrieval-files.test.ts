import { expect, test } from "vitest";
import { readJudgements } from "./judgements.ts";
import { readBatch, readQueries } from "./texts.ts";

const encodeText = (text) => new TextEncoder().encode(text);

test.each([
  "1\ta\n1\tb\n2\ta\n",
  "\ufeffquery,document\r\n1,a\r\n1,b\r\n\r\n2,a\r\n",
  "query-id\tcorpus-id\tscore\n1\ta\t1\n1\tb\t2\n1\tc\t0\n2\ta\t1",
  "1 0 a 1\n1  0 b 2\n1 0 c -1\n 2 Q0 a 1\n2 0 a 1\n",
])("the judgements %j are read alike", (text) => {
  expect(readJudgements(encodeText(text))).toEqual([
    { query: "1", relevant: ["a", "b"] },
    { query: "2", relevant: ["a"] },
  ]);
});

test.each([
  ["", "It is empty"],
  ['{"id": 1, "text": "a"}', "Each line should hold a judgement"],
  ["1 a\n\n2 b c", "Line 3"],
  ["1 a 1\n2 b yes", "The grade on line 2"],
  ["1 0 a 0", "no document relevant"],
])("the judgements %j are rejected", (text, message) => {
  expect(() => readJudgements(encodeText(text))).toThrow(message);
});

test.each([
  [
    "q.jsonl",
    '{"id": 7, "text": "lens of the eye"}\n{"id": 9, "text": "oxygen in blood"}',
    ["7", "9"],
  ],
  ["q.csv", "qid,query\n7,lens of the eye\n9,oxygen in blood", ["7", "9"]],
  ["q.tsv", "7\tlens of the eye\n9\toxygen in blood", ["7", "9"]],
  ["q.txt", "7. lens of the eye\n9. oxygen in blood", ["7", "9"]],
  ["q.txt", "lens of the eye\noxygen in blood", ["1", "2"]],
])("the queries of %s, %j, keep their ids", async (name, text, ids) => {
  expect(await readQueries({ name, bytes: encodeText(text) })).toEqual([
    { id: ids[0], text: "lens of the eye" },
    { id: ids[1], text: "oxygen in blood" },
  ]);
});

test("one pasted text is not split into its sentences", async () => {
  expect(await readBatch("The ship sank. The crew swam home.")).toHaveLength(1);
});
