import { memoize } from "../cache.ts";
import { WasmArena, type Address } from "../linalg/kernels/wasm-arena.ts";
import { getRow } from "../linalg/matrices.ts";
import type { Space } from "../space/space.ts";
import type { VectorTable } from "../space/vector-table.ts";
import { forEachRange, type Steps } from "./steps.ts";

/** The norm of a quantized vector. The difference of two coordinates still fits in int16. */
export const QUANTIZED_NORM = 2 ** 14 - 1;

/** A step compares about this many coordinates, plus an overhead of `PAIR_COST` per pair. */
const STEP_COST = 4e7;
const PAIR_COST = 64;

/** Point indices (int32), or concatenated quantized vectors such as cluster centers (int16). */
type Vectors = Int32Array | Int16Array;

/**
 * A table's rows, normalized and quantized to int16. Their squared distance is proportional to
 * 1 − cosine, and resolves close neighbors better than a float32 cosine. Rows with the same
 * direction are merged into one *point*, so duplicates cost nothing and share a position.
 */
export class Directions {
  /** Each row's point index, or −1 for a zero vector. */
  readonly pointOfRow: Int32Array;
  /** k, padded with zeros for the kernel. */
  readonly width: number;
  count = 0;
  private readonly arena = new WasmArena();
  private readonly start: Address;

  static *create(table: VectorTable, k: number): Steps<Directions> {
    const norms = table.getNorms(k);
    yield;
    const directions = new Directions(norms.length, k);
    const pointsByHash = new Map<number, number>();
    yield* forEachRange(norms.length, 1024, (from, to) => {
      for (let row = from; row < to; row++) {
        if (norms[row] === 0) continue;
        const vector = getRow(table.matrix, row, k);
        directions.pointOfRow[row] = directions.addPoint(vector, norms[row], pointsByHash);
      }
    });
    return directions;
  }

  private constructor(rows: number, k: number) {
    this.pointOfRow = new Int32Array(rows).fill(-1);
    this.width = roundUp(k, 8);
    this.start = this.arena.allocate((rows * this.width) / 2);
  }

  /** Returns a view that is valid until the next `computeDistances`. */
  getVector(point: number): Int16Array {
    return this.arena.viewInt16(this.getAddress(point), this.width);
  }

  /**
   * Calls `visit` with the squared distances from each of `points` to all `others`. `visit` must
   * neither retain the array nor call this method.
   */
  *computeDistances(
    points: Vectors,
    others: Vectors,
    visit: (index: number, distances: Int32Array) => void,
  ): Steps<void> {
    const { arena, width } = this;
    // A point takes one element of an index list, and `width` elements of a vector list.
    const [pointSize, otherSize] = [points, others].map((v) =>
      v instanceof Int16Array ? width : 1,
    );
    const count = others.length / otherSize;
    const row = new Int32Array(count);
    const stride = roundUp(count, 4);
    const batch = roundUp(STEP_COST / (Math.max(stride, 16) * (width + PAIR_COST)), 2);
    yield* forEachRange(points.length / pointSize, batch, (from, to) => {
      const top = arena.top;
      const rowCount = roundUp(to - from, 2);
      const left = this.storeAddresses(points.subarray(from * pointSize, to * pointSize), rowCount);
      const right = this.storeAddresses(others, stride);
      const target = arena.allocate(rowCount * stride);
      arena.top = top;
      arena.kernels.squaredDistances(target, left, right, stride, 2 * width, 0, rowCount);
      const distances = arena.viewInt32(target, rowCount * stride);
      for (let index = from, offset = 0; index < to; index++, offset += stride) {
        for (let other = 0; other < count; other++) row[other] = distances[offset + other];
        visit(index, row);
      }
    });
  }

  /** Stores the vectors' addresses, padded to `length` with the first point's. */
  private storeAddresses(vectors: Vectors, length: number): Address {
    const addresses = new Uint32Array(length).fill(this.start);
    if (vectors instanceof Int16Array) {
      const copy = this.arena.allocate(vectors.length / 2);
      this.arena.viewInt16(copy, vectors.length).set(vectors);
      for (let offset = 0; offset < vectors.length; offset += this.width) {
        addresses[offset / this.width] = copy + 2 * offset;
      }
    } else {
      for (let offset = 0; offset < vectors.length; offset++)
        addresses[offset] = this.getAddress(vectors[offset]);
    }
    return this.arena.storeInt32(addresses);
  }

  private getAddress(point: number): Address {
    return this.start + 2 * point * this.width;
  }

  /** Returns the vector's point index, reusing an existing point with the same direction. */
  private addPoint(vector: Float32Array, norm: number, pointsByHash: Map<number, number>): number {
    const direction = this.getVector(this.count);
    const scale = QUANTIZED_NORM / norm;
    let hash = 0;
    for (let x = 0; x < vector.length; x++) {
      // Truncating a positive number is faster than Math.round.
      const value = ((vector[x] * scale + (QUANTIZED_NORM + 1.5)) | 0) - (QUANTIZED_NORM + 1);
      direction[x] = value;
      hash = Math.imul(hash ^ value, 0x01000193);
    }
    for (hash >>= 2; pointsByHash.has(hash); hash++) {
      const point = pointsByHash.get(hash)!;
      if (this.getVector(point).every((value, x) => value === direction[x])) return point;
    }
    pointsByHash.set(hash, this.count);
    return this.count++;
  }
}

function roundUp(value: number, multiple: number): number {
  return multiple * Math.ceil(value / multiple);
}

/** Which rows are laid out or clustered. */
export type RowKind = "documents" | "terms";

type TableComputation<Result> = (space: Space, of: RowKind, seed?: number) => Steps<Result>;

function getTable(space: Space, of: RowKind): VectorTable {
  return of === "documents" ? space.documentTable : space.wordTable;
}

/**
 * Caches a stepwise computation per table, for the latest k and seed. Concurrent callers advance
 * the same run, and an abandoned run is resumed by the next caller. A run that throws is restarted.
 */
export function memoizeSteps<Result>(compute: TableComputation<Result>): TableComputation<Result> {
  type Run = { steps?: Steps<Result>; last?: IteratorResult<void, Result> };
  const getRun = memoize((_table: VectorTable, _k: number, _seed?: number): Run => ({}));
  return function* (space, of, seed) {
    const run = getRun(getTable(space, of), space.k, seed);
    while (!run.last?.done) {
      const steps = run.steps ?? compute(space, of, seed);
      run.steps = undefined;
      run.last = steps.next();
      run.steps = steps;
      if (!run.last.done) yield;
    }
    return run.last.value;
  };
}

export const getDirections = memoizeSteps((space, of) =>
  Directions.create(getTable(space, of), space.k),
);
