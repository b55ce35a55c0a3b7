import type { Space } from "../../space/space.ts";
import { cosine, dot, norm, type Vector } from "../../space/vectors.ts";
import { Span } from "../span.ts";
import {
  getAxisDirection,
  getAxisVector,
  getNoDirectionReason,
  parseAxis,
  type Axis,
  type NoDirectionReason,
} from "./axis.ts";
import { completeBasis, type Basis, type Completion } from "./basis.ts";

export interface PerspectiveOptions {
  /** In order. A string is parsed as a term, a text or a contrast such as "war − peace". */
  axes: (Axis | string)[];
  /** How fewer than k axes are extended to a basis. Default: "orthogonal". */
  completion?: Completion;
}

/** A linear combination of normalized axes. */
export type AxisCombination = { axis: Axis; weight: number }[];

export type RejectedAxis = { axis: Axis } & (
  | { reason: NoDirectionReason }
  | { reason: "dependent" | "more than k"; dependsOn: AxisCombination }
);

export interface NearDependence {
  axis: Axis;
  /** The angle between the axis and the span of the other axes. */
  degrees: number;
  /** The dominant terms of the nearest linear combination of the other axes. */
  closeTo: AxisCombination;
}

export interface Cosines {
  /** The cosine in the latent basis. */
  before: number;
  /** The cosine of all k new coordinates, treating the basis as orthonormal. */
  after: number;
  /** The cosine of the named coordinates alone. Missing if they are zero for either vector. */
  named?: number;
  /** The cosine of the new coordinates under the metric BᵀB, which equals `before`. */
  restored: number;
}

type VectorInput = Axis | string | Vector;

/** Within this angle of the other axes' span, a coordinate can be four times the vector's norm. */
export const NEAR_DEPENDENCE_DEGREES = 15;
/** A component below this fraction of a vector's norm is rounding error. */
const RELATIVE_TOLERANCE = 1e-4;

/**
 * Expresses the space in a basis of named axes (Hu et al., "Adapting to Perspective"). An axis that
 * has no direction or depends on earlier axes is reported in `leftOut`.
 * @param space The space, at its current k and query settings.
 * @param options The axes and the basis completion.
 */
export function perspective(space: Space, options: PerspectiveOptions): Perspective {
  return new Perspective(space, options);
}

/** A basis that starts with named axes. Create one with `perspective`. */
export class Perspective {
  readonly space: Space;
  /** The accepted axes, in the order of the first coordinates. */
  readonly axes: Axis[] = [];
  readonly leftOut: RejectedAxis[] = [];
  readonly span: Span;
  readonly basis: Basis;

  constructor(space: Space, { axes, completion = "orthogonal" }: PerspectiveOptions) {
    this.space = space;
    this.span = new Span(space.k);
    for (const axis of axes) this.addAxis(typeof axis === "string" ? parseAxis(space, axis) : axis);
    this.basis = completeBasis(this.span, completion);
  }

  /**
   * Returns all k coordinates, or `undefined` if `input` has no vector.
   * @throws RangeError if `input` is a vector whose length is not k.
   */
  coordinates(input: VectorInput): Vector | undefined {
    const vector = this.resolveVector(input);
    return vector && this.basis.coordinates(vector);
  }

  /** Returns the named axes' coordinates, and the fraction of the squared norm in their span. */
  profile(input: VectorInput): { coordinates: number[]; share: number } | undefined {
    const vector = this.resolveVector(input);
    if (!vector) return undefined;
    return {
      coordinates: [...this.basis.coordinates(vector).subarray(0, this.axes.length)],
      share: Math.max(0, 1 - (this.span.getDistance(vector) / norm(vector)) ** 2),
    };
  }

  cosines(a: VectorInput, b: VectorInput): Cosines | undefined {
    const [vectorA, vectorB] = [this.resolveVector(a), this.resolveVector(b)];
    if (!vectorA || !vectorB) return undefined;
    const [c, d] = [this.basis.coordinates(vectorA), this.basis.coordinates(vectorB)];
    const getNamedPart = (coordinates: Vector): Vector | undefined => {
      const part = coordinates.subarray(0, this.axes.length);
      return norm(part) > RELATIVE_TOLERANCE * norm(coordinates) ? part : undefined;
    };
    return {
      before: cosine(vectorA, vectorB)!,
      after: cosine(c, d)!,
      named: cosine(getNamedPart(c), getNamedPart(d)),
      // c (BᵀB) dᵀ, evaluated as (c Bᵀ)(d Bᵀ)ᵀ.
      restored: cosine(this.basis.rebuild(c), this.basis.rebuild(d))!,
    };
  }

  /** Returns the block of BᵀB for the named axes: their pairwise cosines. */
  metric(): number[][] {
    return this.span.vectors.map((a) => this.span.vectors.map((b) => dot(a, b)));
  }

  /** Returns the axis closest to the span of the others, if it is within 15°. */
  nearDependence(): NearDependence | undefined {
    // Row j of (BᵀB)⁻¹ holds the regression of axis j on the others, and its variance inflation
    // factor 1 / sin² θ.
    const { mixing } = completeBasis(this.span, "orthogonal");
    const inflations = mixing.map((row) => dot(row, row));
    const maxInflation = Math.max(1, ...inflations);
    const degrees = (Math.asin(1 / Math.sqrt(maxInflation)) * 180) / Math.PI;
    if (degrees >= NEAR_DEPENDENCE_DEGREES) return undefined;
    // On a tie, report the axis that was added last.
    const worst = inflations.findLastIndex(
      (inflation) => inflation > maxInflation * (1 - RELATIVE_TOLERANCE),
    );
    const weights = mixing.map((row, j) =>
      j === worst ? 0 : -dot(row, mixing[worst]) / maxInflation,
    );
    return { axis: this.axes[worst], degrees, closeTo: this.toCombination(weights, 0.1) };
  }

  private addAxis(axis: Axis): void {
    const direction = getAxisDirection(this.space, axis);
    if (!direction) {
      this.leftOut.push({ axis, reason: getNoDirectionReason(this.space, axis)! });
    } else if (this.span.add(direction)) {
      this.axes.push(axis);
    } else {
      const weights = [...this.span.solveLeastSquares(direction)];
      const dependsOn = this.toCombination(weights, RELATIVE_TOLERANCE);
      // A duplicate of one axis would also be dependent at a larger k.
      const isFull = this.axes.length === this.space.k;
      const isCopy = dependsOn.length === 1 && this.space.k > 1;
      const reason = isFull && !isCopy ? "more than k" : "dependent";
      this.leftOut.push({ axis, reason, dependsOn });
    }
  }

  /** Sorts by descending magnitude, and drops weights below `minFraction` of the largest. */
  private toCombination(weights: number[], minFraction: number): AxisCombination {
    const minWeight = minFraction * Math.max(...weights.map(Math.abs));
    return weights
      .map((weight, j) => ({ axis: this.axes[j], weight }))
      .filter(({ weight }) => Math.abs(weight) > minWeight)
      .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
  }

  private resolveVector(input: VectorInput): Vector | undefined {
    if (typeof input === "string") return this.space.vector(input);
    if ("kind" in input) return getAxisVector(this.space, input);
    if (input.length !== this.space.k) {
      throw new RangeError(`The vector has length ${input.length}, but k is ${this.space.k}.`);
    }
    return norm(input) > 0 ? input : undefined;
  }
}
