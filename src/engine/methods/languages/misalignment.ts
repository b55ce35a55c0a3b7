// Detects texts that are paired with the wrong translation. As in Gale and Church (1993), the evidence
// is that long texts have long translations; shared names and numbers add to it.

export interface Misalignment {
  /** The index of the first pair that does not fit. */
  index: number;
  /** From `index` on, `a[i]` fits `b[i + offset]`. Undefined if no nearby text fits. */
  offset?: number;
}

const MAX_OFFSET = 20;
/** The variance of a translation's log length, given its source's, is this plus the next over the length. */
const BASE_VARIANCE = 0.04;
const SHORT_TEXT_VARIANCE = 1.2;
/** The fraction of true pairs whose lengths are unrelated. It bounds the evidence of one pair. */
const OUTLIER_FRACTION = 0.08;
/** The log-likelihood ratio of a pair that shares a rare word or number. */
const ANCHOR_SCORE = 2;
const MAX_ANCHOR_FREQUENCY = 20;
/** A change of offset costs this plus the logarithm of the number of pairs. */
const TRANSITION_COST = 4;

/**
 * Returns the first index at which `a[i]` and `b[i]` stop being translations, or `undefined`. It is the
 * first transition of the Viterbi path through the states "offset −20 … 20" and "unrelated".
 */
export function findMisalignment(a: string[], b: string[]): Misalignment | undefined {
  const [scoreLengths, anchors] = [createLengthScorer(a, b), findAnchors(a, b)];
  function scorePair(indexA: number, indexB: number): number {
    // A text without a partner counts slightly against the offset.
    if (indexB < 0 || indexB >= b.length) return -0.1;
    const isAnchored = anchors.has(indexA * b.length + indexB);
    return scoreLengths(indexA, indexB) + (isAnchored ? ANCHOR_SCORE : 0);
  }
  const unrelatedState = 2 * MAX_OFFSET + 1;
  const transitionCost = TRANSITION_COST + Math.log(a.length);
  const scores = new Float64Array(unrelatedState + 1).fill(-Infinity);
  scores[MAX_OFFSET] = 0;
  // The first transition of the best path into each state.
  const firstTransitions = Array.from(scores, (): Misalignment | undefined => undefined);
  const getBestState = (): number => scores.indexOf(Math.max(...scores));
  for (let index = 0; index < a.length; index++) {
    const bestState = getBestState();
    const [entryScore, earlier] = [scores[bestState] - transitionCost, firstTransitions[bestState]];
    for (let state = 0; state <= unrelatedState; state++) {
      const offset = state === unrelatedState ? undefined : state - MAX_OFFSET;
      if (entryScore > scores[state]) {
        scores[state] = entryScore;
        firstTransitions[state] = earlier ?? { index, offset };
      }
      if (offset !== undefined) scores[state] += scorePair(index, index + offset);
    }
  }
  const transition = firstTransitions[getBestState()];
  if (transition?.offset === undefined || transition.offset > 0) return transition;

  // A negative offset leaves texts of `a` without a partner, which the path had to pair. Skip them.
  const { offset } = transition;
  const end = Math.min(a.length + offset, transition.index + MAX_OFFSET);
  let best = { index: Math.max(0, transition.index - MAX_OFFSET), gain: 0 };
  for (let index = best.index, gain = 0; index < end; index++) {
    gain += scorePair(index, index) - scorePair(index - offset, index);
    if (gain > best.gain) best = { index: index + 1, gain };
  }
  return { index: best.index, offset };
}

/** Returns the log-likelihood ratio of "translations" against "unrelated" for two texts' lengths. */
function createLengthScorer(a: string[], b: string[]): (indexA: number, indexB: number) => number {
  const [x, y] = [a, b].map(standardizeLogLengths);
  const noiseVariance = BASE_VARIANCE + SHORT_TEXT_VARIANCE / Math.exp(Math.max(x.mean, y.mean));
  // Texts of nearly one length, and single words, give no evidence.
  const residual = noiseVariance / Math.min(x.variance, y.variance);
  if (!(residual < 1)) return () => 0;
  const correlation = Math.sqrt(1 - residual);
  return (indexA, indexB) => {
    const value = y.values[indexB];
    const exponent = value ** 2 - (value - correlation * x.values[indexA]) ** 2 / residual;
    const ratio = Math.exp(Math.min(exponent / 2, 5)) / Math.sqrt(residual);
    return Math.log(OUTLIER_FRACTION + (1 - OUTLIER_FRACTION) * ratio);
  };
}

function standardizeLogLengths(texts: string[]): {
  values: number[];
  mean: number;
  variance: number;
} {
  const logs = texts.map(({ length }) => Math.log1p(length));
  const mean = logs.reduce((sum, value) => sum + value, 0) / logs.length;
  const variance = logs.reduce((sum, value) => sum + (value - mean) ** 2, 0) / logs.length;
  return { values: logs.map((value) => (value - mean) / Math.sqrt(variance)), mean, variance };
}

/** Returns `indexA * b.length + indexB` for the nearby texts that share a rare name or number. */
function findAnchors(a: string[], b: string[]): Set<number> {
  const [textsA, textsB] = [a, b].map((texts) => {
    const byToken = new Map<string, number[]>();
    texts.forEach((text, index) => {
      for (const token of new Set(text.match(/[A-Z][A-Za-z]{2,}|\d{2,}/g))) {
        if (!byToken.has(token)) byToken.set(token, []);
        byToken.get(token)!.push(index);
      }
    });
    return byToken;
  });
  const maxFrequency = Math.min(MAX_ANCHOR_FREQUENCY, Math.max(2, a.length / 20));
  const anchors = new Set<number>();
  for (const [token, indicesA] of textsA) {
    const indicesB = textsB.get(token) ?? [];
    if (Math.max(indicesA.length, indicesB.length) > maxFrequency) continue;
    for (const indexA of indicesA) {
      for (const indexB of indicesB) {
        if (Math.abs(indexA - indexB) <= MAX_OFFSET) anchors.add(indexA * b.length + indexB);
      }
    }
  }
  return anchors;
}
