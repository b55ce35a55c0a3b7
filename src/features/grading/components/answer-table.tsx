import { descending, sort } from "d3";
import type { ReactElement } from "react";
import type { Table } from "../../../formats/export/csv.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { Select } from "../../../ui/controls/fields.tsx";
import { formatCosine, formatCount } from "../../../ui/format.ts";
import { DataTable, SaveCsvButton, type Column } from "../../../ui/table/data-table.tsx";
import { gradingState } from "../definition.ts";
import type { AnswerRow } from "../queries/index.ts";
import { AnswerHeading, formatGrade, isPartCovered, type AnswerProps } from "./answer-display.tsx";

const PAGE_SIZE = 12;
const sortLabels = {
  ungraded: "Ungraded first",
  given: "As given",
  cosine: "Highest cosine",
  error: "Largest error",
};

export function AnswerTable(
  props: AnswerProps & { getFullTable: () => Promise<Table> },
): ReactElement {
  const { results, selected, onSelect, method, formatPredicted, threshold, getFullTable } = props;
  const [order = "ungraded", setOrder] = useStateField(gradingState.order);

  const sortKeys: Record<typeof order, (row: AnswerRow) => number> = {
    ungraded: ({ grade }) => Number(grade === undefined),
    given: () => 0,
    cosine: ({ cosine }) => cosine ?? -2,
    error: ({ grade, predicted: { [method]: prediction } }) =>
      grade === undefined || prediction === undefined ? -1 : Math.abs(grade - prediction),
  };
  const rows = sort(results.rows, (a, b) => descending(sortKeys[order](a), sortKeys[order](b)));
  const hasGrades = rows.some(({ grade }) => grade !== undefined);
  const formatCoveredParts = ({ parts, partVerdicts }: AnswerRow): string =>
    `${parts.filter((cosine, part) => isPartCovered(cosine, partVerdicts[part], threshold)).length} of ${parts.length}`;
  const hasModel = !results.noModelReason;
  const createColumn = (header: string, cell: (row: AnswerRow) => string): Column<AnswerRow> => ({
    header,
    cell,
    isNumeric: true,
  });
  return (
    <section className="card card-stack" aria-label="All answers">
      <div className="row">
        <h2 className="grading-title">All answers</h2>
        <Select label="Order" choices={sortLabels} value={order} onChange={setOrder} />
        <SaveCsvButton fileName="grading.csv" getTable={getFullTable} />
      </div>
      <DataTable
        className="all-answers"
        rows={rows}
        paging={{ pageSize: PAGE_SIZE, resetKey: [order, rows.length] }}
        columns={[
          {
            header: "Answer",
            className: "answer-column",
            cell: (row) => (
              <AnswerHeading
                {...row}
                isSelected={row.index === selected.index}
                onSelect={onSelect}
              />
            ),
          },
          hasGrades && createColumn("Grade", ({ grade }) => formatGrade(grade, results.scale)),
          hasGrades && createColumn("Predicted", (row) => formatPredicted(row.predicted[method])),
          hasModel && createColumn("Cosine", ({ cosine }) => formatCosine(cosine)),
          hasModel && createColumn("Parts", formatCoveredParts),
          createColumn("Words", ({ words }) => formatCount(words)),
        ]}
      />
    </section>
  );
}
