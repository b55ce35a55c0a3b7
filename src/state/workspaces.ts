import { resolveSettings, type SpaceOptions } from "../engine/settings.ts";
import type { ExampleId } from "../examples/examples.ts";
import { getExtension, PROJECT_EXTENSION } from "../formats/file-types.ts";
import { createRandomId } from "../runtime/random-id.ts";
import { getBuildKey, type BuildConfig, type SourceFile } from "../runtime/build-config.ts";
import { showWorkspace } from "./builds.ts";
import { openProjects } from "./project.ts";
import type { Item } from "./schema.ts";
import { getActiveWorkspace, getBuildConfig, updateWorkspace, useStore } from "./store.ts";
import { addWorkspaceCopy, createExampleWorkspace, createWorkspace } from "./workspace-factory.ts";

export function openExample(id: ExampleId): void {
  addExample(id);
  void showWorkspace(id);
}

/** Creates the example's workspace, unless it exists. */
export function addExample(id: ExampleId): void {
  if (!(id in useStore.getState().workspaces)) updateWorkspace(id, createExampleWorkspace(id));
}

/** Opens project files, or builds a new corpus from any other files. */
export function openFiles(files: SourceFile[], title: string): void {
  if (files.every(({ name }) => getExtension(name) === PROJECT_EXTENSION)) {
    return void openProjects(files);
  }
  const source = { kind: "files" as const, filesId: createRandomId(), files, options: {} };
  void showWorkspace(addWorkspaceCopy(createWorkspace("", title, source)));
}

/** Applies `change`, and rebuilds unless it affects only the query settings. */
export function changeBuildConfig(workspaceId: string, change: Partial<BuildConfig>): void {
  const before = getBuildConfig(useStore.getState().workspaces[workspaceId]);
  updateWorkspace(workspaceId, change);
  if (getBuildKey({ ...before, ...change }) !== getBuildKey(before))
    void showWorkspace(workspaceId);
}

export function changeSettings(change: SpaceOptions): void {
  const { id, settings } = getActiveWorkspace();
  changeBuildConfig(id, { settings: resolveSettings({ ...settings, ...change }) });
}

/** Replaces a document's text, or adds a document if the id is new. */
export function editDocument(documentId: string, text: string): void {
  const { id, edits } = getActiveWorkspace();
  const edit = { id: documentId, text };
  const index = edits.texts.findIndex((other) => other.id === documentId);
  const texts = index < 0 ? [...edits.texts, edit] : edits.texts.with(index, edit);
  changeBuildConfig(id, { edits: { ...edits, texts } });
}

/** Excludes terms and documents from the space, in one build and one undo step. */
export function excludeItems(items: Item[]): void {
  changeExclusions(items, (listed, ids) => [...new Set([...listed, ...ids])]);
}

export function restoreItems(items: Item[]): void {
  changeExclusions(items, (listed, ids) => listed.filter((id) => !ids.has(id)));
}

function changeExclusions(
  items: Item[],
  change: (listed: string[], ids: Set<string>) => string[],
): void {
  const { id, edits, settings } = getActiveWorkspace();
  const getIds = (kind: Item["kind"]): Set<string> =>
    new Set(items.filter((item) => item.kind === kind).map((item) => item.id));
  changeBuildConfig(id, {
    edits: { ...edits, excluded: change(edits.excluded, getIds("document")) },
    settings: { ...settings, excludedTerms: change(settings.excludedTerms, getIds("term")) },
  });
}
