import * as v from "valibot";
import { indexSchema } from "../../state/field-schemas.ts";
import { defineState } from "../../state/state-field.ts";
import type { FeatureDefinition } from "../feature-definition.ts";

declare module "../../runtime/query-types.ts" {
  interface QueryGroups {
    compare: typeof import("./queries/index.ts");
  }
}

const pairSchema = v.tuple([indexSchema, indexSchema]);

export const compareState = defineState("compare", {
  options: {
    mode: v.picklist(["two", "many", "pairs", "all"]),
    order: v.picklist(["best", "given"]),
    cells: v.picklist(["cosine", "z"]),
    row: indexSchema,
    column: indexSchema,
    "many-first": indexSchema,
    "pairs-first": indexSchema,
    "all-first": indexSchema,
  },
  inputs: {
    a: v.string(),
    b: v.string(),
    many: v.string(),
    pairs: v.string(),
    all: v.string(),
    keywords: v.string(),
    synonyms: v.string(),
  },
  selections: { "many-picked": pairSchema, "pairs-picked": pairSchema, "all-picked": pairSchema },
});

export const compareFeature: FeatureDefinition = {
  route: "compare",
  title: "Compare",
  section: "Explore",
  purpose: "Measure how similar texts are, against a random baseline.",
  state: compareState,
  loadView: () => import("./components/compare-view.tsx"),
};
