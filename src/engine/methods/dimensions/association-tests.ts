import { memoize } from "../../cache.ts";
import { createYielder } from "../../job.ts";
import { createRandom, toShuffled } from "../../random.ts";
import { ColumnSums } from "../../space/column-sums.ts";
import { memoizeBySpace } from "../../space/memoize-by-space.ts";
import type { Model } from "../../space/model.ts";
import type { Space } from "../../space/space.ts";
import type { VectorTable } from "../../space/vector-table.ts";
import { dot } from "../../space/vectors.ts";
import { getMean } from "../../statistics/distribution.ts";
import { createNormalScorer, getNormalScoresPValue } from "../../statistics/nonparametric.ts";
import { correctPValue, isSignificant } from "../../statistics/significance.ts";
import type { Covariate } from "./covariates.ts";

/** The tests of one covariate against the first k dimensions. */
export interface AssociationTests {
  /** One for each of the first k dimensions, Šidák-corrected for `testCount` tests. */
  pValues: number[];
  testCount: number;
  /** The number of independent observations that were tested. */
  observationCount: number;
  /** False when there are so few observations that even a perfect fit would not be significant. */
  isTestable: boolean;
}

/** Consecutive documents of one source with the same covariate value. */
interface Observation {
  value: number;
  documentIndices: number[];
}

type UncorrectedTests = { pValues: number[]; observationCount: number; minPValue: number };

/** Bounds the time of a test. A sample of this size detects R² ≈ 0.01 among 300 dimensions. */
const MAX_OBSERVATION_COUNT = 3000;
/** A sampled category retains at least this many observations, if it has them. */
const MIN_CATEGORY_SAMPLE_SIZE = 10;
const SAMPLE_SEED = 1;

const getUncorrectedTests = memoizeByCovariate(testDimensions);

/** Caches `compute` by the identities of the covariate and of the space's document vectors. */
export function memoizeByCovariate<Value>(
  compute: (covariate: Covariate, space: Space) => Value,
): typeof compute {
  const getCache = memoize((_table: VectorTable) => memoize(compute, { getKey: () => null }));
  return (covariate, space) => getCache(space.documentTable)(covariate, space);
}

/**
 * Tests `covariate` against each of the first k dimensions with the van der Waerden test, and
 * corrects for k × `covariateCount` tests. The F test is unsuitable: coordinates are heavy-tailed,
 * so one outlier in a rare category is significant. Passages of one source share its metadata and
 * count once.
 */
export async function testAssociations(
  space: Space,
  covariate: Covariate,
  covariateCount: number,
): Promise<AssociationTests> {
  const { pValues, observationCount, minPValue } = await getUncorrectedTests(covariate, space);
  const testCount = space.k * covariateCount;
  const corrected = pValues.slice(0, space.k).map((pValue) => correctPValue(pValue, testCount));
  const isTestable = isSignificant(minPValue, testCount);
  return { pValues: corrected, testCount, observationCount, isTestable };
}

async function testDimensions(covariate: Covariate, space: Space): Promise<UncorrectedTests> {
  const population = listObservations(space.model, covariate.values);
  const observations = sampleObservations(population, covariate);
  const observationCount = observations.length;
  const groups = observations.map(({ documentIndices }) => documentIndices);
  const scoresByDimension = await getNormalScores(space, groups);
  const isLength = covariate.kind === "length";
  const values = observations.map(({ value }) => (isLength ? Math.log(value) : value));
  const { predictorCount, getRSquared } =
    covariate.kind === "category" ? createCategoryModel(values) : createLinearModel(values);
  const pValues = scoresByDimension.map((scores) =>
    getNormalScoresPValue(getRSquared(scores), observationCount, predictorCount),
  );
  const minPValue = getNormalScoresPValue(1, observationCount, predictorCount);
  return { pValues, observationCount, minPValue };
}

// Most covariates have the same observations, and ranking them dominates the run time.
const getNormalScores = memoizeBySpace("vectors", computeNormalScores);

/** Returns, for each dimension, the normal scores of each document group's mean coordinate. */
async function computeNormalScores(space: Space, groups: number[][]): Promise<Float32Array[]> {
  const yieldIfDue = createYielder();
  const { matrix } = space.documentTable;
  const scores = Array.from({ length: matrix.columns }, () => new Float32Array(groups.length));
  const columnSums = new ColumnSums(matrix);
  for (const [index, documentIndices] of groups.entries()) {
    await yieldIfDue();
    columnSums.sums.fill(0);
    const { sums } = columnSums.add(space.model.weights.documentScales, documentIndices);
    for (let column = 0; column < sums.length; column++) {
      scores[column][index] = sums[column] / documentIndices.length;
    }
  }
  const toNormalScores = createNormalScorer(groups.length);
  for (const means of scores) {
    await yieldIfDue();
    means.set(toNormalScores(means));
  }
  return scores;
}

/** Documents without a value are omitted. */
export function listObservations({ documents }: Model, values: Float64Array): Observation[] {
  const observations: Observation[] = [];
  const latestBySource = new Map<string, Observation>();
  values.forEach((value, index) => {
    if (Number.isNaN(value)) return;
    const { source } = documents[index];
    const latest = latestBySource.get(source);
    if (latest?.value === value) return void latest.documentIndices.push(index);
    const observation = { value, documentIndices: [index] };
    latestBySource.set(source, observation);
    observations.push(observation);
  });
  return observations;
}

/** Returns a sample in random order. It is stratified by category, so that rare ones stay in it. */
function sampleObservations(population: Observation[], { kind }: Covariate): Observation[] {
  const random = createRandom(SAMPLE_SEED);
  const observations = toShuffled(population, random);
  if (kind !== "category" || population.length <= MAX_OBSERVATION_COUNT) {
    return observations.slice(0, MAX_OBSERVATION_COUNT);
  }
  const categories = [...Map.groupBy(observations, ({ value }) => value).values()];
  categories.sort((a, b) => a.length - b.length);
  let remainingCount = MAX_OBSERVATION_COUNT;
  const strata = categories.map((members, index) => {
    const quota = Math.floor(remainingCount / (categories.length - index));
    const stratum = members.slice(0, Math.max(MIN_CATEGORY_SAMPLE_SIZE, quota));
    remainingCount -= stratum.length;
    return stratum;
  });
  return toShuffled(toShuffled(strata, random).flat().slice(0, MAX_OBSERVATION_COUNT), random);
}

interface RegressionModel {
  predictorCount: number;
  /** `scores` has a mean of 0 and a sum of squares of 1. */
  getRSquared: (scores: Float32Array) => number;
}

function createCategoryModel(values: number[]): RegressionModel {
  const categories = [...Map.groupBy(values.keys(), (index) => values[index]).values()];
  return {
    predictorCount: categories.length - 1,
    getRSquared(scores) {
      let rSquared = 0;
      for (const members of categories) {
        let sum = 0;
        for (const index of members) sum += scores[index];
        rSquared += sum ** 2 / members.length;
      }
      return rSquared;
    },
  };
}

function createLinearModel(values: number[]): RegressionModel {
  const mean = getMean(values);
  const deviations = Float64Array.from(values, (value) => value - mean);
  const sumOfSquares = dot(deviations, deviations);
  return {
    predictorCount: 1,
    getRSquared: (scores) => dot(deviations, scores) ** 2 / sumOfSquares,
  };
}
