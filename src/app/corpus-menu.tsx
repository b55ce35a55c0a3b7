import { useState, useEffect, useRef, type ReactElement } from "react";
import { useShallow } from "zustand/shallow";
import { exampleIds, examples } from "../examples/examples.ts";
import { usePersistence } from "../persistence/persistent-storage.ts";
import { useSaveState } from "../persistence/save-state.ts";
import { showWorkspace } from "../state/builds.ts";
import {
  getUserWorkspaces,
  useStore,
  getActiveWorkspace,
  updateWorkspace,
  useWorkspace,
} from "../state/store.ts";
import { isExampleId } from "../state/url.ts";
import { getUnusedTitle } from "../state/workspace-factory.ts";
import { openExample } from "../state/workspaces.ts";
import { Dialog } from "../ui/controls/dialog.tsx";
import { MenuItem, Popover } from "../ui/controls/popover.tsx";
import { LazySavedDialog } from "./saved/storage-notices.tsx";

export function CorpusMenu(): ReactElement {
  const activeId = useStore((state) => state.activeId);
  const titles = useStore(
    useShallow((state) =>
      Object.fromEntries(getUserWorkspaces(state).map(({ id, title }) => [id, title])),
    ),
  );
  const ownIds = Object.keys(titles)
    .filter((id) => !isExampleId(id))
    .sort((a, b) => titles[a].localeCompare(titles[b]));
  const title = useStore((state) =>
    state.activeId ? state.workspaces[state.activeId].title : "Choose",
  );
  const [isSavedDialogOpen, setSavedDialogOpen] = useState(false);
  const [isRenaming, setRenaming] = useState(false);
  const canRename = activeId !== undefined && ownIds.includes(activeId);
  return (
    <>
      <Popover
        label={
          <>
            <span className="corpus-title">{title}</span> ▾
          </>
        }
        name={`Corpus: ${title}`}
        className="opens-right corpus-menu"
      >
        {ownIds.length > 0 && <h2>Your corpora</h2>}
        {ownIds.map((id) => (
          <MenuItem key={id} isCurrent={id === activeId} onSelect={() => void showWorkspace(id)}>
            {titles[id]}
          </MenuItem>
        ))}
        <h2>Examples</h2>
        {exampleIds.map((id) => (
          <MenuItem key={id} isCurrent={id === activeId} onSelect={() => openExample(id)}>
            {examples[id].title}
            <small>{examples[id].description}</small>
          </MenuItem>
        ))}
        <hr />
        {canRename && (
          <MenuItem onSelect={() => setRenaming(true)}>
            Rename…
            <small>Change the name of the open corpus.</small>
          </MenuItem>
        )}
        <MenuItem onSelect={() => setSavedDialogOpen(true)}>
          Saved work…
          <SavingStatus />
        </MenuItem>
      </Popover>
      {isRenaming && canRename && <RenameDialog onClose={() => setRenaming(false)} />}
      {isSavedDialogOpen && <LazySavedDialog onClose={() => setSavedDialogOpen(false)} />}
    </>
  );
}

function RenameDialog({ onClose }: { onClose: () => void }): ReactElement {
  const id = useWorkspace((workspace) => workspace.id);
  const [text, setText] = useState(() => getActiveWorkspace().title);
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);
  const title = text.trim();
  const isTaken = getUnusedTitle(title, id) !== title;
  return (
    <Dialog title="Rename the corpus" onClose={onClose}>
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          updateWorkspace(id, { title });
          onClose();
        }}
      >
        <input
          ref={field}
          className="text-box"
          style={{ flex: 1 }}
          dir="auto"
          aria-label="Name"
          maxLength={200}
          spellCheck={false}
          autoComplete="off"
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <button className="button primary" disabled={title === "" || isTaken}>
          Rename
        </button>
      </form>
      {isTaken && <p role="alert">Another corpus has this name.</p>}
    </Dialog>
  );
}

function SavingStatus(): ReactElement {
  const isEvictable = usePersistence((state) => state.isPersistent === false);
  const text = useSaveState(({ pendingWrites, writeErrors }) => {
    if (pendingWrites.length > 0) return "Saving…";
    return Object.keys(writeErrors).length > 0
      ? "Not everything is saved."
      : `Everything is saved in this browser${isEvictable ? ", which may clear it" : ""}.`;
  });
  return <small className="saving-status">{text}</small>;
}
