import { positiveIntegerSchema } from "../../state/field-schemas.ts";
import { defineState } from "../../state/state-field.ts";
import { LARGE_CORPUS_DOCUMENT_COUNT, type FeatureDefinition } from "../feature-definition.ts";

declare module "../../runtime/query-types.ts" {
  interface QueryGroups {
    "first-dimension": typeof import("./queries/index.ts");
  }
}

export const firstDimensionState = defineState("first-dimension", {
  options: { picked: positiveIntegerSchema },
});

export const firstDimensionFeature: FeatureDefinition = {
  route: "first-dimension",
  title: "First dimension",
  section: "Limits",
  purpose: "See why the first dimension has only one sign.",
  state: firstDimensionState,
  loadView: () => import("./components/first-dimension-view.tsx"),
  prefetch: {
    minDocumentCount: LARGE_CORPUS_DOCUMENT_COUNT,
    async run(runQuery) {
      await runQuery("first-dimension", "getSignOverview", {});
      await runQuery("first-dimension", "getConvergence", {});
    },
  },
};
