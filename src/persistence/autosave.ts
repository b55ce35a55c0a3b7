import { exampleIds } from "../examples/examples.ts";
import type { ProjectRecord } from "../formats/project/records.ts";
import { getCorpusKey, getBuildKey } from "../runtime/build-config.ts";
import { persistenceApi, releaseSpace } from "../runtime/client.ts";
import type { SpaceSummary } from "../runtime/summary.ts";
import { cancelBuild } from "../state/builds.ts";
import { estimateJsonSize, isJsonEqual } from "../state/json-values.ts";
import { showNotification, useNotifications } from "../state/notifications.ts";
import {
  withEntry,
  getUserWorkspaces,
  updateWorkspace,
  useStore,
  getRequestedId,
} from "../state/store.ts";
import { isUnmodifiedExample } from "../state/url.ts";
import { copyWorkspace, isDefaultExample } from "../state/workspace-factory.ts";
import { openExample } from "../state/workspaces.ts";
import { getDatabase } from "./database.ts";
import { requestPersistence } from "./persistent-storage.ts";
import { loadRecords, putRecord, createRecord } from "./records.ts";
import {
  setSavedRecord,
  setWriteError,
  useSaveState,
  retryWrites,
  cancelWrite,
  sleep,
  scheduleWrite,
} from "./save-state.ts";
import { requestLock, isLockedByOtherTab, channel, assertDeletable } from "./tab-locks.ts";

/** A small corpus is rebuilt on each keystroke, and only the last space needs to be stored. */
const SPACE_DEBOUNCE_MS = 500;

/** The corpus keys and space ids that this page has written to IndexedDB. */
const storedIds = new Set<string>();

/** Subscribes to the store, and saves every change to a workspace. */
export function startAutosave(): void {
  useStore.subscribe((state, previous) => {
    const requestedId = state.beforeLesson?.id ?? getRequestedId(state);
    if (requestedId) requestLock("work", requestedId);
    if (state.workspaces === previous.workspaces && state.spaces === previous.spaces) return;
    for (const workspace of getUserWorkspaces(state)) {
      const { id, inputs } = workspace;
      if (workspace !== previous.workspaces[id] || state.spaces[id] !== previous.spaces[id])
        scheduleWrite(`work ${id}`, () => saveWorkspace(id), estimateJsonSize(inputs));
    }
  });
}

/** Whether the project's source is an example or is in IndexedDB. */
export function isSourceStored({ id, work }: ProjectRecord): boolean {
  const { source } = work.recipe;
  if (source.kind === "example") return true;
  return storedIds.has(source.filesId) || id in useSaveState.getState().records;
}

export function differsFromSaved({ id, work }: ProjectRecord): boolean {
  return !isJsonEqual(work, useSaveState.getState().records[id]?.work);
}

async function saveWorkspace(id: string): Promise<void> {
  const hasWorkspace = (): boolean => id in useStore.getState().workspaces;
  if (!hasWorkspace() || !(await saveSource(id))) return;
  const isLocked = await isLockedByOtherTab(id);
  if (!hasWorkspace()) return;
  const record = createRecord(id);
  const saved: ProjectRecord | undefined = useSaveState.getState().records[id];
  const isChanged = differsFromSaved(record);
  const builtKey = record.built && getBuildKey(record.built);
  if (isChanged || builtKey !== (saved?.built && getBuildKey(saved.built))) {
    const result = isLocked ? undefined : await putRecord(record, saved);
    if (!result || result.outcome === "refused") {
      if (isChanged && !isDefaultExample(record.work)) continueAsCopy(id);
      return;
    }
    setSavedRecord(id, result.record);
    adoptTitle(id, record.work.title, result.record.work.title);
    setWriteError("opening", undefined);
    // Another tab deleted the project and its artifacts.
    if (saved && result.outcome === "added") await saveSourceAgain(id);
  }
  const space = useStore.getState().spaces[id];
  // A space built after `record` was created has its own scheduled write.
  if (space && builtKey === getBuildKey(space.buildConfig) && !storedIds.has(space.summary.id))
    scheduleWrite(`space ${id}`, () => saveSpace(id, space.summary));
}

/** Applies the title that `putRecord` numbered, to the workspace and its notification. */
function adoptTitle(id: string, requested: string, stored: string): void {
  if (stored === requested || useStore.getState().workspaces[id]?.title !== requested) return;
  updateWorkspace(id, { title: stored });
  const { message } = useNotifications.getState();
  showNotification(message?.replace(`as “${requested}”`, () => `as “${stored}”`));
}

/** Stores the source of workspace `id`. Returns false if its files exceed the size limits. */
async function saveSource(id: string): Promise<boolean> {
  const record = createRecord(id);
  const { source } = useStore.getState().workspaces[id];
  if (source.kind === "example" || isSourceStored(record)) return true;
  if (!(await persistenceApi.storeSource(record.work.recipe, source.files))) return false;
  storedIds.add(getCorpusKey(source));
  void requestPersistence();
  return true;
}

async function saveSourceAgain(id: string): Promise<void> {
  const { workspaces, spaces } = useStore.getState();
  const { source } = workspaces[id];
  storedIds.delete(spaces[id]?.summary.id);
  if (source.kind === "files")
    await persistenceApi.storeSource(createRecord(id).work.recipe, source.files);
}

async function saveSpace(id: string, { id: spaceId, isEditable }: SpaceSummary): Promise<void> {
  if (isEditable) await sleep(SPACE_DEBOUNCE_MS);
  if (useStore.getState().spaces[id]?.summary.id !== spaceId || storedIds.has(spaceId)) return;
  await persistenceApi.storeSpace(spaceId);
  storedIds.add(spaceId);
}

/** Moves workspace `id` to a new id, since another tab or a newer release owns its record. */
function continueAsCopy(id: string): void {
  const { workspaces, spaces, lastBuilt, activeId, build, failedBuild, beforeLesson } =
    useStore.getState();
  const copy = copyWorkspace(workspaces[id]);
  const moveEntry = <Value>(entries: Record<string, Value>): typeof entries =>
    withEntry(withEntry(entries, id, undefined), copy.id, entries[id]);
  const retargetBuild = <Part extends { workspaceId: string }>(part?: Part): Part | undefined =>
    part?.workspaceId === id ? { ...part, workspaceId: copy.id } : part;
  storedIds.delete(spaces[id]?.summary.id);
  setSavedRecord(id, undefined);
  useStore.setState({
    workspaces: { ...moveEntry(workspaces), [copy.id]: copy },
    spaces: moveEntry(spaces),
    lastBuilt: moveEntry(lastBuilt),
    activeId: activeId === id ? copy.id : activeId,
    beforeLesson: beforeLesson?.id === id ? { ...beforeLesson, id: copy.id } : beforeLesson,
    build: retargetBuild(build),
    failedBuild: retargetBuild(failedBuild),
  });
  if (!isUnmodifiedExample(copy))
    showNotification(
      `“${workspaces[id].title}” is also in use in another tab or release. That work stays as it is, and your changes here are saved as “${copy.title}”.`,
    );
  // The original is reloaded only after the current write has ended.
  setTimeout(() => void loadRecords().catch(() => undefined));
}

/** Deletes workspace `id`, its record and the artifacts that only it uses. An example is reset. */
export async function deleteWorkspace(id: string): Promise<void> {
  await assertDeletable(id);
  if (useStore.getState().build?.workspaceId === id) cancelBuild();
  await Promise.all([cancelWrite(`work ${id}`), cancelWrite(`space ${id}`)]);
  const isSaved = id in useSaveState.getState().records;
  if (isSaved) await (await getDatabase()).delete("works", id);
  setSavedRecord(id, undefined);

  const { workspaces, spaces, lastBuilt, activeId, failedBuild } = useStore.getState();
  useStore.setState({
    activeId: activeId === id ? undefined : activeId,
    failedBuild: failedBuild?.workspaceId === id ? undefined : failedBuild,
    workspaces: withEntry(workspaces, id, undefined),
    spaces: withEntry(spaces, id, undefined),
    lastBuilt: withEntry(lastBuilt, id, undefined),
  });
  if (id in spaces) releaseSpace(spaces[id].summary.id);
  if (activeId === id && !useStore.getState().build) openExample(exampleIds[0]);

  if (isSaved) await persistenceApi.deleteUnusedArtifacts(getCorpusKey(workspaces[id].source));
  channel.postMessage("changed");
  retryWrites();
}
