import type { Checkpoint } from "../job.ts";
import { forEachChunk, getChunkBounds, scaleCheckpoint, withoutProgress } from "./chunks.ts";
import {
  createComponentExtractor,
  findConnectedComponents,
  type ConnectedComponent,
} from "./connected-components.ts";
import type { DenseMatrix, SparseMatrix } from "./matrices.ts";
import { BLOCK_SIZE } from "./panels.ts";
import { createCall, type ThreadPool } from "./threads/thread-pool.ts";
import {
  RANK_TOLERANCE,
  type ComponentSolver,
  type SvdRequest,
  type Triplet,
  type TruncatedSvd,
} from "./triplet.ts";

/** Solves each connected component separately, so no rounding error leaks between them. */
export async function computeSvdByComponents(
  matrix: SparseMatrix,
  request: SvdRequest,
  solve: ComponentSolver,
  pool: ThreadPool,
  checkpoint: Checkpoint,
): Promise<TruncatedSvd> {
  const { dimensions } = request;
  const scale = await getScaleFactor(matrix, withoutProgress(checkpoint));
  const searchCheckpoint = scaleCheckpoint(checkpoint, 0, 0.02);
  const components = await findConnectedComponents(matrix, scale, searchCheckpoint);
  const estimateCost = ({ rows, columns }: ConnectedComponent): number =>
    (rows.length + columns.length) * Math.min(dimensions, rows.length, columns.length) ** 2;
  const totalCost = components.reduce((sum, component) => sum + estimateCost(component), 0);
  const solveCheckpoint = scaleCheckpoint(checkpoint, 0.02, 0.94);

  const extract = createComponentExtractor(matrix, scale);
  let leading: ComponentTriplet[] = [];
  let completedCost = 0;
  for (const component of components) {
    // No singular value exceeds its component's Frobenius norm, and the norms descend.
    const threshold = leading[dimensions - 1]?.value ?? RANK_TOLERANCE * (leading[0]?.value ?? 0);
    if (Math.sqrt(component.squaredNorm) <= threshold) break;

    const start = completedCost / totalCost;
    completedCost += estimateCost(component);
    const progress = scaleCheckpoint(solveCheckpoint, start, completedCost / totalCost);
    const submatrix = await extract(component, scaleCheckpoint(progress, 0, 0.01));
    const triplets = await solve(submatrix, request, pool, scaleCheckpoint(progress, 0.01, 1));
    leading = leading
      .concat(triplets.map((triplet) => ({ ...triplet, component })))
      .sort((a, b) => b.value - a.value)
      .slice(0, dimensions)
      .filter(({ value }, _, [first]) => value > RANK_TOLERANCE * first.value);
  }
  const copyCheckpoint = scaleCheckpoint(checkpoint, 0.94, 1);
  const vectors = await extractSingularVectors(matrix, leading, request, pool, copyCheckpoint);
  return { singularValues: Float64Array.from(leading, ({ value }) => value * scale), ...vectors };
}

/** Returns a power of two near the largest entry. Division by it is exact and prevents overflow. */
async function getScaleFactor(matrix: SparseMatrix, checkpoint: Checkpoint): Promise<number> {
  const { columns, columnStarts, values } = matrix;
  let maxMagnitude = 0;
  await forEachChunk(columns, checkpoint, (from, to) => {
    let chunkMax = 0;
    for (let entry = columnStarts[from]; entry < columnStarts[to]; entry++) {
      chunkMax = Math.max(chunkMax, Math.abs(values[entry]));
    }
    maxMagnitude = Math.max(maxMagnitude, chunkMax);
  });
  if (!Number.isFinite(maxMagnitude)) {
    throw new RangeError(`\`matrix\` has an entry that is not finite: ${maxMagnitude}.`);
  }
  return maxMagnitude === 0 ? 1 : 2 ** Math.floor(Math.log2(maxMagnitude));
}

interface ComponentTriplet extends Triplet {
  component: ConnectedComponent;
}

/** Magnitudes within this relative distance tie, so that rounding cannot flip a sign. */
const TIE_TOLERANCE = 1e-4;

/** The vectors are copied out of the arena in batches, to avoid a third full copy. */
const BATCH_ROWS = 1024;
const GATHER_ROWS = 64;

/** Assembles U and V from the components' vectors. Each is exactly 0 outside its component. */
async function extractSingularVectors(
  { rows, columns }: SparseMatrix,
  allTriplets: ComponentTriplet[],
  request: SvdRequest,
  pool: ThreadPool,
  checkpoint: Checkpoint,
): Promise<{ leftVectors: DenseMatrix; rightVectors: DenseMatrix }> {
  const signs: number[] = [];
  for (const { left, component } of allTriplets) {
    const column = pool.viewFloat32(left, (component.rows.length - 1) * BLOCK_SIZE + 1);
    signs.push(getCanonicalSign(column, component.rows));
    await checkpoint((0.1 * signs.length) / allTriplets.length);
  }

  const split = 0.1 + (0.9 * rows) / (rows + columns || 1);
  async function gatherVectors(side: "left" | "right"): Promise<DenseMatrix> {
    const [height, start, end] = side === "left" ? [rows, 0.1, split] : [columns, split, 1];
    const progress = scaleCheckpoint(checkpoint, start, end);
    const triplets = allTriplets.slice(0, request[side]);
    const rank = triplets.length;
    const values = new Float32Array(height * rank);
    const batch = pool.allocate(Math.min(BATCH_ROWS, height) * rank);
    const tripletByComponent = new Map(triplets.map((triplet) => [triplet.component, triplet]));
    for (const [component, fallback] of tripletByComponent) {
      // For another component's dimension, gather any vector of this one with scale 0.
      const vectors = pool.storeInt32(
        triplets.map((triplet) => (triplet.component === component ? triplet : fallback)[side]),
      );
      const scales = pool.storeFloat32(
        triplets.map((triplet, x) => (triplet.component === component ? signs[x] : 0)),
      );
      const indices = side === "left" ? component.rows : component.columns;
      const calls = [createCall("gatherColumns", batch, vectors, scales, rank)];
      for (let from = 0; from < indices.length; from += BATCH_ROWS) {
        const count = Math.min(BATCH_ROWS, indices.length - from);
        const bounds = getChunkBounds(count, GATHER_ROWS).map((bound) => from + bound);
        await pool.run({ calls, bounds, stride: 4 * GATHER_ROWS * rank }, () =>
          progress(from / height),
        );
        const buffer = pool.viewFloat32(batch, count * rank);
        for (let row = 0; row < count; row++)
          values.set(buffer.subarray(row * rank, (row + 1) * rank), indices[from + row] * rank);
      }
    }
    return { rows: height, columns: rank, values };
  }

  return { leftVectors: await gatherVectors("left"), rightVectors: await gatherVectors("right") };
}

/** Returns the sign of a panel column's largest-magnitude entry. The lowest row wins ties. */
function getCanonicalSign(column: Float32Array, rows: number[]): number {
  let tieThreshold = 0;
  const candidates: number[] = [];
  for (let index = 0; index < rows.length; index++) {
    const magnitude = Math.abs(column[index * BLOCK_SIZE]);
    if (magnitude < tieThreshold) continue;
    tieThreshold = Math.max(tieThreshold, magnitude * (1 - TIE_TOLERANCE));
    candidates.push(index);
  }
  const pivotIndex = candidates
    .filter((index) => Math.abs(column[index * BLOCK_SIZE]) >= tieThreshold)
    .reduce((lowest, index) => (rows[index] < rows[lowest] ? index : lowest));
  return Math.sign(column[pivotIndex * BLOCK_SIZE]);
}
