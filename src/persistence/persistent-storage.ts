import * as v from "valibot";
import { create } from "zustand";
import { readStorageItem, writeStorageItem } from "./web-storage.ts";

// Unless the browser grants persistent storage, it may evict the data of a site that is unused.

const DISMISSAL_KEY = "eviction-notice-dismissed";

interface PersistenceState {
  /** `undefined` until the browser has responded. */
  isPersistent?: boolean;
  isNoticeDismissed: boolean;
}

export const usePersistence = create<PersistenceState>(() => ({ isNoticeDismissed: false }));

/** Reads the current grant, which never prompts the user. */
export async function loadPersistence(): Promise<void> {
  const isNoticeDismissed = readStorageItem("localStorage", DISMISSAL_KEY, v.boolean()) ?? false;
  usePersistence.setState({ isNoticeDismissed });
  await storeGrant(navigator.storage?.persisted?.());
}

/** Firefox prompts the user, so this is called only once a user corpus has been stored. */
export function requestPersistence(): Promise<void> {
  return storeGrant(navigator.storage?.persist?.());
}

export function dismissEvictionNotice(): void {
  writeStorageItem("localStorage", DISMISSAL_KEY, true);
  usePersistence.setState({ isNoticeDismissed: true });
}

/** `grant` is undefined on plain http, which has no storage manager. */
async function storeGrant(grant: Promise<boolean> | undefined): Promise<void> {
  usePersistence.setState({ isPersistent: (await grant?.catch(() => false)) ?? false });
}
