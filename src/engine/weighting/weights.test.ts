import { expect, test } from "vitest";
import { buildSpace } from "../space/build-space.ts";
import { closeTo } from "../testing/worked-examples.ts";

// The counts of x, y and z are 1 1 1 1, 2 0 0 0 and 3 1 0 0.
const texts = ["x y y z z z", "x z", "x", "x"];
const getWeights = async (weighting) => (await buildSpace(texts, { weighting })).model.weights;
const plain = { local: "count", global: "none", unitLength: false };

test.each([
  ["raw", [1, 1, 1]],
  ["default", [0, 1, 0.5944]],
  ["log-entropy", [0, 1, 0.5944]],
  ["tf-idf", [0, 1.3863, 0.6931]],
  ["scikit-learn", [1, 1.9163, 1.5108]],
  ["gensim", [0.1386, 1, 0.6506]],
  [{ ...plain, global: "gf-idf" }, [1, 2, 2]],
  [{ ...plain, global: "normal" }, [0.5, 0.5, 0.3162]],
])("%j gives the global weights %j", async (weighting, expected) => {
  expect([...(await getWeights(weighting)).termWeights]).toEqual(closeTo(expected));
});

// The last two rows are from scikit-learn's TfidfTransformer and gensim's LogEntropyModel.
test.each([
  ["raw", [1, 2, 3]],
  [{ ...plain, local: "binary" }, [1, 1, 1]],
  [{ ...plain, local: "log" }, [0.6931, 1.0986, 1.3863]],
  [{ ...plain, local: "share" }, [0.1667, 0.3333, 0.5]],
  ["log-entropy", [0, 1.0986, 0.824]],
  ["default", [0, 0.8, 0.6]],
  ["tf-idf", [0, 0.4621, 0.3466]],
  ["scikit-learn", [0.1661, 0.6367, 0.753]],
  ["gensim", [0.0675, 0.7711, 0.6331]],
])("%j weighs the first document as %j", async (weighting, expected) => {
  expect(Array.from((await getWeights(weighting)).matrix.values.subarray(0, 3))).toEqual(
    closeTo(expected),
  );
});

test("unit length does not turn the rounding in a zero weight into data", async () => {
  const space = await buildSpace(["x y", "x z", ...Array(5).fill("x")]);
  expect(space.model.weights.termWeights[0]).toBe(0);
  expect(space.model.weights.squaredNorm).toBe(2);
});
