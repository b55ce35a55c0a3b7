import * as v from "valibot";
import { positiveIntegerSchema, selectedCellSchema } from "../../state/field-schemas.ts";
import { imageState } from "../../state/shared-fields.ts";
import { defineState } from "../../state/state-field.ts";
import { LARGE_CORPUS_DOCUMENT_COUNT, type FeatureDefinition } from "../feature-definition.ts";

declare module "../../runtime/query-types.ts" {
  interface QueryGroups {
    decomposition: typeof import("./queries/index.ts");
  }
}

export const decompositionState = defineState("decomposition", {
  options: {
    mode: v.picklist(["corpus", "image"]),
    numbers: v.boolean(),
    rank: positiveIntegerSchema,
    color: v.boolean(),
  },

  selections: { pair: v.strictTuple([v.string(), v.string()]), cell: selectedCellSchema },
});

export const decompositionFeature: FeatureDefinition = {
  route: "decomposition",
  title: "Decomposition",
  section: "Build",
  purpose:
    "See how the singular value decomposition factors the matrix, and what truncating it changes.",
  state: { ...decompositionState, ...imageState },
  loadView: () => import("./components/decomposition-view.tsx"),
  prefetch: {
    minDocumentCount: LARGE_CORPUS_DOCUMENT_COUNT,
    async run(runQuery, { k }) {
      const pairs = await runQuery("decomposition", "suggestPairs", { k });
      await runQuery("decomposition", "getFactors", { pairs });
    },
  },
};
