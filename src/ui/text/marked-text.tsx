import { groups } from "d3-array";
import { Fragment, useState, type ReactElement } from "react";
import { useShallow } from "zustand/shallow";
import { selectItem } from "../../state/selection.ts";
import { useWorkspace } from "../../state/store.ts";
import type { AnnotatedText } from "../../runtime/shared/annotated-text.ts";
import { ignoreReasons } from "../wording.ts";
import "./text.css";

interface MarkedTextProps {
  marked: AnnotatedText;
  /** Highlights only the selected terms, instead of coloring every term. */
  isPlain?: boolean;
  /** Returns an additional class for the words that map to `term`. */
  getClassName?: (term: string) => string | undefined;
}

/** A text with its terms colored and its dropped words gray. A click on a word selects it. */
export function MarkedText({ marked, isPlain, getClassName }: MarkedTextProps): ReactElement {
  const { text, words } = marked;
  // Subscribe only to this text's terms, so that a selection does not re-render every text.
  const selected = useWorkspace(
    useShallow(({ selection }) =>
      selection.flatMap(({ kind, id }) =>
        kind === "term" && words.some(({ form }) => form === id) ? id : [],
      ),
    ),
  );
  // One element per word is slow to render, so plain words are wrapped only after the first hover.
  const [wasHovered, setWasHovered] = useState(false);
  const wrappedWords =
    isPlain && !wasHovered
      ? words.filter(({ form }) => selected.includes(form) || getClassName?.(form))
      : words;
  return (
    <span
      className={isPlain ? "marked quiet" : "marked"}
      dir="auto"
      onPointerEnter={() => setWasHovered(true)}
    >
      {marked.isTruncatedAtStart && "… "}
      {wrappedWords.map(({ start, end, form, reason }, index) => {
        const item = { kind: "term", id: form } as const;
        const Word = selected.includes(form) ? "mark" : "span";
        return (
          <Fragment key={index}>
            {text.slice(wrappedWords[index - 1]?.end ?? 0, start)}
            {/* Not a tab stop: there would be thousands. The vocabulary lists every word. */}
            <Word
              className={
                reason
                  ? `dropped ${reason === "stop word" ? "" : "filtered"}`
                  : `kept ${getClassName?.(form) ?? ""}`
              }
              title={reason && `Dropped: ${ignoreReasons[reason]}`}
              onClick={(event) => selectItem(item, event)}
            >
              {text.slice(start, end)}
            </Word>
          </Fragment>
        );
      })}
      {text.slice(wrappedWords.at(-1)?.end ?? 0)}
      {marked.isTruncatedAtEnd && " …"}
    </span>
  );
}

/** Lists the ignored words of a text, grouped by reason. Renders nothing if there are none. */
export function IgnoredWords({ marked }: { marked: AnnotatedText }): ReactElement | null {
  const ignored = marked.words.filter(({ reason }) => reason);
  if (ignored.length === 0) return null;
  const phrases = groups(ignored, ({ reason }) => ignoreReasons[reason!]).map(
    ([reason, words]) => `${[...new Set(words.map(({ form }) => form))].join(", ")} (${reason})`,
  );
  return <span className="muted">Ignored: {phrases.join("; ")}.</span>;
}
