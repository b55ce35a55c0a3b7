import { describe, expect, test } from "vitest";
import { movingBody } from "../../../examples/tutoring.ts";
import { buildSpace } from "../../space/build-space.ts";
import { buildWorkedExample, closeTo } from "../../testing/worked-examples.ts";
import { findDiscriminativeDimensions } from "../matrix/discriminative-dimensions.ts";
import { keywordContext } from "./context-keywords.ts";
import { simulateContext } from "./context-simulation.ts";
import { adaptToContext } from "./context.ts";

// The expected values were computed with NumPy in float64.

describe("Table 1", () => {
  const { expectations, answer } = movingBody;

  test("comes out with stop words and case kept, but with 0.316 for the printed 0.258", () => {
    const { matches, shared } = keywordContext(expectations, answer);
    expect(matches.map(({ all }) => all)).toEqual(closeTo([0.556, 0.444], 3));
    expect(matches.map(({ withoutShared }) => withoutShared)).toEqual(closeTo([0.316, 0], 3));
    expect(shared).toEqual(["The", "speed", "is", "for", "the", "moving", "body"]);
    expect(matches[0].ownWords).toEqual(["horizontal", "constant"]);
  });

  test("is 0.603 and 0.503 in lower case", () => {
    const { matches } = keywordContext(expectations, answer, { keepCase: false });
    expect(matches.map(({ all }) => all)).toEqual(closeTo([0.603, 0.503], 3));
  });

  test("has no cosine for an expectation with only shared words, or none", () => {
    const { matches } = keywordContext(["red fox", "red", ""], "fox");
    expect(matches.map(({ withoutShared }) => withoutShared)).toEqual([1, undefined, undefined]);
  });
});

describe("adapting to context", async () => {
  const space = await buildWorkedExample("nine-titles", { k: 5 });
  const logSpace = await buildWorkedExample("nine-titles", { k: 5, weighting: "log-entropy" });
  const expectations = ["user user system response time", "human system"];
  const answer = "computer user time";
  const getAdaptedCosines = (result) => result.matches.map((match) => match.adapted);

  test("z allows for the texts' lengths and local weights", () => {
    const result = adaptToContext(logSpace, { expectations, answer, delta: 1 });
    expect([...result.z]).toEqual(closeTo([0.9652, 1.5104, 1.836, 0.9822, 0.9786]));
    expect(result.matches.map(({ plain }) => plain)).toEqual(closeTo([0.776, 0.1156]));
    expect(getAdaptedCosines(result)).toEqual(closeTo([0.9955, -0.919]));
  });

  test("the smooth cut-off weights a dimension by z² / (z² + δ²)", () => {
    const result = adaptToContext(logSpace, { expectations, answer, delta: 0.5, cutOff: "smooth" });
    expect(getAdaptedCosines(result)).toEqual(closeTo([0.7816, 0.0641]));
  });

  test("at δ = 0 the adapted cosine is the plain one", () => {
    const result = adaptToContext(space, { expectations, answer, delta: 0 });
    const plain = expectations.map((text) => space.similarity(text, answer));
    expect(getAdaptedCosines(result)).toEqual(closeTo(plain, 10));
  });

  test("three expectations take the largest z of their pairs", () => {
    const z = (texts) => adaptToContext(space, { expectations: texts, answer }).z;
    const [a, b, c] = [...expectations, "graph minors"];
    const [ab, ac, bc] = [z([a, b]), z([a, c]), z([b, c])];
    expect(z([a, b, c])).toEqual(
      ab.map((value, dimension) => Math.max(value, ac[dimension], bc[dimension])),
    );
  });

  test("the same words in another order differ in no dimension, and give no adapted cosine", () => {
    const same = ["human system graph time", "time graph system human"];
    const result = adaptToContext(logSpace, { expectations: same, answer, delta: 0 });
    expect(result.passing).toBe(0);
    expect(getAdaptedCosines(result)).toEqual([undefined, undefined]);
  });

  test("a dimension without spread does not count", async () => {
    const dropFirstSpace = space.with({ lengthRemedy: "drop-first" });
    expect(adaptToContext(dropFirstSpace, { expectations, answer }).z[0]).toBe(0);
    const rankOne = await buildSpace(["red fox", "red fox"], { weighting: "raw" });
    const { z } = adaptToContext(rankOne, { expectations: ["red", "red fox"], answer: "fox" });
    expect([...z]).toEqual([0]);
  });

  test("an expectation without a vector is left out", () => {
    const result = adaptToContext(space, { expectations: [...expectations, "zebra"], answer });
    expect(result.z).toEqual(adaptToContext(space, { expectations, answer }).z);
    expect(result.matches[2]).toEqual({});
  });

  test("the default δ divides the dimensions even where 0.5 would not", () => {
    const options = { expectations: ["human system", "graph trees"], answer };
    const twoDimensionalSpace = space.with({ k: 2 });
    expect(adaptToContext(twoDimensionalSpace, { ...options, delta: 0.5 }).passing).toBe(2);
    expect(adaptToContext(twoDimensionalSpace, options).passing).toBe(1);
  });

  test("the most discriminative dimension names the word behind it", () => {
    const [first] = findDiscriminativeDimensions(
      space,
      ["human graph", "human graph trees trees"],
      1,
    );
    expect(first.term).toBe("trees");
    expect(
      findDiscriminativeDimensions(logSpace, expectations, 2).map((entry) => entry.dimension),
    ).toEqual([3, 2]);
  });

  test("an invalid option is named in the error", () => {
    expect(() => adaptToContext(space, { expectations: ["human"], answer })).toThrow(/two/);
    expect(() => adaptToContext(space, { expectations, answer, delta: NaN })).toThrow(
      /`delta` .* received NaN/,
    );
  });
});

describe("the simulation of Figures 4 and 5", () => {
  test("gives d′ = 2.10 on all dimensions and 2.96 on those that differ", () => {
    // With this many runs, d′ has a standard error of about 0.01.
    const { all, differing } = simulateContext({ runs: 40_000 });
    expect(Math.abs(all.dPrime - 2.1)).toBeLessThan(0.03);
    expect(Math.abs(differing.dPrime - 2.96)).toBeLessThan(0.03);
  });

  test("copies A into B in 150 dimensions, and into C in 37 others", () => {
    const { a, b, c } = simulateContext({ runs: 2 }).sample;
    const findEqualDimensions = (other) =>
      [...a.keys()].filter((dimension) => a[dimension] === other[dimension]);
    expect(findEqualDimensions(b)).toHaveLength(150);
    expect(findEqualDimensions(c)).toHaveLength(37);
    expect(findEqualDimensions(c).filter((dimension) => a[dimension] === b[dimension])).toEqual([]);
  });

  test("rejects more copies than dimensions", () => {
    expect(() => simulateContext({ shared: 280, echoed: 37 })).toThrow(/received 300, 280 and 37/);
  });
});
