import { useMemo, type ReactElement, type ReactNode } from "react";
import { runQuery } from "../../../runtime/client.ts";
import { getNameAt } from "../../../runtime/shared/name-list.ts";
import type { Item } from "../../../state/schema.ts";
import { useIsSelected } from "../../../state/selection.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { excludeItems } from "../../../state/workspaces.ts";
import { formatCount, pluralize } from "../../../ui/format.ts";
import { InspectorPortal } from "../../../ui/inspector-slot.tsx";
import { SaveCsvButton } from "../../../ui/table/data-table.tsx";
import { Pager, usePageOffset } from "../../../ui/table/pager.tsx";
import { DocumentChip, TermChip } from "../../../ui/text/chips.tsx";
import { mapState } from "../definition.ts";
import { KeyedPayload } from "../queries/keyed-payload.ts";
import type { SubsetMask, SubsetSummary } from "../queries/subset.ts";
import { combineFilters } from "./facets.ts";
import { decodeIds, encodeIds } from "./id-runs.ts";
import type { Facets } from "./use-facets.ts";

/** The rows that a lasso or a cluster label selected. They can be too many for the item selection. */
export interface LassoSelection {
  /** 1 for each of its rows in the current build. */
  mask: Uint8Array;
  /** The cluster's key, if a cluster label made the selection. */
  region?: string;
}

export interface SubsetControl {
  lasso?: LassoSelection;
  /** The intersection of the lasso and the filters. Missing if there is neither. */
  subset?: SubsetMask;
  /** An empty mask, as after a click without a drag, clears the selection. */
  setLasso: (lasso: LassoSelection | undefined) => void;
  /** Removes the lasso and, for documents, the filters. */
  clearSubset: () => void;
  /** Excludes the subset from the corpus, then clears it. */
  excludeSubset: () => void;
}

/** Returns the selected subset of terms or documents, which persists across axes and builds. */
export function useSubset(modelId: number, kind: Item["kind"], facets: Facets): SubsetControl {
  const [stored, setStored] = useStateField(mapState.subset);
  const pointNames = useQuery("map", "getPointNames", {}, { dependsOn: "model" });
  const names = pointNames?.modelId === modelId ? pointNames[kind] : undefined;
  const lasso = useMemo((): LassoSelection | undefined => {
    if (!names || stored?.kind !== kind) return undefined;
    const ids = new Set(decodeIds(stored.ids));
    const mask = new Uint8Array(names.starts.length - 1).map((_, row) =>
      Number(ids.has(getNameAt(names, row))),
    );
    return { mask, region: stored.region };
  }, [stored, names, kind]);
  const activeFilters =
    kind === "document" && facets.modelId === modelId ? facets.activeFilters : undefined;
  const subset = useMemo(() => {
    const mask = activeFilters ? combineFilters(activeFilters, lasso?.mask) : lasso?.mask;
    return mask && new KeyedPayload({ modelId, kind, mask });
  }, [lasso, modelId, kind, activeFilters]);

  const listIds = (mask: Uint8Array): string[] =>
    names ? [...mask.keys()].filter((row) => mask[row]).map((row) => getNameAt(names, row)) : [];

  function clearSubset(): void {
    setStored(undefined);
    if (kind === "document") facets.clearFilters();
  }

  return {
    lasso,
    subset,
    clearSubset,
    setLasso(next) {
      const ids = next ? listIds(next.mask) : [];
      setStored(ids.length > 0 ? { kind, ids: encodeIds(ids), region: next?.region } : undefined);
    },
    excludeSubset() {
      excludeItems(listIds(subset!.content.mask).map((id) => ({ kind, id })));
      clearSubset();
    },
  };
}

const PAGE_SIZE = 4;

/** The subset that passes the lasso and the filters: its distinctive words and its documents. */
export function SubsetPanel(props: SubsetControl & { subset: SubsetMask }): ReactNode {
  const { subset, clearSubset, excludeSubset } = props;
  const space = useSpace();
  const [offset, setOffset] = usePageOffset(subset);
  const request = { subset, offset, count: PAGE_SIZE };
  const summary = useQuery("map", "summarizeSubset", request, { dependsOn: "model" });
  if (!summary) return null;
  const { kind, total, words, passages } = summary;
  const isExcludable = total > 0 && total < (kind === "term" ? space.terms : space.documents);

  return (
    <InspectorPortal
      kind="Selected subset"
      title={<span aria-live="polite">{pluralize(total, kind)}</span>}
    >
      <p className="row">
        {total > 0 && (
          <SaveCsvButton
            fileName={`selected-${kind}s.csv`}
            getTable={() => runQuery(space, "map", "getSubsetTable", subset)}
          />
        )}
        <button className="button small" onClick={clearSubset}>
          Show all
        </button>
        <button className="button small" disabled={!isExcludable} onClick={excludeSubset}>
          Exclude {total === 1 ? "it" : "them"}
        </button>
      </p>
      {kind === "document" && isExcludable && words.length === 0 && (
        <p className="muted">
          No word is significantly more frequent in these documents than in the others.
        </p>
      )}
      {words.length > 0 && (
        <h3>
          {kind === "term" ? "Most frequent terms" : "Distinctive words"}{" "}
          <span className="muted">· document frequency</span>
        </h3>
      )}
      <ul className="row term-cloud" aria-label={kind === "term" ? "Terms" : "Distinctive words"}>
        {words.map(({ term, documents }) => (
          <li key={term}>
            <TermChip term={term} /> <small className="muted">{formatCount(documents)}</small>
          </li>
        ))}
      </ul>
      {passages.length > 0 && <h3>Documents</h3>}
      <ol className="passages" aria-label="Documents in the subset">
        {passages.map((passage) => (
          <Passage key={passage.id} {...passage} />
        ))}
      </ol>
      {kind === "document" && (
        <Pager offset={summary.offset} pageSize={PAGE_SIZE} total={total} onChange={setOffset} />
      )}
    </InspectorPortal>
  );
}

/** Expands when selected, since the inspector's document panel is far below. */
function Passage({ id, excerpt, text }: SubsetSummary["passages"][number]): ReactElement {
  return (
    <li>
      <DocumentChip id={id} /> <bdi>{useIsSelected({ kind: "document", id }) ? text : excerpt}</bdi>
    </li>
  );
}
