import { memoize } from "../../engine/cache.ts";
import type { PointSet } from "../../runtime/shared/points.ts";
import type { Layer, PointRef } from "./layers.ts";

export type Interval = [min: number, max: number];
export type Position = [x: number, y: number];

export interface Size {
  width: number;
  height: number;
}

/** The points of a layer inside the viewport, in pixels from the plot's top left corner. */
export interface VisibleLayer {
  layer: Layer;
  rows: Int32Array;
  left: Float32Array;
  top: Float32Array;
}

/** In pixels, for the labels of the outermost points. */
const PADDING = 28;

/** The x and y extents of `sets`, extended to include the origin. */
export function getExtents(sets: PointSet[]): Interval[] {
  return (["x", "y"] as const).map((axis): Interval => {
    const bounds = sets.flatMap((set) => getExtent(set[axis]));
    return [Math.min(0, ...bounds), Math.max(0, ...bounds)];
  });
}

const getExtent = memoize((values: Float32Array): Interval => {
  let min = 0;
  let max = 0;
  for (let row = 0; row < values.length; row++) {
    if (values[row] < min) min = values[row];
    if (values[row] > max) max = values[row];
  }
  return [min, max];
});

/** Padded domains that contain `extents`. `hasEqualScales` equalizes their units per pixel. */
export function fitDomains(extents: Interval[], size: Size, hasEqualScales: boolean): Interval[] {
  const lengths = [size.width, size.height];
  const unitsPerPixel = extents.map(
    ([min, max], axis) => (max - min) / Math.max(1, lengths[axis] - 2 * PADDING),
  );
  const maxUnitsPerPixel = Math.max(...unitsPerPixel) || 2 / size.height;
  return extents.map(([min, max], axis) => {
    // An axis whose extent is only rounding error uses the other axis's scale.
    const perPixel =
      hasEqualScales || unitsPerPixel[axis] < 1e-5 * maxUnitsPerPixel
        ? maxUnitsPerPixel
        : unitsPerPixel[axis];
    const [middle, half] = [(min + max) / 2, (perPixel * lengths[axis]) / 2];
    return [middle - half, middle + half];
  });
}

/** The result keeps its identity while the viewport is unchanged, so it is not painted again. */
export const getVisibleLayer = memoize(cullPoints, { maxEntries: 2, isPinned: true });

function cullPoints(
  layer: Layer,
  xDomain: Interval,
  yDomain: Interval,
  size: Size,
  maskValue: 0 | 1,
): VisibleLayer {
  const { x, y, mask } = layer;
  const { width, height } = size;
  const [xStart, yStart] = [xDomain[0], yDomain[1]];
  const xFactor = width / (xDomain[1] - xDomain[0]);
  const yFactor = height / (yDomain[0] - yDomain[1]);
  const rows = new Int32Array(x.length);
  const left = new Float32Array(x.length);
  const top = new Float32Array(x.length);
  let count = 0;
  for (let row = 0; row < x.length; row++) {
    if (mask && mask[row] !== maskValue) continue;
    const pixelX = (x[row] - xStart) * xFactor;
    const pixelY = (y[row] - yStart) * yFactor;
    if (!(pixelX >= 0 && pixelX < width && pixelY >= 0 && pixelY < height)) continue;
    rows[count] = row;
    left[count] = pixelX;
    top[count++] = pixelY;
  }
  return { layer, rows: rows.subarray(0, count), left, top };
}

/** The nearest point within `maxDistance` pixels. Ties go to the point drawn last. */
export function findNearestPoint(
  visibleLayers: VisibleLayer[],
  [x, y]: Position,
  maxDistance: number,
): PointRef | undefined {
  let nearest: PointRef | undefined;
  let minSquaredDistance = maxDistance ** 2;
  for (const { layer, rows, left, top } of visibleLayers) {
    for (let index = 0; index < rows.length; index++) {
      const distance = (left[index] - x) ** 2 + (top[index] - y) ** 2;
      if (distance > minSquaredDistance) continue;
      minSquaredDistance = distance;
      nearest = { layer, row: rows[index] };
    }
  }
  return nearest;
}

export function isInViewport([x, y]: Position, { width, height }: Size): boolean {
  return x >= 0 && y >= 0 && x <= width && y <= height;
}
