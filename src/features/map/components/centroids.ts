import { groups, max, range } from "d3";
import type { PointSet } from "../../../runtime/shared/points.ts";
import type { Position } from "../../../ui/scatter/viewport.ts";
import { createBin, type Facet, type FacetColoring } from "./facets.ts";

/** One group's centroid, or its centroids over the bins of a number or date field. */
export type CentroidPath = { position: Position; label: string; color: string }[];

export interface Grouping {
  /** A categorical facet. Without it, all documents form one group. */
  by?: Facet;
  over?: Facet;
}

/** Adjacent bins are merged to give at most this many stages, since more would be mostly noise. */
const MAX_STAGE_COUNT = 12;
/** A stage with at most this many documents is omitted, unless all stages are small. */
const MIN_STAGE_SIZE = 4;

/** Returns the groupings available for `colorFacet`, by their stored key. */
export function listGroupings(
  facets: Facet[],
  colorFacet?: Facet,
): Map<string, Grouping & { label: string }> {
  const by = colorFacet?.isOrdered ? undefined : colorFacet;
  const groupings = new Map<string, Grouping & { label: string }>();
  if (by) groupings.set("groups", { by, label: `Each ${by.name}` });
  for (const over of facets.filter(({ isOrdered }) => isOrdered)) {
    const label = `${by ? `Each ${by.name}` : "Path"} over ${over.name}`;
    groupings.set(`over ${over.name}`, { by, over, label });
  }
  return groupings;
}

/** Returns each group's mean position, which on linear axes is its projected mean vector. */
export function computeCentroidPaths(
  { x, y }: Pick<PointSet, "x" | "y">,
  { by, over }: Grouping,
  coloring?: FacetColoring,
  mask?: Uint8Array,
): CentroidPath[] {
  const groupCount = by && coloring ? coloring.bins.length : 1;
  const binCount = over?.bins.length ?? 1;
  const binsPerStage = Math.ceil(binCount / MAX_STAGE_COUNT);
  const stageCount = Math.ceil(binCount / binsPerStage);
  const [xSums, ySums, counts] = range(3).map(() => new Float64Array(groupCount * stageCount));
  for (let row = 0; row < x.length; row++) {
    const groupIndex = by && coloring ? coloring.indices[row] : 0;
    const bin = over ? over.binByDocument[row] : 0;
    if (groupIndex >= groupCount || bin >= binCount || Number.isNaN(x[row]) || (mask && !mask[row]))
      continue;
    const cell = groupIndex * stageCount + Math.floor(bin / binsPerStage);
    xSums[cell] += x[row];
    ySums[cell] += y[row];
    counts[cell]++;
  }
  const minCount = over ? Math.min(MIN_STAGE_SIZE, max(counts)! / 10) : 0;
  const filled = range(counts.length).filter((cell) => counts[cell] > minCount);
  return groups(filled, (cell) => Math.floor(cell / stageCount)).map(([groupIndex, cells]) =>
    cells.map((cell) => {
      const firstBin = (cell % stageCount) * binsPerStage;
      const lastBin = Math.min(binCount, firstBin + binsPerStage) - 1;
      const isRamp = !by && coloring?.facet === over;
      return {
        position: [xSums[cell] / counts[cell], ySums[cell] / counts[cell]],
        label: over
          ? createBin(over.bins[firstBin].first, over.bins[lastBin].last).label
          : by!.bins[coloring!.bins[groupIndex]].label,
        color: by || isRamp ? coloring!.colors[by ? groupIndex : firstBin] : "var(--text)",
      };
    }),
  );
}
