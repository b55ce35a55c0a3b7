import { assertPositiveInteger, InputError } from "../../input-error.ts";
import type { Job } from "../../job.ts";
import type { DenseMatrix } from "../../linalg/matrices.ts";
import { multiplyDense, transposeToSparse } from "../../linalg/products.ts";
import { truncatedSvd } from "../../linalg/truncated-svd.ts";
import { norm } from "../../space/vectors.ts";

/** The error and storage cost of a rank-k reconstruction. */
export interface ReconstructionMetrics {
  k: number;
  /** ‖A − Aₖ‖ / ‖A‖ (Frobenius), before intensities are rounded. */
  error: number;
  /** The root mean square of A − Aₖ, on the intensity scale of 0 to 255. */
  levelError: number;
  /** The number of values in Uₖ, Σₖ and Vₖ. */
  stored: number;
}

export interface ImageDecomposition {
  /** The decomposed pixels: opaque, and gray unless `channels` is 3. */
  original: Pixels;
  channels: 1 | 3;
  /** The number of entries in A. */
  cells: number;
  /** The Frobenius norm of A. */
  norm: number;
  /** Descending. Their count is the numerical rank. */
  singularValues: number[];
  /** Entry i is for k = i + 1. */
  figures: ReconstructionMetrics[];
  /** Reconstructs at rank min(`k`, rank). Throws an `InputError` unless `k` is a positive integer. */
  rebuild: (k: number) => ReconstructionMetrics & { image: Pixels };
}

/**
 * Computes the full SVD of an image. A color image is one matrix with three columns per pixel.
 * @param image RGBA pixels. Transparent pixels are composited over white.
 * @param options.colour False converts to grayscale. Default: whether `image` has color.
 * @throws {InputError} If `image` is empty or all black, or `data` does not match its size.
 */
export async function decomposeImage(
  image: Pixels,
  { colour: isColor = hasColor(image), ...job }: { colour?: boolean } & Job = {},
): Promise<ImageDecomposition> {
  const channels = isColor ? 3 : 1;
  const matrix = convertImageToMatrix(image, channels);
  const { rows, columns, values } = matrix;
  const frobeniusNorm = norm(values);
  assertNotBlack(matrix);

  // The row-major image is Aᵀ in column-major order, so the solver returns U and V swapped.
  const svd = await truncatedSvd(transposeToSparse(matrix, columns), Math.min(rows, columns), job);
  const singularValues = Array.from(svd.singularValues);
  const scaledRightVectors = transposeAndScale(svd.leftVectors, singularValues);

  // Sum from the smallest σ: subtracting the leading σ² from ‖A‖² would cause cancellation.
  let residualSquares = 0;
  const metrics: ReconstructionMetrics[] = [];
  for (let k = singularValues.length; k >= 1; k--) {
    const error = Math.sqrt(residualSquares) / frobeniusNorm;
    const levelError = Math.sqrt(residualSquares / values.length);
    metrics.unshift({ k, error, levelError, stored: k * (rows + columns + 1) });
    residualSquares += singularValues[k - 1] ** 2;
  }

  return {
    original: convertMatrixToImage(matrix, channels),
    channels,
    cells: values.length,
    norm: frobeniusNorm,
    singularValues,
    figures: metrics,
    rebuild(requestedK) {
      assertPositiveInteger("k", requestedK);
      const k = Math.min(requestedK, singularValues.length);
      const truncated = { rows: k, columns, values: scaledRightVectors.subarray(0, k * columns) };
      const product = multiplyDense(svd.rightVectors, truncated);
      return { ...metrics[k - 1], image: convertMatrixToImage(product, channels) };
    },
  };
}

/** Returns Σ Vᵀ in row-major order. */
function transposeAndScale({ rows, columns, values }: DenseMatrix, scales: number[]): Float32Array {
  const transposed = new Float32Array(rows * columns);
  for (let row = 0; row < rows; row++) {
    for (let x = 0; x < columns; x++)
      transposed[x * rows + row] = scales[x] * values[row * columns + x];
  }
  return transposed;
}

/** RGBA values from 0 to 255 in row-major order, as in `ImageData`. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray<ArrayBuffer>;
}

const WHITE = 255;
/** The weights of red, green and blue in luma (ITU-R BT.601). */
const LUMA_COEFFICIENTS = [0.299, 0.587, 0.114];

export function hasColor({ data }: Pixels): boolean {
  for (let offset = 0; offset < data.length; offset += 4) {
    const isGray = data[offset] === data[offset + 1] && data[offset] === data[offset + 2];
    if (data[offset + 3] > 0 && !isGray) return true;
  }
  return false;
}

/** Returns a height × (width × `channels`) matrix of integer intensities, composited over white. */
export function convertImageToMatrix(image: Pixels, channels: 1 | 3): DenseMatrix {
  const { width, height, data } = image;
  if (data.length === 0 || data.length !== 4 * width * height) {
    const received = `received ${data.length} for ${width} × ${height} pixels`;
    throw new InputError(
      `\`data\` must be non-empty, with four numbers for each pixel; ${received}.`,
    );
  }
  const values = new Float32Array(width * height * channels);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const alpha = data[4 * pixel + 3] / 255;
    let gray = 0;
    for (let channel = 0; channel < 3; channel++) {
      const intensity = alpha * data[4 * pixel + channel] + (1 - alpha) * WHITE;
      if (channels === 3) values[3 * pixel + channel] = Math.round(intensity);
      gray += LUMA_COEFFICIENTS[channel] * intensity;
    }
    if (channels === 1) values[pixel] = Math.round(gray);
  }
  return { rows: height, columns: width * channels, values };
}

export function assertNotBlack({ values }: DenseMatrix): void {
  if (values.some((intensity) => intensity !== 0)) return;
  throw new InputError("The image is all black: its matrix is zero, and has no dimensions.");
}

/** The inverse of `convertImageToMatrix`. Intensities are rounded and clamped to 0–255. */
function convertMatrixToImage(matrix: DenseMatrix, channels: 1 | 3): Pixels {
  const { rows, columns, values } = matrix;
  const data = new Uint8ClampedArray((4 * values.length) / channels).fill(255);
  const channelStride = channels === 3 ? 1 : 0;
  for (let pixel = 0; pixel < values.length / channels; pixel++) {
    data[4 * pixel] = values[pixel * channels];
    data[4 * pixel + 1] = values[pixel * channels + channelStride];
    data[4 * pixel + 2] = values[pixel * channels + 2 * channelStride];
  }
  return { width: columns / channels, height: rows, data };
}
