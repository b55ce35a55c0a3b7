import { prepareBaselineCosines } from "../../../engine/baselines/length-effect.ts";
import { compare } from "../../../engine/methods/compare/compare.ts";
import { similarityMeasures } from "../../../engine/methods/compare/measures.ts";
import { adaptToContext } from "../../../engine/methods/context/context.ts";
import { coverage } from "../../../engine/methods/dialogue/coverage.ts";
import { firstDimension } from "../../../engine/methods/dimensions/first-dimension.ts";
import { countSigns, getLoadings } from "../../../engine/methods/dimensions/loadings.ts";
import { cellArithmetic } from "../../../engine/methods/matrix/cells.ts";
import { compareRows } from "../../../engine/methods/matrix/compare-rows.ts";
import { spectrum } from "../../../engine/methods/matrix/spectrum.ts";
import { perspective } from "../../../engine/methods/perspective/perspective.ts";
import { keywordCosines } from "../../../engine/methods/search/keyword-search.ts";
import { nearestTerms } from "../../../engine/methods/search/nearest-terms.ts";
import type { Lens } from "../../../engine/settings.ts";
import type { Space } from "../../../engine/space/space.ts";
import { getColumn } from "../../../engine/space/sparse-columns.ts";
import { norm } from "../../../engine/space/vectors.ts";
import { getQuantile } from "../../../engine/statistics/distribution.ts";
import type { TermCounts } from "../../../engine/text/lexicon.ts";
import { resolveTextInput } from "../../../runtime/shared/text-input.ts";

/** The result of a measure. `kind` selects its display format. */
export type LessonMeasurement =
  { kind: "count" | "decimal" | "fraction"; value: number } | { kind: "terms"; value: string[] };

/** `undefined` if the value does not exist, as when a term was removed or a text has no vector. */
export type Measurements = Record<string, LessonMeasurement | undefined>;

type Result = LessonMeasurement | undefined | Promise<LessonMeasurement | undefined>;
type MeasureFunction = (space: Space, ...args: never[]) => Result;
type Measures = typeof measures;
type Arguments<Fn> = Fn extends (space: Space, ...args: infer Rest) => unknown ? Rest : never;

/** A measure's name and arguments: `["cosine", "human", "@c2"]`. "at" overrides query settings. */
export type Measure =
  | { [Name in keyof Measures]: [Name, ...Arguments<Measures[Name]>] }[keyof Measures]
  | ["at", Partial<Lens>, Measure];

interface ContextTexts {
  expectations: string[];
  answer: string;
}

interface DialogueTexts {
  expectations: string[];
  turns: string[];
}

/** Computes each of the `requested` measures. The result always includes `k`. */
export async function computeMeasurements(
  space: Space,
  requested: Record<string, Measure>,
): Promise<Measurements> {
  const measurements: Measurements = { k: toCount(space.k) };
  for (const [name, measure] of Object.entries(requested))
    measurements[name] = await computeMeasurement(space, measure);
  return measurements;
}

function computeMeasurement(space: Space, measure: Measure): Result {
  if (measure[0] === "at") return computeMeasurement(space.with(measure[1]), measure[2]);
  const [name, ...parameters] = measure;
  return (measures[name] as MeasureFunction)(space, ...(parameters as never[]));
}

/** A text is literal, or "@" and a document id. Dimensions, ranks and turns are 1-based. */
const measures = {
  size: (space, of: "documents" | "terms") => toCount(space[of].length),
  dimensions: (space) => toCount(space.dimensions),
  emptyCells(space) {
    const { values, rows, columns } = space.model.counts.matrix;
    return toFraction(1 - values.length / (rows * columns));
  },
  documentsWith: (space, word: string) =>
    toCount(space.model.counts.vocabulary.documentFrequencies[space.lexicon.findTerm(word) ?? -1]),
  globalWeight: (space, word: string) =>
    toDecimal(space.model.weights.termWeights[space.lexicon.findTerm(word) ?? -1]),
  cell(space, word: string, id: string, stage: "count" | "weighted" | "rebuilt") {
    const [term, column] = [space.lexicon.findTerm(word), space.getDocumentIndex(id)];
    if (term === undefined || column === undefined) return undefined;
    return (stage === "count" ? toCount : toDecimal)(cellArithmetic(space, term, column)[stage]);
  },
  columnLength(space, id: string) {
    const column = space.getDocumentIndex(id);
    if (column === undefined) return undefined;
    return toDecimal(Math.hypot(...getColumn(space.model.weights.matrix, column).values()));
  },
  sharedDocuments: (space, a: string, b: string) =>
    toCount(compareRows(space, a, b)?.sharedDocuments),
  rowCosine(space, a: string, b: string, stage: "weighted" | "rebuilt") {
    const rows = compareRows(space, a, b);
    return toDecimal((stage === "rebuilt" ? rows?.rebuilt[space.k - 1] : rows?.before)?.cosine);
  },
  singularValue: (space, dimension: number) => toDecimal(space.singularValues[dimension - 1]),
  retainedFraction: (space) => toFraction(spectrum(space).kept[space.k - 1]),

  cosine: (space, a: string, b: string) =>
    toDecimal(space.similarity(resolveContent(space, a), resolveContent(space, b))),
  match: (space, a: string, b: string, by: "keyword" | "weightedKeyword") =>
    toDecimal(similarityMeasures(space, resolveContent(space, a), resolveContent(space, b))[by]),
  baseline: (space, a: string, b: string, part: "mean" | "percentile") =>
    (part === "mean" ? toDecimal : toFraction)(compare(space, a, b).chance?.[part]),
  /** Tied documents get the best of their ranks. */
  rank(space, query: string, id: string) {
    const hits = space.search(query, { limit: space.documents.length });
    const target = hits.find((hit) => hit.id === id);
    if (!target) return undefined;
    return toCount(1 + hits.filter(({ cosine }) => cosine > target.cosine + TIE_TOLERANCE).length);
  },
  keywordHits: (space, query: string) =>
    toCount(keywordCosines(space, query).filter((cosine) => cosine > 0).length),
  /** The number of results on the first page that share no term with `query`. */
  hitsWithoutKeyword(space, query: string) {
    const cosines = keywordCosines(space, query);
    const hits = space.search(query);
    return toCount(hits.filter(({ id }) => !cosines[space.getDocumentIndex(id)!]).length);
  },
  nearestTerms(space, query: string, limit: number, minDocuments: number) {
    const value = nearestTerms(space, query, { limit, minDocuments }).map(({ term }) => term);
    return value.length > 0 ? { kind: "terms", value } : undefined;
  },

  negativeTerms: (space, dimension: number) =>
    toCount(countSigns(getLoadings(space, dimension)).negative),
  /** Pearson's r of dimension 1 with term frequency. */
  frequencyCorrelation: async (space) => toDecimal((await firstDimension(space)).terms.correlation),
  /** Unrelated texts are words sampled by frequency, the default of the Length effect view. */
  unrelatedMean: async (space, wordCount: number) =>
    toDecimal((await prepareBaselineCosines(space, wordCount, wordCount, {}))?.mean),
  async unrelatedQuantile(space, wordCount: number, probability: number) {
    const cosines = await prepareBaselineCosines(space, wordCount, wordCount, {});
    return toDecimal(cosines && getQuantile(cosines, probability));
  },
  async unrelatedAbove(space, wordCount: number, threshold: number) {
    const values = (await prepareBaselineCosines(space, wordCount, wordCount, {}))?.values;
    if (!values) return undefined;
    return toFraction(values.filter((cosine) => cosine > threshold).length / values.length);
  },

  coordinate: (space, subject: string, axes: string[], axis: string) =>
    toDecimal(getCoordinate(space, subject, axes, axis)),
  /** With `subject` scaled to unit length, as Perspective does for a large corpus. */
  unitCoordinate(space, subject: string, axes: string[], axis: string) {
    const value = getCoordinate(space, subject, axes, axis);
    return toDecimal(value && value / norm(space.vector(subject)!));
  },
  plainMatch: (space, texts: ContextTexts, expectation: number) =>
    toDecimal(adaptToContext(space, texts).matches[expectation - 1].plain),
  adaptedMatch: (space, texts: ContextTexts, delta: number, expectation: number) =>
    toDecimal(adaptToContext(space, { ...texts, delta }).matches[expectation - 1].adapted),
  differing: (space, texts: ContextTexts, delta: number) =>
    toCount(adaptToContext(space, { ...texts, delta }).passing),
  afterTurn(space, texts: DialogueTexts, turn: number, part: "coverage" | "cumulativeCosine") {
    const [expectation] = texts.expectations;
    if (!space.vector(expectation)) return undefined;
    return toDecimal(coverage(space, expectation, texts.turns)[turn - 1][part]);
  },
} satisfies Record<string, MeasureFunction>;

/** Cosines closer than this differ only by rounding. */
const TIE_TOLERANCE = 1e-6;

const [toCount, toDecimal, toFraction] = (["count", "decimal", "fraction"] as const).map(
  (kind) =>
    (value: number | undefined): LessonMeasurement | undefined =>
      value === undefined ? undefined : { kind, value },
);

function getCoordinate(
  space: Space,
  subject: string,
  axes: string[],
  axis: string,
): number | undefined {
  const basis = perspective(space, { axes });
  if (basis.leftOut.length > 0) return undefined;
  return basis.profile(subject)?.coordinates[axes.indexOf(axis)];
}

function resolveContent(space: Space, input: string): string | TermCounts {
  return resolveTextInput(space, input).content;
}
