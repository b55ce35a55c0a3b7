import { useState, type ReactElement } from "react";
import { formatCount } from "../format.ts";

export interface Page {
  /** The index of the page's first item. */
  offset: number;
  pageSize: number;
  total: number;
  onChange: (offset: number) => void;
}

/** Renders nothing when one page holds every item. */
export function Pager({ offset, pageSize, total, onChange }: Page): ReactElement | null {
  if (total <= pageSize) return null;
  const previous = Math.max(0, offset - pageSize);
  const end = Math.min(total, offset + pageSize);
  return (
    <div className="row">
      <span className="muted number">
        {formatCount(offset + 1)}–{formatCount(end)} of {formatCount(total)}
      </span>
      <button className="button small" disabled={offset === 0} onClick={() => onChange(previous)}>
        Previous
      </button>
      <button className="button small" disabled={end === total} onClick={() => onChange(end)}>
        Next
      </button>
    </div>
  );
}

/** The offset of a list that the worker pages. It returns to 0 when the JSON of `resetKey` changes. */
export function usePageOffset(resetKey: unknown): [number, (offset: number) => void] {
  const key = JSON.stringify(resetKey);
  const [state, setState] = useState({ key, offset: 0 });
  return [state.key === key ? state.offset : 0, (offset) => setState({ key, offset })];
}

/** Pages an array. Spread the result into `Pager`. */
export function usePage<Item>(
  allItems: readonly Item[],
  pageSize: number,
  resetKey?: unknown,
): Page & { items: Item[] } {
  const [storedOffset, onChange] = usePageOffset(resetKey);
  const offset = storedOffset < allItems.length ? storedOffset : 0;
  const items = allItems.slice(offset, offset + pageSize);
  return { offset, pageSize, total: allItems.length, onChange, items };
}
