import { deviation, greatest, mean, randomLcg, range, sum } from "d3";
import { createTopicCorpus } from "./support/corpora.ts";
import { expect, test } from "./support/fixtures.ts";
import { createNineTitleOracle, createTopicOracle } from "./support/oracle.ts";

const computeCorrelation = (a: number[], b: number[]) => {
  const center = mean(b);
  return (
    sum(a, (value, index) => value * (b[index] - center)) /
    (a.length - 1) /
    (deviation(a) * deviation(b))
  );
};

test("the nine titles open on the dimension that separates their topics best", async ({
  app,
  page,
}) => {
  const { V } = createNineTitleOracle();
  // With two categories, R² is the squared correlation with membership of one.
  const getAdjustedRSquared = (x) =>
    1 - ((1 - computeCorrelation(V.getColumn(x), [0, 0, 0, 0, 0, 1, 1, 1, 1]) ** 2) * 8) / 7;
  const expectedIndex = greatest(range(2), getAdjustedRSquared);
  await app.open("dimensions");
  await expect(app.summary).toContainText(
    `Dimension ${expectedIndex + 1} has large loadings of one sign only, led by system`,
  );
  await expect(app.summary).toContainText(
    `adjusted R² = ${getAdjustedRSquared(expectedIndex).toFixed(2)}`,
  );

  await expect(page.getByRole("radio", { name: "In order" })).toBeChecked();
  await page.getByRole("button", { name: "Dimension 2", exact: true }).click();
  await expect(app.summary).toContainText(
    "contrasts system, eps, human (negative loadings) with graph, trees, minors (positive loadings)",
  );
  await expect(app.summary).toContainText(`adjusted R² = ${getAdjustedRSquared(1).toFixed(2)}`);
  await expect(
    page.getByRole("region", { name: "Positive loadings" }).getByRole("listitem"),
  ).toContainText(["m3", "m4", "m2"]);
});

test("sorting by a number finds the oracle's dimension", async ({ app, page }) => {
  const records = createTopicCorpus().map((record, index) => ({
    ...record,
    year: 1900 + 30 * (index % 4) + (index % 7),
  }));
  const { V } = createTopicOracle(records);
  const getYearCorrelation = (x) =>
    computeCorrelation(
      V.getColumn(x),
      records.map(({ year }) => year),
    );
  const expectedIndex = greatest(range(20), (x) => Math.abs(getYearCorrelation(x)));
  await app.open("dimensions");
  await app.upload(records);
  await page.getByLabel("Covariate").selectOption("year");
  await expect(app.summary).toContainText(`Dimension ${expectedIndex + 1} contrasts`);
  await expect(app.summary).toContainText(
    `r = ${getYearCorrelation(expectedIndex).toFixed(2).replace("-", "−")},`,
  );
});

test("a field that is noise is associated with no dimension", async ({ app, page }) => {
  const random = randomLcg(0.1);
  await app.open("dimensions");
  await app.upload(
    createTopicCorpus().map(({ text }, index) => ({
      text,
      Heading: `Heading ${index % 590}`,
      Year: 1950 + Math.floor(60 * random()),
    })),
  );
  await app.setK(13);
  await expect(app.summary).toContainText("No dimension is associated with “Year”");
  await expect(app.summary).toContainText("Dimension 1 ");
  await expect(page.getByLabel("Covariate").getByRole("option")).toHaveText(["Year", "length"]);
});
