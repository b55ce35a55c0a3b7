import { expect, test } from "vitest";
import { getExpectationReplacement } from "./expectation-edits.ts";

const example = ["The horizontal speed is constant", "The vertical speed is zero"];

test("overwriting an example expectation removes the example's others and retains the user's", () => {
  const previous = [...example, "Roots take up water"];
  const edit = getExpectationReplacement(previous, previous.with(0, "Leaves make sugar"), example);
  expect(edit.expectations).toEqual(["Leaves make sugar", "", "Roots take up water"]);
  expect([example[1], "My own reply"].map(edit.isUserText)).toEqual([false, true]);
});

test.each([
  ["a changed word", example, example.with(1, "The vertical speed is high")],
  ["an added box", example, [...example, ""]],
  ["overwriting an added box", [...example, "Roots"], [...example, "Leaves"]],
])("%s is no replacement", (_, previous, next) => {
  expect(getExpectationReplacement(previous, next, example)).toBeUndefined();
});
