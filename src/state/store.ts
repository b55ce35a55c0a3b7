import { create } from "zustand";
import type { Progress } from "../engine/job.ts";
import type { Edits } from "../formats/project/edits.ts";
import type { BuildConfig, Source } from "../runtime/build-config.ts";
import type { BuildFailure } from "../runtime/run-build.ts";
import type { SpaceSummary } from "../runtime/summary.ts";
import type { ViewState } from "./schema.ts";

/** A corpus with the user's edits, settings and view state. */
export interface Workspace extends ViewState {
  /** An example id, or an opaque local id. */
  id: string;
  title: string;
  source: Source;
  edits: Edits;
  /** The URL or share code that created the workspace, so that opening it again creates no copy. */
  origin?: string;
}

/** A space in the worker's memory, with the config that built it. */
export interface BuiltSpace {
  summary: SpaceSummary;
  buildConfig: BuildConfig;
}

/** A failed or cancelled build. It retains its config, so that no input is lost. */
export interface FailedBuild extends BuildFailure {
  workspaceId: string;
  buildConfig: BuildConfig;
  wasCancelled: boolean;
}

/** Identifies a lesson step. `step` is 1-based. */
export interface LessonPosition {
  id: string;
  step: number;
}

export interface AppState {
  view: string;
  /** The current step, during a lesson. */
  lesson?: LessonPosition;
  /** The workspace and view to return to after the lesson. A first visit has no workspace. */
  beforeLesson?: { id?: string; view: string };
  /** By id. During a lesson, this includes its temporary workspaces: see `getUserWorkspaces`. */
  workspaces: Record<string, Workspace>;
  /** By workspace id, least recently used first. */
  spaces: Record<string, BuiltSpace>;
  /** By workspace id, the last config that built successfully, even if its space was evicted. */
  lastBuilt: Record<string, BuildConfig | undefined>;
  /** Incremented on each workspace switch, but not on an id change. */
  switchCount: number;
  /** The displayed workspace, which always has a space. Undefined before the first build. */
  activeId?: string;
  build?: { workspaceId: string; spaceId: string; key: string; progress: Progress };
  failedBuild?: FailedBuild;
  /** The open dialog. */
  dialog?: "own-text" | "reading";
  /** The text in the "own-text" dialog, retained when the dialog closes. */
  draft: string;
}

export const useStore = create<AppState>(() => ({
  view: "",
  workspaces: {},
  spaces: {},
  lastBuilt: {},
  switchCount: 0,
  draft: "",
}));

/** Selects from the active workspace, which always exists for components inside the frame. */
export function useWorkspace<Part>(selector: (workspace: Workspace) => Part): Part {
  return useStore((state) => selector(state.workspaces[state.activeId!]));
}

export function getActiveWorkspace(): Workspace {
  const { workspaces, activeId } = useStore.getState();
  return workspaces[activeId!];
}

/**
 * Returns the id of the last requested workspace. It differs from `activeId` while its first build
 * is running or has failed.
 */
export function getRequestedId({ build, failedBuild, activeId }: AppState): string | undefined {
  const failedId = failedBuild?.wasCancelled ? undefined : failedBuild?.workspaceId;
  return build?.workspaceId ?? failedId ?? activeId;
}

export function updateWorkspace(id: string, change: Partial<Workspace>): void {
  useStore.setState(({ workspaces }) => ({
    workspaces: { ...workspaces, [id]: { ...workspaces[id], ...change } },
  }));
}

/** Returns a copy of `entries` with `key` set, or removed if `value` is `undefined`. */
export function withEntry<Value>(
  entries: Record<string, Value>,
  key: string,
  value: Value | undefined,
): Record<string, Value> {
  if (value !== undefined) return { ...entries, [key]: value };
  const { [key]: _, ...others } = entries;
  return others;
}

/** Returns the workspaces that are saved and listed, which excludes those of a lesson. */
export function getUserWorkspaces({ workspaces } = useStore.getState()): Workspace[] {
  return Object.values(workspaces).filter(({ id }) => !isLessonWorkspace(id));
}

export function getLessonWorkspaceId(example: string): string {
  return `lesson/${example}`;
}

export function isLessonWorkspace(id: string): boolean {
  return id.startsWith(getLessonWorkspaceId(""));
}

export function getBuildConfig({ source, edits, settings }: Workspace): BuildConfig {
  return { source, edits, settings };
}

export function showDialog(dialog: AppState["dialog"]): void {
  useStore.setState({ dialog });
}

let pauseDepth = 0;

/** Runs a store update that is not the user's change, and so is no step of the undo history. */
export function runUnrecorded(update: () => void): void {
  pauseDepth++;
  try {
    update();
  } finally {
    pauseDepth--;
  }
}

export function isRecordingPaused(): boolean {
  return pauseDepth > 0;
}
