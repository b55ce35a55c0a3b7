import { groups, range, sum } from "d3";
import { Fragment, type ReactElement } from "react";
import { memoize } from "../../engine/cache.ts";
import { ItemLabel } from "../charts/item-label.tsx";
import { truncateToWidth, measureTextWidth } from "../charts/measure-text.ts";
import { getPointColor, getPointItem, getPointKey, type PointRef } from "./layers.ts";
import {
  LINE_HEIGHT,
  placeLabels,
  createSquareBox,
  type Box,
  type LabelRequest,
} from "./place-labels.ts";
import { PointMark } from "./point-mark.tsx";
import { placeRegions, RegionLabels, type Region } from "./region-labels.tsx";
import { isInViewport, type Position, type Size, type VisibleLayer } from "./viewport.ts";

/** Renders as many labels as fit without overlapping. */
export function PointLabels(sources: LabelSources): ReactElement {
  const { requests, obstacles, isDense } = selectLabels(sources);
  const { size, onHover } = sources;
  // Priority: pins and highlighted points, then regions, then the remaining points.
  const majorRequests = requests.filter(({ isMinor }) => !isMinor);
  const majorLabels = placeLabels(majorRequests, obstacles, size);
  const regions = isDense
    ? placeRegions(sources.regions, [...obstacles, ...majorLabels.map(({ box }) => box)], size)
    : [];
  const labels = placeLabels(requests, [...obstacles, ...regions.map(({ box }) => box)], size);
  return (
    <>
      <g pointerEvents="none" aria-hidden>
        {labels.map(({ position: [x, y], leader, lines: [{ point }], isMinor }, index) => (
          <Fragment key={index}>
            {leader && (
              <path d={`M${x} ${y}L${leader.join(" ")}`} stroke="var(--muted)" strokeWidth={0.75} />
            )}
            {isDense && isMinor && point && (
              <PointMark
                kind={point.layer.kind}
                color={getPointColor(point)}
                position={[x, y]}
                isSmall
              />
            )}
          </Fragment>
        ))}
      </g>
      <RegionLabels regions={regions} />
      {labels.flatMap(({ lines, position, box, isMinor }, index) =>
        lines.map(({ text, point, color = "var(--own)" }, line) => {
          const isBefore = box.left + box.width <= position[0];
          const textProps = {
            className: "halo",
            x: box.left + (isBefore ? box.width : 0),
            y: box.top + (line + 1) * LINE_HEIGHT - 3,
            textAnchor: isBefore ? "end" : "start",
          } as const;
          return point ? (
            <ItemLabel
              key={getPointKey(point)}
              item={getPointItem(point)}
              {...textProps}
              // The item's own color would be illegible over a dense layer of that color.
              {...(isDense &&
                (isMinor
                  ? { fill: "var(--text)", fontWeight: regions.length > 0 ? 400 : 500 }
                  : { fontWeight: 700 }))}
              onPointerMove={() => onHover(point)}
            >
              {text}
            </ItemLabel>
          ) : (
            <text key={index} {...textProps} fill={color} fontWeight={700}>
              {text}
            </text>
          );
        }),
      )}
    </>
  );
}

/** All positions are in pixels. */
interface LabelSources {
  visibleLayers: VisibleLayer[];
  /** Never labeled, but counted in the density. */
  dimmed: VisibleLayer[];
  regions: Region[];
  size: Size;
  /** Labeled first, at any density. */
  highlighted: PointRef[];
  pins: { position: Position; label: string; color?: string }[];
  reservedPositions: Position[];
  getPosition: (point: PointRef) => Position;
  onHover: (point: PointRef) => void;
}

/** Coincident points share one label, with one line each. */
interface Label extends LabelRequest {
  lines: { text: string; point?: PointRef; color?: string }[];
  /** True unless the label belongs to a pin or a highlighted point. */
  isMinor: boolean;
}

/** In pixels. */
const MAX_LABEL_WIDTH = 170;
const MAX_LINES = 10;
/** With fewer square pixels per visible point than this, the plot is dense. */
const DENSE_AREA_PER_POINT = 700;
/** With at least this many square pixels per point, labels can be displaced by any distance. */
const SPARSE_AREA_PER_POINT = 4000;
/** In pixels. In a dense plot, only the most prominent point per cell can be labeled. */
const GRID_CELL = { width: 44, height: 24 };

/** Returns the label requests in priority order, and the boxes that labels must not cover. */
function selectLabels(sources: LabelSources): {
  requests: Label[];
  obstacles: Box[];
  isDense: boolean;
} {
  const { visibleLayers, size, pins, getPosition } = sources;
  const areaPerPoint =
    (size.width * size.height) /
    sum([...visibleLayers, ...sources.dimmed], ({ rows }) => rows.length);
  const hasRegions = sources.regions.length > 0;
  // Region labels are more informative than point labels, so they remain until the plot is sparse.
  const isDense = areaPerPoint < (hasRegions ? SPARSE_AREA_PER_POINT : DENSE_AREA_PER_POINT);
  const highlighted = new Map(sources.highlighted.map((point) => [getPointKey(point), point]));
  // In a dense plot, terms describe a region and document ids do not.
  const terms = visibleLayers.filter(({ layer, rows }) => layer.kind === "term" && rows.length > 0);
  const others = (isDense && (terms.length > 0 || hasRegions) ? terms : visibleLayers)
    .flatMap((visibleLayer) =>
      isDense
        ? getLabelCandidates(visibleLayer, size)
        : sortByProminence(visibleLayer, Array.from(visibleLayer.rows)),
    )
    .filter((point) => !highlighted.has(getPointKey(point)));

  const createLine = (point: PointRef): Label["lines"][number] => ({
    point,
    text: truncateToWidth(getPointItem(point).id, MAX_LABEL_WIDTH),
  });
  const minor = groupCoincidentPoints(others, getPosition).map((points): Label => {
    const isTerm = points[0].layer.kind === "term";
    return {
      ...createLabel(getPosition(points[0]), points.map(createLine)),
      isMinor: true,
      canDisplace: !isDense,
      maxDistance: areaPerPoint >= SPARSE_AREA_PER_POINT ? Infinity : isTerm ? 34 : 68,
      spacing: !isDense ? 3 : !isTerm ? 70 : hasRegions ? 40 : 13,
    };
  });
  // Multi-line labels need the most space, so they are placed first.
  if (!isDense) minor.sort((a, b) => b.lines.length - a.lines.length);
  const requests = [
    ...pins.map(({ position, label, color }) =>
      createLabel(position, [{ color, text: truncateToWidth(label, MAX_LABEL_WIDTH + 30) }]),
    ),
    ...Array.from(highlighted.values(), (point) =>
      createLabel(getPosition(point), [createLine(point)]),
    ),
    ...minor,
  ].filter(({ position }) => isInViewport(position, size));
  const obstacles = [
    ...sources.reservedPositions.map((position) => createSquareBox(position, 3)),
    ...requests
      .filter(({ isMinor }) => !(isMinor && isDense))
      .map(({ position }) => createSquareBox(position, 5)),
  ];
  return { requests, obstacles, isDense };
}

function createLabel(position: Position, lines: Label["lines"]): Label {
  // Measured in bold, so that selecting a label does not change the layout.
  const width = Math.max(...lines.map(({ text }) => measureTextWidth(text, 13, 700)));
  const height = lines.length * LINE_HEIGHT;
  return { position, lines, width, height, isMinor: false, canDisplace: true, spacing: 3 };
}

/** Groups the points of one kind that round to the same pixel, in chunks of `MAX_LINES`. */
function groupCoincidentPoints(
  points: PointRef[],
  getPosition: (point: PointRef) => Position,
): PointRef[][] {
  const getPixelKey = (point: PointRef): string =>
    point.layer.kind + getPosition(point).map(Math.round).join();
  return groups(points, getPixelKey).flatMap(([, stack]) =>
    range(0, stack.length, MAX_LINES).map((start) => stack.slice(start, start + MAX_LINES)),
  );
}

function getProminence({ layer: { x, y, prominence } }: VisibleLayer, row: number): number {
  return prominence ? prominence[row] : x[row] * x[row] + y[row] * y[row];
}

function sortByProminence(visibleLayer: VisibleLayer, rows: number[]): PointRef[] {
  return rows
    .sort((a, b) => getProminence(visibleLayer, b) - getProminence(visibleLayer, a) || a - b)
    .map((row) => ({ layer: visibleLayer.layer, row }));
}

const getLabelCandidates = memoize((visibleLayer: VisibleLayer, size: Size) =>
  sortByProminence(visibleLayer, selectTopRowPerCell(visibleLayer, size)),
);

function selectTopRowPerCell(visibleLayer: VisibleLayer, size: Size): number[] {
  const { rows, left, top } = visibleLayer;
  const columns = Math.ceil(size.width / GRID_CELL.width) + 1;
  const best = new Int32Array(columns * (Math.ceil(size.height / GRID_CELL.height) + 1)).fill(-1);
  const bestScores = new Float64Array(best.length).fill(-Infinity);
  for (let index = 0; index < rows.length; index++) {
    const cell =
      Math.floor(top[index] / GRID_CELL.height) * columns +
      Math.floor(left[index] / GRID_CELL.width);
    const score = getProminence(visibleLayer, rows[index]);
    if (score <= bestScores[cell]) continue;
    bestScores[cell] = score;
    best[cell] = rows[index];
  }
  return Array.from(best.filter((row) => row >= 0));
}
