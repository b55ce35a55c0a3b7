import {
  factorsOf,
  getDocumentCoordinates,
  summarizeCovariates,
  summarizeGroups,
  type Covariate,
  type CovariateSummary,
  type GroupStatistics,
} from "../../../engine/methods/dimensions/covariates.ts";
import { dimensionEnds } from "../../../engine/methods/dimensions/loadings.ts";
import type { Space } from "../../../engine/space/space.ts";
import { selectTopK } from "../../../engine/space/top-k.ts";
import { computeBins, type Bins } from "../../../engine/statistics/distribution.ts";
import { getExcerpt } from "../../../runtime/shared/annotated-text.ts";

interface DimensionPole {
  terms: string[];
  documents: { id: string; excerpt: string }[];
}

export interface DimensionsPage {
  covariates: CovariateSummary[];
  /** The selected covariate. Undefined if the corpus has none. */
  covariate?: CovariateSummary;
  k: number;
  offset: number;
  rows: { dimension: number; ends: [low: string[], high: string[]] }[];
  selected: {
    dimension: number;
    sigma: number;
    ends: [low: DimensionPole, high: DimensionPole];
    bins: Bins;
    groups: GroupStatistics[];
  };
}

interface DimensionsRequest {
  covariate?: string;
  dimension?: number;
  order: "factor" | "number";
  offset: number;
  count: number;
}

const [ROW_TERM_COUNT, POLE_TERM_COUNT, POLE_DOCUMENT_COUNT, MAX_BINS] = [3, 12, 3, 40];
/** A document below this fraction of the largest coordinate magnitude is listed at neither pole. */
const MIN_RELATIVE_COORDINATE = 1e-4;

export async function getDimensionsPage(
  space: Space,
  request: DimensionsRequest,
): Promise<DimensionsPage> {
  const covariates = await summarizeCovariates(space);
  const covariate =
    covariates.find(({ name }) => name === request.covariate) ??
    covariates.find(
      ({ kind, associatedDimensions }) => kind !== "length" && associatedDimensions.length > 0,
    ) ??
    covariates.at(0);
  const indices = Array.from({ length: space.dimensions }, (_, index) => index);
  if (request.order === "factor" && covariate) {
    // Significant dimensions first, then the rest of the first k, then those past k.
    const getPriority = (index: number): number => {
      const { explained = 0, isSignificant = false } = covariate.associations[index] ?? {};
      return explained + (isSignificant ? 4 : index < space.k ? 2 : 0);
    };
    indices.sort((a, b) => getPriority(b) - getPriority(a));
  }
  const offset = request.offset < indices.length ? request.offset : 0;
  const requested = request.dimension ?? covariate?.associatedDimensions.at(0) ?? 1;
  const fullCovariate = factorsOf(space.model).find(({ name }) => name === covariate?.name);
  return {
    covariates,
    covariate,
    k: space.k,
    offset,
    rows: indices.slice(offset, offset + request.count).map((x) => ({
      dimension: x + 1,
      ends: dimensionEnds(space, { dimension: x + 1, limit: ROW_TERM_COUNT }),
    })),
    selected: describeDimension(space, Math.min(space.dimensions, requested), fullCovariate),
  };
}

function describeDimension(
  space: Space,
  dimension: number,
  covariate?: Covariate,
): DimensionsPage["selected"] {
  const coordinates = getDocumentCoordinates(space, dimension);
  const low = coordinates.reduce((min, value) => Math.min(min, value), 0);
  const high = coordinates.reduce((max, value) => Math.max(max, value), 0);
  const terms = dimensionEnds(space, { dimension, limit: POLE_TERM_COUNT });
  const binCount = Math.min(MAX_BINS, Math.max(10, coordinates.length >> 3));
  const getPole = (sign: number): DimensionPole => {
    const scores = coordinates.map((value) => sign * value);
    const isAtPole = (document: number): boolean =>
      scores[document] > MIN_RELATIVE_COORDINATE * Math.max(-low, high);
    return {
      terms: terms[sign < 0 ? 0 : 1],
      documents: selectTopK(scores, POLE_DOCUMENT_COUNT, isAtPole).map((document) => ({
        id: space.documents[document].id,
        excerpt: getExcerpt(space.documents[document].text, 110),
      })),
    };
  };
  return {
    dimension,
    sigma: space.model.decomposition.singularValues[dimension - 1],
    ends: [getPole(-1), getPole(1)],
    bins: computeBins(coordinates, low < high ? [low, high] : [-1, 1], binCount),
    groups: covariate ? summarizeGroups(covariate, coordinates) : [],
  };
}
