import { expect, test } from "vitest";
import { buildSpace } from "../../space/build-space.ts";
import { buildWorkedExample } from "../../testing/worked-examples.ts";
import { hiddenPairs } from "./hidden-pairs.ts";

test("the rule finds the pairs that the two worked examples were made to show", async () => {
  const [nineTitlesPair] = await hiddenPairs(await buildWorkedExample("nine-titles"));
  expect(nineTitlesPair).toEqual({ terms: ["human", "user"], cosine: expect.closeTo(0.8878, 4) });
  const [cosmonautsPair] = await hiddenPairs(await buildWorkedExample("cosmonauts"));
  expect(cosmonautsPair.terms.toSorted()).toEqual(["astronaut", "cosmonaut"]);
});

test("there is no pair where all terms co-occur, or where nothing links those that do not", async () => {
  expect(await hiddenPairs(await buildSpace(["fig plum", "fig fig plum"]))).toEqual([]);
  expect(await hiddenPairs(await buildSpace(["fig plum", "oak elm"]))).toEqual([]);
});
