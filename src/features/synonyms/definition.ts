import * as v from "valibot";
import { defineState } from "../../state/state-field.ts";
import type { FeatureDefinition } from "../feature-definition.ts";

declare module "../../runtime/query-types.ts" {
  interface QueryGroups {
    synonyms: typeof import("./queries/index.ts");
  }
}

export const MAX_GROUPS = 50;

const positiveInteger = v.pipe(v.number(), v.integer(), v.minValue(1));

export const synonymsState = defineState("synonyms", {
  options: {
    mode: v.picklist(["test", "pairs", "fooled", "categories"]),
    /** One-based, among the answerable questions. */
    question: positiveInteger,
    reveal: v.boolean(),
    groups: v.pipe(positiveInteger, v.maxValue(MAX_GROUPS)),
  },
  inputs: {
    questions: v.string(),
    answers: v.record(v.string(), v.pipe(v.number(), v.integer())),
    pairs: v.string(),
    namedTexts: v.string(),
    pairSource: v.picklist(["texts", "corpus", "file"]),
    pairColumns: v.partial(v.object({ a: v.string(), b: v.string(), rating: v.string() })),
    word: v.string(),
    opposites: v.string(),
    words: v.string(),
  },
});

export const synonymsFeature: FeatureDefinition = {
  route: "synonyms",
  title: "Synonyms",
  section: "Apply",
  purpose: "Test word similarity against synonym questions and human ratings.",
  state: synonymsState,
  loadView: () => import("./components/synonyms-view.tsx"),
};
