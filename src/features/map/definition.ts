import * as v from "valibot";
import { itemSchema } from "../../state/schema.ts";
import { defineState } from "../../state/state-field.ts";
import type { FeatureDefinition } from "../feature-definition.ts";

declare module "../../runtime/query-types.ts" {
  interface QueryGroups {
    map: typeof import("./queries/index.ts");
  }
}

const positiveIntegerSchema = v.pipe(v.number(), v.integer(), v.minValue(1));

/**
 * A filter holds values, because bins change with the corpus: `kept` for a category, and the
 * inclusive `range` for a number or a date.
 */
const filterSchema = v.object({
  field: v.string(),
  kept: v.optional(v.array(v.string())),
  range: v.optional(v.tuple([v.number(), v.number()])),
});
export type FacetFilter = v.InferOutput<typeof filterSchema>;

const idRunsSchema = v.array(
  v.union([v.string(), v.tuple([v.string(), v.array(v.pipe(v.number(), v.integer()))])]),
);
export type IdRuns = v.InferOutput<typeof idRunsSchema>;

export const mapState = defineState("map", {
  options: {
    axes: v.picklist(["dimensions", "own", "neighbours"]),
    x: positiveIntegerSchema,
    y: positiveIntegerSchema,
    lengths: v.picklist(["balanced", "unit", "computed"]),
    terms: v.boolean(),
    documents: v.boolean(),
    /** The kind of item that t-SNE embeds. */
    of: itemSchema.entries.kind,
    seed: positiveIntegerSchema,
    /** "layout-document_4_0.31_0.62": the axes' key, the scale and the center. */
    zoom: v.pipe(v.string(), v.regex(/^[\w-]+(?:_\d{1,4}(?:\.\d+)?){3}$/)),
  },
  inputs: {
    query: v.string(),
    colour: v.string(),
    centroids: v.string(),
    filters: v.array(filterSchema),
  },
  selections: {
    /** Rows change with each build, so members are stored by id. An excluded member stays listed. */
    subset: v.object({
      kind: itemSchema.entries.kind,
      ids: idRunsSchema,
      region: v.optional(v.string()),
    }),
  },
});

/**
 * The document counts for which t-SNE is the default. With fewer, two dimensions suffice; with
 * more, it converges slowly.
 */
export const DEFAULT_LAYOUT_RANGE = { min: 1000, max: 50_000 };

export function isLayoutDefault(documentCount: number): boolean {
  return documentCount >= DEFAULT_LAYOUT_RANGE.min && documentCount <= DEFAULT_LAYOUT_RANGE.max;
}

export const mapFeature: FeatureDefinition = {
  route: "map",
  title: "Map",
  section: "Explore",
  purpose: "See which documents and terms lie close together.",
  state: mapState,
  loadView: () => import("./components/map-view.tsx"),
  prefetch: {
    minDocumentCount: DEFAULT_LAYOUT_RANGE.min,
    async run(runQuery, { documents }) {
      if (isLayoutDefault(documents)) {
        const parameters = { kind: "document", seed: 1 } as const;
        await runQuery("map", "streamClusters", parameters);
        await runQuery("map", "prepareLayout", parameters);
      }
      await runQuery("map", "getMetadataColumns", { requested: [] });
      await runQuery("map", "getPointNames", undefined);
      await runQuery("map", "getDimensionPlot", {});
    },
  },
};
