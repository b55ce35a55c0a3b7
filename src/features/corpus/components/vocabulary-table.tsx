import type { ReactElement } from "react";
import type { VocabularyOrder, VocabularyRow } from "../../../runtime/queries/vocabulary.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { excludeItems } from "../../../state/workspaces.ts";
import { Select, TextField } from "../../../ui/controls/fields.tsx";
import { capitalize, formatCount, formatFixed } from "../../../ui/format.ts";
import { DataTable, type Column } from "../../../ui/table/data-table.tsx";
import { Pager } from "../../../ui/table/pager.tsx";
import { TermChip } from "../../../ui/text/chips.tsx";
import { useExport } from "../../../ui/use-export.tsx";
import { ignoreReasons } from "../../../ui/wording.ts";
import { corpusState } from "../definition.ts";
import { formatTotal } from "./describe-counts.ts";

const PAGE_SIZE = 50;

const COLUMNS: Column<VocabularyRow, VocabularyOrder>[] = [
  {
    header: "Word",
    sortKey: "word",
    cell: ({ form, words = [] }) => (
      <>
        <TermChip term={form} />{" "}
        {words.length > 1 && <bdi className="muted">{words.join(", ")}</bdi>}
      </>
    ),
  },
  { header: "Count", sortKey: "count", isNumeric: true, cell: ({ total }) => formatTotal(total) },
  {
    header: "Documents",
    sortKey: "documents",
    isNumeric: true,
    cell: ({ documents }) => formatCount(documents),
  },
  {
    header: "Weight",
    sortKey: "weight",
    isNumeric: true,
    cell: ({ weight }) => weight !== undefined && formatFixed(weight, 3),
  },
  {
    header: <span className="visually-hidden">Retained or dropped</span>,
    className: "word-status",
    cell: ({ form, reason }) =>
      reason ? (
        capitalize(ignoreReasons[reason])
      ) : (
        <button
          className="button small quiet"
          aria-label={`Exclude ${form}`}
          onClick={() => excludeItems([{ kind: "term", id: form }])}
        >
          Exclude
        </button>
      ),
  },
];

export function VocabularyTable(): ReactElement {
  const [searchText = "", setSearchText] = useStateField(corpusState.findWord);
  const [show = "terms", setShow] = useStateField(corpusState.words);
  const [order = "count", setOrder] = useStateField(corpusState.order);
  const [isReversed = false, setReversed] = useStateField(corpusState.reversed);
  const [offset = 0, setOffset] = useStateField(corpusState.firstWord);
  const request = { find: searchText, show, order, isReversed, offset, count: PAGE_SIZE };
  const page = useQuery("vocabulary", "getVocabularyPage", request, { dependsOn: "model" });
  const { save, isWriting, status } = useExport();

  function sortBy(column: VocabularyOrder): void {
    setReversed((column === order && !isReversed) || undefined);
    setOrder(column);
    setOffset(undefined);
  }

  return (
    <section className="card card-stack vocabulary" aria-label="Vocabulary">
      <header className="row">
        <h2>Vocabulary</h2>
        <Select
          label="Words shown"
          hideLabel
          choices={{ terms: "Terms", dropped: "Dropped words", all: "All words" }}
          value={show}
          onChange={(value) => {
            setShow(value);
            setOffset(undefined);
          }}
        />
        <TextField
          label="Find in the vocabulary"
          value={searchText}
          onChange={(text) => {
            setSearchText(text);
            setOffset(undefined);
          }}
        />
        <button
          className="button small quiet"
          disabled={isWriting}
          onClick={() => save({ format: "vocabulary" }, "vocabulary")}
        >
          Save as CSV
        </button>
        {status}
      </header>
      {page && <Pager {...page} pageSize={PAGE_SIZE} onChange={setOffset} />}
      <DataTable
        columns={COLUMNS}
        rows={page?.rows ?? []}
        getRowClassName={({ reason }) => reason && "dropped-word"}
        sorting={{ key: order, isDescending: (order === "word") === isReversed, onSort: sortBy }}
      />
      {page?.total === 0 && <p className="muted">No such word is listed.</p>}
    </section>
  );
}
