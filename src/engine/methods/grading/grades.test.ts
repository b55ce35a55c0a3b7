import { expect, test } from "vitest";
import { closeTo } from "../../testing/worked-examples.ts";
import { formatLetterGrade, readGrades } from "./grades.ts";

const parseCells = (...cells) => readGrades(cells).grades;

test("numbers are read as people type them", () => {
  expect(parseCells("7", "7.5", " 7,5 ", "7½", ",5", "−1", "8 pts", "0")).toEqual([
    7, 7.5, 7.5, 7.5, 0.5, -1, 8, 0,
  ]);
});

test("a blank is ungraded, not zero", () => {
  expect(parseCells("", "-", "?", "n/a", "3")).toEqual([
    undefined,
    undefined,
    undefined,
    undefined,
    3,
  ]);
});

test("fractions and percentages are scaled to the most frequent total", () => {
  expect(parseCells("7/10", "6,5 / 10", "8 out of 10", "9")).toEqual([7, 6.5, 8, 9]);
  expect(parseCells("7/10", "3/10", "4/5", "55%")).toEqual([7, 3, 8, 5.5]);
});

test("letters are even steps, and round-trip", () => {
  const { grades, scale } = readGrades(["A", "b+", "C−", "D", "F"]);
  expect(grades).toEqual(closeTo([4, 10 / 3, 5 / 3, 1, 0]));
  expect(scale).toEqual({ kind: "letters", letters: "FDCBA" });
  expect(grades.map((grade) => formatLetterGrade(grade!, "FDCBA"))).toEqual([
    "A",
    "B+",
    "C−",
    "D",
    "F",
  ]);
  expect(parseCells("A", "E", "F")).toEqual([5, 1, 0]);
  expect(parseCells("Pass", "fail")).toEqual([1, 0]);
});

test.each([
  [["7", "good", "3"], "Line 2: “good” is not a grade"],
  [["7", "8", "B"], "Line 3: “B” is not on the scale"],
  [["7/10", "85"], "Line 2: “85” is out of range: the total is 10"],
  [["7/10", "4/5", "4"], "Line 3: “4” needs its total"],
  [["7/10", "75/10"], "Line 2: “75/10” is out of range"],
  [["7", "5", "75", "9", "3", "6"], "Line 3: “75” is out of range"],
  [["1/0"], "Line 1: “1/0” is not a grade"],
  [["2024-07-10"], "is not a grade"],
])("%j is rejected", (cells, message) => {
  expect(() => readGrades(cells)).toThrow(message);
});

test.each(["Grade /10", "Mark out of 10", "Score (max. 10)", "Grade (0-10)", "Essay [10 pts]"])(
  "the header %j sets the total",
  (header) => {
    expect(() => readGrades(["7", "11"], undefined, header)).toThrow(
      "Line 2: “11” is out of range",
    );
    expect(readGrades(["7", "4/5", "11/10"], undefined, header).grades).toEqual([7, 8, 11]);
  },
);

test.each(["Grade 10/12/2024", "Grade 2024-25", "Questions 1-3", "Quiz (2)", "Grade /100"])(
  "the header %j admits a grade of 75",
  (header) => {
    expect(readGrades(["40", "75"], undefined, header).grades).toEqual([40, 75]);
  },
);

test("a skewed class is accepted", () => {
  expect(parseCells("0", "1", "0", "2", "10")).toHaveLength(5);
  expect(parseCells("5", "10", "80", "90", "70", "60")).toHaveLength(6);
});
