import { createYielder } from "../../job.ts";
import type { Space } from "../../space/space.ts";
import { findPartitionPoint, getMean } from "../../statistics/distribution.ts";
import { correctPValue, getSignTestPValue, isSignificant } from "../../statistics/significance.ts";
import type { TermCounts } from "../../text/lexicon.ts";
import { keywordCosines } from "./keyword-search.ts";

export interface JudgedQuery {
  text: string | TermCounts;
  /** The ids of the relevant documents. Ids that are not in the corpus are ignored. */
  relevant: string[];
  /** The id of a document to exclude from the ranking, when it is the query. */
  without?: string;
}

export interface RetrievalQuality {
  meanAveragePrecision: number;
  /** Interpolated precision at recall 0, 0.1, …, 1, averaged over the queries. */
  precision: number[];
  /** The mean of `precision` at recall 0.1 to 0.9, as in Deerwester et al. (1990). */
  ninePointPrecision: number;
  /** By query; `undefined` for a query with no relevant document in the corpus. */
  averagePrecisions: (number | undefined)[];
}

export const RECALL_LEVELS = Array.from({ length: 11 }, (_, tenths) => tenths / 10);

/** Cosines are quantized to 1 / this, so that rounding error does not break true ties. */
const QUANTIZATION_STEPS = 1e5;
/** Sorts below every quantized cosine. */
const NO_COSINE_LEVEL = -2 * QUANTIZATION_STEPS;

/**
 * Measures how well a method ranks the relevant documents. Tied documents get their expected ranks.
 * @param options `queries` has the relevance judgements; `method` is "lsa" (default) or "keywords".
 * @returns The precision measures, or `undefined` if no query has a relevant document in the corpus.
 */
export async function evaluateRetrieval(
  space: Space,
  { queries, method = "lsa" }: { queries: JudgedQuery[]; method?: "lsa" | "keywords" },
): Promise<RetrievalQuality | undefined> {
  const curves: number[][] = [];
  const yieldIfDue = createYielder();
  for (const { text, relevant, without } of queries) {
    const excludedIndex = without === undefined ? undefined : space.getDocumentIndex(without);
    const relevantIndices = [...new Set(relevant)]
      .flatMap((id) => space.getDocumentIndex(id) ?? [])
      .filter((document) => document !== excludedIndex);
    const scores = method === "lsa" ? computeLsaCosines(space, text) : keywordCosines(space, text);
    const ranks = computeExpectedRanks(scores, relevantIndices, excludedIndex);
    curves.push(ranks.map((rank, hitIndex) => (hitIndex + 1) / rank));
    await yieldIfDue();
  }
  const judged = curves.filter((curve) => curve.length > 0);
  if (judged.length === 0) return undefined;
  const precision = RECALL_LEVELS.map((recall) =>
    getMean(judged.map((curve) => interpolatePrecision(curve, recall))),
  );
  return {
    meanAveragePrecision: getMean(judged.map(getMean)),
    precision,
    ninePointPrecision: getMean(precision.slice(1, -1)),
    averagePrecisions: curves.map((curve) => (curve.length > 0 ? getMean(curve) : undefined)),
  };
}

function computeLsaCosines(space: Space, text: string | TermCounts): Float64Array {
  const vector = space.vector(text);
  return vector ? space.documentTable.getCosines(vector) : new Float64Array(space.documents.length);
}

/**
 * Returns the ranks of the relevant documents, ascending. Tied documents get their expected ranks
 * under a random order, since keyword search leaves most documents tied at 0.
 */
function computeExpectedRanks(
  scores: Float64Array,
  relevantIndices: number[],
  excludedIndex: number | undefined,
): number[] {
  const quantizeScore = (document: number): number =>
    Number.isNaN(scores[document])
      ? NO_COSINE_LEVEL
      : Math.round(scores[document] * QUANTIZATION_STEPS);
  const relevantLevels = Int32Array.from(relevantIndices, quantizeScore).sort().reverse();
  const relevantCount = relevantLevels.length;
  const countHigher = (level: number): number =>
    findPartitionPoint(relevantCount, (position) => relevantLevels[position] > level);
  // Count each document at the first relevant document whose level is not higher.
  const [above, tied] = [new Int32Array(relevantCount + 1), new Int32Array(relevantCount + 1)];
  for (let document = 0; document < scores.length; document++) {
    if (document === excludedIndex) continue;
    const level = quantizeScore(document);
    const index = countHigher(level);
    (relevantLevels[index] === level ? tied : above)[index]++;
  }
  const ranks: number[] = [];
  for (let start = 0, precedingCount = 0; start < relevantCount; start = ranks.length) {
    const count = countHigher(relevantLevels[start] - 1) - start;
    precedingCount += above[start];
    for (let nth = 1; nth <= count; nth++) {
      ranks.push(precedingCount + (nth * (tied[start] + 1)) / (count + 1));
    }
    precedingCount += tied[start];
  }
  return ranks;
}

/** Returns the maximum precision at `recall` or above. */
function interpolatePrecision(curve: number[], recall: number): number {
  const minHitCount = Math.max(1, Math.ceil(recall * curve.length - 1e-9));
  return curve.slice(minHitCount - 1).reduce((best, value) => Math.max(best, value));
}

/** A two-sided sign test of two rankings' average precisions on the same queries. */
export interface PrecisionComparison {
  /** The numbers of queries on which the first ranking scores higher and lower. */
  winCount: number;
  lossCount: number;
  pValue: number;
  /** Missing when the difference is not significant. */
  winner?: "first" | "second";
}

/** Average precisions this close differ only by rounding. */
const TIE_TOLERANCE = 1e-9;

/** When one ranking was selected as the best of several, `candidateCount` corrects `pValue`. */
export function comparePrecisions(
  firstPrecisions: readonly (number | undefined)[],
  secondPrecisions: readonly (number | undefined)[],
  candidateCount = 1,
): PrecisionComparison {
  const differences = firstPrecisions.map(
    (precision = 0, query) => precision - (secondPrecisions[query] ?? 0),
  );
  const winCount = differences.filter((difference) => difference > TIE_TOLERANCE).length;
  const lossCount = differences.filter((difference) => difference < -TIE_TOLERANCE).length;
  const pValue = correctPValue(getSignTestPValue(winCount, lossCount), candidateCount);
  const leader = winCount > lossCount ? "first" : "second";
  return { winCount, lossCount, pValue, winner: isSignificant(pValue) ? leader : undefined };
}

/** Returns the one-based ranks of `documents`. Ties are in corpus order, as in `selectTopK`. */
export function computeRanks(scores: Float64Array, documents: number[]): (number | undefined)[] {
  const hitScores = documents.map((document) => scores[document]);
  const threshold = Math.min(...hitScores.filter((score) => !Number.isNaN(score)));
  const ranks = documents.map(() => 1);
  for (let index = 0; index < scores.length; index++) {
    const score = scores[index];
    if (!(score >= threshold)) continue;
    for (let hit = 0; hit < hitScores.length; hit++) {
      if (score > hitScores[hit] || (score === hitScores[hit] && index < documents[hit]))
        ranks[hit]++;
    }
  }
  return ranks.map((rank, hit) => (Number.isNaN(hitScores[hit]) ? undefined : rank));
}
