import type { ReactElement, SVGProps } from "react";
import type { Lens } from "../../../engine/settings.ts";
import { isSignificant } from "../../../engine/statistics/significance.ts";
import { setStateField } from "../../../state/use-state-field.ts";
import { truncateToWidth } from "../../../ui/charts/measure-text.ts";
import { formatPValue, pluralize } from "../../../ui/format.ts";
import { peopleState } from "../definition.ts";

/** Switches to the nearest-people mode for `name`. */
export function showPerson(name: string): void {
  setStateField(peopleState.person, name);
  setStateField(peopleState.mode, undefined);
}

export function PersonChip({ name }: { name: string }): ReactElement {
  return (
    <button className="chip people-chip" onClick={() => showPerson(name)}>
      <bdi>{name}</bdi>
    </button>
  );
}

interface PersonLabelProps extends SVGProps<SVGTextElement> {
  name: string;
  /** In pixels. A longer name is truncated. */
  maxWidth: number;
  fontSize?: number;
}

/** The SVG counterpart of `PersonChip`. */
export function PersonLabel({ name, maxWidth, ...textProps }: PersonLabelProps): ReactElement {
  return (
    <text
      dy="0.35em"
      {...textProps}
      className="item-label"
      role="button"
      tabIndex={0}
      aria-label={name}
      onClick={() => showPerson(name)}
      onKeyDown={(event) => event.key === "Enter" && showPerson(name)}
    >
      {truncateToWidth(name, maxWidth, textProps.fontSize)}
      <title>{name}</title>
    </text>
  );
}

export const correctionNames: Record<Lens["lengthRemedy"], string> = {
  none: "uncorrected",
  "drop-first": "without dimension 1",
  centre: "centred",
};

export function formatPersonCount(count: number): string {
  return pluralize(count, "person", "people");
}

/** States the result of `testAffinity` for the `documents` of the nearest person. */
export function describeAffinity(pValue: number | undefined, documents: string): string {
  if (pValue === undefined) return "There are too few people or documents to test that.";
  const test = `Savage rank test, corrected ${formatPValue(pValue)}`;
  return isSignificant(pValue)
    ? `${documents} are nearer than with shuffled authors (${test}).`
    : `That is not significant: with shuffled authors, someone is often as near (${test}).`;
}
