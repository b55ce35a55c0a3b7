import { useEffect } from "react";
import type { IdleQueryRunner } from "../features/feature-definition.ts";
import { features } from "../features/registry.ts";
import { runQuery } from "../runtime/client.ts";
import { useStore } from "../state/store.ts";
import { getQueryKey, usePendingQueries } from "../state/use-query.ts";
import { useSpace, type LiveSpace } from "../state/use-space.ts";

const IDLE_DELAY_MS = 500;

/** Runs the features' prefetch queries for the open space, one at a time, while the page is idle. */
export function Prefetcher(): null {
  const space = useSpace();
  const key = getQueryKey(space, "vectors");
  useEffect(() => {
    const controller = new AbortController();
    // A query that fails here fails again, with a message, in the view that needs it.
    prefetchQueries(space, controller.signal).catch(() => undefined);
    return () => controller.abort();
    // oxlint-disable-next-line react/exhaustive-deps -- `key` stands for `space`, apart from its k
  }, [key]);
  return null;
}

async function prefetchQueries(space: LiveSpace, signal: AbortSignal): Promise<void> {
  await waitUntilIdle(signal);
  const runIdleQuery: IdleQueryRunner = async (group, name, parameters) => {
    signal.throwIfAborted();
    if (isBusy()) await waitUntilIdle(signal);
    return runQuery(space, group, name, parameters, { signal });
  };
  if (!(await runIdleQuery("prefetch", "prepareVectors", undefined))) return;
  const prefetches = features.flatMap(({ prefetch }) => prefetch ?? []);
  prefetches.sort((a, b) => a.minDocumentCount - b.minDocumentCount);
  for (const { minDocumentCount, run } of prefetches) {
    if (space.documents >= minDocumentCount) await run(runIdleQuery, space);
  }
}

function isBusy(): boolean {
  return usePendingQueries.getState() > 0 || useStore.getState().build !== undefined;
}

/** Resolves once no query or build has been pending for `IDLE_DELAY_MS`. */
async function waitUntilIdle(signal: AbortSignal): Promise<void> {
  for (let wasBusy = true; wasBusy;) {
    wasBusy = isBusy();
    const unsubscribe = usePendingQueries.subscribe(() => (wasBusy = true));
    await new Promise((resolve) => setTimeout(resolve, IDLE_DELAY_MS));
    unsubscribe();
    signal.throwIfAborted();
    wasBusy ||= isBusy();
  }
}
