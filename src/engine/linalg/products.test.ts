import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createRandom } from "../random.ts";
import { createScannableMatrix, multiplyTransposed } from "./products.ts";
import { createSignedMatrix, toMatrix, toSparse } from "./testing/examples.ts";

test("the product agrees with ml-matrix at any width, with empty rows and columns", async () => {
  const size = (max: number) => fc.integer({ min: 1, max });
  const property = fc.property(size(40), size(300), size(21), (rows, columns, width) => {
    const random = createRandom(rows);
    const sparse = createSignedMatrix(rows, columns, 0.1, random);
    const dense = { rows, columns: width, values: new Float32Array(rows * width).map(random) };
    const product = toMatrix(multiplyTransposed(toSparse(sparse), dense));
    expect(
      product
        .sub(sparse.transpose().mmul(toMatrix(dense)))
        .abs()
        .max(),
    ).toBeLessThan(1e-6);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test("matrices with different numbers of rows are rejected", () => {
  const sparse = toSparse(createSignedMatrix(3, 2, 1, createRandom(1)));
  const dense = { rows: 2, columns: 1, values: new Float32Array(2) };
  expect(() => multiplyTransposed(sparse, dense)).toThrow("3 and 2 rows");
});

test.each([1, 7, 8, 37, 101])(
  "the rows' products with a direction of length %i match naive sums",
  (length) => {
    const random = createRandom(length);
    const { rows, columns, values, multiplyVector } = createScannableMatrix(10_001, 101);
    for (let offset = 0; offset < values.length; offset++) values[offset] = random() - 0.5;
    const direction = Float32Array.from({ length }, () => random() - 0.5);
    const errors = multiplyVector(direction).map((product, row) =>
      Math.abs(
        product - direction.reduce((sum, value, x) => sum + value * values[row * columns + x], 0),
      ),
    );
    expect(errors).toHaveLength(rows);
    expect(Math.max(...errors)).toBeLessThan(1e-5);
  },
);

test("weighted sums of rows match naive sums, for empty, short and full columns over many batches", () => {
  const random = createRandom(1);
  const { rows, columns, values, combineRows } = createScannableMatrix(10_001, 101);
  for (let offset = 0; offset < values.length; offset++) values[offset] = random() - 0.5;
  const sizes = Array.from({ length: 300 }, (_, column) => (column % 140 < 2 ? rows : column % 7));
  const columnEntries = sizes.map((size) =>
    Array.from({ length: size }, (_, offset) => [
      size < rows ? 999 * offset + size : offset,
      random() / size,
    ]),
  );
  let entryCount = 0;
  const sums = combineRows({
    rows,
    columns: sizes.length,
    columnStarts: Int32Array.from([0, ...sizes], (size) => (entryCount += size)),
    rowIndices: Int32Array.from(columnEntries.flat(), ([row]) => row),
    values: Float64Array.from(columnEntries.flat(), ([, weight]) => weight),
  });
  const errors = sums.values.map((sum, offset) =>
    Math.abs(
      columnEntries[Math.floor(offset / columns)].reduce(
        (remainder, [row, weight]) =>
          remainder - weight * values[row * columns + (offset % columns)],
        sum,
      ),
    ),
  );
  expect(errors).toHaveLength(sizes.length * columns);
  expect(Math.max(...errors)).toBeLessThan(1e-6);
});
