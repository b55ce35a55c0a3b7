import * as v from "valibot";
import { indexSchema } from "../../state/field-schemas.ts";
import { defineState } from "../../state/state-field.ts";
import type { FeatureDefinition } from "../feature-definition.ts";

declare module "../../runtime/query-types.ts" {
  interface QueryGroups {
    corpus: typeof import("./queries/index.ts");
  }
}

export const corpusState = defineState("corpus", {
  options: {
    list: v.picklist(["documents", "vocabulary"]),
    first: indexSchema,
    flagged: v.boolean(),
    words: v.picklist(["terms", "dropped", "all"]),
    order: v.picklist(["word", "count", "documents", "weight"]),
    reversed: v.boolean(),
    firstWord: indexSchema,
  },
  inputs: { missing: v.string(), find: v.string(), findWord: v.string() },
});

export const corpusFeature: FeatureDefinition = {
  route: "corpus",
  title: "Corpus",
  section: "Build",
  purpose: "Browse the documents, and see which words became terms.",
  state: corpusState,
  loadView: () => import("./components/corpus-view.tsx"),
};
