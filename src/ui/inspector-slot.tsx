import { useSyncExternalStore, type ReactNode } from "react";
import { createPortal } from "react-dom";
import { create } from "zustand";
import { useStore, type AppState } from "../state/store.ts";

/** The portal target at the top of the inspector. */
export const useInspectorSlot = create<{ element: HTMLElement | null }>(() => ({ element: null }));

/** A manual override, valid until the view or the selection changes. */
const useVisibilityOverride = create<{ isVisible?: boolean; view?: string; selection?: unknown }>(
  () => ({}),
);

const getActiveSelection = ({ workspaces, activeId }: AppState): unknown[] | undefined =>
  activeId ? workspaces[activeId].selection : undefined;

/** While presenting or embedded, the inspector follows the selection unless overridden. */
export function useIsInspectorVisible(): boolean {
  const override = useVisibilityOverride();
  return useStore((state) => {
    const selection = getActiveSelection(state);
    const isOverrideValid = selection === override.selection && state.view === override.view;
    return isOverrideValid ? override.isVisible === true : Boolean(selection?.length);
  });
}

export function setInspectorVisible(isVisible: boolean): void {
  const state = useStore.getState();
  const selection = getActiveSelection(state);
  useVisibilityOverride.setState({ isVisible, view: state.view, selection });
}

interface InspectorPanelProps {
  /** The type of the inspected object, such as "Cell". */
  kind: string;
  title: ReactNode;
  children: ReactNode;
}

/** A section of the inspector. Use `h3` for subheadings and `dl.facts` for named values. */
export function InspectorPanel({ kind, title, children }: InspectorPanelProps): ReactNode {
  return (
    <section className="inspector-panel" aria-label={kind}>
      <header>
        <p className="muted">{kind}</p>
        <h2>{title}</h2>
      </header>
      {children}
    </section>
  );
}

/** Renders a view's own panel, such as a matrix cell's, in the inspector above the selection. */
export function InspectorPortal(props: InspectorPanelProps): ReactNode {
  const element = useInspectorSlot((slot) => slot.element);
  const panel = <InspectorPanel {...props} />;
  // On a phone the inspector is at the end of the page, so the panel is rendered inline.
  if (useSyncExternalStore(subscribeToPhoneQuery, () => phoneQuery.matches))
    return <div className="card">{panel}</div>;
  return element && createPortal(panel, element);
}

const phoneQuery = matchMedia("(width < 760px)");

function subscribeToPhoneQuery(onChange: () => void): () => void {
  phoneQuery.addEventListener("change", onChange);
  return () => phoneQuery.removeEventListener("change", onChange);
}
