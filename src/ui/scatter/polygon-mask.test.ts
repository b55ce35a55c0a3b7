import { polygonContains, randomLcg, range } from "d3";
import { expect, test } from "vitest";
import { computePolygonMask } from "./polygon-mask.ts";

test("a self-intersecting polygon selects the points that d3 finds inside it", () => {
  const random = randomLcg(0.3);
  const outline = range(40).map((): [number, number] => [random(), random()]);
  const [x, y] = range(2).map(() => Float32Array.from(range(2000), () => 1.2 * random() - 0.1));
  const expected = range(2000).map((row) => Number(polygonContains(outline, [x[row], y[row]])));
  expect([...computePolygonMask({ x, y }, outline)]).toEqual(expected);
});

test("a single vertex selects nothing, and rows without coordinates are never selected", () => {
  const points = { x: Float32Array.of(1, NaN), y: Float32Array.of(1, 1) };
  expect([...computePolygonMask(points, [[1, 1]])]).toEqual([0, 0]);
  expect([
    ...computePolygonMask(points, [
      [0, 0],
      [4, 0],
      [0, 4],
    ]),
  ]).toEqual([1, 0]);
});
