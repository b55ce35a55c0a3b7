// The package's main style sheet limits the font to Latin letters, which loses radicals and italics.
import "@fontsource/stix-two-math/latin.css";
import type { ReactElement } from "react";
import temml from "temml";
import "temml/dist/Temml-Local.css";
import type { FormulaProps } from "./formula.tsx";
import "./typeset.css";

/** Loaded on demand through `Formula`, as the typesetter is large. */
export default function Typeset({ tex, inline = false }: FormulaProps): ReactElement {
  const renderFormula = (element: HTMLElement | null): void => {
    if (element) temml.render(tex, element, { displayMode: !inline, throwOnError: true });
  };
  if (inline) return <span ref={renderFormula} className="formula" />;
  // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard has to scroll a long one
  return <span ref={renderFormula} className="formula formula-block" tabIndex={0} />;
}
