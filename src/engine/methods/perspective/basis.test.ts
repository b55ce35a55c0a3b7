import * as fc from "fast-check";
import { Matrix, SingularValueDecomposition, solve } from "ml-matrix";
import { expect, test } from "vitest";
import { createRandom } from "../../random.ts";
import { closeTo } from "../../testing/worked-examples.ts";
import { createBasisVector, Span } from "../span.ts";
import { toUnitVector } from "./axis.ts";
import { completeBasis } from "./basis.ts";

const SEEDED = { seed: 14, numRuns: 60 };

/** Named vectors in k dimensions, and two further vectors h and g. */
const cases = fc
  .record({ seed: fc.nat(), k: fc.integer({ min: 1, max: 24 }), size: fc.nat(24) })
  .map(({ seed, k, size }) => {
    const random = createRandom(seed);
    const drawVector = () => Float64Array.from({ length: k }, () => random() - 0.4);
    const named = Array.from({ length: 1 + (size % k) }, () => toUnitVector(drawVector()));
    return { k, named, h: drawVector(), g: drawVector() };
  });
const completions = fc.constantFrom("orthogonal" as const, "standard" as const);

function createSpan(named) {
  const span = new Span(named[0].length);
  for (const vector of named) expect(span.add(vector)).toBe(true);
  return span;
}

/** B, with the basis vectors as its columns. */
function getBasisMatrix(basis, k) {
  const columns = Array.from({ length: k }, (_, j) => [...basis.rebuild(createBasisVector(k, j))]);
  return new Matrix(columns).transpose();
}

const toColumn = (vector) => Matrix.columnVector([...vector]);
const toMatrix = (named) => new Matrix(named.map((vector) => [...vector])).transpose();

test("coordinates in a new basis reconstruct the vector, and solve h = c Bᵀ", async () => {
  await fc.assert(
    fc.property(cases, completions, ({ k, named, h }, completion) => {
      const basis = completeBasis(createSpan(named), completion);
      const B = getBasisMatrix(basis, k);
      named.forEach((vector, j) => expect(B.getColumn(j)).toEqual(closeTo([...vector], 9)));
      const c = basis.coordinates(h);
      expect([...basis.rebuild(c)]).toEqual(closeTo([...h], 8));
      expect([...c]).toEqual(closeTo(solve(B, toColumn(h)).to1DArray(), 6));
    }),
    SEEDED,
  );
});

test("the metric BᵀB recovers the original cosine", async () => {
  await fc.assert(
    fc.property(cases, completions, ({ k, named, h, g }, completion) => {
      const basis = completeBasis(createSpan(named), completion);
      const B = getBasisMatrix(basis, k);
      const metric = B.transpose().mmul(B);
      const [c, d] = [h, g].map((vector) => toColumn(basis.coordinates(vector)));
      const computeProduct = (a, b) => a.transpose().mmul(metric).mmul(b).get(0, 0);
      expect(
        computeProduct(c, d) / Math.sqrt(computeProduct(c, c) * computeProduct(d, d)),
      ).toBeCloseTo(toColumn(h).dot(toColumn(g)) / (Math.hypot(...h) * Math.hypot(...g)), 7);
    }),
    SEEDED,
  );
});

test("the orthogonal completion is orthonormal and gives least squares", async () => {
  await fc.assert(
    fc.property(cases, ({ k, named, h }) => {
      const basis = completeBasis(createSpan(named), "orthogonal");
      const B = getBasisMatrix(basis, k);
      const metric = B.transpose().mmul(B);
      for (let j = named.length; j < k; j++) {
        expect(metric.getRow(j)).toEqual(closeTo([...createBasisVector(k, j)], 9));
      }
      const leastSquares = solve(toMatrix(named), toColumn(h), true).to1DArray();
      expect([...basis.coordinates(h).subarray(0, named.length)]).toEqual(closeTo(leastSquares, 6));
    }),
    SEEDED,
  );
});

test("the standard completion consists of latent dimensions, whatever the order of the axes", async () => {
  await fc.assert(
    fc.property(cases, ({ k, named }) => {
      const basis = completeBasis(createSpan(named), "standard");
      const retained = [...Array(k).keys()].filter((x) => !basis.replaced!.includes(x));
      const B = getBasisMatrix(basis, k);
      expect(retained).toHaveLength(k - named.length);
      retained.forEach((x, index) =>
        expect(B.getColumn(named.length + index)).toEqual([...createBasisVector(k, x)]),
      );
      expect(completeBasis(createSpan(named.toReversed()), "standard").replaced).toEqual(
        basis.replaced,
      );
    }),
    SEEDED,
  );
});

test("pivoting keeps B well conditioned where replacing the first dimensions would not", () => {
  const named = [
    [1e-9, 0, 1, 0],
    [0, 1e-9, 0.6, 0.8],
  ].map((vector) => new Float64Array(vector));
  const basis = completeBasis(createSpan(named), "standard");
  expect(basis.replaced).toEqual([2, 3]);
  expect(new SingularValueDecomposition(getBasisMatrix(basis, 4)).condition).toBeCloseTo(2, 6);
});

test("a linear combination of the earlier vectors is rejected, and its weights are found", async () => {
  await fc.assert(
    fc.property(cases, ({ named, h }) => {
      const weights = [...h.subarray(0, named.length)];
      const combination = toMatrix(named).mmul(toColumn(weights));
      const span = createSpan(named);
      expect(span.add(toUnitVector(new Float64Array(combination.to1DArray())))).toBe(false);
      expect([...span.solveLeastSquares(new Float64Array(combination.to1DArray()))]).toEqual(
        closeTo(weights, 6),
      );
    }),
    SEEDED,
  );
});
