import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { expect } from "vitest";
import type { TruncatedSvd } from "../truncated-svd.ts";
import { toMatrix } from "./examples.ts";

/** Checks `svd` against ml-matrix's singular values, and its residuals and orthonormality. */
export function expectSvd(matrix: Matrix, dimensions: number, svd: TruncatedSvd): void {
  // ml-matrix's SVD can fail to terminate on duplicate columns.
  const tall = matrix.rows < matrix.columns ? matrix.transpose() : matrix;
  const { realEigenvalues } = new EigenvalueDecomposition(tall.transpose().mmul(tall), {
    assumeSymmetric: true,
  });
  const allValues = realEigenvalues.toReversed().map(Math.sqrt);
  const expected = allValues.filter((value) => value > 1e-5 * allValues[0]).slice(0, dimensions);
  const values = [...svd.singularValues];
  expect(values).toHaveLength(expected.length);
  if (values.length === 0) return;
  // Rounding the matrix to float32 already moves every σ by an amount in proportion to σ₁.
  expected.forEach((value, x) => {
    expect(Math.abs(values[x] - value)).toBeLessThan(Math.max(1e-4 * value, 1e-8 * expected[0]));
  });

  const [left, right] = [svd.leftVectors, svd.rightVectors].map(toMatrix);
  for (const [map, from, to] of [
    [matrix, right, left],
    [matrix.transpose(), left, right],
  ]) {
    const residuals = map.mmul(from).divRowVector(values).sub(to);
    values.forEach((value, x) => {
      // Rounding a vector to float32 adds a residual in proportion to σ₁.
      expect(residuals.getColumnVector(x).norm()).toBeLessThan(
        Math.max(1e-3, (1e-6 * values[0]) / value),
      );
    });
    expect(to.transpose().mmul(to).sub(Matrix.eye(values.length)).abs().max()).toBeLessThan(1e-4);
  }
  for (const column of left.transpose().to2DArray()) {
    expect(Math.max(...column)).toBeGreaterThan(-0.999 * Math.min(...column));
  }
}
