import { pairs, range, sort } from "d3";
import { useMemo, type ReactElement, type ReactNode } from "react";
import type { Points, PointSet } from "../../../runtime/shared/points.ts";
import type { Item } from "../../../state/schema.ts";
import { useQuery } from "../../../state/use-query.ts";
import type { Scale } from "../../../ui/charts/plot.tsx";
import { formatFixed } from "../../../ui/format.ts";
import type { Pin } from "../../../ui/scatter/points-overlay.tsx";
import type { Position } from "../../../ui/scatter/viewport.ts";
import type { Neighborhood, QueryProjection } from "../queries/index.ts";
import type { CentroidPath } from "./centroids.ts";

interface Scales {
  x: Scale;
  y: Scale;
}

/** The approximate number of labeled stages over all paths. */
const LABELED_STAGE_COUNT = 5;
const LABELED_PATH_COUNT = 2;

/** Lines from a point to its nearest neighbors in k dimensions. */
export function NeighborLines(props: Scales & NeighborLinks & { color: string }): ReactNode {
  const { from, to, color, x, y } = props;
  if (!from) return null;
  const path = to.map((end) => `M${x(from[0])} ${y(from[1])}L${x(end[0])} ${y(end[1])}`).join("");
  const stroke = { stroke: color, strokeOpacity: 0.75, strokeWidth: 1.25 };
  return <path className="map-neighbor-lines" d={path} {...stroke} />;
}

/** Centroids as ringed discs, joined in order. */
export function CentroidPaths({ paths, x, y }: Scales & { paths: CentroidPath[] }): ReactElement[] {
  return paths.map((path, index) => {
    const points = path.map(({ position }) => `${x(position[0])},${y(position[1])}`).join(" ");
    const lineColor = paths.length > 1 ? path[0].color : "var(--text)";
    return (
      <g key={index} className="map-centroid-path" strokeLinejoin="round">
        <polyline points={points} fill="none" stroke="var(--surface)" strokeWidth={5} />
        <polyline points={points} fill="none" stroke={lineColor} strokeWidth={2} />
        {path.map(({ position, color }, stage) => (
          <circle
            key={stage}
            cx={x(position[0])}
            cy={y(position[1])}
            r={stage === path.length - 1 ? 7 : 4.5}
            fill={color}
            stroke="var(--text)"
            strokeWidth={1.5}
          />
        ))}
      </g>
    );
  });
}

/** Returns pixel positions along the paths, which labels must avoid. */
export function samplePaths(paths: CentroidPath[], x: Scale, y: Scale): Position[] {
  return paths.flatMap((path) => {
    const positions = path.map(({ position }) => position);
    const [xLast, yLast] = positions.at(-1)!;
    const segments = pairs(positions, (from, to) => sampleSegment(from, to, 0.125, x, y));
    return [...segments.flat(), [x(xLast), y(yLast)]];
  });
}

/** Returns the pixel positions at multiples of the fraction `step` from `from`, excluding `to`. */
function sampleSegment(from: Position, to: Position, step: number, x: Scale, y: Scale): Position[] {
  return range(0, 1, step).map((fraction) => [
    x(from[0] + fraction * (to[0] - from[0])),
    y(from[1] + fraction * (to[1] - from[1])),
  ]);
}

/** Labels every centroid, or a few evenly spaced stages of the longest paths. */
export function createPathLabels(paths: CentroidPath[]): Pin[] {
  const longestPaths = sort(paths, ({ length }) => -length)
    .filter(({ length }) => length > 1)
    .slice(0, LABELED_PATH_COUNT);
  const labelsPerPath = Math.round(LABELED_STAGE_COUNT / longestPaths.length);
  function selectStages(path: CentroidPath): CentroidPath {
    const getIndex = (step: number): number =>
      Math.round((step * (path.length - 1)) / (labelsPerPath - 1));
    return [...new Set(range(labelsPerPath).map((step) => path[getIndex(step)]))];
  }
  const stages = longestPaths.length > 0 ? longestPaths.flatMap(selectStages) : paths.flat();
  return stages.map(({ position, label }) => ({ position, label, color: "var(--text)" }));
}

export interface NeighborLinks extends Neighborhood {
  /** Missing if the subject is not plotted. */
  from?: Position;
  to: Position[];
}

/** Returns the positions of the subject's nearest neighbors, of its own kind if that is visible. */
export function useNeighborLinks(
  points: Points,
  subject: Item | string | undefined,
): NeighborLinks | undefined {
  const subjectKind = typeof subject === "object" ? subject.kind : undefined;
  const set = points.sets.find(({ kind }) => kind === subjectKind) ?? points.sets.at(0);
  const request = set && subject ? { subject, kind: set.kind } : undefined;
  const result = useQuery("map", "findNeighbors", request);
  return useMemo(() => {
    if (!set || result?.modelId !== points.modelId) return undefined;
    const getPosition = (row: number): Position => [set.x[row], set.y[row]];
    const hasPosition = (row: number): boolean => !Number.isNaN(set.x[row]);
    const neighbors = result.neighbors.filter(
      ({ kind, row }) => kind === set.kind && hasPosition(row),
    );
    if (neighbors.length === 0) return undefined;
    const isVisible = typeof result.subject === "object" && result.subject.kind === set.kind;
    const from = isVisible && hasPosition(result.row!) ? getPosition(result.row!) : undefined;
    return { ...result, neighbors, from, to: neighbors.map(({ row }) => getPosition(row)) };
  }, [result, set, points.modelId]);
}

/** Formats the angle with this cosine, as in "3.2°" or "41°". */
export function formatAngle(cosine: number): string {
  const degrees = (Math.acos(cosine) * 180) / Math.PI;
  return `${formatFixed(degrees, degrees < 9.95 ? 1 : 0)}°`;
}

/** A faint line from the origin to every point of a set. */
export function OriginRays({ set, x, y }: Scales & { set: PointSet }): ReactElement {
  const rows = range(set.x.length).filter((row) => !Number.isNaN(set.x[row]));
  const path = rows.map((row) => `M${x(0)} ${y(0)}L${x(set.x[row])} ${y(set.y[row])}`);
  return <path d={path.join("")} stroke={`var(--${set.kind})`} strokeOpacity={0.3} />;
}

/** The query's ray, and its angle with the comparison item. Requires equal x and y scales. */
export function QueryAngle(props: Scales & QueryProjection & { arc?: Arc }): ReactElement {
  const { at, other, arc, x, y } = props;
  const formatPixel = ([xValue, yValue]: Position): string => `${x(xValue)} ${y(yValue)}`;
  const formatRay = (to: Position): string => `M${formatPixel([0, 0])}L${formatPixel(to)}`;
  const radius = x(arc?.radius ?? 0) - x(0);
  return (
    <g fill="none" stroke="var(--own)" strokeWidth={2}>
      {arc && other && (
        <>
          <path
            d={`${formatRay(arc.start)}A${radius} ${radius} 0 0 ${Number(arc.isClockwise)} ${formatPixel(arc.end)}Z`}
            fill="var(--own)"
            fillOpacity={0.13}
            strokeWidth={0.75}
          />
          <path d={formatRay(other.position)} stroke={`var(--${other.item.kind})`} />
        </>
      )}
      <path d={formatRay(at)} />
    </g>
  );
}

/** Returns pixel positions along the rays to `ends`, which labels must avoid. */
export function sampleRays(ends: Position[], x: Scale, y: Scale): Position[] {
  return ends.flatMap((end) => sampleSegment([0, 0], end, 0.025, x, y));
}

interface Arc {
  radius: number;
  /** The points on the query's ray, on the bisector and on the other ray. */
  start: Position;
  middle: Position;
  end: Position;
  isClockwise: boolean;
  /** The ends of the two rays. */
  tips: Position[];
  label: string;
}

/** Returns the arc in data coordinates. */
export function computeArc({ at, other }: QueryProjection): Arc | undefined {
  if (other?.cosineInPlane === undefined) return undefined;
  const tips = [at, other.position];
  const [from, to] = tips.map(([xValue, yValue]) => Math.atan2(yValue, xValue));
  const sweep = Math.atan2(Math.sin(to - from), Math.cos(to - from));
  // A narrow angle needs a larger radius to be visible.
  const maxLength = Math.max(Math.hypot(...at), Math.hypot(...other.position));
  const radius = maxLength * (Math.abs(sweep) < 0.5 ? 0.72 : 0.3);
  const [start, middle, end] = [from, from + sweep / 2, to].map((angle): Position => [
    radius * Math.cos(angle),
    radius * Math.sin(angle),
  ]);
  const label = formatAngle(other.cosineInPlane);
  return { radius, start, middle, end, isClockwise: sweep < 0, tips, label };
}
