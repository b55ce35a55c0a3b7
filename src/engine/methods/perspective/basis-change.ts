import type { Vector } from "../../space/vectors.ts";
import { Span } from "../span.ts";
import { selectPivotDimensions } from "./basis.ts";
import type { Perspective } from "./perspective.ts";

export type Vector2 = [number, number];

/**
 * Hu et al.'s Eq. 14 projected onto two latent dimensions: vector = c₁ b₁ + c₂ b₂ + residual.
 * Projection is linear, so this is exact at any k. At k = 2 it is their Figure 3.
 */
export interface BasisChange {
  /** The zero-based latent dimensions on the x and y axes. */
  plane: Vector2;
  vector: Vector2;
  axes: [Vector2, Vector2];
  coordinates: Vector2;
  /** The contribution of all other basis vectors. */
  residual: Vector2;
}

/** Selects the plane by column pivoting, so that the projections of both `axes` are large. */
export function computeBasisChange(
  perspective: Perspective,
  vector: Vector,
  axes: Vector2,
): BasisChange {
  const [firstAxis, secondAxis] = axes.map((axis) => perspective.span.vectors[axis]);
  const span = new Span(vector.length);
  span.add(firstAxis);
  span.add(secondAxis);
  const plane = selectPivotDimensions(span) as Vector2;
  const coordinates = perspective.basis.coordinates(vector);
  const [c1, c2] = [coordinates[axes[0]], coordinates[axes[1]]];
  const projectToPlane = (values: Vector): Vector2 => [values[plane[0]], values[plane[1]]];
  const residual = vector.map((value, x) => value - c1 * firstAxis[x] - c2 * secondAxis[x]);
  return {
    plane,
    vector: projectToPlane(vector),
    axes: [projectToPlane(firstAxis), projectToPlane(secondAxis)],
    coordinates: [c1, c2],
    residual: projectToPlane(residual),
  };
}

export interface InterpolatedBasis {
  /** In the order of the named axes that they end as. */
  axes: [Vector2, Vector2];
  /** The latent dimension that each axis starts as. */
  sourceDimensions: Vector2;
  /** vector = c₁ axis₁ + c₂ axis₂ + progress × residual */
  coordinates: Vector2;
}

/**
 * Interpolates between the latent basis (`progress` 0) and the named basis (1). Angles and lengths
 * change linearly and the orientation is preserved, so the basis never becomes singular.
 */
export function interpolateBasis(change: BasisChange, progress: number): InterpolatedBasis {
  const { plane, vector, residual, axes } = change;
  const orientation = Math.sign(computeCrossProduct(axes[0], axes[1]));
  const start = orientation > 0 ? 0 : Math.PI / 2;
  const endAngles = axes.map(([x, y]) => Math.atan2(y, x));
  const firstAngle = start + progress * wrapAngle(endAngles[0] - start);
  const interpolate = (from: number, to: number): number => from + progress * (to - from);
  const endAngleBetween = wrapAngle(endAngles[1] - endAngles[0]);
  const angleBetween = interpolate((orientation * Math.PI) / 2, endAngleBetween);
  const [u, v] = [firstAngle, firstAngle + angleBetween].map((angle, axis): Vector2 => {
    const length = interpolate(1, Math.hypot(...axes[axis]));
    return [length * Math.cos(angle), length * Math.sin(angle)];
  });
  const area = computeCrossProduct(u, v);
  const target: Vector2 = [vector[0] - progress * residual[0], vector[1] - progress * residual[1]];
  return {
    axes: [u, v],
    sourceDimensions: orientation > 0 ? plane : [plane[1], plane[0]],
    coordinates: [computeCrossProduct(target, v) / area, computeCrossProduct(u, target) / area],
  };
}

function computeCrossProduct(a: Vector2, b: Vector2): number {
  return a[0] * b[1] - a[1] * b[0];
}

function wrapAngle(angle: number): number {
  return Math.atan2(Math.sin(angle), Math.cos(angle));
}
