import { openDB, type DBSchema, type IDBPDatabase } from "idb";

/** Values are `unknown` until parsed, because an older or newer release may have written them. */
interface DatabaseSchema extends DBSchema {
  /** Project records, written by the page on every change. See formats/project/records.ts. */
  works: { key: string; value: unknown };
  drafts: { key: string; value: unknown };
  /** Artifacts: files, documents and spaces, each written once by the worker. */
  bundles: { key: string; value: unknown; indexes: { corpus: string } };
}

/** Each record has its own format version, so this changes only with the set of object stores. */
const SCHEMA_VERSION = 1;

/** A frozen tab can block the open request indefinitely, and the app must still start. */
const OPEN_TIMEOUT_MS = 10_000;

let connection:
  { request: Promise<IDBPDatabase<DatabaseSchema>>; timeout: Promise<never> } | undefined;

/** Returns the shared connection. Rejects if storage is blocked or has a newer schema version. */
export function getDatabase(): Promise<IDBPDatabase<DatabaseSchema>> {
  if (!connection) {
    connection = { request: openDatabase(), timeout: rejectAfterTimeout() };
    // A failure is not cached, because the user may unblock storage and retry.
    connection.request.catch(() => (connection = undefined));
  }
  return Promise.race([connection.request, connection.timeout]);
}

async function rejectAfterTimeout(): Promise<never> {
  await new Promise((resolve) => setTimeout(resolve, OPEN_TIMEOUT_MS));
  throw new Error(`Opening IndexedDB timed out after ${OPEN_TIMEOUT_MS.toLocaleString("en")} ms.`);
}

async function openDatabase(): Promise<IDBPDatabase<DatabaseSchema>> {
  const database = await openDB<DatabaseSchema>("lsa-explorer", SCHEMA_VERSION, {
    upgrade(newDatabase) {
      newDatabase.createObjectStore("works", { keyPath: "id" });
      newDatabase.createObjectStore("drafts", { keyPath: "id" });
      newDatabase.createObjectStore("bundles", { keyPath: "id" }).createIndex("corpus", "corpus");
    },
    // A newer release in another tab is waiting for this connection to close.
    blocking() {
      database.close();
      connection = undefined;
    },
    terminated: () => void (connection = undefined),
  });
  return database;
}
