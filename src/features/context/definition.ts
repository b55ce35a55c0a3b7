import * as v from "valibot";
import { seedSchema } from "../../state/field-schemas.ts";
import { defineState } from "../../state/state-field.ts";
import type { FeatureDefinition } from "../feature-definition.ts";

declare module "../../runtime/query-types.ts" {
  interface QueryGroups {
    context: typeof import("./queries/index.ts");
  }
}

export const MAX_EXPECTATIONS = 8;

const countSchema = v.pipe(v.number(), v.integer(), v.minValue(0));

export const contextState = defineState("context", {
  options: {
    delta: v.pipe(v.number(), v.minValue(0), v.maxValue(1000)),
    cutOff: v.picklist(["step", "smooth"]),
    keepCase: v.boolean(),
    shared: countSchema,
    echoed: countSchema,
    seed: seedSchema,
  },
  inputs: {
    texts: v.object({
      expectations: v.pipe(v.array(v.string()), v.minLength(2), v.maxLength(MAX_EXPECTATIONS)),
      answer: v.string(),
    }),
  },
});

export const contextFeature: FeatureDefinition = {
  route: "context",
  title: "Context",
  section: "Adapt",
  purpose: "Decide which of several similar expectations an answer meets.",
  state: contextState,
  loadView: () => import("./components/context-view.tsx"),
};
