import { Fragment, type ReactElement, type ReactNode } from "react";
import { DefinedTerm } from "../../../ui/definitions/defined-term.tsx";
import { Chip } from "../../../ui/text/chips.tsx";
import type { Prose, StepValues } from "../course/lesson.ts";
import { pluralize, formatCount, formatFixed, formatPercent } from "../../../ui/format.ts";
import { glossary, type GlossaryTerm } from "../../../ui/definitions/glossary.ts";
import type { Item } from "../../../runtime/shared/items.ts";
import type { Measurements } from "../queries/index.ts";

const ELEMENT_PATTERNS = [
  /\{(?<name>\w+)(?: (?<noun>\w+))?\}/, // {cosine}, or {k dimension} for "2 dimensions"
  /\[(?<label>[^\]]+)\]\((?<url>#[^)]+)\)/, // [Grading](#/grading)
  /\[(?<item>[^\]]+)\]/, // the term [human], the document [@c1]
  /\*\*(?<control>[^*]+)\*\*/, // **Settings**
  /\*(?<symbol>[^*]+)\*/, // *k*
  /_(?<displayText>[^_|]+)(?:\|(?<entry>[^_]+))?_/, // the glossary's _cosine_, or _terms|term_
  /(?<text>[^{[*_]+)/,
];
const SEGMENT_PATTERN = new RegExp(
  `(?:${ELEMENT_PATTERNS.map(({ source }) => source).join("|")})(?<punctuation>[.,;:?”]*)`,
  "g",
);

/** Returns the rounded numeric values, or `undefined` if any measurement is missing. */
export function getStepValues(measurements: Measurements): StepValues | undefined {
  const values: StepValues = {};
  for (const [name, measurement] of Object.entries(measurements)) {
    if (!measurement) return undefined;
    if (measurement.kind !== "terms") values[name] = Number(measurement.value.toFixed(2));
  }
  return values;
}

const FORMATTERS = { count: formatCount, decimal: formatFixed, fraction: formatPercent };

/** Renders the markup of `prose` and substitutes `measurements`, none of which may be missing. */
export function renderProse(prose: Prose, measurements: Measurements): ReactNode {
  const markup = typeof prose === "string" ? prose : prose(getStepValues(measurements)!);
  return Array.from(markup.matchAll(SEGMENT_PATTERN), ({ groups }, index) => (
    <Fragment key={index}>{renderSegment(groups!, measurements)}</Fragment>
  ));
}

function renderSegment(groups: Record<string, string>, measurements: Measurements): ReactNode {
  const { name, noun, label, url, item, control, symbol, displayText, text, punctuation } = groups;
  if (item?.startsWith("@")) return renderItems("document", [item.slice(1)], punctuation);
  if (item) return renderItems("term", [item], punctuation);
  if (displayText) {
    const term = (groups.entry ?? displayText.toLowerCase()) as GlossaryTerm;
    if (!Object.hasOwn(glossary, term)) throw new Error(`The glossary has no entry "${term}".`);
    return joinPunctuation(<DefinedTerm term={term}>{displayText}</DefinedTerm>, punctuation);
  }
  const measurement = measurements[name];
  if (name && !measurement) throw new Error(`The step has no measure named "${name}".`);
  if (measurement?.kind === "terms") return renderItems("term", measurement.value, punctuation);
  return (
    <>
      {measurement && (
        <strong className="number">
          {noun
            ? pluralize(measurement.value, noun)
            : FORMATTERS[measurement.kind](measurement.value)}
        </strong>
      )}
      {control && <b>{control}</b>}
      {symbol && <var>{symbol}</var>}
      {label && <a href={url}>{label}</a>}
      {text}
      {punctuation}
    </>
  );
}

/** Renders a list such as "a, b and c", followed by `punctuation`. */
function renderItems(kind: Item["kind"], ids: string[], punctuation: string): ReactNode {
  return ids.map((id, index) => {
    const remainingCount = ids.length - 1 - index;
    return (
      <Fragment key={id}>
        {joinPunctuation(<Chip item={{ kind, id }} />, [punctuation, ""][remainingCount] ?? ",")}
        {["", " and "][remainingCount] ?? " "}
      </Fragment>
    );
  });
}

/** Prevents a line break between `button` and its `punctuation`. */
function joinPunctuation(button: ReactNode, punctuation: string): ReactElement {
  return (
    <span className="lesson-nowrap">
      {button}
      {punctuation}
    </span>
  );
}
