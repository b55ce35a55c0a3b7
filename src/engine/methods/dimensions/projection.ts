import { selectTopK } from "../../space/top-k.ts";
import type { Space } from "../../space/space.ts";
import type { VectorTable } from "../../space/vector-table.ts";
import { norm } from "../../space/vectors.ts";
import type { TermCounts } from "../../text/lexicon.ts";
import { localWeights } from "../../weighting/local-weights.ts";
import {
  SMALL_CORPUS_DOCUMENT_COUNT,
  informativeAxes,
  MIN_RELATIVE_COORDINATE,
} from "./informative-axes.ts";

/**
 * A document vector can be 100 times as long as a term vector. "unit" normalizes every vector in k
 * dimensions. "balanced" normalizes documents, and scales all terms by one factor to the same
 * radius. "computed" scales nothing. None changes an angle.
 */
export const PLOTTED_LENGTHS = ["balanced", "unit", "computed"] as const;

export interface Plane {
  /** Dimensions (1-based). `y` is absent at k = 1. */
  x: number;
  y?: number;
  lengths: (typeof PLOTTED_LENGTHS)[number];
}

/** A scale factor, or "unit" for the reciprocal of each vector's norm. */
export type Scaling = number | "unit";

/** By row. NaN marks a term or document that has no vector in k dimensions. */
export interface Coordinates {
  x: Float32Array;
  y: Float32Array;
  scaling: Scaling;
}

export interface Projection {
  plane: Plane;
  terms: Coordinates;
  documents: Coordinates;
  /** Folds in a text. A single word is scaled as terms are, and a longer text as documents are. */
  place: (text: string | TermCounts, kind?: "document") => ProjectedText | undefined;
}

export interface ProjectedText {
  at: [x: number, y: number];
  scaling: Scaling;
}

/** Up to this many distinct terms, an unweighted document's norm is comparable to a term's. */
const MAX_SHORT_DOCUMENT_TERMS = 4;
/** The fraction of farthest points that is ignored when a point set's radius is measured. */
const OUTLIER_FRACTION = 2e-4;

/**
 * Projects every term and document onto two of the k dimensions.
 * @param options.x The horizontal dimension (1-based). If absent or above k, `informativeAxes` sets it.
 * @param options.y The vertical dimension, likewise. It is also replaced if it equals `x`.
 * @param options.lengths Default: "balanced", or "computed" for a few short unweighted documents.
 */
export function project(space: Space, options: Partial<Plane> = {}): Projection {
  const lengths = options.lengths ?? getDefaultLengths(space);
  const plane = { ...resolveAxes(space, options), lengths };
  const isUnit = lengths === "unit";
  // At k ≤ 2, normalization would collapse the documents onto two points or a circle.
  const hasUnitTexts = isUnit || (lengths === "balanced" && space.k > 2);
  const documents = computeCoordinates(space.documentTable, space.k, plane, hasUnitTexts);
  const terms = computeCoordinates(space.wordTable, space.k, plane, isUnit);
  if (!isUnit) {
    // A term is a one-word text, so it has that text's local weight.
    const localWeight = localWeights[space.weighting.local](1, 1);
    const ratio = computeRadius(documents) / (localWeight * computeRadius(terms));
    // Rounded, so that the displayed factor is exactly the applied one.
    const isBalanced = lengths === "balanced" && ratio > 0 && ratio < Infinity;
    terms.scaling = isBalanced ? Number(ratio.toPrecision(2)) : 1;
    const factor = localWeight * terms.scaling;
    for (const values of [terms.x, terms.y]) {
      for (let row = 0; row < values.length; row++) values[row] *= factor;
    }
  }

  function projectText(text: string | TermCounts, kind?: "document"): ProjectedText | undefined {
    const termCounts = space.getTermCounts(text);
    const vector = space.vector(termCounts);
    if (!vector) return undefined;
    const isWord = !kind && termCounts.size === 1 && [...termCounts.values()][0] === 1;
    const { scaling } = isWord ? terms : documents;
    const factor = scaling === "unit" ? 1 / norm(vector) : scaling;
    const y = plane.y ? factor * vector[plane.y - 1] : 0;
    return { at: [factor * vector[plane.x - 1], y], scaling };
  }
  return { plane, terms, documents, place: projectText };
}

/** Counts the documents that have no vector in k dimensions, and those at the origin. */
export function countHiddenDocuments(
  space: Space,
  { documents: { x, y, scaling } }: Projection,
): { unplaced: number; atOrigin: number } {
  const lengths = space.documentTable.getNorms(space.k);
  let [unplaced, atOrigin] = [0, 0];
  for (let row = 0; row < x.length; row++) {
    const minLength = MIN_RELATIVE_COORDINATE * (scaling === "unit" ? 1 : lengths[row]);
    if (lengths[row] === 0) unplaced++;
    else if (x[row] * x[row] + y[row] * y[row] < minLength * minLength) atOrigin++;
  }
  return { unplaced, atOrigin };
}

function resolveAxes(space: Space, options: Partial<Plane>): Omit<Plane, "lengths"> {
  if (space.k === 1) return { x: 1 };
  const [x, y] = [options.x, options.y].map((dimension = 0) =>
    Number.isInteger(dimension) && dimension >= 1 && dimension <= space.k ? dimension : undefined,
  );
  if (x && y && x !== y) return { x, y };
  const defaultAxes = informativeAxes(space);
  if (x) return { x, y: defaultAxes.y === x ? defaultAxes.x : defaultAxes.y };
  return { x: defaultAxes.x === y ? defaultAxes.y! : defaultAxes.x, y: y ?? defaultAxes.y };
}

function getDefaultLengths({ documents, model, weighting }: Space): Plane["lengths"] {
  const isShort =
    weighting.global === "none" &&
    model.counts.matrix.values.length <= MAX_SHORT_DOCUMENT_TERMS * documents.length;
  return isShort && documents.length <= SMALL_CORPUS_DOCUMENT_COUNT ? "computed" : "balanced";
}

function computeCoordinates(
  table: VectorTable,
  k: number,
  plane: Plane,
  isUnit: boolean,
): Coordinates {
  const { rows, columns, values } = table.matrix;
  const lengths = table.getNorms(k);
  const [x, y] = [new Float32Array(rows), new Float32Array(rows)];
  for (let row = 0; row < rows; row++) {
    const factor = lengths[row] === 0 ? NaN : isUnit ? 1 / lengths[row] : 1;
    x[row] = factor * values[row * columns + plane.x - 1];
    y[row] = factor * (plane.y ? values[row * columns + plane.y - 1] : 0);
  }
  return { x, y, scaling: isUnit ? "unit" : 1 };
}

function computeRadius({ x, y }: Coordinates): number {
  const squares = new Float32Array(x.length);
  for (let row = 0; row < x.length; row++) squares[row] = x[row] * x[row] + y[row] * y[row];
  const outlierCount = Math.ceil(OUTLIER_FRACTION * x.length);
  const farthest = selectTopK(squares, outlierCount, (row) => squares[row] > 0);
  return Math.sqrt(squares[farthest.at(-1) ?? 0]);
}
