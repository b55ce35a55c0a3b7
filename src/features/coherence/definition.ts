import * as v from "valibot";
import { indexSchema } from "../../state/field-schemas.ts";
import { defineState } from "../../state/state-field.ts";
import type { FeatureDefinition } from "../feature-definition.ts";

declare module "../../runtime/query-types.ts" {
  interface QueryGroups {
    coherence: typeof import("./queries/index.ts");
  }
}

export const coherenceState = defineState("coherence", {
  options: {
    level: v.picklist(["sentences", "paragraphs"]),
    seed: indexSchema,
    joint: indexSchema,
    shuffled: v.boolean(),
  },
  inputs: {
    text: v.string(),
    // The user's texts that are not displayed, most recent first.
    savedTexts: v.array(v.string()),
    source: v.union([
      v.object({ kind: v.picklist(["source", "document"]), name: v.string() }),
      v.object({ kind: v.picklist(["written", "documents"]) }),
    ]),
  },
});

export const coherenceFeature: FeatureDefinition = {
  route: "coherence",
  title: "Coherence",
  section: "Apply",
  purpose: "Find where a text changes topic.",
  state: coherenceState,
  loadView: () => import("./components/coherence-view.tsx"),
};
