import { memoize } from "../../cache.ts";
import { createYielder } from "../../job.ts";
import { ColumnSums } from "../../space/column-sums.ts";
import type { Model } from "../../space/model.ts";
import type { Space } from "../../space/space.ts";
import { getMean, selectQuantiles } from "../../statistics/distribution.ts";
import { SIGNIFICANCE_LEVEL } from "../../statistics/significance.ts";
import { getMarginals } from "../matrix/cells.ts";
import { isNearlyUnique, metadataFields, type MetadataField } from "../metadata-fields.ts";
import {
  listObservations,
  memoizeByCovariate,
  testAssociations,
  type AssociationTests,
} from "./association-tests.ts";

/** A document variable that a dimension may be associated with: length, or a metadata field. */
export interface Covariate {
  name: string;
  kind: "length" | "number" | "date" | "category";
  /** By document: a number, a fractional year, or an index into `labels`. NaN if missing. */
  values: Float64Array;
  labels?: string[];
}

export interface Association {
  /** Adjusted R² over the documents. It is an effect size; `isSignificant` says whether to report it. */
  explained: number;
  /** Pearson's r. Absent for a categorical covariate. */
  correlation?: number;
  /** Šidák-corrected for the first k dimensions and all metadata covariates. Absent past k. */
  pValue?: number;
  isSignificant: boolean;
}

type EffectSize = Pick<Association, "explained" | "correlation">;

const ISO_DATE = /^\d{4}-\d\d(?:-\d\d(?:[T ].+)?)?$/;
const YEAR_MILLISECONDS = 365.2425 * 86_400_000;
/** A variance below this fraction of the mean square is treated as rounding error. */
const RELATIVE_VARIANCE_TOLERANCE = 1e-10;
const ROWS_PER_STEP = 1024;
/** Up to this many values, a field that identifies each source (a book title) is a category. */
const MAX_SOURCE_NAME_COUNT = 30;

/**
 * Lists the covariates of a corpus, for `associations`: each metadata field that varies, then the
 * document length. Nearly unique categorical fields, such as titles, are omitted.
 * @param model The `model` of a space.
 */
export const factorsOf = memoize(listCovariates, { isPinned: true });

function listCovariates(model: Model): Covariate[] {
  const { lengths } = getMarginals(model);
  const fields = metadataFields(model.documents);
  const fieldCovariates = fields.map((field) => convertField(model, field));
  let name = "length";
  while (fields.some((field) => field.name === name)) name += " in terms";
  const length: Covariate = { name, kind: "length", values: lengths.map((count) => count || NaN) };
  return [...fieldCovariates, length].filter(({ kind, values }) => {
    const groups = [...groupDocuments(values).values()];
    const valueCount = groups.reduce((sum, members) => sum + members.length, 0);
    if (groups.length < 2) return false;
    if (kind !== "category") return valueCount > 2;
    if (groups.length <= MAX_SOURCE_NAME_COUNT) return !isNearlyUnique(groups.length, valueCount);
    return !isNearlyUnique(groups.length, listObservations(model, values).length);
  });
}

function convertField(model: Model, { name, values, isNumeric }: MetadataField): Covariate {
  const labels = values.map(({ value }) => String(value));
  const isDate = labels.every((label) => ISO_DATE.test(label));
  const kind = isNumeric ? "number" : isDate ? "date" : "category";
  const parseLabel = (index: number): number => {
    if (isNumeric) return Number(labels[index]);
    return isDate ? 1970 + Date.parse(labels[index]) / YEAR_MILLISECONDS : index;
  };
  const numbers = new Map(values.map(({ value }, index) => [value, parseLabel(index)]));
  const byDocument = getMarginals(model).lengths.map((length, index) =>
    length > 0 ? (numbers.get(model.documents[index].metadata[name]) ?? NaN) : NaN,
  );
  return { name, values: byDocument, kind, ...(kind === "category" && { labels }) };
}

/** Returns σ v: each document's coordinate on `dimension` (1-based), scaled as its column is. */
export function getDocumentCoordinates(space: Space, dimension: number): Float64Array {
  const { columns, values } = space.documentTable.matrix;
  return space.model.weights.documentScales.map(
    (scale, document) => scale * values[document * columns + dimension - 1],
  );
}

/** Tests `covariate` against the first k dimensions. Metadata fields are one family of tests. */
export function testCovariate(space: Space, covariate: Covariate): Promise<AssociationTests> {
  const fieldCount = factorsOf(space.model).filter(({ kind }) => kind !== "length").length;
  return testAssociations(space, covariate, covariate.kind === "length" ? 1 : fieldCount || 1);
}

const getEffectSizes = memoizeByCovariate(measureEffectSizes);

/**
 * Measures the association of a covariate with every computed dimension, and tests the first k.
 * @param covariate An element of `factorsOf(space.model)`.
 * @returns Entry i is for dimension i + 1, and is undefined if that dimension is constant.
 */
export async function associations(
  space: Space,
  covariate: Covariate,
): Promise<(Association | undefined)[]> {
  const effectSizes = await getEffectSizes(covariate, space);
  const { pValues } = await testCovariate(space, covariate);
  return effectSizes.map((effectSize, index) => {
    if (!effectSize) return undefined;
    if (index >= space.k) return { ...effectSize, isSignificant: false };
    const pValue = pValues[index];
    const isSignificant = pValue < SIGNIFICANCE_LEVEL && effectSize.explained > 0;
    return { ...effectSize, pValue, isSignificant };
  });
}

/**
 * Computes adjusted R² of a linear fit, or of the category means. Unadjusted, g categories would
 * explain (g − 1) / (n − 1) of pure noise.
 */
async function measureEffectSizes(
  { kind, values }: Covariate,
  space: Space,
): Promise<(EffectSize | undefined)[]> {
  const { matrix } = space.documentTable;
  const { columns } = matrix;
  const { documentScales } = space.model.weights;
  const groups = Array.from(
    groupDocuments(values),
    ([value, members]) => [kind === "length" ? Math.log(value) : value, members] as const,
  );
  let [n, levelSum, levelSquares] = [0, 0, 0];
  for (const [level, { length }] of groups) [n, levelSum] = [n + length, levelSum + level * length];

  const [sums, betweenSquares, products] = [0, 0, 0].map(() => new Float64Array(columns));
  const columnSums = new ColumnSums(matrix);
  const { sums: groupSums, squares } = columnSums;
  const yieldIfDue = createYielder();
  for (const [level, members] of groups) {
    groupSums.fill(0);
    for (let offset = 0; offset < members.length; offset += ROWS_PER_STEP) {
      await yieldIfDue();
      columnSums.add(documentScales, members.slice(offset, offset + ROWS_PER_STEP));
    }
    const centeredLevel = level - levelSum / n;
    levelSquares += members.length * centeredLevel ** 2;
    for (let x = 0; x < columns; x++) {
      sums[x] += groupSums[x];
      betweenSquares[x] += groupSums[x] ** 2 / members.length;
      products[x] += centeredLevel * groupSums[x];
    }
  }
  const adjustRSquared = (rSquared: number, parameterCount: number): number =>
    Math.min(1, Math.max(0, 1 - ((1 - rSquared) * (n - 1)) / (n - parameterCount)));
  return Array.from(sums, (sum, x) => {
    const totalSquares = squares[x] - sum ** 2 / n;
    if (totalSquares <= RELATIVE_VARIANCE_TOLERANCE * squares[x]) return undefined;
    const betweenFraction = (betweenSquares[x] - sum ** 2 / n) / totalSquares;
    if (kind === "category") return { explained: adjustRSquared(betweenFraction, groups.length) };
    const correlation = products[x] / Math.sqrt(totalSquares * levelSquares);
    return { explained: adjustRSquared(correlation ** 2, 2), correlation };
  });
}

/** Maps each distinct covariate value to the indices of its documents. NaN is omitted. */
const groupDocuments = memoize((values: Float64Array): ReadonlyMap<number, number[]> => {
  const groups = Map.groupBy(values.keys(), (document) => values[document]);
  groups.delete(NaN);
  return groups;
});

export interface CovariateSummary
  extends Pick<Covariate, "name" | "kind">, Omit<AssociationTests, "pValues"> {
  /** For every computed dimension. */
  associations: (Association | undefined)[];
  /** The significantly associated dimensions, counted from 1, by descending adjusted R². */
  associatedDimensions: number[];
}

/** Tests every covariate of the corpus against the first k dimensions. */
export async function summarizeCovariates(space: Space): Promise<CovariateSummary[]> {
  const summaries: CovariateSummary[] = [];
  for (const covariate of factorsOf(space.model)) {
    const { pValues: _, ...tests } = await testCovariate(space, covariate);
    const results = await associations(space, covariate);
    const associatedDimensions = [...results.keys()]
      .filter((index) => results[index]?.isSignificant)
      .sort((a, b) => results[b]!.explained - results[a]!.explained)
      .map((index) => index + 1);
    const { name, kind } = covariate;
    summaries.push({ name, kind, ...tests, associations: results, associatedDimensions });
  }
  return summaries;
}

/** The distribution on one dimension of the documents in one category or numeric bin. */
export interface GroupStatistics {
  label?: string;
  covariateMean: number;
  documentCount: number;
  mean: number;
  quartiles: [number, number];
}

const MAX_GROUPS = 40;

/**
 * Returns categories by descending mean, or numeric values in ascending order, merged into bins of
 * about equal count if there are more than `MAX_GROUPS`.
 */
export function summarizeGroups(
  { values, labels }: Covariate,
  coordinates: Float64Array,
): GroupStatistics[] {
  let groups = [...groupDocuments(values)].sort(([a], [b]) => a - b).map(([, members]) => members);
  if (!labels && groups.length > MAX_GROUPS) groups = mergeIntoQuantileBins(groups);
  const statistics = groups.map((members): GroupStatistics => {
    const groupCoordinates = new Float64Array(members).map((document) => coordinates[document]);
    return {
      label: labels?.[values[members[0]]],
      covariateMean: getMean(members.map((document) => values[document])),
      documentCount: members.length,
      mean: getMean(groupCoordinates),
      quartiles: selectQuantiles(groupCoordinates, [0.25, 0.75]) as GroupStatistics["quartiles"],
    };
  });
  return labels ? statistics.sort((a, b) => b.mean - a.mean) : statistics;
}

function mergeIntoQuantileBins(groups: number[][]): number[][] {
  const binSize = groups.reduce((sum, { length }) => sum + length, 0) / MAX_GROUPS;
  const bins = Array.from({ length: MAX_GROUPS }, (): number[][] => []);
  let cumulativeCount = 0;
  for (const members of groups) {
    bins[Math.floor((cumulativeCount + members.length / 2) / binSize)].push(members);
    cumulativeCount += members.length;
  }
  return bins.filter(({ length }) => length > 0).map((bin) => bin.flat());
}
