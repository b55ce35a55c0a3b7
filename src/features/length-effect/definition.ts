import * as v from "valibot";
import { indexSchema, seedSchema } from "../../state/field-schemas.ts";
import { defineState } from "../../state/state-field.ts";
import type { FeatureDefinition } from "../feature-definition.ts";

declare module "../../runtime/query-types.ts" {
  interface QueryGroups {
    "length-effect": typeof import("./queries/index.ts");
  }
}

export const lengthEffectState = defineState("length-effect", {
  options: {
    sampler: v.picklist(["frequency", "uniform", "passages"]),
    seed: seedSchema,
    chapter: v.boolean(),
    a: v.number(),
    b: v.number(),
    threshold: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
    pair: indexSchema,
  },
});

export const lengthEffectFeature: FeatureDefinition = {
  route: "length-effect",
  title: "Length effect",
  section: "Limits",
  purpose: "See why long texts have high cosines even when they are unrelated.",
  state: lengthEffectState,
  loadView: () => import("./components/length-effect-view.tsx"),
};
