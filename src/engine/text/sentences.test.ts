import { expect, test } from "vitest";
import { splitSentences } from "./sentences.ts";

test.each([
  [["Cats purr.", "Do dogs bark?", "“Yes!”", "They do."]],
  [["Mr. J. Smith met Dr. Lee of the U.S. Navy, e.g. at No. 10.", "It cost 3.50 in all."]],
  [["“Stop!” he cried.", "So did I.", "We said no.", "Nobody heard."]],
  [["cats purr.", "dogs bark.", "birds sing"]],
  [["1. Cats purr.", "2. Dogs bark."]],
  [["今天是阴天。", "明天下雨！", "好。"]],
])("finds the sentences %j", (sentences) => {
  expect(splitSentences(sentences.join(" "))).toEqual(sentences);
});

test("a blank line ends a sentence, and a line break does not", () => {
  expect(splitSentences("A heading\n\nIt runs\non.")).toEqual(["A heading", "It runs\non."]);
});
