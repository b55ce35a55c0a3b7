import * as v from "valibot";
import { defineState } from "../../state/state-field.ts";

import type { FeatureDefinition } from "../feature-definition.ts";

declare module "../../runtime/query-types.ts" {
  interface QueryGroups {
    people: typeof import("./queries/index.ts");
  }
}

/** The size of the categorical palette. */
export const MAX_COMMUNITY_COUNT = 10;
export const MAX_VISIBLE_PEOPLE = 150;
const MAX_DOCUMENT_COUNT = 2000;

const positiveInteger = v.pipe(v.number(), v.integer(), v.minValue(1));

export const peopleState = defineState("people", {
  options: {
    mode: v.picklist(["nearest", "communities", "experts", "reviewers"]),
    remedy: v.picklist(["none", "drop-first", "centre"]),
    split: v.picklist(["guess", "commas", "semicolons", "never"]),
    communities: v.pipe(positiveInteger, v.maxValue(MAX_COMMUNITY_COUNT)),
    /** Number of people in the communities' heat map. */
    shown: v.pipe(positiveInteger, v.maxValue(MAX_VISIBLE_PEOPLE)),
    /** Source of the papers. */
    from: v.picklist(["table", "corpus"]),
    documents: v.pipe(positiveInteger, v.maxValue(MAX_DOCUMENT_COUNT)),
    /** Reviewers per paper. */
    each: positiveInteger,
    load: positiveInteger,
    pool: positiveInteger,
  },
  inputs: {
    field: v.string(),
    corrections: v.array(
      v.object({
        field: v.string(),
        action: v.picklist(["merge", "separate", "split", "keep"]),
        values: v.array(v.string()),
      }),
    ),
    nameFilter: v.string(),
    person: v.string(),
    topic: v.string(),
    papers: v.string(),
    columns: v.record(v.picklist(["title", "authors", "text"]), v.string()),
    /** Ids of the documents to review. */
    chosen: v.array(v.string()),
  },
});

export const peopleFeature: FeatureDefinition = {
  route: "people",
  title: "People",
  section: "Apply",
  purpose: "Find similar authors and experts, and assign reviewers.",
  state: peopleState,
  loadView: () => import("./components/people-view.tsx"),
};
