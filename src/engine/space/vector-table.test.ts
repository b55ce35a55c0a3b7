import { expect, test } from "vitest";
import { getRow } from "../linalg/matrices.ts";
import { VectorTable } from "./vector-table.ts";
import { cosine } from "./vectors.ts";

test("rows have the length of their first k numbers, at every k and in any order", () => {
  const [rows, columns] = [3, 96];
  const values = Float32Array.from({ length: rows * columns }, (_, offset) => Math.cos(offset));
  const matrix = { rows, columns, values };
  const table = new VectorTable(matrix, new Float32Array(rows), new Int32Array(rows));
  for (const k of [70, 1, 96, 31, 32, 33, 64, 95]) {
    const expected = [0, 1, 2].map((row) =>
      expect.closeTo(Math.hypot(...values.subarray(row * columns, row * columns + k)), 12),
    );
    expect([...table.getNorms(k)]).toEqual(expected);
  }
});

test("many sums of a few rows have the cosines of their own vectors, one query after another", () => {
  const [rows, columns, texts] = [3, 12, 40];
  const values = Float32Array.from({ length: rows * columns }, (_, offset) =>
    Math.cos(offset * offset),
  );
  const words = new VectorTable(
    { rows, columns, values },
    new Float32Array(rows),
    new Int32Array(rows),
  );
  const sums = words.sumRowsByColumn({
    rows,
    columns: texts,
    columnStarts: Int32Array.from({ length: texts + 1 }, (_, text) => 2 * text),
    rowIndices: Int32Array.from({ length: 2 * texts }, (_, offset) =>
      offset % 2 ? 2 : (offset / 2) % 2,
    ),
    values: Float64Array.from({ length: 2 * texts }, (_, offset) => 1 + (offset % 7)),
  });
  for (const [k, phase] of [
    [12, 0],
    [12, 1],
    [8, 1],
    [1, 1],
  ]) {
    const query = Float64Array.from({ length: k }, (_, x) => Math.sin(x + phase));
    const expected = Array.from({ length: texts }, (_, text) =>
      expect.closeTo(cosine(query, getRow(sums.matrix, text, k))!, 5),
    );
    expect([...sums.getCosines(query)]).toEqual(expected);
  }
});
