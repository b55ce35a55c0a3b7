import type { Checkpoint } from "../job.ts";
import type { Random } from "../random.ts";
import { getChunkBounds, withoutProgress } from "./chunks.ts";
import type { Address } from "./kernels/wasm-arena.ts";
import type { SparseMatrix } from "./matrices.ts";
import type { KernelCall } from "./threads/shared-task-queue.ts";
import { createCall, type ThreadPool } from "./threads/thread-pool.ts";

/** The number of vectors in a panel and in a Lanczos block. The kernels hard-code it. */
export const BLOCK_SIZE = 8;
/** The element count of a tile: a row-major BLOCK_SIZE × BLOCK_SIZE matrix. */
export const TILE_LENGTH = BLOCK_SIZE * BLOCK_SIZE;

/** The address of a row-major float32 matrix of BLOCK_SIZE columns. */
export type Panel = Address;

/** Writes the image of `source` under a linear map to `target`. */
export type Operator = (target: Panel, source: Panel) => Promise<void>;

/** Returns the kernel calls that read or write the tiles at `tiles`. */
type CallFactory = (tiles: Address) => KernelCall[];

/** A tile of smaller coefficients is below float32 resolution, and is skipped. */
const NEGLIGIBLE_COEFFICIENT = 1e-9;

/** Sparse products are chunked by nonzero count, since rows differ widely in length. */
const CHUNK_ENTRIES = 16_384;

/** Operations on panels of `rows` rows. */
export class Panels {
  readonly pool: ThreadPool;
  readonly rows: number;
  /** The element count of a panel, including the zero rows that pad it to a multiple of four. */
  readonly length: number;
  readonly #bounds: number[];
  readonly #checkpoint: Checkpoint;

  constructor(pool: ThreadPool, rows: number, checkpoint: Checkpoint) {
    this.pool = pool;
    this.rows = rows;
    this.length = Math.ceil(rows / 4) * 4 * BLOCK_SIZE;
    this.#bounds = getChunkBounds(rows);
    this.#checkpoint = withoutProgress(checkpoint);
  }

  /** Allocates a panel. Only its padding is initialized. */
  allocate(): Panel {
    const panel = this.pool.allocate(this.length);
    this.getView(panel).fill(0, this.rows * BLOCK_SIZE);
    return panel;
  }

  getView(panel: Panel): Float32Array {
    return this.pool.viewFloat32(panel, this.length);
  }

  randomizeColumn(panel: Panel, column: number, random: Random): void {
    const values = this.getView(panel);
    for (let row = 0; row < this.rows; row++) values[row * BLOCK_SIZE + column] = random() - 0.5;
  }

  /** Returns the operator x ↦ matrixᵀ x. `matrix` must have `this.rows` columns. */
  createTransposeOperator(matrix: SparseMatrix): Operator {
    const packed = this.pool.storeSparse(matrix);
    const bounds = [0];
    for (let row = 1, start = 0; row <= this.rows; row++) {
      if (matrix.columnStarts[row] - start < CHUNK_ENTRIES && row < this.rows) continue;
      bounds.push(row);
      start = matrix.columnStarts[row];
    }
    return (target, source) => {
      const calls = [createCall("sparseTimesPanel", target, ...packed, source)];
      return this.pool.run({ calls, bounds }, this.#checkpoint);
    };
  }

  /** Each step in turn sets target = a · x + b · y. */
  combine(...steps: [target: Panel, a: number, x: Panel, b: number, y: Panel][]): Promise<void> {
    return this.#runOverRows(steps.map((step) => createCall("combine", ...step)));
  }

  /** target −= source · diag(scales). */
  subtractScaled(target: Panel, source: Panel, scales: number[]): Promise<void> {
    const diagonal = new Float32Array(TILE_LENGTH);
    scales.forEach((scale, j) => (diagonal[j * BLOCK_SIZE + j] = -scale));
    return this.#runWithTiles(diagonal, (tile) => [createCall("addProduct", target, source, tile)]);
  }

  /** Returns panelᵀ · panel in float64. Only the upper triangle is valid. */
  computeGram(panel: Panel): Promise<Float64Array> {
    return this.#sumOverRows(1, (tile) => [createCall("gram", tile, panel)]);
  }

  /** Projects an orthonormal basis out of `panel`, in place. Returns basisᵀ · panel, as tiles. */
  async projectOut(panel: Panel, basis: Panel[]): Promise<Float64Array> {
    if (basis.length === 0) return new Float64Array();
    const sums = await this.#sumOverRows(basis.length, (tiles) =>
      basis.map((block, i) =>
        createCall("innerProducts", tiles + 8 * TILE_LENGTH * i, block, panel),
      ),
    );
    const negated = new Float32Array(sums.length);
    for (let offset = 0; offset < sums.length; offset++) negated[offset] = -sums[offset];
    await this.#runWithTiles(negated, (tiles) =>
      basis.map((block, i) => createCall("addProduct", panel, block, tiles + 4 * TILE_LENGTH * i)),
    );
    return sums;
  }

  /** panel = panel · triangle⁻¹. A zero on the diagonal clears its column. */
  solveTriangular(panel: Panel, triangle: Float64Array): Promise<void> {
    const steps = new Float32Array(TILE_LENGTH);
    for (let i = 0; i < BLOCK_SIZE; i++) {
      const pivot = triangle[i * BLOCK_SIZE + i];
      if (pivot === 0) continue;
      for (let j = i + 1; j < BLOCK_SIZE; j++)
        steps[i * BLOCK_SIZE + j] = -triangle[i * BLOCK_SIZE + j] / pivot;
      steps[TILE_LENGTH - BLOCK_SIZE + i] = 1 / pivot;
    }
    return this.#runWithTiles(steps, (tile) => [createCall("solveTriangular", panel, tile)]);
  }

  /** Overwrites and returns the first panels of `basis`: basis · coordinates, zero-padded. */
  async rotate(
    basis: Panel[],
    coordinates: Float64Array[],
    checkpoint: Checkpoint,
  ): Promise<Panel[]> {
    const { pool } = this;
    const start = pool.top;
    const calls: KernelCall[] = [];
    const results: Panel[] = [];
    for (let first = 0; first < coordinates.length; first += BLOCK_SIZE) {
      const target = this.allocate();
      results.push(target);
      calls.push(createCall("clear", target));
      basis.forEach((source, block) => {
        const coefficients = extractTile(coordinates.slice(first, first + BLOCK_SIZE), block);
        if (coefficients.every((value) => Math.abs(value) < NEGLIGIBLE_COEFFICIENT)) return;
        calls.push(createCall("addProduct", target, source, pool.storeFloat32(coefficients)));
      });
      await this.#checkpoint(0);
    }
    results.forEach((result, index) =>
      calls.push(createCall("combine", basis[index], 1, result, 0, result)),
    );
    await pool.run({ calls, bounds: this.#bounds }, checkpoint);
    pool.top = start;
    return basis.slice(0, results.length);
  }

  #runOverRows(calls: KernelCall[], stride?: number): Promise<void> {
    return this.pool.run({ calls, bounds: this.#bounds, stride }, this.#checkpoint);
  }

  async #runWithTiles(values: ArrayLike<number>, createCalls: CallFactory): Promise<void> {
    const tiles = this.pool.storeFloat32(values);
    await this.#runOverRows(createCalls(tiles));
    this.pool.top = tiles;
  }

  /** Reduces the chunks' partial sums in chunk order, so that the result is deterministic. */
  async #sumOverRows(tiles: number, createCalls: CallFactory): Promise<Float64Array> {
    const { pool } = this;
    const chunks = this.#bounds.length - 1;
    const scratch = pool.allocate(2 * TILE_LENGTH * tiles * chunks);
    await this.#runOverRows(createCalls(scratch), 8 * TILE_LENGTH * tiles);
    const calls = [createCall("addTables", scratch, chunks, tiles)];
    await pool.run({ calls, bounds: getChunkBounds(tiles, BLOCK_SIZE) }, this.#checkpoint);
    const sums = pool.viewFloat64(scratch, TILE_LENGTH * tiles).slice();
    pool.top = scratch;
    return sums;
  }
}

/** Returns row block `block` of up to BLOCK_SIZE column vectors. */
function extractTile(columns: Float64Array[], block: number): Float32Array {
  const tile = new Float32Array(TILE_LENGTH);
  columns.forEach((column, j) => {
    for (let i = 0; i < BLOCK_SIZE; i++) tile[i * BLOCK_SIZE + j] = column[block * BLOCK_SIZE + i];
  });
  return tile;
}
