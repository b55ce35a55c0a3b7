import { useRef, type ReactElement, type ReactNode } from "react";
import { flushSync } from "react-dom";
import type { NoVectorReason } from "../../engine/space/space.ts";
import { TextArea } from "../controls/fields.tsx";
import { ignoreRepeatedClicks } from "../repeated-clicks.ts";
import { noVectorReasons } from "../wording.ts";
import "./text-lines.css";

/** The label of the expectation at `index`: A, B, C … */
export function getLetter(index: number): string {
  return String.fromCodePoint(65 + index);
}

interface TextLineProps {
  /** Rendered before the text: a letter, a number or a control. */
  head: ReactNode;
  label: string;
  value: string;
  onChange: (text: string) => void;
  noVectorReason?: NoVectorReason;
  /** Rendered after the text. */
  children?: ReactNode;
}

/** An auto-sizing textarea for a short text. */
export function TextLine({
  head,
  noVectorReason,
  children,
  ...field
}: TextLineProps): ReactElement {
  return (
    <div className="text-line">
      <div className="text-line-head">{head}</div>
      <div>
        <TextArea {...field} rows={1} placeholder={field.label} />
        {noVectorReason && field.value.trim() !== "" && (
          <small className="muted">No cosine: {noVectorReasons[noVectorReason]}.</small>
        )}
      </div>
      <div className="text-line-tail">{children}</div>
    </div>
  );
}

interface ExpectationListProps {
  expectations: string[];
  minCount: number;
  maxCount: number;
  noVectorReason?: (NoVectorReason | undefined)[];
  onChange: (expectations: string[]) => void;
  onRemove: (index: number) => void;
  /** Replaces the expectation's letter. */
  renderHead?: (index: number) => ReactNode;
  /** Rendered after the expectation's text. */
  renderTail?: (index: number) => ReactNode;
}

export function ExpectationList(props: ExpectationListProps): ReactElement {
  const { expectations, minCount, noVectorReason, onChange, onRemove } = props;
  const list = useRef<HTMLDivElement>(null);
  const changeAndFocus = (change: () => void, index: number): void => {
    flushSync(change);
    list.current?.querySelectorAll("textarea")[index]?.focus();
  };
  const last = expectations.length - 1;
  return (
    <div className="text-lines" ref={list}>
      {expectations.map((text, index) => (
        <TextLine
          key={index}
          head={(props.renderHead ?? getLetter)(index)}
          label={`Expectation ${getLetter(index)}`}
          value={text}
          noVectorReason={noVectorReason?.[index]}
          onChange={(draft) => onChange(expectations.with(index, draft))}
        >
          {props.renderTail?.(index)}
          {expectations.length > minCount && (
            <LineButton
              label={`Remove expectation ${getLetter(index)}`}
              onClick={() => changeAndFocus(() => onRemove(index), Math.min(index, last - 1))}
            >
              ✕
            </LineButton>
          )}
          {index === last && expectations.length < props.maxCount && (
            <LineButton
              label="Add an expectation"
              onClick={() => changeAndFocus(() => onChange([...expectations, ""]), last + 1)}
            >
              +
            </LineButton>
          )}
        </TextLine>
      ))}
    </div>
  );
}

export function LineButton(props: {
  label: string;
  onClick: () => void;
  children: string;
}): ReactElement {
  const { label, onClick, children } = props;
  return (
    <button
      className="button line-button"
      aria-label={label}
      title={label}
      onClick={ignoreRepeatedClicks(onClick)}
    >
      {children}
    </button>
  );
}
