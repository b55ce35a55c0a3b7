import { expect, test } from "vitest";
import { getReplacement } from "./text-replacement.ts";

const example = "The sun heats the sea. Vapour rises and cools. Drops fall as rain.";
const longText = "Plants make sugar from light. ".repeat(10);

test.each([
  ["a changed word", example.replace("sea", "ocean")],
  ["changes at both ends", example.replace("The", "Our").replace("rain", "snow")],
  ["an appended sentence", `${example} Rivers flow back.`],
  ["a deletion of most of the text", "Drops fall as rain."],
])("%s is an edit", (_, next) => {
  expect(getReplacement(example, next)).toBeUndefined();
});

test.each([
  ["clearing the box", "", ""],
  ["the first key after Select All", "T", "T"],
  ["another text with the same ends", "The leaf makes sugar.", "The leaf makes sugar."],
  ["a long paste at the end", `${example}\n${longText}`, longText],
  ["a long paste at the start", longText + example, longText],
])("%s is a replacement", (_, next, expected) => {
  expect(getReplacement(example, next)).toBe(expected);
});
