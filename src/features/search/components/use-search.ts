import type { FrequencyFilter } from "../../../engine/methods/search/nearest-terms.ts";
import { examples } from "../../../examples/examples.ts";
import { useWorkspace } from "../../../state/store.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { searchState } from "../definition.ts";
import type { SearchQuery } from "../queries/results.ts";

export interface SearchControl {
  query: SearchQuery;
  setText: (text: string) => void;
  filter: FrequencyFilter;
}

/** From this corpus size, rare terms are excluded from the nearest terms by default. */
const MIN_FILTERED_DOCUMENT_COUNT = 1000;
const DEFAULT_MIN_DOCUMENTS = 5;

/** Returns `undefined` until the default query is available. */
export function useSearch(): SearchControl | undefined {
  const { documents } = useSpace();
  const source = useWorkspace((workspace) => workspace.source);
  const exampleQuery = source.kind === "example" ? examples[source.example].query : undefined;
  const generatedQuery = useQuery("search", "getDefaultQuery", exampleQuery ? undefined : {}, {
    dependsOn: "model",
  });
  const [text, setText] = useStateField(searchState.query);
  const [like = [], setLike] = useStateField(searchState.like);
  const [minDocuments] = useStateField(searchState.min);
  const [maxDocuments] = useStateField(searchState.max);
  const defaultQuery = exampleQuery ?? generatedQuery;
  if (defaultQuery === undefined) return undefined;
  const defaultMin = documents < MIN_FILTERED_DOCUMENT_COUNT ? 1 : DEFAULT_MIN_DOCUMENTS;
  return {
    query: { text: text ?? defaultQuery, like },
    setText(next) {
      setText(next);
      if (like.length > 0) setLike(undefined);
    },
    filter: { minDocuments: minDocuments ?? defaultMin, maxDocuments },
  };
}
