import { selectTopK } from "../../space/top-k.ts";
import type { Space } from "../../space/space.ts";

export type RankRule = "elbow" | "above-average" | "half" | "nine-tenths" | "convention";

/** The arrays of numbers cover every computed dimension. Entry i is for k = i + 1. */
export interface Spectrum {
  singularValues: number[];
  /** ‖A‖² (Frobenius): the sum of every σ², computed or not. */
  squaredNorm: number;
  /** The fraction of ‖A‖² in the first k dimensions. Not explained variance: A is not centered. */
  kept: number[];
  /** The relative reconstruction error ‖A − Aₖ‖ / ‖A‖. */
  error: number[];
  /** Heuristics for k. `k` is undefined if it would exceed the number of computed dimensions. */
  rules: { rule: RankRule; k?: number }[];
  /** The number of values in A when dense and when sparse, and in one dimension of U, Σ and V. */
  stored: { dense: number; sparse: number; perDimension: number };
}

/** Approximately where Landauer and Dumais (1997) found synonym test scores to peak. */
const CONVENTIONAL_K = 300;

/** Summarizes the singular values, for choosing k. The result is independent of `space.k`. */
export function spectrum(space: Space): Spectrum {
  const { singularValues } = space;
  const { matrix, squaredNorm } = space.model.weights;
  const { nextSingularValue } = space.model.decomposition;
  const maxRank = Math.min(matrix.rows, matrix.columns);

  // For a full-rank decomposition, dividing by `sum` makes the last fraction exactly 1.
  let sum = 0;
  const sums = singularValues.map((sigma) => (sum += sigma ** 2));
  const total = nextSingularValue === 0 ? sum : Math.max(sum, squaredNorm);
  const retainedFractions = sums.map((value) => value / total);

  const findMinRank = (fraction: number): number | undefined =>
    retainedFractions.findIndex((value) => value >= fraction - 1e-9) + 1 || undefined;
  const isAboveAverage = (sigma: number): boolean => sigma ** 2 > (total / maxRank) * (1 + 1e-9);
  const aboveAverage = Math.max(1, singularValues.filter(isAboveAverage).length);
  const rules: Spectrum["rules"] = [
    { rule: "above-average", k: isAboveAverage(nextSingularValue) ? undefined : aboveAverage },
    { rule: "half", k: findMinRank(0.5) },
    { rule: "nine-tenths", k: findMinRank(0.9) },
  ];
  const elbow = findElbow(singularValues);
  if (elbow) rules.unshift({ rule: "elbow", k: elbow });
  const conventionalK = space.dimensions >= CONVENTIONAL_K ? CONVENTIONAL_K : undefined;
  if (maxRank >= 3 * CONVENTIONAL_K) rules.push({ rule: "convention", k: conventionalK });

  return {
    singularValues,
    squaredNorm,
    kept: retainedFractions,
    error: retainedFractions.map((fraction) => Math.sqrt(1 - fraction)),
    rules,
    stored: {
      dense: matrix.rows * matrix.columns,
      sparse: matrix.values.reduce((count, value) => count + Number(value !== 0), 0),
      perDimension: matrix.rows + matrix.columns + 1,
    },
  };
}

/** Returns the k whose σ is farthest below the chord from the first σ to the last, if any. */
function findElbow(singularValues: number[]): number | undefined {
  const first = singularValues[0];
  const slope = (singularValues.at(-1)! - first) / (singularValues.length - 1);
  const distances = singularValues.map((sigma, index) => first + slope * index - sigma);
  const [elbowIndex] = selectTopK(distances, 1);
  return distances[elbowIndex] > 1e-6 * first ? elbowIndex + 1 : undefined;
}
