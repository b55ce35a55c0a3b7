import type { Edits, TextEdit } from "../formats/project/edits.ts";
import type { ReadOptions } from "../formats/read-options.ts";
import { noEdits, getSourceKey, hasEdits } from "../runtime/build-config.ts";
import { showDialog, updateWorkspace, useStore, getRequestedId, type AppState } from "./store.ts";
import { changeBuildConfig } from "./workspaces.ts";

let dialogWorkspaceId = "";

/** Returns the id of the dialog's workspace, which after a failed build is not the active one. */
export function getReadOptionsWorkspaceId(state: AppState): string | undefined {
  return dialogWorkspaceId in state.workspaces ? dialogWorkspaceId : getRequestedId(state);
}

export function showReadOptions(workspaceId: string): void {
  dialogWorkspaceId = workspaceId;
  showDialog("reading");
}

/**
 * Parses a workspace's files again with `options`. Edits and the selection refer to documents by
 * id, and "d7" may then be another document. Unless `preservesIds` is set, the edits are detached
 * until the build has matched them to the new documents.
 */
export function changeReadOptions(
  workspaceId: string,
  options: ReadOptions,
  { preservesIds = false } = {},
): void {
  const workspace = useStore.getState().workspaces[workspaceId];
  if (workspace.source.kind !== "files") return;
  const source = { ...workspace.source, options };
  if (getSourceKey(source) === getSourceKey(workspace.source)) return;
  if (preservesIds) return changeBuildConfig(workspaceId, { source });
  const selection = workspace.selection.filter(({ kind }) => kind !== "document");
  updateWorkspace(workspaceId, { selection });
  const { texts, excluded, detached: previousGroups = [] } = workspace.edits;
  const group = { texts, excluded, options: workspace.source.options };
  const detached = [group, ...previousGroups].filter(hasEdits);
  const edits = detached.length > 0 ? { ...noEdits, detached, needsMatching: true } : noEdits;
  changeBuildConfig(workspaceId, { source, edits });
}

/** Drops one detached text, or adds it to the corpus under `newId`. */
export function resolveDetachedText(workspaceId: string, edit: TextEdit, newId?: string): void {
  const { edits } = useStore.getState().workspaces[workspaceId];
  const texts = newId === undefined ? edits.texts : [...edits.texts, { ...edit, id: newId }];
  const detached = edits.detached?.map((group) => ({
    ...group,
    texts: group.texts.filter((other) => other !== edit),
  }));
  setEdits(workspaceId, { ...edits, texts, detached });
}

export function discardDetachedExclusions(workspaceId: string): void {
  const { edits } = useStore.getState().workspaces[workspaceId];
  const detached = edits.detached?.map((group) => ({ ...group, excluded: [] }));
  setEdits(workspaceId, { ...edits, detached });
}

function setEdits(workspaceId: string, { detached: groups = [], ...edits }: Edits): void {
  const detached = groups.filter(hasEdits);
  changeBuildConfig(workspaceId, { edits: detached.length > 0 ? { ...edits, detached } : edits });
}
