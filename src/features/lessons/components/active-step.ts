import { create } from "zustand";
import { formatLessonUrl, LESSONS_VIEW } from "../../../state/url.ts";
import { prefetchBuild, showWorkspace, switchWorkspace } from "../../../state/builds.ts";
import { showNotification } from "../../../state/notifications.ts";
import {
  getLessonWorkspaceId,
  updateWorkspace,
  useStore,
  type LessonPosition,
  type Workspace,
} from "../../../state/store.ts";
import { useHistory } from "../../../state/undo.ts";
import { setInspectorVisible } from "../../../ui/inspector-slot.tsx";
import { lessons } from "../course/course.ts";
import {
  getRevealedScene,
  createSceneWorkspace,
  type Lesson,
  type Scene,
  type LessonStep,
} from "../course/lesson.ts";

/** The lesson step whose scene is applied to the views. */
export interface ActiveStep {
  lesson: Lesson;
  step: LessonStep;
  /** 1-based. */
  stepNumber: number;
  isQuestionOpen: boolean;
  scene: Scene;
  /** The scene's initial workspace, before any change by the student. */
  workspace: Workspace;
  /** Incremented each time a scene is applied, including a reset of the same step. */
  revision: number;
  /** The student's choice by step number, or `null` if the answer was revealed without one. */
  guesses: Record<number, string | null>;
}

export const useActiveStep = create<ActiveStep | undefined>(() => undefined);

/** The other examples take seconds to build. */
const SMALL_EXAMPLES = ["nine-titles", "cosmonauts"];

export function openStep(position: LessonPosition): void {
  const lesson = lessons.find(({ id }) => id === position.id);
  if (!lesson) {
    showNotification("This URL names a lesson that LSA Explorer does not have.");
    return location.replace(`#/${LESSONS_VIEW}`);
  }
  if (position.step > lesson.steps.length)
    return useStore.setState({ lesson: { ...position, step: lesson.steps.length } });
  const previous = useActiveStep.getState();
  applyStep(lesson, position.step, previous?.lesson === lesson ? previous.guesses : {});
}

/** Shows the answer. A changed k is retained, because the question stated that k. */
export function revealAnswer(guess: string | null): void {
  const { lesson, stepNumber, guesses, workspace, step } = useActiveStep.getState()!;
  const { k } = useStore.getState().workspaces[workspace.id].settings;
  const isKChanged = k !== workspace.settings.k && step.question?.reveal.settings?.k === undefined;
  applyStep(lesson, stepNumber, { ...guesses, [stepNumber]: guess }, isKChanged ? k : undefined);
}

export function resetStep(): void {
  const { lesson, stepNumber, guesses } = useActiveStep.getState()!;
  applyStep(lesson, stepNumber, guesses);
}

/** Returns the URL of the previous or next step, which may be in the adjacent lesson. */
export function getAdjacentStepUrl(
  { lesson, stepNumber }: ActiveStep,
  direction: 1 | -1,
): string | undefined {
  const step = stepNumber + direction;
  if (step >= 1 && step <= lesson.steps.length) return formatLessonUrl({ id: lesson.id, step });
  const other = lessons[lessons.indexOf(lesson) + direction] as Lesson | undefined;
  return other && formatLessonUrl({ id: other.id, step: direction > 0 ? 1 : other.steps.length });
}

/** Moves one step and adds a history entry, or first reveals the answer to an open question. */
export function moveStep(direction: 1 | -1): void {
  const activeStep = useActiveStep.getState();
  if (!activeStep) return;
  if (direction > 0 && activeStep.isQuestionOpen) return revealAnswer(null);
  const url = getAdjacentStepUrl(activeStep, direction);
  if (url) location.assign(url);
}

function applyStep(
  lesson: Lesson,
  stepNumber: number,
  guesses: ActiveStep["guesses"],
  k?: number,
): void {
  const step = lesson.steps[stepNumber - 1];
  const isQuestionOpen = step.question !== undefined && !(stepNumber in guesses);
  const scene = isQuestionOpen ? step.scene : getRevealedScene(step);
  const workspace = createSceneWorkspace(scene);
  const { id, settings } = workspace;
  const revision = (useActiveStep.getState()?.revision ?? 0) + 1;
  useActiveStep.setState(
    { lesson, step, stepNumber, isQuestionOpen, scene, workspace, revision, guesses },
    true,
  );

  updateWorkspace(id, { ...workspace, settings: { ...settings, k: k ?? settings.k } });
  useHistory.setState({ [id]: undefined });
  // A workspace switch remounts the view, so a step looks the same however it was reached.
  if (useStore.getState().build?.workspaceId === id) useStore.setState({ view: scene.view });
  else switchWorkspace(undefined, { view: scene.view });
  // The scene's selection must not open the inspector in presentation mode.
  void showWorkspace(id).then(
    () => useStore.getState().activeId === id && setInspectorVisible(false),
  );
  prefetchLargeExample(lesson, stepNumber);
}

/** Starts to build the first large example from step `stepNumber` onward. */
function prefetchLargeExample(lesson: Lesson, stepNumber: number): void {
  const scenes = lesson.steps.slice(stepNumber - 1).map(getRevealedScene);
  const scene = scenes.find(({ example }) => !SMALL_EXAMPLES.includes(example));
  if (scene) prefetchBuild(getLessonWorkspaceId(scene.example), createSceneWorkspace(scene));
}

/** A presenter's remote control sends Page Up and Page Down. */
const DIRECTIONS: Record<string, 1 | -1 | undefined> = {
  ArrowRight: 1,
  PageDown: 1,
  ArrowLeft: -1,
  PageUp: -1,
};

/** The controls that handle these keys themselves. */
const KEYBOARD_FIELDS =
  "textarea, select, [role=slider], input:not([type=checkbox], [type=radio], [type=file])";

export function handleStepKey(event: KeyboardEvent): void {
  const { key, target } = event;
  const direction = DIRECTIONS[key];
  if (!direction || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const fields = key.startsWith("Arrow") ? `${KEYBOARD_FIELDS}, [type=radio]` : KEYBOARD_FIELDS;
  // A figure that handles the arrow keys has called `preventDefault`.
  const isHandled = event.defaultPrevented || (target instanceof Element && target.matches(fields));
  if (isHandled || document.querySelector("dialog[open], .popover:popover-open")) return;
  event.preventDefault();
  // Auto-repeat would skip through the answers.
  if (!event.repeat) moveStep(direction);
}
