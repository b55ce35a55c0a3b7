import { useCallback, useState, type RefCallback } from "react";
import { getFrameRect } from "./magnification.ts";

/** The element's inner width in whole pixels; 0 until it is measured. */
export function useWidth(): [RefCallback<HTMLElement>, number] {
  const [width, setWidth] = useState(0);
  const ref = useCallback((element: HTMLElement) => {
    // Also measure synchronously, or the first frame would be painted without the plot.
    setWidth(measureWidth(element));
    const observer = new ResizeObserver(() => setWidth(measureWidth(element)));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [ref, width];
}

/** `clientWidth` can round up, which would make the plot overflow. */
function measureWidth(element: HTMLElement): number {
  return Math.min(element.clientWidth, Math.floor(getFrameRect(element).width + 0.01));
}
