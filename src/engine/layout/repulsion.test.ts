import { expect, test } from "vitest";
import { createRandom } from "../random.ts";
import { norm } from "../space/vectors.ts";
import { Repulsion } from "./repulsion.ts";
import { finish } from "./steps.ts";

function computeExactForces(positions: Float32Array) {
  const forces = new Float64Array(positions.length);
  let total = 0;
  for (let i = 0; i < positions.length; i += 2) {
    for (let j = 0; j < positions.length; j += 2) {
      if (i === j) continue;
      const dx = positions[i] - positions[j];
      const dy = positions[i + 1] - positions[j + 1];
      const w = 1 / (1 + dx * dx + dy * dy);
      total += w;
      forces[i] += w * w * dx;
      forces[i + 1] += w * w * dy;
    }
  }
  return forces.map((force) => force / total);
}

function getRelativeError(
  count: number,
  getCoordinate: (uniform: number) => number,
  theta?: number,
) {
  const random = createRandom(3);
  const positions = new Float32Array(2 * count).map(() => getCoordinate(random()));
  const forces = new Float32Array(2 * count);
  finish(new Repulsion(count, theta).compute(positions, forces));
  const exact = computeExactForces(positions);
  return norm(exact.map((force, index) => force - forces[index])) / norm(exact);
}

const toSkewedCoordinate = (uniform: number) => 60 * uniform ** 2;
const toDiscreteCoordinate = (uniform: number) => Math.floor(3 * uniform);

test("as θ approaches 0 the repulsion is exact, even for coincident points", () => {
  expect(getRelativeError(23, toSkewedCoordinate)).toBeLessThan(1e-5);
  expect(getRelativeError(1500, toSkewedCoordinate, 1e-6)).toBeLessThan(1e-5);
  expect(getRelativeError(1500, toDiscreteCoordinate, 1e-6)).toBeLessThan(1e-5);
});

test("the approximation is within 5% on a wide cloud", () => {
  expect(getRelativeError(1500, toSkewedCoordinate)).toBeLessThan(0.05);
});
