import type { Decomposition } from "./model.ts";

/** Singular values within this relative distance are equal, and their vectors are not unique. */
const TIE_TOLERANCE = 1e-5;

/** Whether σₖ equals σₖ₊₁, so that the truncation at k is arbitrary. */
export function isTiedAtK(
  { singularValues, nextSingularValue }: Omit<Decomposition, "leftVectors">,
  k: number,
): boolean {
  return (singularValues[k] ?? nextSingularValue) >= singularValues[k - 1] * (1 - TIE_TOLERANCE);
}
