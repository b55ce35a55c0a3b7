import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import { InputError } from "../../../engine/input-error.ts";
import {
  assertNotBlack,
  convertImageToMatrix,
  decomposeImage,
  hasColor,
  type ImageDecomposition,
  type Pixels,
  type ReconstructionMetrics,
} from "../../../engine/methods/image/decompose-image.ts";
import type { Space } from "../../../engine/space/space.ts";

// An image is independent of the corpus, so these queries ignore their `Space` parameter.

/** The properties of an image's decomposition that are independent of k. */
export interface DecomposedImage extends Omit<ImageDecomposition, "rebuild"> {
  id: number;
  fullSize: DecodedImage["fullSize"];
  hasColor: boolean;
  /** The reconstructions at `PREVIEW_RANKS`. */
  steps: ImageReconstruction[];
}

export interface ImageReconstruction extends ReconstructionMetrics {
  /** The id of its `DecomposedImage`. */
  id: number;
  image: Pixels;
}

interface ImageRequest {
  id: number;
  /** Every earlier image except this one is released. */
  retainedId?: number;
  /** An image file, or the `png` of `reduceFile`. */
  file: Blob | string;
  isGray: boolean;
}

const PREVIEW_RANKS = [1, 2, 5, 10, 20, 50];

const decompositionsById = new Map<number, ImageDecomposition>();

/** Reduces a file to the size that is decomposed. `png` is lossless, in base64, and has no EXIF data. */
export async function reduceFile(
  _: Space,
  { file }: { file: Blob },
): Promise<{ png: string; fullSize: DecodedImage["fullSize"] }> {
  const { pixels, fullSize } = await decodeImage(file);
  assertNotBlack(convertImageToMatrix(pixels, 3));
  const canvas = new OffscreenCanvas(pixels.width, pixels.height);
  canvas.getContext("2d")!.putImageData(new ImageData(pixels.data, pixels.width), 0, 0);
  const png = await canvas.convertToBlob({ type: "image/png" });
  return { png: toBase64(new Uint8Array(await png.arrayBuffer())), fullSize };
}

/** Decomposes `file` and registers the result as `id`. */
export async function openImage(
  _: Space,
  { id, retainedId, file, isGray }: ImageRequest,
): Promise<DecomposedImage> {
  for (const other of decompositionsById.keys())
    if (other !== retainedId) decompositionsById.delete(other);

  const blob =
    typeof file === "string" ? new Blob([fromBase64(file)], { type: "image/png" }) : file;
  const { pixels, fullSize } = await decodeImage(blob);
  const decomposition = await decomposeImage(pixels, isGray ? { colour: false } : {});
  decompositionsById.set(id, decomposition);
  const { rebuild, ...properties } = decomposition;
  const ranks = PREVIEW_RANKS.filter((k) => k <= properties.figures.length);
  const steps = ranks.map((k) => ({ id, ...rebuild(k) }));
  return { ...properties, id, fullSize, steps, hasColor: hasColor(pixels) };
}

/** Returns null if this worker has no image `id`, as after a restart. */
export function reconstructImage(
  _: Space,
  { id, k }: { id: number; k: number },
): ImageReconstruction | null {
  const decomposition = decompositionsById.get(id);
  return decomposition ? { id, ...decomposition.rebuild(k) } : null;
}

export interface DecodedImage {
  pixels: Pixels;
  /** In pixels, after EXIF rotation and before downscaling. */
  fullSize: { width: number; height: number };
}

/** At this size the full SVD takes under a second, and reconstruction is interactive. */
const MAX_SIDE_PIXELS = 512;
const MAX_FILE_MEGABYTES = 50;

/** Decodes `file`, applies its EXIF orientation, and downscales it to at most `MAX_SIDE_PIXELS`. */
async function decodeImage(file: Blob): Promise<DecodedImage> {
  if (file.size > MAX_FILE_MEGABYTES * 1e6)
    throw new InputError(`It exceeds the maximum size of ${MAX_FILE_MEGABYTES} MB.`);
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new InputError(
      "It is not an image that this browser can read. Use JPEG, PNG, WebP, GIF or BMP.",
    );
  });
  const fullSize = { width: bitmap.width, height: bitmap.height };
  const scale = Math.min(1, MAX_SIDE_PIXELS / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((length) =>
    Math.max(1, Math.round(length * scale)),
  );
  const context = new OffscreenCanvas(width, height).getContext("2d", {
    willReadFrequently: true,
  })!;
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return {
    pixels: { width, height, data: context.getImageData(0, 0, width, height).data },
    fullSize,
  };
}
