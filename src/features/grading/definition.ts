import * as v from "valibot";
import { indexSchema } from "../../state/field-schemas.ts";
import { defineState } from "../../state/state-field.ts";
import type { FeatureDefinition } from "../feature-definition.ts";

declare module "../../runtime/query-types.ts" {
  interface QueryGroups {
    grading: typeof import("./queries/index.ts");
  }
}

export const MAX_NEIGHBOR_COUNT = 20;

export const gradingState = defineState("grading", {
  options: {
    method: v.picklist(["model", "nearest", "words"]),
    neighbours: v.pipe(indexSchema, v.minValue(1), v.maxValue(MAX_NEIGHBOR_COUNT)),
    threshold: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
    answer: indexSchema,
    seed: indexSchema,
    order: v.picklist(["ungraded", "given", "cosine", "error"]),
  },
  inputs: {
    model: v.string(),
    answers: v.string(),
    columns: v.partial(
      v.object({
        answer: v.string(),
        grade: v.string(),
        name: v.string(),
        among: v.array(v.string()),
      }),
    ),
  },
});

export const gradingFeature: FeatureDefinition = {
  route: "grading",
  title: "Grading",
  section: "Apply",
  purpose: "Score answers against a model answer or graded answers.",
  state: gradingState,
  loadView: () => import("./components/grading-view.tsx"),
};
