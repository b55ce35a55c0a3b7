import { expect, test } from "vitest";
import { readAnswers } from "./read-answers.ts";

const readPairs = async (text, selection = {}) => {
  const { answers, errorMessage } = await readAnswers(text, selection);
  return errorMessage ?? answers.map(({ text: answer, grade }) => [answer, grade]);
};
const CLEAN = [
  ["Water rises, cools and falls.", 7.5],
  ["It just rains.", 2],
  ["Clouds do it, I think.", undefined],
];

test.each([
  "Water rises, cools and falls.\t7,5\nIt just rains.\t2\nClouds do it, I think.",
  "Water rises, cools and falls.; 7,5\nIt just rains.; 2\nClouds do it, I think.;",
  "Water rises, cools and falls., 7.5/10\nIt just rains., 2/10\nClouds do it, I think.",
  "7.5 | Water rises, cools and falls.\n2 | It just rains.\n? | Clouds do it, I think.",
  "7.5, Water rises, cools and falls.\n2, It just rains.\n, Clouds do it, I think.",
  "grade | answer\n7.5 | Water rises, cools and falls.\n2 | It just rains.\nClouds do it, I think.",
  '1,"Water rises, cools and falls.",7.5\n2,It just rains.,2\n3,"Clouds do it, I think.",',
  "Student ID;Question;Response;Points;Max points\n501;Why does it rain on the plain in Spain?;Water rises, cools and falls.;7,5;10\n77;Why does it rain on the plain in Spain?;It just rains.;2;10\n9;Why does it rain on the plain in Spain?;Clouds do it, I think.;;10",
  '{"answer":"Water rises, cools and falls.","score":7.5}\n{"answer":"It just rains.","score":2}\n{"answer":"Clouds do it, I think.","score":null}',
])("%j reads as the clean table", async (text) => {
  expect(await readPairs(text)).toEqual(CLEAN);
});

test("row numbers are not taken for grades", async () => {
  const text = CLEAN.map(([answer], row) => `${row + 1}\t${answer}`).join("\n");
  expect(await readPairs(text)).toEqual(CLEAN.map(([answer]) => [answer, undefined]));
});

test("a chosen column holds only for the table that it was chosen in", async () => {
  const selection = { grade: "a", among: ["answer", "a", "b"] };
  expect(await readPairs("answer,a,b\nIt rains.,1,2", selection)).toEqual([["It rains.", 1]]);
  expect(await readPairs("answer,a,grade\nIt rains.,1,2", selection)).toEqual([["It rains.", 2]]);
});

test("a bad grade names its line, and too many answers the limit", async () => {
  expect(await readPairs("answer,grade\n\nIt rains.,7\nIt pours.,good")).toMatch(/^Line 4: “good”/);
  expect(await readPairs("It rains.\n".repeat(3001))).toContain("the limit is 3,000");
});

test("a grade above the total in its column's header is named", async () => {
  const { errorMessage } = await readAnswers(
    "Answer,Grade /10\nThe sea warms,7\nClouds form,75",
    {},
  );
  expect(errorMessage).toBe("Line 3: “75” is out of range: the total is 10.");
});
