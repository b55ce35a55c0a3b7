import { useRef, type ReactElement, type Ref } from "react";
import { testMethods, type TestMethod } from "../../../engine/methods/synonyms/synonym-test.ts";
import {
  formatCosine,
  formatCount,
  formatFixed,
  formatList,
  pluralize,
} from "../../../ui/format.ts";
import { DataTable, type Column } from "../../../ui/table/data-table.tsx";
import { describeListBaseline } from "../../../ui/text/baseline-notes.tsx";
import type { QuestionDetails, TestOverview } from "../queries/synonym-test.ts";
import type { Word } from "../queries/words.ts";
import { CooccurrenceText, formatCredit, methodNames, WordChip } from "./words.tsx";

interface QuestionCardProps {
  ref: Ref<HTMLElement>;
  test: TestOverview;
  question: QuestionDetails;
  /** Index of the user's choice, or −1 if revealed without answering. */
  userChoice?: number;
  /** Whether the key and the methods' answers are visible. */
  isRevealed: boolean;
  onAnswer: (choice: number) => void;
  onMove: (questionIndex: number) => void;
}

const measures: Record<TestMethod, string> = { lsa: "cosine", pmi: "bits", near: "bits" };

export function QuestionCard({ ref, ...props }: QuestionCardProps): ReactElement {
  const { test, question, userChoice, isRevealed, onAnswer, onMove } = props;
  const { index: current, word, choices, key, picks } = question;
  const methods = testMethods.filter((method) => picks[method]);
  const total = test.counts.answerable;
  const nextButton = useRef<HTMLButtonElement>(null);
  function submitAnswer(choice: number): void {
    onAnswer(choice);
    // The pressed button unmounts, which would lose the focus.
    nextButton.current?.focus();
  }
  const renderChoice = (choice: Word, index: number): ReactElement => (
    <>
      {isRevealed ? (
        <WordChip word={choice} />
      ) : (
        <button className="button small" onClick={() => submitAnswer(index)}>
          <bdi>{choice.text}</bdi>
        </button>
      )}
      {isRevealed && index === key && <span className="synonyms-tag">key</span>}
      {index === userChoice && <span className="synonyms-tag own">you</span>}
    </>
  );

  return (
    <section
      ref={ref}
      tabIndex={-1}
      className="card card-stack synonyms-stack"
      aria-label="Question"
    >
      <div className="row synonyms-header">
        <h2 className="synonyms-question">
          Which is nearest in meaning to <WordChip word={word} />?
        </h2>
        <div className="row">
          <span className="muted number">
            {formatCount(current + 1)} of {formatCount(total)}
          </span>
          <button className="button small" onClick={() => onMove((current + total - 1) % total)}>
            Previous
          </button>
          <button
            ref={nextButton}
            className="button small"
            onClick={() => onMove((current + 1) % total)}
          >
            Next
          </button>
        </div>
      </div>
      <DataTable
        className="synonyms-evidence"
        rows={choices}
        columns={[
          { header: isRevealed ? "Choice" : "Your answer", cell: renderChoice },
          ...methods.map((method): Column<Word> => ({
            header: `${methodNames[method]}, ${measures[method]}`,
            cell: (_, choiceIndex) =>
              isRevealed ? (
                <EvidenceCell {...{ method, question, choiceIndex }} />
              ) : (
                <span className="muted" role="img" aria-label="hidden">
                  ?
                </span>
              ),
          })),
        ]}
      />
      <div className="synonyms-feedback" aria-live="polite">
        {isRevealed ? (
          <AnswerFeedback {...props} />
        ) : (
          <p className="row muted">
            Answer first, then see each method’s choice and scores.
            <button className="button small" onClick={() => submitAnswer(-1)}>
              Show the answer
            </button>
          </p>
        )}
      </div>
    </section>
  );
}

function EvidenceCell(props: {
  method: TestMethod;
  question: QuestionDetails;
  choiceIndex: number;
}): ReactElement {
  const { method, question, choiceIndex } = props;
  const { cosine, score, byDocument, near } = question.evidence[choiceIndex];
  const picks = question.picks[method]!;
  const pmiResult = method === "near" ? near! : byDocument;
  const pmiText = pmiResult.pmi === undefined ? "no co-occurrence" : formatFixed(pmiResult.pmi);
  const isSelected = picks.includes(choiceIndex) && picks.length < question.choices.length;
  const detail =
    method === "lsa"
      ? score?.chance && `z = ${formatFixed(score.chance.z, 1)}`
      : pmiResult.hits > 0 && pluralize(pmiResult.hits, "document");
  return (
    <span className={isSelected ? "synonyms-selected" : undefined}>
      <span className={method !== "lsa" && pmiResult.hits === 0 ? "muted" : undefined}>
        {method === "lsa" ? formatCosine(cosine) : pmiText}
      </span>
      {isSelected && <span className="visually-hidden">, chosen</span>}{" "}
      <small className="muted">{detail}</small>
    </span>
  );
}

function AnswerFeedback(props: Omit<QuestionCardProps, "ref">): ReactElement {
  const { test, question, userChoice = -1 } = props;
  const { student } = test;
  const { word, choices, key, picks, evidence } = question;
  const describeOutcome = (selected: number[]): string => {
    if (selected.length === choices.length) return "cannot choose";
    if (selected.length > 1) return `has ${selected.length} choices tied`;
    if (key === undefined) return `chooses “${choices[selected[0]].text}”`;
    return selected[0] === key ? "is right" : `is wrong with “${choices[selected[0]].text}”`;
  };
  const methods = testMethods.filter((method) => picks[method]);
  const describeCredit = (method: TestMethod): string =>
    `${methodNames[method]} has ${formatCredit(student!.methodCredits[method]!)}`;
  const evidenceIndex = key ?? picks.lsa![0];
  const { excerpt } = evidence[evidenceIndex];
  const scores = evidence.map(({ score }) => score);
  return (
    <>
      <p>
        {userChoice >= 0 && key !== undefined && (
          <strong className="own">
            {userChoice === key ? "You are right. " : "You are wrong. "}
          </strong>
        )}
        {methods
          .map((method) => `${methodNames[method]} ${describeOutcome(picks[method]!)}`)
          .join("; ")}
        .{" "}
        {student && (
          <span className="muted">
            You have {student.credit} of {student.questions}; on the same questions{" "}
            {formatList(methods.map(describeCredit))}.
          </span>
        )}
      </p>
      <p>
        <WordChip word={word} /> and <WordChip word={choices[evidenceIndex]} />{" "}
        {excerpt ? (
          <>
            co-occur in{" "}
            <CooccurrenceText excerpt={excerpt} words={[word, choices[evidenceIndex]]} />
          </>
        ) : (
          "never occur in the same document. PMI is then not defined, whereas LSA compares the contexts in which each occurs."
        )}{" "}
        {scores.some((score) => score?.chance) && (
          <span className="muted">{describeListBaseline(scores)}</span>
        )}
      </p>
    </>
  );
}
