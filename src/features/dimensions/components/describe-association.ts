import type {
  Association,
  CovariateSummary,
} from "../../../engine/methods/dimensions/covariates.ts";
import { formatCount, formatFixed, pluralize } from "../../../ui/format.ts";

/** Cohen's threshold for a small effect in a regression. */
const MIN_SMALL_R_SQUARED = 0.02;

/** Describes the test result for `covariate` and the selected `dimension` (1-based). */
export function describeAssociation(
  covariate: CovariateSummary,
  dimension: number,
  k: number,
): string {
  const { associations, associatedDimensions, isTestable, observationCount } = covariate;
  const name = `“${covariate.name}”`;
  const association = associations[dimension - 1];
  const topDimension = associatedDimensions.at(0);
  if (!isTestable) {
    return `The corpus has too few independent texts (${formatCount(observationCount)}) to test ${pluralize(k, "dimension")} against ${name}, so R² describes these texts only.`;
  }
  if (topDimension === undefined) {
    return `No dimension is associated with ${name} (van der Waerden test of the first ${k}, corrected p ≥ 0.05).`;
  }
  if (association?.isSignificant) {
    const degree = association.explained < MIN_SMALL_R_SQUARED ? "very weakly " : "";
    return dimension === topDimension
      ? `It is the dimension most associated with ${name}${degree && ", though very weakly"} (${formatStatistics(association)}).`
      : `It is ${degree}associated with ${name} (${formatStatistics(association)}); dimension ${topDimension} has the highest R².`;
  }
  const result =
    dimension > k
      ? `It is past k = ${k}, so it is not tested against ${name}`
      : `It is not significantly associated with ${name}`;
  return `${result}; dimension ${topDimension} is associated with it.`;
}

function formatStatistics({ explained, correlation, pValue = 1 }: Association): string {
  return [
    explained < 0.005 ? "adjusted R² < 0.01" : `adjusted R² = ${formatFixed(explained)}`,
    ...(correlation === undefined ? [] : [`r = ${formatFixed(correlation)}`]),
    pValue < 0.001 ? "corrected p < 0.001" : `corrected p = ${formatFixed(pValue, 3)}`,
  ].join(", ");
}
