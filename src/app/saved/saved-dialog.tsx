import { useEffect, useReducer, useState, type ReactElement } from "react";
import { useShallow } from "zustand/shallow";
import type { Draft } from "../../formats/project/records.ts";
import { deleteWorkspace } from "../../persistence/autosave.ts";
import { deleteDraft, listDrafts, restoreDraft } from "../../persistence/drafts.ts";
import { usePersistence } from "../../persistence/persistent-storage.ts";
import { useSaveState } from "../../persistence/save-state.ts";
import { persistenceApi } from "../../runtime/client.ts";
import { getExcerpt } from "../../runtime/shared/annotated-text.ts";
import { showWorkspace } from "../../state/builds.ts";
import { getErrorMessage } from "../../state/notifications.ts";
import { saveProject } from "../../state/project.ts";
import { showDialog, useStore, getUserWorkspaces } from "../../state/store.ts";
import { Dialog } from "../../ui/controls/dialog.tsx";
import { pluralize, formatBytes } from "../../ui/format.ts";
import { DataTable, type Column } from "../../ui/table/data-table.tsx";
import { EVICTION_WARNING } from "./storage-notices.tsx";
import "./saved.css";

export default function SavedDialog({ onClose }: { onClose: () => void }): ReactElement {
  const workspaces = useStore(useShallow(getUserWorkspaces));
  const activeId = useStore((state) => state.activeId);
  const { records, unreadableCount } = useSaveState();
  const isPersistent = usePersistence((state) => state.isPersistent);
  const [{ sizes, drafts }, refresh] = useStoreContents();

  const projects = workspaces.map(({ id, title, source }): SavedItem => {
    const isExample = source.kind === "example";
    const labels = [isExample && "Example", id === activeId && "Open now"];
    return {
      id,
      title,
      description: labels.filter(Boolean).join(" · "),
      savedAt: records[id]?.savedAt,
      bytes: sizes[id],
      confirmPrompt: isExample
        ? "Delete your work on this example?"
        : "Delete this corpus for good?",
      open: () => {
        void showWorkspace(id);
        onClose();
      },
      remove: () => deleteWorkspace(id),
    };
  });
  const pasted = drafts.map((draft): SavedItem => ({
    id: draft.id,
    title: getExcerpt(draft.text, 40),
    description: "Text in “Use your own text”",
    savedAt: draft.savedAt,
    bytes: new Blob([draft.text]).size,
    confirmPrompt: "Delete this text for good?",
    open: () => {
      restoreDraft(draft);
      showDialog("own-text");
      onClose();
    },
    remove: () => deleteDraft(draft),
  }));
  const items = [...projects.sort((a, b) => a.title.localeCompare(b.title)), ...pasted];

  return (
    <Dialog title="Saved work" onClose={onClose}>
      <p className="muted">
        All of this is kept in this browser and nowhere else.{" "}
        {isPersistent === false && EVICTION_WARNING} A project file is a backup, and opens on
        another machine.
      </p>
      {activeId && (
        <p>
          <button className="button small" onClick={() => void saveProject({ withTexts: true })}>
            Save the open corpus as a project file
          </button>
        </p>
      )}
      <SavedTable items={items} onDeleted={refresh} />
      {unreadableCount > 0 && (
        <p className="muted">
          Not shown, and left alone: {pluralize(unreadableCount, "corpus", "corpora")} that this
          release cannot read. A newer one may have saved {unreadableCount === 1 ? "it" : "them"}.
        </p>
      )}
    </Dialog>
  );
}

interface StoreContents {
  sizes: Record<string, number | undefined>;
  drafts: Draft[];
}

/** Re-reads the store after every write. `StorageNotices` reports any error. */
function useStoreContents(): [StoreContents, () => void] {
  const [contents, setContents] = useState<StoreContents>({ sizes: {}, drafts: [] });
  const [refreshCount, refresh] = useReducer((count: number) => count + 1, 0);
  const writing = useSaveState((state) => state.pendingWrites);
  useEffect(() => {
    let isLatest = true;
    Promise.all([persistenceApi.getProjectSizes(), listDrafts()]).then(
      ([sizes, drafts]) => isLatest && setContents({ sizes, drafts }),
      () => undefined,
    );
    return () => void (isLatest = false);
  }, [writing, refreshCount]);
  return [contents, refresh];
}

interface SavedItem {
  id: string;
  title: string;
  description: string;
  /** In milliseconds since the epoch. Undefined until the item is stored. */
  savedAt?: number;
  bytes?: number;
  confirmPrompt: string;
  open: () => void;
  remove: () => Promise<void>;
}

const dateFormat = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

function SavedTable(props: { items: SavedItem[]; onDeleted: () => void }): ReactElement {
  const { items, onDeleted } = props;
  const [confirmingId, setConfirmingId] = useState<string>();
  const [failure, setFailure] = useState<{ id: string; error: unknown }>();

  function deleteItem({ id, remove }: SavedItem): void {
    setConfirmingId(undefined);
    setFailure(undefined);
    remove().then(onDeleted, (error) => setFailure({ id, error }));
  }

  const renderTitle = ({ id, title, description, open }: SavedItem): ReactElement => (
    <>
      <button className="saved-title" onClick={open}>
        <bdi>{title}</bdi>
      </button>
      <small className="muted">{description}</small>
      {failure?.id === id && (
        <small role="alert">Not deleted. {getErrorMessage(failure.error)}</small>
      )}
    </>
  );
  const renderDate = (item: SavedItem): ReactElement =>
    item.id === confirmingId ? (
      <div className="row">
        {item.confirmPrompt}
        <button className="button small primary" onClick={() => deleteItem(item)}>
          Yes, delete
        </button>
      </div>
    ) : (
      <span className="muted">{item.savedAt ? dateFormat.format(item.savedAt) : "Not saved"}</span>
    );
  // One button element for both states, so that it keeps the focus and a double click deletes nothing.
  const renderToggle = ({ id, title }: SavedItem): ReactElement => {
    const [label, nextId] = id === confirmingId ? ["Keep"] : ["Delete", id];
    return (
      <button
        className="button small"
        aria-label={`${label} ${title}`}
        onClick={() => setConfirmingId(nextId)}
      >
        {label}
      </button>
    );
  };
  const columns: Column<SavedItem>[] = [
    { header: "Corpus", cell: renderTitle },
    { header: "Changed", cell: renderDate },
    {
      header: "Size",
      isNumeric: true,
      cell: ({ bytes }) => bytes !== undefined && formatBytes(bytes),
    },
    {
      header: <span className="visually-hidden">Actions</span>,
      isNumeric: true,
      cell: renderToggle,
    },
  ];
  return <DataTable className="saved-table" rows={items} columns={columns} />;
}
