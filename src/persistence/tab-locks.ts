import { createRandomId } from "../runtime/random-id.ts";

/** Identifies this tab until it is reloaded. */
export const PAGE_ID = createRandomId();

/** Undefined on plain http, where the first tab to write a project owns it. */
const locks: LockManager | undefined = navigator.locks;

const getLockName = (name: string): string => `lsa-explorer/${name}`;

const lockRequests = new Map<string, { id: string; release: AbortController; isHeld: boolean }>();

/**
 * Requests the Web Lock for `id`, and releases the previous lock in `slot`. The lock is granted
 * once no earlier tab has the same project or draft open.
 */
export function requestLock(slot: "page" | "work" | "draft", id: string): void {
  if (lockRequests.get(slot)?.id === id) return;
  lockRequests.get(slot)?.release.abort();
  const lockRequest = { id, release: new AbortController(), isHeld: !locks };
  const { signal } = lockRequest.release;
  lockRequests.set(slot, lockRequest);
  locks
    ?.request(getLockName(id), { signal }, async () => {
      lockRequest.isHeld = true;
      if (!signal.aborted)
        await new Promise((resolve) => signal.addEventListener("abort", resolve));
    })
    .catch(() => undefined);
}

/** Whether this tab has requested the lock for `id` and does not hold it yet. */
export function isLockPending(id: string): boolean {
  return [...lockRequests.values()].some((request) => request.id === id && !request.isHeld);
}

/** Whether another tab holds the lock for `id`, and so has the right to write it. */
export async function isLockedByOtherTab(id: string): Promise<boolean> {
  return (await queryOtherTabs(id)).isHeld;
}

/** Throws if another tab holds or awaits the lock for `id`. */
export async function assertDeletable(id: string): Promise<void> {
  const { isHeld, isPending } = await queryOtherTabs(id);
  if (isHeld || isPending) throw new Error("It is open in another tab. Close that first.");
}

async function queryOtherTabs(id: string): Promise<{ isHeld: boolean; isPending: boolean }> {
  // The API does not expose this page's `clientId`, so it is read from the page's own lock.
  requestLock("page", PAGE_ID);
  const { held = [], pending = [] } = (await locks?.query().catch(() => undefined)) ?? {};
  const pageLock = [...held, ...pending].find(({ name }) => name === getLockName(PAGE_ID));
  const isOtherTab = ({ name, clientId }: LockInfo): boolean =>
    name === getLockName(id) && clientId !== pageLock?.clientId;
  return { isHeld: held.some(isOtherTab), isPending: pending.some(isOtherTab) };
}

/** Notifies other tabs that the project records have changed. */
export const channel = new BroadcastChannel("lsa-explorer");
