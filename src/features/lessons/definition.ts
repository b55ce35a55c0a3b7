import type { FeatureDefinition } from "../feature-definition.ts";

declare module "../../runtime/query-types.ts" {
  interface QueryGroups {
    lessons: typeof import("./queries/index.ts");
  }
}

export const lessonsFeature: FeatureDefinition = {
  route: "lessons",
  title: "Lessons",
  section: "Learn",
  purpose: "Learn Latent Semantic Analysis step by step.",
  state: {},
  loadView: () => import("./components/lessons-view.tsx"),
};
