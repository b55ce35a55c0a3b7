import { extent } from "d3";
import type { PointSet } from "../../runtime/shared/points.ts";
import type { Position } from "./viewport.ts";

const BAND_COUNT = 256;

/**
 * Returns 1 for each row inside `polygon`, by the even-odd rule. The edges are first bucketed into
 * horizontal bands, so that each point is tested against two or three edges instead of hundreds.
 */
export function computePolygonMask(
  { x, y }: Pick<PointSet, "x" | "y">,
  polygon: Position[],
): Uint8Array {
  const mask = new Uint8Array(x.length);
  const [bottom = 0, top = 0] = extent(polygon, (vertex) => vertex[1]);
  if (bottom === top) return mask;
  const getBand = (height: number): number =>
    Math.floor((BAND_COUNT * (height - bottom)) / (top - bottom));
  const bands = Array.from({ length: BAND_COUNT + 1 }, (): [Position, Position][] => []);
  polygon.forEach((from, index) => {
    const to = polygon[(index + 1) % polygon.length];
    const last = getBand(Math.max(from[1], to[1]));
    for (let band = getBand(Math.min(from[1], to[1])); band <= last; band++)
      bands[band].push([from, to]);
  });
  for (let row = 0; row < x.length; row++) {
    if (!(y[row] >= bottom && y[row] <= top)) continue;
    for (const edge of bands[getBand(y[row])]) {
      const from = edge[0];
      const to = edge[1];
      if (from[1] > y[row] === to[1] > y[row]) continue;
      const crossing = from[0] + ((y[row] - from[1]) * (to[0] - from[0])) / (to[1] - from[1]);
      if (x[row] < crossing) mask[row] ^= 1;
    }
  }
  return mask;
}
