import { deviation, greatest, mean } from "d3";
import { useMemo } from "react";
import type { ClusterLevel } from "../../../engine/layout/clusters.ts";
import { sampleEvenly } from "../../../engine/statistics/sample.ts";
import type { PointSet } from "../../../runtime/shared/points.ts";
import type { Region } from "../../../ui/scatter/region-labels.tsx";
import type { Clusters } from "../queries/layout.ts";
import { combineFilters, type ActiveFilters } from "./facets.ts";
import type { SubsetControl } from "./subset-panel.tsx";

type ClusterRegion = Omit<Region, "isSelected" | "onSelect"> & { cluster: number };

const SAMPLE_SIZE = 40;
/** The radius of the density estimate, in standard deviations of each coordinate. */
const BANDWIDTH = 0.3;
/** A cluster gets no label if the filters leave less than this fraction of it. */
const MIN_VISIBLE_FRACTION = 0.12;

/** Places each label at its cluster's highest density, since the mean can be between modes. */
function placeClusterLabels(
  levels: ClusterLevel[],
  { x, y }: PointSet,
  mask?: Uint8Array,
): ClusterRegion[] {
  const [xBandwidth, yBandwidth] = [x, y].map(
    (values) => BANDWIDTH * (deviation(sampleEvenly(values, 2000)) || 1),
  );
  function isNear(a: number, b: number): boolean {
    const dx = (x[a] - x[b]) / xBandwidth;
    const dy = (y[a] - y[b]) / yBandwidth;
    return dx * dx + dy * dy <= 1;
  }
  function countNear(row: number, others: number[]): number {
    let count = 0;
    for (const other of others) if (isNear(row, other)) count++;
    return count;
  }
  const visibleFraction = mask ? mask.reduce((sum, value) => sum + value, 0) / mask.length : 1;
  return levels.flatMap(({ assignments, clusters }, level) => {
    const members = clusters.map((): number[] => []);
    for (let row = 0; row < x.length; row++) {
      if (assignments[row] < 0 || Number.isNaN(x[row]) || (mask && !mask[row])) continue;
      members[assignments[row]].push(row);
    }
    return clusters.flatMap(({ size, words }, cluster) => {
      const { length } = members[cluster];
      const minSize = Math.max(2, size * Math.min(visibleFraction, MIN_VISIBLE_FRACTION));
      if (words.length === 0 || length < minSize) return [];
      const sample = sampleEvenly(members[cluster], SAMPLE_SIZE);
      const densestRow = greatest(sample, (row) => countNear(row, sample))!;
      const neighborhood = sample.filter((other) => isNear(densestRow, other));
      return {
        key: `${level} ${cluster}`,
        level,
        cluster,
        label: words.slice(0, 2).join(" · "),
        position: [mean(neighborhood, (row) => x[row])!, mean(neighborhood, (row) => y[row])!],
        weight: (length * neighborhood.length) / sample.length,
      };
    });
  });
}

/** Returns the cluster labels for a point set. Clicking a label selects the cluster's members. */
export function useClusterRegions(
  clusters: Clusters | undefined,
  set: PointSet | undefined,
  activeFilters: ActiveFilters | undefined,
  { lasso, setLasso }: SubsetControl,
): Region[] {
  const labels = useMemo(
    () =>
      clusters && set
        ? placeClusterLabels(clusters.levels, set, activeFilters && combineFilters(activeFilters))
        : [],
    [clusters, set, activeFilters],
  );
  return labels.map(({ cluster, ...region }) => {
    // The key includes the label, since the same index is another cluster at another k.
    const key = `${region.key} ${region.label}`;
    const isSelected = key === lasso?.region;
    function onSelect(): void {
      const { assignments } = clusters!.levels[region.level];
      const mask = new Uint8Array(assignments.map((assignment) => Number(assignment === cluster)));
      setLasso(isSelected ? undefined : { mask, region: key });
    }
    return { ...region, isSelected, onSelect };
  });
}
