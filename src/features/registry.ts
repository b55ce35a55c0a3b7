import type { FeatureDefinition } from "./feature-definition.ts";
import { corpusFeature } from "./corpus/definition.ts";
import { matrixFeature } from "./matrix/definition.ts";
import { decompositionFeature } from "./decomposition/definition.ts";
import { spectrumFeature } from "./spectrum/definition.ts";
import { mapFeature } from "./map/definition.ts";
import { dimensionsFeature } from "./dimensions/definition.ts";
import { searchFeature } from "./search/definition.ts";
import { compareFeature } from "./compare/definition.ts";
import { firstDimensionFeature } from "./first-dimension/definition.ts";
import { lengthEffectFeature } from "./length-effect/definition.ts";
import { perspectiveFeature } from "./perspective/definition.ts";
import { contextFeature } from "./context/definition.ts";
import { dialogueFeature } from "./dialogue/definition.ts";
import { synonymsFeature } from "./synonyms/definition.ts";
import { coherenceFeature } from "./coherence/definition.ts";
import { gradingFeature } from "./grading/definition.ts";
import { peopleFeature } from "./people/definition.ts";
import { languagesFeature } from "./languages/definition.ts";
import { lessonsFeature } from "./lessons/definition.ts";

/** In the order of the navigation. The app opens on the first. */
export const features: FeatureDefinition[] = [
  corpusFeature,
  matrixFeature,
  decompositionFeature,
  spectrumFeature,
  mapFeature,
  dimensionsFeature,
  searchFeature,
  compareFeature,
  firstDimensionFeature,
  lengthEffectFeature,
  perspectiveFeature,
  contextFeature,
  dialogueFeature,
  synonymsFeature,
  coherenceFeature,
  gradingFeature,
  peopleFeature,
  languagesFeature,
  lessonsFeature,
];
