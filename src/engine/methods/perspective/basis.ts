import { inverse, Matrix } from "ml-matrix";
import { selectTopK } from "../../space/top-k.ts";
import { addScaled, dot, type Vector } from "../../space/vectors.ts";
import { createBasisVector, type Span } from "../span.ts";
import { toUnitVector } from "./axis.ts";

/** How fewer than k named vectors are extended to a basis. */
export type Completion = "orthogonal" | "standard";

/** A basis B of the space, with the named vectors first. No k × k matrix is formed. */
export interface Basis {
  /** Returns the k coordinates c that solve h = c Bᵀ (Hu et al., Eq. 14). */
  coordinates: (vector: Vector) => Vector;
  /** Returns h = c Bᵀ. */
  rebuild: (coordinates: Vector) => Vector;
  /** The zero-based latent dimensions that the named vectors replace. Standard completion only. */
  replaced?: number[];
  /**
   * Row j maps a vector's components to its coordinate on named vector j. The components are its
   * values in the `replaced` dimensions, or else its coordinates in the span's orthonormal basis.
   */
  mixing: number[][];
}

export function completeBasis(span: Span, completion: Completion): Basis {
  const isOrthogonal = completion === "orthogonal" || span.vectors.length === 0;
  return isOrthogonal ? completeOrthogonally(span) : completeWithStandardVectors(span);
}

/**
 * Selects one dimension per vector of the span, so that the span's projection onto them is large:
 * QR with column pivoting (Businger and Golub 1965). The vectors' order has no effect.
 */
export function selectPivotDimensions(span: Span): number[] {
  const frame = span.getOrthonormalBasis();
  // Each step deflates the span by the pivot's direction.
  const pivots = frame.map(() => {
    const squares = new Float64Array(span.dimensions);
    for (const vector of frame) {
      for (let x = 0; x < squares.length; x++) squares[x] += vector[x] ** 2;
    }
    const [pivot] = selectTopK(squares, 1);
    const weights = toUnitVector(Float64Array.from(frame, (vector) => vector[pivot]));
    const pivotDirection = new Float64Array(span.dimensions);
    frame.forEach((vector, j) => addScaled(pivotDirection, vector, weights[j]));
    frame.forEach((vector, j) => addScaled(vector, pivotDirection, -weights[j]));
    return pivot;
  });
  return pivots.sort((a, b) => a - b);
}

/** The added vectors are orthogonal to the span, so the named coordinates are least squares. */
function completeOrthogonally(span: Span): Basis {
  const size = span.vectors.length;
  const columns = span.vectors.map((_, j) => span.backSubstitute(createBasisVector(size, j)));
  return {
    mixing: span.vectors.map((_, j) => columns.map((column) => column[j])),
    coordinates(vector) {
      const frameCoordinates = span.toFrame(vector);
      frameCoordinates.set(span.backSubstitute(frameCoordinates));
      return frameCoordinates;
    },
    rebuild(coordinates) {
      const residual = span.fromFrame(coordinates.slice().fill(0, 0, size));
      return addAxisCombination(residual, span, coordinates, 1);
    },
  };
}

/** The added vectors are 0 in the replaced dimensions, which alone fix the named coordinates. */
function completeWithStandardVectors(span: Span): Basis {
  const replaced = selectPivotDimensions(span);
  const retained = [...Array(span.dimensions).keys()].filter((x) => !replaced.includes(x));
  const block = new Matrix(replaced.map((x) => span.vectors.map((vector) => vector[x])));
  const mixing = inverse(block).to2DArray();
  return {
    replaced,
    mixing,
    coordinates(vector) {
      const components = replaced.map((x) => vector[x]);
      const named = mixing.map((row) => dot(row, components));
      const residual = addAxisCombination(vector.slice(), span, named, -1);
      return Float64Array.from([...named, ...retained.map((x) => residual[x])]);
    },
    rebuild(coordinates) {
      const residual = new Float64Array(span.dimensions);
      retained.forEach((x, index) => (residual[x] = coordinates[replaced.length + index]));
      return addAxisCombination(residual, span, coordinates, 1);
    },
  };
}

function addAxisCombination(
  sum: Vector,
  span: Span,
  weights: ArrayLike<number>,
  sign: number,
): Vector {
  span.vectors.forEach((vector, j) => addScaled(sum, vector, sign * weights[j]));
  return sum;
}
