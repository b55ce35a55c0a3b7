import { isEmbedded } from "../state/display.ts";
import { getFrameRect } from "./magnification.ts";

/** Scrolls minimally to show `element`. The native method would scroll an embedding page too. */
export function scrollIntoView(element: Element): void {
  if (!isEmbedded) return element.scrollIntoView({ block: "nearest" });
  for (let parent = element.parentElement; parent; parent = parent.parentElement) {
    const [box, parentBox] = [getFrameRect(element), getFrameRect(parent)];
    const [above, below] = [box.top - parentBox.top, box.bottom - parentBox.bottom];
    if (above * below > 0) parent.scrollBy(0, Math.abs(above) < Math.abs(below) ? above : below);
  }
}
