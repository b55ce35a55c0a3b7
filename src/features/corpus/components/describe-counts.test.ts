import { expect, test } from "vitest";
import { buildSpace } from "../../../engine/space/build-space.ts";
import { getCorpusOverview } from "../queries/index.ts";
import { describeCounts } from "./describe-counts.ts";

async function summarizeCorpus(documents, source) {
  return describeCounts(getCorpusOverview(await buildSpace(documents)), source).replaceAll("*", "");
}

test("only the filters that dropped a word are named", async () => {
  expect(await summarizeCorpus(["cats dogs", "cats"], "texts")).toBe(
    "These 2 documents hold 3 words. LSA counts all of them, as 2 different terms.",
  );
  expect(await summarizeCorpus(["the cats", `dogs ${"x".repeat(101)}`], "texts")).toBe(
    "These 2 documents hold 4 words. LSA counts 2 of them, as 2 different terms. It drops stop words and words longer than 100 characters.",
  );
});

test("a matrix's fractional counts are not called words or rounded", async () => {
  const documents = [[["a", 0.25]], [["b", 1.5]]].map((termCounts) => ({ text: "", termCounts }));
  expect(await summarizeCorpus(documents, "matrix")).toContain("its counts sum to 1.75.");
});

test("a project without texts does not claim to count the documents' words", async () => {
  expect(await summarizeCorpus(["cats dogs", "cats"], "without-texts")).toContain(
    "3 words of its 2 documents: those that were terms when it was saved.",
  );
});
