import type { ReactElement } from "react";
import { MAX_REVIEWERS } from "../../../engine/methods/people/paper-scores.ts";
import type { PeopleOptions } from "../../../engine/methods/people/profiles.ts";
import { isSignificant } from "../../../engine/statistics/significance.ts";
import type { Table } from "../../../formats/export/csv.ts";
import { runQuery } from "../../../runtime/client.ts";
import { useInputQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { NumberField } from "../../../ui/controls/fields.tsx";
import { formatCosine, formatCount, formatPValue, pluralize } from "../../../ui/format.ts";
import { DataTable, SaveCsvButton, type Column } from "../../../ui/table/data-table.tsx";
import { Pager, usePageOffset } from "../../../ui/table/pager.tsx";
import { DocumentChip } from "../../../ui/text/chips.tsx";
import { Notice, type ViewProps } from "../../../ui/view.tsx";
import { noVectorReasons } from "../../../ui/wording.ts";
import { peopleState } from "../definition.ts";
import type { AssignmentPage } from "../queries/assignment.ts";
import { AssignmentFigure, LoadFigure, MeanCosineFigure } from "./assignment-figures.tsx";
import { ReviewersMathematics } from "./mathematics.tsx";
import { formatPersonCount, PersonChip } from "./person.tsx";
import { usePapers } from "./use-papers.tsx";

const PAGE_SIZE = 12;

export function useReviewersMode(people: PeopleOptions | undefined): ViewProps {
  const space = useSpace();
  const { source, renderControls } = usePapers();
  const [perPaper, setPerPaper] = useStateField(peopleState.each);
  const [load, setLoad] = useStateField(peopleState.load);
  const [pool, setPool] = useStateField(peopleState.pool);
  const [offset, setOffset] = usePageOffset(source);
  const request = people && source && { people, source, pool, limits: { perPaper, load } };
  const { result, inputError } = useInputQuery(
    "people",
    "getAssignment",
    request && { ...request, offset, count: PAGE_SIZE },
  );
  if (!request || !(result ?? inputError)) {
    const summary = !source && "Enter the papers to review, or choose documents of the corpus.";
    return { summary, children: <>{renderControls()}</> };
  }
  const { assignment, infeasibility, columns } = result ?? {};
  const loadAssignmentTable = (): Promise<Table> =>
    runQuery(space, "people", "getAssignmentTable", request);
  return {
    summary: assignment ? (
      <AssignmentSummary assignment={assignment} />
    ) : (
      (infeasibility?.message ?? `Nothing can be assigned. ${inputError}`)
    ),
    mathematics: assignment && <ReviewersMathematics assignment={assignment} />,
    children: (
      <>
        {renderControls(columns, inputError)}
        <div className="row">
          <NumberField
            label="Reviewers per paper"
            min={1}
            placeholder={String(assignment?.perPaper ?? "auto")}
            value={perPaper}
            onChange={setPerPaper}
          />
          <NumberField
            label="Maximum load"
            min={1}
            placeholder={String(assignment?.load ?? "auto")}
            value={load}
            onChange={setLoad}
          />
          <NumberField
            label="Reviewer pool size"
            min={1}
            max={MAX_REVIEWERS}
            placeholder={String(assignment?.counts.reviewers ?? "all")}
            value={pool}
            onChange={setPool}
          />
          {infeasibility?.remedies.map(({ label, change }) => (
            <button
              key={label}
              className="button primary"
              onClick={() => (change.load ? setLoad(change.load) : setPerPaper(change.perPaper))}
            >
              {label}
            </button>
          ))}
        </div>
        {columns?.selected.authors === "" && (
          <Notice>
            <p>No author column is selected, so someone may be assigned their own paper.</p>
          </Notice>
        )}
        {assignment && (
          <>
            <UnresolvedPapers {...assignment} />
            <AssignmentFigure assignment={assignment} getFullTable={loadAssignmentTable} />
            <div className="row">
              <Pager
                offset={assignment.offset}
                pageSize={PAGE_SIZE}
                total={assignment.counts.papers}
                onChange={setOffset}
              />
              <SaveCsvButton fileName="assignment.csv" getTable={loadAssignmentTable} />
            </div>
            <div className="card">
              <DataTable
                className="people-assignment"
                label="Reviewers for each paper"
                columns={getPaperColumns(assignment.areDocuments)}
                rows={assignment.page}
              />
            </div>
            <div className="columns">
              <MeanCosineFigure {...assignment} />
              <LoadFigure
                assignment={assignment}
                getFullTable={() => runQuery(space, "people", "getLoadTable", request)}
              />
            </div>
          </>
        )}
      </>
    ),
  };
}

function AssignmentSummary({ assignment }: { assignment: AssignmentPage }): ReactElement {
  const { counts, perPaper, load, meanCosine, profilePValue } = assignment;
  const unassignedCount = counts.papers - counts.assigned;
  return (
    <>
      {pluralize(counts.assigned, "paper")} {counts.assigned === 1 ? "gets" : "each get"}{" "}
      {pluralize(perPaper, "reviewer")} out of {formatPersonCount(counts.reviewers)}, with at most{" "}
      {pluralize(load, "paper")} per reviewer
      {counts.resolved === counts.assigned && " and nobody reviewing their own"}
      {unassignedCount > 0 &&
        `; ${unassignedCount} more ${unassignedCount === 1 ? "has no vector and gets" : "have no vector and get"} none`}
      . The mean cosine is <strong>{formatCosine(meanCosine.assigned)}</strong>, the maximum that
      these limits allow; random reviewers would give {formatCosine(meanCosine.random)}.
      {profilePValue === undefined
        ? " The maximum exceeds that even on random data, and too few people have two documents for a significance test."
        : !isSignificant(profilePValue) &&
          ` The gain may be noise: these people differ no more than with shuffled authors (split-half permutation test, ${formatPValue(profilePValue)}).`}
      {counts.resolved < counts.assigned && (
        <>
          {" "}
          Self-review is ruled out for{" "}
          {counts.resolved === 0 ? "none" : formatCount(counts.resolved)} of the papers;{" "}
          <strong>check the {formatCount(counts.assigned - counts.resolved)} listed below</strong>.
        </>
      )}
    </>
  );
}

function getPaperColumns(areDocuments: boolean): Column<AssignmentPage["page"][number]>[] {
  return [
    {
      header: "Paper",
      cell: ({ id }) => (areDocuments ? <DocumentChip id={id} /> : <bdi className="own">{id}</bdi>),
    },
    {
      header: "Reviewers",
      cell: ({ reviewers, whyNoVector }) =>
        whyNoVector ? (
          <span className="muted">No cosine: {noVectorReasons[whyNoVector]}.</span>
        ) : (
          <ul className="row">
            {reviewers.map(({ name, cosine }) => (
              <li key={name}>
                <PersonChip name={name} /> <span className="muted">{formatCosine(cosine)}</span>
              </li>
            ))}
          </ul>
        ),
    },
    {
      header: "Excluded as possible authors",
      className: "muted",
      cell: ({ barred }) => barred.join("; ") || "nobody",
    },
  ];
}

/** Lists the papers for which self-review cannot be excluded. */
function UnresolvedPapers({ unresolved, counts }: AssignmentPage): ReactElement | null {
  const paperCount = counts.assigned - counts.resolved;
  if (paperCount === 0) return null;
  return (
    <section className="card card-stack" aria-label="Unresolved authors">
      <h2>{pluralize(paperCount, "paper")} with unresolved authors</h2>
      <p className="muted">
        These names have no certain match in the corpus. If one is a reviewer under another name,
        write it as the corpus does.
      </p>
      <ul className="people-scroll">
        {unresolved.map(({ id, authors }, index) => (
          <li key={index}>
            <bdi className="own">{id}</bdi>: <bdi>{authors.join("; ") || "no authors given"}</bdi>
          </li>
        ))}
        {paperCount > unresolved.length && (
          <li>The CSV file lists {formatCount(paperCount - unresolved.length)} more.</li>
        )}
      </ul>
    </section>
  );
}
