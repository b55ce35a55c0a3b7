import { prepareBaselineCosines } from "../../../engine/baselines/length-effect.ts";
import { createYielder, yieldToEventLoop } from "../../../engine/job.ts";
import {
  analyzeCorrelations,
  analyzeSigns,
  meanWordShares,
  type FirstDimensionSigns,
} from "../../../engine/methods/dimensions/first-dimension.ts";
import {
  countSigns,
  dimensionEnds,
  getLoadings,
  SIGN_TOLERANCE,
  type SignCounts,
} from "../../../engine/methods/dimensions/loadings.ts";
import { memoizeBySpace } from "../../../engine/space/memoize-by-space.ts";
import type { Space } from "../../../engine/space/space.ts";
import { selectTopK } from "../../../engine/space/top-k.ts";
import {
  computeBins,
  getMoments,
  selectQuantiles,
  type Bins,
} from "../../../engine/statistics/distribution.ts";
import type { Table } from "../../../formats/export/csv.ts";
import type { Item } from "../../../runtime/shared/items.ts";
import { createPoints, type Points } from "../../../runtime/shared/points.ts";

/** A vocabulary up to this size has every term plotted. */
const MAX_PLOTTED_TERMS = 40;
const PREVIEW_TERM_COUNT = 8;
const TABLE_ROW_COUNT = 40;
const PAIR_COUNT = 500;

/** The length of a term list, and its first `PREVIEW_TERM_COUNT` elements. */
export interface TermPreview {
  count: number;
  terms: string[];
}

export interface SignOverview extends Pick<FirstDimensionSigns, "signs" | "isTied" | "parts"> {
  outside: TermPreview;
  weightless: TermPreview;
  /** The signs on dimension 2, if it was computed. */
  nextSigns?: SignCounts;
}

export interface LoadingProfile {
  dimension: number;
  signs: SignCounts;
  mean: number;
  deviation: number;
  /** The 5th, 25th, 75th and 95th percentiles. */
  percentiles: number[];
}

export interface LoadingProfiles {
  profiles: LoadingProfile[];
  /** The selected terms, or all terms of a small vocabulary, with one loading per profile. */
  marked: { term: string; values: number[] }[];
}

export interface DimensionDetails extends LoadingProfile {
  highest: string[];
  lowest: string[];
  /** Dimension 1 and this one, or dimensions 1 and 2, in the same bins. */
  histograms: { dimension: number; bins: Bins }[];
  isTrimmed: boolean;
}

interface Trend {
  points: Points;
  correlation?: number;
  table: Table;
}

export interface AblationResult {
  size: number;
  meanWordFractions: Float64Array;
  /** The cosines of random texts with dimension 1 and, if k > 1, without it. */
  cosines: { mean: number; bins: Bins }[];
}

const getSigns = memoizeBySpace("model", analyzeSigns);
const getCorrelations = memoizeBySpace("model", analyzeCorrelations);
const getProfile = memoizeBySpace("model", computeProfile, { maxEntries: 1000 });

export async function getSignOverview(space: Space): Promise<SignOverview> {
  const result = await getSigns(space);
  const nextSigns = space.dimensions > 1 ? countSigns(getLoadings(space, 2)) : undefined;
  const [outside, weightless] = [result.outside, result.weightless].map((terms) => ({
    count: terms.length,
    terms: terms.slice(0, PREVIEW_TERM_COUNT),
  }));
  return { ...result, outside, weightless, nextSigns };
}

export async function getConvergence(space: Space): Promise<number[]> {
  return (await getCorrelations(space)).approach;
}

/** Returns the profiles of dimensions `from` to `to` inclusive, clamped to the computed ones. */
export async function getLoadingProfiles(
  space: Space,
  { from, to, selected }: { from: number; to: number; selected: string[] },
): Promise<LoadingProfiles> {
  const results: LoadingProfile[] = [];
  const yieldIfDue = createYielder();
  const last = Math.min(to, space.dimensions);
  for (let current = Math.min(from, last); current <= last; current++) {
    results.push(getProfile(space, current));
    await yieldIfDue();
  }
  const { columns, values } = space.model.decomposition.leftVectors;
  const rows =
    space.terms.length <= MAX_PLOTTED_TERMS
      ? [...space.terms.keys()]
      : selected.flatMap((term) => space.lexicon.findTerm(term) ?? []);
  const marked = rows.map((row) => ({
    term: space.terms[row],
    values: results.map(({ dimension }) => values[row * columns + dimension - 1]),
  }));
  return { profiles: results, marked };
}

export function getDimensionDetails(
  space: Space,
  request: { dimension: number },
): DimensionDetails {
  const dimension = Math.min(request.dimension, space.dimensions);
  const [lowest, highest] = dimensionEnds(space, { dimension, limit: PREVIEW_TERM_COUNT });

  const compared = space.dimensions > 1 ? [1, Math.max(2, dimension)] : [1];
  const loadingColumns = compared.map((x) => new Float64Array(getLoadings(space, x)));
  // Loadings are heavy-tailed: without trimming, nearly all terms would fall into one bin.
  const isTrimmed = space.terms.length > 10 * MAX_PLOTTED_TERMS;
  const probabilities = isTrimmed ? [0.1, 0.9] : [0, 1];
  const bounds = loadingColumns.flatMap((values) =>
    selectQuantiles(values, probabilities).map(Math.abs),
  );
  const halfRange = 1.05 * (Math.max(...bounds) || 1);
  const histograms = loadingColumns.map((values, index) => {
    const within = values.filter((value) => Math.abs(value) <= halfRange);
    // Keep rounding errors around 0 out of the negative bins.
    const cleaned = within.map((value) =>
      Math.abs(value) <= SIGN_TOLERANCE ? SIGN_TOLERANCE : value,
    );
    const bins = computeBins(cleaned, [-halfRange, halfRange], isTrimmed ? 60 : 24);
    return { dimension: compared[index], bins };
  });
  return { ...getProfile(space, dimension), highest, lowest, histograms, isTrimmed };
}

export async function getTrend(space: Space, { kind }: Pick<Item, "kind">): Promise<Trend> {
  const { values, counts, correlation } = (await getCorrelations(space))[`${kind}s`];
  const unit = kind === "term" ? counts.reduce((sum, count) => sum + count) / 100 : 1;
  const x = new Float32Array(counts.map((count) => count / unit));
  return {
    points: createPoints(space, [{ kind, x, y: new Float32Array(values) }]),
    correlation,
    table: await getTrendTable(space, { kind, limit: TABLE_ROW_COUNT }),
  };
}

/** Returns up to `limit` rows, by descending value on dimension 1. */
export async function getTrendTable(
  space: Space,
  { kind, limit }: Pick<Item, "kind"> & { limit?: number },
): Promise<Table> {
  const { values, counts } = (await getCorrelations(space))[`${kind}s`];
  return {
    columns: [kind, kind === "term" ? "occurrences" : "length in terms", "value on dimension 1"],
    rows: selectTopK(values, limit ?? values.length).map((row) => [
      kind === "term" ? space.terms[row] : space.documents[row].id,
      counts[row],
      values[row],
    ]),
  };
}

export async function runAblation(
  space: Space,
  { size }: { size: number },
): Promise<AblationResult> {
  const meanWordFractions = meanWordShares(space);
  const distributions = [];
  for (const lengthRemedy of ["none", "drop-first"] as const) {
    await yieldToEventLoop();
    const corrected = space.with({ lengthRemedy });
    const distribution = await prepareBaselineCosines(corrected, size, size, { pairs: PAIR_COUNT });
    if (distribution) distributions.push(distribution);
  }
  const from = Math.min(-0.2, ...distributions.map(({ values }) => Math.floor(5 * values[0]) / 5));
  const cosines = distributions.map(({ mean, values }) => ({
    mean,
    bins: computeBins(values, [from, 1], 60),
  }));
  return { size, meanWordFractions, cosines };
}

function computeProfile(space: Space, dimension: number): LoadingProfile {
  const values = new Float64Array(getLoadings(space, dimension));
  const { mean, deviation } = getMoments(values);
  const percentiles = selectQuantiles(values, [0.05, 0.25, 0.75, 0.95]);
  return { dimension, signs: countSigns(values), mean, deviation, percentiles };
}
