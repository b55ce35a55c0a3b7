import { createRandom } from "../random.ts";
import type { Space } from "../space/space.ts";
import { selectTopK } from "../space/top-k.ts";
import { getDirections, memoizeSteps, type RowKind } from "./directions.ts";
import { createRange, sampleStratified } from "./groups.ts";
import { NeighborLists } from "./neighbor-graph.ts";
import { runInTimeSlices, type Steps } from "./steps.ts";

export interface PreservationScore {
  /** The mean number of a point's `outOf` nearest neighbors that are also nearest in the layout. */
  kept: number;
  /** 10, or a third of the other points if that is fewer, since any layout preserves 8 of 8. */
  outOf: number;
  /** The number of points averaged over. */
  sampled: number;
}

const NEIGHBOR_COUNT = 10;
const SAMPLE_SIZE = 500;
const SAMPLE_SEED = 1;

/**
 * Measures how well a layout preserves the nearest neighbors of the k-dimensional space, on a
 * sample of up to 500 rows. Run the generator with `finish`.
 * @param of "documents" or "terms".
 * @param positions Interleaved x and y for every row. Rows at NaN are skipped.
 * @throws RangeError If `positions` does not have two values per row.
 */
export function layoutFaithfulness(
  space: Space,
  of: RowKind,
  positions: Float32Array,
): Generator<void, PreservationScore> {
  return runInTimeSlices(measurePreservation(space, of, positions));
}

function* measurePreservation(
  space: Space,
  of: RowKind,
  positions: Float32Array,
): Steps<PreservationScore> {
  const directions = yield* getDirections(space, of);
  const { pointOfRow } = directions;
  if (positions.length !== 2 * pointOfRow.length) {
    throw new RangeError(
      `\`positions\` must have ${2 * pointOfRow.length} values; received ${positions.length}.`,
    );
  }
  const { sample, outOf, radii } = yield* getTrueNeighborhoods(space, of);
  const scores = new Float64Array(pointOfRow.length);
  let kept = 0;
  let sampled = 0;
  for (const [index, row] of sample.entries()) {
    if (Number.isNaN(positions[2 * row] + positions[2 * row + 1])) continue;
    scoreByProximity(scores, positions, row);
    const neighbors = selectTopK(scores, outOf, (other) => other !== row && pointOfRow[other] >= 0);
    const points = Int32Array.from(neighbors, (other) => pointOfRow[other]);
    yield* directions.computeDistances(Int32Array.of(pointOfRow[row]), points, (_, distances) => {
      kept += distances.filter((distance) => Math.fround(distance) <= radii[index]).length;
    });
    sampled++;
  }
  return { kept: sampled > 0 ? kept / sampled : 0, outOf, sampled };
}

/** Writes the negated squared distance from `row` to every row. */
function scoreByProximity(scores: Float64Array, positions: Float32Array, row: number): void {
  const [x, y] = [positions[2 * row], positions[2 * row + 1]];
  for (let other = 0; other < scores.length; other++) {
    const dx = positions[2 * other] - x;
    const dy = positions[2 * other + 1] - y;
    scores[other] = -(dx * dx + dy * dy);
  }
}

/**
 * For a sample of rows, finds the squared distance to the last true neighbor by exhaustive search.
 * Any row within that radius counts as a neighbor, so duplicates are interchangeable.
 */
const getTrueNeighborhoods = memoizeSteps(function* (space, of) {
  const directions = yield* getDirections(space, of);
  const { pointOfRow } = directions;
  const rows = createRange(pointOfRow.length).filter((row) => pointOfRow[row] >= 0);
  const outOf = Math.min(NEIGHBOR_COUNT, Math.ceil(Math.max(0, rows.length - 1) / 3));
  const sample = sampleStratified(rows, outOf > 0 ? SAMPLE_SIZE : 0, createRandom(SAMPLE_SEED));
  const getPoints = (rowSubset: Int32Array): Int32Array => rowSubset.map((row) => pointOfRow[row]);
  const nearest = new NeighborLists(sample.length, outOf);
  // Blocked for cache locality: the whole sample is compared with 512 rows at a time.
  for (let from = 0; from < rows.length; from += 512) {
    const block = rows.subarray(from, from + 512);
    yield* directions.computeDistances(getPoints(sample), getPoints(block), (index, distances) =>
      nearest.addCandidates(index, block, distances, sample[index]),
    );
  }
  const radii = nearest.distances.filter((_, index) => index % outOf === outOf - 1);
  return { sample, outOf, radii };
});
