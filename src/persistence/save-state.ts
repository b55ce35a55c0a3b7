import { create } from "zustand";
import type { ProjectRecord } from "../formats/project/records.ts";
import { getErrorMessage } from "../state/notifications.ts";
import { withEntry } from "../state/store.ts";

export interface WriteError {
  cause: "full" | "blocked" | "newer" | "other";
  detail: string;
}

interface SaveState {
  /** The record that this tab last read or wrote, by workspace id. */
  records: Record<string, ProjectRecord>;
  /** The number of records that are corrupt or were written by a newer release. */
  unreadableCount: number;
  /** The keys of the writes that are running or queued. */
  pendingWrites: string[];
  /** The error of each write that failed and has not since succeeded, by write key. */
  writeErrors: Record<string, WriteError>;
  /** The error notice that the user dismissed. A different notice is still shown. */
  dismissedNotice?: string;
}

export const useSaveState = create<SaveState>(() => ({
  records: {},
  unreadableCount: 0,
  pendingWrites: [],
  writeErrors: {},
}));

export function setSavedRecord(id: string, record: ProjectRecord | undefined): void {
  useSaveState.setState(({ records }) => ({ records: withEntry(records, id, record) }));
}

export function setWriteError(key: string, error: unknown): void {
  const causes = {
    QuotaExceededError: "full",
    VersionError: "newer",
    SecurityError: "blocked",
    UnknownError: "blocked",
  } as const;
  const cause = causes[(error as Error | undefined)?.name as keyof typeof causes] ?? "other";
  const writeError = error === undefined ? undefined : { cause, detail: getErrorMessage(error) };
  useSaveState.setState(({ writeErrors }) => ({
    writeErrors: withEntry(writeErrors, key, writeError),
  }));
}

/** Returns the keys of the writes that are pending or have failed. */
export function getUnsavedKeys(): string[] {
  const { pendingWrites, writeErrors } = useSaveState.getState();
  return [...pendingWrites, ...Object.keys(writeErrors)];
}

type WriteTask = () => Promise<void>;

/** The minimum interval between two writes of one key, as when typing or dragging. */
const THROTTLE_MS = 200;

const queued = new Map<string, WriteTask>();
const running = new Map<string, Promise<void>>();
const failed = new Map<string, WriteTask>();

/** Each 10,000 characters add 1 ms to the interval, so that a large input does not slow typing. */
const CHARACTERS_PER_MILLISECOND = 10_000;
const sizes = new Map<string, number>();

/** Queues `task`, which writes `size` characters. It replaces any queued task of `key`. */
export function scheduleWrite(key: string, task: WriteTask, size = 0): void {
  sizes.set(key, size);
  queued.set(key, task);
  setWritePending(key, true);
  if (!running.has(key)) running.set(key, drainQueue(key));
}

export function retryWrites(): void {
  for (const [key, task] of failed) scheduleWrite(key, task);
}

/** Drops the queued or failed write of `key`, and resolves when the running one has ended. */
export async function cancelWrite(key: string): Promise<void> {
  queued.delete(key);
  await running.get(key);
  failed.delete(key);
  setWriteError(key, undefined);
}

async function drainQueue(key: string): Promise<void> {
  // Lets the store update that scheduled the write finish first.
  await Promise.resolve();
  for (let task; (task = queued.get(key));) {
    queued.delete(key);
    try {
      await task();
      if (failed.delete(key)) setWriteError(key, undefined);
    } catch (error) {
      failed.set(key, task);
      setWriteError(key, error);
    }
    setWritePending(key, queued.has(key));
    await sleep(THROTTLE_MS + sizes.get(key)! / CHARACTERS_PER_MILLISECOND);
  }
  running.delete(key);
  setWritePending(key, false);
}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

function setWritePending(key: string, isPending: boolean): void {
  const { pendingWrites } = useSaveState.getState();
  if (pendingWrites.includes(key) === isPending) return;
  const otherKeys = pendingWrites.filter((otherKey) => otherKey !== key);
  useSaveState.setState({ pendingWrites: isPending ? [...otherKeys, key] : otherKeys });
}
