import { addScaled, dot, norm, type Vector } from "../space/vectors.ts";
import { toUnitVector } from "./perspective/axis.ts";

/** Vectors are stored in float32, so a unit vector within this distance of a span lies in it. */
export const SPAN_TOLERANCE = 1e-4;

/**
 * The span of a growing set of unit vectors, as a Householder QR factorization (Golub and Van Loan,
 * Matrix Computations, 5.2). The frame is Q, an orthonormal basis of the whole space whose first
 * vectors lie in the span. Q is implicit: applying it costs O(k) per vector added.
 */
export class Span {
  readonly dimensions: number;
  readonly vectors: Vector[] = [];
  private readonly reflectors: Vector[] = [];
  /** The columns of R: each vector's coordinates in the frame. */
  private readonly triangle: Vector[] = [];

  constructor(dimensions: number) {
    this.dimensions = dimensions;
  }

  /** Adds `vector` unless it is linearly dependent, and returns whether it was added. */
  add(vector: Vector): boolean {
    const size = this.vectors.length;
    const reflector = this.toFrame(vector).fill(0, 0, size);
    const distance = norm(reflector);
    if (distance < SPAN_TOLERANCE) return false;
    reflector[size] += reflector[size] < 0 ? -distance : distance;
    this.reflectors.push(toUnitVector(reflector));
    this.triangle.push(this.toFrame(vector));
    this.vectors.push(vector);
    return true;
  }

  /** Returns the norm of the component of `vector` that is orthogonal to the span. */
  getDistance(vector: Vector): number {
    return norm(this.toFrame(vector).subarray(this.vectors.length));
  }

  /** Returns the coefficients of the combination of `vectors` that is closest to `vector`. */
  solveLeastSquares(vector: Vector): Vector {
    return this.backSubstitute(this.toFrame(vector));
  }

  /** Returns the same coefficients, given coordinates in the frame. */
  backSubstitute(coordinates: Vector): Vector {
    const weights = coordinates.slice(0, this.vectors.length);
    for (let j = weights.length - 1; j >= 0; j--) {
      weights[j] /= this.triangle[j][j];
      addScaled(weights.subarray(0, j), this.triangle[j], -weights[j]);
    }
    return weights;
  }

  /** Adding a vector appends to this basis without changing the earlier basis vectors. */
  getOrthonormalBasis(): Vector[] {
    return this.vectors.map((_, j) => this.fromFrame(createBasisVector(this.dimensions, j)));
  }

  toFrame(vector: Vector): Vector {
    return applyReflectors(vector, this.reflectors);
  }

  fromFrame(coordinates: Vector): Vector {
    return applyReflectors(coordinates, this.reflectors.toReversed());
  }
}

export function createBasisVector(dimensions: number, x: number): Vector {
  return new Float64Array(dimensions).fill(1, x, x + 1);
}

function applyReflectors(vector: Vector, reflectors: Vector[]): Vector {
  const image = vector.slice();
  for (const reflector of reflectors) addScaled(image, reflector, -2 * dot(reflector, image));
  return image;
}
