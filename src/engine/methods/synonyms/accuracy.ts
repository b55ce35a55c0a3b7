export interface Accuracy {
  questions: number;
  /** Sum over the questions: 1 if correct, and 1/n if the key is among n tied choices. */
  credit: number;
  share: number;
  /** Wilson 95% confidence interval for `share`, which is `credit / questions`. */
  interval: [low: number, high: number];
  /** Expected accuracy of uniform guessing. */
  chance: number;
}

/** The standard normal's 97.5th percentile. */
const Z_95 = 1.959964;
/** Scores within this difference are tied, because cosines are computed from float32 values. */
const TIE_TOLERANCE = 1e-6;

/** Returns the indices of the maximum scores. An undefined score ranks below every number. */
export function selectBestChoices(scores: readonly (number | undefined)[]): number[] {
  let maxScore = -Infinity;
  for (const score of scores) if (score !== undefined && score > maxScore) maxScore = score;
  const picks = [];
  for (let choice = 0; choice < scores.length; choice++) {
    if ((scores[choice] ?? -Infinity) >= maxScore - TIE_TOLERANCE) picks.push(choice);
  }
  return picks;
}

/** Returns the probability that a uniform choice among `picks` equals `key`. */
export function computeCredit(picks: readonly number[], key: number): number {
  return picks.includes(key) ? 1 / picks.length : 0;
}

/** Scores the items that have a key and picks. Returns `undefined` if there is none. */
export function computeAccuracy<Item extends { choices: readonly string[]; key?: number }>(
  items: readonly Item[],
  getPicks: (question: Item) => number[] | undefined,
): Accuracy | undefined {
  const results = items.flatMap((question) => {
    const [picks, { key, choices }] = [getPicks(question), question];
    return picks && key !== undefined ? { credit: computeCredit(picks, key), choices } : [];
  });
  const questionCount = results.length;
  if (questionCount === 0) return undefined;
  const credit = results.reduce((sum, result) => sum + result.credit, 0);
  const proportion = credit / questionCount;
  const center = (credit + Z_95 ** 2 / 2) / (questionCount + Z_95 ** 2);
  const halfWidth =
    (Z_95 * Math.sqrt(credit * (1 - proportion) + Z_95 ** 2 / 4)) / (questionCount + Z_95 ** 2);
  return {
    questions: questionCount,
    credit,
    share: proportion,
    interval: [Math.max(0, center - halfWidth), Math.min(1, center + halfWidth)],
    chance: results.reduce((sum, { choices }) => sum + 1 / choices.length, 0) / questionCount,
  };
}
