import { useEffect, type ReactElement } from "react";
import type { FeatureDefinition } from "../features/feature-definition.ts";
import { features } from "../features/registry.ts";
import { isEmbedded, setPresenting, useDisplay } from "../state/display.ts";
import { useStore } from "../state/store.ts";
import { Select } from "../ui/controls/fields.tsx";
import { setInspectorVisible, useIsInspectorVisible } from "../ui/inspector-slot.tsx";
import { getFrameRect } from "../ui/magnification.ts";
import { CorpusMenu } from "./corpus-menu.tsx";
import { UndoBar } from "./inspector/undo-controls.tsx";
import { KSlider } from "./k-slider.tsx";
import { ChangedSettings } from "./settings/changed-settings.tsx";
import { Status } from "./status.tsx";
import "./compact-bar.css";

/** Replaces the header and the navigation on a presented or embedded page. */
export function CompactBar({ view }: { view: FeatureDefinition }): ReactElement {
  const title = useStore(({ workspaces, activeId }) => activeId && workspaces[activeId].title);
  const activeId = useStore((state) => state.activeId);
  const isInspectorVisible = useIsInspectorVisible();
  return (
    <header className="compact-bar">
      {activeId && <ChangedSettings />}
      {isEmbedded ? (
        <strong className="corpus-title">{title}</strong>
      ) : (
        <>
          <Select
            label="View"
            hideLabel
            choices={features.map((feature) => [feature.route, feature.title])}
            value={view.route}
            onChange={(route) => location.assign(`#/${route}`)}
          />
          <CorpusMenu />
        </>
      )}
      <Status />
      {title !== undefined && (
        <>
          {!isInspectorVisible && <UndoBar workspaceId={activeId!} isCompact />}
          <KSlider />
          <button
            className="button inspector-switch"
            aria-pressed={isInspectorVisible}
            onClick={() => setInspectorVisible(!isInspectorVisible)}
          >
            Inspector
          </button>
        </>
      )}
      {isEmbedded ? <FullAppLink /> : <StopPresentingButton />}
    </header>
  );
}

function FullAppLink(): ReactElement {
  const url = useDisplay((display) => display.fullUrl);
  return (
    <a className="button" href={url} target="_blank" rel="noreferrer">
      Open in LSA Explorer <span aria-hidden>↗</span>
    </a>
  );
}

function StopPresentingButton(): ReactElement {
  useEffect(() => {
    addEventListener("keydown", handlePresenterKey);
    return () => removeEventListener("keydown", handlePresenterKey);
  }, []);
  return (
    <button
      className="button"

      aria-keyshortcuts="Escape"
      onClick={() => setPresenting(false)}
    >
      Stop<span className="visually-hidden"> presenting</span> <kbd aria-hidden>Esc</kbd>
    </button>
  );
}

/** In pixels: the margin above a card after scrolling, and the minimum distance of one scroll. */
const CARD_MARGIN = 8;
const MIN_SCROLL_DISTANCE = 24;

function handlePresenterKey(event: KeyboardEvent): void {
  if (event.defaultPrevented || document.querySelector("dialog[open], :popover-open")) return;
  // In a non-empty search field, Escape clears the field instead.
  const hasSearchText = document.activeElement?.matches("[type=search]:not(:placeholder-shown)");
  if (event.key === "Escape" && !hasSearchText) setPresenting(false);

  // Presentation remotes send these keys. An open lesson handles them itself.
  const isPaging = event.key === "PageDown" || event.key === "PageUp";
  if (!isPaging || event.ctrlKey || event.metaKey || useStore.getState().lesson) return;
  event.preventDefault();
  scrollPage(event.key === "PageDown" ? 1 : -1);
}

/** Scrolls by up to one viewport, aligned to a card. At either end, opens the adjacent view. */
function scrollPage(direction: 1 | -1): void {
  const main = document.querySelector("main")!;
  const { scrollTop, scrollHeight, clientHeight } = main;
  const remaining = direction > 0 ? scrollHeight - clientHeight - scrollTop : scrollTop;
  if (remaining < MIN_SCROLL_DISTANCE) {
    const index = features.findIndex(({ route }) => route === useStore.getState().view) + direction;
    if (index in features) location.assign(`#/${features[index].route}`);
    return;
  }
  const distances = Array.from(
    main.querySelectorAll(".card"),
    (card) => direction * (getFrameRect(card).top - getFrameRect(main).top - CARD_MARGIN),
  );
  // The top of the view is also a scroll target.
  if (direction < 0) distances.push(scrollTop);
  const candidates = distances.filter(
    (pixels) => pixels >= MIN_SCROLL_DISTANCE && pixels <= clientHeight,
  );
  const distance = Math.max(0, ...candidates);
  main.scrollBy({ top: direction * (distance || 0.85 * clientHeight) });
}
