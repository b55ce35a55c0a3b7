import { useMemo, type ReactElement } from "react";
import { SMALL_CORPUS_DOCUMENT_COUNT } from "../../../engine/methods/dimensions/informative-axes.ts";
import { examples } from "../../../examples/examples.ts";
import type { Item } from "../../../state/schema.ts";
import { useSelection } from "../../../state/selection.ts";
import { useWorkspace } from "../../../state/store.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { useStreamingQuery } from "../../../state/use-streaming-query.ts";
import { NumberField, SegmentedControl } from "../../../ui/controls/fields.tsx";
import { View } from "../../../ui/view.tsx";
import { kindLabels, kindsLabels } from "../../../ui/wording.ts";
import { DEFAULT_LAYOUT_RANGE, isLayoutDefault, mapState } from "../definition.ts";
import { CustomAxisControls, DimensionControls, FindBox, MatchList } from "./controls.tsx";
import { MapFigure } from "./map-figure.tsx";
import "./map.css";
import { MapMathematics } from "./mathematics.tsx";
import { NearestDocuments, NearestTerms } from "./nearest-lists.tsx";
import { MapSummary } from "./summary.tsx";
import { useFacets } from "./use-facets.ts";
import { useLayoutOptions, useNeighborPreservation } from "./use-layout.ts";
import { axesLabels, useMapPlot, type AxesMode } from "./use-map-plot.tsx";

export default function MapView(): ReactElement {
  const { documents } = useSpace();
  const isSmall = documents <= SMALL_CORPUS_DOCUMENT_COUNT;
  const [axes, setAxes] = useAxesMode();
  const isLayout = axes === "neighbours";
  const [kind = "document", setKind] = useStateField(mapState.of);
  const [seed = 1, setSeed] = useStateField(mapState.seed);
  const [showsTerms = true, setShowsTerms] = useStateField(mapState.terms);
  const [showsDocuments = true, setShowsDocuments] = useStateField(mapState.documents);
  const visibleKinds = showsTerms === showsDocuments ? "both" : showsTerms ? "term" : "document";
  const [input, setInput] = useStateField(mapState.query);
  const query = useQueryText(input ?? (isLayout ? "" : undefined));
  const selection = useSelection();
  const facets = useFacets(documents >= DEFAULT_LAYOUT_RANGE.min);

  const nearest = useQuery("map", "findNearest", query === undefined ? undefined : { query });
  const [hasTerms, hasDocuments] = isLayout
    ? [kind === "term", kind === "document"]
    : [visibleKinds !== "document", visibleKinds !== "term"];
  // The query is compared with the first visible item: the selection, or else its nearest neighbor.
  const targets = [
    ...selection.slice(-1),
    ...(nearest?.documents.slice(0, 1) ?? []).map(({ id }): Item => ({ kind: "document", id })),
    ...(nearest?.terms.slice(0, 1) ?? []).map(({ term }): Item => ({ kind: "term", id: term })),
  ].filter((item) => (item.kind === "term" ? hasTerms : hasDocuments));
  const plot = useMapPlot({ axes, kind, seed, query: nearest?.query, targets });

  const allPoints = plot?.data.points;
  const points = useMemo(() => {
    // A layout has one kind, and the previous layout stays visible until the next arrives.
    if (!allPoints || allPoints.sets.length === 1) return allPoints;
    const sets = allPoints.sets.filter((set) => (set.kind === "term" ? hasTerms : hasDocuments));
    return { ...allPoints, sets };
  }, [allPoints, hasTerms, hasDocuments]);
  const finalPoints = plot?.layoutProgress === undefined ? points : undefined;
  const [preservation, onAspectRatioChange] = useNeighborPreservation(finalPoints, !isLayout);
  // With terms beside documents, the term labels make cluster labels unnecessary.
  const onlyKind = points?.sets.length === 1 ? points.sets[0].kind : undefined;
  const clusteredKind = isLayout ? kind : onlyKind;
  const request = clusteredKind && !isSmall ? { kind: clusteredKind, seed } : undefined;
  const result = useStreamingQuery("map", "streamClusters", request, useLayoutOptions()).latest;
  const isCurrent = result?.modelId === points?.modelId && result?.kind === points?.sets[0]?.kind;
  const clusters = isCurrent ? result : undefined;
  if (!plot || !points || !nearest) return <View />;

  function setVisibleKinds(kinds: typeof visibleKinds): void {
    setShowsTerms(kinds !== "document");
    setShowsDocuments(kinds !== "term");
  }

  return (
    <View
      summary={<MapSummary {...{ plot, nearest, preservation, clusters, isLayout }} />}
      mathematics={<MapMathematics plot={plot} />}
    >
      <div className="map-container">
        <div className="map-toolbar">
          <div className="row map-controls">
            <SegmentedControl
              hideLabel
              label="Axes"
              choices={axesLabels}
              value={axes}
              onChange={setAxes}
            />
            {isLayout ? (
              <SegmentedControl label="Show" choices={kindLabels} value={kind} onChange={setKind} />
            ) : (
              <SegmentedControl
                label="Show"
                choices={kindsLabels}
                value={visibleKinds}
                onChange={setVisibleKinds}
              />
            )}
            <FindBox text={query ?? ""} onChange={setInput} />
            {isLayout && (
              <NumberField commitsOnBlur label="Seed" min={1} value={seed} onChange={setSeed} />
            )}
          </div>
          <div className="row map-controls map-second-row">
            {axes === "dimensions" && plot.axes === axes && <DimensionControls {...plot.data} />}
            {plot.axes === "own" && <CustomAxisControls {...plot.data} />}
            <MatchList {...{ input, nearest }} />
            {plot.layoutProgress !== undefined && (
              <span className="muted">
                Computing…{" "}
                <progress aria-label="Computing the t-SNE embedding" value={plot.layoutProgress} />
              </span>
            )}
          </div>
        </div>
      </div>
      <div className="map-container">
        <div className={`map-layout ${isSmall ? "has-side-list" : ""}`}>
          <MapFigure
            {...{ points, nearest, facets, clusters, isSmall, onAspectRatioChange }}
            {...{ plot, preservation }}
          />
          {!(isLayout && nearest.query.trim() === "") && <NearestDocuments {...nearest} />}
          <NearestTerms {...nearest} />
        </div>
      </div>
    </View>
  );
}

/** The default depends on the corpus size, but a URL with a dimension implies "dimensions". */
function useAxesMode(): [AxesMode, (axes: AxesMode) => void] {
  const { documents } = useSpace();
  const [axes, setAxes] = useStateField(mapState.axes);
  const hasDimensionOption = useWorkspace(
    ({ options }) => mapState.x.key in options || mapState.y.key in options,
  );
  const defaultsToLayout = isLayoutDefault(documents) && !hasDimensionOption;
  return [axes ?? (defaultsToLayout ? "neighbours" : "dimensions"), setAxes];
}

/** Returns the typed text, or else the example's query, or else one generated from the corpus. */
function useQueryText(input: string | undefined): string | undefined {
  const source = useWorkspace((workspace) => workspace.source);
  const explicitQuery =
    input ?? (source.kind === "example" ? examples[source.example].query : undefined);
  const request = explicitQuery === undefined ? {} : undefined;
  const defaultQuery = useQuery("map", "getDefaultMapQuery", request, { dependsOn: "model" });
  return explicitQuery ?? defaultQuery;
}
