import { useEffect, type ReactElement } from "react";
import { runQuery } from "../../../runtime/client.ts";
import { useSelectedDocuments } from "../../../state/selection.ts";
import { useSpace } from "../../../state/use-space.ts";
import { setStateField, useStateField } from "../../../state/use-state-field.ts";
import { SegmentedControl, TextField } from "../../../ui/controls/fields.tsx";
import { formatCount } from "../../../ui/format.ts";
import { DocumentChip } from "../../../ui/text/chips.tsx";
import { View } from "../../../ui/view.tsx";
import { searchState } from "../definition.ts";
import { useDocumentsMode } from "./documents-mode.tsx";
import { useEvaluateMode } from "./evaluate-mode.tsx";
import { useFilterMode } from "./filter-mode.tsx";
import "./search.css";
import { useTermsMode } from "./terms-mode.tsx";
import { useSearch, type SearchControl } from "./use-search.ts";

const modeLabels = {
  documents: "Documents",
  terms: "Terms",
  filter: "Filter new texts",
  evaluate: "Evaluate",
};

export default function SearchView(): ReactElement {
  const [mode = "documents", setMode] = useStateField(searchState.mode);
  const search = useSearch();
  const getSearchFor = (targetMode: typeof mode): typeof search =>
    mode === targetMode ? search : undefined;
  // Modes are hooks rather than components, so that the mode switch keeps the focus.
  const parts = {
    documents: useDocumentsMode(getSearchFor("documents")),
    terms: useTermsMode(getSearchFor("terms")),
    filter: useFilterMode(mode === "filter"),
    evaluate: useEvaluateMode(mode === "evaluate", (text) => {
      search?.setText(text);
      setMode("documents");
    }),
  }[mode];
  return (
    <View summary={parts.summary} mathematics={parts.mathematics}>
      <SegmentedControl
        label="Mode"
        hideLabel
        choices={modeLabels}
        value={mode}
        onChange={setMode}
      />
      {search && (mode === "documents" || mode === "terms") && <QueryBox search={search} />}
      {parts.children}
    </View>
  );
}

const MAX_QUERY_DOCUMENT_COUNT = 200;
const MAX_LISTED_IDS = 8;
/** Each k needs its own warm-up, which would slow a dragged slider without this delay. */
const WARM_UP_DELAY_MS = 300;

/** The query: a typed text, or the documents from "More like these". */
function QueryBox({ search }: { search: SearchControl }): ReactElement {
  const space = useSpace();
  const selected = useSelectedDocuments();
  const { text, like } = search.query;
  const setLike = (ids: string[]): void => setStateField(searchState.like, ids);
  useEffect(() => {
    // The warm-up is only an optimization, so an error from a released space is ignored.
    const startWarmUp = (): void =>
      void runQuery(space, "search", "warmUpBaselines", {}).catch(() => undefined);
    const timer = setTimeout(startWarmUp, WARM_UP_DELAY_MS);
    return () => clearTimeout(timer);
  }, [space]);
  return (
    <div className="row search-query">
      {like.length === 0 ? (
        <TextField label="Search by meaning" value={text} onChange={search.setText} />
      ) : (
        <p className="row text-box">
          <span className="muted">More like</span>
          {like.slice(0, MAX_LISTED_IDS).map((id) => (
            <DocumentChip key={id} id={id} />
          ))}
          {like.length > MAX_LISTED_IDS && (
            <span>and {formatCount(like.length - MAX_LISTED_IDS)} more</span>
          )}
          <button className="button small" onClick={() => setLike([])}>
            Back to the typed query
          </button>
        </p>
      )}
      <button
        className="button"
        disabled={selected.length === 0}
        title="Select documents first. Shift-click selects several."
        onClick={() => setLike(selected.slice(0, MAX_QUERY_DOCUMENT_COUNT))}
      >
        More like {selected.length === 1 ? "this" : "these"}
        {selected.length > MAX_QUERY_DOCUMENT_COUNT
          ? ` (the first ${MAX_QUERY_DOCUMENT_COUNT})`
          : selected.length > 1 && ` ${selected.length}`}
      </button>
    </div>
  );
}
