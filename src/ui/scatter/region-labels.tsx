import { groups } from "d3";
import type { ReactElement } from "react";
import { createButtonProps } from "../charts/item-label.tsx";
import { truncateToWidth, measureTextWidth } from "../charts/measure-text.ts";
import { isInside, boxesOverlap, type Box } from "./place-labels.ts";
import { isInViewport, type Position, type Size } from "./viewport.ts";

/** A labeled area of the plot, such as a cluster. */
export interface Region {
  key: string;
  position: Position;
  label: string;
  /** The depth in the hierarchy; 0 is the coarsest. */
  level: number;
  /** Within a level, regions with higher weights are labeled first. */
  weight: number;
  isSelected: boolean;
  onSelect: () => void;
}

type PlacedRegion = Region & { box: Box };

/** In square pixels. */
const AREA_PER_LABEL = 15_000;
const HEIGHT = 17;
const SPACING = 16;
/** Finer labels are first placed at this spacing, to fill the largest gaps. */
const WIDE_SPACING = 70;

/** Places the finest level whose visible regions all fit, then the next level in the gaps. */
export function placeRegions(regions: Region[], obstacles: Box[], size: Size): PlacedRegion[] {
  const maxLabelCount = (size.width * size.height) / AREA_PER_LABEL;
  const visibleRegions = regions
    .filter(({ position }) => isInViewport(position, size))
    .sort((a, b) => a.level - b.level || b.weight - a.weight);
  const levels = groups(visibleRegions, ({ level }) => level).map(([, members]) => members);
  const finestFitting = levels.findLastIndex(({ length }) => length <= maxLabelCount);
  const baseLevel = Math.max(0, finestFitting);
  const finer = levels[baseLevel + 1] ?? [];
  const passes: [Region[], number][] = [
    [visibleRegions.filter(({ isSelected }) => isSelected), SPACING],
    [levels[baseLevel] ?? [], SPACING],
    [finer, WIDE_SPACING],
    [finer, SPACING],
  ];
  const candidates = passes.flatMap(([members, spacing]) =>
    members.map((region) => ({ region, spacing })),
  );
  const placed: PlacedRegion[] = [];
  for (const { region, spacing } of candidates) {
    if (placed.length >= maxLabelCount) break;
    const label = truncateToWidth(region.label, 220);
    if (placed.some((other) => other.label === label)) continue;
    const width = measureTextWidth(label, 13, 650);
    const left = Math.max(4, Math.min(size.width - width - 4, region.position[0] - width / 2));
    const lineOffsets = region.isSelected
      ? [0, -1, 1, -2, 2, -3, 3]
      : spacing > SPACING
        ? [0]
        : [0, -1, 1];
    const box = lineOffsets
      .map((lines) => region.position[1] + (lines - 0.5) * HEIGHT)
      .map((top) => ({ left, top, width, height: HEIGHT }))
      .find(
        (candidate) =>
          isInside(candidate, size) &&
          !placed.some((other) => boxesOverlap(candidate, other.box, spacing)) &&
          !obstacles.some((obstacle) => boxesOverlap(candidate, obstacle, 0)),
      );
    if (box) placed.push({ ...region, label, box });
  }
  return placed;
}

export function RegionLabels({ regions }: { regions: PlacedRegion[] }): ReactElement[] {
  const hasSelection = regions.some(({ isSelected }) => isSelected);
  return regions.map(({ key, label, box, isSelected, onSelect }) => (
    <g key={key}>
      <rect
        x={box.left - 3}
        y={box.top}
        width={box.width + 6}
        height={HEIGHT}
        rx={4}
        fill="var(--surface)"
        fillOpacity={0.78}
        pointerEvents="none"
      />
      <text
        className="item-label"
        fill={`var(--${hasSelection && !isSelected ? "muted" : "text"})`}
        x={box.left}
        y={box.top + HEIGHT - 4}
        fontWeight={hasSelection && !isSelected ? 500 : 650}
        {...createButtonProps(onSelect)}
        aria-label={`Cluster: ${label}`}
        aria-pressed={isSelected}
      >
        {label}
      </text>
    </g>
  ));
}
