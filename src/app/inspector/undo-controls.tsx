import { difference } from "d3";
import { useEffect, type ReactElement } from "react";
import { useShallow } from "zustand/shallow";
import type { Settings } from "../../engine/settings.ts";
import { features } from "../../features/registry.ts";
import { getBuildKey, getSourceKey, type BuildConfig } from "../../runtime/build-config.ts";
import { getInteraction, TEXT_FIELD, trackInteractions } from "../../state/interaction.ts";
import { getReadOptionsWorkspaceId } from "../../state/read-options.ts";
import { getBuildConfig, useStore } from "../../state/store.ts";
import {
  redo,
  undo,
  useUndoHistory,
  findEditedDocumentId,
  recordSteps,
  useHistory,
  type UndoStep,
} from "../../state/undo.ts";
import { capitalize, pluralize, formatCounts, formatList } from "../../ui/format.ts";

interface UndoBarProps {
  workspaceId: string;
  /** Shows the buttons only. Their tooltips still name the change. */
  isCompact?: boolean;
}

/** Undo and Redo, with the last change. Renders nothing while the history is empty. */
export function UndoBar({ workspaceId, isCompact = false }: UndoBarProps): ReactElement | null {
  const currentConfig = useStore(
    useShallow(({ workspaces }) => getBuildConfig(workspaces[workspaceId])),
  );
  const { past, future } = useUndoHistory(workspaceId);
  const [last, next] = [past.at(-1), future.at(-1)];
  if (!last && !next) return null;
  const undoLabel =
    last && (last.recipe ? describeChange(last.recipe, currentConfig) : describeInputStep(last));
  const redoLabel =
    next && (next.recipe ? describeChange(currentConfig, next.recipe) : describeInputStep(next));
  return (
    <div className="undo-bar" role="group" aria-label="Last change">
      {!isCompact && (
        <span className="muted" aria-live="polite">
          {undoLabel ?? "Every change is undone"}
        </span>
      )}
      <button
        className="button small"
        disabled={!last}
        title={undoLabel && `Undo: ${undoLabel} (Ctrl+Z)`}
        onClick={() => undo(workspaceId)}
      >
        Undo
      </button>
      {/* Rendered even when disabled, so that a double click on Undo cannot land on it. */}
      {(next || !isCompact) && (
        <button
          className="button small"
          disabled={!next}
          title={redoLabel && `Redo: ${redoLabel} (Ctrl+Shift+Z)`}
          onClick={() => redo(workspaceId)}
        >
          Redo
        </button>
      )}
    </div>
  );
}

function describeInputStep({ label = "Changed the input", view }: UndoStep): string {
  const { title } = features.find(({ route }) => route === view) ?? features[0];
  return `${title}: ${label[0].toLowerCase()}${label.slice(1)}`;
}

const settingNames: Partial<Record<keyof Settings, string>> = {
  stopWords: "the stop words",
  extraStopWords: "your own stop words",
  stemming: "the stemming",
  keepCase: "the case sensitivity",
  keepNumbers: "the handling of numbers",
  minDocuments: "the minimum document frequency",
  maxDocumentShare: "the maximum document frequency",
  maxTerms: "the maximum vocabulary size",
  weighting: "the weighting",
  dimensions: "the dimensions computed",
};

/** Describes the difference between two build configurations, such as "Excluded “whale”". */
function describeChange(before: BuildConfig, after: BuildConfig): string {
  if (getSourceKey(before.source) !== getSourceKey(after.source))
    return "Changed how the files are read";
  const editedId = findEditedDocumentId(before, after);
  if (editedId !== undefined) return `Edited “${editedId}”`;
  if (getBuildKey(before) === getBuildKey(after)) return "Discarded an unapplied edit";
  const revertedCount = before.edits.texts.length - after.edits.texts.length;
  const excluded = describeNewExclusions(before, after);
  const restored = describeNewExclusions(after, before);
  const settings = (Object.keys(settingNames) as (keyof Settings)[])
    .filter(
      (name) => JSON.stringify(before.settings[name]) !== JSON.stringify(after.settings[name]),
    )
    .map((name) => settingNames[name]!);
  const actions = [
    excluded && `excluded ${excluded}`,
    restored && `restored ${restored}`,
    revertedCount > 0 ? `reverted ${pluralize(revertedCount, "edit")}` : "",
    settings[0] && `changed ${settings.length > 2 ? "the settings" : formatList(settings)}`,
  ];
  return capitalize(formatList(actions.filter(Boolean)) || "changed the corpus");
}

function describeNewExclusions(before: BuildConfig, after: BuildConfig): string {
  const terms = [...difference(after.settings.excludedTerms, before.settings.excludedTerms)];
  const documents = [...difference(after.edits.excluded, before.edits.excluded)];
  if (terms.length + documents.length === 1) return `“${terms[0] ?? documents[0]}”`;
  return formatCounts({ term: terms.length, document: documents.length });
}

/**
 * True from a command that changes an input until the user types or moves to a text field. Such a
 * command may focus a field itself, as deleting a turn does, and the field's native undo cannot revert it.
 */
let overridesNativeUndo = false;

/** Records undo steps, and binds Ctrl+Z, Ctrl+Shift+Z and Ctrl+Y. ⌘ can replace Ctrl. */
export function useUndo(): void {
  useEffect(trackInteractions, []);
  useEffect(() => recordSteps(getInteraction), []);
  useEffect(() => {
    const controller = new AbortController();
    const options = { signal: controller.signal };
    const restoreNativeUndo = (): void => void (overridesNativeUndo = false);
    window.addEventListener("keydown", handleKeyDown, options);
    window.addEventListener("beforeinput", restoreNativeUndo, options);
    window.addEventListener("pointerdown", restoreNativeUndo, options);
    const unsubscribe = useHistory.subscribe((history) => {
      const { past = [], future = [] } = history[useStore.getState().activeId ?? ""] ?? {};
      const changesInputs = [past.at(-1), future.at(-1)].some((step) => step?.inputs.length);
      overridesNativeUndo = changesInputs && getInteraction().kind !== "typing";
    });
    return () => {
      controller.abort();
      unsubscribe();
    };
  }, []);
}

function handleKeyDown(event: KeyboardEvent): void {
  if (event.key === "Tab") overridesNativeUndo = false;
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  const key = event.key.toLowerCase();
  if (key !== "z" && !(key === "y" && event.ctrlKey)) return;
  const isInField = event.target instanceof Element && event.target.matches(TEXT_FIELD);
  if (isInField && !overridesNativeUndo) return;
  const state = useStore.getState();
  const isImportDialogOpen = state.dialog === "reading";
  // Any other dialog would hide the effect of the undo.
  if (!isImportDialogOpen && document.querySelector("dialog[open]")) return;
  const id = isImportDialogOpen ? getReadOptionsWorkspaceId(state) : state.activeId;
  if (!id) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)(id);
}
