import { useState, type ReactElement } from "react";
import { dismissEvictionNotice, usePersistence } from "../../persistence/persistent-storage.ts";
import { useSaveState, retryWrites, type WriteError } from "../../persistence/save-state.ts";
import { isEmbedded, useDisplay } from "../../state/display.ts";
import { estimateJsonSize } from "../../state/json-values.ts";
import { showNotification, useNotifications } from "../../state/notifications.ts";
import { saveProject } from "../../state/project.ts";
import { useStore } from "../../state/store.ts";
import { useHistory } from "../../state/undo.ts";
import { Notice } from "../../ui/view.tsx";
import { createGuardedComponent } from "../error-boundary.tsx";

export const LazySavedDialog = createGuardedComponent(() => import("./saved-dialog.tsx"));

const causeMessages: Record<WriteError["cause"], string> = {
  full: "This browser’s store is full",
  blocked: "This browser’s store is blocked",
  other: "This browser could not write to its store",
  newer: "A newer LSA Explorer has taken over this browser’s store",
};

/** Notifications about storage, project files and links, displayed above every view. */
export function StorageNotices(): ReactElement {
  const { tasks, message } = useNotifications();
  const lacksTexts = useStore(({ workspaces, activeId }) => {
    const source = activeId ? workspaces[activeId].source : undefined;
    return source?.kind === "files" && source.lacksTexts;
  });
  return (
    <>
      <StorageErrorNotice />
      <EvictionNotice />
      {message && (
        <Notice isAlert actions={{ Dismiss: () => showNotification(undefined) }}>
          <p>{message}</p>
        </Notice>
      )}
      {tasks.length > 0 && (
        <Notice>
          <p>{tasks.at(-1)}</p>
          <progress aria-label={tasks.at(-1)} />
        </Notice>
      )}
      {lacksTexts && (
        <Notice>
          <p>
            This project was saved without its texts. Each document shows its terms in alphabetical
            order, so sentences, word order and dropped words are missing.
          </p>
        </Notice>
      )}
    </>
  );
}

function StorageErrorNotice(): ReactElement {
  const errors = useSaveState((state) => state.writeErrors);
  const hasSpace = useStore((state) => state.activeId !== undefined);
  const [isSavedDialogOpen, setSavedDialogOpen] = useState(false);
  const dismissed = useSaveState((state) => state.dismissedNotice);
  const names = Object.keys(errors);
  const [storageError] = Object.values(errors);
  const isOnlySpace = names.every((name) => name.startsWith("space "));
  const consequence = isOnlySpace
    ? "The corpus and your work are saved, but the space will have to be built again after a reload."
    : "Your latest work is not saved, and may be lost when this page closes. A project file keeps it.";
  const text = storageError && `${causeMessages[storageError.cause]}. ${consequence}`;
  const actions = {
    "Save a project file": hasSpace && (() => saveProject({ withTexts: true })),
    "Make room": storageError?.cause === "full" && (() => setSavedDialogOpen(true)),
    "Try again": retryWrites,
    Dismiss: () => useSaveState.setState({ dismissedNotice: text }),
  };
  return (
    <>
      {" "}
      {text && text !== dismissed && (
        <Notice isAlert actions={actions}>
          <p title={storageError.detail}>{text}</p>
        </Notice>
      )}
      {isSavedDialogOpen && <LazySavedDialog onClose={() => setSavedDialogOpen(false)} />}
    </>
  );
}

/** The minimum number of undo steps before the notice appears. */
const MIN_STEP_COUNT = 5;
/** In characters of JSON. An example with less of the user's text needs no backup. */
const MIN_INPUT_SIZE = 5000;

export const EVICTION_WARNING =
  "This browser may clear your saved work when its disk is low, and Safari does so after 7 days of use without a visit here.";

/** Suggests a backup as a project file, until the user saves one or dismisses the notice. */
function EvictionNotice(): ReactElement | null {
  // Evaluated when the view opens, so that the notice never moves a field while the user types.
  const [hasChanges] = useState(() => {
    const { activeId, workspaces, lesson } = useStore.getState();
    if (!activeId || lesson) return false;
    const { source, inputs, edits } = workspaces[activeId];
    if (source.kind === "example" && estimateJsonSize([inputs, edits]) < MIN_INPUT_SIZE)
      return false;
    return (useHistory.getState()[activeId]?.past.length ?? 0) >= MIN_STEP_COUNT;
  });
  const isNoticePending = usePersistence(
    (state) => state.isPersistent === false && !state.isNoticeDismissed,
  );
  const isPresenting = useDisplay((display) => display.isPresenting);
  if (!hasChanges || !isNoticePending || isPresenting || isEmbedded) return null;
  async function saveAndDismiss(): Promise<void> {
    if (await saveProject({ withTexts: true })) dismissEvictionNotice();
  }
  const actions = {
    "Save a project file": saveAndDismiss,
    "Do not show again": dismissEvictionNotice,
  };
  return (
    <Notice actions={actions}>
      <p>{EVICTION_WARNING} A project file is a backup.</p>
    </Notice>
  );
}
