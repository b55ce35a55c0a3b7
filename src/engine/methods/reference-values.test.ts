import { describe, expect, test } from "vitest";
import { movingBody, pumpkin } from "../../examples/tutoring.ts";
import { lengthEffect } from "../baselines/length-effect.ts";
import { getExampleSpace } from "../testing/large-examples.ts";
import { closeTo } from "../testing/worked-examples.ts";
import { adaptToContext } from "./context/context.ts";
import { coverage } from "./dialogue/coverage.ts";
import { firstDimension } from "./dimensions/first-dimension.ts";

// The expected values were computed with NumPy and SciPy in float64.

describe("the mean cosine of two texts of 16, 64, 256 and 512 words drawn by frequency", () => {
  test.each([
    ["state-of-the-union", {}, [0.04, 0.15, 0.43, 0.61]],
    ["general-english", {}, [0.09, 0.28, 0.61, 0.76]],
    ["general-english", { wordLengths: "computed" }, [0.03, 0.1, 0.32, 0.5]],
    [
      "general-english",
      { wordLengths: "computed", lengthRemedy: "drop-first" },
      [0.01, 0.05, 0.17, 0.32],
    ],
    ["general-english", { wordLengths: "computed", lengthRemedy: "centre" }, [0, 0, 0, 0.02]],
  ] as const)(
    "is within 0.03 of the reference in %s with %o",
    async (id, querySettings, expected) => {
      const { mean } = lengthEffect((await getExampleSpace(id)).with(querySettings), {
        sizes: [16, 64, 256, 512],
      });
      expected.forEach((value, index) =>
        expect(Math.abs(mean[index][index] - value)).toBeLessThan(0.03),
      );
    },
  );
});

test.each(["state-of-the-union", "general-english"] as const)(
  "the predicted cosine is within 0.04 of the simulated one in every cell of %s",
  async (id) => {
    const { mean, predicted } = lengthEffect(await getExampleSpace(id));
    const errors = mean.flatMap((row, a) =>
      row.map((value, b) => Math.abs(value - predicted[a][b])),
    );
    expect(Math.max(...errors)).toBeLessThan(0.04);
  },
);

test("centering on the frequent words makes uniformly sampled ones more similar", async () => {
  const space = await getExampleSpace("general-english");
  const centered = space.with({ wordLengths: "computed", lengthRemedy: "centre" });
  const { mean } = lengthEffect(centered, { sizes: [512], sampler: "uniform" });
  expect(Math.abs(mean[0][0] - 0.95)).toBeLessThan(0.03);
});

test("General English has no negative value on dimension 1, though the minimum is 6e-8", async () => {
  const { signs, terms } = await firstDimension(await getExampleSpace("general-english"));
  expect(signs.negative).toBe(0);
  expect(terms.values.toSorted()[0]).toBeCloseTo(6e-8, 8);
});

test("adapting to context widens the gap between Hu et al.'s two expectations", async () => {
  const space = await getExampleSpace("general-english");
  const { matches, passing } = adaptToContext(space, { ...movingBody, delta: 0.5 });
  expect(matches.map(({ plain }) => plain)).toEqual(closeTo([0.7855, 0.6594], 3));
  expect(matches.map(({ adapted }) => adapted)).toEqual(closeTo([0.7721, 0.4195], 3));
  expect(passing).toBe(62);
});

test("in the pumpkin dialogue, coverage holds while the cumulative cosine falls", async () => {
  const space = await getExampleSpace("general-english");
  const steps = coverage(space, pumpkin.expectations[0], pumpkin.turns);
  expect(steps.map((step) => step.coverage)).toEqual(
    closeTo([0.102, 0.102, 0.9081, 0.9082, 0.9094], 3),
  );
  expect(steps.map((step) => step.cumulativeCosine)).toEqual(
    closeTo([0.102, 0.09, 0.4753, 0.3764, 0.3171], 3),
  );
});
