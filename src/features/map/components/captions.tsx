import { count, groups } from "d3";
import { useMemo, type ReactElement, type ReactNode } from "react";
import type { AxisFlaw } from "../../../engine/methods/dimensions/informative-axes.ts";
import { useSpace } from "../../../state/use-space.ts";
import { setStateField } from "../../../state/use-state-field.ts";
import { formatCosine, formatList, pluralize } from "../../../ui/format.ts";
import { Chip } from "../../../ui/text/chips.tsx";
import { mapState } from "../definition.ts";
import type { DimensionPlot, QueryProjection } from "../queries/index.ts";
import type { NeighborPreservation } from "../queries/layout.ts";
import type { Grouping } from "./centroids.ts";
import { formatAngle, type NeighborLinks } from "./overlays.tsx";
import { PreservationSentence, QueryText } from "./summary.tsx";
import type { MapPlot } from "./use-map-plot.tsx";

/** Up to this fraction of the documents at the origin is not worth reporting. */
const MAX_ORIGIN_FRACTION = 0.02;

const flawDescriptions: Record<AxisFlaw, string> = {
  "common to all": "common to all texts",
  "one part": "covers only part of the corpus",
  "one-sided": "has only one sign",
  outliers: "dominated by a few documents",
};

interface MapCaptionProps {
  plot: MapPlot;
  preservation?: NeighborPreservation;
  links?: NeighborLinks;
  grouping?: Grouping;
  hasRegions: boolean;
  isPinned: boolean;
  marksNearest: boolean;
}

/** States what the projection hides or distorts, then explains the overlays. */
export function MapCaption(props: MapCaptionProps): ReactElement {
  const { plot, preservation, links, grouping, hasRegions, isPinned, marksNearest } = props;
  const { k } = plot.data;
  const { documents } = useSpace();
  const { kind, x } = plot.data.points.sets[0];
  const missingCount = useMemo(() => x.length - count(x), [x]);
  const formatSubject = (number: number): string =>
    `${pluralize(number, kind)} ${number === 1 ? "has" : "have"}`;
  const plane = plot.axes === "dimensions" ? plot : undefined;
  const hasTwoAxes =
    plot.axes === "own" ? plot.data.axes.length > 1 : plane?.data.plane.y !== undefined;
  const isLossy = preservation && preservation.kept < preservation.outOf;
  const atOrigin = plane?.data.atOrigin ?? 0;
  return (
    <>
      {plane?.queryPoint && k > 1 && (
        <AngleCaption {...plane.queryPoint} isDrawn={plane.data.isSmall} />
      )}
      {hasTwoAxes && (
        <p className="map-preservation">
          {preservation && <PreservationSentence {...preservation} />}
          {plane && k === 2 && isLossy && " The cosine measures angle rather than distance."}
        </p>
      )}
      <span className="muted">
        {plane && <AxesCaption data={plane.data} />}
        {missingCount > 0 &&
          `${formatSubject(missingCount)} no vector at k = ${k} and cannot be plotted. `}
        {atOrigin > MAX_ORIGIN_FRACTION * documents &&
          `${formatSubject(atOrigin)} coordinates near 0 on ${k > 1 ? "these two dimensions" : "this dimension"}. `}
      </span>
      <span className="muted">
        {links && typeof links.subject === "object" && (
          <>
            {links.from ? "Lines lead to" : "Large marks show"} the {links.to.length}{" "}
            {links.neighbors[0].kind}s nearest to <Chip item={links.subject} /> in{" "}
            {pluralize(links.k, "dimension")}.{" "}
          </>
        )}
        {!links &&
          hasRegions &&
          "Select a point to see its nearest neighbours, or a label to read its cluster. "}
        {isPinned && "Your text is drawn at its nearest neighbour. "}
        {marksNearest && "Large squares are your text’s nearest documents. "}
        {grouping &&
          `A ringed disc is the centroid of a group${grouping.over ? "; the large disc is the end of a path" : ""}. `}
        To zoom, pinch, or click the map and scroll.
      </span>
    </>
  );
}

function AngleCaption(props: QueryProjection & { isDrawn: boolean }): ReactNode {
  const { query, k, other, isDrawn } = props;
  if (!other) return null;
  const angle = formatAngle(other.cosine);
  const planeAngle =
    other.cosineInPlane === undefined ? undefined : formatAngle(other.cosineInPlane);
  const planeNote = planeAngle
    ? `where they look ${planeAngle} apart`
    : "in which their angle is not defined";
  const isDistorted = isDrawn ? planeAngle !== angle : k > 2;
  const note = isDrawn ? planeNote : "so points that look close may be far apart";
  return (
    <p>
      <QueryText text={query} /> and <Chip item={other.item} /> are <strong>{angle}</strong> apart
      in {k} dimensions (cosine {formatCosine(other.cosine, 4)})
      {isDrawn && !isDistorted ? ", as drawn." : "."}{" "}
      {isDistorted && `The map shows only 2 of the ${k} dimensions, ${note}.`}
    </p>
  );
}

/** Explains the default axes, or offers to restore them. */
function AxesCaption({ data: { plane, suggested } }: { data: DimensionPlot }): ReactElement {
  const { x, y, passedOver } = suggested;
  if (plane.x !== x || plane.y !== y) {
    const resetAxes = (): void =>
      [mapState.x, mapState.y].forEach((field) => setStateField(field, undefined));
    return (
      <>
        <button className="button small" onClick={resetAxes}>
          Back to dimensions {x} and {y}
        </button>{" "}
      </>
    );
  }
  const parts = groups(passedOver, ({ flaw }) => flaw).map(([flaw, skipped]) => {
    const numbers = formatList(skipped.map(({ dimension }) => String(dimension)));
    return `${skipped.length === 1 ? "dimension" : "dimensions"} ${numbers} (${flawDescriptions[flaw]})`;
  });
  return <>{parts.length > 0 && `Skipped: ${parts.join("; ")}. `}</>;
}
