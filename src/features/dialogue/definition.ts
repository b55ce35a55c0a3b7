import * as v from "valibot";
import { indexSchema } from "../../state/field-schemas.ts";
import { defineState } from "../../state/state-field.ts";
import { MAX_EXPECTATIONS } from "../context/definition.ts";
import type { FeatureDefinition } from "../feature-definition.ts";

declare module "../../runtime/query-types.ts" {
  interface QueryGroups {
    dialogue: typeof import("./queries/index.ts");
  }
}

export const MAX_TURN_COUNT = 60;

export const dialogueState = defineState("dialogue", {
  options: { expectation: indexSchema, turn: indexSchema },
  inputs: {
    texts: v.object({
      expectations: v.pipe(v.array(v.string()), v.minLength(1), v.maxLength(MAX_EXPECTATIONS)),
      turns: v.pipe(v.array(v.string()), v.maxLength(MAX_TURN_COUNT)),
    }),
    draft: v.string(),
  },
});

export const dialogueFeature: FeatureDefinition = {
  route: "dialogue",
  title: "Dialogue",
  section: "Adapt",
  purpose: "Follow how much of an expectation a student’s turns cover.",
  state: dialogueState,
  loadView: () => import("./components/dialogue-view.tsx"),
};
