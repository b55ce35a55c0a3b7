import { select, zoom, zoomIdentity, zoomTransform, type ZoomTransform } from "d3";
import { useEffect, useEffectEvent, useMemo, useRef, useState, type KeyboardEvent } from "react";
import { useMagnification } from "../magnification.ts";
import type { Position, Size } from "./viewport.ts";

const MAX_SCALE = 2000;
/** In pixels, for one press of an arrow key. */
const PAN_STEP = 60;

export interface Zoom {
  /** The ref callback of the plot element. */
  attach: (element: HTMLElement | null) => void;
  transform: ZoomTransform;
  scaleBy: (factor: number) => void;
  reset: () => void;
  /** Centers `position`, in pixels, if it is outside the viewport. */
  panIntoView: (position: Position) => void;
  onKeyDown: (event: KeyboardEvent) => void;
}

/** A zoom that is independent of the plot's size. `center` is in fractions of the full extent. */
export interface ZoomState {
  scale: number;
  center: Position;
}

/** For a caller that stores the zoom. An undefined `state` means fully zoomed out. */
export interface ZoomControl {
  state?: ZoomState;
  /** Called at the end of each gesture. */
  onChange: (state: ZoomState | undefined) => void;
}

/**
 * Zoom and pan by wheel, drag, pinch and keyboard. With `control`, the zoom follows
 * `control.state`; otherwise it resets when `resetKey` changes.
 */
export function useZoom({ width, height }: Size, resetKey: string, control?: ZoomControl): Zoom {
  const [element, attach] = useState<HTMLElement | null>(null);
  // d3-zoom works in window pixels, and the plot in frame pixels.
  const scale = useMagnification();
  const [windowTransform, setTransform] = useState(zoomIdentity);
  const transform = useMemo(() => {
    const { x, y, k } = windowTransform;
    return zoomIdentity.translate(x / scale, y / scale).scale(k);
  }, [windowTransform, scale]);
  const behavior = useMemo(() => {
    const corners: [Position, Position] = [
      [0, 0],
      [width * scale, height * scale],
    ];
    // Without an explicit extent, d3 measures the element and forces a reflow.
    return zoom<HTMLElement, unknown>()
      .extent(corners)
      .translateExtent(corners)
      .scaleExtent([1, MAX_SCALE])
      .clickDistance(4)
      .filter(isZoomGesture)
      .on("zoom", (event: { transform: ZoomTransform }) =>
        setTransform((old) => (String(old) === String(event.transform) ? old : event.transform)),
      );
  }, [width, height, scale]);
  const isRestoring = useRef(false);
  const reportZoom = useEffectEvent((current: ZoomTransform) => {
    if (isRestoring.current) return;
    const [x, y] = current.invert([(width * scale) / 2, (height * scale) / 2]);
    const center: Position = [x / (width * scale), y / (height * scale)];
    control?.onChange(current.k > 1 ? { scale: current.k, center } : undefined);
  });
  useEffect(() => {
    if (!element) return undefined;
    const plot = select(element).call(behavior).on("dblclick.zoom", null);
    // A zero translation clamps the transform to the new extent.
    behavior.on("end", null).translateBy(plot, 0, 0);
    behavior.on("end", (event: { transform: ZoomTransform }) => reportZoom(event.transform));
    return () => void plot.on(".zoom", null);
  }, [element, behavior]);

  const scaleBy = (factor: number): void => behavior.scaleBy(select(element!), factor);
  const resetZoom = (): void => behavior.transform(select(element!), zoomIdentity);
  const resetIfUncontrolled = useEffectEvent(() => element && !control && resetZoom());
  useEffect(() => void resetIfUncontrolled(), [resetKey]);
  const [isControlled, state] = [control !== undefined, control?.state];
  useEffect(() => {
    if (!element || !isControlled) return;
    const { scale: factor = 1, center = [0.5, 0.5] } = state ?? {};
    const plot = select(element);
    isRestoring.current = true;
    // Both calls clamp, so a state from an edited URL stays within bounds.
    behavior.scaleTo(plot, factor);
    behavior.translateTo(plot, center[0] * width * scale, center[1] * height * scale);
    isRestoring.current = false;
  }, [element, behavior, isControlled, state, width, height, scale]);
  const panStep = PAN_STEP / transform.k;
  const panBy = (x: number, y: number): void =>
    behavior.translateBy(select(element!), x * panStep, y * panStep);

  function panIntoView([x, y]: Position): void {
    if (!element || (x >= 0 && y >= 0 && x <= width && y <= height)) return;
    behavior.translateTo(select(element), ...windowTransform.invert([x * scale, y * scale]));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const actions: Record<string, (() => void) | undefined> = {
      "+": () => scaleBy(2),
      "=": () => scaleBy(2),
      "-": () => scaleBy(0.5),
      "0": resetZoom,
      ...(transform.k > 1 && {
        ArrowLeft: () => panBy(1, 0),
        ArrowRight: () => panBy(-1, 0),
        ArrowUp: () => panBy(0, 1),
        ArrowDown: () => panBy(0, -1),
      }),
    };
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  return { attach, transform, scaleBy, reset: resetZoom, panIntoView, onKeyDown };
}

/** The wheel zooms only a focused plot, and one finger pans only a zoomed one. */
function isZoomGesture(this: HTMLElement, event: WheelEvent | TouchEvent | MouseEvent): boolean {
  if ("touches" in event) return event.touches.length > 1 || zoomTransform(this).k > 1;
  if (event.type !== "wheel") return event.button === 0;
  return event.ctrlKey || event.metaKey || this.matches(":focus-within");
}
