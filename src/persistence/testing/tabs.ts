import "fake-indexeddb/auto";
import { IDBFactory } from "fake-indexeddb";
import { vi } from "vitest";

// Simulates browser tabs. Each has its own instance of the app's modules, with the worker's code
// running in process. All share one IndexedDB, one localStorage and one set of Web Locks.

const PETS = "cats chase mice\ndogs chase cats\nmice eat cheese";

/** In request order. The first request for each name holds the lock. */
let lockRequests = [];
let tabCount = 0;

/** Starts with empty storage and no open tab. */
export function resetBrowser() {
  vi.restoreAllMocks();
  lockRequests = [];
  vi.stubGlobal("indexedDB", new IDBFactory());
  vi.stubGlobal("localStorage", createStorage());
  vi.stubGlobal(
    "BroadcastChannel",
    class {
      postMessage() {}
    },
  );
}

/** Loads the app and restores the saved state. Without `hasLocks`, it behaves as on plain http. */
export async function openTab({ hasLocks = true } = {}) {
  const clientId = `tab-${++tabCount}`;
  const window = Object.assign(new EventTarget(), {
    localStorage,
    sessionStorage: createStorage(),
  });
  vi.stubGlobal("window", window);
  vi.stubGlobal("document", new EventTarget());
  vi.stubGlobal("navigator", { locks: hasLocks ? createLockManager(clientId) : undefined });
  vi.resetModules();
  const spaces = await import("../../runtime/spaces.ts");
  const persistenceApi = await import("../worker-api.ts");
  vi.doMock("../../runtime/client.ts", () => ({
    persistenceApi,
    releaseSpace: spaces.releaseSpaceEntry,
    buildInWorker: (request, onProgress) =>
      spaces.buildSpaceEntry({ ...request, siteUrl: "http://localhost/" }, onProgress),
  }));
  const app = {
    ...(await import("../../state/store.ts")),
    ...(await import("../../state/builds.ts")),
    ...(await import("../../state/notifications.ts")),
    ...(await import("../../state/workspace-factory.ts")),
    ...(await import("../../state/workspaces.ts")),
    ...(await import("../artifact-store.ts")),
    ...(await import("../database.ts")),
    ...(await import("../autosave.ts")),
    ...(await import("../records.ts")),
    ...(await import("../save-state.ts")),
  };
  await (await import("../start-saving.ts")).startSaving();

  const waitUntilSaved = () =>
    vi.waitUntil(
      () => !app.useStore.getState().build && !app.useSaveState.getState().pendingWrites.length,
      { timeout: 30_000, interval: 5 },
    );
  return {
    ...app,
    waitUntilSaved,
    /** Builds and saves a corpus with a document for each line, and returns its workspace id. */
    async addCorpus(title = "pets.txt") {
      app.openFiles([{ name: "pets.txt", content: new Blob([PETS]) }], title);
      await waitUntilSaved();
      return app.useStore.getState().activeId;
    },
    setInputs: (inputs) => app.updateWorkspace(app.getActiveWorkspace().id, { inputs }),
    readRecords: async (storeName = "works") => (await app.getDatabase()).getAll(storeName),
    hide: () => window.dispatchEvent(new Event("pagehide")),
    /** Returns whether the browser would ask the user before closing the tab. */
    warnsOnUnload: () => !window.dispatchEvent(new Event("beforeunload", { cancelable: true })),
    releaseLocks: () => removeLockRequests((request) => request.clientId === clientId),
  };
}

/** Makes every IndexedDB write throw, until the returned spy is restored. */
export function simulateFullStorage() {
  return vi.spyOn(IDBObjectStore.prototype, "put").mockImplementation(() => {
    throw new DOMException("Full", "QuotaExceededError");
  });
}

function createStorage() {
  return Object.create({
    getItem(key) {
      return this[key] ?? null;
    },
    setItem(key, value) {
      this[key] = value;
    },
    removeItem(key) {
      delete this[key];
    },
  });
}

function createLockManager(clientId) {
  return {
    async request(name, { signal }, callback) {
      const request = { name, clientId, callback };
      lockRequests.push(request);
      signal.addEventListener("abort", () => removeLockRequests((other) => other === request));
      if (isHeld(request)) await callback();
    },
    query: async () => ({
      held: lockRequests.filter(isHeld),
      pending: lockRequests.filter((request) => !isHeld(request)),
    }),
  };
}

function isHeld(request) {
  return lockRequests.find(({ name }) => name === request.name) === request;
}

function removeLockRequests(predicate) {
  const pending = lockRequests.filter((request) => !isHeld(request));
  lockRequests = lockRequests.filter((request) => !predicate(request));
  for (const { callback } of pending.filter(isHeld)) void callback();
}
