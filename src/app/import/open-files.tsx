import { fromEvent } from "file-selector";
import { useEffect, useState, type ReactElement } from "react";
import { acceptedExtensions, PROJECT_EXTENSION } from "../../formats/file-types.ts";
import { showDialog, useStore } from "../../state/store.ts";
import { openFiles } from "../../state/workspaces.ts";
import { Dialog } from "../../ui/controls/dialog.tsx";
import { TextArea } from "../../ui/controls/fields.tsx";
import { OpenButton } from "../../ui/controls/open-button.tsx";
import { pluralize } from "../../ui/format.ts";

/** Directory listings are unordered, and "part 2" must sort before "part 10". */
const naturalOrder = new Intl.Collator("en", { numeric: true });

/** A dropped file has a `path`, and one from a directory input a `webkitRelativePath`. */
function openSelectedFiles(selectedFiles: (File & { path?: string })[]): void {
  if (selectedFiles.length === 0) return;
  const files = selectedFiles
    .map((file) => ({
      name: (file.path || file.webkitRelativePath || file.name).replace(/^\.?\//, ""),
      content: file,
    }))
    .sort((a, b) => naturalOrder.compare(a.name, b.name));
  const [rootName, ...otherRootNames] = new Set(files.map(({ name }) => name.split("/")[0]));
  showDialog(undefined);
  openFiles(files, otherRootNames.length === 0 ? rootName : pluralize(files.length, "file"));
}

export function FileButton({ label }: { label: string }): ReactElement {
  return (
    <OpenButton
      label={label}
      mode="files"
      accept={[...acceptedExtensions, PROJECT_EXTENSION].join()}
      onOpen={openSelectedFiles}
    />
  );
}

export function OwnTextDialog(): ReactElement {
  const draft = useStore((state) => state.draft);

  function buildFromDraft(): void {
    showDialog(undefined);
    openFiles([{ name: "Pasted text.txt", content: new Blob([draft]) }], "Pasted text");
  }

  return (
    <Dialog title="Use your own text" onClose={() => showDialog(undefined)}>
      <p className="muted">
        Paste a document on each line, paragraphs between blank lines, or cells from a spreadsheet.
        The text never leaves this machine.
      </p>
      <TextArea
        label="Your text"
        rows={12}
        value={draft}
        onChange={(text) => useStore.setState({ draft: text })}
      />
      <div className="row">
        <button className="button primary" disabled={draft.trim() === ""} onClick={buildFromDraft}>
          Build the space
        </button>
        <FileButton label="Choose files" />
        <OpenButton label="Choose a folder" mode="folder" onOpen={openSelectedFiles} />
        <span className="muted">or drop them anywhere on the page</span>
      </div>
    </Dialog>
  );
}

/** Accepts files dropped anywhere, and prevents the browser from navigating to them. */
export function DropZone(): ReactElement | null {
  const [isDragOver, setDragOver] = useState(false);
  const [errorMessage, setErrorMessage] = useState<string>();
  useEffect(() => {
    const controller = new AbortController();
    const addFileListener = (
      type: "dragover" | "dragleave" | "drop",
      handler: (event: DragEvent) => void,
    ): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        handler(event);
      };
      window.addEventListener(type, listener, { signal: controller.signal });
    };
    addFileListener("dragover", () => setDragOver(true));
    addFileListener("dragleave", (event) => setDragOver(event.relatedTarget !== null));
    addFileListener("drop", (event) => {
      setDragOver(false);
      openDroppedFiles(event).catch((error: Error) => setErrorMessage(error.message));
    });
    return () => controller.abort();
  }, []);
  if (errorMessage) {
    return (
      <Dialog title="Nothing was opened" onClose={() => setErrorMessage(undefined)}>
        <p>{errorMessage}</p>
      </Dialog>
    );
  }
  return isDragOver ? (
    <div className="drop-zone">Drop files or folders to build their space</div>
  ) : null;
}

async function openDroppedFiles(event: DragEvent): Promise<void> {
  // file-selector prefers file system handles, through which Chromium omits files with names such as
  // "10:30 notes.txt". Without `getAsFileSystemHandle` it lists directories by their entries.
  const items = Array.from(event.dataTransfer!.items, (item) => ({
    kind: item.kind,
    getAsFile: () => item.getAsFile(),
    webkitGetAsEntry: () => item.webkitGetAsEntry(),
  }));
  const dropped = await fromEvent({ type: "drop", dataTransfer: { items } });
  const files = dropped.filter((item) => item instanceof File);
  if (files.length === 0) throw new Error("What was dropped holds no files.");
  openSelectedFiles(files);
}
