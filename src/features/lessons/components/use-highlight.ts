import { useLayoutEffect, useState } from "react";
import { scrollIntoView } from "../../../ui/scroll-into-view.ts";
import type { HighlightTarget } from "../course/lesson.ts";

/** lesson-panel.css outlines these elements, and hides the rest of the view during a question. */
const TARGET_ATTRIBUTE = "data-lesson-target";
/** A heat map's selected cell, which can be outside the viewport while its figure is inside. */
const SELECTED_CELL = 'rect[stroke-width="2.5"]';
/** Automatic scrolling stops after any of these events. */
const USER_SCROLL_EVENTS = ["wheel", "pointerdown", "keydown"];

/**
 * Sets `TARGET_ATTRIBUTE` on the targets, and keeps the first in view while the page renders.
 * Returns the first target's element once it exists.
 */
export function useHighlight(
  targets: HighlightTarget[],
  revision: number,
): HTMLElement | undefined {
  const [first, setFirst] = useState<HTMLElement>();
  useLayoutEffect(() => {
    let elements: (HTMLElement | undefined)[] = [];
    let isAutoScrolling = true;
    const controller = new AbortController();
    const clearHighlights = (): void =>
      elements.forEach((element) => element?.removeAttribute(TARGET_ATTRIBUTE));
    function updateHighlights(): void {
      const found = targets.map(findTarget);
      if (found.some((element, index) => element !== elements[index])) {
        clearHighlights();
        elements = found;
        elements.forEach((element) => element?.setAttribute(TARGET_ATTRIBUTE, ""));
        setFirst(elements[0]);
      }
      if (isAutoScrolling && elements[0]) scrollToTarget(elements[0]);
    }
    const observer = new MutationObserver(updateHighlights);
    observer.observe(document.body, {
      childList: true,
      subtree: true,
      attributeFilter: ["aria-label", "aria-busy", "height"],
    });
    const options = { signal: controller.signal, passive: true, capture: true };
    for (const type of USER_SCROLL_EVENTS)
      addEventListener(type, () => (isAutoScrolling = false), options);
    updateHighlights();
    return () => {
      observer.disconnect();
      controller.abort();
      clearHighlights();
      setFirst(undefined);
    };
  }, [targets, revision]);
  return first;
}

/** A tall list that starts near the top is not scrolled, so that its controls stay visible. */
function scrollToTarget(element: HTMLElement): void {
  const box = element.getBoundingClientRect();
  const viewport = document.querySelector("main")!.getBoundingClientRect();
  const startsNearTop = box.top >= viewport.top && box.top < viewport.top + 0.35 * viewport.height;
  if (!(startsNearTop && box.height > 1.25 * viewport.height)) scrollIntoView(element);
  const selectedCell = element.querySelector(SELECTED_CELL);
  if (selectedCell) scrollIntoView(selectedCell);
}

/** Matches by `aria-label`, so that views need no lesson-specific markup. */
function findTarget(target: HighlightTarget): HTMLElement | undefined {
  const labeledElements = document.querySelectorAll<HTMLElement>(":is(main, header) [aria-label]");
  return Array.from(labeledElements).find(({ ariaLabel }) =>
    typeof target === "string" ? ariaLabel === target : target.test(ariaLabel!),
  );
}
