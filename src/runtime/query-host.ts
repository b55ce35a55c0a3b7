import { releaseProxy } from "comlink";
import type { Query, QueryRequest } from "./query-types.ts";
import { getSpaceEntry } from "./spaces.ts";

type QueryModule = Record<string, Query>;

const moduleLoaders = import.meta.glob<QueryModule>([
  "./queries/*.ts",
  "../features/*/queries/index.ts",
  "!**/*.test.ts",
]);

/** Importing a loaded module again takes a turn of the event loop, behind any long task. */
const loadedModules = new Map<string, QueryModule>();
const controllers = new Map<number, AbortController>();

/** Returns the result. A streaming query passes its updates to `onUpdate`, or else returns the last. */
export async function executeQuery(
  { requestId, spaceId, querySettings, group, name, parameters }: QueryRequest,
  onUpdate?: ((update: unknown) => unknown) & { [releaseProxy]?: () => void },
): Promise<unknown> {
  const space = getSpaceEntry(spaceId).space.with(querySettings);
  const controller = new AbortController();
  controllers.set(requestId, controller);
  try {
    const queries = loadedModules.get(group) ?? (await loadQueryModule(group));
    const result = queries[name](space, parameters as never, controller.signal);
    if (!isAsyncIterable(result)) return await result;
    let lastUpdate: unknown;
    for await (lastUpdate of result) {
      // The round trip to the page lets other queries and a cancellation in.
      await onUpdate?.(lastUpdate);
      controller.signal.throwIfAborted();
    }
    return onUpdate ? undefined : lastUpdate;
  } finally {
    controllers.delete(requestId);
    onUpdate?.[releaseProxy]?.();
  }
}

export function cancelQuery(requestId: number): void {
  controllers.get(requestId)?.abort();
}

async function loadQueryModule(group: string): Promise<QueryModule> {
  const load =
    moduleLoaders[`./queries/${group}.ts`] ??
    moduleLoaders[`../features/${group}/queries/index.ts`];
  const queries = await load();
  loadedModules.set(group, queries);
  return queries;
}

function isAsyncIterable(value: unknown): value is AsyncIterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.asyncIterator in value;
}
