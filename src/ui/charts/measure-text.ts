import { findPartitionPoint } from "../../engine/statistics/distribution.ts";

let context: OffscreenCanvasRenderingContext2D | undefined;
/** Figures measure the same labels on every frame. */
const widths = new Map<string, number>();
const MAX_CACHE_ENTRIES = 20_000;

/** The width of `text` in pixels, in the figures' font. */
export function measureTextWidth(text: string, size = 13, weight = 400): number {
  const key = `${weight} ${size} ${text}`;
  let width = widths.get(key);
  if (width === undefined) {
    context ??= new OffscreenCanvas(1, 1).getContext("2d")!;
    context.font = `${weight} ${size}px "Inter Variable", system-ui, sans-serif`;
    if (widths.size >= MAX_CACHE_ENTRIES) widths.clear();
    widths.set(key, (width = context.measureText(text).width));
  }
  return width;
}

/** Truncates `text` with an ellipsis to fit `width` pixels. */
export function truncateToWidth(text: string, width: number, size = 13): string {
  if (measureTextWidth(text, size) <= width) return text;
  const characters = Array.from(text.slice(0, 200));
  const truncate = (length: number): string => `${characters.slice(0, length).join("")}…`;
  const fittingLength = findPartitionPoint(
    characters.length,
    (last) => measureTextWidth(truncate(last + 1), size) <= width,
  );
  return truncate(Math.max(1, fittingLength));
}
