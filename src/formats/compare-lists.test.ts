import { expect, test } from "vitest";
import { parseKeywords, parsePairs } from "./compare-lists.ts";

test("pairs are split at a tab or else a bar, and other lines are named", () => {
  expect(parsePairs("a | b\n\nx|y\tz\r\nalone\n1|2|3")).toEqual({
    texts: ["a", "b", "x|y", "z"],
    invalidLines: [4, 5],
  });
});

test("keywords take weights with either decimal mark, and a bad weight is named", () => {
  expect(parseKeywords("speed: 2.5, body=0,5\nzero\nfast: very; slow: -1")).toEqual({
    keywords: [{ word: "speed", weight: 2.5 }, { word: "body", weight: 0.5 }, { word: "zero" }],
    invalidEntries: ["fast: very", "slow: -1"],
  });
  expect(parseKeywords(" \n").keywords).toBeUndefined();
});
