import { useState, type ReactElement } from "react";
import type { LanguageOptions } from "../../../formats/languages/subcorpus.ts";
import { toStoredBuildConfig, type Source } from "../../../runtime/build-config.ts";
import { persistenceApi } from "../../../runtime/client.ts";
import { createRandomId } from "../../../runtime/random-id.ts";
import { showWorkspace } from "../../../state/builds.ts";
import { getErrorMessage, showNotification } from "../../../state/notifications.ts";
import { getActiveWorkspace, useWorkspace } from "../../../state/store.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { getStateField, setStateField, useStateField } from "../../../state/use-state-field.ts";
import { addWorkspaceCopy, createWorkspace } from "../../../state/workspace-factory.ts";
import { Dialog } from "../../../ui/controls/dialog.tsx";
import { TextArea } from "../../../ui/controls/fields.tsx";
import { OpenButton } from "../../../ui/controls/open-button.tsx";
import { formatList } from "../../../ui/format.ts";
import { languagesState } from "../definition.ts";
import type { ImportResult } from "../queries/import-texts.ts";
import { DIALOG_FIELDS } from "./fallback-example.tsx";
import { ImportReport } from "./import-report.tsx";
import { useImportFiles, type ImportFiles } from "./use-import-files.ts";

/** Opens the import dialog, and holds its files so that they persist after it closes. */
export function ImportButtons({ isAligned }: { isAligned: boolean }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const importFiles = useImportFiles();
  const hasFiles = useWorkspace(({ source }) => source.kind === "files" && !source.lacksTexts);
  const fileReports = useSpace().report?.files ?? [];
  // Dropped files always open as a monolingual corpus, so offer to align them afterwards.
  const canAlign =
    hasFiles &&
    !isAligned &&
    (fileReports.length > 1 ||
      (fileReports[0]?.name !== JOINED_FILE && (fileReports[0]?.columns?.length ?? 0) > 1));

  async function importCorpusFiles(): Promise<void> {
    const workspace = getActiveWorkspace();
    const sourceFiles = workspace.source.kind === "files" ? workspace.source.files : [];
    const stored =
      sourceFiles.length > 0
        ? sourceFiles
        : await persistenceApi.readStoredFiles(toStoredBuildConfig(workspace));
    importFiles.setCorpusFiles(stored ?? []);
    setStateField(languagesState.readOptions, undefined);
    setOpen(true);
  }

  return (
    <div className="row">
      {canAlign && (
        <button className="button" onClick={() => void importCorpusFiles().catch(showError)}>
          Align this corpus’s {fileReports.length > 1 ? "files" : "columns"}…
        </button>
      )}
      <button className="button" onClick={() => setOpen(true)}>
        Use your own languages…
      </button>
      {isOpen && <ImportTextsDialog importFiles={importFiles} onClose={() => setOpen(false)} />}
    </div>
  );
}

function ImportTextsDialog(props: { importFiles: ImportFiles; onClose: () => void }): ReactElement {
  const { importFiles, onClose } = props;
  const [options = {}, setOptions] = useStateField<LanguageOptions>(languagesState.readOptions);
  const { files, unsavedNames } = importFiles;
  const [pasted = [""], setPasted] = useStateField(languagesState.pasted);
  // The blank-line and id overrides apply only to the previous input.
  const resetAlignmentOptions = (): void =>
    setOptions({
      ...options,
      blankLines: undefined,
      trustAlignment: undefined,
      align: options.align === "none" ? "none" : undefined,
    });
  const updatePasted = (texts: string[]): void => {
    setPasted(texts);
    resetAlignmentOptions();
  };
  const allFiles = [
    ...files,
    ...pasted.flatMap((text, index) =>
      text.trim() ? { name: `Text ${index + 1}`, content: new Blob([text]) } : [],
    ),
  ];
  const requestKey = JSON.stringify([files.map(({ key }) => key), pasted, options]);
  const request = allFiles.length > 0 ? { files: allFiles, options, requestKey } : undefined;
  const result = useQuery("languages", "importTexts", request, { dependsOn: "model" });
  const joined = result?.requestKey === requestKey ? result.joined : undefined;

  function addFiles(selectedFiles: File[]): void {
    resetAlignmentOptions();
    importFiles.add(selectedFiles).catch(showError);
  }

  return (
    <Dialog title="Use your own languages" onClose={onClose}>
      <p className="muted">
        Provide a file or a text box for each language, or one table with a column for each. They
        become a new corpus, and the current one stays in the menu. The text never leaves this
        machine.
      </p>
      <div className="languages-inputs">
        {pasted.map((text, index) => (
          <TextArea
            key={index}
            label={`Text ${index + 1}`}
            placeholder={
              index === 0
                ? "Paste a table, or one language with a text on each line"
                : "Another language"
            }
            rows={files.length > 0 && !text ? 1 : 5}
            value={text}
            onChange={(value) => updatePasted(pasted.with(index, value))}
          />
        ))}
      </div>
      <div className="row">
        <OpenButton label="Add files" mode="files" onOpen={addFiles} />
        <button className="button" onClick={() => setPasted([...pasted, ""])}>
          Add a text box
        </button>
        {files.map((file) => (
          <button
            key={file.key}
            className="button small languages-file"
            aria-label={`Remove ${file.name}`}
            onClick={() => {
              importFiles.remove(file.name);
              resetAlignmentOptions();
            }}
          >
            {file.name} ×
          </button>
        ))}
      </div>
      {unsavedNames.length > 0 && (
        <p className="muted">
          Until the space is built, a reload removes {formatList(unsavedNames)} from this list.
        </p>
      )}
      {result && <ImportReport result={result} options={options} onChange={setOptions} />}
      <div className="row">
        <button
          className="button primary"
          disabled={!joined}
          onClick={() => {
            openJoinedCorpus(joined!);
            onClose();
          }}
        >
          Build the space
        </button>
        {request && result?.requestKey !== requestKey && (
          <progress aria-label="Reading the texts" />
        )}
      </div>
    </Dialog>
  );
}

function showError(error: unknown): void {
  showNotification(getErrorMessage(error));
}

const JOINED_FILE = "Joined languages.jsonl";

/** Opens the joined texts as a new workspace with a file source. */
function openJoinedCorpus(joined: NonNullable<ImportResult["joined"]>): void {
  const { file, languages, alignedBy } = joined;
  const titleParts =
    languages.length > 3 ? [...languages.slice(0, 2), `${languages.length - 2} more`] : languages;
  const source: Source = {
    kind: "files",
    filesId: createRandomId(),
    files: [{ name: JOINED_FILE, content: file }],
    options: { idColumn: "id", textColumns: ["text"], split: "whole" },
  };
  const title = formatList(titleParts) + (alignedBy ? "" : ", unaligned");
  // Move the pasted text to the new workspace, so that it is not shared with the previous corpus.
  const inputs = { [languagesState.pasted.key]: getStateField(languagesState.pasted) ?? [""] };
  const id = addWorkspaceCopy({ ...createWorkspace("", title, source), inputs });
  for (const field of DIALOG_FIELDS) setStateField(field, undefined);
  void showWorkspace(id);
}
