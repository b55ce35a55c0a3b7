import {
  useId,
  useState,
  useEffect,
  useEffectEvent,
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
} from "react";
import { pendingCommits } from "../../persistence/page-lifecycle.ts";

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

/** Returns a function from a property of `values` to the props of the field that edits it. */
export function createFieldBinder<Values>(values: Values, change: (part: Partial<Values>) => void) {
  return <Name extends keyof Values>(name: Name) => ({
    value: values[name],
    onChange: (value?: Values[Name]) => change({ [name]: value } as object),
  });
}

interface ChoiceProps<Value extends string> extends FieldProps<Value> {
  /** The label of each value, in display order. A bare value is its own label. */
  choices: Partial<Record<Value, string>> | (Value | [Value, string])[];
  hideLabel?: boolean;
}

function getChoiceEntries<Value extends string>(
  choices: ChoiceProps<Value>["choices"],
): [Value, string][] {
  if (!Array.isArray(choices)) return Object.entries(choices) as [Value, string][];
  return choices.map((choice) => (Array.isArray(choice) ? choice : [choice, choice]));
}

/** A radio group styled as a row of buttons. */
export function SegmentedControl<Value extends string>(props: ChoiceProps<Value>): ReactElement {
  const name = useId();
  return (
    <div className="segmented" role="radiogroup" aria-label={props.label}>
      {!props.hideLabel && <span aria-hidden>{props.label}</span>}
      {getChoiceEntries(props.choices).map(([value, text]) => (
        <label key={value} className="button">
          <input
            className="overlay-input"
            type="radio"
            name={name}
            checked={value === props.value}
            onChange={() => props.onChange(value)}
          />
          {text}
        </label>
      ))}
    </div>
  );
}

export function Select<Value extends string>(props: ChoiceProps<Value>): ReactElement {
  return (
    <label className="field">
      {!props.hideLabel && <span>{props.label}</span>}
      <select
        aria-label={props.label}
        value={props.value}
        onChange={(event) => props.onChange(event.target.value as Value)}
      >
        {getChoiceEntries(props.choices).map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Checkbox({ label, value, onChange }: FieldProps<boolean>): ReactElement {
  return (
    <label className="field">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.target.checked)} />
      {label}
    </label>
  );
}

interface NumberFieldProps extends FieldProps<number | undefined> {
  min: number;
  max?: number;
  step?: number | "any";
  /** If set, the field can be empty, and this names the default. */
  placeholder?: string;
  hideLabel?: boolean;
  /** For expensive changes: calls `onChange` on Enter or blur instead of on each keystroke. */
  commitsOnBlur?: boolean;
}

/** Passes only values from `min` to `max` to `onChange`. Others are clamped on blur. */
export function NumberField(props: NumberFieldProps): ReactElement {
  const { label, value, onChange, commitsOnBlur } = props;
  const { min, max = Number.MAX_SAFE_INTEGER, step = 1 } = props;
  const [draft, setDraft] = useState<string>();
  const commitDraft = (): void => {
    setDraft(undefined);
    if (draft === undefined || (draft === "" && !props.placeholder)) return;
    const number = step === 1 ? Math.round(Number(draft)) : Number(draft);
    onChange(draft === "" ? undefined : Math.min(max, Math.max(min, number)));
  };
  useCommitOnLeave(draft !== undefined, commitDraft);
  return (
    <label className="field">
      {!props.hideLabel && <span>{label}</span>}
      <input
        type="number"
        className="number"
        aria-label={label}
        {...{ min, max, step, placeholder: props.placeholder }}
        value={draft ?? value ?? ""}
        onChange={({ target }) => {
          setDraft(target.value);
          if (!commitsOnBlur && target.value !== "" && target.validity.valid)
            onChange(target.valueAsNumber);
        }}
        onBlur={commitDraft}
        onKeyDown={(event) => event.key === "Enter" && commitDraft()}
      />
    </label>
  );
}

interface SliderProps extends FieldProps<number> {
  min: number;
  max: number;
  step?: number;
  /** The formatted value, displayed beside the slider. */
  children?: ReactNode;
}

export function Slider({ label, onChange, children, ...range }: SliderProps): ReactElement {
  return (
    <label className="field">
      <span>{label}</span>
      <input
        type="range"
        aria-label={label}
        {...range}
        onChange={(event) => onChange(event.target.valueAsNumber)}
      />
      <strong className="number">{children ?? range.value}</strong>
    </label>
  );
}

/** A single-line search input. `label` is both its accessible name and its placeholder. */
export function TextField({ label, value, onChange }: FieldProps<string>): ReactElement {
  return (
    <input
      type="search"
      className="text-box"
      dir="auto"
      // The browser's spelling service may be remote, and the text must not leave the machine.
      spellCheck={false}
      autoComplete="off"
      aria-label={label}
      placeholder={label}
      value={value}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}

interface TextAreaProps extends Omit<FieldProps<string>, "onChange"> {
  /** Without it, the text is read-only. */
  onChange?: (text: string) => void;
  rows?: number;
  placeholder?: string;
  onBlur?: () => void;
  onKeyDown?: (event: KeyboardEvent) => void;
  ref?: (element: HTMLTextAreaElement | null) => void;
}

/** `label` is the accessible name, and is not displayed. */
export function TextArea({ label, onChange, rows = 3, ...rest }: TextAreaProps): ReactElement {
  return (
    <textarea
      className={onChange ? "text-box" : "text-box muted"}
      readOnly={!onChange}
      dir="auto"
      spellCheck={false}
      aria-label={label}
      rows={rows}
      {...rest}
      onChange={(event) => onChange?.(event.target.value)}
    />
  );
}

/**
 * While a field holds an uncommitted value, calls `commit` when a popover toggles or the page is
 * hidden. Neither reliably fires `blur`.
 */
export function useCommitOnLeave(isDirty: boolean, commit: () => void): void {
  const onLeave = useEffectEvent(commit);
  useEffect(() => {
    if (!isDirty) return undefined;
    const listener = (): void => onLeave();
    pendingCommits.add(listener);
    // The event does not bubble.
    document.addEventListener("beforetoggle", listener, { capture: true });
    return () => {
      pendingCommits.delete(listener);
      document.removeEventListener("beforetoggle", listener, { capture: true });
    };
  }, [isDirty]);
}
