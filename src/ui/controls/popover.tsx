import { useId, useLayoutEffect, useRef, useState, type ReactElement, type ReactNode } from "react";
import { getFrameRect, toFramePixels } from "../magnification.ts";

interface PopoverProps {
  /** The content of the button that opens it. */
  label: ReactNode;
  /** The button's accessible name, if it differs from `label`. */
  name?: string;
  buttonClass?: string;
  className?: string;
  children: ReactNode;
}

/** A button with a native popover, which closes on Escape or an outside click. */
export function Popover(props: PopoverProps): ReactElement {
  const { label, name, buttonClass = "", className = "", children } = props;
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLDivElement>(null);
  const [isOpen, setOpen] = useState(false);
  useLayoutEffect(() => {
    if (!isOpen) return undefined;
    const align = panel.current!.matches(".opens-right") ? "left" : "right";
    return anchorPopover(panel.current!, button.current!, { side: "bottom", align });
  }, [isOpen]);
  return (
    <>
      <button ref={button} className={`button ${buttonClass}`} popoverTarget={id} aria-label={name}>
        {label}
      </button>
      <div
        ref={panel}
        onBeforeToggle={({ target, newState }) =>
          target === panel.current && setOpen(newState === "open")
        }
        id={id}
        popover="auto"
        className={`popover ${className}`}
      >
        {children}
      </div>
    </>
  );
}

interface MenuItemProps {
  onSelect: () => void;
  isCurrent?: boolean;
  children: ReactNode;
}

/** A menu entry that closes its `Popover` when selected. */
export function MenuItem({ onSelect, isCurrent, children }: MenuItemProps): ReactElement {
  return (
    <button
      className="menu-item"
      aria-current={isCurrent}
      onClick={({ currentTarget }) => {
        currentTarget.closest<HTMLElement>("[popover]")?.hidePopover();
        onSelect();
      }}
    >
      {children}
    </button>
  );
}

interface Placement {
  side: "top" | "bottom";
  /** The edge that the popover shares with its anchor. */
  align: "left" | "right";
}

/** The minimum distance from the viewport's edges, in pixels. */
const VIEWPORT_MARGIN = 4;

/**
 * Keeps an open `popover` beside `anchor` in browsers without CSS anchor positioning, and does
 * nothing in the others. It flips to the opposite side where it does not fit. Returns the cleanup.
 */
export function anchorPopover(
  popover: HTMLElement,
  anchor: Element,
  { side, align }: Placement,
): (() => void) | undefined {
  if (CSS.supports("position-area", "top")) return undefined;

  function updatePosition(): void {
    const box = getFrameRect(anchor);
    const { width, height } = getFrameRect(popover);
    const outerHeight = height + 2 * parseFloat(getComputedStyle(popover).marginTop);
    const tops = [box.top - outerHeight, box.bottom];
    const lefts = [box.left, box.right - width];
    if (side === "bottom") tops.reverse();
    if (align === "right") lefts.reverse();
    popover.style.top = `${chooseOffset(tops, toFramePixels(innerHeight) - outerHeight)}px`;
    popover.style.left = `${chooseOffset(lefts, toFramePixels(innerWidth) - width)}px`;
  }

  const observer = new ResizeObserver(updatePosition);
  observer.observe(popover);
  addEventListener("resize", updatePosition);
  addEventListener("scroll", updatePosition, { capture: true });
  return () => {
    observer.disconnect();
    removeEventListener("resize", updatePosition);
    removeEventListener("scroll", updatePosition, { capture: true });
  };
}

/** The first of `candidates` within 0 to `maxOffset`, or else the first one clamped to that range. */
function chooseOffset(candidates: number[], maxOffset: number): number {
  return (
    candidates.find((offset) => offset >= 0 && offset <= maxOffset) ??
    Math.max(VIEWPORT_MARGIN, Math.min(candidates[0], maxOffset - VIEWPORT_MARGIN))
  );
}
