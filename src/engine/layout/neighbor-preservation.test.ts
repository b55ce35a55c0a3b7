import { expect, test } from "vitest";
import { createRandom } from "../random.ts";
import { buildSpace } from "../space/build-space.ts";
import { layoutFaithfulness } from "./neighbor-preservation.ts";
import { finish } from "./steps.ts";
import { buildPlantedSpace, findNearestByCosine, findNearestInLayout } from "./testing/planted.ts";

test("it agrees with a count by brute force, for each k of one space", async () => {
  const full = await buildPlantedSpace(120);
  const random = createRandom(5);
  const positions = new Float32Array(240).map((_, index) => ((index >> 1) % 5) + 2 * random());
  for (const space of [full, full.with({ k: 7 })]) {
    const kept = [...space.documents.keys()].flatMap((row) => {
      const trueNeighbors = findNearestByCosine(space, row, 10);
      return findNearestInLayout(positions, row, 10).filter((other) =>
        trueNeighbors.includes(other),
      );
    });
    expect(finish(layoutFaithfulness(space, "documents", positions))).toEqual({
      kept: expect.closeTo(kept.length / 120, 1.5),
      outOf: 10,
      sampled: 120,
    });
  }
});

test("a large table is sampled, and a random layout preserves almost no neighbors", async () => {
  const random = createRandom(5);
  const positions = new Float32Array(2400).map(random);
  const space = await buildPlantedSpace(1200);
  const { kept, sampled } = finish(layoutFaithfulness(space, "documents", positions));
  expect(sampled).toBe(500);
  expect(kept).toBeCloseTo((10 * 10) / 1199, 1);
});

test("any duplicate counts as a neighbor, and rows without a vector or a position are skipped", async () => {
  const space = await buildSpace([...Array(5).fill("cat dog"), ...Array(5).fill("tax law"), "the"]);
  const xs = [0, 1, 2, 3, 4, 20, 21, 22, 23, NaN, 0.5];
  const positions = Float32Array.from(xs.flatMap((x) => [x, 0]));
  expect(finish(layoutFaithfulness(space, "documents", positions))).toEqual({
    kept: 3,
    outOf: 3,
    sampled: 9,
  });
  expect(() => finish(layoutFaithfulness(space, "terms", positions))).toThrow(
    "must have 8 values; received 22",
  );
});
