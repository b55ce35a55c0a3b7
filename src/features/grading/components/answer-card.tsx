import type { ReactElement, ReactNode } from "react";
import type { PartMatch } from "../../../engine/methods/grading/parts.ts";
import { Card } from "../../../ui/card.tsx";
import { formatCosine, formatFixed, formatList } from "../../../ui/format.ts";
import { DataTable } from "../../../ui/table/data-table.tsx";
import { BaselineNote } from "../../../ui/text/baseline-notes.tsx";
import { MarkedText } from "../../../ui/text/marked-text.tsx";
import { noVectorReasons } from "../../../ui/wording.ts";
import type { Perturbation } from "../queries/index.ts";
import {
  AnswerHeading,
  formatGrade,
  isPartCovered,
  methodSources,
  NO_BETTER_THAN_MEAN,
  type AnswerProps,
} from "./answer-display.tsx";

/** The selected answer's scores, part matches and nearest neighbors. */
export function AnswerCard(props: AnswerProps): ReactElement {
  const { results, selected, onSelect, formatPredicted, threshold } = props;
  const { name, grade, marked, cosine, modelScore, noVectorReason, nearest } = selected;
  const predictions = (["model", "nearest"] as const)
    .filter((method) => selected.predicted[method] !== undefined)
    .map(
      (method) =>
        `${formatPredicted(selected.predicted[method])} from ${methodSources[method]}${results.agreement[method]?.isBetterThanMean === false ? ` (${NO_BETTER_THAN_MEAN})` : ""}`,
    );
  const isCovered = (match?: PartMatch): boolean =>
    isPartCovered(match?.cosine, match?.verdict, threshold);
  function describeMatch(match?: PartMatch): ReactNode {
    if (isCovered(match))
      return (
        <>
          Covered by “<bdi>{match!.text}</bdi>”
        </>
      );
    const reachesThreshold = isPartCovered(match?.cosine, undefined, threshold);
    return reachesThreshold ? "Not covered: the cosine is not above chance" : "Not covered";
  }
  return (
    <section className="card card-stack grading-answer" aria-label="The selected answer">
      <h2>
        Answer <bdi>{name}</bdi>
        <span className="muted">
          {" "}
          · {grade === undefined ? "not graded" : `graded ${formatGrade(grade, results.scale)}`}
        </span>
      </h2>
      <p>
        <MarkedText marked={marked} />
      </p>
      <p>
        {noVectorReason && `No cosine: ${noVectorReasons[noVectorReason]}. `}
        {predictions.length > 0 && `Predicted: ${formatList(predictions)}. `}
        {cosine !== undefined && (
          <>
            Its cosine with the model answer is <strong>{formatFixed(cosine)}</strong>.{" "}
            <BaselineNote score={modelScore} />
          </>
        )}
      </p>
      {cosine !== undefined && (
        <DataTable
          rows={selected.parts}
          columns={[
            {
              header: "Part of the model answer",
              cell: (match, index) => (
                <>
                  <bdi>{results.parts[index]}</bdi>
                  <small className="muted">{describeMatch(match)}</small>
                </>
              ),
            },
            {
              header: "Cosine",
              isNumeric: true,
              cell: (match) => {
                const text = formatCosine(match?.cosine);
                return isCovered(match) ? <strong>{text}</strong> : text;
              },
            },
          ]}
        />
      )}
      {nearest.length > 0 && (
        <DataTable
          rows={nearest}
          columns={[
            {
              header: "Nearest graded answers",
              className: "answer-column",
              cell: (row) => <AnswerHeading {...row} onSelect={onSelect} />,
            },
            {
              header: "Grade",
              isNumeric: true,
              cell: (row) => formatGrade(row.grade, results.scale),
            },
            { header: "Cosine", isNumeric: true, cell: (row) => formatFixed(row.cosine) },
          ]}
        />
      )}
    </section>
  );
}

const perturbationLabels: Record<Perturbation, string> = {
  written: "As written",
  shuffled: "Its words shuffled",
  keywords: "Only its keywords",
  stuffed: "Replaced by the model answer’s keywords",
};

/** Scores perturbations of the selected answer that destroy its meaning. */
export function PerturbationsCard(props: AnswerProps & { onShuffle: () => void }): ReactElement {
  const { selected, formatPredicted, onShuffle } = props;
  // The word count method is skipped: it is not LSA, and it does change for a keyword list.
  const methods =
    props.method === "nearest" ? (["nearest"] as const) : (["model", "nearest"] as const);
  const method = methods.find((candidate) => selected.predicted[candidate] !== undefined);
  const hasCosine = selected.cosine !== undefined;
  return (
    <Card title="Perturbation test" className="grading-answer">
      <p>
        LSA sums word vectors and ignores word order and grammar, so it cannot distinguish an answer
        from a list of the right keywords. Read the answers before you rely on a predicted grade.
      </p>
      <DataTable
        rows={selected.perturbations}
        columns={[
          {
            header: (
              <>
                Answer <bdi>{selected.name}</bdi>
              </>
            ),
            cell: ({ kind, text }) => (
              <>
                {perturbationLabels[kind]}
                <small className="muted" dir="auto">
                  {text}
                </small>
              </>
            ),
          },
          hasCosine && {
            header: "Cosine",
            isNumeric: true,
            cell: ({ cosine }) => <strong>{formatCosine(cosine, 3)}</strong>,
          },
          method && {
            header: "Predicted",
            isNumeric: true,
            cell: ({ predicted }) => <strong>{formatPredicted(predicted[method])}</strong>,
          },
        ]}
      />
      <div className="row">
        <button className="button small" onClick={onShuffle}>
          Shuffle again
        </button>
      </div>
    </Card>
  );
}
