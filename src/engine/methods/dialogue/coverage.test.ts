import { Matrix, solve } from "ml-matrix";
import { describe, expect, test } from "vitest";
import { pumpkin, table3 } from "../../../examples/tutoring.ts";
import { buildSpace } from "../../space/build-space.ts";
import { norm } from "../../space/vectors.ts";
import { buildWorkedExample, closeTo } from "../../testing/worked-examples.ts";
import { chanceCoverage, computeCoverageCurve } from "./coverage-baseline.ts";
import {
  computeFinalCoverages,
  computeSpanSteps,
  coverage,
  partitionTurnTerms,
} from "./coverage.ts";
import * as fc from "fast-check";

const SEEDED = { seed: 18, numRuns: 200 };
const vector = (...values) => Float64Array.from(values);
const getCoverages = (steps) => steps.map((step) => step.coverage);

describe("for any dialogue", async () => {
  const titles = await buildWorkedExample("nine-titles");
  const createTextArbitrary = (words) =>
    fc
      .array(fc.constantFrom(...words), { minLength: 1, maxLength: 5 })
      .map((drawnWords) => drawnWords.join(" "));
  const dialogues = fc
    .record({
      space: fc
        .record({
          k: fc.integer({ min: 1, max: 9 }),
          method: fc.constantFrom("term", "document", "context"),
          lengthRemedy: fc.constantFrom("none", "drop-first", "centre"),
        })
        .map((querySettings) => titles.with(querySettings)),
      expectation: createTextArbitrary(titles.terms),
      turns: fc.array(createTextArbitrary([...titles.terms, "zebra", "the"]), {
        minLength: 1,
        maxLength: 12,
      }),
    })
    .filter(({ space, expectation }) => space.vector(expectation) !== undefined);
  const assertProperty = (predicate) => fc.assert(fc.property(dialogues, predicate), SEEDED);

  test("coverage starts at the absolute cosine, never falls and stays within 0 and 1", async () => {
    await assertProperty(({ space, expectation, turns }) => {
      const values = getCoverages(coverage(space, expectation, turns));
      expect(values[0]).toBeCloseTo(Math.abs(space.similarity(expectation, turns[0]) ?? 0), 10);
      const bounded = [0, ...values, 1];
      expect(bounded).toEqual(bounded.toSorted((a, b) => a - b));
    });
  });

  test("coverage is 1 once the expectation is said", async () => {
    await assertProperty(({ space, expectation, turns }) => {
      const steps = coverage(space, expectation, [...turns, expectation, ...turns]);
      for (const step of steps.slice(turns.length)) expect(step.coverage).toBeCloseTo(1, 7);
    });
  });

  test("coverage ignores the scale of each vector", async () => {
    const factors = fc.array(fc.constantFrom(1e-9, 0.3, -1, 7, 1e9), {
      minLength: 13,
      maxLength: 13,
    });
    const property = fc.property(dialogues, factors, ({ space, expectation, turns }, scales) => {
      const vectors = [expectation, ...turns].map((text) => space.vector(text));
      const scaled = vectors.map((original, index) =>
        original?.map((value) => value * scales[index]),
      );
      expect(getCoverages(computeSpanSteps(scaled[0], scaled.slice(1)))).toEqual(
        closeTo(getCoverages(computeSpanSteps(vectors[0], vectors.slice(1))), 8),
      );
    });
    await fc.assert(property, SEEDED);
  });

  test("the four parts sum to the contribution", async () => {
    await assertProperty(({ space, expectation, turns }) => {
      coverage(space, expectation, turns).forEach(({ parts }, turn) => {
        const turnVector = space.vector(turns[turn]);
        if (!turnVector) return expect(parts).toBeUndefined();
        const partVectors = Object.values(parts);
        expect(partVectors).toHaveLength(4);
        const sum = turnVector.map((_, dimension) =>
          partVectors.reduce((total, part) => total + part[dimension], 0),
        );
        expect([...sum]).toEqual(closeTo([...turnVector], 10));
      });
    });
  });

  test("the two faster methods give the same coverage", async () => {
    await assertProperty(({ space, expectation, turns }) => {
      const vectors = turns.map((text) => space.vector(text));
      const exact = getCoverages(coverage(space, expectation, turns));
      expect(computeFinalCoverages(space, [expectation, "zebra"], turns)).toEqual([
        expect.closeTo(exact.at(-1), 10),
        undefined,
      ]);
      // Dot products square the condition number, so they keep half of the digits.
      expect(computeCoverageCurve(space.vector(expectation), vectors)).toEqual(closeTo(exact, 6));
    });
  });
});

test("the parts are Eq. 18's projections, and coverage that of the expectation", async () => {
  const space = await buildWorkedExample("nine-titles", { k: 6 });
  const [expectation, ...turns] = [
    "human computer survey",
    "user time",
    "graph eps",
    "system trees",
  ];
  const [s0, s1, s2, s3] = [expectation, ...turns].map((text) => [...space.vector(text)]);
  const projectOntoSpan = (values, basis) => {
    const columns = new Matrix(basis).transpose();
    return columns.mmul(solve(columns, Matrix.columnVector(values), true)).to1DArray();
  };
  const subtractVectors = (a, b) => a.map((value, dimension) => value - b[dimension]);
  const parallel = projectOntoSpan(s3, [s0]);
  const orthogonal = subtractVectors(s3, parallel);

  const { parts, novelty, coverage: actualCoverage } = coverage(space, expectation, turns)[2];
  expect([...parts.relevantOld]).toEqual(closeTo(projectOntoSpan(parallel, [s1, s2]), 9));
  expect([...parts.relevantNew]).toEqual(
    closeTo(subtractVectors(parallel, projectOntoSpan(parallel, [s1, s2])), 9),
  );
  expect([...parts.irrelevantOld]).toEqual(closeTo(projectOntoSpan(orthogonal, [s1, s2]), 9));
  expect(novelty).toBeCloseTo(
    norm(subtractVectors(s3, projectOntoSpan(s3, [s1, s2]))) / norm(s3),
    9,
  );
  expect(actualCoverage).toBeCloseTo(norm(projectOntoSpan(s0, [s1, s2, s3])) / norm(s0), 9);
});

describe("Table 3", () => {
  // Vectors with the table's first two gains, to its rounding. The third turn is the expectation.
  const target = vector(0.4314, 0.1754, Math.sqrt(1 - 0.4314 ** 2 - 0.1754 ** 2), 0, 0);
  const turns = [
    vector(3, 0, 0, 0, 0),
    vector(1, 2, 0, 0, 0),
    target.map((value) => 2 * value),
    vector(1, 0, 1, 1, 0),
    vector(0, 1, 0, 2, 1),
  ];

  test("follows from the cosine of the expectation with what is new in each turn", () => {
    const steps = computeSpanSteps(target, turns);
    expect(steps.map(({ gain }) => gain)).toEqual(
      closeTo(
        table3.map(({ gain }) => gain),
        3,
      ),
    );
    expect(getCoverages(steps)).toEqual(closeTo(getCoverages(table3), 3));
  });

  test("does not follow from Eq. 19 as printed, which exceeds 1", () => {
    const added = computeSpanSteps(target, turns).map(({ parts }) => norm(parts.relevantNew));
    expect(Math.hypot(...added) / norm(target)).toBeGreaterThan(2);
  });

  test("reaches exactly 1 at “hand” for “hands” only with stemming", async () => {
    const [expectation] = pumpkin.expectations;
    const getThirdCoverage = async (stemming) => {
      const space = await buildSpace([expectation, ...pumpkin.turns], { stemming, k: 6 });
      return coverage(space, expectation, pumpkin.turns)[2].coverage;
    };
    expect(await getThirdCoverage("english")).toBeCloseTo(1, 10);
    expect(await getThirdCoverage("none")).toBeLessThan(0.9);
  });
});

test("a repeated turn adds nothing, though it has two large new parts", () => {
  const turn = vector(1, 1);
  const { parts, gain, novelty } = computeSpanSteps(vector(1, 0), [turn, turn])[1];
  expect([...parts.relevantNew]).toEqual(closeTo([0.5, -0.5]));
  expect([...parts.irrelevantNew]).toEqual(closeTo([-0.5, 0.5]));
  expect([gain, novelty]).toEqual([0, 0]);
});

test("the cumulative cosine takes all turns so far as one text", async () => {
  const space = await buildWorkedExample("nine-titles", { k: 4, weighting: "log-entropy" });
  const steps = coverage(space, "human system", ["zebra", "user system", "system graph"]);
  expect(steps.map(({ cumulativeCosine }) => cumulativeCosine)).toEqual([
    undefined,
    space.similarity("human system", "user system"),
    space.similarity("human system", "user system system graph"),
  ]);
});

test("an expectation without a vector is rejected with the reason", async () => {
  const space = await buildWorkedExample("nine-titles");
  expect(() => coverage(space, "zebra", ["human"])).toThrow("no terms");
});

test("a turn's terms are partitioned by the expectation and the earlier turns", async () => {
  const space = await buildWorkedExample("nine-titles");
  const partitions = partitionTurnTerms(space, "human user", [
    "human graph",
    "The trees, graph, user and human",
  ]);
  expect(partitions[1]).toEqual({
    relevantNew: ["user"],
    irrelevantNew: ["trees"],
    relevantOld: ["human"],
    irrelevantOld: ["graph"],
  });
});

test("the baseline covers one of n unrelated words as often as that word is drawn", async () => {
  const space = await buildSpace(["red", "green", "blue", "pink"], { weighting: "raw", k: 4 });
  const { steps, runs } = chanceCoverage(space, "red", ["blue", "zebra", "blue", "red"]);
  const threeErrors = (3 * 0.5) / Math.sqrt(runs);
  [1, 1, 2, 3].forEach((draws, turn) =>
    expect(Math.abs(steps[turn].mean - (1 - 0.75 ** draws))).toBeLessThan(threeErrors),
  );
  expect(steps[1]).toEqual(steps[0]);
});
