import { useEffect, useState, type ReactElement } from "react";
import type { MatrixKind } from "../../../engine/methods/matrix/cells.ts";
import { resolveWeighting } from "../../../engine/weighting/schemes.ts";
import { runQuery } from "../../../runtime/client.ts";
import type { Item } from "../../../state/schema.ts";
import { includesItem, selectItem, setSelection, useSelection } from "../../../state/selection.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { SegmentedControl, Select, TextField } from "../../../ui/controls/fields.tsx";
import { downloadFile } from "../../../ui/download.ts";
import { formatCount, formatFixed, formatPercent, pluralize } from "../../../ui/format.ts";
import { Formula, toTexNumber } from "../../../ui/formula.tsx";
import { CellPanel } from "../../../ui/matrix/cell-panel.tsx";
import { getDecimalCount } from "../../../ui/matrix/cell-style.ts";
import { useSelectedCell } from "../../../ui/matrix/use-selected-cell.ts";
import { Chip, DocumentChip, TermChip } from "../../../ui/text/chips.tsx";
import { View } from "../../../ui/view.tsx";
import { globalWeightLabels, localWeightLabels } from "../../../ui/wording.ts";
import { DEFAULT_EXCERPT_SIZE, EXCERPT_SIZES, matrixState } from "../definition.ts";
import type { MatrixExcerpt, MatrixOrder } from "../queries/index.ts";
import { MatrixFigures } from "./matrix-figures.tsx";
import "./matrix.css";

/** Only the last items of a selection are added to the excerpt. */
const MAX_REQUESTED_ITEMS = 4;
/** A corpus with at most this many terms and documents is displayed in full by default. */
const MAX_SMALL_CORPUS_SIZE = 200;

const ORDER_LABELS: Record<MatrixOrder, string> = {
  topic: "Topic",
  appearance: "First occurrence",
  weight: "Weight",
  alphabet: "Name",
};

export default function MatrixView(): ReactElement {
  const space = useSpace();
  const longerSide = Math.max(space.terms, space.documents);
  const isSmall = longerSide <= MAX_SMALL_CORPUS_SIZE;
  const sizes = EXCERPT_SIZES.filter(
    (_, index) => index === 0 || EXCERPT_SIZES[index - 1] < longerSide,
  );
  const [kind = "counts", setKind] = useStateField(matrixState.show);
  const [order = isSmall ? "appearance" : "topic", setOrder] = useStateField(matrixState.order);
  const defaultSize = isSmall ? MAX_SMALL_CORPUS_SIZE : DEFAULT_EXCERPT_SIZE;
  const [size = defaultSize, setSize] = useStateField(matrixState.size);
  const [excerpt, added, removeAdded] = useExcerpt(size, order);
  const [selectedCell, setSelectedCell] = useSelectedCell(matrixState.cell);
  const hasSelection = useSelection().length > 0;
  if (!excerpt) return <View />;

  const cell = selectedCell ?? (hasSelection ? undefined : excerpt.maxImputedCell);
  return (
    <View
      summary={<MatrixSummary excerpt={excerpt} />}
      mathematics={<MatrixMathematics excerpt={excerpt} />}
    >
      <div className="row matrix-controls">
        <SegmentedControl
          label="Show"
          hideLabel
          choices={STAGE_LABELS}
          value={kind}
          onChange={setKind}
        />
        <Select label="Sort by" choices={ORDER_LABELS} value={order} onChange={setOrder} />
        <ItemSearch />
      </div>
      <MatrixFigures
        key={`${size} ${order}`}
        {...{ excerpt, kind, cell }}
        onSelect={setSelectedCell}
      />
      <div className="row">
        {sizes.length > 1 && (
          <Select
            label="Rows and columns"
            choices={sizes.map((option) => [
              String(option),
              option < longerSide ? String(option) : "All",
            ])}
            value={String(Math.min(size, sizes.at(-1)!))}
            onChange={(value) => setSize(Number(value))}
          />
        )}
        {added.length > 0 && (
          <button className="button" onClick={removeAdded}>
            Remove added items
          </button>
        )}
        {!excerpt.isWhole && <SaveNonzeroCellsButton count={excerpt.size.nonzeroCount} />}
      </div>
      <CellPanel name={cell} />
    </View>
  );
}

/** Added items outlast the selection; otherwise clicking in an added row would remove it. */
function useExcerpt(
  size: number,
  order: MatrixOrder,
): [excerpt: MatrixExcerpt | undefined, added: Item[], removeAdded: () => void] {
  const selection = useSelection();
  const [storedItems = [], setStoredItems] = useStateField(matrixState.added);
  const newItems = selection
    .slice(-MAX_REQUESTED_ITEMS)
    .filter((item) => !includesItem(storedItems, item));
  const requestedItems = [...storedItems, ...newItems];
  const excerpt = useQuery("matrix", "getMatrixExcerpt", { size, order, requestedItems });
  const added = excerpt?.sections.flatMap((section) => section.addedFor ?? []);
  useEffect(() => {
    if (added) setStoredItems(added.length > 0 ? added : undefined);
    // oxlint-disable-next-line react/exhaustive-deps -- by value, so that moving k stores nothing
  }, [JSON.stringify(added)]);
  const removeAdded = (): void => {
    setSelection([]);
    setStoredItems(undefined);
  };
  return [excerpt, added ?? [], removeAdded];
}

/** Searches all terms and documents. Selecting a match adds it to the excerpt. */
function ItemSearch(): ReactElement {
  const space = useSpace();
  const [text, setText] = useState("");
  const request = text.trim() ? { text } : undefined;
  const matches = useQuery("terms", "findItems", request, { dependsOn: "model" });

  // Run the query again, because `matches` may be stale by one keystroke.
  async function selectFirst(): Promise<void> {
    const [first] = request ? await runQuery(space, "terms", "findItems", request) : [];
    if (first) selectItem(first);
  }

  return (
    <>
      <form
        role="search"
        onSubmit={(event) => {
          event.preventDefault();
          void selectFirst();
        }}
      >
        <TextField label="Find a term or document" value={text} onChange={setText} />
      </form>
      {matches && (
        <p className="row matches" role="group" aria-label="Matches">
          {matches.map((item) => (
            <Chip key={`${item.kind} ${item.id}`} item={item} />
          ))}
          {matches.length === 0 && <span className="muted">No term or document id matches.</span>}
        </p>
      )}
    </>
  );
}

/** Exports the count and weight of every non-zero cell of the whole matrix, one per CSV row. */
function SaveNonzeroCellsButton({ count }: { count: number }): ReactElement {
  const space = useSpace();
  const [isSaving, setSaving] = useState(false);
  const [errorMessage, setErrorMessage] = useState<string>();

  function saveCsv(): void {
    const chunks: string[] = [];
    const options = {
      signal: new AbortController().signal,
      onUpdate: (csv: string) => chunks.push(csv),
    };
    setSaving(true);
    setErrorMessage(undefined);
    runQuery(space, "matrix", "streamNonzeroCells", {}, options)
      .then(() => downloadFile("filled-cells.csv", new Blob(chunks, { type: "text/csv" })))
      .catch((error: Error) => setErrorMessage(error.message))
      .finally(() => setSaving(false));
  }

  return (
    <>
      <button className="button" disabled={isSaving} onClick={saveCsv}>
        {isSaving ? "Saving…" : `Save all ${pluralize(count, "non-zero cell")} as CSV`}
      </button>
      {errorMessage && <p role="alert">The file could not be saved. {errorMessage}</p>}
    </>
  );
}

const STAGE_LABELS: Record<MatrixKind, string> = {
  counts: "Counts",
  weighted: "Weighted",
  rebuilt: "Rank-k reconstruction",
  difference: "Residual",
};

function MatrixSummary({ excerpt }: { excerpt: MatrixExcerpt }): ReactElement {
  const { size, maxImputedCell: cell, k, isWhole } = excerpt;
  const emptyCell = isWhole ? "empty cell" : "empty cell shown here";
  const cellCount = size.terms * size.documents;
  return (
    <>
      {pluralize(size.terms, "term")} by {pluralize(size.documents, "document")} make{" "}
      {pluralize(cellCount, "cell")}, and{" "}
      {size.nonzeroCount === cellCount ? (
        "none is empty."
      ) : (
        <>
          <strong>{formatPercent(1 - size.nonzeroCount / cellCount)}</strong> of them are empty. In
          the rank-{k} reconstruction,{" "}
          {cell ? (
            <>
              the {emptyCell} with the largest value is <TermChip term={cell.term} /> in{" "}
              <DocumentChip id={cell.document} />, at{" "}
              <strong>{formatFixed(cell.value, getDecimalCount(cell.value))}</strong>.
            </>
          ) : (
            `no ${emptyCell} has an appreciable positive value.`
          )}
        </>
      )}
    </>
  );
}

function MatrixMathematics({ excerpt }: { excerpt: MatrixExcerpt }): ReactElement {
  const { size, k, isWhole } = excerpt;
  const { local, global, unitLength } = resolveWeighting(useSpace().settings.weighting);
  const [m, n] = [size.terms, size.documents].map((count) => toTexNumber(formatCount(count)));
  return (
    <>
      <p>
        The count of term <var>i</var> in document <var>j</var> gets a local weight (
        {localWeightLabels[local]}) and the term’s global weight ({globalWeightLabels[global]}).
        {unitLength &&
          " Each column is then normalised to unit length, which Eq. 7 of Hu et al. omits. Otherwise a few long documents would dominate the first dimensions."}
      </p>
      <Formula
        tex={String.raw`A_{ij} = L(\mathrm{tf}_{ij}) \times G(i) ${unitLength ? String.raw`\times s_j` : ""} \qquad A \text{ is } ${m} \times ${n}`}
      />
      <p>
        The rank-{k} reconstruction uses {pluralize(k, "dimension")} of A = U Σ Vᵀ. A term gains
        weight in documents similar to those that contain it, and a cell can become negative. The
        method, word vector normalisation and length correction have no effect on it. Click a cell
        to see these sums with its own numbers.
      </p>
      <Formula
        tex={String.raw`(A_{${k}})_{ij} = \sum_{x=1}^{${k}} U_{ix}\,\sigma_x\,V_{jx} \qquad \text{residual} = A - A_{${k}}`}
      />
      {!isWhole && (
        <p>
          The excerpt takes groups of high-weight terms that are similar in the leading dimensions,
          and for each group the documents that use them most. It is chosen to show structure, so it
          is far denser than the matrix as a whole.
        </p>
      )}
    </>
  );
}
