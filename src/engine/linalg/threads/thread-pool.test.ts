import { afterEach, expect, test, vi } from "vitest";
import { yieldToEventLoop } from "../../job.ts";
import { createRandom } from "../../random.ts";
import { computeSparseSvd } from "../lanczos/sparse-svd.ts";
import { computeSvdByComponents } from "../svd-by-components.ts";
import { SharedTaskQueue } from "./shared-task-queue.ts";
import { createCall, getAvailableThreads, ThreadPool } from "./thread-pool.ts";
import os from "node:os";

/** Doubles a panel in 64 chunks, and returns the number that the main thread ran. */
async function doublePanel(pool: ThreadPool, panel: number) {
  let mainThreadChunkCount = 0;
  const bounds = Array.from({ length: 65 }, (_, row) => row);
  await pool.run(
    { calls: [createCall("combine", panel, 1, panel, 1, panel)], bounds },
    async () => {
      mainThreadChunkCount++;
      await yieldToEventLoop();
    },
  );
  return mainThreadChunkCount;
}

/** Returns a pool once a worker thread has run at least one chunk. */
async function startPool(threads: number) {
  const pool = new ThreadPool(threads);
  const panel = pool.allocate(64 * 8);
  while ((await doublePanel(pool, panel)) === 64);
  return pool;
}

function createRandomMatrix(rows: number, columns: number) {
  const random = createRandom(rows);
  const entries = Array.from({ length: columns }, () => [
    ...new Set(Array.from({ length: 12 }, () => Math.floor(rows * random() ** 2))),
  ]);
  let end = 0;
  return {
    rows,
    columns,
    columnStarts: Int32Array.from([0, ...entries.map(({ length }) => (end += length))]),
    rowIndices: Int32Array.from(entries.flatMap((column) => column.sort((a, b) => a - b))),
    values: Float64Array.from({ length: end }, random),
  };
}

async function solveToBase64(
  matrix: ReturnType<typeof createRandomMatrix>,
  pool: ThreadPool,
  right = 20,
) {
  const request = { dimensions: 20, left: 20, right };
  const svd = await computeSvdByComponents(matrix, request, computeSparseSvd, pool, async () => {});
  pool.close();
  const toBase64 = ({ buffer }: ArrayBufferView) => Buffer.from(buffer).toString("base64");
  return [svd.singularValues, svd.leftVectors.values, svd.rightVectors.values].map(toBase64);
}

test("every chunk is done exactly once, also in memory that grew after the threads started", async () => {
  const pool = await startPool(3);
  pool.allocate(2 ** 22);
  const panel = pool.storeFloat32(Array.from({ length: 64 * 8 }, () => 1));
  for (let round = 0; round < 100; round++) await doublePanel(pool, panel);
  pool.close();
  expect(new Set(pool.viewFloat32(panel, 64 * 8))).toEqual(new Set([2 ** 100]));
});

/** Returns a task whose only chunk writes beyond the end of the memory. */
function createOutOfBoundsTask(pool: ThreadPool) {
  return { calls: [createCall("clear", pool.allocate(8))], bounds: [0, 2 ** 26] };
}

test("a chunk that fails on a worker thread rejects the task instead of hanging it", async () => {
  const pool = await startPool(2);
  // The worker runs its own bundled copy of the queue, so only the main thread stops claiming chunks.
  vi.spyOn(SharedTaskQueue.prototype, "runNextChunk").mockReturnValue(undefined);
  await expect(pool.run(createOutOfBoundsTask(pool), async () => {})).rejects.toThrow(
    "A solver worker thread threw an error.",
  );
  pool.close();
});

test("a chunk that fails on the main thread rejects the task with its own error", async () => {
  const pool = new ThreadPool(1);
  await expect(pool.run(createOutOfBoundsTask(pool), async () => {})).rejects.toThrow(
    WebAssembly.RuntimeError,
  );
});

test.each([
  [2500, 4200],
  [4200, 2500],
])("a matrix of %d × %d gives the same bits on 1, 2 and 5 threads", async (rows, columns) => {
  const matrix = createRandomMatrix(rows, columns);
  const singleThreaded = await solveToBase64(matrix, new ThreadPool(1));
  for (const threads of [2, 5])
    expect(await solveToBase64(matrix, await startPool(threads))).toEqual(singleThreaded);
});

test("leaving V out changes no bit of σ or U", async () => {
  const matrix = createRandomMatrix(500, 900);
  const [values, left] = await solveToBase64(matrix, new ThreadPool());
  expect(await solveToBase64(matrix, new ThreadPool(), 0)).toEqual([values, left, ""]);
});

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

test("an isolated page that cannot post shared memory has one thread", () => {
  vi.spyOn(os, "availableParallelism").mockReturnValue(4);
  vi.stubGlobal("crossOriginIsolated", true);
  vi.stubGlobal("navigator", { hardwareConcurrency: 4 });
  expect(getAvailableThreads()).toBe(4);
  vi.spyOn(MessagePort.prototype, "postMessage").mockImplementation(() => {
    throw new DOMException("The object can not be cloned.", "DataCloneError");
  });
  expect(getAvailableThreads()).toBe(1);
});
