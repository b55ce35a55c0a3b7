import { memoize } from "../../cache.ts";
import { memoizeBySpace } from "../../space/memoize-by-space.ts";
import type { Model } from "../../space/model.ts";
import type { Space } from "../../space/space.ts";
import { addScaled, dot, dotAtOffsets, norm, type Vector } from "../../space/vectors.ts";
import { createDistribution, getMean, getQuantile } from "../../statistics/distribution.ts";
import { toUnitVector } from "../perspective/axis.ts";
import { getTextCosine, type AnalyzedText } from "./analyzed-text.ts";

// The thresholds are calibrated on the tuning split of bench/evaluate-coherence.ts.

export const OFF_TOPIC = {
  /** A paragraph is off topic when its fit is below `maxRatio` × √(the mean fit of the others). */
  maxRatio: 0.146,
  /** Multiplies `maxRatio` once one paragraph is marked. */
  repeatFactor: 0.25,
  /** Below this median fit, the paragraphs have no common topic to depart from. */
  minMedianFit: 0.056,
  minParagraphCount: 3,
  minWordCount: 8,
  /** Shorter paragraphs share fewer words by chance, so their threshold is lower. */
  fullWordCount: 40,
  lengthExponent: 0.5,
  /** A paragraph is compared with this many on each side. */
  windowSize: 8,
};

export const TOPIC_SHIFT = {
  /** The topic shifts where similarity across the gap is below `maxRatio` × that within the sides. */
  maxRatio: 0.04,
  minWithinSimilarity: 0.03,
  /** Sentences on each side of the gap. */
  windowSize: 8,
  minWindowSize: 3,
  minSeparation: 0.2,
};

export interface TopicFit {
  /** Each paragraph's fit to the rest, from 0 to 1. Undefined for one that is too short to score. */
  fits: (number | undefined)[];
  /** The indices of the off-topic paragraphs, ascending. */
  offTopic: number[];
  verdict: "too short" | "no common topic" | "off-topic paragraphs" | "on topic";
}

/** Scores each paragraph against the rest of its text, and finds those that are off topic. */
export function scoreTopicFit(space: Space, paragraphs: AnalyzedText[]): TopicFit {
  const { maxRatio, repeatFactor, minMedianFit, minParagraphCount, windowSize } = OFF_TOPIC;
  const fits: TopicFit["fits"] = paragraphs.map(() => undefined);
  const scored = [...paragraphs.keys()].filter(
    (index) =>
      paragraphs[index].direction && countContentWords(paragraphs[index]) >= OFF_TOPIC.minWordCount,
  );
  if (scored.length < minParagraphCount) return { fits, offTopic: [], verdict: "too short" };

  const texts = scored.map((index) => paragraphs[index]);
  const getSimilarity = createBandMatrix(space, texts, windowSize);
  const scoredFits = scored.map((_, row) => {
    const others = Array.from(
      { length: 2 * windowSize + 1 },
      (__, offset) => row - windowSize + offset,
    )
      .filter((column) => column !== row && column in scored)
      .map((column) => getSimilarity(row, column));
    return (getMean(others) + Math.max(...others)) / 2;
  });
  for (const [row, index] of scored.entries()) fits[index] = scoredFits[row];
  const medianFit = getQuantile(createDistribution(Float64Array.from(scoredFits)), 0.5);
  if (medianFit < minMedianFit) return { fits, offTopic: [], verdict: "no common topic" };

  // The lowest of more paragraphs is lower by chance, so the threshold falls as their number grows.
  const ratio = maxRatio * Math.min(1, Math.sqrt(windowSize / scored.length));
  const adjustedFits = texts.map((text, row) => {
    const lengthFraction = Math.min(1, countContentWords(text) / OFF_TOPIC.fullWordCount);
    return scoredFits[row] / lengthFraction ** OFF_TOPIC.lengthExponent;
  });
  const lowestRow = findMinIndex(adjustedFits);
  const threshold = ratio * Math.sqrt(getMean(scoredFits.toSpliced(lowestRow, 1)));
  const offTopic = scored.filter(
    (_, row) => adjustedFits[row] < threshold * (row === lowestRow ? 1 : repeatFactor),
  );
  return { fits, offTopic, verdict: offTopic.length > 0 ? "off-topic paragraphs" : "on topic" };
}

/**
 * Returns the index of each sentence that starts a new topic: the sentences before it are cohesive,
 * so are those from it on, and the two windows are unrelated.
 */
export function findTopicShifts(space: Space, sentences: AnalyzedText[]): number[] {
  const { maxRatio, minWithinSimilarity, windowSize, minWindowSize } = TOPIC_SHIFT;
  const getSimilarity = createBandMatrix(space, sentences, 2 * windowSize - 1);
  /** The mean over rows in [rowStart, rowEnd) and later columns in [columnStart, columnEnd). */
  function getBlockMean(
    rowStart: number,
    rowEnd: number,
    columnStart: number,
    columnEnd: number,
  ): number {
    let sum = 0;
    let pairCount = 0;
    for (let row = rowStart; row < rowEnd; row++) {
      for (let column = Math.max(row + 1, columnStart); column < columnEnd; column++, pairCount++) {
        sum += getSimilarity(row, column);
      }
    }
    return sum / pairCount;
  }
  const ratios = sentences.map((_, gap) => {
    const start = Math.max(0, gap - windowSize);
    const end = Math.min(sentences.length, gap + windowSize);
    if (Math.min(gap - start, end - gap) < minWindowSize) return Infinity;
    if (areSeparated(sentences.slice(start, gap), sentences.slice(gap, end))) return 0;
    const within = Math.min(getBlockMean(start, gap, start, gap), getBlockMean(gap, end, gap, end));
    if (within < minWithinSimilarity) return Infinity;
    // Fewer pairs give a noisier mean, so shorter windows need a lower ratio.
    const pairFraction = ((gap - start) * (end - gap)) / windowSize ** 2;
    return getBlockMean(start, gap, gap, end) / within / pairFraction;
  });
  return [...sentences.keys()].filter((gap) => {
    const start = Math.max(0, gap - minWindowSize + 1);
    const lowestGap = start + findMinIndex(ratios.slice(start, gap + minWindowSize));
    return ratios[gap] < maxRatio && lowestGap === gap;
  });
}

/**
 * Whether every cosine within a side clearly exceeds every cosine across. At a very small k the
 * topic similarity is coarse, and this is what finds a shift. Prose fails it within a few pairs.
 */
function areSeparated(before: AnalyzedText[], after: AnalyzedText[]): boolean {
  const sentences = [...before, ...after];
  let minWithin = Infinity;
  let maxAcross = getTextCosine(before.at(-1)!, after[0])!;
  for (let row = 1; row < sentences.length; row++) {
    for (let column = 0; column < row; column++) {
      const cosine = getTextCosine(sentences[row], sentences[column])!;
      const isAcross = column < before.length && row >= before.length;
      if (isAcross) maxAcross = Math.max(maxAcross, cosine);
      else minWithin = Math.min(minWithin, cosine);
      if (minWithin - maxAcross < TOPIC_SHIFT.minSeparation) return false;
    }
  }
  return true;
}

/** Precomputes the similarities of texts up to `bandwidth` apart, and returns their lookup. */
function createBandMatrix(
  space: Space,
  texts: AnalyzedText[],
  bandwidth: number,
): (row: number, column: number) => number {
  const features = texts.map((text) => getTopicFeatures(text, space));
  const band = features.map((a, row) =>
    features.slice(row + 1, row + 1 + bandwidth).map((b) => computeTopicSimilarity(a, b)),
  );
  return (row, column) => band[Math.min(row, column)][Math.abs(column - row) - 1];
}

function countContentWords({ length, unknown }: AnalyzedText): number {
  return length + unknown;
}

/** Returns the index of the first minimum, or 0 if `values` is empty. */
export function findMinIndex(values: number[]): number {
  return values.reduce((lowest, value, index) => (value < values[lowest] ? index : lowest), 0);
}

/** The weight of the LSA component. The tf-idf component has the remainder. */
export const LSA_WEIGHT = 0.1;
/** Words are truncated to this many characters: a stemmer that needs no language. */
const STEM_LENGTH = 6;
/** Added to both counts of the idf, so that a few rare words do not dominate a text. */
const IDF_SMOOTHING = 150;
const PASSAGE_LENGTH = 45;
const CENTROID_SAMPLE_SIZE = 500;
const MIN_RESIDUAL_NORM = 1e-3;

interface TopicFeatures {
  /** The unit text vector after projecting out the corpus centroid. */
  residual?: Float32Array;
  /** The unit tf-idf vector of the content words, by stem. */
  stemWeights: Map<string, number>;
}

/** The corpus size in passages of `PASSAGE_LENGTH` terms. Its own documents can be of any length. */
const countPassages = memoize(({ counts: { vocabulary } }: Model) => {
  const termCounts = vocabulary.totalCounts.subarray(0, vocabulary.termCount);
  return termCounts.reduce((sum, count) => sum + count, 0) / PASSAGE_LENGTH;
});
const getUnitCentroid = memoizeBySpace("k", computeUnitCentroid, { maxEntries: 2 });

/** An `AnalyzedText` belongs to one space and its query settings, so `space` is not in the key. */
const getTopicFeatures = memoize(
  (text: AnalyzedText, space: Space): TopicFeatures => ({
    residual: computeResidual(space, text),
    stemWeights: computeStemWeights(space, text),
  }),
  { getKey: () => null, isPinned: true },
);

/**
 * Returns the similarity, from 0 to 1, on which off-topic paragraphs and topic shifts are judged.
 * The plain cosine is not enough: it grows with length, and ignores words that the corpus lacks.
 */
function computeTopicSimilarity(a: TopicFeatures, b: TopicFeatures): number {
  const cosine =
    a.residual && b.residual ? dotAtOffsets(a.residual, 0, b.residual, 0, a.residual.length) : 0;
  let overlap = 0;
  for (const [stem, weight] of a.stemWeights) overlap += weight * (b.stemWeights.get(stem) ?? 0);
  return LSA_WEIGHT * Math.max(0, cosine) ** 2 + (1 - LSA_WEIGHT) * overlap;
}

function computeResidual(space: Space, { direction }: AnalyzedText): Float32Array | undefined {
  if (!direction) return undefined;
  const centroid = getUnitCentroid(space);
  const residual = Float64Array.from(direction);
  addScaled(residual, centroid, -dot(direction, centroid));
  return norm(residual) < MIN_RESIDUAL_NORM ? undefined : new Float32Array(toUnitVector(residual));
}

/** Returns the mean direction of evenly spaced documents, or the zero vector if they cancel. */
function computeUnitCentroid(space: Space): Vector {
  const sum = new Float64Array(space.k);
  const step = Math.ceil(space.documents.length / CENTROID_SAMPLE_SIZE);
  for (let index = 0; index < space.documents.length; index += step) {
    const vector = space.documentVector(index);
    if (vector) addScaled(sum, vector, 1 / norm(vector));
  }
  return norm(sum) < MIN_RESIDUAL_NORM ? sum.fill(0) : toUnitVector(sum);
}

function computeStemWeights(space: Space, { contentWords }: AnalyzedText): Map<string, number> {
  const { documentFrequencies } = space.model.counts.vocabulary;
  const passageCount = countPassages(space.model);
  const weights = new Map<string, number>();
  for (const [word, count] of contentWords) {
    const term = space.lexicon.findTerm(word);
    const documentFrequency = term === undefined ? 1 : documentFrequencies[term];
    const documentCount = Math.max(documentFrequency + 1, passageCount);
    const idf = Math.log((documentCount + IDF_SMOOTHING) / (documentFrequency + IDF_SMOOTHING));
    const weight = Math.log1p(count) * idf;
    const stem = word.toLowerCase().replace(/s$/, "").slice(0, STEM_LENGTH);
    if (weight > 0) weights.set(stem, (weights.get(stem) ?? 0) + weight);
  }
  const length = norm([...weights.values()]);
  return new Map(Array.from(weights, ([stem, weight]) => [stem, weight / length]));
}
