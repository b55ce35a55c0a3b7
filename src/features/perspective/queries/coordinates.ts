import {
  getAxisKey,
  getAxisName,
  toUnitVector,
  type Axis,
} from "../../../engine/methods/perspective/axis.ts";
import type { Completion } from "../../../engine/methods/perspective/basis.ts";
import { computeCoordinateColumns } from "../../../engine/methods/perspective/coordinate-columns.ts";
import { perspective, type Perspective } from "../../../engine/methods/perspective/perspective.ts";
import { getDefaultAxes } from "../../../engine/methods/perspective/suggest-axes.ts";
import { getTermProminence } from "../../../engine/methods/term-prominence.ts";
import { memoizeBySpace } from "../../../engine/space/memoize-by-space.ts";
import type { Space } from "../../../engine/space/space.ts";
import { selectTopK } from "../../../engine/space/top-k.ts";
import type { Table } from "../../../formats/export/csv.ts";
import { getExcerpt } from "../../../runtime/shared/annotated-text.ts";
import type { Item } from "../../../runtime/shared/items.ts";
import {
  createPoints,
  getItemId,
  type Points,
  type PointSet,
} from "../../../runtime/shared/points.ts";

/** The parameters common to the view's queries. */
export interface PerspectiveRequest {
  /** Default: the suggested axes. */
  axes?: Axis[];
  completion: Completion;
  /** Whether vectors are normalized first. */
  unitLength: boolean;
  /** The keys of the requested x and y axes. */
  plotted: string[];
}

export function createPerspective(space: Space, request: PerspectiveRequest): Perspective {
  return perspective(space, { ...request, axes: request.axes ?? getDefaultAxes(space).axes });
}

/** Returns the indices of up to two accepted axes: the requested ones, and then the first ones. */
export function getPlottedIndices(namedBasis: Perspective, request: PerspectiveRequest): number[] {
  const keys = namedBasis.axes.map(getAxisKey);
  const requested = request.plotted.map((key) => keys.indexOf(key)).filter((index) => index >= 0);
  return [...new Set([...requested, ...keys.keys()])].slice(0, 2);
}

type Kind = Item["kind"];

export interface CoordinatesPlot {
  points: Points;
  /** With a single axis, y is the distance from it. */
  axes: Axis[];
  /** The points farthest from the origin. */
  outermost: Table;
}

export interface CoordinateOrder {
  /** An axis key, "share" or "name". Any other value means the x axis. */
  by: string;
  isAscending: boolean;
}

export interface CoordinatePage {
  kind: Kind;
  axes: Axis[];
  order: CoordinateOrder;
  offset: number;
  total: number;
  /** A row without a vector has no `coordinates` or `share`. */
  rows: { id: string; excerpt?: string; coordinates?: number[]; share?: number }[];
}

const OUTERMOST_COUNT = 20;

export async function getCoordinatesPlot(
  space: Space,
  request: PerspectiveRequest & { kinds: Kind[] },
): Promise<CoordinatesPlot> {
  const perspective = createPerspective(space, request);
  const plotted = getPlottedIndices(perspective, request);
  const axes = plotted.map((index) => perspective.axes[index]);
  const sets: PointSet[] = [];
  const rows: Table["rows"] = [];
  for (const kind of plotted.length > 0 ? request.kinds : []) {
    const coordinates = await computeCoordinateColumns(perspective, { ...request, kind });
    const [x, y = new Float32Array(coordinates.getDistances())] = plotted.map(
      (index) => new Float32Array(coordinates.getCoordinates(index)),
    );
    const radii = x.map((value, row) => Math.sqrt(value ** 2 + y[row] ** 2));
    const prominence = kind === "term" ? getTermProminence(space, radii) : undefined;
    sets.push({ kind, x, y, prominence });
    const outermost = selectTopK(radii, OUTERMOST_COUNT);
    rows.push(...outermost.map((row) => [getItemId(space, kind, row), x[row], y[row]]));
  }
  const [xTitle = "", yTitle = "distance from the axis"] = axes.map(getAxisName);
  const outermost = { columns: ["name", xTitle, yTitle], rows };
  return { points: createPoints(space, sets), axes, outermost };
}

/** Pages the rows whose name contains `find`. An `offset` past the end gives the last page. */
export async function getCoordinatePage(
  space: Space,
  request: PerspectiveRequest & {
    kind: Kind;
    order: CoordinateOrder;
    find: string;
    offset: number;
    count: number;
  },
): Promise<CoordinatePage> {
  const { kind, count, unitLength } = request;
  const perspective = createPerspective(space, request);
  const coordinates = await computeCoordinateColumns(perspective, { kind, unitLength });
  const keys = perspective.axes.map(getAxisKey);
  const isKnown = ["name", "share", ...keys].includes(request.order.by);
  const by = isKnown
    ? request.order.by
    : (keys[getPlottedIndices(perspective, request)[0]] ?? "name");
  const order = { by, isAscending: isKnown && request.order.isAscending };
  const values =
    by === "name"
      ? getNameRanks(space, kind)
      : by === "share"
        ? coordinates.getSpanFractions()
        : coordinates.getCoordinates(keys.indexOf(by));
  const sign = order.isAscending ? -1 : 1;
  const scores = values.map((value) => (Number.isNaN(value) ? -Number.MAX_VALUE : sign * value));

  const pattern = request.find.trim().toLowerCase();
  const isMatch = (row: number): boolean =>
    getItemId(space, kind, row).toLowerCase().includes(pattern);
  const total = pattern ? scores.filter((_, row) => isMatch(row)).length : scores.length;
  const offset = Math.max(0, Math.min(request.offset, Math.floor((total - 1) / count) * count));
  const rows = selectTopK(scores, offset + count, isMatch)
    .slice(offset)
    .map((row) => {
      const vector = kind === "term" ? space.termVector(row) : space.documentVector(row);
      return {
        id: getItemId(space, kind, row),
        excerpt: kind === "document" ? getExcerpt(space.documents[row].text) : undefined,
        ...(vector && perspective.profile(unitLength ? toUnitVector(vector) : vector)),
      };
    });
  return { kind, axes: perspective.axes, order, offset, total, rows };
}

/** Returns every term or document on every axis, for a CSV. */
export async function getFullTable(
  space: Space,
  request: PerspectiveRequest & { kinds: Kind[] },
): Promise<Table> {
  const perspective = createPerspective(space, request);
  const rows: Table["rows"] = [];
  for (const kind of request.kinds) {
    const coordinates = await computeCoordinateColumns(perspective, { ...request, kind });
    const fractions = coordinates.getSpanFractions();
    const columns = perspective.axes.map((_, index) => coordinates.getCoordinates(index));
    columns.push(fractions);
    fractions.forEach((fraction, row) => {
      const numbers = columns.map((column) => (Number.isNaN(fraction) ? undefined : column[row]));
      rows.push([getItemId(space, kind, row), kind, ...numbers]);
    });
  }
  return { columns: ["name", "kind", ...perspective.axes.map(getAxisName), "share held"], rows };
}

const getAlphabeticalRanks = memoizeBySpace("model", ({ terms }) => {
  const { compare } = new Intl.Collator("en");
  const ranks = new Float64Array(terms.length);
  const sorted = [...ranks.keys()].sort((a, b) => compare(terms[a], terms[b]));
  sorted.forEach((term, rank) => (ranks[term] = rank));
  return ranks;
});

/** Terms rank alphabetically. Documents rank in corpus order, which their ids usually follow. */
function getNameRanks(space: Space, kind: Kind): Float64Array {
  return kind === "term" ? getAlphabeticalRanks(space) : Float64Array.from(space.documents.keys());
}
