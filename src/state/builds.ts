import {
  withQuerySettings,
  getBuildKey,
  getSourceKey,
  type BuildConfig,
} from "../runtime/build-config.ts";
import { buildInWorker, persistenceApi, releaseSpace } from "../runtime/client.ts";
import { createRandomId } from "../runtime/random-id.ts";
import type { BuildOutcome, BuildRequest } from "../runtime/spaces.ts";
import { showNotification } from "./notifications.ts";
import {
  runUnrecorded,
  isLessonWorkspace,
  getBuildConfig,
  updateWorkspace,
  useStore,
  getUserWorkspaces,
  type AppState,
  type BuiltSpace,
} from "./store.ts";

/** A large space takes hundreds of megabytes. An evicted one is restored from IndexedDB. */
const MAX_LOADED_SPACES = 3;

interface StartedBuild {
  spaceId: string;
  outcome: Promise<BuildOutcome>;
}

/** A build that no workspace awaits yet, with its config's key. */
let prefetchedBuild: (StartedBuild & { key: string }) | undefined;

/**
 * Activates a workspace, after building its space if its build config has changed. The previous
 * space stays visible until then. A later call supersedes an earlier one.
 */
export async function showWorkspace(workspaceId: string): Promise<void> {
  if (!isLessonWorkspace(workspaceId)) endLesson();
  const { workspaces, spaces, lastBuilt, build } = useStore.getState();
  const buildConfig = getBuildConfig(workspaces[workspaceId]);
  const key = getBuildKey(buildConfig);
  if (build?.workspaceId === workspaceId && build.key === key) return;
  if (build) releaseSpace(build.spaceId);
  if (buildConfig.edits.needsMatching) return matchEditsAndShow(workspaceId, buildConfig);

  const loaded: BuiltSpace | undefined = spaces[workspaceId];
  if (loaded && getBuildKey(loaded.buildConfig) === key) return activateSpace(workspaceId, loaded);

  // After a reload during a build, the previous space is restored first.
  const last = lastBuilt[workspaceId];
  const isInterrupted = !loaded && last && getBuildKey(last) !== key;
  const id = isInterrupted ? await buildWorkspace(workspaceId, key, last, true) : workspaceId;
  if (id) await buildWorkspace(id, key, buildConfig, false);
}

/** Matching counts as the build's reading stage, so it can be cancelled or superseded. */
async function matchEditsAndShow(startId: string, buildConfig: BuildConfig): Promise<void> {
  const spaceId = createRandomId();
  useStore.setState({
    build: { workspaceId: startId, spaceId, key: "", progress: { stage: "reading", fraction: 0 } },
    failedBuild: undefined,
  });
  // On an error the edits stay detached, and the build reports the cause.
  const { needsMatching: _, ...unmatched } = buildConfig.edits;
  const edits = await persistenceApi.reattachEdits(buildConfig).catch(() => unmatched);
  const { build } = useStore.getState();
  if (build?.spaceId !== spaceId) return;
  runUnrecorded(() => updateWorkspace(build.workspaceId, { edits }));
  await showWorkspace(build.workspaceId);
}

/** Returns the workspace's current id, or `undefined` if the build was superseded. */
async function buildWorkspace(
  startId: string,
  key: string,
  buildConfig: BuildConfig,
  onlyIfStored: boolean,
): Promise<string | undefined> {
  const baseSpaceId = findBaseSpaceId(startId, buildConfig);
  const started =
    prefetchedBuild?.key === getBuildKey(buildConfig)
      ? prefetchedBuild
      : startBuild({ buildConfig, baseSpaceId, onlyIfStored });
  if (started === prefetchedBuild) prefetchedBuild = undefined;
  const { spaceId } = started;
  const stage = baseSpaceId ? "counting" : "reading";
  useStore.setState({
    build: { workspaceId: startId, spaceId, key, progress: { stage, fraction: 0 } },
    failedBuild: undefined,
  });
  const outcome = await started.outcome;
  const { build } = useStore.getState();
  if (build?.spaceId !== spaceId) return undefined;
  const { workspaceId } = build;
  if (outcome.status === "ready") {
    activateSpace(workspaceId, { summary: outcome.summary, buildConfig });
    if (outcome.notice) showNotification(outcome.notice);
  } else if (outcome.status === "failed" && !onlyIfStored) {
    const failedBuild = { ...outcome.failure, workspaceId, buildConfig, wasCancelled: false };
    useStore.setState({ build: undefined, failedBuild });
    void loadStoredFiles(workspaceId, buildConfig);
  }
  return workspaceId;
}

/** Starts a background build for a workspace. `showWorkspace` adopts it if the config matches. */
export function prefetchBuild(workspaceId: string, buildConfig: BuildConfig): void {
  const { spaces, build } = useStore.getState();
  const key = getBuildKey(buildConfig);
  if (workspaceId in spaces || build?.key === key || prefetchedBuild?.key === key) return;
  if (prefetchedBuild) releaseSpace(prefetchedBuild.spaceId);
  const baseSpaceId = findBaseSpaceId(workspaceId, buildConfig);
  prefetchedBuild = { key, ...startBuild({ buildConfig, baseSpaceId }) };
}

function startBuild(request: Omit<BuildRequest, "id" | "siteUrl">): StartedBuild {
  const spaceId = createRandomId();
  const outcome = buildInWorker({ id: spaceId, ...request }, (progress) => {
    const { build } = useStore.getState();
    if (build?.spaceId === spaceId) useStore.setState({ build: { ...build, progress } });
  });
  return { spaceId, outcome };
}

/** Returns the id of a space whose stages the build may reuse. */
function findBaseSpaceId(workspaceId: string, { source }: BuildConfig): string | undefined {
  const { spaces } = useStore.getState();
  const hasSameSource = ({ buildConfig }: BuiltSpace): boolean =>
    getSourceKey(buildConfig.source) === getSourceKey(source);
  return (spaces[workspaceId] ?? Object.values(spaces).find(hasSameSource))?.summary.id;
}

/** Loads the stored files into the workspace, for the preview after a failed build. */
async function loadStoredFiles(workspaceId: string, config: BuildConfig): Promise<void> {
  if (config.source.kind !== "files" || config.source.files.length > 0) return;
  const files = await persistenceApi.readStoredFiles(config).catch(() => undefined);
  const source = useStore.getState().workspaces[workspaceId]?.source;
  if (files && source?.kind === "files")
    updateWorkspace(workspaceId, { source: { ...source, files } });
}

export function cancelBuild(): void {
  const { build, workspaces } = useStore.getState();
  if (!build) return;
  const { workspaceId, spaceId } = build;
  releaseSpace(spaceId);
  const buildConfig = getBuildConfig(workspaces[workspaceId]);
  const message = "The build was cancelled.";
  const failedBuild = { workspaceId, buildConfig, message, remedies: [], wasCancelled: true };
  // Set first, so that the undo history can tell this revert from an edit made during the build.
  useStore.setState({ failedBuild });
  revertToBuiltConfig(workspaceId);
  useStore.setState({ build: undefined, failedBuild });
}

/** Resets the workspace's build config to that of its space, except for the query settings. */
export function revertToBuiltConfig(workspaceId: string): void {
  const { spaces, workspaces } = useStore.getState();
  const built: BuiltSpace | undefined = spaces[workspaceId];
  const { settings } = workspaces[workspaceId];
  if (built) updateWorkspace(workspaceId, withQuerySettings(built.buildConfig, settings));
  useStore.setState({ failedBuild: undefined });
}

function activateSpace(workspaceId: string, space: BuiltSpace): void {
  const previous = Object.entries(useStore.getState().spaces);
  // Lesson spaces never evict the user's, and are evicted first.
  const others = previous
    .filter(([id]) => id !== workspaceId)
    .sort(([a], [b]) => Number(isLessonWorkspace(b)) - Number(isLessonWorkspace(a)));
  const retained = isLessonWorkspace(workspaceId) ? others : others.slice(1 - MAX_LOADED_SPACES);
  const spaces = { ...Object.fromEntries(retained), [workspaceId]: space };
  useStore.setState(({ lastBuilt, activeId, switchCount }) => ({
    spaces,
    lastBuilt: { ...lastBuilt, [workspaceId]: space.buildConfig },
    activeId: workspaceId,
    switchCount: activeId === workspaceId ? switchCount : switchCount + 1,
    build: undefined,
    failedBuild: undefined,
  }));
  for (const [id, old] of previous) if (spaces[id] !== old) releaseSpace(old.summary.id);
}

/** Deletes the lesson's workspaces, and reactivates the previous space if it is still in memory. */
export function endLesson(view = useStore.getState().view): void {
  const { lesson, workspaces, spaces } = useStore.getState();
  if (!lesson) return;
  const userWorkspaceId = Object.keys(spaces).findLast(
    (id) => !isLessonWorkspace(id) && id in workspaces,
  );
  switchWorkspace(userWorkspaceId, {
    lesson: undefined,
    beforeLesson: undefined,
    workspaces: Object.fromEntries(getUserWorkspaces().map((entry) => [entry.id, entry])),
    view,
  });
}

/** Cancels any running build and sets `activeId`. With `undefined`, no space is shown. */
export function switchWorkspace(activeId: string | undefined, change?: Partial<AppState>): void {
  const { build } = useStore.getState();
  const switchCount = useStore.getState().switchCount + 1;
  if (build) releaseSpace(build.spaceId);
  useStore.setState({ ...change, activeId, switchCount, build: undefined, failedBuild: undefined });
}
