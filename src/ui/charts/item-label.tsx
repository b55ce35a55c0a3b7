import type { KeyboardEvent, MouseEvent, ReactElement, SVGProps } from "react";
import type { Item } from "../../state/schema.ts";
import { selectItem, useIsSelected } from "../../state/selection.ts";

interface ItemLabelProps extends SVGProps<SVGTextElement> {
  item: Item;
  /** Replaces the id as the displayed text, such as a truncated form. */
  children?: string;
}

/** The SVG label of a term or document. A click selects the item, and a selected item is bold. */
export function ItemLabel({ item, children, ...textProps }: ItemLabelProps): ReactElement {
  const isSelected = useIsSelected(item);
  return (
    <text
      fill={`var(--${item.kind})`}
      fontWeight={isSelected ? 700 : 400}
      {...textProps}
      className={`item-label ${textProps.className ?? ""}`}
      {...createButtonProps((event) => selectItem(item, event))}
      aria-label={item.id}
      aria-pressed={isSelected}
    >
      {children ?? item.id}
      {children !== undefined && children !== item.id && <title>{item.id}</title>}
    </text>
  );
}

/** Makes an SVG text behave as a button, which a click, Enter or Space activates. */
export function createButtonProps(
  onClick: (event: MouseEvent | KeyboardEvent) => void,
): SVGProps<SVGTextElement> {
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onClick(event);
  }
  return { role: "button", tabIndex: 0, onClick, onKeyDown };
}
