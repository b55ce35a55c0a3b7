import type { ReactElement } from "react";
import * as v from "valibot";
import type { Remedy } from "../../engine/input-error.ts";
import { resolveSettings } from "../../engine/settings.ts";
import {
  countProblems,
  formatProblemLocation,
} from "../../features/corpus/components/describe-import.ts";
import { isSystemFile } from "../../formats/file-types.ts";
import type { ReadReport } from "../../formats/read-report.ts";
import { createRandomId } from "../../runtime/random-id.ts";
import { revertToBuiltConfig, showWorkspace } from "../../state/builds.ts";
import {
  changeReadOptions,
  showReadOptions,
  discardDetachedExclusions,
  resolveDetachedText,
} from "../../state/read-options.ts";
import { useStore, updateWorkspace, useWorkspace, type FailedBuild } from "../../state/store.ts";
import { defineState } from "../../state/state-field.ts";
import { useSpace } from "../../state/use-space.ts";
import { useStateField } from "../../state/use-state-field.ts";
import { changeSettings } from "../../state/workspaces.ts";
import { TextArea } from "../../ui/controls/fields.tsx";
import { capitalize, pluralize, formatCounts, formatList } from "../../ui/format.ts";
import { Notice } from "../../ui/view.tsx";
import "./notices.css";

/** Errors and warnings from the last build, displayed above every view. */
export function BuildNotices(): ReactElement {
  const failedBuild = useStore((state) => state.failedBuild);
  const hasSpace = useStore((state) => state.activeId !== undefined);
  const corpusViewId = useStore(({ view, activeId }) => (view === "corpus" ? activeId : undefined));
  const language = useStore(({ spaces, activeId, build }) =>
    activeId && !build ? spaces[activeId].summary.suggestedLanguage : undefined,
  );
  const name = capitalize(language ?? "");
  const applyStopWords = (): void => changeSettings({ stopWords: language });
  return (
    <>
      {failedBuild && <FailedBuildNotice failedBuild={failedBuild} />}
      {hasSpace && <SkippedFilesNotice />}
      {corpusViewId && <DetachedEditsNotice workspaceId={corpusViewId} />}
      {language && (
        <Notice actions={{ [`Use ${name} stop words`]: applyStopWords }}>
          <p>This text looks {name}, and its stop words are being counted as terms.</p>
        </Notice>
      )}
    </>
  );
}

type FailedBuildProps = { failedBuild: FailedBuild; isInDialog?: boolean };

/** The error of a failed build, with its recovery actions. */
export function FailedBuildNotice({ failedBuild, isInDialog }: FailedBuildProps): ReactElement {
  const { workspaceId, buildConfig, message, remedies: fixes, wasCancelled } = failedBuild;
  const { source } = buildConfig;
  const title = useStore((state) => state.workspaces[workspaceId].title);
  const activeId = useStore((state) => state.activeId);
  const canUndo = useStore((state) => workspaceId in state.spaces) && !wasCancelled;

  function retryBuild({ options, settings }: FailedBuild["remedies"][number]["change"]): void {
    if (options && source.kind === "files") {
      return changeReadOptions(workspaceId, { ...source.options, ...options });
    }
    const merged = resolveSettings({ ...buildConfig.settings, ...settings });
    updateWorkspace(workspaceId, { ...buildConfig, settings: merged });
    void showWorkspace(workspaceId);
  }

  return (
    <Notice isAlert>
      <p className="failed-build">
        <strong>{title}:</strong> {message}{" "}
        {activeId && !isInDialog && "The previous space is still shown."}
      </p>
      {(wasCancelled || (source.kind === "example" && !canUndo)) && (
        <button className="button" onClick={() => retryBuild({})}>
          Build again
        </button>
      )}
      {source.kind === "files" && !isInDialog && (
        <button className="button" onClick={() => showReadOptions(workspaceId)}>
          Change how it is read
        </button>
      )}
      {(canUndo || !isInDialog) && (
        <button className="button" onClick={() => revertToBuiltConfig(workspaceId)}>
          {canUndo ? "Undo the change" : "Dismiss"}
        </button>
      )}
      <SuggestedFixes fixes={fixes} onSelect={retryBuild} />
    </Notice>
  );
}

interface SuggestedFixesProps<Change> {
  fixes: Remedy<Change>[];
  isDisabled?: boolean;
  onSelect: (change: Change) => void;
}

export function SuggestedFixes<Change>(props: SuggestedFixesProps<Change>): ReactElement | null {
  const { fixes, isDisabled, onSelect } = props;
  if (fixes.length === 0) return null;
  return (
    <ul className="suggested-fixes">
      {fixes.map(({ label, change, preview }) => (
        <li key={label}>
          <button className="button" disabled={isDisabled} onClick={() => onSelect(change)}>
            {label}
          </button>
          {preview && <bdi className="muted">{preview}</bdi>}
        </li>
      ))}
    </ul>
  );
}

const importState = defineState("reading", { selections: { noticed: v.string() } });

/** Reports files and rows that were not loaded, until the user dismisses it. */
function SkippedFilesNotice(): ReactElement | null {
  const id = useWorkspace((workspace) => workspace.id);
  const { report } = useSpace();
  const [dismissedMessage, setDismissedMessage] = useStateField(importState.noticed);
  const message = report && describeSkippedFiles(report);
  if (!message || message === dismissedMessage) return null;
  const actions = {
    "See the report": () => showReadOptions(id),
    "Got it": () => setDismissedMessage(message),
  };
  return (
    <Notice actions={actions}>
      <p dir="auto">{message}</p>
    </Notice>
  );
}

/** Ignores system files such as .DS_Store, which the full report still lists. */
function describeSkippedFiles({ files, problems }: ReadReport): string | undefined {
  const unread = new Set(files.filter((file) => file.documentCount === 0).map(({ name }) => name));
  const omissions = problems.filter(
    ({ kind, file }) =>
      !isSystemFile(file) &&
      (kind === "broken" || kind === "skipped" || (kind === "empty" && unread.has(file))),
  );
  if (omissions.length === 0) return undefined;
  if (omissions.length === 1)
    return `Left out: ${formatProblemLocation(omissions[0])}. ${omissions[0].message}`;
  const omittedFiles = omissions.map(({ file }) => file).filter((file) => unread.has(file));
  const fileCount = new Set(omittedFiles).size;
  const partCount = countProblems(omissions.filter(({ file }) => !unread.has(file)));
  const amounts = fileCount > 0 ? [pluralize(fileCount, "file")] : [];
  if (partCount > 0) amounts.push(pluralize(partCount, "part of a file", "parts of files"));
  return `Left out: ${formatList(amounts)}, such as ${formatProblemLocation(omissions[0])}. The rest is loaded.`;
}

const MAX_LISTED_COUNT = 5;

/** Lists the edits whose documents do not exist under the current read options. */
export function DetachedEditsNotice({ workspaceId }: { workspaceId: string }): ReactElement | null {
  const detached = useStore(({ workspaces, failedBuild }) => {
    const { needsMatching, detached: unapplied } = workspaces[workspaceId].edits;
    return needsMatching || failedBuild?.workspaceId === workspaceId ? undefined : unapplied;
  });
  if (!detached) return null;
  const texts = detached.flatMap((group) => group.texts);
  const exclusionCount = detached.flatMap((group) => group.excluded).length;
  const counts = formatCounts({ "edited text": texts.length, exclusion: exclusionCount });
  return (
    <section className="notice detached-edits" aria-label="Unapplied edits">
      <p>
        <strong>Not applied: {counts}.</strong> The files are now split into different documents.
        These changes are saved, and apply again when the files are read as before.
      </p>
      {texts.slice(0, MAX_LISTED_COUNT).map((edit, index) => (
        <div key={index} className="row">
          <bdi>{edit.id}</bdi>
          <TextArea label={`Unapplied text of ${edit.id}`} rows={2} value={edit.text} />
          <button
            className="button small"
            // The suffix avoids a collision with the corpus's ids, which only the worker holds.
            onClick={() =>
              resolveDetachedText(workspaceId, edit, `${edit.id}-${createRandomId().slice(0, 4)}`)
            }
          >
            Add as a document
          </button>
          <button className="button small" onClick={() => resolveDetachedText(workspaceId, edit)}>
            Discard
          </button>
        </div>
      ))}
      {texts.length > MAX_LISTED_COUNT && <p>These are the first {MAX_LISTED_COUNT} texts.</p>}
      {exclusionCount > 0 && (
        <button className="button small" onClick={() => discardDetachedExclusions(workspaceId)}>
          Discard {pluralize(exclusionCount, "exclusion")}
        </button>
      )}
    </section>
  );
}
