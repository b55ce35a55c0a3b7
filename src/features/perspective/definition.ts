import * as v from "valibot";
import { axesState } from "../../state/shared-fields.ts";
import { defineState } from "../../state/state-field.ts";
import type { FeatureDefinition } from "../feature-definition.ts";

declare module "../../runtime/query-types.ts" {
  interface QueryGroups {
    perspective: typeof import("./queries/index.ts");
  }
}

export const perspectiveState = {
  ...axesState,
  ...defineState("perspective", {
    options: {
      completion: v.picklist(["orthogonal", "standard"]),
      unit: v.boolean(),
      /** The progress of the change-of-basis animation. */
      turn: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
      show: v.picklist(["both", "term", "document"]),
      list: v.picklist(["term", "document"]),
    },
    inputs: { text: v.string(), find: v.string() },
    selections: { order: v.object({ by: v.string(), isAscending: v.boolean() }) },
  }),
};

export const perspectiveFeature: FeatureDefinition = {
  route: "perspective",
  title: "Perspective",
  section: "Adapt",
  purpose: "View the space on axes that you choose.",
  state: perspectiveState,
  loadView: () => import("./components/perspective-view.tsx"),
};
