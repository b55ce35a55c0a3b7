import * as v from "valibot";
import { defineState } from "../../state/state-field.ts";
import type { FeatureDefinition } from "../feature-definition.ts";

declare module "../../runtime/query-types.ts" {
  interface QueryGroups {
    spectrum: typeof import("./queries/index.ts");
  }
}

export const spectrumState = defineState("spectrum", { options: { log: v.boolean() } });

export const spectrumFeature: FeatureDefinition = {
  route: "spectrum",
  title: "Spectrum",
  section: "Build",
  purpose: "Read the singular values to choose k.",
  state: spectrumState,
  loadView: () => import("./components/spectrum-view.tsx"),
};
