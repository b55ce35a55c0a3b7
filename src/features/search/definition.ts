import * as v from "valibot";
import { defineState } from "../../state/state-field.ts";
import { LARGE_CORPUS_DOCUMENT_COUNT, type FeatureDefinition } from "../feature-definition.ts";

declare module "../../runtime/query-types.ts" {
  interface QueryGroups {
    search: typeof import("./queries/index.ts");
  }
}

const countSchema = v.pipe(v.number(), v.integer(), v.minValue(1));
const queriesSchema = v.array(v.object({ id: v.string(), text: v.string() }));
const judgementsSchema = v.array(v.object({ query: v.string(), relevant: v.array(v.string()) }));

export const searchState = defineState("search", {
  options: {
    mode: v.picklist(["documents", "terms", "filter", "evaluate"]),
    /** `min` and `max` bound the document frequency of the nearest terms. */
    min: countSchema,
    max: countSchema,
    "thesaurus-entries": countSchema,
    "thesaurus-each": countSchema,
    "index-entries": countSchema,
    "index-each": countSchema,
    verdict: v.picklist(["above chance", "well above chance"]),
    cosine: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
  },
  inputs: {
    query: v.string(),
    like: v.array(v.string()),
    profile: v.string(),
    batch: v.string(),
    queries: v.nullable(v.object({ name: v.string(), queries: queriesSchema })),
    judgements: v.nullable(v.object({ name: v.string(), judgements: judgementsSchema })),
    field: v.string(),
  },
});

export const searchFeature: FeatureDefinition = {
  route: "search",
  title: "Search",
  section: "Explore",
  purpose: "Find documents and terms by meaning, beside keyword search.",
  state: searchState,
  loadView: () => import("./components/search-view.tsx"),
  prefetch: {
    minDocumentCount: LARGE_CORPUS_DOCUMENT_COUNT,
    async run(runQuery) {
      const request = { like: [], offset: 0, count: 10, filter: {} };
      for (const term of await runQuery("inspector", "getTopWeightedTerms", { limit: 4 })) {
        await runQuery("search", "searchDocuments", { text: term, ...request });
        await runQuery("inspector", "getItemDetails", { kind: "term", id: term });
      }
    },
  },
};
