import * as v from "valibot";
import { selectedCellSchema } from "../../state/field-schemas.ts";
import { itemSchema } from "../../state/schema.ts";
import { defineState } from "../../state/state-field.ts";
import { LARGE_CORPUS_DOCUMENT_COUNT, type FeatureDefinition } from "../feature-definition.ts";

declare module "../../runtime/query-types.ts" {
  interface QueryGroups {
    matrix: typeof import("./queries/index.ts");
  }
}

/** The choices for an excerpt's maximum number of rows and of columns. */
export const EXCERPT_SIZES = [25, 50, 100, 200, 400];
export const DEFAULT_EXCERPT_SIZE = 100;

export const matrixState = defineState("matrix", {
  options: {
    show: v.picklist(["counts", "weighted", "rebuilt", "difference"]),
    order: v.picklist(["topic", "appearance", "weight", "alphabet"]),
    size: v.picklist(EXCERPT_SIZES),
  },
  inputs: { added: v.array(itemSchema) },
  selections: { cell: selectedCellSchema },
});

export const matrixFeature: FeatureDefinition = {
  route: "matrix",
  title: "Matrix",
  section: "Build",
  purpose: "See the term-document matrix as counts, as weights and as its rank-k reconstruction.",
  state: matrixState,
  loadView: () => import("./components/matrix-view.tsx"),
  prefetch: {
    minDocumentCount: LARGE_CORPUS_DOCUMENT_COUNT,
    run: (runQuery) =>
      runQuery("matrix", "getMatrixExcerpt", {
        size: DEFAULT_EXCERPT_SIZE,
        order: "topic",
        requestedItems: [],
      }),
  },
};
