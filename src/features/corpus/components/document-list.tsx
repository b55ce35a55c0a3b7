import { useState, type ReactElement } from "react";
import { noEdits } from "../../../runtime/build-config.ts";
import { useIsSelected } from "../../../state/selection.ts";
import { useWorkspace } from "../../../state/store.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { changeBuildConfig, editDocument, excludeItems } from "../../../state/workspaces.ts";
import { Checkbox, TextField } from "../../../ui/controls/fields.tsx";
import { formatList, pluralize } from "../../../ui/format.ts";
import { Pager } from "../../../ui/table/pager.tsx";
import { DocumentChip } from "../../../ui/text/chips.tsx";
import { DocumentEditor } from "../../../ui/text/document-editor.tsx";
import { MarkedText } from "../../../ui/text/marked-text.tsx";
import { corpusState } from "../definition.ts";
import type { DocumentRow } from "../queries/index.ts";

const PAGE_SIZE = 30;

export function DocumentList({ zeroWeightCount }: { zeroWeightCount: number }): ReactElement {
  const space = useSpace();
  const [searchText = "", setSearchText] = useStateField(corpusState.find);
  const [offset = 0, setOffset] = useStateField(corpusState.first);
  const [isFiltered = false, setIsFiltered] = useStateField(corpusState.flagged);
  const [editedId, setEditedId] = useState<string>();
  const isZeroWeightOnly = isFiltered && zeroWeightCount > 0;
  const request = { searchText, isZeroWeightOnly, offset, count: PAGE_SIZE };
  const page = useQuery("corpus", "getDocumentPage", request, { dependsOn: "model" });
  const reservedIds = useWorkspace(({ edits }) => edits.excluded);
  const idRequest = space.isEditable ? { reservedIds } : undefined;
  const newId = useQuery("corpus", "generateDocumentId", idRequest);

  function addDocument(id: string): void {
    editDocument(id, "");
    setEditedId(id);
    setSearchText(undefined);
    setOffset(space.documents);
  }

  return (
    <section className="card card-stack documents" aria-label="Documents">
      <header className="row">
        <h2>Documents</h2>
        <p className="marked" aria-hidden>
          <span className="kept">term</span> · stop word ·{" "}
          <span className="filtered">dropped by another filter</span>
        </p>
        <TextField
          label="Find in the documents"
          value={searchText}
          onChange={(text) => {
            setSearchText(text);
            setOffset(undefined);
          }}
        />
      </header>
      {zeroWeightCount > 0 && (
        <Checkbox
          label={`Show only the ${pluralize(zeroWeightCount, "document")} with zero weight`}
          value={isFiltered}
          onChange={setIsFiltered}
        />
      )}
      {page && <Pager {...page} pageSize={PAGE_SIZE} onChange={setOffset} />}
      {page?.total === 0 && (
        <p className="muted">
          No document {isZeroWeightOnly && "with zero weight "}contains “{searchText}”.
        </p>
      )}
      <ul>
        {page?.rows.map((row) => (
          <DocumentListItem
            key={row.id}
            row={row}
            isEditing={row.id === editedId}
            onEdit={(isEditing) => setEditedId(isEditing ? row.id : undefined)}
          />
        ))}
      </ul>
      <div className="row">
        {newId && (
          <button className="button small" onClick={() => addDocument(newId)}>
            Add a document
          </button>
        )}
        <EditSummary />
      </div>
    </section>
  );
}

interface DocumentListItemProps {
  row: DocumentRow;
  isEditing: boolean;
  onEdit: (isEditing: boolean) => void;
}

function DocumentListItem({ row, isEditing, onEdit }: DocumentListItemProps): ReactElement {
  const { id, marked, metadata, termCount, hasWeight } = row;
  const { isEditable } = useSpace();

  return (
    <li data-selected={useIsSelected({ kind: "document", id })}>
      <DocumentChip id={id} />
      <div>
        <MarkedText marked={marked} />{" "}
        {!hasWeight && (
          <span className="flag">
            {termCount === 0 ? "No terms" : "Zero weight"}: it has no neighbours
          </span>
        )}{" "}
        <small className="muted metadata">{metadata}</small>
        {isEditing && <DocumentEditor id={id} />}
      </div>
      <div className="actions">
        {isEditing && (
          <button className="button small" onClick={() => excludeItems([{ kind: "document", id }])}>
            Exclude
          </button>
        )}
        {(isEditable || isEditing) && (
          <button
            className="button small quiet"
            aria-label={isEditing ? undefined : `Edit ${id}`}
            onClick={() => onEdit(!isEditing)}
          >
            {isEditing ? "Done" : "Edit"}
          </button>
        )}
      </div>
    </li>
  );
}

/** Counts the edited and excluded documents, with a button to restore them. */
function EditSummary(): ReactElement | null {
  const id = useWorkspace((workspace) => workspace.id);
  const { texts, excluded } = useWorkspace((workspace) => workspace.edits);
  const changes = [
    texts.length > 0 && `${pluralize(texts.length, "document")} edited or added`,
    excluded.length > 0 && `${pluralize(excluded.length, "document")} excluded`,
  ].filter((change) => change !== false);
  if (changes.length === 0) return null;
  return (
    <>
      <span className="muted">{formatList(changes)}</span>
      <button className="button small" onClick={() => changeBuildConfig(id, { edits: noEdits })}>
        Restore the original
      </button>
    </>
  );
}
