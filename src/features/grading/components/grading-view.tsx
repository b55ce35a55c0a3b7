import { max } from "d3";
import { memo, useCallback, useEffect, useRef, type ReactElement } from "react";
import { DEFAULT_SEED } from "../../../engine/baselines/samplers.ts";
import {
  DEFAULT_NEIGHBOR_COUNT,
  gradingMethods,
  type GradingMethod,
} from "../../../engine/methods/grading/grading.ts";
import { rainAnswerTable, rainModel, rainQuestion } from "../../../examples/rain-answers.ts";
import type { Table } from "../../../formats/export/csv.ts";
import type { AnswerColumns } from "../../../formats/read-answers.ts";
import { runQuery } from "../../../runtime/client.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { ColumnSelect, DataField } from "../../../ui/controls/data-field.tsx";
import { NumberField, SegmentedControl } from "../../../ui/controls/fields.tsx";
import {
  ExampleSource,
  defineTextField,
  useExampleGroup,
  type ExampleGroup,
} from "../../../ui/example-group.tsx";
import { formatCount, formatFixed, pluralize } from "../../../ui/format.ts";
import { GeneralEnglishNotice } from "../../../ui/general-english-notice.tsx";
import { View } from "../../../ui/view.tsx";
import { noVectorReasons } from "../../../ui/wording.ts";
import { MAX_NEIGHBOR_COUNT, gradingState } from "../definition.ts";
import type { GradingRequest, GradingResult } from "../queries/index.ts";
import { AnswerCard, PerturbationsCard } from "./answer-card.tsx";
import { formatGrade, gradingMethodNames } from "./answer-display.tsx";
import { AnswerTable } from "./answer-table.tsx";
import { GradingSummary } from "./grading-summary.tsx";
import { GradingMathematics } from "./mathematics.tsx";
import { PartCoverageFigure } from "./part-coverage-figure.tsx";
import { AgreementFigure, GradeScatterFigure } from "./prediction-figures.tsx";
import "./grading.css";

export default function GradingView(): ReactElement {
  const group = useExampleGroup({
    space: "general-english",
    fields: {
      model: defineTextField(gradingState.model, rainModel),
      answers: defineTextField(gradingState.answers, rainAnswerTable),
    },
    dependentFields: [gradingState.columns],
  });
  const { model, answers } = group.fields;
  const [columns = {}, setColumns] = useStateField(gradingState.columns);
  const [neighborCount = DEFAULT_NEIGHBOR_COUNT] = useStateField(gradingState.neighbours);
  const [selectedIndex] = useStateField(gradingState.answer);
  const [seed = DEFAULT_SEED] = useStateField(gradingState.seed);
  const request = {
    model: model.value!,
    answers: answers.value!,
    columns: answers.isEdited ? columns : {},
    neighborCount,
  };
  const results = useQuery("grading", "getGradingResult", { ...request, selectedIndex, seed });
  const getFullTable = useFullTable(request);
  if (!results) return <View />;

  const { selected } = results;
  return (
    <View
      summary={<GradingSummary {...results} />}
      mathematics={selected && <GradingMathematics results={results} selected={selected} />}
    >
      <GeneralEnglishNotice
        view="grading"
        isEdited={group.origin === "user" && !group.isEmpty}
        coverage={results.knownWordFraction}
      />
      <InputsCard
        {...{ group, results }}
        onColumnsChange={(change) =>
          setColumns({ ...results.roles, ...change, among: results.columns })
        }
      />
      <GradingResults results={results} getFullTable={getFullTable} />
    </View>
  );
}

/** Returns a stable callback that queries the CSV table for the latest `request`. */
function useFullTable(request: GradingRequest): () => Promise<Table> {
  const space = useSpace();
  const requestRef = useRef(request);
  useEffect(() => void (requestRef.current = request));
  return useCallback(
    () => runQuery(space, "grading", "getGradeTable", requestRef.current),
    [space],
  );
}

const DEFAULT_THRESHOLD = 0.5;

interface ResultsProps {
  results: GradingResult;
  getFullTable: () => Promise<Table>;
}

/** Memoized, so that it renders on each query result and not on each keystroke. */
const GradingResults = memo(function GradingResults({ results, getFullTable }: ResultsProps) {
  const [requestedMethod, setMethod] = useStateField(gradingState.method);
  const [neighborCount = DEFAULT_NEIGHBOR_COUNT, setNeighborCount] = useStateField(
    gradingState.neighbours,
  );
  const [threshold = DEFAULT_THRESHOLD, setThreshold] = useStateField(gradingState.threshold);
  const [, onSelect] = useStateField(gradingState.answer);
  const [seed = DEFAULT_SEED, setSeed] = useStateField(gradingState.seed);
  const { rows, selected, scale, compared, noModelReason } = results;
  if (!selected) return null;
  const availableMethods = gradingMethods.filter((candidate) =>
    rows.some((row) => row.predicted[candidate] !== undefined),
  );
  const method =
    availableMethods.find((candidate) => candidate === requestedMethod) ??
    availableMethods[0] ??
    "model";
  // Fixed decimals distinguish a prediction from a given grade.
  const decimals = (max(rows, ({ grade }) => grade) ?? 0) <= 2 ? 2 : 1;
  function formatPredicted(grade?: number): string {
    if (grade === undefined) return "none";
    return scale.kind === "points" ? formatFixed(grade, decimals) : formatGrade(grade, scale);
  }
  const answerProps = { results, selected, onSelect, method, formatPredicted, threshold };
  return (
    <>
      {availableMethods.length > 0 && (
        <div className="row">
          <SegmentedControl
            label="Predict from"
            choices={availableMethods.map((name): [GradingMethod, string] => [
              name,
              gradingMethodNames[name],
            ])}
            value={method}
            onChange={setMethod}
          />
          {method === "nearest" && (
            <NumberField
              label="Neighbours"
              min={1}
              max={MAX_NEIGHBOR_COUNT}
              value={neighborCount}
              onChange={setNeighborCount}
            />
          )}
        </div>
      )}
      <div className="columns">
        {(compared.length > 0 || !noModelReason) && <GradeScatterFigure {...answerProps} />}
        {compared.length > 0 && <AgreementFigure {...answerProps} />}
      </div>
      {!noModelReason && <PartCoverageFigure {...answerProps} onThresholdChange={setThreshold} />}
      <div className="columns">
        <AnswerCard {...answerProps} />
        {!selected.noVectorReason && (
          <PerturbationsCard {...answerProps} onShuffle={() => setSeed(seed + 1)} />
        )}
      </div>
      <AnswerTable {...answerProps} getFullTable={getFullTable} />
    </>
  );
});

interface InputsCardProps {
  group: ExampleGroup<{ model: string; answers: string }>;
  results: GradingResult;
  onColumnsChange: (change: Partial<AnswerColumns>) => void;
}

function InputsCard({ group, results, onColumnsChange }: InputsCardProps): ReactElement {
  const { model, answers } = group.fields;
  const { rows, columns, roles, errorMessage, noModelReason } = results;
  const gradedCount = rows.filter(({ grade }) => grade !== undefined).length;
  const noVectorCount = rows.filter(({ hasVector }) => !hasVector).length;
  const counts = [
    `${pluralize(rows.length, "answer")}, ${gradedCount > 0 ? formatCount(gradedCount) : "none"} graded`,
  ];
  if (noVectorCount > 0) counts.push(`${formatCount(noVectorCount)} with no vector`);
  const renderColumnPicker = (role: keyof AnswerColumns, label: string): ReactElement => (
    <ColumnSelect
      label={label}
      columns={columns}
      optional={role !== "answer"}
      value={roles[role]}
      onChange={(column) => onColumnsChange({ [role]: column })}
    />
  );
  return (
    <section className="card card-stack" aria-label="The model answer and the answers">
      <div className="columns grading-inputs">
        <div className="card-stack">
          <h2>
            Model answer
            {group.origin !== "user" && <span className="muted"> · {rainQuestion}</span>}
          </h2>
          <DataField
            prose
            label="Model answer"
            rows={5}
            data={model}
            errorMessage={
              noModelReason && noModelReason !== "empty"
                ? `No cosine: ${noVectorReasons[noModelReason]}.`
                : undefined
            }
            hint="Each sentence is a part to cover."
          />
        </div>
        <div className="card-stack">
          <h2>Answers{rows.length > 0 && <span className="muted"> · {counts.join(", ")}</span>}</h2>
          <DataField
            label="Answers and grades"
            rows={5}
            data={answers}
            errorMessage={errorMessage}
            hint={gradedCount === 0 && "Enter one answer per line, as in “7 | The answer’s text”."}
          >
            {answers.isEdited && columns.length > 1 && (
              <>
                {renderColumnPicker("answer", "Answer column")}
                {renderColumnPicker("grade", "Grade column")}
                {columns.length > 2 && renderColumnPicker("name", "Name column")}
              </>
            )}
          </DataField>
        </div>
      </div>
      <ExampleSource group={group} prompt="Use words that this corpus contains.">
        A language model wrote it, and its grades are model-labelled.
      </ExampleSource>
    </section>
  );
}
