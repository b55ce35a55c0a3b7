import { Matrix } from "ml-matrix";
import { afterEach, expect, test, vi } from "vitest";
import { createRandom } from "../random.ts";
import {
  createBlockDiagonal,
  createSignedMatrix,
  createZipfCounts,
  toMatrix,
  toSparse,
} from "./testing/examples.ts";
import { expectSvd } from "./testing/expect-svd.ts";
import { truncatedSvd } from "./truncated-svd.ts";

const corpus = createZipfCounts(300, 200, 40, createRandom(1));

afterEach(() => void vi.restoreAllMocks());

/** Mocks the clock so that every checkpoint yields. */
function mockFastClock() {
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => (now += 100));
}

test.each([
  [1, 1],
  [1, 7],
  [7, 1],
  [12, 9],
  [9, 12],
  [150, 110],
])("a %i × %i matrix is decomposed", async (rows, columns) => {
  const matrix = createSignedMatrix(rows, columns, 1, createRandom(2));
  expectSvd(matrix, 10, await truncatedSvd(toSparse(matrix), 10));
});

test.each([
  [0, 0],
  [0, 3],
  [3, 0],
  [3, 4],
])("a %i × %i matrix of zeros has no dimensions", async (rows, columns) => {
  const svd = await truncatedSvd(toSparse(new Matrix(rows, columns), { keepZeros: true }), 5);
  expect(svd.singularValues).toHaveLength(0);
  expect(svd.leftVectors).toMatchObject({ rows, columns: 0 });
  expect(svd.rightVectors).toMatchObject({ rows: columns, columns: 0 });
});

test("small corpora full of duplicate documents have the rank of their originals", async () => {
  for (let seed = 0; seed < 60; seed++) {
    const random = createRandom(seed);
    const originals = createZipfCounts(60, 1 + (seed % 10), 30, random);
    const matrix = originals.subMatrixColumn(
      Array.from({ length: 45 }, () => Math.floor(random() * originals.columns)),
    );
    expectSvd(matrix, 20, await truncatedSvd(toSparse(matrix), 20));
  }
});

test("a vector is exactly 0 outside its connected component, which explicit zeros do not widen", async () => {
  const strong = new Matrix([
    [30, 1],
    [2, 40],
  ]);
  const weak = new Matrix([[0.1]]);
  const matrix = createBlockDiagonal([strong, weak, new Matrix(1, 1), corpus]);
  const svd = await truncatedSvd(toSparse(matrix, { keepZeros: true }), 20);
  expectSvd(matrix, 20, svd);
  for (const vectors of [svd.leftVectors, svd.rightVectors]) {
    const supports = toMatrix(vectors)
      .transpose()
      .to2DArray()
      .map((vector) => [...vector.keys()].filter((i) => vector[i] !== 0));
    expect(supports.filter((support) => support.join() === "0,1")).toHaveLength(2);
    expect(supports.filter((support) => support[0] >= 4)).toHaveLength(18);
  }
});

test("a flipped sign leaves no −0 behind", async () => {
  const { leftVectors } = await truncatedSvd(toSparse(Matrix.diag([-2, 1])), 2);
  expect([...leftVectors.values]).toEqual([1, 0, 0, 1]);
});

test("the lowest row decides the sign when magnitudes nearly tie", async () => {
  const { leftVectors, rightVectors } = await truncatedSvd(
    toSparse(Matrix.columnVector([0.5, -1, 1.000001])),
    1,
  );
  expect([...leftVectors.values].map(Math.sign)).toEqual([-1, 1, -1]);
  expect([...rightVectors.values]).toEqual([-1]);
});

test.each([2 ** -600, 2 ** 600])(
  "scaling the matrix by %d scales only the singular values",
  async (scale) => {
    const unscaled = await truncatedSvd(toSparse(corpus), 10);
    const scaled = await truncatedSvd(toSparse(Matrix.mul(corpus, scale)), 10);
    expect(scaled).toEqual({
      ...unscaled,
      singularValues: unscaled.singularValues.map((value) => value * scale),
    });
  },
);

test("the result owns its memory and does not depend on when the solver yields", async () => {
  const first = await truncatedSvd(toSparse(corpus), 10);
  mockFastClock();
  expect(await truncatedSvd(toSparse(corpus), 10)).toEqual(first);
  for (const { values } of [first.leftVectors, first.rightVectors]) {
    expect(values.buffer.byteLength).toBe(values.byteLength);
  }
});

test("progress rises in small steps to near 1", async () => {
  mockFastClock();
  const fractions: number[] = [];
  await truncatedSvd(toSparse(corpus), 40, {
    onProgress: ({ fraction }) => fractions.push(fraction),
  });
  const steps = fractions.slice(1).map((fraction, index) => fraction - fractions[index]);
  expect(Math.min(...steps)).toBeGreaterThanOrEqual(0);
  expect(Math.max(...steps)).toBeLessThan(0.25);
  expect(fractions.at(-1)).toBeGreaterThan(0.95);
  expect(fractions.at(-1)).toBeLessThanOrEqual(1);
});

test("an abort stops the solver midway", async () => {
  mockFastClock();
  const controller = new AbortController();
  const onProgress = ({ fraction }: { fraction: number }) =>
    fraction > 0.3 && controller.abort(new Error("Cancelled"));
  await expect(
    truncatedSvd(toSparse(corpus), 40, { signal: controller.signal, onProgress }),
  ).rejects.toThrow("Cancelled");
});

test.each([NaN, Infinity, -Infinity])("an entry of %d is rejected", async (value) => {
  await expect(truncatedSvd(toSparse(new Matrix([[1, value]])), 1)).rejects.toThrow("not finite");
});

test.each([0, 1.5, NaN])("%d dimensions are rejected", async (dimensions) => {
  await expect(truncatedSvd(toSparse(corpus), dimensions)).rejects.toThrow("positive integer");
});

test("a problem that cannot fit in 4 GB is rejected before any solving", async () => {
  const order = 40_000;
  const chain = {
    rows: order + 1,
    columns: order,
    columnStarts: Int32Array.from({ length: order + 1 }, (_, column) => 2 * column),
    rowIndices: Int32Array.from({ length: 2 * order }, (_, entry) => Math.ceil(entry / 2)),
    values: new Float64Array(2 * order).fill(1),
  };
  await expect(truncatedSvd(chain, order)).rejects.toThrow("fewer dimensions");
});
