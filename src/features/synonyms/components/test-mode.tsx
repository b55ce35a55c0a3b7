import { useState, type ReactElement, type ReactNode } from "react";
import { testMethods } from "../../../engine/methods/synonyms/synonym-test.ts";
import { isSignificant } from "../../../engine/statistics/significance.ts";
import type { ExampleId } from "../../../examples/examples.ts";
import { exampleQuestions } from "../../../examples/synonyms.ts";
import type { Table } from "../../../formats/export/csv.ts";
import { runQuery } from "../../../runtime/client.ts";
import { useWorkspace } from "../../../state/store.ts";
import { useSpace } from "../../../state/use-space.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { DataField } from "../../../ui/controls/data-field.tsx";
import { Checkbox } from "../../../ui/controls/fields.tsx";
import { ExampleSource } from "../../../ui/example-group.tsx";
import { formatCount, formatPercent, formatPValue, pluralize } from "../../../ui/format.ts";
import { DataTable, type Column } from "../../../ui/table/data-table.tsx";
import { usePageOffset } from "../../../ui/table/pager.tsx";
import type { ViewProps } from "../../../ui/view.tsx";
import { ignoreReasons } from "../../../ui/wording.ts";
import { synonymsState } from "../definition.ts";
import type { QuestionRow, StudentAnswers, TestOverview } from "../queries/synonym-test.ts";
import { AccuracyAcrossKFigure, AccuracyFigure } from "./accuracy-figures.tsx";
import { TestMathematics } from "./mathematics.tsx";
import { describeInputError, useLastValidQuery, useModeInput } from "./mode-input.ts";
import { QuestionCard } from "./question-card.tsx";
import { formatCredit, methodNames, noPositionReasons, WordChip } from "./words.tsx";

const PAGE_SIZE = 10;
const EXAMPLE_QUESTIONS: Partial<Record<ExampleId, string>> = {
  "nine-titles": exampleQuestions.nineTitles,
  cosmonauts: exampleQuestions.cosmonauts,
  "general-english": exampleQuestions.general,
};

export function useSynonymTestMode(isActive: boolean): ViewProps {
  const space = useSpace();
  const exampleId = useWorkspace(({ source }) => source.kind === "example" && source.example);
  const exampleSpace = exampleId && exampleId in EXAMPLE_QUESTIONS ? exampleId : "general-english";
  const example = EXAMPLE_QUESTIONS[exampleSpace]!;
  const group = useModeInput("test", synonymsState.questions, example, exampleSpace);
  const data = group.fields.text;
  const [answers = {}, setAnswers] = useStateField(synonymsState.answers);
  const [questionNumber = 1, setQuestionNumber] = useStateField(synonymsState.question);
  const [isRevealingAll = false, setRevealingAll] = useStateField(synonymsState.reveal);
  const text = isActive ? data.value : undefined;
  const [offset, setOffset] = usePageOffset([space.id, text]);
  const rows: [number, number] = [offset, offset + PAGE_SIZE];
  const request = text === undefined ? undefined : { text, answers };
  const [test, errorMessage] = useLastValidQuery(
    "getTestOverview",
    request && { ...request, questionIndex: questionNumber - 1, rows },
  );
  const [curve] = useLastValidQuery("getAccuracyCurve", text);
  const [isEditing, setEditing] = useState(false);
  const [card, setCard] = useState<HTMLElement | null>(null);
  if (!request || !(test ?? errorMessage)) return {};

  const isRevealed = ({ id }: { id: string }): boolean => isRevealingAll || id in answers;
  const question = test?.currentQuestion;
  const getTable = (): Promise<Table> => runQuery(space, "synonyms", "getTestTable", request);
  function clearAnswers(): void {
    setAnswers(undefined);
    setQuestionNumber(undefined);
  }
  function openQuestion(index: number): void {
    setQuestionNumber(index + 1);
    card?.focus();
  }
  return {
    summary: errorMessage ? (
      describeInputError("questions", errorMessage, Boolean(test))
    ) : (
      <SynonymTestSummary test={test!} />
    ),
    mathematics: test && (
      <TestMathematics
        test={test}
        question={question && isRevealed(question) ? question : undefined}
      />
    ),
    children: (
      <>
        <ExampleSource group={group} prompt="Enter or open your questions below.">
          Its questions were written for this project, and their keys and scores are model-labelled.
        </ExampleSource>
        {exampleId === "general-english" && (
          <p className="synonyms-caption muted">
            General English is built from WordNet’s sets of synonyms, so synonyms share a document
            here. That favours all three methods.
          </p>
        )}
        {test && question && (
          <QuestionCard
            ref={setCard}
            test={test}
            question={question}
            userChoice={answers[question.id]}
            isRevealed={isRevealed(question)}
            onAnswer={(choice) => setAnswers({ ...answers, [question.id]: choice })}
            onMove={(questionIndex) => setQuestionNumber(questionIndex + 1)}
          />
        )}
        {test?.accuracy.lsa && (
          <div className="columns">
            <AccuracyFigure test={test} />
            <AccuracyAcrossKFigure test={test} curve={curve ?? []} />
          </div>
        )}
        <ul className="synonyms-caption muted">
          {test && listRemarks(test).map((remark) => <li key={remark}>{remark}</li>)}
        </ul>
        <details
          className="card synonyms-editor"
          open={isEditing || errorMessage !== undefined || !question}
          onToggle={(event) => setEditing(event.currentTarget.open)}
        >
          <summary>
            Edit the questions or open your own <span className="muted">· shows the keys</span>
          </summary>
          <DataField
            label="Questions"
            data={data}
            errorMessage={errorMessage}
            rows={8}
            hint="One question per line: the word, its choices, then the key again. Or put * before the key."
          />
        </details>
        {test && test.counts.all > 0 && (
          <section className="card card-stack synonyms-stack" aria-label="All questions">
            <div className="row synonyms-header">
              <h2>All questions</h2>
              <Checkbox
                label="Show every answer"
                value={isRevealingAll}
                onChange={(isChecked) => setRevealingAll(isChecked || undefined)}
              />
            </div>
            <DataTable
              className="synonyms-list"
              columns={getQuestionColumns(test, answers, isRevealed, openQuestion)}
              rows={test.page}
              page={{
                offset,
                pageSize: PAGE_SIZE,
                total: test.counts.answerable,
                onChange: setOffset,
              }}
              csv={errorMessage ? undefined : { fileName: "synonym-test.csv", getTable }}
              footer={
                Object.keys(answers).length > 0 && (
                  <button className="button small" onClick={clearAnswers}>
                    Clear my answers
                  </button>
                )
              }
            />
          </section>
        )}
      </>
    ),
  };
}

function getQuestionColumns(
  test: TestOverview,
  answers: StudentAnswers,
  isRevealed: (row: QuestionRow) => boolean,
  onOpen: (index: number) => void,
): Column<QuestionRow>[] {
  const methods = testMethods.filter((method) => method !== "near" || !test.noPositions);
  const renderKey = ({ key, choices }: QuestionRow): ReactNode =>
    key === undefined ? "none" : <WordChip word={choices[key]} />;
  const createAnswerColumn = (
    header: string,
    getPicks: (row: QuestionRow) => number[] | undefined,
  ): Column<QuestionRow> => ({
    header,
    cell: (row) => isRevealed(row) && <AnswerLabel row={row} picks={getPicks(row)} />,
  });
  return [
    {
      header: "Question",
      cell: ({ index }) => (
        <button
          className="button small number"
          aria-label={`Open question ${index + 1}`}
          aria-pressed={index === test.currentQuestion?.index}
          onClick={() => onOpen(index)}
        >
          {index + 1}
        </button>
      ),
    },
    { header: "Word", cell: ({ word }) => <WordChip word={word} /> },
    {
      header: "Key",
      cell: (row) =>
        isRevealed(row) ? renderKey(row) : <span className="muted">not answered yet</span>,
    },
    createAnswerColumn("You", ({ id, choices }) =>
      answers[id] in choices ? [answers[id]] : undefined,
    ),
    ...methods.map((method) =>
      createAnswerColumn(methodNames[method], ({ picks }) => picks[method]),
    ),
  ];
}

function AnswerLabel({ row, picks }: { row: QuestionRow; picks?: number[] }): ReactElement {
  if (picks?.length !== 1)
    return <span className="muted">{picks ? `${picks.length} tied` : "–"}</span>;
  const outcome = picks[0] === row.key ? "correct" : "incorrect";
  return (
    <>
      {row.key !== undefined && (
        <span role="img" aria-label={outcome} className={`synonyms-${outcome}`}>
          {outcome === "correct" ? "✓ " : "✗ "}
        </span>
      )}
      <WordChip word={row.choices[picks[0]]} />
    </>
  );
}

const MAX_LISTED_WORDS = 5;

function SynonymTestSummary({ test }: { test: TestOverview }): ReactNode {
  const { k, counts, currentQuestion, accuracy, guessingPValue = 1 } = test;
  const { lsa, pmi, near } = accuracy;
  const excludedCount = counts.all - counts.answerable;
  if (lsa && pmi) {
    return (
      <>
        At k = {k}, LSA gets{" "}
        <strong>
          {formatCredit(lsa.credit)} of {formatCount(lsa.questions)}
        </strong>{" "}
        correct ({formatPercent(lsa.share)}), {!isSignificant(guessingPValue) && "not "}
        significantly above the {formatPercent(lsa.chance)} expected from guessing (binomial test,{" "}
        {formatPValue(guessingPValue)}). PMI gets <strong>{formatPercent(pmi.share)}</strong> by
        document
        {near && (
          <>
            {" "}
            and <strong>{formatPercent(near.share)}</strong> within ten words
          </>
        )}
        .
        {excludedCount > 0 &&
          ` Excluded because of an unknown word: ${pluralize(excludedCount, "question")}.`}
      </>
    );
  }
  if (counts.all === 0) return "There is no question yet.";
  return currentQuestion
    ? "No question that can be answered has a key, so none is scored."
    : "Every question has a word outside the vocabulary, so none is answered.";
}

/** Describes the method comparisons, and the methods and questions that were not scored. */
function listRemarks({ comparisons, noPositions, counts, unknown }: TestOverview): string[] {
  const remarks = comparisons.map(({ method, isLsaAhead, pValue }) => {
    const outcome = isSignificant(pValue)
      ? `LSA is significantly ${isLsaAhead ? "more" : "less"} accurate than ${methodNames[method]}`
      : `LSA and ${methodNames[method]} do not differ significantly`;
    return `${outcome} (McNemar’s test, ${formatPValue(pValue)}).`;
  });
  if (noPositions) remarks.push(noPositionReasons[noPositions]);
  if (counts.answerable < counts.all) {
    const reasons = unknown.map(({ word, reason }) => `“${word}” is ${ignoreReasons[reason]}`);
    const suffix = reasons.splice(MAX_LISTED_WORDS).length > 0 ? " The CSV lists the others." : "";
    remarks.push(
      `${pluralize(counts.all - counts.answerable, "question")} of ${formatCount(counts.all)} excluded from scoring: ${reasons.join("; ")}.${suffix}`,
    );
  }
  if (counts.withoutKey > 0) {
    remarks.push(
      `${pluralize(counts.withoutKey, "question")} without a key, answered but not scored.`,
    );
  }
  return remarks;
}
