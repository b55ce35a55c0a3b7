import { range } from "d3";
import type { Position, Size } from "./viewport.ts";

export interface Box extends Size {
  left: number;
  top: number;
}

export interface LabelRequest {
  position: Position;
  width: number;
  /** Defaults to `LINE_HEIGHT`. */
  height?: number;
  /** Whether the label can be moved away from its point, with a leader line. */
  canDisplace: boolean;
  /** The maximum displacement, in pixels. */
  maxDistance?: number;
  /** The minimum gap to other labels, in pixels. */
  spacing: number;
}

export interface Placement {
  box: Box;
  /** The end of the leader line, if the label is displaced. */
  leader?: Position;
}

export const LINE_HEIGHT = 15;
/** In pixels from the point. */
const DISTANCES = [9, 20, 34, 50, 68, 88, 110, 135, 165, 200];
/** Unit vectors, from sixteenths of a turn: the sides, then the corners, then the rest. */
const DIRECTIONS = [0, 8, 12, 4, 14, 2, 10, 6, 15, 1, 9, 7, 13, 3, 11, 5].map(
  (sixteenths): Position => [
    Math.cos((sixteenths * Math.PI) / 8),
    Math.sin((sixteenths * Math.PI) / 8),
  ],
);

/** Greedily assigns each request the nearest free box in the plot, or omits it. */
export function placeLabels<Request extends LabelRequest>(
  requests: Request[],
  obstacles: Box[],
  size: Size,
): (Request & Placement)[] {
  const labels: (Request & Placement)[] = [];
  for (const request of requests) {
    const { position, canDisplace, spacing } = request;
    const isCovered = (candidate: Position): boolean =>
      labels.some(({ box }) => containsPoint(box, candidate));
    if (!canDisplace && isCovered(position)) continue;
    let best: Placement | undefined;
    for (const candidate of generateCandidates(request)) {
      const { box, leader } = candidate;
      if (!isInside(box, size)) continue;
      if (labels.some((label) => boxesOverlap(box, label.box, spacing))) continue;
      if (obstacles.some((obstacle) => boxesOverlap(box, obstacle, 0))) continue;
      best ??= candidate;
      // Prefer a leader line that crosses no label or mark, as a crossing is ambiguous.
      const isBlocked = (step: Position): boolean =>
        isCovered(step) ||
        obstacles.some(
          (obstacle) => containsPoint(obstacle, step) && !containsPoint(obstacle, position),
        );
      if (leader && sampleSegment(position, leader).some(isBlocked)) continue;
      best = candidate;
      break;
    }
    if (best) labels.push({ ...request, ...best });
  }
  return labels;
}

export function createSquareBox([x, y]: Position, radius: number): Box {
  return { left: x - radius, top: y - radius, width: 2 * radius, height: 2 * radius };
}

function* generateCandidates(request: LabelRequest): Generator<Placement> {
  const { position, width, height = LINE_HEIGHT, canDisplace, maxDistance = Infinity } = request;
  const [x, y] = position;
  const distances = canDisplace ? DISTANCES.filter((step) => step <= maxDistance) : [DISTANCES[0]];
  for (const distance of distances) {
    for (const [directionX, directionY] of canDisplace ? DIRECTIONS : DIRECTIONS.slice(0, 4)) {
      const end: Position = [x + distance * directionX, y + distance * directionY];
      // Align the box so that its side or corner facing the point touches `end`.
      const left = end[0] + (width * (Math.sign(Math.round(2 * directionX)) - 1)) / 2;
      const top = end[1] + (height * (Math.sign(Math.round(directionY)) - 1)) / 2;
      const leader = distance > DISTANCES[0] ? end : undefined;
      yield { box: { left, top, width, height }, leader };
    }
  }
}

function sampleSegment([x, y]: Position, [toX, toY]: Position): Position[] {
  const [width, height] = [toX - x, toY - y];
  const step = 5 / Math.hypot(width, height);
  return range(step, 1, step).map((fraction) => [x + fraction * width, y + fraction * height]);
}

function containsPoint({ left, top, width, height }: Box, [x, y]: Position): boolean {
  return x > left && y > top && x < left + width && y < top + height;
}

export function isInside({ left, top, width, height }: Box, size: Size): boolean {
  return left >= 0 && top >= 0 && left + width <= size.width && top + height <= size.height;
}

export function boxesOverlap(a: Box, b: Box, spacing: number): boolean {
  return (
    a.left < b.left + b.width + spacing &&
    b.left < a.left + a.width + spacing &&
    a.top < b.top + b.height + spacing / 2 &&
    b.top < a.top + a.height + spacing / 2
  );
}
