import * as fc from "fast-check";
import { Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { createRandom, type Random } from "../../random.ts";
import { computeSvdByComponents } from "../svd-by-components.ts";
import {
  createBlockDiagonal,
  createMatrixWithSpectrum,
  createSignedMatrix,
  createZipfCounts,
  toSparse,
} from "../testing/examples.ts";
import { expectSvd } from "../testing/expect-svd.ts";
import { ThreadPool } from "../threads/thread-pool.ts";
import type { ComponentSolver } from "../triplet.ts";
import { computeSparseSvd } from "./sparse-svd.ts";

/** Returns an integer from `low` to `high`, inclusive. */
type IntegerSampler = (low: number, high: number) => number;

const runSparseSolver = (matrix: Matrix, dimensions: number, solve = computeSparseSvd) => {
  const request = { dimensions, left: dimensions, right: dimensions };
  return computeSvdByComponents(toSparse(matrix), request, solve, new ThreadPool(), async () => {});
};

const createSequence = (length: number, getValue: (index: number) => number) =>
  Array.from({ length }, (_, index) => getValue(index));

const hardCases: Record<
  string,
  (drawInteger: IntegerSampler, random: Random) => [matrix: Matrix, dimensions: number]
> = {
  "matrices narrower than a block or two": (drawInteger, random) => [
    createSignedMatrix(drawInteger(1, 20), drawInteger(1, 20), 0.6, random),
    drawInteger(1, 25),
  ],
  "word counts": (drawInteger, random) => [
    createZipfCounts(drawInteger(250, 350), drawInteger(200, 260), 40, random),
    drawInteger(1, 50),
  ],
  "negative entries and a flat spectrum": (drawInteger, random) => [
    createSignedMatrix(drawInteger(200, 260), drawInteger(200, 260), 0.05, random),
    drawInteger(1, 50),
  ],
  "a basis that fills the shorter side": (drawInteger, random) => [
    createZipfCounts(drawInteger(100, 160), drawInteger(100, 160), 30, random),
    drawInteger(80, 170),
  ],
  "a very tall matrix": (drawInteger, random) => [
    createZipfCounts(3000, drawInteger(2, 30), 400, random),
    drawInteger(1, 30),
  ],
  "a very wide matrix": (drawInteger, random) => [
    createZipfCounts(drawInteger(2, 30), 3000, 5, random),
    drawInteger(1, 30),
  ],
  "a rank below k, where a block loses rank": (drawInteger, random) => {
    const rank = drawInteger(1, 40);
    return [
      createSignedMatrix(150, rank, 0.5, random).mmul(createSignedMatrix(rank, 130, 0.5, random)),
      60,
    ];
  },
  "duplicate documents": (drawInteger, random) => {
    const originals = createZipfCounts(200, drawInteger(1, 130), 30, random);
    return [
      originals.subMatrixColumn(createSequence(170, () => drawInteger(0, originals.columns - 1))),
      drawInteger(20, 150),
    ];
  },
  "documents that are nearly duplicates": (drawInteger, random) => {
    const counts = createZipfCounts(200, 120, 30, random).subMatrixColumn(
      createSequence(140, (j) => j % 120),
    );
    for (let j = 120; j < 135; j++)
      counts.set(drawInteger(0, 199), j, 10 ** -drawInteger(0, 2) / 3);
    return [counts, 140];
  },
  "raw counts with σ₁ hundreds of times σₖ": (drawInteger, random) => {
    const counts = createZipfCounts(300, 220, 60, random);
    for (let term = 0; term < 3; term++) counts.mulRow(term, drawInteger(10, 60));
    return [counts, drawInteger(20, 70)];
  },
  "singular values that fall geometrically, as an image's do": (drawInteger, random) => {
    const ratio = drawInteger(50, 93) / 100;
    return [
      createMatrixWithSpectrum(
        130,
        120,
        createSequence(120, (i) => 1.01 * ratio ** i),
        random,
      ),
      drawInteger(20, 120),
    ];
  },
  "a value repeated more often than the block is wide, within one component": (
    drawInteger,
    random,
  ) => {
    const [first, copies] = [drawInteger(0, 20), drawInteger(9, 40)];
    const values = createSequence(
      220,
      (i) => 1 / Math.sqrt(3 + (i >= first && i < first + copies ? first : i)),
    );
    return [createMatrixWithSpectrum(230, 220, values, random), drawInteger(10, 70)];
  },
  "values that are nearly repeated": (drawInteger, random) => {
    const [copies, spacing] = [drawInteger(9, 30), 10 ** -drawInteger(3, 7)];
    const values = createSequence(220, (i) => (i < copies ? 1 - i * spacing : 0.9 * 0.98 ** i));
    return [createMatrixWithSpectrum(230, 220, values, random), drawInteger(10, 50)];
  },
  "documents that share one word and no other": (drawInteger) => {
    const documents = drawInteger(10, 150);
    return [
      Matrix.eye(documents).addRow(
        0,
        createSequence(documents, () => 1),
      ),
      drawInteger(2, 160),
    ];
  },
  "a chain of overlapping documents": (drawInteger) => {
    const chain = Matrix.eye(301, 300);
    for (let j = 0; j < 300; j++) chain.set(j + 1, j, 1);
    return [chain, drawInteger(1, 30)];
  },
  "disconnected corpora and isolated unit-length documents": (drawInteger, random) => {
    const corpora = createSequence(3, () => drawInteger(5, 60)).map((size) =>
      createZipfCounts(70, size, 20, random).div(5),
    );
    const isolated = Array.from({ length: 30 }, () => Matrix.columnVector([0.6, 0.8]));
    return [createBlockDiagonal([...corpora, ...isolated]), drawInteger(20, 120)];
  },
};

test.each(Object.entries(hardCases))(
  "the sparse solver agrees with ml-matrix on %s",
  async (_, createCase) => {
    const property = fc.asyncProperty(fc.noBias(fc.noShrink(fc.nat())), async (seed) => {
      const random = createRandom(seed);
      const [matrix, dimensions] = createCase(
        (low, high) => low + Math.floor(random() * (high - low + 1)),
        random,
      );
      expectSvd(matrix, dimensions, await runSparseSolver(matrix, dimensions));
    });
    await fc.assert(property, { seed: 1, numRuns: 3 });
  },
);

test("a matrix of equal entries has rank one", async () => {
  const { singularValues } = await runSparseSolver(Matrix.ones(128, 512), 20);
  expect([...singularValues]).toEqual([expect.closeTo(256, 3)]);
});

test("addresses above 2 GB give the same result as low ones", async () => {
  const matrix = createZipfCounts(300, 200, 40, createRandom(1));
  const solveAtHighAddress: ComponentSolver = (component, request, pool, checkpoint) => {
    // Untouched pages are never committed.
    pool.allocate(2 ** 29 - 2 ** 14);
    return computeSparseSvd(component, request, pool, checkpoint);
  };
  expect(await runSparseSolver(matrix, 20, solveAtHighAddress)).toEqual(
    await runSparseSolver(matrix, 20),
  );
});
