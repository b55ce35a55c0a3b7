import { resolveSettings, type SpaceOptions } from "../engine/settings.ts";
import { examples, type ExampleId } from "../examples/examples.ts";
import type { Project } from "../formats/project/project.ts";
import { createRandomId } from "../runtime/random-id.ts";
import {
  fromStoredBuildConfig,
  noEdits,
  toStoredBuildConfig,
  type Source,
} from "../runtime/build-config.ts";
import { isJsonEqual } from "./json-values.ts";
import { updateWorkspace, getUserWorkspaces, type Workspace } from "./store.ts";

// Creates workspaces, and converts them to and from their stored form, the project.

export function toProject(workspace: Workspace): Project {
  const { title, selection, options, inputs } = workspace;
  return { title, recipe: toStoredBuildConfig(workspace), selection, options, inputs };
}

export function fromProject(id: string, { recipe, ...rest }: Project, origin?: string): Workspace {
  return { id, ...rest, ...fromStoredBuildConfig(recipe), origin };
}

/** Whether two projects are equal except for their titles. */
export function isSameProject(a: Project, b: Project): boolean {
  return isJsonEqual({ ...a, title: undefined }, { ...b, title: undefined });
}

export function createWorkspace(
  id: string,
  title: string,
  source: Source,
  options: SpaceOptions = {},
): Workspace {
  const settings = resolveSettings(options);
  return { id, title, source, edits: noEdits, settings, selection: [], options: {}, inputs: {} };
}

export function createExampleWorkspace(id: ExampleId): Workspace {
  const { title, settings } = examples[id];
  return createWorkspace(id, title, { kind: "example", example: id }, settings);
}

export function isDefaultExample(project: Project): boolean {
  const { source } = project.recipe;
  if (source.kind !== "example") return false;
  return isSameProject(project, toProject(createExampleWorkspace(source.example)));
}

/** Adds a copy of `workspace` under a new id, and returns that id. */
export function addWorkspaceCopy(workspace: Workspace): string {
  const copy = copyWorkspace(workspace);
  updateWorkspace(copy.id, copy);
  return copy.id;
}

export function copyWorkspace(workspace: Workspace): Workspace {
  return { ...workspace, id: `local-${createRandomId()}`, title: getUnusedTitle(workspace.title) };
}

/** `title`, numbered if an example, a workspace other than `ownId` or one of `storedTitles` has it. */
export function getUnusedTitle(title: string, ownId?: string, storedTitles: string[] = []): string {
  const others = getUserWorkspaces().filter(({ id }) => id !== ownId);
  const usedTitles = new Set([...others, ...Object.values(examples)].map((other) => other.title));
  let unused = title;
  for (let copy = 2; usedTitles.has(unused) || storedTitles.includes(unused); copy++)
    unused = `${title.replace(/ \(\d\d?\)$/, "")} (${copy})`;
  return unused;
}
