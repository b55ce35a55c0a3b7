import { useEffect, useRef, type KeyboardEvent, type ReactElement, type ReactNode } from "react";
import { flushSync } from "react-dom";
import { useStateField } from "../../../state/use-state-field.ts";
import { TextArea } from "../../../ui/controls/fields.tsx";
import { scrollIntoView } from "../../../ui/scroll-into-view.ts";
import { LineButton, TextLine, getLetter } from "../../../ui/text/text-lines.tsx";
import { noVectorReasons } from "../../../ui/wording.ts";
import { MAX_TURN_COUNT, dialogueState } from "../definition.ts";
import type { DialogueResult } from "../queries/index.ts";
import { partStyles, type TurnProps } from "./parts.ts";

interface ChatProps extends TurnProps {
  turns: string[];
  onChange: (turns: string[]) => void;
}

export function DialogueChat(props: ChatProps): ReactElement {
  const { turns, dialogue, selectedTurn, onSelect, onChange } = props;
  const [draft = "", setDraft] = useStateField(dialogueState.draft);
  const containerRef = useRef<HTMLDivElement>(null);
  const isFull = turns.length >= MAX_TURN_COUNT;
  /** Index `turns.length` is the input for the next turn. */
  const getTextArea = (turn: number): HTMLElement =>
    containerRef.current!.querySelectorAll("textarea")[turn];

  // A new turn grows when its feedback arrives, so it is scrolled into view again then.
  const isAwaitingFeedback = useRef(false);
  useEffect(() => {
    if (!isAwaitingFeedback.current || dialogue.turns.length !== turns.length) return;
    isAwaitingFeedback.current = false;
    scrollIntoView(getTextArea(turns.length - 1)?.closest("li") ?? containerRef.current!);
    scrollIntoView(getTextArea(turns.length));
  });

  function addTurn(): void {
    if (draft.trim() === "" || isFull) return;
    flushSync(() => {
      onChange([...turns, draft.trim()]);
      onSelect(turns.length);
      setDraft(undefined);
    });
    isAwaitingFeedback.current = true;
    scrollIntoView(getTextArea(turns.length).closest("li")!);
    getTextArea(turns.length + 1).focus();
  }

  /** Swaps two turns, and moves the focus to the same control in the new row. */
  function moveTurn(turn: number, offset: -1 | 1): void {
    const to = turn + offset;
    if (to < 0 || to >= turns.length) return;
    const getControls = (row: number): HTMLElement[] => [
      ...getTextArea(row).closest("li")!.querySelectorAll<HTMLElement>("textarea, button"),
    ];
    const focusedIndex = getControls(turn).findIndex(
      (control) => control === document.activeElement,
    );
    flushSync(() => onChange(turns.with(turn, turns[to]).with(to, turns[turn])));
    getControls(to)[focusedIndex]?.focus();
    onSelect(to);
  }

  function removeTurn(turn: number): void {
    flushSync(() => onChange(turns.toSpliced(turn, 1)));
    getTextArea(turn).focus();
  }

  function handleTurnKey(event: KeyboardEvent, turn: number): void {
    if (event.altKey && (event.key === "ArrowUp" || event.key === "ArrowDown")) {
      event.preventDefault();
      moveTurn(turn, event.key === "ArrowUp" ? -1 : 1);
    } else if (isSubmitKey(event)) {
      event.preventDefault();
      getTextArea(turns.length).focus();
    }
  }

  return (
    <div className="chat" ref={containerRef}>
      <ol aria-label="Turns">
        {turns.map((text, turn) => (
          <li key={turn} aria-current={turn === selectedTurn}>
            <div
              role="presentation"
              onFocus={() => onSelect(turn)}
              onClick={({ target }) => (target as Element).closest("button") ?? onSelect(turn)}
              onKeyDown={(event) => handleTurnKey(event, turn)}
            >
              <TextLine
                head={turn + 1}
                label={`Turn ${turn + 1}`}
                value={text}
                onChange={(value) => onChange(turns.with(turn, value))}
              />
              <div className="chat-reply">
                <p aria-live={turn === selectedTurn ? "polite" : "off"}>
                  <TutorReply
                    {...dialogue.turns[turn]}
                    showsExpectation={dialogue.expectations.length > 1}
                  />
                </p>
                <LineButton
                  label={`Move turn ${turn + 1} up (Alt+↑)`}
                  onClick={() => moveTurn(turn, -1)}
                >
                  ↑
                </LineButton>
                <LineButton
                  label={`Move turn ${turn + 1} down (Alt+↓)`}
                  onClick={() => moveTurn(turn, 1)}
                >
                  ↓
                </LineButton>
                <LineButton label={`Delete turn ${turn + 1}`} onClick={() => removeTurn(turn)}>
                  ✕
                </LineButton>
              </div>
            </div>
          </li>
        ))}
      </ol>
      <div
        className="chat-box"
        role="presentation"
        onKeyDown={(event) => {
          if (!isSubmitKey(event)) return;
          event.preventDefault();
          addTurn();
        }}
      >
        <TextArea
          label="Next turn"
          placeholder="Type a turn, then press Enter"
          rows={1}
          value={draft}
          onChange={setDraft}
        />
        <button className="button primary" disabled={isFull} onClick={addTurn}>
          Add
        </button>
      </div>
      {isFull && (
        <p className="muted">
          A dialogue can have at most {MAX_TURN_COUNT} turns. Delete one to continue.
        </p>
      )}
    </div>
  );
}

/** Enter submits, except with Shift or during IME composition. */
function isSubmitKey({ key, shiftKey, target, nativeEvent }: KeyboardEvent): boolean {
  const isInTextArea = target instanceof HTMLTextAreaElement;
  return key === "Enter" && isInTextArea && !shiftKey && !nativeEvent.isComposing;
}

function TutorReply(
  props: DialogueResult["turns"][number] & { showsExpectation: boolean },
): ReactNode {
  const { feedback, noVectorReason, showsExpectation } = props;
  if (noVectorReason)
    return <span className="muted">No cosine: {noVectorReasons[noVectorReason]}.</span>;
  if (!feedback) return null;
  const { mark, name, reply, color } = partStyles[feedback.verdict];
  const hasExpectationLabel = showsExpectation && feedback.verdict.startsWith("relevant");
  return (
    <>
      <strong style={{ color }}>
        <span className="chat-mark">{mark}</span> {name}
        {hasExpectationLabel && ` to ${getLetter(feedback.expectation)}`}
      </strong>
      <span className="muted">
        {" · "}{" "}
        {feedback.isMisconception ? "You keep coming back to this. A misconception?" : reply}
      </span>
    </>
  );
}
