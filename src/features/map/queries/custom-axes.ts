import {
  getAxisDirection,
  getAxisKey,
  getAxisName,
  type Axis,
} from "../../../engine/methods/perspective/axis.ts";
import { computeCoordinateColumns } from "../../../engine/methods/perspective/coordinate-columns.ts";
import { perspective } from "../../../engine/methods/perspective/perspective.ts";
import { getDefaultAxes } from "../../../engine/methods/perspective/suggest-axes.ts";
import { getTermProminence } from "../../../engine/methods/term-prominence.ts";
import type { Space } from "../../../engine/space/space.ts";
import { selectTopK } from "../../../engine/space/top-k.ts";
import { cosine } from "../../../engine/space/vectors.ts";
import type { Item } from "../../../runtime/shared/items.ts";
import { resolveTextInput } from "../../../runtime/shared/text-input.ts";
import { computeJitter, createPlotPoints, type PlotPoints } from "./plot-points.ts";

export interface CustomAxesPlot extends PlotPoints {
  /** The x and y axes. There are fewer than two if fewer have a direction. */
  axes: Axis[];
  /** All axes that can be plotted. */
  choices: Axis[];
  /** The cosine between the two axes. */
  cosine?: number;
  /** By axis, the terms at its negative and positive ends. Only a contrast has a negative end. */
  poles: [string[], string[]][];
}

const END_TERM_COUNT = 4;

/** Plots every term and document by its cosines with two axes, which need not be orthogonal. */
export async function getCustomAxesPlot(
  space: Space,
  request: { axes?: Axis[]; plotted: string[] },
): Promise<CustomAxesPlot> {
  const usable = (request.axes ?? []).filter((axis) => getAxisDirection(space, axis));
  const candidates = usable.length < 2 ? [...usable, ...getDefaultAxes(space).axes] : usable;
  const byKey = new Map(candidates.map((axis) => [getAxisKey(axis), axis]));
  const keys = new Set([...request.plotted.filter((key) => byKey.has(key)), ...byKey.keys()]);
  const axes = [...keys].slice(0, 2).map((key) => byKey.get(key)!);

  const documents = await computeAxisCosines(space, axes, "document");
  const terms = await computeAxisCosines(space, axes, "term");
  const sets = (["document", "term"] as const).slice(0, axes.length && 2).map((kind) => {
    const [x, y = computeJitter(kind, x)] = kind === "term" ? terms : documents;
    if (kind === "document") return { kind, x, y };
    const radii = x.map((value, row) => Math.hypot(value, terms[1]?.[row] ?? 0));
    return { kind, x, y, prominence: getTermProminence(space, radii) };
  });
  const [xDirection, yDirection] = axes.map((axis) => getAxisDirection(space, axis));
  return {
    ...createPlotPoints(space, sets, axes.map(getAxisName)),
    axes,
    choices: [...byKey.values()],
    cosine: cosine(xDirection, yDirection),
    poles: axes.map((axis, index) => {
      const scores = getTermProminence(space, terms[index]);
      const low = axis.kind === "contrast" ? scores.map((score) => -score) : undefined;
      return [low ? getTopTerms(space, low) : [], getTopTerms(space, scores)];
    }),
  };
}

/** Returns the query's cosines with `axes`. */
export function projectQueryOnAxes(
  space: Space,
  { axes, query }: { axes: Axis[]; query: string },
): { axes: Axis[]; query: string; position: [number, number] } | undefined {
  const vector = space.vector(resolveTextInput(space, query).content);
  const [x, y = 0] = axes.map((axis) => cosine(vector, getAxisDirection(space, axis)));
  return x === undefined ? undefined : { axes, query, position: [x, y] };
}

async function computeAxisCosines(
  space: Space,
  axes: Axis[],
  kind: Item["kind"],
): Promise<Float32Array[]> {
  const columns = [];
  for (const axis of axes) {
    // On a single axis, the coordinate of a unit vector is its cosine.
    const namedBasis = perspective(space, { axes: [axis] });
    const coordinates = await computeCoordinateColumns(namedBasis, { kind, unitLength: true });
    columns.push(new Float32Array(coordinates.getCoordinates(0)));
  }
  return columns;
}

function getTopTerms(space: Space, scores: Float32Array): string[] {
  return selectTopK(scores, END_TERM_COUNT, (term) => scores[term] > 0).map(
    (term) => space.terms[term],
  );
}
