import { expect, test } from "vitest";
import { buildSpace } from "../../space/build-space.ts";
import { closeTo, buildWorkedExample } from "../../testing/worked-examples.ts";
import { sortBlock, getFullBlock } from "./blocks.ts";
import { cellArithmetic, matrixCells } from "./cells.ts";

test("the reconstructed row of human is the one that Deerwester et al. print", async () => {
  const space = await buildWorkedExample("nine-titles");
  const block = { ...getFullBlock(space), terms: [space.terms.indexOf("human")] };
  const { counts, rebuilt, difference } = matrixCells(space, block);
  expect([...counts[0]]).toEqual([1, 0, 0, 1, 0, 0, 0, 0, 0]);
  expect([...rebuilt[0]]).toEqual(
    closeTo([0.16, 0.4, 0.38, 0.47, 0.18, -0.05, -0.12, -0.16, -0.09], 2),
  );
  expect([...difference[0].subarray(0, 2)]).toEqual(closeTo([0.84, -0.4], 2));
});

test("the full-rank residual is zero under any query settings", async () => {
  const options = { weighting: "default", k: 9, method: "document", lengthRemedy: "centre" };
  const space = await buildWorkedExample("nine-titles", options);
  for (const row of matrixCells(space, getFullBlock(space)).difference) {
    expect([...row]).toEqual(closeTo(Array(9).fill(0), 5));
  }
});

test("a cell's arithmetic follows its count through each weight", async () => {
  const space = await buildSpace(["fig fig fig plum", "fig pear", "pear", "lime"], { k: 4 });
  const global = 1 + (0.75 * Math.log(0.75) + 0.25 * Math.log(0.25)) / Math.log(4);
  const length = Math.hypot(Math.log(4) * global, Math.log(2));
  const cell = cellArithmetic(space, space.terms.indexOf("fig"), 0);
  const weighted = (Math.log(4) * global) / length;
  expect([cell.count, cell.local, cell.global, cell.scale, cell.weighted, cell.rebuilt]).toEqual(
    closeTo([3, Math.log(4), global, 1 / length, weighted, weighted], 5),
  );
});

test("terms can be sorted by first occurrence", async () => {
  const space = await buildSpace(["plum the fig", "apple plum", "zest date"]);
  const { terms } = sortBlock(space, getFullBlock(space), "appearance");
  expect(terms.map((term) => space.terms[term]).join(" ")).toBe("plum fig apple zest date");
});
