import * as persistenceApi from "../persistence/worker-api.ts";
import { cancelQuery, executeQuery } from "./query-host.ts";
import { buildSpaceEntry, releaseSpaceEntry } from "./spaces.ts";
import { exposeSupervised } from "./supervised-worker.ts";

/** The long-lived worker. It owns every built space and runs the views' queries. */
const engine = {
  executeQuery,
  cancelQuery,
  build: buildSpaceEntry,
  release: releaseSpaceEntry,
  ...persistenceApi,
};

export type Engine = typeof engine;

exposeSupervised(engine);
