import type { Lens } from "../engine/settings.ts";
import type { Space } from "../engine/space/space.ts";

/**
 * A function that runs in the worker, from a space and JSON parameters to cloneable data. A streaming
 * query is an async generator of ever more complete results; `signal` aborts when it is cancelled.
 */
export type Query = (space: Space, parameters: never, signal: AbortSignal) => unknown;

/**
 * The modules whose exports are queries, by group name. These are the files of `runtime/queries/`.
 * Each feature's definition adds its `queries/index.ts` by declaration merging.
 */
export interface QueryGroups {
  cells: typeof import("./queries/cells.ts");
  disclosure: typeof import("./queries/disclosure.ts");
  exports: typeof import("./queries/exports.ts");
  inspector: typeof import("./queries/inspector.ts");
  prefetch: typeof import("./queries/prefetch.ts");
  "side-data": typeof import("./queries/side-data.ts");
  terms: typeof import("./queries/terms.ts");
  vocabulary: typeof import("./queries/vocabulary.ts");
}

export type QueryGroup = keyof QueryGroups;

export type QueryName<Group extends QueryGroup> = keyof QueryGroups[Group] & string;

export type QueryParameters<
  Group extends QueryGroup,
  Name extends QueryName<Group>,
> = QueryGroups[Group][Name] extends (
  space: Space,
  parameters: infer Parameters,
  signal: AbortSignal,
) => unknown
  ? Parameters
  : never;

/** For a streaming query, the type of each update. */
export type QueryResult<
  Group extends QueryGroup,
  Name extends QueryName<Group>,
> = QueryGroups[Group][Name] extends (...parameters: never[]) => infer Result
  ? Result extends AsyncIterable<infer Update>
    ? Update
    : Awaited<Result>
  : never;

export interface QueryRequest {
  /** Identifies the request for cancellation. */
  requestId: number;
  spaceId: string;
  querySettings: Lens;
  group: QueryGroup;
  name: string;
  parameters: unknown;
}
