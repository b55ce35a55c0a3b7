import { DEFAULT_SEED } from "../../baselines/samplers.ts";
import { createYielder } from "../../job.ts";
import { createRandom, toShuffled } from "../../random.ts";
import type { Space } from "../../space/space.ts";
import { addScaled, dot } from "../../space/vectors.ts";
import {
  createDistribution,
  getMean,
  getMoments,
  hasSpread,
  type Distribution,
} from "../../statistics/distribution.ts";
import { isSignificant } from "../../statistics/significance.ts";
import { computeMatchCosine } from "../compare/match-cosine.ts";
import { createTextAnalyzer, getTextCosine, type AnalyzedText } from "./analyzed-text.ts";
import { parseParagraphs } from "./paragraphs.ts";
import { findTopicShifts, scoreTopicFit, type TopicFit } from "./topic-breaks.ts";

export interface MeanAndDeviation {
  mean: number;
  deviation: number;
}

/** An adjacent pair of units (sentences or paragraphs), skipping units without a vector. */
export interface Transition {
  /** `from` and `to` are indices into `units`. */
  from: number;
  to: number;
  cosine: number;
  /** The cosine of the two units' content word counts, from 0 to 1. */
  overlap: number;
  /** A coherence break: a topic shift, or a boundary of an off-topic paragraph. */
  isWeak: boolean;
}

export interface PermutationTest {
  /** The mean cosine of all pairs, which is the expected value under a random order. */
  mean: number;
  /** The mean adjacent cosine of each permutation. */
  means: Distribution;
  /** The number of permutations whose mean is at least the observed mean. */
  asGood: number;
  /** The one-sided p-value of the observed order. */
  pValue: number;
  /** The adjacent cosines of the first permutation. */
  first: number[];
}

/** The coherence of a text at one level: sentences or paragraphs. */
export interface CoherenceProfile {
  units: AnalyzedText[];
  joints: Transition[];
  /** The mean and standard deviation over `joints`. Undefined when `joints` is empty. */
  cosine?: MeanAndDeviation;
  overlap?: MeanAndDeviation;
  /** Undefined with fewer than three vectors, as every order then has the same mean. */
  shuffles?: PermutationTest;
}

export interface Coherence {
  sentences: CoherenceProfile;
  paragraphs: CoherenceProfile;
  /** Each paragraph's similarity to the rest of the text. */
  topic: TopicFit;
  /** The indices of the sentences that start a new topic, off-topic paragraphs aside. */
  topicShifts: number[];
  /** Titles and headings, which are not scored. `paragraphIndex` is that of the next paragraph. */
  headings: { text: string; paragraphIndex: number }[];
  /** The paragraph index of each sentence. */
  paragraphOf: number[];
  /** The cosines of all sentence pairs within a paragraph. */
  withinParagraphs?: MeanAndDeviation;
  /** The cosines of adjacent sentences in different paragraphs. */
  acrossParagraphs?: MeanAndDeviation;
}

/** Allows for float32 rounding in the cosines. */
const TOLERANCE = 1e-5;
/** A long text needs fewer permutations, because their means vary little. */
const SHUFFLE_COUNT = { shortText: 1000, longText: 40 };
const MAX_SHORT_TEXT_UNITS = 200;
/** In sentences. Within-paragraph pairs are taken per block, to bound the quadratic cost. */
const MAX_BLOCK_SIZE = 100;

/**
 * Measures the cosines of adjacent sentences and of adjacent paragraphs, tests their order against
 * random permutations, and finds off-topic paragraphs and topic shifts.
 * @param space The space that supplies the text vectors.
 * @param text Plain text or Markdown. Headings are detected and not scored.
 * @param options.seed The seed of the permutations. Default: 1.
 * @returns A profile for each level. Statistics that need more text than is given are undefined.
 */
export async function coherence(
  space: Space,
  text: string,
  { seed = DEFAULT_SEED }: { seed?: number } = {},
): Promise<Coherence> {
  const analyzeText = createTextAnalyzer(space);
  const yieldToEventLoop = createYielder();
  const sentences: AnalyzedText[][] = [];
  const paragraphs: AnalyzedText[] = [];
  const withinCosines: number[] = [];
  const headings: Coherence["headings"] = [];
  for (const { sentences: texts, isHeading } of parseParagraphs(text)) {
    if (isHeading) {
      headings.push({ text: texts.join(" "), paragraphIndex: paragraphs.length });
      continue;
    }
    const paragraphSentences: AnalyzedText[] = [];
    for (const sentence of texts) {
      const current = analyzeText(sentence);
      for (const earlier of paragraphSentences.slice(
        paragraphSentences.length - (paragraphSentences.length % MAX_BLOCK_SIZE),
      )) {
        const cosine = getTextCosine(earlier, current);
        if (cosine !== undefined) withinCosines.push(cosine);
      }
      if (paragraphSentences.push(current) % 50 === 1) await yieldToEventLoop();
    }
    sentences.push(paragraphSentences);
    paragraphs.push(analyzeText(texts.join(" ")));
  }
  const allSentences = sentences.flat();
  const paragraphIndices = sentences.flatMap((paragraphSentences, paragraphIndex) =>
    paragraphSentences.map(() => paragraphIndex),
  );

  const topic = scoreTopicFit(space, paragraphs);
  await yieldToEventLoop();
  const offTopic = new Set(topic.offTopic);
  const onTopicIndices = [...allSentences.keys()].filter(
    (index) => allSentences[index].direction && !offTopic.has(paragraphIndices[index]),
  );
  const gaps = findTopicShifts(
    space,
    onTopicIndices.map((index) => allSentences[index]),
  );
  const topicShifts = gaps.map((gap) => onTopicIndices[gap]);
  const onTopicParagraphs = onTopicIndices.map((index) => paragraphIndices[index]);
  const shiftParagraphs = gaps
    .filter((gap) => onTopicParagraphs[gap - 1] !== onTopicParagraphs[gap])
    .map((gap) => onTopicParagraphs[gap]);
  const isOffTopicBoundary = (from: number, to: number): boolean =>
    from !== to && (offTopic.has(from) || offTopic.has(to));
  const isSentenceBreak: BreakPredicate = (from, to) =>
    topicShifts.includes(to) || isOffTopicBoundary(paragraphIndices[from], paragraphIndices[to]);
  const isParagraphBreak: BreakPredicate = (from, to) =>
    shiftParagraphs.includes(to) || isOffTopicBoundary(from, to);
  const sentenceProfile = await computeProfile(
    allSentences,
    isSentenceBreak,
    seed,
    yieldToEventLoop,
  );
  const paragraphTransitions = sentenceProfile.joints.filter(
    ({ from, to }) => paragraphIndices[from] !== paragraphIndices[to],
  );
  return {
    sentences: sentenceProfile,
    paragraphs: await computeProfile(paragraphs, isParagraphBreak, seed, yieldToEventLoop),
    topic,
    topicShifts,
    headings,
    paragraphOf: paragraphIndices,
    withinParagraphs: getMeanAndDeviation(withinCosines),
    acrossParagraphs: getMeanAndDeviation(paragraphTransitions.map(({ cosine }) => cosine)),
  };
}

type YieldFunction = ReturnType<typeof createYielder>;
type BreakPredicate = (from: number, to: number) => boolean;

async function computeProfile(
  units: AnalyzedText[],
  isBreak: BreakPredicate,
  seed: number,
  yieldToEventLoop: YieldFunction,
): Promise<CoherenceProfile> {
  const indices = [...units.keys()].filter((unitIndex) => units[unitIndex].direction);
  const transitions = indices.slice(1).map((to, index) => {
    const from = indices[index];
    const [a, b] = [units[from], units[to]];
    const overlap = computeMatchCosine(a.contentWords, b.contentWords)!;
    return { from, to, cosine: getTextCosine(a, b)!, overlap, isWeak: isBreak(from, to) };
  });
  const cosine = getMeanAndDeviation(transitions.map((transition) => transition.cosine));
  const unitsWithVectors = indices.map((unitIndex) => units[unitIndex]);
  const shuffles =
    indices.length < 3
      ? undefined
      : await runPermutationTest(unitsWithVectors, cosine!.mean, seed, yieldToEventLoop);
  const overlap = getMeanAndDeviation(transitions.map((transition) => transition.overlap));
  return { units, joints: transitions, cosine, overlap, shuffles };
}

async function runPermutationTest(
  units: AnalyzedText[],
  observedMean: number,
  seed: number,
  yieldToEventLoop: YieldFunction,
): Promise<PermutationTest> {
  const unitCount = units.length;
  const cosineMatrix = unitCount <= MAX_SHORT_TEXT_UNITS ? computeCosineMatrix(units) : undefined;
  const means = new Float64Array(cosineMatrix ? SHUFFLE_COUNT.shortText : SHUFFLE_COUNT.longText);
  const random = createRandom(seed);
  const indices = [...units.keys()];
  let firstCosines: number[] = [];
  for (const run of means.keys()) {
    const permutation = toShuffled(indices, random);
    const cosines = permutation.slice(1).map((to, index) => {
      const from = permutation[index];
      return cosineMatrix?.[from][to] ?? getTextCosine(units[from], units[to])!;
    });
    means[run] = getMean(cosines);
    if (run === 0) firstCosines = cosines;
    if (!cosineMatrix) await yieldToEventLoop();
  }
  const sum = new Float64Array(units[0].direction!.length);
  for (const { direction } of units) addScaled(sum, direction!, 1);
  const atLeastObservedCount = means.filter((mean) => mean > observedMean - TOLERANCE).length;
  return {
    mean: (dot(sum, sum) - unitCount) / (unitCount * (unitCount - 1)),
    asGood: atLeastObservedCount,
    pValue: (atLeastObservedCount + 1) / (means.length + 1),
    means: createDistribution(means),
    first: firstCosines,
  };
}

/** Returns the symmetric matrix of cosines. An entry is NaN if either text has no vector. */
export function computeCosineMatrix(texts: AnalyzedText[]): Float32Array[] {
  const rows = texts.map(() => new Float32Array(texts.length));
  for (const [a, row] of rows.entries()) {
    for (let b = 0; b <= a; b++) row[b] = rows[b][a] = getTextCosine(texts[a], texts[b]) ?? NaN;
  }
  return rows;
}

function getMeanAndDeviation(values: number[]): MeanAndDeviation | undefined {
  return values.length === 0 ? undefined : getMoments(Float64Array.from(values));
}

export type OrderVerdict =
  "too short" | "no spread" | "in sample" | "significant" | "not significant";

/**
 * Returns the result of the permutation test of a text's order. `isFromCorpus` is true when its
 * paragraphs are documents of the space: the SVD has then fitted which sentences share a paragraph.
 */
export function getOrderVerdict(
  result: Coherence,
  level: "sentences" | "paragraphs",
  isFromCorpus: boolean,
): OrderVerdict {
  const { shuffles, units } = result[level];
  if (!shuffles) return "too short";
  if (!hasSpread(shuffles.means)) return "no spread";
  if (isFromCorpus && result.acrossParagraphs && result.paragraphs.units.length < units.length) {
    return "in sample";
  }
  return isSignificant(shuffles.pValue) ? "significant" : "not significant";
}
