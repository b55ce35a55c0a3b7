import { changeSettings } from "../../state/workspaces.ts";
import { formatPercent } from "../format.ts";
import type { PlotAxis } from "./plot.tsx";

/** Returns the `Plot` props for an x axis of dimensions, on which dragging sets k. */
export function createDimensionAxis(
  title: string,
  dimensions: number,
): { x: PlotAxis; onDrag: (position: number) => void } {
  return {
    x: { title, domain: [0.4, dimensions + 0.6], isInteger: true },
    // Both a bar and the cutoff line half a unit after it map to that bar's dimension.
    onDrag: (position) =>
      changeSettings({ k: Math.min(dimensions, Math.max(1, Math.floor(position + 0.35))) }),
  };
}

/** Returns an axis from 0% to 100%. */
export function createPercentAxis(title: string): PlotAxis {
  return { title, domain: [0, 1], ticks: [0, 0.25, 0.5, 0.75, 1], format: formatPercent };
}
