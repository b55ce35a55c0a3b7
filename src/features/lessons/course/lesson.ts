import { resolveSettings, type SpaceOptions } from "../../../engine/settings.ts";
import { examples, type ExampleId } from "../../../examples/examples.ts";
import type { ViewState } from "../../../state/schema.ts";
import { getLessonWorkspaceId, type Workspace } from "../../../state/store.ts";
import { createExampleWorkspace } from "../../../state/workspace-factory.ts";
import { formatNumber } from "../../../ui/format.ts";
import type { Measure } from "../queries/index.ts";

// The structure of a lesson. docs/teaching.md explains how to write one.

export interface Lesson {
  /** Appears in URLs, so it must not change. */
  id: string;
  title: string;
  summary: string;
  /** The estimated duration for self-study. */
  minutes: number;
  steps: LessonStep[];
}

export interface LessonStep {
  title: string;
  scene: Scene;
  /** The values to compute on the current space, by the names that the text uses. */
  measures?: Record<string, Measure>;
  text: Prose;
  question?: LessonQuestion;
  /** An exercise, shown once any question is answered. */
  tryIt?: Prose;
}

/** The app state for a step. Omitted fields take the example's defaults. */
export interface Scene extends Partial<Omit<ViewState, "settings">> {
  example: ExampleId;
  view: string;
  settings?: SpaceOptions;
  /** By figure title or control label. The first is scrolled into view. */
  highlights: [HighlightTarget, ...HighlightTarget[]];
}

export type HighlightTarget = string | RegExp;

/** While a question is open, the view shows only the highlighted elements. */
export interface LessonQuestion {
  text: Prose;
  choices: Choices;
  /** The changes to the scene that show the answer. */
  reveal: Partial<Scene>;
  explanation: Prose;
}

/** Maps each label to the condition under which it is correct. Exactly one must hold. */
type Choices = Record<string, (values: StepValues) => boolean>;

/** Text in the markup of prose.tsx. Use a function for a sentence that is not true at every k. */
export type Prose = string | ((values: StepValues) => string);

/** A step's values and `k`, rounded as displayed, so that the text agrees with the digits. */
export type StepValues = Record<string, number>;

export function getRevealedScene({ scene, question }: LessonStep): Scene {
  const { options, inputs, ...changes } = question?.reveal ?? {};
  return {
    ...scene,
    ...changes,
    options: { ...scene.options, ...options },
    inputs: { ...scene.inputs, ...inputs },
  };
}

export function createSceneWorkspace(scene: Scene): Workspace {
  const { example, options = {}, inputs = {}, selection = [] } = scene;
  return {
    ...createExampleWorkspace(example),
    id: getLessonWorkspaceId(example),
    title: `${examples[example].title} (lesson)`,
    settings: resolveSettings({ ...examples[example].settings, ...scene.settings }),
    options,
    inputs,
    selection,
  };
}

/** Asks which of three ranges contains the value called `name`. */
export function createRangeChoices(
  name: string,
  [low, high]: [number, number],
  format: (bound: number) => string = formatNumber,
): Choices {
  return {
    [`Under ${format(low)}`]: (values) => values[name] < low,
    [`${format(low)} to ${format(high)}`]: (values) => values[name] >= low && values[name] <= high,
    [`Over ${format(high)}`]: (values) => values[name] > high,
  };
}

/** Asks whether the value called `a` is greater than, less than or equal to that called `b`. */
export function createComparisonChoices(
  a: string,
  b: string,
  [greater, less, equal] = ["It rises", "It falls", "No change"],
): Choices {
  return {
    [greater]: (values) => values[a] > values[b],
    [less]: (values) => values[a] < values[b],
    [equal]: (values) => values[a] === values[b],
  };
}
