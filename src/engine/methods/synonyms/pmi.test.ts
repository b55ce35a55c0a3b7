import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readProject, writeProject } from "../../../formats/project/space-file.ts";
import { buildSpace } from "../../space/build-space.ts";
import { getNoPositionsReason, pmi } from "./pmi.ts";

const createFiller = (words) => "the ".repeat(words);

// Of 8 documents, "tea" is in 4, "milk" in 4 and both in 3. They are within ten words in 2.
const TEXTS = [
  "tea with milk and more tea",
  `milk ${createFiller(9)} tea`,
  `tea ${createFiller(10)} milk`,
  "green tea",
  "milk from cows",
  "cows eat green grass",
  "stones",
  "grass",
];

test("PMI by document and NEAR follow from the counts of a tiny corpus", async () => {
  const space = await buildSpace(TEXTS);
  expect(pmi(space, "Tea", "milk")).toEqual({
    hitsA: 4,
    hitsB: 4,
    byDocument: { hits: 3, pmi: Math.log2(3 / 8 / (0.5 * 0.5)) },
    near: { hits: 2, pmi: 0 },
    closest: 0,
  });
  expect(pmi(space, "cows", "grass").byDocument).toEqual({ hits: 1, pmi: 1 });
});

test("words that never co-occur have no PMI, and an unknown word has no counts", async () => {
  const space = await buildSpace(TEXTS);
  expect(pmi(space, "tea", "stones")).toMatchObject({
    byDocument: { hits: 0, pmi: undefined },
    near: { hits: 0, pmi: undefined },
  });
  for (const word of ["coffee", "the", "black tea", ""]) {
    expect(pmi(space, word, "milk")).toBeUndefined();
  }
});

test("a phrase is in the documents that hold all its terms", async () => {
  const space = await buildSpace(TEXTS);
  expect(pmi(space, "the green grass", "cows")).toMatchObject({
    hitsA: 1,
    hitsB: 2,
    near: { hits: 1, pmi: 2 },
  });
});

test("NEAR agrees with a brute-force search over position pairs, and never crosses documents", async () => {
  const word = fc.constantFrom("zebra", "ant", "moth", "the", "the", "the", "of", "7", "and");
  const text = fc.array(word, { maxLength: 40, size: "max" });
  const property = fc.asyncProperty(fc.array(text, { maxLength: 6 }), async (generatedTexts) => {
    const texts = [["zebra", "moth", "ant", "zebra", "ant"], ["moth"], ...generatedTexts];
    const space = await buildSpace(texts.map((words) => words.join(" ")));
    const near = texts.filter((words) =>
      words.some((a, i) =>
        words.some((b, j) => a === "zebra" && b === "ant" && Math.abs(i - j) <= 10),
      ),
    );
    expect(pmi(space, "zebra", "ant").near.hits).toBe(near.length);
  });
  await fc.assert(property, { seed: 7, numRuns: 40 });
});

test("a matrix and a project without its texts have PMI by document only, and say why", async () => {
  const withTexts = await buildSpace(TEXTS);
  const { space: stripped } = await readProject(
    await writeProject(withTexts, { withTexts: false }),
  );
  const matrix = await buildSpace([
    {
      text: "",
      termCounts: [
        ["tea", 1],
        ["milk", 2.5],
      ],
    },
    { text: "", termCounts: [["cows", 1]] },
  ]);
  expect([withTexts, stripped, matrix].map(({ model }) => getNoPositionsReason(model))).toEqual([
    undefined,
    "alphabetical",
    "matrix",
  ]);
  expect(pmi(stripped, "tea", "milk").byDocument.hits).toBe(3);
  expect(pmi(matrix, "tea", "milk").byDocument.pmi).toBe(1);
  for (const space of [stripped, matrix]) expect(pmi(space, "tea", "milk").near).toBeUndefined();
});
