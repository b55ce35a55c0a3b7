import type { ComponentType } from "react";
import type {
  QueryGroup,
  QueryName,
  QueryParameters,
  QueryResult,
} from "../runtime/query-types.ts";
import type { StateField } from "../state/state-field.ts";
import type { LiveSpace } from "../state/use-space.ts";

/** With fewer documents, most views open quickly without prefetching. */
export const LARGE_CORPUS_DOCUMENT_COUNT = 10_000;

/** Runs a query on the open space, once the page is idle. */
export type IdleQueryRunner = <Group extends QueryGroup, Name extends QueryName<Group>>(
  group: Group,
  name: Name,
  parameters: QueryParameters<Group, Name>,
) => Promise<QueryResult<Group, Name>>;

/** All that the app knows of a feature. It is part of the first screen, so keep its imports small. */
export interface FeatureDefinition {
  /** The view's URL is `#/route`. It is also the name of the feature's directory and query group. */
  route: string;
  title: string;
  /** The heading under which the navigation lists it. */
  section: "Build" | "Explore" | "Limits" | "Adapt" | "Apply" | "Learn";
  /** One sentence on what the view is for, shown under its title. */
  purpose: string;
  /** The result of `defineState`. */
  state: Record<string, StateField<unknown>>;
  loadView: () => Promise<{ default: ComponentType }>;
  /** Fills the worker's caches with what the view first needs, on a corpus large enough to be slow. */
  prefetch?: {
    minDocumentCount: number;
    run: (runQuery: IdleQueryRunner, space: LiveSpace) => Promise<unknown>;
  };
}
