import { PROJECT_EXTENSION } from "../formats/file-types.ts";
import type { Disclosure } from "../formats/project/without-texts.ts";
import type { Project } from "../formats/project/project.ts";
import { withQuerySettings, getBuildKey, type SourceFile } from "../runtime/build-config.ts";
// oxlint-disable-next-line no-restricted-imports -- download.ts contains no component
import { downloadFile, toFileStem } from "../ui/download.ts";
import { persistenceApi } from "../runtime/client.ts";
import { showWorkspace } from "./builds.ts";
import { getErrorMessage, showNotification, trackTask } from "./notifications.ts";
import { useStore } from "./store.ts";
import { addWorkspaceCopy, fromProject, toProject } from "./workspace-factory.ts";

/** Returns the project as displayed, without any change whose build is running or has failed. */
export function getVisibleProject(): { spaceId: string; project: Project } {
  const { workspaces, spaces, activeId } = useStore.getState();
  const workspace = workspaces[activeId!];
  const { buildConfig, summary } = spaces[activeId!];
  const visible = withQuerySettings(buildConfig, workspace.settings);
  // Detached edits can change without a build.
  const { edits } = getBuildKey(workspace) === getBuildKey(buildConfig) ? workspace : buildConfig;
  return { spaceId: summary.id, project: toProject({ ...workspace, ...visible, edits }) };
}

/** Downloads the active project. On failure, shows a notification and returns false. */
export async function saveProject({
  withTexts,
  ...disclosure
}: { withTexts: boolean } & Disclosure): Promise<boolean> {
  const { spaceId, project } = getVisibleProject();
  const { view } = useStore.getState();
  try {
    const file = await trackTask(
      "Packing the project file…",
      persistenceApi.exportProject(spaceId, { project, view, withTexts, disclosure }),
    );
    // The file name is disclosed too, so it contains the title only if the file does.
    const title = withTexts ? project.title : `${disclosure.title ?? "corpus"} without texts`;
    downloadFile(`${toFileStem(title)}${PROJECT_EXTENSION}`, file);
    return true;
  } catch (error) {
    showNotification(`The project file could not be saved. ${getErrorMessage(error)}`);
    return false;
  }
}

/** Imports each project file as a new workspace, and shows the last. */
export async function openProjects(files: SourceFile[]): Promise<void> {
  showNotification(undefined);
  for (const { name, content } of files) {
    try {
      const { project, view } = await trackTask(
        `Opening ${name}…`,
        persistenceApi.importProject(content, document.baseURI),
      );
      void showWorkspace(addWorkspaceCopy(fromProject("", project)));
      if (view) useStore.setState({ view });
    } catch (error) {
      showNotification(`${name} cannot be opened. ${getErrorMessage(error)}`);
    }
  }
}
