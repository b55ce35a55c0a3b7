import type { Directions } from "./directions.ts";
import { createRange, getGroupMembers } from "./groups.ts";
import { concatenateCenters, type KMeansCell } from "./k-means.ts";
import type { Steps } from "./steps.ts";

/** For each point, the `size` nearest candidates added so far, nearest first. */
export class NeighborLists {
  readonly size: number;
  /** Point i has the `size` entries from offset i × size. −1 marks an unfilled slot. */
  readonly indices: Int32Array;
  /** Squared distances, parallel to `indices`. */
  readonly distances: Float32Array;

  constructor(pointCount: number, size: number) {
    this.size = size;
    this.indices = new Int32Array(pointCount * size).fill(-1);
    this.distances = new Float32Array(pointCount * size).fill(Infinity);
  }

  /** Inserts `candidates` by their squared distances, except `excluded`. Earlier ones win ties. */
  addCandidates(point: number, candidates: Int32Array, squares: Int32Array, excluded = -1): void {
    const { indices, distances, size } = this;
    const first = point * size;
    const last = first + size - 1;
    let maxDistance = distances[last];
    for (let index = 0; index < squares.length; index++) {
      const distance = squares[index];
      if (distance >= maxDistance || candidates[index] === excluded) continue;
      let offset = last;
      for (; offset > first && distances[offset - 1] > distance; offset--) {
        distances[offset] = distances[offset - 1];
        indices[offset] = indices[offset - 1];
      }
      distances[offset] = distance;
      indices[offset] = candidates[index];
      maxDistance = distances[last];
    }
  }
}

/** Comparisons per point. A smaller table is therefore searched exhaustively. */
const CANDIDATE_COUNT = 2500;

/** Returns, for each point, the `size` cells with the nearest centers. */
export function* findNearestCells(
  directions: Directions,
  cells: KMeansCell[],
  size: number,
): Steps<NeighborLists> {
  const { count } = directions;
  const nearest = new NeighborLists(count, Math.min(size, cells.length));
  const cellIndices = createRange(cells.length);
  const centers = concatenateCenters(cells);
  yield* directions.computeDistances(createRange(count), centers, (point, distances) =>
    nearest.addCandidates(point, cellIndices, distances),
  );
  return nearest;
}

/** Approximate nearest neighbors by inverted-file search: each point probes its nearest cells. */
export function* buildNeighborGraph(
  directions: Directions,
  cells: KMeansCell[],
  size: number,
  onProgress?: (fraction: number) => void,
): Steps<NeighborLists> {
  const probeCount = Math.ceil((CANDIDATE_COUNT * cells.length) / directions.count);
  const probes = yield* findNearestCells(directions, cells, probeCount);
  yield;
  const graph = new NeighborLists(directions.count, size);
  yield;
  const probesByCell = getGroupMembers(probes.indices, cells.length);
  yield;
  // The nearest cell is probed first, so that few later candidates need to be inserted.
  for (const isNearestCell of [true, false]) {
    for (const [cell, { points }] of cells.entries()) {
      const queryPoints = probesByCell[cell]
        .filter((probe) => (probe % probes.size === 0) === isNearestCell)
        .map((probe) => probe / probes.size);
      yield* directions.computeDistances(queryPoints, points, (index, distances) =>
        graph.addCandidates(queryPoints[index], points, distances, queryPoints[index]),
      );
      if (!isNearestCell) onProgress?.((cell + 1) / cells.length);
    }
  }
  return graph;
}
