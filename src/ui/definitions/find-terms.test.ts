import { expect, test } from "vitest";
import { findTerms } from "./find-terms.ts";

const findMatches = (text) =>
  findTerms(text).map(({ term, start, end }) => [term, text.slice(start, end)]);

test("each glossary term is found once, in any case and in the plural", () => {
  expect(findMatches("Cosines in 2 dimensions, and the cosine in 3 dimensions.")).toEqual([
    ["cosine", "Cosines"],
    ["dimension", "dimensions"],
  ]);
});

test("the longer of two overlapping phrases wins", () => {
  expect(findMatches("The adapted cosine needs the singular value decomposition.")).toEqual([
    ["adapted cosine", "adapted cosine"],
    ["svd", "singular value decomposition"],
  ]);
});

test("parts of words, compounds and file names are not terms", () => {
  expect(findMatches("Determine k-means for terms.csv and my_corpus in spaceships.")).toEqual([]);
});

test("quoted words are skipped", () => {
  expect(findTerms("“a cosine” has no cosine")).toEqual([{ term: "cosine", start: 18, end: 24 }]);
});

test("a non-technical sense is not matched", () => {
  expect(findMatches("They rank first by this method.")).toEqual([]);
  expect(findMatches("At full rank")).toEqual([["rank", "rank"]]);
  expect(findMatches("\nMethod\n")).toEqual([["method", "Method"]]);
});
