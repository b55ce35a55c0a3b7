import {
  correctPValue,
  getCorrelationPValue,
  isSignificant,
} from "../../statistics/significance.ts";
import { pearson, spearman } from "../../statistics/correlation.ts";

/** How one method agrees with the given grades. */
export interface GradeAgreement {
  /**
   * The correlation of the grades with the method's score: the cosine, the word count, or the nearest
   * answers' grade less the mean of all other grades. Leave-one-out predictions are not correlated
   * directly, because omitting a high grade lowers its own prediction, which drives r towards −1 on noise.
   */
  pearson?: number;
  spearman?: number;
  /** The mean absolute error of the leave-one-out predictions. */
  error: number;
  /** The mean absolute error of predicting the mean of the other grades. */
  baselineError: number;
  /** Of `pearson`, corrected for the number of methods. */
  pValue: number;
  /** Whether `pValue` is significant and `error` is below `baselineError`. */
  isBetterThanMean: boolean;
}

export interface AgreementInput {
  grades: number[];
  /** Leave-one-out, like `meanPredictions`. */
  predictions: number[];
  meanPredictions: number[];
  /** The measure that a line was fitted to. Omitted for predictions that average other grades. */
  measures?: number[];
  methodCount: number;
}

export function measureAgreement(input: AgreementInput): GradeAgreement {
  const { grades, predictions, meanPredictions, measures, methodCount } = input;
  const getError = (values: number[]): number =>
    values.reduce((sum, value, index) => sum + Math.abs(value - grades[index]), 0) / grades.length;
  const scores = measures ?? predictions.map((value, index) => value - meanPredictions[index]);
  const correlation = pearson(grades, scores);
  const rawPValue = measures
    ? getCorrelationPValue(correlation ?? 0, grades.length)
    : getNeighborPValue(correlation ?? 0, grades.length);
  const pValue = correctPValue(rawPValue, methodCount);
  const [error, baselineError] = [predictions, meanPredictions].map(getError);
  return {
    pearson: correlation,
    spearman: correlation === undefined ? undefined : spearman(grades, scores),
    error,
    baselineError,
    pValue,
    isBetterThanMean: isSignificant(pValue) && error < baselineError,
  };
}

/**
 * One-sided. Mutual neighbors predict each other, so each pair can count twice. That at most doubles
 * the null variance of r, as in Moran's I, so the test uses half of the sample size.
 */
function getNeighborPValue(correlation: number, sampleSize: number): number {
  const tail = getCorrelationPValue(correlation, sampleSize / 2) / 2;
  return correlation > 0 ? tail : 1 - tail;
}
