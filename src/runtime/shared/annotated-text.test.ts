import { expect, test } from "vitest";
import { buildSpace } from "../../engine/space/build-space.ts";
import { limitForDisplay, annotateText } from "./annotated-text.ts";

test("an overlong word is cut and marked with its reason", async () => {
  const text = `cats ${"x".repeat(1e6)}`;
  const annotated = annotateText(await buildSpace([text, "dogs"]), text, { length: 900 });
  expect(annotated).toMatchObject({ text: `cats ${"x".repeat(100)}`, isTruncatedAtEnd: true });
  expect(annotated.words.map(({ reason }) => reason)).toEqual([undefined, "too long"]);
});

test("display text states each omission, and ordinary text is whole", () => {
  const head = "x".repeat(1000);
  expect(limitForDisplay("x".repeat(1e7))).toBe(`${head} [… 9,999,000 characters not shown]`);
  expect(limitForDisplay(`${"x".repeat(3000)} end`)).toBe(
    `${head} [… 2,000 characters not shown] end`,
  );
  expect(limitForDisplay("cats ".repeat(300_000))).toMatch(/\[… 500,000 characters not shown]$/);
  for (const text of ["cats and dogs ".repeat(5000), "大学".repeat(5000)]) {
    expect(limitForDisplay(text)).toBe(text);
  }
});
