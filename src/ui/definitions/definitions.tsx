import { useEffect, useRef, useState, type ReactElement } from "react";
import { DefinedTerm } from "./defined-term.tsx";
import type { GlossaryTerm } from "./glossary.ts";
import { getFrameRect, toFrameRect } from "../magnification.ts";
import { findTerms } from "./find-terms.ts";

interface TermOverlay {
  term: GlossaryTerm;
  /** In pixels, relative to the text's container. */
  box: Record<"left" | "top" | "width" | "height", number>;
}

/** Elements that hold user text, or that cannot be overlaid. */
const EXCLUDED_SELECTOR = `bdi, [dir], .own, .chip, .marked, [role=alert], header, dd, table,
  .defined, a, button, select, textarea, summary, svg, math, .visually-hidden`;
/** Elements whose text is continuous with the surrounding text. */
const INLINE_SELECTOR = "strong, em, var, sub, sup";

/**
 * Adds definitions to the glossary terms in its parent, which must be positioned. The triggers are
 * overlays, so they work on any component's text and leave React's DOM nodes unchanged.
 */
export function Definitions(): ReactElement {
  const layer = useRef<HTMLSpanElement>(null);
  const [overlays, setOverlays] = useState<TermOverlay[]>([]);
  useEffect(() => {
    const prose = layer.current!.parentElement!;
    function updateOverlays(): void {
      const measured = measureOverlays(prose);
      setOverlays((old) => (JSON.stringify(old) === JSON.stringify(measured) ? old : measured));
    }
    // A new observation fires after layout, so measuring in its callback forces no reflow.
    const resizeObserver = new ResizeObserver(updateOverlays);
    function scheduleMeasurement(): void {
      resizeObserver.unobserve(prose);
      resizeObserver.observe(prose);
    }
    const mutationObserver = new MutationObserver(scheduleMeasurement);
    mutationObserver.observe(prose, { childList: true, characterData: true, subtree: true });
    document.fonts.addEventListener("loadingdone", scheduleMeasurement);
    scheduleMeasurement();
    return () => {
      resizeObserver.disconnect();
      mutationObserver.disconnect();
      document.fonts.removeEventListener("loadingdone", scheduleMeasurement);
    };
  }, []);
  return (
    <span ref={layer} className="definitions">
      {overlays.map(({ term, box }) => (
        <DefinedTerm key={term} term={term} overlayBox={box} />
      ))}
    </span>
  );
}

function measureOverlays(prose: HTMLElement): TermOverlay[] {
  const { text, segments } = readProse(prose);
  const frame = getFrameRect(prose);
  const locateIndex = (index: number): [Text, number] => {
    const { node, start } = segments.findLast((segment) => segment.start <= index)!;
    return [node, index - start];
  };
  return findTerms(text).flatMap(({ term, start, end }) => {
    const range = new Range();
    const [lastNode, last] = locateIndex(end - 1);
    range.setStart(...locateIndex(start));
    range.setEnd(lastNode, last + 1);
    // For a phrase that wraps, overlay the widest fragment.
    const widest = [...range.getClientRects()].sort((a, b) => b.width - a.width).at(0);
    if (!widest?.width) return [];
    const { left, top, width, height } = toFrameRect(widest);
    const box = {
      left: left - frame.left - prose.clientLeft + prose.scrollLeft,
      top: top - frame.top - prose.clientTop + prose.scrollTop,
    };
    return { term, box: { ...box, width, height } };
  });
}

/** Joins the text nodes, with a newline per excluded element, and records each node's offset. */
function readProse(prose: Element): { text: string; segments: { node: Text; start: number }[] } {
  let text = "";
  const segments: { node: Text; start: number }[] = [];
  function visitNode(node: Node): void {
    if (node instanceof Text) {
      segments.push({ node, start: text.length });
      text += node.data;
    } else if (node instanceof Element) {
      const separator = node.matches(INLINE_SELECTOR) ? "" : "\n";
      const hasOwnOverlays = node !== prose && node.querySelector(":scope > .definitions");
      text += separator;
      if (!node.matches(EXCLUDED_SELECTOR) && !hasOwnOverlays) node.childNodes.forEach(visitNode);
      text += separator;
    }
  }
  // Alerts contain error messages, which quote the user's file and column names.
  if (!prose.closest("[role=alert]")) visitNode(prose);
  return { text, segments };
}
