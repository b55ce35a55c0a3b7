import { Fragment, type ReactElement, type ReactNode } from "react";
import type { Item } from "../../state/schema.ts";
import { selectItem, useIsSelected } from "../../state/selection.ts";
import "./text.css";

/** An inline button for a term or document. A click selects the item in every view. */
export function Chip({ item, children }: { item: Item; children?: ReactNode }): ReactElement {
  return (
    <button
      className={`chip chip-${item.kind}`}
      aria-pressed={useIsSelected(item)}
      onClick={(event) => selectItem(item, event)}
    >
      <bdi>{children ?? item.id}</bdi>
    </button>
  );
}

export function TermChip({ term }: { term: string }): ReactElement {
  return <Chip item={{ kind: "term", id: term }} />;
}

export function DocumentChip({ id }: { id: string }): ReactElement {
  return <Chip item={{ kind: "document", id }} />;
}

/** A chip for each term, with `separator` between them. */
export function TermChips(props: { terms: string[]; separator?: string }): ReactElement[] {
  return props.terms.map((term, index) => (
    <Fragment key={index}>
      {index > 0 && props.separator}
      <TermChip term={term} />
    </Fragment>
  ));
}
