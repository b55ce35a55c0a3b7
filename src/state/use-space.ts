import { useMemo } from "react";
import { useShallow } from "zustand/shallow";
import { getQuerySettings, resolveK, type Lens } from "../engine/settings.ts";
import type { SpaceSummary } from "../runtime/summary.ts";
import { useStore, useWorkspace } from "./store.ts";

export interface LiveSpace extends SpaceSummary {
  k: number;
  querySettings: Lens;
}

/** Returns the active space's summary, with the current query settings. */
export function useSpace(): LiveSpace {
  const summary = useStore((state) => state.spaces[state.activeId!].summary);
  const requested = useWorkspace(useShallow(({ settings }) => getQuerySettings(settings)));
  return useMemo(() => {
    const querySettings = { ...requested, k: resolveK(requested.k, summary) };
    const settings = { ...summary.settings, ...querySettings };
    return { ...summary, k: querySettings.k, querySettings, settings };
  }, [summary, requested]);
}
