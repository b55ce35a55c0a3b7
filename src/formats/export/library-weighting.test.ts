import { expect, test } from "vitest";
import { buildSpace } from "../../engine/space/build-space.ts";
import { methodsParagraph } from "./methods.ts";

test.each([
  ["scikit-learn", "This is the weighting of scikit-learn’s TfidfTransformer"],
  ["gensim", "This is the weighting of gensim’s LogEntropyModel"],
  ["default", undefined],
])("the methods paragraph credits only the weighting to %s", async (weighting, expected) => {
  const paragraph = methodsParagraph(await buildSpace(["cats dogs", "dogs mice"], { weighting }));
  expect(paragraph.match(/This is the weighting of [^;]+/)?.[0]).toBe(expected);
});
