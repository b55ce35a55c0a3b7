import * as v from "valibot";
import { defineState } from "../../state/state-field.ts";
import type { FeatureDefinition } from "../feature-definition.ts";

declare module "../../runtime/query-types.ts" {
  interface QueryGroups {
    languages: typeof import("./queries/index.ts");
  }
}

export const languagesState = defineState("languages", {
  options: { mode: v.picklist(["search", "words", "test"]), every: v.picklist([2, 5, 10]) },
  inputs: {
    query: v.string(),
    /** The only language whose hits are listed. */
    only: v.string(),
    word: v.string(),
    /** The source language of the glossary. */
    glossary: v.string(),
    from: v.string(),
    to: v.string(),
    pairs: v.string(),
    // The inputs of the import dialog.
    pasted: v.array(v.string()),
    files: v.array(
      v.object({ name: v.string(), key: v.string(), base64: v.pipe(v.string(), v.base64()) }),
    ),
    readOptions: v.object({
      align: v.optional(v.picklist(["id", "position", "none"])),
      blankLines: v.optional(v.picklist(["skip", "missing"])),
      trustAlignment: v.optional(v.boolean()),
      header: v.optional(v.boolean()),
      languages: v.optional(v.array(v.tuple([v.string(), v.nullable(v.string())]))),
      files: v.optional(v.array(v.tuple([v.string(), v.looseObject({})]))),
    }),
  },
});

export const languagesFeature: FeatureDefinition = {
  route: "languages",
  title: "Languages",
  section: "Apply",
  purpose: "Search across languages in a space built from translations.",
  state: languagesState,
  loadView: () => import("./components/languages-view.tsx"),
};
