import { createContext, useContext, type ReactElement } from "react";
import { showWorkspace } from "../../../state/builds.ts";
import type { Item } from "../../../state/schema.ts";
import type { StateField } from "../../../state/state-field.ts";
import {
  getActiveWorkspace,
  updateWorkspace,
  useStore,
  useWorkspace,
} from "../../../state/store.ts";
import { addExample } from "../../../state/workspaces.ts";
import { Chip } from "../../../ui/text/chips.tsx";
import { languagesState } from "../definition.ts";
import type { LanguagesOverview, Site } from "../queries/overview.ts";

export const EXAMPLE_ID = "human-rights";

/** The inputs of the import dialog. */
export const DIALOG_FIELDS: StateField<unknown>[] = [
  languagesState.pasted,
  languagesState.files,
  languagesState.readOptions,
];

export const site: Site = { siteUrl: new URL(".", document.baseURI).href };

/** True while the view shows the example, to which the selection and inspector do not apply. */
export const FallbackContext = createContext(false);

export function useIsExample(overview: LanguagesOverview | undefined): boolean {
  const isOpen = useWorkspace(({ source }) => source.kind === "example");
  return isOpen || Boolean(overview?.isFallback);
}

/** Activates the example's workspace and copies this view's state into it. */
export function openLanguagesExample(selected?: Item): void {
  const source = getActiveWorkspace();
  addExample(EXAMPLE_ID);
  const target = useStore.getState().workspaces[EXAMPLE_ID];
  const filterViewState = <Value,>(values: Record<string, Value>): Record<string, Value> =>
    Object.fromEntries(
      Object.entries(values).filter(
        ([key]) =>
          key.startsWith("languages.") && !DIALOG_FIELDS.some((field) => field.key === key),
      ),
    );
  updateWorkspace(EXAMPLE_ID, {
    options: { ...target.options, ...filterViewState(source.options) },
    inputs: { ...filterViewState(source.inputs), ...target.inputs },
    ...(selected && { selection: [selected] }),
  });
  void showWorkspace(EXAMPLE_ID);
}

/** In the fallback example, a click first opens the example so that `item` can be inspected. */
export function LanguageChip(item: Item): ReactElement {
  if (!useContext(FallbackContext)) return <Chip item={item} />;
  return (
    <button
      className={`chip chip-${item.kind}`}
      title="Opens the example as the corpus"
      onClick={() => openLanguagesExample(item)}
    >
      <bdi>{item.id}</bdi>
    </button>
  );
}
