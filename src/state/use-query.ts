import { useEffect, useState } from "react";
import { create } from "zustand";
import { getVectorSettingsKey } from "../engine/settings.ts";
import type { SpaceDependency } from "../engine/space/memoize-by-space.ts";
import { runQuery } from "../runtime/client.ts";
import type {
  QueryResult,
  QueryParameters,
  QueryGroup,
  QueryName,
} from "../runtime/query-types.ts";
import { useSpace, type LiveSpace } from "./use-space.ts";

/** The number of pending queries, which sets the view's `aria-busy`. */
export const usePendingQueries = create(() => 0);

export interface QueryOptions {
  /** The part of the space whose change runs the query again. Default: "k", which is all of it. */
  dependsOn?: SpaceDependency;
}

/** Identifies a request by the settings that it depends on and the JSON of `parts`. */
export function getQueryKey(
  { id, querySettings }: LiveSpace,
  dependsOn: SpaceDependency = "k",
  parts?: unknown,
): string {
  const settingsKey = dependsOn !== "model" && getVectorSettingsKey(querySettings);
  return JSON.stringify([id, settingsKey, dependsOn === "k" && querySettings.k, parts]);
}

/** An error loses its class on its way from the worker, but not its name. */
export function isInputError(error: unknown): error is Error {
  return error instanceof Error && error.name === "InputError";
}

/**
 * Runs a query on the open space, and again whenever the space, its settings or the JSON of
 * `parameters` change. The previous result stays until the next arrives, so a result should carry all
 * that is needed to draw it. Nothing runs while `parameters` is `undefined`. Errors are rethrown.
 */
export function useQuery<Group extends QueryGroup, Name extends QueryName<Group>>(
  group: Group,
  name: Name,
  parameters: QueryParameters<Group, Name> | undefined,
  options?: QueryOptions,
): QueryResult<Group, Name> | undefined {
  const { result, inputError } = useInputQuery(group, name, parameters, options);
  if (inputError !== undefined) throw new Error(inputError);
  return result;
}

/** `useQuery` for a query that reads the user's input. It returns the message of an `InputError`. */
export function useInputQuery<Group extends QueryGroup, Name extends QueryName<Group>>(
  group: Group,
  name: Name,
  parameters: QueryParameters<Group, Name> | undefined,
  { dependsOn }: QueryOptions = {},
): { result?: QueryResult<Group, Name>; inputError?: string } {
  const space = useSpace();
  const [response, setResponse] = useState<QueryResponse>();
  const [queue] = useState(() => new RequestQueue(setResponse));
  const key = getQueryKey(space, dependsOn, [group, name, parameters]);
  const sendRequest = (): void =>
    parameters === undefined
      ? queue.cancel()
      : queue.send(key, () => runQuery(space, group, name, parameters));
  // Sent during the render, so that the worker computes while the page draws. A repeat is ignored.
  sendRequest();
  useEffect(sendRequest);
  useEffect(() => () => queue.cancel(), [queue]);
  if (!response || parameters === undefined) return {};
  if ("result" in response) return { result: response.result as QueryResult<Group, Name> };
  if (isInputError(response.error)) return { inputError: response.error.message };
  throw response.error;
}

type QueryResponse = { result: unknown } | { error: unknown };

/** Runs one request at a time and queues only the newest, so that no backlog builds up. */
class RequestQueue {
  private readonly deliver: (response: QueryResponse) => void;
  private queued?: () => Promise<unknown>;
  private latestKey?: string;
  private isBusy = false;

  constructor(deliver: (response: QueryResponse) => void) {
    this.deliver = deliver;
  }

  send(key: string, request: () => Promise<unknown>): void {
    if (key === this.latestKey) return;
    this.latestKey = key;
    this.queued = request;
    if (!this.isBusy) this.sendQueued();
  }

  cancel(): void {
    this.queued = this.latestKey = undefined;
  }

  private sendQueued(): void {
    const { queued, latestKey } = this;
    this.queued = undefined;
    this.isBusy = queued !== undefined;
    if (!queued) return;
    void batchDelivery(
      queued()
        .then(
          (result) => () => this.deliver({ result }),
          // A superseded request may refer to a released space, so its error is ignored.
          (error: unknown) => () => latestKey === this.latestKey && this.deliver({ error }),
        )
        .finally(() => this.sendQueued()),
    );
  }
}

/** How long a response waits for the other pending ones, so that they cause a single render. */
const BATCH_WINDOW_MS = 20;

let pendingCount = 0;
const readyDeliveries: (() => void)[] = [];
let timer: number | undefined;

async function batchDelivery(delivery: Promise<() => void>): Promise<void> {
  pendingCount++;
  // A store must not change while React renders.
  queueMicrotask(() => usePendingQueries.setState((count) => count + 1));
  readyDeliveries.push(await delivery);
  if (--pendingCount === 0) flushDeliveries();
  else timer ??= window.setTimeout(flushDeliveries, BATCH_WINDOW_MS);
}

function flushDeliveries(): void {
  window.clearTimeout(timer);
  timer = undefined;
  const deliveries = readyDeliveries.splice(0);
  for (const deliver of deliveries) deliver();
  usePendingQueries.setState((count) => count - deliveries.length);
}
