import { getRow } from "../../linalg/matrices.ts";
import { createRandom } from "../../random.ts";
import { memoizeBySpace } from "../../space/memoize-by-space.ts";
import type { Space } from "../../space/space.ts";
import { selectTopK } from "../../space/top-k.ts";
import { addScaled, cosine, dot, norm, type Vector } from "../../space/vectors.ts";
import { SMALL_CORPUS_SIZE } from "../../text/vocabulary.ts";
import { getRowOfUSigma } from "../matrix/cells.ts";
import { metadataFields } from "../metadata-fields.ts";
import { Span } from "../span.ts";
import { getAxisDirection, toUnitVector, type Axis } from "./axis.ts";
import { perspective } from "./perspective.ts";

export interface AxisSuggestion {
  /** In descending order of suitability. */
  axes: Axis[];
  /** A sample text of other terms that are near the first two axes. */
  text: string;
}

const LEADING_DIMENSION_COUNT = 30;
const CANDIDATE_COUNT = 200;
const SAMPLE_SIZE = 1000;
const SHORTLIST_SIZE = 10;
const COMMON_TERM_COUNT = 1500;
const NEIGHBOR_COUNT = 12;
const TERM_AXIS_COUNT = 4;
const MAX_GROUP_AXIS_COUNT = 6;
const MAX_FIELD_VALUE_COUNT = 12;
/** The minimum adjusted fraction of document variance that a field must explain. */
const MIN_EXPLAINED_VARIANCE = 0.08;
/** The sine of the minimum angle between a group and the span of the larger groups. */
const MIN_SINE = 0.5;

/**
 * Suggests axes for `perspective`: the groups of a metadata field that separates the documents, or
 * else topic terms with diverse directions. The result is independent of the space's k.
 * @param space The space whose vocabulary and metadata are searched.
 * @returns Up to six group axes or four term axes, and a sample text.
 */
export function suggestAxes(space: Space): AxisSuggestion {
  // A small corpus has unreliable counts, so it gets two axes from two dimensions.
  const isSmall = space.documents.length < SMALL_CORPUS_SIZE;
  const leadingSpace = space.with({ k: isSmall ? 2 : LEADING_DIMENSION_COUNT });
  const candidates = scoreTopicTerms(leadingSpace, isSmall);
  const groups = isSmall ? [] : suggestGroupAxes(leadingSpace);
  const fullSpace = isSmall ? leadingSpace : space.with({ k: space.dimensions });
  const suggestTermAxes = (): Axis[] => {
    const diverseTerms = selectDiverseTerms(leadingSpace, candidates);
    const terms = selectByNeighborhoodDensity(fullSpace, diverseTerms, candidates);
    return terms.map((term) => ({ kind: "term", id: space.terms[term] }));
  };
  const axes = groups.length >= 2 ? groups : suggestTermAxes();
  return { axes, text: suggestText(fullSpace, axes, [...candidates.keys()]) };
}

function suggestGroupAxes(space: Space): Axis[] {
  const fields = metadataFields(space.documents).filter(
    ({ values }) => values.length >= 2 && values.length <= MAX_FIELD_VALUE_COUNT,
  );
  if (fields.length === 0) return [];
  const sample = sampleDocuments(space);
  const explained = fields.map(({ name }) => computeExplainedVariance(space, name, sample));
  const [best] = selectTopK(explained, 1, (index) => explained[index] >= MIN_EXPLAINED_VARIANCE);
  if (best === undefined) return [];
  const span = new Span(space.k);
  return fields[best].values
    .toSorted((a, b) => b.documents - a.documents)
    .map(({ value }): Axis => ({ kind: "group", field: fields[best].name, value }))
    .filter((axis) => {
      const direction = getAxisDirection(space, axis);
      return direction && span.getDistance(direction) >= MIN_SINE && span.add(direction);
    })
    .slice(0, MAX_GROUP_AXIS_COUNT);
}

/** Returns the between-group fraction of the unit vectors' variance, minus that of random groups. */
function computeExplainedVariance(
  space: Space,
  field: string,
  sample: Map<number, Vector>,
): number {
  const groups = Map.groupBy(sample.keys(), (index) => space.documents[index].metadata[field]);
  const computeMeanSumOfSquares = (indices: number[]): number => {
    const sum = new Float64Array(space.k);
    for (const index of indices) addScaled(sum, sample.get(index)!, 1);
    return dot(sum, sum) / indices.length;
  };
  const overall = computeMeanSumOfSquares([...sample.keys()]);
  let grouped = 0;
  for (const group of groups.values()) grouped += computeMeanSumOfSquares(group);
  return (grouped - overall) / (sample.size - overall) - (groups.size - 1) / (sample.size - 1);
}

/** Returns unit vectors by document index. Sampling avoids building the whole document table. */
function sampleDocuments(space: Space): Map<number, Vector> {
  const random = createRandom(1);
  const sample = new Map<number, Vector>();
  for (let index = 0; index < space.documents.length; index++) {
    const vector = random() < SAMPLE_SIZE / space.documents.length && space.documentVector(index);
    if (vector) sample.set(index, toUnitVector(vector));
  }
  return sample;
}

/**
 * Returns scores by term index. A topic term is bursty: its document frequency is below the Poisson
 * expectation (Church and Gale 1995). With too few bursty terms, the score is the term's weight.
 */
function scoreTopicTerms(space: Space, isSmall: boolean): Map<number, number> {
  const { totalCounts, documentFrequencies } = space.model.counts.vocabulary;
  const n = space.documents.length;
  const burstiness = space.terms.map((word, term) => {
    const shortfall = n * (1 - Math.exp(-totalCounts[term] / n)) - documentFrequencies[term];
    // Penalize short words, which are often function words that the stop list misses, such as "thou".
    return shortfall * Math.log(n / documentFrequencies[term]) * (word.length < 5 ? 0.2 : 1);
  });
  const usesBurstiness =
    !isSmall && burstiness.filter((burst) => burst > 0).length >= 5 * TERM_AXIS_COUNT;
  const scores = usesBurstiness
    ? burstiness
    : space.terms.map((_, term) => (totalCounts[term] * norm(getRowOfUSigma(space, term))) ** 2);
  const isUsable = (term: number): boolean =>
    scores[term] > 0 && space.termVector(term) !== undefined;
  return new Map(selectTopK(scores, CANDIDATE_COUNT, isUsable).map((term) => [term, scores[term]]));
}

/** Greedily selects the term with the largest score-weighted component orthogonal to earlier ones. */
function selectDiverseTerms(space: Space, candidates: Map<number, number>): number[] {
  const terms = [...candidates.keys()];
  const residuals = Array.from(candidates, ([term, score]) =>
    toUnitVector(getRowOfUSigma(space, term)).map((value) => value * Math.sqrt(score)),
  );
  const selected: number[] = [];
  while (selected.length < Math.min(SHORTLIST_SIZE, space.k)) {
    const squaredNorms = residuals.map((residual) => dot(residual, residual));
    const [best] = selectTopK(squaredNorms, 1, (index) => !selected.includes(terms[index]));
    if (best === undefined) break;
    selected.push(terms[best]);
    const direction = toUnitVector(residuals[best]);
    for (const residual of residuals) addScaled(residual, direction, -dot(residual, direction));
  }
  return selected;
}

/**
 * Ranks terms mainly by their cosines with the nearest common terms. In many dimensions an isolated
 * term would give every other term a coordinate near 0.
 */
function selectByNeighborhoodDensity(
  space: Space,
  terms: number[],
  scores: Map<number, number>,
): number[] {
  if (terms.length <= TERM_AXIS_COUNT) return terms;
  const { documentFrequencies, termCount } = space.model.counts.vocabulary;
  const { matrix } = space.wordTable;
  const common = selectTopK(documentFrequencies.subarray(0, termCount), COMMON_TERM_COUNT);
  const densities = terms.map((term) => {
    const cosines = common.map(
      (other) => cosine(getRow(matrix, term), getRow(matrix, other)) ?? NaN,
    );
    const nearest = selectTopK(cosines, NEIGHBOR_COUNT, (index) => common[index] !== term);
    return nearest.reduce((sum, index) => sum + cosines[index], 0) * scores.get(term)! ** 0.25;
  });
  return selectTopK(densities, TERM_AXIS_COUNT).map((index) => terms[index]);
}

function suggestText(space: Space, axes: Axis[], candidates: number[]): string {
  const named = axes.flatMap((axis) => (axis.kind === "term" ? axis.id : []));
  const others = candidates.filter((term) => !named.includes(space.terms[term]));
  const words = axes.slice(0, 2).flatMap((axis, index) => {
    const direction = getAxisDirection(space, axis);
    const cosines = others.map((term) => cosine(space.termVector(term), direction) ?? NaN);
    return selectTopK(cosines, 2 - index).map((index) => space.terms[others[index]]);
  });
  return [...new Set(words.length > 0 ? words : named)].join(" ");
}

const getSuggestion = memoizeBySpace("vectors", (space) => suggestAxes(space), { maxEntries: 4 });

/** Returns the suggested axes that are linearly independent at the current k. */
export function getDefaultAxes(space: Space): AxisSuggestion {
  const { axes, text } = getSuggestion(space);
  return { axes: perspective(space, { axes }).axes, text };
}
