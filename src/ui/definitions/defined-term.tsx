import {
  useEffect,
  useId,
  useRef,
  useState,
  type CSSProperties,
  type ReactElement,
  type ReactNode,
} from "react";
import { anchorPopover } from "../controls/popover.tsx";
import "./definitions.css";
import { glossary, type GlossaryTerm } from "./glossary.ts";

interface DefinedTermProps {
  term: GlossaryTerm;
  /** The displayed text. Defaults to `term`. */
  children?: ReactNode;
  /** Positions the trigger over existing text, instead of rendering `children`. */
  overlayBox?: CSSProperties;
}

/** Prevents a tooltip when the pointer only passes over the term. */
const HOVER_DELAY_MS = 250;

/** A glossary term with its definition in a tooltip, which opens on hover, focus or tap. */
export function DefinedTerm({ term, children, overlayBox }: DefinedTermProps): ReactElement {
  const { name, definition } = glossary[term];
  const id = useId();
  const anchorName = `--defined${id}`;
  const container = useRef<HTMLSpanElement>(null);
  const hoverTimer = useRef<number>(undefined);
  const [isOpen, setOpen] = useState(false);

  useEffect(() => {
    if (!isOpen) return undefined;
    const controller = new AbortController();
    const listenerOptions = { capture: true, signal: controller.signal };
    const handleKeyDown = (event: KeyboardEvent): void => {
      if (event.key !== "Escape") return;
      // An enclosing popover or dialog must stay open.
      event.preventDefault();
      event.stopPropagation();
      setOpen(false);
    };
    const handlePointerDown = ({ target }: Event): void =>
      setOpen(container.current!.contains(target as Node));
    addEventListener("keydown", handleKeyDown, listenerOptions);
    addEventListener("pointerdown", handlePointerDown, listenerOptions);
    return () => controller.abort();
  }, [isOpen]);

  function handleHover(pointerType: string, isOver: boolean): void {
    clearTimeout(hoverTimer.current);
    if (pointerType === "touch") return;
    hoverTimer.current = window.setTimeout(() => setOpen(isOver), HOVER_DELAY_MS);
  }

  return (
    <span
      ref={container}
      className="defined"
      style={overlayBox && { position: "absolute", display: "grid", ...overlayBox }}
      onPointerEnter={(event) => handleHover(event.pointerType, true)}
      onPointerLeave={(event) => handleHover(event.pointerType, false)}
    >
      <button
        type="button"
        style={{ anchorName }}
        aria-label={overlayBox && `Define ${term}`}
        aria-describedby={isOpen ? id : undefined}
        onClick={() => setOpen(true)}
        onFocus={() => setOpen(true)}
        onBlur={() => setOpen(false)}
      >
        {overlayBox ? null : (children ?? term)}
      </button>
      {isOpen && (
        <span
          ref={showTooltip}
          id={id}
          popover="manual"
          role="tooltip"
          style={{ positionAnchor: anchorName }}
        >
          <strong>{name}</strong> {definition}
        </span>
      )}
    </span>
  );
}

function showTooltip(tooltip: HTMLElement | null): (() => void) | undefined {
  if (!tooltip) return undefined;
  tooltip.togglePopover(true);
  return anchorPopover(tooltip, tooltip.previousElementSibling!, { side: "top", align: "left" });
}
