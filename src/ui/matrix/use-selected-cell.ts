import type { SelectedCell } from "../../state/field-schemas.ts";
import { useSelection } from "../../state/selection.ts";
import type { StateField } from "../../state/state-field.ts";
import { useStateField } from "../../state/use-state-field.ts";
import type { CellPosition } from "../charts/heat-map.tsx";
import { setInspectorVisible } from "../inspector-slot.tsx";
import type { CellId } from "../../runtime/queries/cells.ts";

export interface MatrixLabels {
  terms: string[];
  documents: string[];
}

/** The last clicked cell. It becomes undefined when the item selection changes. */
export function useSelectedCell(
  field: StateField<SelectedCell>,
): [CellId | undefined, (cell: CellId) => void] {
  const [stored, setStoredCell] = useStateField(field);
  const selection = JSON.stringify(useSelection().at(-1) ?? null);
  function selectCell(cell: CellId): void {
    setStoredCell({ ...cell, selection });
    setInspectorVisible(true);
  }
  return [stored?.selection === selection ? stored : undefined, selectCell];
}

export function getCellPosition(
  labels: MatrixLabels,
  cell: CellId | undefined,
): CellPosition | undefined {
  if (!cell) return undefined;
  const row = labels.terms.indexOf(cell.term);
  const column = labels.documents.indexOf(cell.document);
  return row < 0 || column < 0 ? undefined : { row, column };
}

export function getCellName(labels: MatrixLabels, { row, column }: CellPosition): CellId {
  return { term: labels.terms[row], document: labels.documents[column] };
}
