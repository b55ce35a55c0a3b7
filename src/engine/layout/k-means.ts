import { DEFAULT_SEED } from "../baselines/samplers.ts";
import { createRandom, type Random } from "../random.ts";
import { norm } from "../space/vectors.ts";
import { getDirections, memoizeSteps, QUANTIZED_NORM, type Directions } from "./directions.ts";
import { createRange, getGroupMembers, sampleStratified } from "./groups.ts";
import type { Steps } from "./steps.ts";

export interface KMeansCell {
  points: Int32Array;
  /** The normalized, quantized sum of the points. */
  center: Int16Array;
}

const MAX_ITERATIONS = 16;
/** The iteration has converged when at most this fraction of the points changes cell. */
const CONVERGENCE_FRACTION = 0.015;
/** The distance kernel processes four vectors at a time. */
const SEED_CANDIDATES = 4;
const SAMPLE_PER_SEED = 100;
/** A small set is cheap to cluster and sensitive to its seeds, so it gets several restarts. */
const RESTART_POINT_BUDGET = 1000;
const MAX_RESTARTS = 10;

/** Spherical k-means (Dhillon and Modha, 2001): up to `count` cells, none empty, largest first. */
export function* runKMeans(
  directions: Directions,
  points: Int32Array,
  count: number,
  random: Random,
): Steps<KMeansCell[]> {
  let best = { cells: [] as KMeansCell[], inertia: Infinity };
  const restartCount = Math.min(MAX_RESTARTS, Math.ceil(RESTART_POINT_BUDGET / points.length));
  const sample = sampleStratified(points, SAMPLE_PER_SEED * count, random);
  for (let restart = 0; restart < restartCount; restart++) {
    const seeds = yield* chooseSeeds(directions, sample, count, random);
    const result = yield* runLloyd(directions, points, seeds);
    if (result.inertia < best.inertia) best = result;
  }
  return best.cells
    .filter((cell) => cell.points.length > 0)
    .sort((a, b) => b.points.length - a.points.length);
}

export function concatenateCenters(cells: KMeansCell[]): Int16Array {
  const width = cells[0].center.length;
  const centers = new Int16Array(cells.length * width);
  cells.forEach(({ center }, cell) => centers.set(center, cell * width));
  return centers;
}

/** Greedy k-means++: of several D²-sampled candidates, takes the one with the least inertia. */
function* chooseSeeds(
  directions: Directions,
  points: Int32Array,
  count: number,
  random: Random,
): Steps<number[]> {
  const seeds: number[] = [];
  let minDistances = new Float64Array(points.length).fill(8 * QUANTIZED_NORM ** 2);
  let total = minDistances[0] * points.length;
  while (seeds.length < count && total > 0) {
    const candidates = new Int32Array(SEED_CANDIDATES).map(() => {
      let remainder = random() * total;
      return points[minDistances.findIndex((distance) => (remainder -= distance) < 0)];
    });
    const candidateDistances = Array.from(candidates, () => new Float64Array(points.length));
    const totals = new Float64Array(SEED_CANDIDATES);
    yield* directions.computeDistances(points, candidates, (index, distances) => {
      for (let candidate = 0; candidate < SEED_CANDIDATES; candidate++) {
        const distance = Math.min(minDistances[index], distances[candidate]);
        totals[candidate] += candidateDistances[candidate][index] = distance;
      }
    });
    total = Math.min(...totals);
    const bestIndex = totals.indexOf(total);
    minDistances = candidateDistances[bestIndex];
    seeds.push(candidates[bestIndex]);
  }
  return seeds;
}

/** Lloyd's algorithm. The sums are exact, so only reassigned points update them. */
function* runLloyd(
  directions: Directions,
  points: Int32Array,
  seeds: number[],
): Steps<{ cells: KMeansCell[]; inertia: number }> {
  const { width } = directions;
  const centers = new Int16Array(seeds.length * width);
  seeds.forEach((seed, cell) => centers.set(directions.getVector(seed), cell * width));
  const sums = seeds.map(() => new Float64Array(width));
  const assignments = new Int32Array(points.length).fill(-1);
  let inertia = 0;
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    let movedCount = 0;
    inertia = 0;
    yield* directions.computeDistances(points, centers, (index, distances) => {
      let nearest = 0;
      for (let cell = 1; cell < distances.length; cell++) {
        if (distances[cell] < distances[nearest]) nearest = cell;
      }
      inertia += distances[nearest];
      if (nearest === assignments[index]) return;
      const vector = directions.getVector(points[index]);
      if (iteration > 0) addSigned(sums[assignments[index]], vector, -1);
      addSigned(sums[nearest], vector, 1);
      assignments[index] = nearest;
      movedCount++;
    });
    sums.forEach((sum, cell) => {
      const length = norm(sum);
      if (length === 0) return;
      for (let x = 0; x < width; x++)
        centers[cell * width + x] = Math.round((QUANTIZED_NORM * sum[x]) / length);
    });
    if (movedCount <= CONVERGENCE_FRACTION * points.length) break;
  }
  const cells = getGroupMembers(assignments, seeds.length).map((members, cell) => ({
    points: members.map((index) => points[index]),
    center: centers.subarray(cell * width, (cell + 1) * width),
  }));
  return { cells, inertia };
}

/** Separate from `addScaled`, so that this hot loop stays monomorphic. */
function addSigned(sum: Float64Array, vector: Int16Array, sign: number): void {
  for (let x = 0; x < sum.length; x++) sum[x] += sign * vector[x];
}

const MAX_COARSE_CELLS = 20;
const FINER_CELL_COUNTS = [100, 400];
/** A finer level is built only if its cells average at least this many points. */
const MIN_MEAN_CELL_SIZE = 15;

/** Partitions the points into nested levels of k-means cells, coarse to fine. */
export const getCellLevels = memoizeSteps(function* (space, of, seed = DEFAULT_SEED) {
  const directions = yield* getDirections(space, of);
  const { count } = directions;
  if (count === 0) return [[]];
  const random = createRandom(seed);
  const coarseCount = Math.min(MAX_COARSE_CELLS, Math.max(2, Math.round(Math.sqrt(count / 2))));
  const levels = [yield* runKMeans(directions, createRange(count), coarseCount, random)];
  for (const targetCount of FINER_CELL_COUNTS) {
    if (targetCount * MIN_MEAN_CELL_SIZE > count) break;
    const level: KMeansCell[] = [];
    for (const cell of levels.at(-1)!) {
      const subcellCount = Math.round((targetCount * cell.points.length) / count);
      if (subcellCount < 2) level.push(cell);
      else level.push(...(yield* runKMeans(directions, cell.points, subcellCount, random)));
    }
    levels.push(level);
  }
  return levels;
});
