import { useLayoutEffect, useSyncExternalStore } from "react";
import { useDisplay } from "../state/display.ts";

// Presentation mode sets CSS `zoom` on the frame, so that text, marks and lines scale together.
// Layout and SVG coordinates are then in frame pixels, while pointer events and
// `getBoundingClientRect` use window pixels.

/** The layout size of a presented view in frame pixels, on any screen. */
const PRESENTATION_SIZE = { width: 788, height: 590 };
const MIN_MAGNIFICATION = 1.25;
const PHONE_WIDTH = 760;

/** Window pixels per frame pixel. */
function getMagnification(): number {
  if (!useDisplay.getState().isPresenting || innerWidth < PHONE_WIDTH) return 1;
  const { width, height } = PRESENTATION_SIZE;
  const fitScale = Math.min(innerWidth / width, innerHeight / height);
  return Math.max(MIN_MAGNIFICATION, Math.round(20 * fitScale) / 20);
}

export function useMagnification(): number {
  return useSyncExternalStore(subscribeToMagnification, getMagnification);
}

/**
 * The `zoom` for the frame. Older WebKit scales `rem` only by the root element's zoom, and never
 * scales viewport units, so there the root element is zoomed instead and this returns 1.
 */
export function useFrameZoom(): number {
  const scale = useMagnification();
  const rootZoom = scale > 1 && !areRectsZoomed() ? scale : 1;
  useLayoutEffect(() => {
    document.documentElement.style.zoom = rootZoom > 1 ? String(rootZoom) : "";
  }, [rootZoom]);
  return scale / rootZoom;
}

function subscribeToMagnification(onChange: () => void): () => void {
  const unsubscribe = useDisplay.subscribe(onChange);
  addEventListener("resize", onChange);
  return () => {
    unsubscribe();
    removeEventListener("resize", onChange);
  };
}

/** The bounding rectangle of `element`, in frame pixels. */
export function getFrameRect(element: Element): DOMRect {
  return toFrameRect(element.getBoundingClientRect());
}

/** Converts a client rectangle from inside the frame to the frame's pixels. */
export function toFrameRect({ x, y, width, height }: DOMRect): DOMRect {
  const scale = getMagnification() > 1 && areRectsZoomed() ? getMagnification() : 1;
  return new DOMRect(x / scale, y / scale, width / scale, height / scale);
}

/** Converts a length or a pointer coordinate from the window's pixels. */
export function toFramePixels(windowPixels: number): number {
  return windowPixels / getMagnification();
}

let cachedAreRectsZoomed: boolean | undefined;

/** Whether client rectangles include CSS `zoom`, as the standard says. Older WebKit divides it out. */
function areRectsZoomed(): boolean {
  if (cachedAreRectsZoomed === undefined) {
    const probe = document.body.appendChild(document.createElement("div"));
    probe.style.cssText = "position: fixed; width: 100px; zoom: 2";
    cachedAreRectsZoomed = probe.getBoundingClientRect().width > 150;
    probe.remove();
  }
  return cachedAreRectsZoomed;
}

/** The pointer's position in frame pixels, relative to the top left corner of `currentTarget`. */
export function getPointerPosition(event: {
  currentTarget: Element;
  clientX: number;
  clientY: number;
}): [x: number, y: number] {
  const { left, top } = getFrameRect(event.currentTarget);
  return [toFramePixels(event.clientX) - left, toFramePixels(event.clientY) - top];
}
