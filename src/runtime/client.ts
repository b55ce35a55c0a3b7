import { proxy, type Remote } from "comlink";
import type { Progress } from "../engine/job.ts";
import type { Lens } from "../engine/settings.ts";
import type { Engine } from "./engine.worker.ts";
import type * as workerApi from "../persistence/worker-api.ts";
import type { QueryResult, QueryParameters, QueryGroup, QueryName } from "./query-types.ts";
import type { BuildOutcome, BuildRequest } from "./spaces.ts";
import { SupervisedWorker, WorkerFailure } from "./supervised-worker.ts";

/** A query takes about 100 ms, and longer work yields every 50 ms. */
const ENGINE_TIMEOUT_MS = 90_000;

/** The request of each space that is built and not released, by space id. */
const builtSpaces = new Map<string, BuildRequest>();
/** The builds that the running worker has received, by space id. */
const workerBuilds = new Map<string, Promise<BuildOutcome>>();
/** The ids of the spaces that are being built and are not released. */
const pendingSpaceIds = new Set<string>();

let worker = startEngine();

function startEngine(): SupervisedWorker<Engine> {
  workerBuilds.clear();
  return new SupervisedWorker(
    new Worker(new URL("./engine.worker.ts", import.meta.url), { type: "module" }),
    { name: "The engine", timeoutMs: ENGINE_TIMEOUT_MS },
  );
}

/**
 * Runs `task` on the engine, which is restarted if it has ended. A task that an exit interrupts is
 * retried once. After a timeout it is not, since it may be the cause.
 */
async function callEngine<Result>(
  task: (engine: Remote<Engine>) => Promise<Result>,
  canRetry = true,
): Promise<Result> {
  if (worker.isTerminated) worker = startEngine();
  try {
    return await worker.call(task);
  } catch (error) {
    if (!(canRetry && error instanceof WorkerFailure && error.reason === "exit")) throw error;
    return callEngine(task, false);
  }
}

/** `callEngine` for a task that needs a space. A restarted engine first rebuilds it under its id. */
function callWithSpace<Result>(
  spaceId: string,
  task: (engine: Remote<Engine>) => Promise<Result>,
): Promise<Result> {
  return callEngine(async (engine) => {
    const request = builtSpaces.get(spaceId);
    if (request && !workerBuilds.has(spaceId)) {
      const ignoreProgress = proxy(() => undefined);
      workerBuilds.set(spaceId, engine.build({ ...request, onlyIfStored: false }, ignoreProgress));
    }
    const outcome = await workerBuilds.get(spaceId);
    if (outcome?.status !== "failed") return task(engine);
    workerBuilds.delete(spaceId);
    throw new Error(outcome.failure.message);
  });
}

type PersistenceApi = Pick<Remote<Engine>, keyof typeof workerApi>;

/** The worker's API for saving and sharing. A call that needs a space takes its id first. */
export const persistenceApi = new Proxy({} as PersistenceApi, {
  get:
    (_target, name: keyof PersistenceApi) =>
    (...parameters: unknown[]) => {
      const task = (engine: Remote<Engine>): Promise<unknown> =>
        Reflect.apply(engine[name], undefined, parameters);
      const [first] = parameters;
      return typeof first === "string" ? callWithSpace(first, task) : callEngine(task);
    },
});

export async function buildInWorker(
  parameters: Omit<BuildRequest, "siteUrl">,
  onProgress: (progress: Progress) => void,
): Promise<BuildOutcome> {
  const request = { ...parameters, siteUrl: document.baseURI };
  const { id } = request;
  pendingSpaceIds.add(id);
  try {
    return await callEngine(async (engine): Promise<BuildOutcome> => {
      if (!pendingSpaceIds.has(id)) return { status: "cancelled" };
      const outcome = await engine.build(request, proxy(onProgress));
      if (outcome.status === "ready" && pendingSpaceIds.has(id)) {
        builtSpaces.set(id, request);
        workerBuilds.set(id, Promise.resolve(outcome));
      }
      return outcome;
    });
  } catch (error) {
    if (!(error instanceof WorkerFailure)) throw error;
    return { status: "failed", failure: { message: error.message, remedies: [] } };
  } finally {
    pendingSpaceIds.delete(id);
  }
}

export function releaseSpace(id: string): void {
  for (const spaces of [builtSpaces, workerBuilds, pendingSpaceIds]) spaces.delete(id);
  // A worker that has ended holds no space.
  worker.call((engine) => engine.release(id)).catch(() => undefined);
}

/** A space in the worker, and the settings to query it with. */
interface SpaceReference {
  id: string;
  querySettings: Lens;
}

let lastRequestId = 0;

interface RunOptions<Update> {
  /** Cancels a streaming query, which then rejects. */
  signal?: AbortSignal;
  /** Receives a streaming query's updates. Without it, the query resolves to its last update. */
  onUpdate?: (update: Update) => void;
}

/** Runs a query in the worker. */
export function runQuery<Group extends QueryGroup, Name extends QueryName<Group>>(
  { id: spaceId, querySettings }: SpaceReference,
  group: Group,
  name: Name,
  parameters: QueryParameters<Group, Name>,
  { signal, onUpdate }: RunOptions<QueryResult<Group, Name>> = {},
): Promise<QueryResult<Group, Name>> {
  const request = { requestId: ++lastRequestId, spaceId, querySettings, group, name, parameters };
  return callWithSpace(spaceId, (engine) => {
    signal?.throwIfAborted();
    const cancel = (): void => void engine.cancelQuery(request.requestId);
    signal?.addEventListener("abort", cancel);
    return engine
      .executeQuery(request, onUpdate && proxy(onUpdate as (update: unknown) => void))
      .finally(() => signal?.removeEventListener("abort", cancel));
  }) as Promise<QueryResult<Group, Name>>;
}
