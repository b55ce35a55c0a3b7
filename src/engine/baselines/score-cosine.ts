import type { Space } from "../space/space.ts";
import {
  baselines,
  type Baseline,
  type BaselineOptions,
  type BaselineSummary,
  type NoBaseline,
} from "./baseline.ts";
import { getVerdict, isAboveChance, type Verdict } from "./verdict.ts";
import { getMeanCosine, getPartialCosine } from "./word-moments.ts";

/** A cosine's position in the random baseline for the lengths of its two texts (Eq. 12). */
export interface BaselineScore extends BaselineSummary {
  z: number;
  /** The fraction of baseline pairs with a lower cosine, from 0 to 1. */
  percentile: number;
  verdict: Verdict;
}

export interface ScoredCosine {
  cosine: number;
  chance?: BaselineScore;
  /** Set when `chance` is not. */
  whyNoChance?: NoBaseline["reason"];
}

export interface ScoreOptions extends BaselineOptions {
  /** When the cosine is the best of several, their number. It corrects the verdict. Default: 1. */
  comparisonCount?: number;
  /** The two texts' vectors, for the check of the partial cosine. */
  vectors?: [ArrayLike<number>, ArrayLike<number>];
}

/** Scores a cosine against the random baseline. `lengthA` and `lengthB` are in terms. */
export function scoreCosine(
  space: Space,
  cosine: number,
  lengthA: number,
  lengthB: number,
  options: ScoreOptions = {},
): ScoredCosine {
  const baseline = baselines(space, options)(lengthA, lengthB);
  const meanCosines = options.vectors?.map((vector) => getMeanCosine(space, vector));
  return scoreAgainstBaseline(baseline, cosine, options.comparisonCount, meanCosines);
}

/** `scoreCosine` for callers that reuse one baseline for many cosines. */
export function scoreAgainstBaseline(
  baseline: Baseline | NoBaseline,
  cosine: number,
  comparisonCount = 1,
  meanCosines?: number[],
): ScoredCosine {
  if ("reason" in baseline) return { cosine, whyNoChance: baseline.reason };
  const { sampler, mean, deviation, heldLength, getPartialThreshold } = baseline;
  const [z, percentile] = [baseline.z(cosine), baseline.percentile(cosine)];
  let verdict = getVerdict(percentile, sampler, comparisonCount);
  if (meanCosines && getPartialThreshold && isAboveChance({ verdict })) {
    const partialCosine = getPartialCosine(cosine, meanCosines[0], meanCosines[1]);
    if (partialCosine < getPartialThreshold(comparisonCount)) verdict = "inconclusive";
  }
  return { cosine, chance: { sampler, mean, deviation, heldLength, z, percentile, verdict } };
}
