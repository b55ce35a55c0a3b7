import { expect, test } from "vitest";
import { describeTable } from "./describe-table.ts";

test("each column of numbers is described by its range, ignoring missing values and text", () => {
  const rows = [
    ["c1", "computers", 0.5, 2],
    ["c2", "computers", undefined, 2],
    ["m1", "graphs", -0.25, 2],
  ];
  expect(describeTable({ columns: ["document", "topic", "cosine", "terms"], rows })).toBe(
    "3 rows: cosine runs from −0.25 (m1) to 0.5 (c1); terms is 2.",
  );
});

test("a row that is headed by a number is named with its column", () => {
  const rows = [
    [1, 3.5],
    [2, 2.5],
  ];
  expect(describeTable({ columns: ["dimension", "σ"], rows })).toBe(
    "2 rows: σ runs from 2.5 (dimension 2) to 3.5 (dimension 1).",
  );
});

test("an empty table has no range", () => {
  expect(describeTable({ columns: ["term", "cosine"], rows: [] })).toBe("0 rows.");
});
