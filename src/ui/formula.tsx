import { formatFixed } from "./format.ts";
import { createLazyComponent } from "./lazy-component.tsx";

export interface FormulaProps {
  /** TeX source. Insert numbers with `toTexNumber`, and never insert user text. */
  tex: string;
  inline?: boolean;
}

export const Formula = createLazyComponent<FormulaProps>(() => import("./typeset.tsx"));

/** Converts a formatted number, such as "−1,234.5" or "57%", to TeX. */
export function toTexNumber(formatted: string): string {
  return formatted
    .replace("−", "-")
    .replaceAll(",", "{,}")
    .replace("%", "\\%")
    .replace(/^[a-z]+ /, "\\text{$&}");
}

export function formatTexFixed(value: number, decimals = 3): string {
  return toTexNumber(formatFixed(value, decimals));
}

/** Returns "= value" in TeX, or "" if `value` is undefined. */
export function formatTexResult(value: number | undefined, decimals = 3): string {
  return value === undefined ? "" : `= ${formatTexFixed(value, decimals)}`;
}
