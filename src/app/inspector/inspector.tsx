import { useState, Fragment, type ReactElement, type ReactNode } from "react";
import { findPreset } from "../../engine/weighting/schemes.ts";
import { examples } from "../../examples/examples.ts";
import { DroppedWordExplanation } from "../../features/corpus/components/dropped-word-explanation.tsx";
import { runQuery } from "../../runtime/client.ts";
import type {
  TermDetails,
  DocumentDetails,
  ItemNeighbors,
} from "../../runtime/queries/inspector.ts";
import { addAxes } from "../../state/axes.ts";
import type { Item } from "../../state/schema.ts";
import { setSelection, useSelection } from "../../state/selection.ts";
import { useWorkspace, useStore } from "../../state/store.ts";
import { useQuery } from "../../state/use-query.ts";
import { useSpace } from "../../state/use-space.ts";
import { excludeItems, restoreItems } from "../../state/workspaces.ts";
import {
  describeBaseline,
  formatPercentile,
  noBaselineReasons,
} from "../../ui/baseline-wording.ts";
import { Definitions } from "../../ui/definitions/definitions.tsx";
import { capitalize, pluralize, formatCosine, formatFixed, formatNumber } from "../../ui/format.ts";
import { useInspectorSlot, InspectorPanel } from "../../ui/inspector-slot.tsx";
import { Pager } from "../../ui/table/pager.tsx";
import { NeighborBaselineNote } from "../../ui/text/baseline-notes.tsx";
import { Chip, TermChip, DocumentChip, TermChips } from "../../ui/text/chips.tsx";
import { DocumentEditor } from "../../ui/text/document-editor.tsx";
import { MarkedText } from "../../ui/text/marked-text.tsx";
import { methodLabels, presetLabels, noVectorReasons } from "../../ui/wording.ts";
import { UndoBar } from "./undo-controls.tsx";
import "./inspector.css";

const MAX_CHIPS = 12;

const registerSlot = (element: HTMLElement | null): void => useInspectorSlot.setState({ element });

export function Inspector(): ReactElement {
  const workspaceId = useWorkspace(({ id }) => id);
  const selection = useSelection();
  const details = useQuery("inspector", "getItemDetails", selection.at(-1));
  return (
    <aside
      id="inspector"
      tabIndex={-1}
      className="inspector"
      aria-label="Inspector"
      data-has-selection={selection.length > 0}
    >
      <div ref={registerSlot} className="inspector-slot" />
      <div className="inspector-selection">
        {selection.length === 0 ? (
          <CorpusPanel />
        ) : (
          <button className="button small quiet inspector-clear" onClick={() => setSelection([])}>
            Clear
          </button>
        )}
        {selection.length > 1 && <SelectionPanel items={selection} />}
        {details?.kind === "term" && <TermPanel key={details.id} details={details} />}
        {details?.kind === "document" && <DocumentPanel key={details.id} details={details} />}
      </div>
      <UndoBar workspaceId={workspaceId} />
    </aside>
  );
}

function SelectionPanel({ items }: { items: Item[] }): ReactElement {
  const space = useSpace();
  const [comparison] =
    useQuery("inspector", "compareItems", items.length === 2 ? items : undefined) ?? [];
  async function excludeSelection(): Promise<void> {
    excludeItems(await runQuery(space, "inspector", "filterItemsInSpace", items));
  }
  return (
    <section className="inspector-panel" aria-label="Selection">
      <p className="muted">{pluralize(items.length, "item")} selected</p>
      <p className="row">
        {items.slice(-MAX_CHIPS).map((item) => (
          <Chip key={`${item.kind} ${item.id}`} item={item} />
        ))}
      </p>
      {comparison && (
        <dl className="facts">
          <dt>Their cosine</dt>
          <dd>{formatCosine(comparison.cosine, 4)}</dd>
        </dl>
      )}
      {comparison?.chance && (
        <p className="muted">
          {capitalize(comparison.chance.verdict)}: z = {formatFixed(comparison.chance.z, 1)},
          percentile {formatPercentile(comparison.chance.percentile)}.{" "}
          {describeBaseline(comparison.chance)}
        </p>
      )}
      {comparison?.whyNoChance && (
        <p className="muted">{noBaselineReasons[comparison.whyNoChance]}</p>
      )}
      <p>
        <button className="button small" onClick={() => void excludeSelection()}>
          Exclude the selection
        </button>
      </p>
    </section>
  );
}

/** The inspector's content while the selection is empty. */
function CorpusPanel(): ReactElement {
  const title = useWorkspace((workspace) => workspace.title);
  const source = useWorkspace((workspace) => workspace.source);
  const { settings } = useSpace();
  const terms = useQuery("inspector", "getTopWeightedTerms", { limit: 12 }, { dependsOn: "model" });
  const example = source.kind === "example" ? examples[source.example] : undefined;
  const preset = findPreset(settings.weighting);
  return (
    <InspectorPanel kind="Corpus" title={title}>
      <p>{example?.description ?? "Your own text. It stays on this machine."}</p>
      <dl className="facts">
        <dt>Weighting</dt>
        <dd>{preset ? presetLabels[preset] : "Custom"}</dd>
        <dt>Vectors</dt>
        <dd>{methodLabels[settings.method]}</dd>
      </dl>
      <h3>Terms with the highest weight</h3>
      <p className="row term-cloud">{terms && <TermChips terms={terms} />}</p>
      <p className="muted">
        Click a term or a document anywhere to inspect it. Shift-click a second one for their
        cosine.
      </p>
      {example && <small className="muted">{example.credit}.</small>}
      <Definitions />
    </InspectorPanel>
  );
}

const PAGE_SIZE = 4;

function TermPanel({ details }: { details: TermDetails }): ReactElement {
  const { id, total, documentFrequency, reason, weight, neighbors } = details;
  const wordStatus = useQuery("vocabulary", "getWordStatus", reason && { word: id }, {
    dependsOn: "model",
  });
  return (
    <InspectorPanel
      kind={reason ? "Dropped word" : "Term"}
      title={<bdi style={{ color: reason ? undefined : "var(--term)" }}>{id}</bdi>}
    >
      {total > 0 && (
        <p className="muted">
          {pluralize(total, "time")} in {pluralize(documentFrequency, "document")}
          {weight !== undefined && ` · weight\u00a0${formatNumber(weight)}`}
        </p>
      )}
      <p className="row">
        {wordStatus?.word === id && <DroppedWordExplanation status={wordStatus} subject="It" />}
        {!reason && <UseAsAxisButton item={{ kind: "term", id }} />}
        {!reason && (
          <button className="button small" onClick={() => excludeItems([{ kind: "term", id }])}>
            Exclude this term
          </button>
        )}
      </p>
      {neighbors && (
        <NeighborLists item={{ kind: "term", id }} neighbors={neighbors}>
          <Occurrences term={id} />
        </NeighborLists>
      )}
      <Definitions />
    </InspectorPanel>
  );
}

function Occurrences({ term }: { term: string }): ReactElement | null {
  const [offset, setOffset] = useState(0);
  const parameters = { term, offset, count: PAGE_SIZE };
  const page = useQuery("inspector", "getOccurrences", parameters, { dependsOn: "model" });
  if (!page) return null;
  return (
    <>
      <h3>Found in</h3>
      <ul className="passages" aria-label="Found in">
        {page.rows.map((document) => (
          <li key={document.id}>
            <DocumentChip id={document.id} /> <MarkedText marked={document.annotated} isPlain />
          </li>
        ))}
      </ul>
      <Pager offset={page.offset} total={page.total} pageSize={PAGE_SIZE} onChange={setOffset} />
    </>
  );
}

function DocumentPanel({ details }: { details: DocumentDetails }): ReactElement {
  const { id, found: content } = details;
  const { isEditable } = useSpace();
  const [isEditing, setEditing] = useState(false);
  const item = { kind: "document", id } as const;
  const excludeDocument = (): void => excludeItems([item]);
  const isExcluded = useWorkspace(({ edits }) => edits.excluded.includes(id));
  return (
    <InspectorPanel kind="Document" title={<bdi style={{ color: "var(--document)" }}>{id}</bdi>}>
      {!content && (
        <p className="row">
          It is no longer in the corpus.
          {isExcluded && (
            <button className="button small" onClick={() => restoreItems([item])}>
              Restore it
            </button>
          )}
        </p>
      )}
      {content && (
        <>
          {isEditing ? (
            <DocumentEditor id={id} />
          ) : (
            // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls
            <p className="full-text" tabIndex={0}>
              <MarkedText marked={content.annotated} isPlain />
              {content.rest}
            </p>
          )}
          <div className="row">
            <span className="muted">{pluralize(content.termCount, "term")}</span>
            {(isEditable || isEditing) && (
              <button className="button small" onClick={() => setEditing(!isEditing)}>
                {isEditing ? "Done" : "Edit"}
              </button>
            )}
            <UseAsAxisButton item={item} />
            <button className="button small" disabled={isExcluded} onClick={excludeDocument}>
              Exclude this document
            </button>
          </div>
          <dl className="facts">
            {Object.entries(content.metadata).map(([field, value]) => (
              <Fragment key={field}>
                <dt>{field}</dt>
                <dd>{value}</dd>
              </Fragment>
            ))}
          </dl>
          <NeighborLists item={item} neighbors={content.neighbors} />
        </>
      )}
    </InspectorPanel>
  );
}

interface ListProps {
  item: Item;
  neighbors: ItemNeighbors;
}

/** Lists the neighbors of `item`'s own kind, then `children`, then those of the other kind. */
function NeighborLists({ children, ...props }: ListProps & { children?: ReactNode }): ReactElement {
  const { noVectorReason } = props.neighbors;
  const [PrimaryList, SecondaryList] =
    props.item.kind === "term"
      ? [NearestTerms, NearestDocuments]
      : [NearestDocuments, NearestTerms];
  return (
    <>
      {noVectorReason && <p>No cosine: {noVectorReasons[noVectorReason]}.</p>}
      <PrimaryList {...props} />
      {children}
      <SecondaryList {...props} />
    </>
  );
}

function NearestDocuments({ item, neighbors: { documents } }: ListProps): ReactElement | null {
  if (documents.length === 0) return null;
  const others = documents.map(({ id }): Item => ({ kind: "document", id }));
  return (
    <>
      <h3>Nearest documents</h3>
      <ol className="passages" aria-label="Nearest documents">
        {documents.map(({ id, cosine, excerpt }) => (
          <li key={id}>
            <span className="number cosine">{formatCosine(cosine)}</span>
            <DocumentChip id={id} /> <bdi>{excerpt}</bdi>
          </li>
        ))}
      </ol>
      <NeighborBaselineNote item={item} others={others} />
    </>
  );
}

function NearestTerms({ item, neighbors: { terms } }: ListProps): ReactElement | null {
  const method = methodLabels[useSpace().querySettings.method].toLowerCase();
  if (terms.length === 0) return null;
  const others = terms.map(({ term }): Item => ({ kind: "term", id: term }));
  return (
    <>
      <h3>
        Nearest terms <span className="muted">· {method}</span>
      </h3>
      <ol className="nearest-terms" aria-label="Nearest terms">
        {terms.map(({ term, cosine }) => (
          <li key={term}>
            <TermChip term={term} />
            <span className="bar" style={{ width: `${100 * Math.max(0, cosine)}%` }} />
            <span className="number">{formatCosine(cosine)}</span>
          </li>
        ))}
      </ol>
      <NeighborBaselineNote item={item} others={others} />
    </>
  );
}

/** Adds `item` as an axis of the Perspective view, and opens that view. */
function UseAsAxisButton({ item }: { item: Item }): ReactElement {
  const space = useSpace();
  async function addAxis(): Promise<void> {
    await addAxes(space, [{ kind: item.kind, id: item.id }]);
    if (useStore.getState().view !== "perspective") location.hash = "#/perspective";
  }
  return (
    <button className="button small" onClick={() => void addAxis()}>
      Use as an axis
    </button>
  );
}
