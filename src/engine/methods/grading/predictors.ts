import { selectTopK } from "../../space/top-k.ts";
import { getMean, hasSpread } from "../../statistics/distribution.ts";
import { getTextCosine, type AnalyzedText } from "../coherence/analyzed-text.ts";

export interface RegressionLine {
  intercept: number;
  slope: number;
  /** The minimum and maximum of the fitted grades. Predictions are clamped to this range. */
  range: [number, number];
}

/**
 * Regresses `grades` on `measures` by least squares. The returned function gives the line without
 * the point at `heldOutIndex` in constant time, or undefined if the remaining measures have no
 * variance.
 */
export function fitGradeLines(
  measures: number[],
  grades: number[],
): (heldOutIndex?: number) => RegressionLine | undefined {
  const n = grades.length;
  const sumOver = (getTerm: (index: number) => number): number =>
    grades.reduce((sum, _, index) => sum + getTerm(index), 0);
  const [meanX, meanY] = [getMean(measures), getMean(grades)];
  const sumOfSquares = sumOver((index) => (measures[index] - meanX) ** 2);
  const sumOfProducts = sumOver((index) => (measures[index] - meanX) * (grades[index] - meanY));
  const sorted = grades.toSorted((a, b) => a - b);

  return (heldOutIndex) => {
    const count = heldOutIndex === undefined ? n : n - 1;
    const [x, y] =
      heldOutIndex === undefined ? [meanX, meanY] : [measures[heldOutIndex], grades[heldOutIndex]];
    const [dx, dy] = [x - meanX, y - meanY];
    // Removing a point shifts the means, so the centered sums lose n / (n − 1) times its term.
    const remainingSquares = sumOfSquares - (dx * dx * n) / count;
    if (count < 2 || !hasSpread({ deviation: Math.sqrt(remainingSquares / count) }))
      return undefined;
    const slope = (sumOfProducts - (dx * dy * n) / count) / remainingSquares;
    const isHeldOut = (grade: number): boolean => heldOutIndex !== undefined && grade === y;
    return {
      slope,
      intercept: meanY - dy / count - slope * (meanX - dx / count),
      range: [
        sorted[isHeldOut(sorted[0]) ? 1 : 0],
        sorted[isHeldOut(sorted[n - 1]) ? n - 2 : n - 1],
      ],
    };
  };
}

export function predictFromLine(
  line: RegressionLine | undefined,
  measure: number | undefined,
): number | undefined {
  if (!line || measure === undefined) return undefined;
  const [minGrade, maxGrade] = line.range;
  return Math.max(minGrade, Math.min(maxGrade, line.intercept + line.slope * measure));
}

export interface GradedNeighbor {
  /** An index into the graded answers. */
  gradedIndex: number;
  cosine: number;
}

/** Cosines this close are tied. */
const TIE_TOLERANCE = 1e-6;

/** The cosines of answers with the graded answers. Rows are lazy, and reuse `previous`. */
export class GradedCosineTable {
  private readonly graded: AnalyzedText[];
  private readonly rows = new Map<AnalyzedText, Float32Array>();
  private readonly previousRows?: Map<AnalyzedText, Float32Array>;
  private readonly indexByText: Map<AnalyzedText, number>;
  /** The columns that differ from the previous table. `from` is undefined for a new answer. */
  private readonly moved: { gradedIndex: number; from?: number }[];

  constructor(graded: AnalyzedText[], previous?: GradedCosineTable) {
    this.graded = graded;
    this.previousRows = previous?.rows;
    this.indexByText = new Map(graded.map((text, gradedIndex) => [text, gradedIndex]));
    this.moved = graded.flatMap((text, gradedIndex) =>
      previous?.graded[gradedIndex] === text
        ? []
        : { gradedIndex, from: previous?.indexByText.get(text) },
    );
  }

  /** Returns the `count` nearest, best first, plus ties, so that row order has no effect. */
  findNearest(answer: AnalyzedText, count: number, heldOutIndex?: number): GradedNeighbor[] {
    if (!answer.direction) return [];
    const cosines = this.getRow(answer);
    const isCandidate = (index: number): boolean => index !== heldOutIndex;
    const best = selectTopK(cosines, count + 1, isCandidate);
    const minCosine = cosines[best[count - 1]] - TIE_TOLERANCE;
    const isTied = cosines[best[count]] >= minCosine;
    const indices = isTied
      ? selectTopK(
          cosines,
          cosines.length,
          (index) => isCandidate(index) && cosines[index] >= minCosine,
        )
      : best.slice(0, count);
    return indices.map((gradedIndex) => ({ gradedIndex, cosine: cosines[gradedIndex] }));
  }

  private getRow(answer: AnalyzedText): Float32Array {
    const { graded, rows } = this;
    if (rows.has(answer)) return rows.get(answer)!;
    const previous = this.previousRows?.get(answer);
    const row = new Float32Array(graded.length);
    if (previous) {
      row.set(previous.subarray(0, row.length));
      for (const { gradedIndex, from } of this.moved) {
        row[gradedIndex] =
          from === undefined ? getTextCosine(answer, graded[gradedIndex])! : previous[from];
      }
    } else {
      const ownIndex = this.indexByText.get(answer);
      graded.forEach((other, gradedIndex) => {
        const mirrored = ownIndex === undefined ? undefined : rows.get(other)?.[ownIndex];
        row[gradedIndex] = mirrored ?? getTextCosine(answer, other)!;
      });
    }
    rows.set(answer, row);
    return row;
  }
}

/** Returns the cosine-weighted mean grade, or undefined if no cosine is positive. */
export function predictFromNeighbors(
  neighbors: GradedNeighbor[],
  grades: number[],
): number | undefined {
  let [sum, weightSum] = [0, 0];
  for (const { gradedIndex, cosine } of neighbors) {
    if (cosine <= TIE_TOLERANCE) continue;
    sum += cosine * grades[gradedIndex];
    weightSum += cosine;
  }
  return weightSum > 0 ? sum / weightSum : undefined;
}
