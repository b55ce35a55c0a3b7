import type { ReactElement, ReactNode } from "react";
import { useSelection } from "../../../state/selection.ts";
import { Card } from "../../../ui/card.tsx";
import { TextArea } from "../../../ui/controls/fields.tsx";
import { formatCount, formatList, pluralize } from "../../../ui/format.ts";
import { Chip } from "../../../ui/text/chips.tsx";
import { IgnoredWords, MarkedText } from "../../../ui/text/marked-text.tsx";
import { Notice } from "../../../ui/view.tsx";
import { describeMissingDocument } from "../../../ui/wording.ts";
import type { PairDetails } from "../queries/index.ts";
import { MAX_TEXT_COUNT, type CompareInputs, type CompareField } from "./use-compare-inputs.ts";

const TEXT_HINT = "a text, a term, or @ and a document’s id";
const PAIRS_HINT = "two texts per line, separated by | or a tab; @id refers to a document";

interface InputProps {
  inputs: CompareInputs;
  details?: PairDetails;
}

/** The inputs of the current mode. */
export function TextInputs({ inputs, details }: InputProps): ReactElement {
  const { mode, fields, invalidLines, isTooLong } = inputs;
  if (mode === "two") {
    return (
      <div className="columns">
        {[fields.a, fields.b].map((field, index) => (
          <TextCard key={index} title={`Text ${"AB"[index]}`} hint={TEXT_HINT} field={field}>
            {details && <TokenizedText details={details} index={index} />}
          </TextCard>
        ))}
      </div>
    );
  }

  const limitLabel =
    mode === "all"
      ? pluralize(MAX_TEXT_COUNT.all, "text")
      : pluralize(MAX_TEXT_COUNT.pairs / 2, "pair");
  return (
    <>
      <div className="columns">
        {mode === "many" && <TextCard title="Reference text" hint={TEXT_HINT} field={fields.a} />}
        <TextCard
          title={mode === "pairs" ? "The pairs" : "The texts"}
          hint={mode === "pairs" ? PAIRS_HINT : `one per line: ${TEXT_HINT}`}
          field={fields[mode]}
          textsPerLine={mode === "pairs" ? 2 : 1}
        />
      </div>
      {isTooLong && (
        <Notice>At most {limitLabel} can be compared at once. Shorten the list.</Notice>
      )}
      {invalidLines.length > 0 && (
        <Notice>
          A pair needs exactly one | or tab. Ignored: {invalidLines.length === 1 ? "line" : "lines"}{" "}
          {formatList([
            ...invalidLines.slice(0, 8).map(formatCount),
            ...(invalidLines.length > 8 ? ["more"] : []),
          ])}
          .
        </Notice>
      )}
    </>
  );
}

/** The two texts of the pair that is selected in a list. */
export function SelectedPairTexts({ details }: { details: PairDetails }): ReactElement {
  return (
    <div className="columns">
      {[0, 1].map((index) => (
        <Card
          key={index}
          title={`Text ${"AB"[index]}`}
          subtitle="of the selected pair"
          className="compare-text"
        >
          <TokenizedText details={details} index={index} />
        </Card>
      ))}
    </div>
  );
}

interface TextCardProps {
  title: string;
  hint: string;
  field: CompareField;
  /** Set for a list input. */
  textsPerLine?: 1 | 2;
  children?: ReactNode;
}

function TextCard({ title, hint, field, textsPerLine, children }: TextCardProps): ReactElement {
  const selected = useSelection().map(({ kind, id }) => (kind === "term" ? id : `@${id}`));
  const lines =
    textsPerLine === 2 ? selected.slice(1).map((text) => `${selected[0]} | ${text}`) : selected;
  const insertSelection = (): void =>
    field.onChange(
      textsPerLine ? [field.value.trimEnd(), ...lines].join("\n").trimStart() : lines.at(-1)!,
    );
  return (
    <section className="card card-stack compare-text">
      <header className="row">
        <h2>
          {title} <span className="muted">· {hint}</span>
        </h2>
        {lines.length > 0 && (
          <button className="button small" onClick={insertSelection}>
            {textsPerLine ? "Add the selection" : "Use the selection"}
          </button>
        )}
      </header>
      <TextArea label={title} rows={children === undefined ? 4 : 2} {...field} />
      {children}
    </section>
  );
}

/** One text of the pair, with its terms and ignored words marked. */
function TokenizedText({ details, index }: { details: PairDetails; index: number }): ReactElement {
  const { marked, item, missingId } = details.texts[index];
  if (missingId !== undefined)
    return <p className="notice">{describeMissingDocument(missingId)}</p>;
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls
    <div className="tokenized-text" tabIndex={0}>
      <p>
        {item?.kind === "document" && <Chip item={item} />} <MarkedText marked={marked} />
      </p>
      <small className="muted">
        {pluralize(details.lengths[index], "term")}. <IgnoredWords marked={marked} />
      </small>
    </div>
  );
}
