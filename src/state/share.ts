import { decodeLink, MAX_LINK_LENGTH } from "../formats/project/link.ts";
import type { Provenance } from "../formats/project/project.ts";
import { persistenceApi } from "../runtime/client.ts";
import { imageState } from "./shared-fields.ts";
import { getVisibleProject } from "./project.ts";
import { useStore, getUserWorkspaces } from "./store.ts";
import { addWorkspaceCopy, fromProject, isSameProject, toProject } from "./workspace-factory.ts";

/** Returns a link to the displayed project, or `undefined` if it would be too long. */
export async function createShareLink(provenance: Provenance): Promise<string | undefined> {
  const { spaceId, project } = getVisibleProject();
  // An image far exceeds the maximum link length, and would prevent sharing any view.
  const { [imageState.image.key]: _, ...inputs } = project.inputs;
  const recipe = { ...project.recipe };
  if (recipe.source.kind === "files") recipe.source = { ...recipe.source, provenance };
  const code = await persistenceApi.encodeShareCode(spaceId, { ...project, recipe, inputs });
  const link = new URL(`#/${useStore.getState().view}?share=${code}`, location.href).href;
  return code && link.length <= MAX_LINK_LENGTH ? link : undefined;
}

/**
 * Returns the id of a workspace equal to the link's project, and creates one if none exists. Throws
 * an `InputError` if `code` cannot be decoded.
 */
export async function resolveLinkWorkspace(code: string): Promise<string> {
  const { work: project, documents } = await decodeLink(code);
  const matching = getUserWorkspaces().find((workspace) => {
    if (documents && workspace.origin !== code) return false;
    const candidate = toProject(workspace);
    // Imported documents have a new source id, so their sources are not compared.
    const { source } = (documents ? candidate : project).recipe;
    return isSameProject(candidate, { ...project, recipe: { ...project.recipe, source } });
  });
  if (matching) return matching.id;
  const buildConfig = documents
    ? await persistenceApi.importDocuments(project.recipe, documents)
    : project.recipe;
  const title = `${project.title.replace(/ \(shared\).*/, "")} (shared)`;
  return addWorkspaceCopy(fromProject("", { ...project, title, recipe: buildConfig }, code));
}
