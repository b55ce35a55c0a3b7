import { afterEach, expect, test, vi } from "vitest";
import { buildSpace } from "../space/build-space.ts";
import type { Space } from "../space/space.ts";
import { buildWorkedExample } from "../testing/worked-examples.ts";
import { clusters } from "./clusters.ts";
import { neighbourLayout } from "./neighbor-layout.ts";
import { layoutFaithfulness } from "./neighbor-preservation.ts";
import { finish } from "./steps.ts";
import { buildPlantedSpace, findNearestInLayout, TOPICS } from "./testing/planted.ts";

const of = "documents";
const computeLayout = (space: Space, options = {}) =>
  finish(neighbourLayout(space, { of, ...options })).positions!;

afterEach(() => vi.restoreAllMocks());

/** Mocks the clock so that every step exceeds its time slice. */
function yieldAtEveryStep() {
  let time = 0;
  vi.spyOn(performance, "now").mockImplementation(() => (time += 1000));
}

test("planted topics are separated, and most true neighbors are preserved", async () => {
  const space = await buildPlantedSpace(300);
  const positions = computeLayout(space);
  const outliers = [...space.documents.keys()].flatMap((row) =>
    findNearestInLayout(positions, row, 10).filter((other) => (other - row) % TOPICS.length !== 0),
  );
  expect(outliers).toEqual([]);
  // Shuffling within the topics would preserve 10 × 10 / 59.
  expect(finish(layoutFaithfulness(space, of, positions)).kept).toBeGreaterThan(6);
});

test("the nine titles fall into the paper's two groups", async () => {
  const positions = computeLayout(await buildWorkedExample("nine-titles", { k: 2 }));
  for (let row = 0; row < 9; row++) {
    const groups = findNearestInLayout(positions, row, 3).map((other) => other < 5);
    expect(groups).toEqual(Array(3).fill(row < 5));
  }
});

test("the layout depends only on the seed, however the steps are sliced, abandoned or interleaved", async () => {
  const expected = computeLayout(await buildPlantedSpace(100));
  const space = await buildPlantedSpace(100);
  yieldAtEveryStep();
  const abandoned = neighbourLayout(space, { of });
  for (let step = 0; step < 5; step++) abandoned.next();
  abandoned.return({ fraction: 0 });
  const others = [clusters(space, { of }), layoutFaithfulness(space, of, expected)];
  const steps = neighbourLayout(space, { of });
  let step = steps.next();
  for (; !step.done; step = steps.next()) others.forEach((other) => other.next());
  expect(step.value.positions).toEqual(expected);
  expect(computeLayout(space, { seed: 2 })).not.toEqual(expected);
});

test("progress rises to 1, and positions are available early", async () => {
  const space = await buildPlantedSpace(40);
  yieldAtEveryStep();
  const reports = [...neighbourLayout(space, { of })];
  const fractions = reports.map(({ fraction }) => fraction);
  expect(fractions).toEqual([...fractions].sort((a, b) => a - b));
  const withPositions = reports.slice(reports.findIndex(({ positions }) => positions));
  expect(withPositions[0].fraction).toBeLessThan(0.2);
  expect(withPositions.every(({ positions }) => positions!.every(Number.isFinite))).toBe(true);
  expect(finish(neighbourLayout(space, { of })).fraction).toBe(1);
});

test.each([2, 3, 4, 5, 8, 13, 30])("%i documents get distinct positions", async (count) => {
  const positions = computeLayout(await buildPlantedSpace(count, count));
  for (let row = 0; row < count; row++) {
    const [other] = findNearestInLayout(positions, row, 1);
    const distance = Math.hypot(
      ...[0, 1].map((x) => positions[2 * row + x] - positions[2 * other + x]),
    );
    expect(distance).toBeGreaterThan(0.005);
  }
});

test("duplicates share a position, a document without terms has none, and components are separated", async () => {
  const texts = [
    "cat dog",
    "cat dog",
    "the",
    "dog fox",
    "fox cat",
    "tax law",
    "law fee",
    "fee tax",
  ];
  const positions = computeLayout(await buildSpace(texts, { k: 6 }));
  expect(positions.slice(0, 2)).toEqual(positions.slice(2, 4));
  expect([positions[4], positions[5]]).toEqual([NaN, NaN]);
  expect(new Set(findNearestInLayout(positions, 3, 3))).toEqual(new Set([0, 1, 4]));
  expect(new Set(findNearestInLayout(positions, 5, 2))).toEqual(new Set([6, 7]));
});

test("if all vectors are zero, no row has a position or a cluster", async () => {
  const space = await buildWorkedExample("nine-titles", { k: 1, lengthRemedy: "drop-first" });
  expect([...computeLayout(space)]).toEqual(Array(18).fill(NaN));
  expect(finish(clusters(space, { of }))).toEqual([
    { assignments: new Int32Array(9).fill(-1), clusters: [] },
  ]);
  expect(finish(layoutFaithfulness(space, of, new Float32Array(18))).sampled).toBe(0);
});

test("at k = 1 a connected corpus has one direction, and so one position", async () => {
  const space = await buildWorkedExample("nine-titles", { k: 1 });
  expect([...computeLayout(space)]).toEqual(Array(18).fill(0));
  expect([...computeLayout(space, { of: "terms" })]).toEqual(Array(24).fill(0));
});
