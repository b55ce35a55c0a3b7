import { erfc, ibeta } from "jstat";

/** A summary reports an effect only when its corrected p-value is below this level. */
export const SIGNIFICANCE_LEVEL = 0.05;

/** Returns the two-sided p-value of a correlation coefficient, from the t distribution. */
export function getCorrelationPValue(correlation: number, sampleSize: number): number {
  if (sampleSize < 3 || !(correlation ** 2 > 0)) return 1;
  return getIncompleteBeta(1 - correlation ** 2, (sampleSize - 2) / 2, 1 / 2);
}

/** Returns the two-sided p-value of a standard normal statistic. */
export function getNormalPValue(z: number): number {
  return erfc(Math.abs(z) / Math.SQRT2);
}

/** Returns P(X ≥ `successCount`) for X ~ Binomial(`trialCount`, `probability`). */
export function getBinomialPValue(
  successCount: number,
  trialCount: number,
  probability: number,
): number {
  if (successCount <= 0) return 1;
  if (successCount > trialCount) return 0;
  return getIncompleteBeta(probability, successCount, trialCount - successCount + 1);
}

/** Returns the two-sided p-value of the sign test. Ties are in neither count. */
export function getSignTestPValue(winCount: number, lossCount: number): number {
  const upperTail = getBinomialPValue(Math.max(winCount, lossCount), winCount + lossCount, 0.5);
  return Math.min(1, 2 * upperTail);
}

/** Returns the Šidák-corrected p-value of the best of `testCount` tests. */
export function correctPValue(pValue: number, testCount: number): number {
  return -Math.expm1(Math.max(1, testCount) * Math.log1p(-pValue));
}

/** Whether the best of `testCount` tests is significant at `SIGNIFICANCE_LEVEL`. */
export function isSignificant(pValue: number, testCount = 1): boolean {
  return correctPValue(pValue, testCount) < SIGNIFICANCE_LEVEL;
}

/** The regularized incomplete beta function Iₓ(a, b). Rounding can put `x` just outside [0, 1]. */
function getIncompleteBeta(x: number, a: number, b: number): number {
  return ibeta(Math.min(1, Math.max(0, x)), a, b) as number;
}
