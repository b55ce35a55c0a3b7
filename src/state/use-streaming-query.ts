import { useEffect, useEffectEvent, useState } from "react";
import { runQuery } from "../runtime/client.ts";
import type {
  QueryGroup,
  QueryName,
  QueryParameters,
  QueryResult,
} from "../runtime/query-types.ts";
import { getQueryKey, isInputError, usePendingQueries, type QueryOptions } from "./use-query.ts";
import { useSpace } from "./use-space.ts";

export interface StreamOptions extends QueryOptions {
  /** How long the settings and parameters must be unchanged before the query starts. Default: 0. */
  debounceMs?: number;
  /** Leaves `aria-busy` unset while the query runs. */
  isBackground?: boolean;
}

export interface StreamState<Result> {
  /** The latest update. That of an earlier request stays until the current one sends its first. */
  latest?: Result;
  /** The final update of the last request that completed. */
  completed?: Result;
  /** Whether `latest` belongs to the current space, settings and parameters. */
  isCurrent: boolean;
  /** Whether the current request has ended. */
  isDone: boolean;
  /** The message of the `InputError` that ended the current request. */
  inputError?: string;
}

interface Progress<Result> extends Pick<StreamState<Result>, "latest" | "completed"> {
  key?: string;
  isDone?: boolean;
  error?: unknown;
}

/**
 * Follows a streaming query. It is cancelled when the space, settings or parameters change, when
 * `parameters` becomes `undefined`, and on unmount.
 */
export function useStreamingQuery<Group extends QueryGroup, Name extends QueryName<Group>>(
  group: Group,
  name: Name,
  parameters: QueryParameters<Group, Name> | undefined,
  { debounceMs = 0, isBackground = false, dependsOn }: StreamOptions = {},
): StreamState<QueryResult<Group, Name>> {
  const space = useSpace();
  const key =
    parameters === undefined ? undefined : getQueryKey(space, dependsOn, [group, name, parameters]);
  const [progress, setProgress] = useState<Progress<QueryResult<Group, Name>>>({});

  const start = useEffectEvent((signal: AbortSignal) => {
    const update = (getNext: (previous: typeof progress) => typeof progress): void => {
      if (!signal.aborted) setProgress((previous) => ({ ...getNext(previous), key }));
    };
    const run = (): Promise<void> =>
      runQuery(space, group, name, parameters!, {
        signal,
        onUpdate: (latest) => update(({ completed }) => ({ latest, completed })),
      }).then(
        () => update(({ latest }) => ({ latest, completed: latest, isDone: true })),
        (error: unknown) => update(() => ({ error, isDone: true })),
      );
    const timer = setTimeout(() => void run(), debounceMs);
    signal.addEventListener("abort", () => clearTimeout(timer));
  });
  useEffect(() => {
    const controller = new AbortController();
    if (key !== undefined) start(controller.signal);
    return () => controller.abort();
  }, [key]);

  const isCurrent = key !== undefined && progress.key === key;
  const isDone = isCurrent && progress.isDone === true;
  const isBusy = key !== undefined && !isDone && !isBackground;
  useEffect(() => {
    if (!isBusy) return undefined;
    usePendingQueries.setState((count) => count + 1);
    return () => usePendingQueries.setState((count) => count - 1);
  }, [isBusy]);

  const error = isCurrent ? progress.error : undefined;
  if (error !== undefined && !isInputError(error)) throw error;
  const { latest, completed } = key === undefined ? ({} as typeof progress) : progress;
  return { latest, completed, isCurrent, isDone, inputError: error?.message };
}
