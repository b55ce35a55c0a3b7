import { scaleLinear, sum } from "d3";
import {
  useEffect,
  useEffectEvent,
  useMemo,
  useState,
  type ReactElement,
  type ReactNode,
  type PointerEvent,
} from "react";
import type { Points } from "../../runtime/shared/points.ts";
import type { Item } from "../../state/schema.ts";
import { useSelection } from "../../state/selection.ts";
import type { Scale } from "../charts/plot.tsx";
import { getPointerPosition } from "../magnification.ts";
import { kindLabels } from "../wording.ts";
import { ScatterFrame, type ScatterAxis } from "./frame.tsx";
import { findPoints, useLayers, type Layer, type Styling } from "./layers.ts";
import { layOutLegend, Legend, type LegendEntry } from "./legend.tsx";
import type { Box } from "./place-labels.ts";
import { PointClouds } from "./point-cloud.tsx";
import { PointsOverlay, type Pin } from "./points-overlay.tsx";
import type { Region } from "./region-labels.tsx";
import { useZoom, type ZoomControl, type Zoom } from "./use-zoom.ts";
import {
  getExtents,
  fitDomains,
  getVisibleLayer,
  type Interval,
  type Position,
  type Size,
  type VisibleLayer,
} from "./viewport.ts";
import "./scatter.css";

export interface ScatterProps {
  width: number;
  /** In pixels. A very long legend can exceed it. */
  height: number;
  /** Must be referentially stable between renders. */
  points: Points;
  /** Changing an axis title resets the zoom. */
  x: ScatterAxis;
  y: ScatterAxis;
  /** Makes the zoom controlled, which disables that reset. */
  zoomControl?: ZoomControl;
  /** For layouts in which only distances are meaningful. */
  hidesAxes?: boolean;
  /** Uses the same scale on both axes, so that angles are preserved. */
  hasEqualScales?: boolean;
  /** The user's own texts, as labelled diamonds. */
  pins?: Pin[];
  /** Labels without a mark, such as the size of an angle. */
  annotations?: Pin[];
  regions?: Region[];
  /** A legend entry that explains the marks of `children`. */
  legendNote?: string;
  /** Its members must be referentially stable between renders. */
  styling?: Styling;

  /** Marked and labeled at any density, such as a query's nearest neighbors. */
  highlighted?: Item[];
  /** Marked at any density, without label priority. */
  marked?: Item[];

  /** Enables the lasso and "Select all in view". The polygon is in data units. */
  onLassoSelect?: (polygon: Position[]) => void;
  /** Called with the ratio of pixels per x unit to pixels per y unit. */
  onAspectRatioChange?: (aspectRatio: number) => void;
  /** Returns pixel positions that labels must not cover. */
  getReservedPositions?: (x: Scale, y: Scale) => Position[];
  /** Additional marks, drawn under the points and clipped to the plot. */
  children?: (x: Scale, y: Scale) => ReactNode;
}

const MARGIN = { top: 32, right: 12, bottom: 44, left: 62 };
const NO_AXES = { top: 32, right: 0, bottom: 0, left: 0 };
/** In pixels, with and without the lasso buttons. */
const TOOLBAR_WIDTH = { long: 350, short: 140 };
/** With up to this many visible points, each is an SVG mark. More are drawn on a canvas. */
export const MAX_VECTOR_MARKS = 500;

/** A scatter plot of 2 to 200,000 terms and documents, for use inside a `Figure`. */
export function Scatter(props: ScatterProps): ReactElement {
  const { width, x, y, pins = [], hasEqualScales = false, onLassoSelect } = props;
  const { top, right, bottom, left } = props.hidesAxes ? NO_AXES : MARGIN;
  const layers = useLayers(props.points, props.styling);
  const indent = width < 520 ? 0 : left;
  const entries = layers.flatMap(
    ({ kind, coloring }): LegendEntry[] =>
      coloring?.legend ?? [{ mark: kind, label: kindLabels[kind] }],
  );
  if (pins.length > 0) entries.push({ mark: "own", label: "Your text" });
  for (const { kind, mask } of layers) {
    if (mask) entries.push({ mark: kind, label: "Not selected", color: "var(--line-strong)" });
  }
  if (props.legendNote) entries.push({ label: props.legendNote });
  const toolbar = onLassoSelect ? TOOLBAR_WIDTH.long : TOOLBAR_WIDTH.short;
  const legend = layOutLegend(entries, width - indent, width - indent - toolbar);
  const extra = legend.at(-1)?.y ?? 0;
  const plotHeight = Math.max(Math.round(0.8 * props.height), props.height - extra) - top - bottom;
  const height = top + extra + plotHeight + bottom;
  const size = useMemo(
    () => ({ width: Math.max(1, width - left - right), height: plotHeight }),
    [width, left, right, plotHeight],
  );
  const zoom = useZoom(size, `${x.title} ${y.title}`, props.zoomControl);
  const { attach, transform, onKeyDown } = zoom;
  const [isLassoing, setLassoing] = useState(false);

  const extents = getExtents(layers).map((extent, axis): Interval => {
    const values = [...extent, ...pins.map(({ position }) => position[axis])];
    return [Math.min(...values), Math.max(...values)];
  });
  const [xFullDomain, yFullDomain] = fitDomains(extents, size, hasEqualScales);
  const xScale = transform.rescaleX(scaleLinear(xFullDomain, [0, size.width]));
  const yScale = transform.rescaleY(scaleLinear(yFullDomain, [size.height, 0]));
  const domains = [xScale.domain(), yScale.domain()] as Interval[];
  const cullLayer = (layer: Layer, maskValue: 0 | 1): VisibleLayer =>
    getVisibleLayer(layer, domains[0], domains[1], size, maskValue);
  const visibleLayers = layers.map((layer) => cullLayer(layer, 1));
  const dimmed = layers.filter(({ mask }) => mask).map((layer) => cullLayer(layer, 0));
  const hasMarks =
    sum([...visibleLayers, ...dimmed], ({ rows }) => rows.length) <= MAX_VECTOR_MARKS;

  const xPixelsPerUnit = size.width / (xFullDomain[1] - xFullDomain[0]);
  const yPixelsPerUnit = size.height / (yFullDomain[1] - yFullDomain[0]);
  const aspectRatio = Number((xPixelsPerUnit / yPixelsPerUnit).toPrecision(2));
  const { onAspectRatioChange } = props;
  useEffect(() => onAspectRatioChange?.(aspectRatio), [onAspectRatioChange, aspectRatio]);

  const lastSelected = useSelection().at(-1);
  const panToItem = useEffectEvent((item: Item) => {
    const point = findPoints(layers, [item]).at(0);
    if (point)
      zoom.panIntoView([xScale(point.layer.x[point.row]), yScale(point.layer.y[point.row])]);
  });
  useEffect(() => lastSelected && panToItem(lastSelected), [lastSelected]);

  const box = { left, top: top + extra, ...size };
  const legendMarks = (
    <g transform={`translate(${indent} 13)`}>
      <Legend entries={legend} />
    </g>
  );

  function selectPolygon(polygon: Position[]): void {
    setLassoing(false);
    onLassoSelect?.(
      polygon.map(([pixelX, pixelY]) => [xScale.invert(pixelX), yScale.invert(pixelY)]),
    );
  }

  return (
    <div className="scatter" style={{ width, height }}>
      {props.hidesAxes ? (
        <svg {...{ width, height }}>{legendMarks}</svg>
      ) : (
        <ScatterFrame {...{ width, height, box, x, y, domains }}>{legendMarks}</ScatterFrame>
      )}
      <ZoomToolbar zoom={zoom}>
        {onLassoSelect && (
          <>
            <button
              className="button small"
              aria-pressed={isLassoing}
              onClick={() => setLassoing(!isLassoing)}
              onKeyDown={(event) => {
                if (event.key !== "Escape" || !isLassoing) return;
                event.preventDefault();
                setLassoing(false);
              }}
            >
              Lasso
            </button>
            <button className="button small" onClick={() => selectPolygon(getCorners(size))}>
              Select all in view
            </button>
          </>
        )}
      </ZoomToolbar>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- an application takes keys */}
      <div
        ref={attach}
        className="scatter-plot"
        style={{ ...box, touchAction: transform.k > 1 ? "none" : "pan-y" }}
        role="application"
        aria-label="Plot: plus and minus zoom, the arrow keys pan and 0 resets"
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex
        tabIndex={0}
        onKeyDown={onKeyDown}
        // Otherwise a clicked label takes the focus, and loses it when it is panned out of view.
        onPointerUp={(event) => event.currentTarget.focus({ preventScroll: true })}
      >
        <PointClouds layers={hasMarks ? [] : visibleLayers} {...{ dimmed, size }} />
        <PointsOverlay
          {...props}
          {...{ layers, visibleLayers, dimmed, size, hasMarks, pins, xScale, yScale }}
          reservedPositions={props.getReservedPositions?.(xScale, yScale) ?? []}
        >
          {props.children?.(xScale, yScale)}
        </PointsOverlay>
      </div>
      {isLassoing && <Lasso box={box} onEnd={selectPolygon} />}
    </div>
  );
}

function getCorners({ width, height }: Size): Position[] {
  return [
    [0, 0],
    [width, 0],
    [width, height],
    [0, height],
  ];
}

/** The zoom buttons, preceded by `children`. */
function ZoomToolbar({ zoom, children }: { zoom: Zoom; children: ReactNode }): ReactElement {
  const zoomOutProps = { className: "button small", disabled: zoom.transform.k === 1 };
  return (
    <div className="scatter-zoom">
      {children}
      <button className="button small" aria-label="Zoom in" onClick={() => zoom.scaleBy(2)}>
        +
      </button>
      <button {...zoomOutProps} aria-label="Zoom out" onClick={() => zoom.scaleBy(0.5)}>
        −
      </button>
      <button {...zoomOutProps} aria-label="Reset the zoom" onClick={zoom.reset}>
        Reset
      </button>
    </div>
  );
}

/** In pixels. */
const MIN_EDGE_LENGTH = 4;

/** Captures the pointer over the plot while a polygon is drawn. `onEnd` receives plot pixels. */
function Lasso({ box, onEnd }: { box: Box; onEnd: (polygon: Position[]) => void }): ReactElement {
  const [polygon, setPolygon] = useState<Position[]>([]);
  function extendPolygon(event: PointerEvent<SVGSVGElement>): void {
    if (event.type === "pointerdown") event.currentTarget.setPointerCapture(event.pointerId);
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const [x, y] = getPointerPosition(event);
    setPolygon((positions) => {
      const last = positions.at(-1);
      const isTooClose = last && Math.hypot(last[0] - x, last[1] - y) < MIN_EDGE_LENGTH;
      return isTooClose ? positions : [...positions, [x, y]];
    });
  }
  return (
    <svg
      className="scatter-lasso"
      style={box}
      aria-hidden
      onPointerDown={extendPolygon}
      onPointerMove={extendPolygon}
      onPointerUp={(event) => onEnd([...polygon, getPointerPosition(event)])}
      onPointerCancel={() => setPolygon([])}
    >
      <polygon
        points={polygon.join(" ")}
        fillRule="evenodd"
        fillOpacity={0.07}
        stroke="var(--text)"
        strokeDasharray="4 3"
      />
    </svg>
  );
}
