import { deviation, groups, mean, sum, variance } from "d3";
import { expect, test } from "vitest";
import { nineTitles } from "../../../examples/worked-examples.ts";
import { buildSpace } from "../../space/build-space.ts";
import { associations, factorsOf } from "./covariates.ts";

/** The second column of V, as Deerwester et al. (1990) print it. */
const publishedValues = [-0.06, 0.17, -0.13, -0.23, 0.11, 0.19, 0.44, 0.62, 0.53];
const years = [1990, 1995, 1991, 1990, 1993, 1999, 2001, 2000, 2004];
const space = await buildSpace(
  nineTitles.map(({ name, text }, index) => ({
    id: name,
    text: String(text),
    metadata: { topic: name[0], year: years[index], day: `${years[index]}-01-01`, name, same: "x" },
  })),
  { weighting: "raw", minDocuments: 2 },
);
const covariates = factorsOf(space.model);
const getSecondAssociation = async (index) => (await associations(space, covariates[index]))[1];

test("a field that is constant, or unique to each document, is not a covariate", () => {
  expect(covariates.map(({ name, kind }) => `${name}: ${kind}`)).toEqual([
    "topic: category",
    "year: number",
    "day: date",
    "length: length",
  ]);
});

test("a category explains one minus the ratio of the mean squares within and overall", async () => {
  const withinMeanSquare =
    sum(
      groups(publishedValues, (_, index) => index < 5),
      ([, members]) => (members.length - 1) * variance(members)!,
    ) / 7;
  expect((await getSecondAssociation(0))?.explained).toBeCloseTo(
    1 - withinMeanSquare / variance(publishedValues)!,
    1.6,
  );
});

test("numbers and dates have Pearson's r", async () => {
  const covariance =
    sum(publishedValues, (value, index) => value * (years[index] - mean(years)!)) / 8;
  const r = covariance / (deviation(publishedValues)! * deviation(years)!);
  for (const index of [1, 2]) {
    expect(await getSecondAssociation(index)).toMatchObject({
      correlation: expect.closeTo(r, 2),
      explained: expect.closeTo(1 - ((1 - r * r) * 8) / 7, 1.6),
    });
  }
});
