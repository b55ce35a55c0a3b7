import type { Item } from "./schema.ts";
import { getActiveWorkspace, updateWorkspace, useWorkspace } from "./store.ts";

export function useSelection(): Item[] {
  return useWorkspace(({ selection }) => selection);
}

export function useSelectedDocuments(): string[] {
  return useSelection().flatMap(({ kind, id }) => (kind === "document" ? [id] : []));
}

export function useIsSelected(item: Item): boolean {
  return useWorkspace(({ selection }) => includesItem(selection, item));
}

export function includesItem(items: Item[], { kind, id }: Item): boolean {
  return items.some((item) => item.kind === kind && item.id === id);
}

export function setSelection(selection: Item[]): void {
  updateWorkspace(getActiveWorkspace().id, { selection });
}

/** Selects only `item` or, if Shift, Ctrl or ⌘ is held, toggles it in the selection. */
export function selectItem(
  item: Item,
  click?: { shiftKey: boolean; ctrlKey: boolean; metaKey: boolean },
): void {
  if (!(click?.shiftKey || click?.ctrlKey || click?.metaKey)) return setSelection([item]);
  const { selection } = getActiveWorkspace();
  const others = selection.filter((other) => !includesItem([item], other));
  setSelection(others.length < selection.length ? others : [...others, item]);
}
