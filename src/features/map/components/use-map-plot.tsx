import type { ReactNode } from "react";
import { getAxisKey } from "../../../engine/methods/perspective/axis.ts";
import type { Points } from "../../../runtime/shared/points.ts";
import { useAxes } from "../../../state/axes.ts";
import type { Item } from "../../../state/schema.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { useStreamingQuery } from "../../../state/use-streaming-query.ts";
import type { Scale } from "../../../ui/charts/plot.tsx";
import { formatNumber } from "../../../ui/format.ts";
import { prefersReducedMotion } from "../../../ui/motion.ts";
import type { ScatterProps } from "../../../ui/scatter/scatter.tsx";
import { truncateAxisName } from "../../../ui/text/axis-text.tsx";
import { mapState } from "../definition.ts";
import type { CustomAxesPlot, projectQueryOnAxes } from "../queries/custom-axes.ts";
import type { DimensionPlot, QueryProjection } from "../queries/index.ts";
import type { LayoutPlot } from "../queries/layout.ts";
import { computeArc, OriginRays, QueryAngle, sampleRays } from "./overlays.tsx";
import { useLayoutOptions } from "./use-layout.ts";

export const axesLabels = { dimensions: "Dimensions", own: "Custom axes", neighbours: "t-SNE" };
export type AxesMode = keyof typeof axesLabels;

interface PlotRequest {
  axes: AxesMode;
  /** The kind of item in a layout. */
  kind: Item["kind"];
  seed: number;
  query?: string;
  /** Candidates to compare the query with, in order of preference. */
  targets: Item[];
}

/** The plot specification, with the query result that it was made from. */
export type MapPlot = {
  spec: PlotSpec;
  /** From 0 to 1 while a layout is being computed. */
  layoutProgress?: number;
} & (
  | { axes: "dimensions"; data: DimensionPlot; queryPoint?: QueryProjection }
  | { axes: "own"; data: CustomAxesPlot }
  | { axes: "neighbours"; data: LayoutPlot }
);

/** Returns the plot for the requested mode, or the dimension plot until that arrives. */
export function useMapPlot({ axes, kind, seed, query, targets }: PlotRequest): MapPlot | undefined {
  const [x] = useStateField(mapState.x);
  const [y] = useStateField(mapState.y);
  const [lengths] = useStateField(mapState.lengths);
  const axisState = useAxes();

  const layoutRequest = axes === "neighbours" ? { kind, seed } : undefined;
  const stream = useStreamingQuery("map", "streamLayout", layoutRequest, useLayoutOptions());
  const layout = prefersReducedMotion() ? stream.completed : stream.latest;
  const fraction = stream.isCurrent ? stream.latest?.fraction : 0;
  const layoutProgress = layoutRequest && !stream.isDone ? fraction : undefined;
  const customResult = useQuery("map", "getCustomAxesPlot", axes === "own" ? axisState : undefined);
  const customPlot = customResult?.axes.length ? customResult : undefined;
  const customRequest = customPlot && query ? { axes: customPlot.axes, query } : undefined;
  const customQueryPoint = useQuery("map", "projectQueryOnAxes", customRequest);
  const plane = customPlot || layout ? undefined : { x, y, lengths };
  const dimensionPlot = useQuery("map", "getDimensionPlot", plane);
  const projectionRequest = plane && query ? { query, targets, ...plane } : undefined;
  const projection = useQuery("map", "projectQuery", projectionRequest);

  if (layout)
    return { axes: "neighbours", data: layout, spec: createLayoutSpec(layout), layoutProgress };
  if (customPlot) {
    const spec = createCustomAxesSpec(customPlot, customQueryPoint);
    return { axes: "own", data: customPlot, spec };
  }
  if (!dimensionPlot) return undefined;
  // The two results arrive separately, so a query point for another plane is discarded.
  const isInPlane = JSON.stringify(projection?.plane) === JSON.stringify(dimensionPlot.plane);
  const queryPoint = isInPlane ? projection : undefined;
  const spec = createDimensionSpec(dimensionPlot, queryPoint);
  return { axes: "dimensions", data: dimensionPlot, queryPoint, spec, layoutProgress };
}

/** The part of the figure that depends on the axes mode. */
interface PlotSpec extends Omit<ScatterProps, "points" | "width" | "height"> {
  title: string;
  subtitle: string;
  /** Identifies the axes in the URL, so it must not contain user text. */
  axesKey: string;

  renderMarks?: (x: Scale, y: Scale, visiblePoints: Points) => ReactNode;
}

/** A larger point set gets no rays, since they would overlap. */
const MAX_RAY_COUNT = 40;
const TITLE = "Terms and documents";
const JITTER_AXIS = { title: "Jitter", hidesTicks: true };

function createDimensionSpec(data: DimensionPlot, queryPoint?: QueryProjection): PlotSpec {
  const { plane, poles, isSmall } = data;
  const hasAngles = isSmall && plane.y !== undefined;
  const arc = hasAngles && queryPoint ? computeArc(queryPoint) : undefined;
  const getTitle = (dimension: number): string =>
    `${plane.lengths === "unit" ? "Cosine with dimension" : "Dimension"} ${dimension}`;
  return {
    title: TITLE,
    subtitle: describeScaling(data),
    axesKey: [plane.lengths, plane.x, plane.y ?? 0].join("-"),

    x: { title: getTitle(plane.x), poles: poles[0] },
    y: plane.y ? { title: getTitle(plane.y), poles: poles[1] } : JITTER_AXIS,
    hasEqualScales: hasAngles,
    pins: queryPoint && [{ position: queryPoint.at, label: queryPoint.query.trim() }],
    getReservedPositions: arc && ((x, y) => sampleRays([arc.start, ...arc.tips], x, y)),
    annotations: arc && [{ position: arc.middle, label: arc.label }],
    renderMarks: (x, y, visiblePoints) => (
      <>
        {hasAngles &&
          visiblePoints.sets
            .filter((set) => set.x.length <= MAX_RAY_COUNT)
            .map((set) => <OriginRays key={set.kind} {...{ set, x, y }} />)}
        {plane.y && queryPoint && <QueryAngle {...queryPoint} {...{ arc, x, y }} />}
      </>
    ),
  };
}

function createCustomAxesSpec(
  { axes, poles, k }: CustomAxesPlot,
  queryPoint: ReturnType<typeof projectQueryOnAxes>,
): PlotSpec {
  const [x, y = JITTER_AXIS] = axes.map((axis, index) => ({
    title: `Cosine with ${truncateAxisName(axis, 180)}`,
    poles: poles[index],
  }));
  const isOnAxes = queryPoint?.axes.map(getAxisKey).join() === axes.map(getAxisKey).join();
  const pins = isOnAxes ? [{ position: queryPoint.position, label: queryPoint.query.trim() }] : [];
  return { title: TITLE, subtitle: `on custom axes (k = ${k})`, axesKey: "own", x, y, pins };
}

function createLayoutSpec({ points, k }: LayoutPlot): PlotSpec {
  const [{ kind }] = points.sets;
  const title = `t-SNE of the ${kind}s`;
  const subtitle = `at k = ${k}; only local distances are meaningful`;
  const axis = { title };
  return { title, subtitle, axesKey: `layout-${kind}`, x: axis, y: axis, hidesAxes: true };
}

function describeScaling({ scalings: { term, document }, k }: DimensionPlot): string {
  if (term === "unit") return `at unit length (k = ${k})`;
  const termScaling = `terms × ${formatNumber(term)}`;
  if (document === "unit") return `documents at unit length, ${termScaling}`;
  return term === 1 ? "unscaled" : `documents unscaled, ${termScaling}`;
}
