import * as v from "valibot";
import { positiveIntegerSchema } from "../../state/field-schemas.ts";
import { defineState } from "../../state/state-field.ts";
import { LARGE_CORPUS_DOCUMENT_COUNT, type FeatureDefinition } from "../feature-definition.ts";

declare module "../../runtime/query-types.ts" {
  interface QueryGroups {
    dimensions: typeof import("./queries/index.ts");
  }
}

export const dimensionsState = defineState("dimensions", {
  options: { picked: positiveIntegerSchema, order: v.picklist(["factor", "number"]) },
  inputs: { factor: v.string() },
});

export const dimensionsFeature: FeatureDefinition = {
  route: "dimensions",
  title: "Dimensions",
  section: "Explore",
  purpose: "Interpret each dimension by its loadings and its association with metadata.",
  state: dimensionsState,
  loadView: () => import("./components/dimensions-view.tsx"),
  prefetch: {
    minDocumentCount: LARGE_CORPUS_DOCUMENT_COUNT,
    run: (runQuery) =>
      runQuery("dimensions", "getDimensionsPage", { order: "factor", offset: 0, count: 1 }),
  },
};
