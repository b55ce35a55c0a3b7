import * as fc from "fast-check";
import { expect, test } from "vitest";
import { countWords, splitPassages } from "./passages.ts";

const sentence = "One two three four five.";

test("passages end where sentences do, and a short last one is merged", () => {
  const text = Array(9).fill(sentence).join(" ");
  expect(splitPassages(text, 20).map(countWords)).toEqual([20, 25]);
});

test("text without punctuation or spaces is still split", () => {
  expect(splitPassages("word ".repeat(100), 25).map(countWords)).toEqual([25, 25, 25, 25]);
  expect(splitPassages("天气".repeat(100), 25)).toHaveLength(4);
});

test("words are counted between any kind of space", () => {
  expect(countWords(" naïve\tdon’t\u00a0a-b\n😀 ")).toBe(4);
});

test("no character is lost or repeated", async () => {
  const text = fc.string({
    unit: fc.constantFrom("😀", ..."aB .!\n“天".split("")),
    maxLength: 300,
    size: "max",
  });
  const removeWhitespace = (segment) => segment.replace(/\s/g, "");
  await fc.assert(
    fc.property(text, fc.integer({ min: 1, max: 20 }), (whole, length) => {
      expect(removeWhitespace(splitPassages(whole, length).join(""))).toBe(removeWhitespace(whole));
    }),
    { seed: 1 },
  );
});
