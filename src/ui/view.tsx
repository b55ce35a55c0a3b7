import { useState, type ReactElement, type ReactNode } from "react";
import { Definitions } from "./definitions/definitions.tsx";
import "./view.css";

export interface ViewProps {
  /** One or two sentences computed from the current results. Omitted while they load. */
  summary?: ReactNode;
  /** The formulas with the current values. Rendered only when expanded. */
  mathematics?: ReactNode;
  children?: ReactNode;
}

/** The body of every view: a summary, the figures, then the mathematics. */
export function View({ summary, mathematics, children }: ViewProps): ReactElement {
  const [isExpanded, setExpanded] = useState(false);
  return (
    <>
      <p className="finding">
        {summary}
        {summary && <Definitions />}
      </p>
      {children}
      {mathematics && (
        <details
          className="mathematics"
          onToggle={(event) => setExpanded(event.currentTarget.open)}
        >
          <summary>The mathematics</summary>
          {isExpanded && (
            <div className="card">
              {mathematics}
              <Definitions />
            </div>
          )}
        </details>
      )}
    </>
  );
}

interface NoticeProps {
  children: ReactNode;
  /** Buttons after the text, as handlers by label. An entry without a handler is omitted. */
  actions?: Record<string, (() => unknown) | false | undefined>;
  /** Has screen readers announce the notice when it appears. */
  isAlert?: boolean;
}

/** A warning or a suggestion. */
export function Notice({ children, actions = {}, isAlert }: NoticeProps): ReactElement {
  return (
    <div className="notice row" role={isAlert ? "alert" : undefined}>
      {children}
      {Object.entries(actions).map(
        ([label, action]) =>
          action && (
            <button key={label} className="button" onClick={() => void action()}>
              {label}
            </button>
          ),
      )}
      <Definitions />
    </div>
  );
}
