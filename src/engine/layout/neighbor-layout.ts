import { DEFAULT_SEED } from "../baselines/samplers.ts";
import { createRandom, type Random } from "../random.ts";
import type { Space } from "../space/space.ts";
import { getDirections, type Directions, type RowKind } from "./directions.ts";
import { createRange } from "./groups.ts";
import { concatenateCenters, getCellLevels, type KMeansCell } from "./k-means.ts";
import { buildNeighborGraph, findNearestCells, NeighborLists } from "./neighbor-graph.ts";
import { forEachRange, runInTimeSlices, type Steps } from "./steps.ts";
import { computeAffinities, runGradientDescent, standardizePositions } from "./t-sne.ts";

/** A snapshot of a running layout. `fraction` is its progress, from 0 to 1. */
export interface LayoutProgress {
  fraction: number;
  /**
   * Interleaved x and y for every row, or NaN for a zero vector; unset before the initial layout.
   * Each snapshot is a new array, centered on 0 with a root-mean-square radius of about 1.
   */
  positions?: Float32Array;
}

const NEIGHBOR_COUNT = 40;
const PERPLEXITY = 16;
const ITERATIONS = 450;
/** From this many points, a final exaggeration above 1 keeps clusters from merging. */
const LARGE_POINT_COUNT = 5000;
/** The progress fractions after the initial layout and after the neighbor search. */
const [INITIAL_LAYOUT_PROGRESS, GRAPH_PROGRESS] = [0.1, 0.3];

/**
 * Lays out the rows in two dimensions by t-SNE on cosine distance. The generator yields
 * intermediate layouts and can be abandoned at any yield; `finish` runs it to completion.
 * @param options `of` is "documents" or "terms"; `seed` defaults to 1.
 * @returns The final layout.
 */
export function* neighbourLayout(
  space: Space,
  { of, seed = DEFAULT_SEED }: { of: RowKind; seed?: number },
): Generator<LayoutProgress, LayoutProgress> {
  let fraction = 0;
  const getProgress = (): LayoutProgress => ({ fraction });
  const directions = yield* runInTimeSlices(getDirections(space, of), getProgress);
  const { count, pointOfRow } = directions;
  if (count < 2) return { fraction: 1, positions: expandToRows(new Float32Array(2), pointOfRow) };

  const cells = (yield* runInTimeSlices(getCellLevels(space, of, seed), getProgress)).at(-1)!;
  fraction = INITIAL_LAYOUT_PROGRESS / 2;
  const initialSteps = computeInitialLayout(directions, cells, createRandom(seed));
  const points = yield* runInTimeSlices(initialSteps, getProgress);
  fraction = INITIAL_LAYOUT_PROGRESS;
  const getSnapshot = (): LayoutProgress => ({
    fraction,
    positions: expandToRows(standardizePositions(points.slice(), 1), pointOfRow),
  });
  yield getSnapshot();

  const mapProgress = (from: number, to: number) => (stageFraction: number) => {
    fraction = from + stageFraction * (to - from);
  };
  function* refineLayout(): Steps<void> {
    const size = Math.min(NEIGHBOR_COUNT, count - 1);
    const onGraphProgress = mapProgress(INITIAL_LAYOUT_PROGRESS, GRAPH_PROGRESS);
    const graph = yield* buildNeighborGraph(directions, cells, size, onGraphProgress);
    const perplexity = Math.min(PERPLEXITY, Math.max(1.5, 0.55 * size));
    const affinities = yield* computeAffinities(graph, perplexity);
    // Approximately the equilibrium radius under exaggeration, so that the layout does not jump.
    standardizePositions(points, count ** 0.25);
    const exaggeration = { first: 4, last: count < LARGE_POINT_COUNT ? 1 : 1.3 };
    const schedule = { iterations: ITERATIONS, exaggeration };
    yield* runGradientDescent(points, affinities, schedule, mapProgress(GRAPH_PROGRESS, 1));
  }
  yield* runInTimeSlices(refineLayout(), getSnapshot);
  return { ...getSnapshot(), fraction: 1 };
}

function expandToRows(points: Float32Array, pointOfRow: Int32Array): Float32Array {
  const positions = new Float32Array(2 * pointOfRow.length);
  for (let row = 0; row < pointOfRow.length; row++) {
    const point = pointOfRow[row];
    positions[2 * row] = point < 0 ? NaN : points[2 * point];
    positions[2 * row + 1] = point < 0 ? NaN : points[2 * point + 1];
  }
  return positions;
}

const CELL_NEIGHBOR_COUNT = 60;
const CELL_SCHEDULE = { iterations: 200, exaggeration: { first: 4, last: 1 } };
/** The number of cell centers that a point is interpolated between. */
const NEAREST_CELL_COUNT = 4;
const CELL_PERPLEXITY = 2;
/** In units of the layout's radius. It separates points that would otherwise coincide. */
const JITTER = 0.04;

/**
 * Lays out the cell centers by t-SNE, and interpolates each point between its nearest centers. This
 * is fast enough to show immediately, and initializes the global structure of the full descent.
 */
function* computeInitialLayout(
  directions: Directions,
  cells: KMeansCell[],
  random: Random,
): Steps<Float32Array> {
  const centers = yield* embedCells(directions, cells, random);
  const nearest = yield* findNearestCells(directions, cells, NEAREST_CELL_COUNT);
  const { size, neighbors, weights } = yield* computeAffinities(nearest, CELL_PERPLEXITY);
  const positions = new Float32Array((2 * neighbors.length) / size);
  yield* forEachRange(positions.length, 16384, (from, to) => {
    for (let offset = from; offset < to; offset++) {
      let sum = JITTER * (random() + random() - 1);
      for (let edge = (offset >> 1) * size, end = edge + size; edge < end; edge++) {
        sum += weights[edge] * centers[2 * neighbors[edge] + (offset & 1)];
      }
      positions[offset] = sum;
    }
  });
  return positions;
}

function* embedCells(
  directions: Directions,
  cells: KMeansCell[],
  random: Random,
): Steps<Float32Array> {
  const positions = new Float32Array(2 * cells.length).map(() => random() - 0.5);
  if (cells.length > 2) {
    const graph = new NeighborLists(cells.length, Math.min(CELL_NEIGHBOR_COUNT, cells.length - 1));
    const cellIndices = createRange(cells.length);
    const centers = concatenateCenters(cells);
    yield* directions.computeDistances(centers, centers, (cell, distances) =>
      graph.addCandidates(cell, cellIndices, distances, cell),
    );
    const affinities = yield* computeAffinities(graph, Math.max(1.5, graph.size / 3));
    yield* runGradientDescent(positions, affinities, CELL_SCHEDULE);
  }
  return standardizePositions(positions, 1);
}
