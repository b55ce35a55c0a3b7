import type { Checkpoint } from "../../job.ts";
import { scaleCheckpoint } from "../chunks.ts";
import type { SparseMatrix } from "../matrices.ts";
import { Panels, type Operator } from "../panels.ts";
import type { ThreadPool } from "../threads/thread-pool.ts";
import { transposeMatrix } from "../transpose.ts";
import { RANK_TOLERANCE, type SvdRequest, type Triplet } from "../triplet.ts";
import { computeLeadingEigenvectors, type EigenPanel } from "./leading-eigenvectors.ts";
import { getDiagonal, orthonormalize } from "./orthonormalize.ts";

/** The maximum residual relative to its singular value, in addition to the rank tolerance. */
const MAX_RESIDUAL = 1e-3;
/** The eigenvalue ratio above which the long vectors of one round need reorthogonalization. */
const ILL_CONDITIONED_RATIO = 300;

/**
 * Computes the leading triplets of a large matrix in float32. The short singular vectors are the
 * eigenvectors of the smaller Gram operator, and one more product gives the long ones.
 */
export async function computeSparseSvd(
  matrix: SparseMatrix,
  request: SvdRequest,
  pool: ThreadPool,
  checkpoint: Checkpoint,
): Promise<Triplet[]> {
  const isWide = matrix.rows <= matrix.columns;
  const short = new Panels(pool, Math.min(matrix.rows, matrix.columns), checkpoint);
  const long = new Panels(pool, Math.max(matrix.rows, matrix.columns), checkpoint);
  const count = Math.min(request.dimensions, short.rows);
  const needsLongVectors = (isWide ? request.right : request.left) > 0;
  const entryCount = matrix.values.length;
  // Both sparse copies, plus the larger of the result and a minimal basis with its Ritz vectors.
  const resultRows = short.rows + (needsLongVectors ? long.rows : 0);
  pool.assertCapacity(16 * entryCount + 4 * count * Math.max(resultRows, 3 * short.rows));

  const transposed = await transposeMatrix(matrix, scaleCheckpoint(checkpoint, 0, 0.01));
  const toLong = long.createTransposeOperator(isWide ? matrix : transposed);
  await checkpoint(0.01);
  const toShort = short.createTransposeOperator(isWide ? transposed : matrix);
  const intermediate = long.allocate();
  const gram: Operator = async (target, source) => {
    await toLong(intermediate, source);
    await toShort(target, intermediate);
  };
  const entriesPerRow = (2 * entryCount) / short.rows;
  const progress = scaleCheckpoint(checkpoint, 0.01, 0.92);
  const eigenPanels = await computeLeadingEigenvectors(short, gram, count, entriesPerRow, progress);

  const triplets: Triplet[] = [];
  const residual = short.allocate();
  const images: number[] = [];
  // Images from one round are already orthogonal, unless ill-conditioning amplifies the rounding.
  const mayOverlap = ({ values, round }: EigenPanel, earlier: EigenPanel): boolean =>
    earlier.round < round || eigenPanels[0].values[0] > ILL_CONDITIONED_RATIO * Math.min(...values);
  for (const current of eigenPanels) {
    const { panel, values } = current;
    const isNeededLater = eigenPanels
      .slice(images.length + 1)
      .some((later) => mayOverlap(later, current));
    const image = needsLongVectors || isNeededLater ? long.allocate() : intermediate;
    await toLong(image, panel);
    const earlier = images.filter((_, index) => mayOverlap(current, eigenPanels[index]));
    const singularValues = getDiagonal(await orthonormalize(long, image, earlier));
    images.push(image);
    for (const [j, value] of singularValues.slice(0, values.length).entries()) {
      const [left, right] = isWide ? [panel, image] : [image, panel];
      triplets.push({ value, left: left + 4 * j, right: right + 4 * j });
    }

    // Lanczos only estimates residuals, so the true ones are checked before anything is returned.
    await toShort(residual, image);
    await short.subtractScaled(residual, panel, singularValues);
    const tolerance = RANK_TOLERANCE * triplets[0].value;
    const squares = getDiagonal(await short.computeGram(residual));
    const hasConverged = (value: number, j: number): boolean =>
      value <= tolerance || Math.sqrt(squares[j]) <= MAX_RESIDUAL * value + tolerance;
    if (!singularValues.every(hasConverged)) {
      throw new Error(`The decomposition did not converge near dimension ${triplets.length}.`);
    }
    await checkpoint(0.92 + (0.08 * images.length) / eigenPanels.length);
  }
  return triplets;
}
