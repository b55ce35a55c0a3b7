import { create } from "zustand";
import { getBuildKey, withQuerySettings, type BuildConfig } from "../runtime/build-config.ts";
import type { Interaction } from "./interaction.ts";
import { estimateJsonSize, getChangedKeys, isJsonEqual } from "./json-values.ts";
import { isSelectionKey } from "./state-field.ts";
import {
  getBuildConfig,
  updateWorkspace,
  useStore,
  getUserWorkspaces,
  isRecordingPaused,
  runUnrecorded,
  withEntry,
  type AppState,
  type Workspace,
} from "./store.ts";
import { changeBuildConfig } from "./workspaces.ts";

/** The values that undoing or redoing one change restores. They are shared with the store, not copied. */
export interface UndoStep {
  recipe?: BuildConfig;
  /** Only the inputs that changed. An entry without a `value` was unset. */
  inputs: { key: string; value?: unknown }[];
  /** The route on which the change was made, and that view's `mode` option. */
  view: string;
  mode?: Workspace["options"][string];
  label?: string;
}

/** The steps before and after the current state, the nearest last. */
export interface UndoHistory {
  past: UndoStep[];
  future: UndoStep[];
}

const NO_STEPS: UndoHistory = { past: [], future: [] };
const MAX_STEP_COUNT = 200;
/** In characters of JSON, for each corpus. The latest step is retained whatever its size. */
const MAX_HISTORY_SIZE = 100_000_000;
/** A run of this many deleting keystrokes is a step of its own, so that the text can be recovered. */
const MIN_DELETION_COUNT = 10;
/** In characters of JSON. A larger value is content, even if a click in a figure replaces it. */
const MAX_SELECTION_SIZE = 200;

export const useHistory = create<Record<string, UndoHistory | undefined>>(() => ({}));

/** The latest step, while changes of the same group can still merge into it. */
let openStep:
  { step: UndoStep; groupId: number; deletion?: { step: UndoStep; count: number } } | undefined;

export function useUndoHistory(workspaceId: string): UndoHistory {
  return useHistory((history) => history[workspaceId] ?? NO_STEPS);
}

/** Records every change of a build config or an input. Returns a function that stops recording. */
export function recordSteps(getInteraction: () => Interaction): () => void {
  return useStore.subscribe((state, previous) => {
    if (isRecordingPaused() || state.workspaces === previous.workspaces) return;
    for (const id of Object.keys(previous.workspaces)) {
      if (!(id in state.workspaces)) transferHistory(id, state, previous);
      else if (state.workspaces[id] !== previous.workspaces[id])
        recordChange(id, state.workspaces[id], previous, getInteraction());
    }
  });
}

export function undo(workspaceId: string): void {
  applyStep(workspaceId, "past", "future");
}

export function redo(workspaceId: string): void {
  applyStep(workspaceId, "future", "past");
}

function applyStep(id: string, from: keyof UndoHistory, to: keyof UndoHistory): void {
  const steps = useHistory.getState()[id] ?? NO_STEPS;
  const step = steps[from].at(-1);
  if (!step) return;
  const workspace = useStore.getState().workspaces[id];
  const inverse: UndoStep = {
    ...step,
    recipe: step.recipe && getBuildConfig(workspace),
    inputs: step.inputs.map(({ key }) => ({ key, value: workspace.inputs[key] })),
  };
  openStep = undefined;
  runUnrecorded(() => {
    if (step.inputs.length > 0) restoreInputs(workspace, step);
    if (step.recipe) changeBuildConfig(id, withQuerySettings(step.recipe, workspace.settings));
  });
  useHistory.setState({
    [id]: { ...steps, [from]: steps[from].slice(0, -1), [to]: [...steps[to], inverse] },
  });
}

/** Also opens the view and mode that show the inputs. */
function restoreInputs({ id, inputs, options }: Workspace, step: UndoStep): void {
  for (const { key, value } of step.inputs) inputs = withEntry(inputs, key, value);
  updateWorkspace(id, { inputs, options: withEntry(options, `${step.view}.mode`, step.mode) });
  useStore.setState({ view: step.view });
}

function recordChange(
  id: string,
  after: Workspace,
  { workspaces, view, build, failedBuild }: AppState,
  interaction: Interaction,
): void {
  const before = workspaces[id];
  const step: UndoStep = {
    recipe: isBuildConfigChanged(before, after) ? getBuildConfig(before) : undefined,
    inputs: getChangedKeys(before.inputs, after.inputs).map((key) => ({
      key,
      value: before.inputs[key],
    })),
    view,
    mode: before.options[`${view}.mode`],
    label: interaction.label,
  };
  if (!step.recipe && step.inputs.length === 0) return;

  const steps = useHistory.getState()[id] ?? NO_STEPS;
  const { past } = steps;
  const last = past.at(-1);
  const hasFailed = failedBuild?.workspaceId === id && !failedBuild.wasCancelled;
  const isCancelling = build?.workspaceId === id && failedBuild?.workspaceId === id;
  const previousConfig = step.recipe && last?.recipe;
  if (last && last === openStep?.step && interaction.groupId === openStep.groupId) {
    setPast(id, [...past.slice(0, -1), ...extendOpenStep(step, interaction)]);
  } else if (
    previousConfig &&
    (hasFailed || isCancelling) &&
    last.inputs.length === 0 &&
    getBuildKey(previousConfig) === getBuildKey(after)
  ) {
    // A cancelled or failed build was reverted, which amounts to an undo.
    useHistory.setState({ [id]: { past: past.slice(0, -1), future: [step] } });
  } else if (previousConfig && hasFailed) {
    // A config whose build failed does not become a step.
    setPast(id, past.with(-1, mergeSteps(last, step)));
  } else if (!isSelectionChange(step, after, steps, interaction)) {
    // A step that starts with a deletion already holds the text, so it needs no split.
    const deletion = interaction.isDeletion ? { step, count: MIN_DELETION_COUNT } : undefined;
    openStep = { step, groupId: interaction.groupId, deletion };
    setPast(id, [...past, step]);
  }
}

function isBuildConfigChanged(before: BuildConfig, after: BuildConfig): boolean {
  const parts = ["source", "edits", "settings"] as const;
  if (parts.every((part) => before[part] === after[part])) return false;
  if (getBuildKey(before) !== getBuildKey(after)) return true;
  return !isJsonEqual(before.edits.detached, after.edits.detached);
}

/** Returns the steps that replace the open one: two, once a long deletion splits off. */
function extendOpenStep(step: UndoStep, { groupId, isDeletion }: Interaction): UndoStep[] {
  const merged = mergeSteps(openStep!.step, step);
  const { deletion: earlier } = openStep!;
  const deletion = isDeletion
    ? { step: earlier?.step ?? step, count: (earlier?.count ?? 0) + 1 }
    : undefined;
  const splits = deletion?.count === MIN_DELETION_COUNT;
  openStep = { step: splits ? deletion.step : merged, groupId, deletion };
  return splits ? [merged, deletion.step] : [merged];
}

function mergeSteps(earlier: UndoStep, later: UndoStep): UndoStep {
  const added = later.inputs.filter(({ key }) => !hasInput(earlier, key));
  const inputs = [...earlier.inputs, ...added];
  return { ...earlier, recipe: earlier.recipe ?? later.recipe, inputs };
}

function hasInput({ inputs }: UndoStep, key: string): boolean {
  return inputs.some((input) => input.key === key);
}

/** Whether the change only highlights something, and so must not displace edits. */
function isSelectionChange(
  step: UndoStep,
  after: Workspace,
  { past, future }: UndoHistory,
  { kind }: Interaction,
): boolean {
  if (step.recipe || kind === "typing") return false;
  return step.inputs.every(
    ({ key, value }) =>
      isSelectionKey(key) ||
      (kind === "selection" &&
        estimateJsonSize([value, after.inputs[key]]) <= MAX_SELECTION_SIZE &&
        ![...past, ...future].some((other) => hasInput(other, key))),
  );
}

/** Clears the steps to redo, and drops the oldest steps beyond the limits. */
function setPast(id: string, steps: UndoStep[]): void {
  let size = 0;
  const lastDropped = steps.findLastIndex(
    (step) => (size += estimateJsonSize(step)) > MAX_HISTORY_SIZE,
  );
  const past = steps.slice(Math.min(lastDropped + 1, steps.length - 1)).slice(-MAX_STEP_COUNT);
  useHistory.setState({ [id]: { past, future: [] } });
}

/** Drops a removed workspace's history, or moves it if the workspace has a new id. */
function transferHistory(id: string, state: AppState, previous: AppState): void {
  const successor = getUserWorkspaces(state).find(
    (workspace) =>
      !(workspace.id in previous.workspaces) && workspace.source === previous.workspaces[id].source,
  );
  useHistory.setState((history) => ({
    [id]: undefined,
    ...(successor && { [successor.id]: history[id] }),
  }));
}

/** Returns a document's id if its text is the only difference between `before` and `after`. */
export function findEditedDocumentId(before: BuildConfig, after: BuildConfig): string | undefined {
  const changed = after.edits.texts.filter((edit) => !before.edits.texts.includes(edit));
  const isOnlyChange =
    getBuildKey({ ...before, edits: { ...before.edits, texts: after.edits.texts } }) ===
    getBuildKey(after);
  return changed.length === 1 && isOnlyChange ? changed[0].id : undefined;
}
