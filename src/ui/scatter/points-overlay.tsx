import { least } from "d3";
import { useMemo, useState, type MouseEvent, type ReactElement, type ReactNode } from "react";
import type { Item } from "../../state/schema.ts";
import { selectItem, useSelection } from "../../state/selection.ts";
import { useQuery } from "../../state/use-query.ts";
import type { Scale } from "../charts/plot.tsx";
import { formatNumber } from "../format.ts";
import { getPointerPosition } from "../magnification.ts";
import { getPointColor, getPointItem, findPoints, type Layer, type PointRef } from "./layers.ts";
import { PointLabels } from "./point-labels.tsx";
import { PointMark } from "./point-mark.tsx";
import type { ScatterProps } from "./scatter.tsx";
import { findNearestPoint, type Position, type Size, type VisibleLayer } from "./viewport.ts";

export interface Pin {
  /** In data units. */
  position: Position;
  label: string;
  /** The label's color. Defaults to `var(--own)`. */
  color?: string;
}

type ForwardedProp = "annotations" | "regions" | "highlighted" | "marked" | "hidesAxes";

interface PointsOverlayProps extends Pick<ScatterProps, ForwardedProp> {
  layers: Layer[];
  visibleLayers: VisibleLayer[];
  dimmed: VisibleLayer[];
  size: Size;
  xScale: Scale;
  yScale: Scale;
  /** Whether every point is rendered here in SVG, instead of on the canvas. */
  hasMarks: boolean;
  pins: Pin[];
  reservedPositions: Position[];
  children: ReactNode;
}

/** In pixels. */
const HIT_RADIUS = 14;
const MARK_RADIUS = 7.5;

/** The SVG and interactive parts of a scatter plot. */
export function PointsOverlay(props: PointsOverlayProps): ReactElement {
  const { layers, visibleLayers, dimmed, size, xScale, yScale } = props;
  const { regions = [], annotations = [] } = props;
  const selected = usePoints(layers, useSelection());
  const highlighted = usePoints(layers, props.highlighted);
  const marked = usePoints(layers, props.marked);
  const [lastHovered, setLastHovered] = useState<PointRef>();
  const hovered = lastHovered && layers.includes(lastHovered.layer) ? lastHovered : undefined;
  const getPosition = ({ layer, row }: PointRef): Position => [
    xScale(layer.x[row]),
    yScale(layer.y[row]),
  ];
  const toPixels = <Placed extends Pin>(pin: Placed): Placed => ({
    ...pin,
    position: [xScale(pin.position[0]), yScale(pin.position[1])],
  });
  const pins = props.pins.map(toPixels);
  const emphasized = [...marked, ...highlighted, ...selected];
  const marks = props.hasMarks
    ? visibleLayers.flatMap(({ layer, rows }) => Array.from(rows, (row) => ({ layer, row })))
    : emphasized;

  function getPointAtPointer(event: MouseEvent): PointRef | undefined {
    const [x, y] = getPointerPosition(event);
    const getDistance = (point: PointRef): number =>
      Math.hypot(getPosition(point)[0] - x, getPosition(point)[1] - y);
    // In a dense plot, an emphasized mark takes precedence over the points beneath it.
    const mark = props.hasMarks ? undefined : least(emphasized, getDistance);
    if (mark && getDistance(mark) <= MARK_RADIUS) return mark;
    return (
      findNearestPoint(visibleLayers, [x, y], HIT_RADIUS) ??
      findNearestPoint(dimmed, [x, y], HIT_RADIUS)
    );
  }
  const setHovered = (point: PointRef | undefined): void =>
    setLastHovered((old) => (old?.layer === point?.layer && old?.row === point?.row ? old : point));
  const renderRing = (point: PointRef, strokeWidth: number, key?: number): ReactElement => {
    const [cx, cy] = getPosition(point);
    const circle = { cx, cy, r: MARK_RADIUS + 1, strokeWidth };
    return <circle key={key} {...circle} fill="none" stroke="var(--text)" />;
  };

  return (
    <>
      <svg {...size} onPointerLeave={() => setHovered(undefined)}>
        <g aria-hidden>
          {props.children}
          {marks.map((point, index) => (
            <PointMark
              key={index}
              kind={point.layer.kind}
              color={getPointColor(point)}
              isOutlined={!props.hasMarks && point.layer.coloring !== undefined}
              position={getPosition(point)}
            />
          ))}
          {pins.map(({ position }, index) => (
            <PointMark key={index} kind="own" position={position} />
          ))}
          {selected.map((point, index) => renderRing(point, 2, index))}
          {hovered && renderRing(hovered, 1)}
          <rect
            {...size}
            fill="none"
            pointerEvents="all"
            cursor={hovered && "pointer"}
            onPointerMove={(event) =>
              setHovered(event.buttons ? undefined : getPointAtPointer(event))
            }
            onClick={(event) => {
              const point = getPointAtPointer(event);
              if (point) selectItem(getPointItem(point), event);
            }}
          />
        </g>
        <PointLabels
          {...{ visibleLayers, dimmed, size, getPosition }}
          regions={regions.map(toPixels)}
          pins={[...pins, ...annotations.map(toPixels)]}
          highlighted={[...selected, ...highlighted]}
          reservedPositions={[...props.reservedPositions, ...marked.map(getPosition)]}
          onHover={setHovered}
        />
      </svg>
      {hovered && (
        <PointTooltip
          point={hovered}
          position={getPosition(hovered)}
          size={size}
          hidesCoordinates={props.hidesAxes}
        />
      )}
    </>
  );
}

function usePoints(layers: Layer[], items: Item[] | undefined): PointRef[] {
  return useMemo(() => findPoints(layers, items ?? []), [layers, items]);
}

const GAP = 14;

interface PointTooltipProps {
  point: PointRef;
  position: Position;
  size: Size;
  hidesCoordinates?: boolean;
}

/** A point's id, coordinates and excerpt. It opens towards the center of the plot. */
function PointTooltip(props: PointTooltipProps): ReactElement {
  const { point, position, size, hidesCoordinates } = props;
  const { kind, id } = getPointItem(point);
  const excerpt = useQuery("map", "getDocumentExcerpt", kind === "document" ? { id } : undefined);
  const [x, y] = position;
  const style = {
    ...(x < size.width / 2 ? { left: x + GAP } : { right: size.width - x + GAP }),
    ...(y < size.height / 2 ? { top: y + GAP } : { bottom: size.height - y + GAP }),
  };
  return (
    <div className="scatter-tooltip" role="tooltip" style={style}>
      <strong style={{ color: `var(--${kind})` }}>
        <bdi>{id}</bdi>
      </strong>{" "}
      <span className="muted number" hidden={hidesCoordinates}>
        ({formatNumber(point.layer.x[point.row])}, {formatNumber(point.layer.y[point.row])})
      </span>
      {excerpt?.id === id && <p dir="auto">{excerpt.text}</p>}
    </div>
  );
}
