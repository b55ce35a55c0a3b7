import { range } from "d3";
import { expect, test } from "vitest";
import { createRandom } from "../random.ts";
import { createDistribution } from "../statistics/distribution.ts";
import { getSignificantChange } from "./verdict.ts";

/** Cosines of ±1, as in a space of one dimension: the noisiest case. */
function drawCosines(seed, positiveFraction) {
  const random = createRandom(seed);
  return createDistribution(
    Float64Array.from(range(1000), () => (random() < positiveFraction ? 1 : -1)),
  );
}

test("two samples of one distribution seldom show a length effect", () => {
  const changes = range(200).map((seed) =>
    getSignificantChange(drawCosines(seed, 0.5), drawCosines(seed + 200, 0.5)),
  );
  expect(changes.filter((change) => change !== 0).length).toBeLessThanOrEqual(20);
});

test("a planted length effect is found", () => {
  expect(getSignificantChange(drawCosines(1, 0.5), drawCosines(2, 0.7))).toBeCloseTo(0.4, 0.5);
});
