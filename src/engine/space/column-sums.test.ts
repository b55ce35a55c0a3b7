import { expect, test } from "vitest";
import { ColumnSums } from "./column-sums.ts";

const matrix = { rows: 5, columns: 2, values: Float32Array.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10) };
const weights = Float64Array.of(1, 0, 2, 1, -1);

test("every row is weighted and summed, though their number is no multiple of four", () => {
  const { sums, squares } = new ColumnSums(matrix).add(weights);
  expect([...sums]).toEqual([1 + 10 + 7 - 9, 2 + 12 + 8 - 10]);
  expect([...squares]).toEqual([1 + 100 + 49 + 81, 4 + 144 + 64 + 100]);
});

test("chosen rows are added to the earlier ones, measured from the origin", () => {
  const { sums } = new ColumnSums(matrix, Float64Array.of(5, 0))
    .add(weights, [3])
    .add(weights, [2, 4]);
  expect([...sums]).toEqual([2 + 0 - 4, 8 + 12 - 10]);
});
