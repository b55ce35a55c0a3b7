import { sum } from "d3";
import { useMemo, type ReactElement } from "react";
import { create } from "zustand";
import { runQuery } from "../../../runtime/client.ts";
import type { Points } from "../../../runtime/shared/points.ts";
import type { Item } from "../../../state/schema.ts";
import { useSelection } from "../../../state/selection.ts";
import { useSpace } from "../../../state/use-space.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { Select } from "../../../ui/controls/fields.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { useMagnification } from "../../../ui/magnification.ts";
import type { Styling } from "../../../ui/scatter/layers.ts";
import { computePolygonMask } from "../../../ui/scatter/polygon-mask.ts";
import { MAX_VECTOR_MARKS, Scatter } from "../../../ui/scatter/scatter.tsx";
import type { ZoomControl, ZoomState } from "../../../ui/scatter/use-zoom.ts";
import { mapState } from "../definition.ts";
import type { NearestItems } from "../queries/index.ts";
import type { Clusters, NeighborPreservation } from "../queries/layout.ts";
import { MapCaption } from "./captions.tsx";
import { computeCentroidPaths, listGroupings } from "./centroids.ts";
import { useClusterRegions } from "./cluster-regions.ts";
import { FacetPanel } from "./facet-panel.tsx";
import {
  CentroidPaths,
  createPathLabels,
  NeighborLines,
  samplePaths,
  useNeighborLinks,
} from "./overlays.tsx";
import { SubsetPanel, useSubset } from "./subset-panel.tsx";
import type { Facets } from "./use-facets.ts";
import type { MapPlot } from "./use-map-plot.tsx";

/** In pixels: the plot's minimum height, and the height reserved for the rest of the page. */
const PLOT_HEIGHT = { min: 460, reserved: { axes: 370, layout: 325 } };
/** In presentation mode the whole plot must fit without scrolling. */
const PRESENTATION_PLOT_HEIGHT = { min: 280, reserved: { axes: 272, layout: 290 } };

// Measured outside rendering, where reading `clientHeight` would force a reflow.
const measureWindow = (): number => document.documentElement.clientHeight;
const useWindowHeight = create(measureWindow);
addEventListener("resize", () => useWindowHeight.setState(measureWindow()));

interface MapFigureProps {
  plot: MapPlot;
  /** The visible subset of `plot.data.points`. The lasso selects from the first set. */
  points: Points;
  nearest: NearestItems;
  facets: Facets;
  clusters?: Clusters;
  onAspectRatioChange: (aspectRatio: number) => void;
  isSmall: boolean;
  preservation?: NeighborPreservation;
}

export function MapFigure(props: MapFigureProps): ReactElement {
  const { plot, points, nearest, facets, clusters, preservation, isSmall } = props;
  const { title, subtitle, renderMarks, axesKey, ...spec } = plot.spec;
  const { table } = plot.data;
  const tableRequest = { sets: plot.data.points.sets, axes: table.columns.slice(2) };
  const zoomControl = useStoredZoom(axesKey);
  const space = useSpace();
  const selection = useSelection();
  const magnification = useMagnification();
  const { min: minHeight, reserved } = magnification > 1 ? PRESENTATION_PLOT_HEIGHT : PLOT_HEIGHT;
  const availableHeight =
    useWindowHeight() / magnification - reserved[spec.hidesAxes ? "layout" : "axes"];
  const { modelId } = points;
  const set = points.sets.at(0);
  const kind = set?.kind ?? "document";
  const hasFields = kind === "document" && facets.modelId === modelId && facets.names.length > 0;
  const coloring = hasFields ? facets.coloring : undefined;

  const subsetControl = useSubset(modelId, kind, facets);
  const { lasso, subset, setLasso } = subsetControl;
  const mask = subset?.content.mask;
  const styling = useMemo((): Styling => ({ [kind]: { coloring, mask } }), [kind, coloring, mask]);
  const activeFilters = hasFields ? facets.activeFilters : undefined;
  const regions = useClusterRegions(clusters, set, activeFilters, subsetControl);

  const [groupingKey = "", setGroupingKey] = useStateField(mapState.centroids);
  const { charted, colorFacet } = facets;
  const groupings = useMemo(() => listGroupings(charted, colorFacet), [charted, colorFacet]);
  const groupingLabels = Object.fromEntries([...groupings].map(([key, { label }]) => [key, label]));
  const grouping = hasFields ? groupings.get(groupingKey) : undefined;
  const paths = useMemo(
    () => (set && grouping ? computeCentroidPaths(set, grouping, coloring, mask) : []),
    [set, grouping, coloring, mask],
  );

  const selectionLinks = useNeighborLinks(points, isSmall ? undefined : selection.at(-1));
  // t-SNE cannot project a new text, so the query is pinned at its nearest neighbor.
  const text = nearest.query.trim();
  const isPinned =
    spec.hidesAxes && text !== "" && !(selectionLinks?.from && selection.at(-1)?.id === text);
  const queryLinks = useNeighborLinks(points, isPinned ? text : undefined);
  const queryPosition = queryLinks && (queryLinks.from ?? queryLinks.to[0]);
  const pins = queryPosition ? [{ position: queryPosition, label: text }] : spec.pins;
  const links = selectionLinks ?? (queryLinks && { ...queryLinks, from: queryPosition });
  const linkColor = selectionLinks ? "var(--text)" : "var(--own)";
  const nearestItems = useMemo(
    () => nearest.documents.map(({ id }): Item => ({ kind: "document", id })),
    [nearest],
  );
  const marked = links?.neighbors ?? nearestItems;
  const highlighted = useMemo(
    () =>
      selectionLinks?.neighbors[0].kind === "term"
        ? selectionLinks.neighbors
        : nearestItems.slice(0, 1),
    [selectionLinks, nearestItems],
  );
  const isDense = sum(points.sets, ({ x }) => x.length) > MAX_VECTOR_MARKS;

  return (
    <>
      <Figure
        {...{ title, subtitle, table }}
        getFullTable={() => runQuery(space, "map", "getCoordinateTable", tableRequest)}
        footer={
          <MapCaption
            {...{ plot, preservation, grouping }}
            links={selectionLinks}
            hasRegions={regions.length > 0}
            isPinned={queryLinks !== undefined && !queryLinks.from}
            marksNearest={isDense && !selectionLinks && kind === "document" && marked.length > 0}
          />
        }
      >
        {(width) => (
          <Scatter
            {...spec}
            {...{ width, points, marked, highlighted, styling, regions, pins, zoomControl }}
            onAspectRatioChange={props.onAspectRatioChange}
            height={Math.max(minHeight, Math.min(width, Math.floor(availableHeight)))}
            legendNote={
              grouping && `Discs: centroids${grouping.over ? ` over ${grouping.over.name}` : ""}`
            }
            getReservedPositions={(x, y) => [
              ...(spec.getReservedPositions?.(x, y) ?? []),
              ...samplePaths(paths, x, y),
            ]}
            annotations={[...(spec.annotations ?? []), ...createPathLabels(paths)]}
            onLassoSelect={
              set && !isSmall
                ? (outline) => setLasso({ mask: computePolygonMask(set, outline) })
                : undefined
            }
          >
            {(x, y) => (
              <>
                {renderMarks?.(x, y, points)}
                {links && <NeighborLines {...links} color={linkColor} x={x} y={y} />}
                <CentroidPaths {...{ paths, x, y }} />
              </>
            )}
          </Scatter>
        )}
      </Figure>
      {set && hasFields && (
        <FacetPanel
          facets={facets}
          lassoMask={lasso?.mask}
          isCompact={lasso !== undefined || selection.length > 0}
        >
          {groupings.size > 0 && (
            <Select
              label="Centroids"
              choices={{ "": "None", ...groupingLabels }}
              value={grouping ? groupingKey : ""}
              onChange={setGroupingKey}
            />
          )}
        </FacetPanel>
      )}
      {subset && <SubsetPanel {...subsetControl} subset={subset} />}
    </>
  );
}

/** Stores the zoom in the URL. It applies only to the axes that `axesKey` identifies. */
function useStoredZoom(axesKey: string): ZoomControl {
  const [stored, setStored] = useStateField(mapState.zoom);
  const state = useMemo((): ZoomState | undefined => {
    const [key, ...numbers] = stored?.split("_") ?? [];
    const [scale, x, y] = numbers.map(Number);
    return key === axesKey ? { scale, center: [x, y] } : undefined;
  }, [stored, axesKey]);
  return {
    state,
    onChange(next) {
      const numbers = next && [next.scale, ...next.center].map((value) => Number(value.toFixed(6)));
      const encoded = numbers && [axesKey, ...numbers].join("_");
      if (encoded !== stored) setStored(encoded);
    },
  };
}
