import type { Space } from "../../../engine/space/space.ts";
import type { Table } from "../../../formats/export/csv.ts";
import type { Item } from "../../../runtime/shared/items.ts";
import {
  createPoints,
  getItemId,
  type Points,
  type PointSet,
} from "../../../runtime/shared/points.ts";

/** One more than a figure's accessible table holds, so that it can report the truncation. */
const PREVIEW_ROW_COUNT = 41;

/** The data common to all modes of the map. */
export interface PlotPoints {
  k: number;
  points: Points;
  /** The first rows of `getCoordinateTable`. */
  table: Table;
}

export function createPlotPoints(space: Space, sets: PointSet[], axes: string[]): PlotPoints {
  const table = getCoordinateTable(space, { sets, axes, limit: PREVIEW_ROW_COUNT });
  return { k: space.k, points: createPoints(space, sets), table };
}

/** Returns the plotted coordinates of the first `limit` rows of each set, on one or two axes. */
export function getCoordinateTable(
  space: Space,
  { sets, axes, limit = Infinity }: { sets: PointSet[]; axes: string[]; limit?: number },
): Table {
  return {
    columns: ["Name", "Kind", ...axes],
    rows: sets.flatMap(({ kind, x, y }) =>
      Array.from({ length: Math.min(limit, x.length) }, (_, row) => {
        const coordinates = [x[row], y[row]].slice(0, axes.length);
        const cells = coordinates.map((value) => (Number.isNaN(value) ? undefined : value));
        return [getItemId(space, kind, row), kind, ...cells];
      }),
    ),
  };
}

const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/**
 * Returns low-discrepancy y values for a one-dimensional plot: positive for terms, negative for
 * documents.
 */
export function computeJitter(kind: Item["kind"], x: Float32Array): Float32Array {
  const sign = kind === "term" ? 1 : -1;
  return x.map((_, row) => sign * (0.15 + ((row * GOLDEN_RATIO) % 1)));
}
