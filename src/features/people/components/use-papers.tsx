import type { ReactElement } from "react";
import { MAX_PAPERS } from "../../../engine/methods/people/paper-scores.ts";
import { presidentialPapers } from "../../../examples/papers.ts";
import { useSelectedDocuments } from "../../../state/selection.ts";
import { useSpace } from "../../../state/use-space.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { ColumnSelect, DataField } from "../../../ui/controls/data-field.tsx";
import { NumberField, SegmentedControl } from "../../../ui/controls/fields.tsx";
import { defineTextField, ExampleSource, useExampleGroup } from "../../../ui/example-group.tsx";
import { pluralize } from "../../../ui/format.ts";
import { peopleState } from "../definition.ts";
import type { AssignmentResult, PaperSource } from "../queries/assignment.ts";

const DEFAULT_DOCUMENT_COUNT = 100;
const fromLabels = { table: "Pasted or uploaded", corpus: "Documents of the corpus" };
const columnLabels = { title: "Title", authors: "Authors", text: "Text" };

interface Papers {
  /** Undefined while the table is empty. */
  source?: PaperSource;
  renderControls: (table?: AssignmentResult["columns"], errorMessage?: string) => ReactElement;
}

/** Returns the paper source and the controls that edit it. */
export function usePapers(): Papers {
  const maxCount = Math.min(useSpace().documents, MAX_PAPERS);
  const group = useExampleGroup({
    space: "state-of-the-union",
    fields: { papers: defineTextField(peopleState.papers, presidentialPapers) },
    dependentFields: [peopleState.columns],
  });
  const data = group.fields.papers;
  const [from = "table", setFrom] = useStateField(peopleState.from);
  const [count = Math.min(maxCount, DEFAULT_DOCUMENT_COUNT), setCount] = useStateField(
    peopleState.documents,
  );
  const [documentIds = [], setDocumentIds] = useStateField(peopleState.chosen);
  const [columns = {}, setColumns] = useStateField(peopleState.columns);
  const selected = useSelectedDocuments();

  const renderTableControls: Papers["renderControls"] = (table, errorMessage) => (
    <>
      <ExampleSource
        group={group}
        prompt="Paste or open a table with a title, authors and an abstract for each paper."
      >
        A language model wrote these abstracts, and attributed them to presidents.
      </ExampleSource>
      <DataField label="Papers" data={data} rows={4} errorMessage={errorMessage}>
        {table &&
          (["title", "authors", "text"] as const).map((role) => (
            <ColumnSelect
              key={role}
              label={columnLabels[role]}
              columns={table.all}
              value={table.selected[role]}
              optional={role !== "text"}
              onChange={(name) => setColumns({ ...columns, [role]: name })}
            />
          ))}
      </DataField>
    </>
  );
  const corpusControls = (
    <div className="row">
      {documentIds.length > 0 ? (
        <>
          {pluralize(documentIds.length, "selected document")}
          <button className="button small" onClick={() => setDocumentIds(undefined)}>
            Use evenly spaced documents instead
          </button>
        </>
      ) : (
        <NumberField
          label="Documents, evenly spaced"
          min={1}
          max={maxCount}
          value={count}
          onChange={setCount}
        />
      )}
      <button
        className="button small"
        disabled={selected.length === 0}
        title="Select documents first. Shift-click selects several."
        onClick={() => setDocumentIds(selected)}
      >
        Use the selected documents
      </button>
    </div>
  );
  const tableSource = group.isEmpty ? undefined : { table: data.value!, columns };
  return {
    source: from === "corpus" ? { count, selected: documentIds } : tableSource,
    renderControls: (table, errorMessage) => (
      <section className="card card-stack">
        <SegmentedControl
          label="Paper source"
          choices={fromLabels}
          value={from}
          onChange={setFrom}
        />
        {from === "corpus" ? corpusControls : renderTableControls(table, errorMessage)}
      </section>
    ),
  };
}
