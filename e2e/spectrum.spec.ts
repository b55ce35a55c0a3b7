import { createTopicCorpus } from "./support/corpora.ts";
import { expect, test } from "./support/fixtures.ts";
import { createTopicOracle } from "./support/oracle.ts";

const readSingularValues = async (app) =>
  [...(await app.readFigureTable("Scree plot")).values()].flat();

test("the worked examples show their reference singular values", async ({ app }) => {
  await app.open("spectrum");
  expect(await readSingularValues(app)).toEqual([
    3.3409, 2.5417, 2.3539, 1.6445, 1.5048, 1.3064, 0.8459, 0.5601, 0.3637,
  ]);
  // (3.3409² + 2.5417²) / 31, and 2 × (12 + 9 + 1).
  await expect(app.summary).toContainText(
    "2 dimensions retain 57% of the sum of squares, and the first alone 36%. They take 44 numbers to store, against 28 non-zero cells",
  );

  await app.chooseCorpus("Cosmonauts");
  await expect(app.summary).toContainText("2 dimensions retain 72%");
  expect(await readSingularValues(app)).toEqual([2.1625, 1.5944, 1.2753, 1, 0.3939]);
});

test("a larger corpus shows the oracle's spectrum", async ({ app }) => {
  const records = createTopicCorpus();
  const oracle = createTopicOracle(records);
  await app.open("spectrum");
  await app.upload(records);
  const k = Math.round(oracle.terms.length / 3);
  await expect(app.summary).toContainText(
    `${k} dimensions retain ${Math.round(100 * oracle.getRetainedFraction(k))}% of the sum of squares`,
  );
  expect(await readSingularValues(app)).toEqual(
    oracle.sigma.slice(0, 40).map((sigma) => expect.closeTo(sigma, 3)),
  );
});

test("k is dragged on the chart, or taken from a rule", async ({ app, page }) => {
  await app.open("spectrum");
  const chart = app.getFigure("Scree plot");
  const from = await chart.getByText("2.54", { exact: true }).boundingBox();
  const to = await chart.getByText("1.31", { exact: true }).boundingBox();
  await page.mouse.move(from.x + from.width / 2, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x + to.width / 2, to.y, { steps: 4 });
  await page.mouse.up();
  await expect(page.getByRole("slider", { name: "k, the dimensions kept" })).toHaveValue("6");

  await page
    .getByRole("row", { name: /Kaiser/ })
    .getByRole("button")
    .click();
  await expect(app.summary).toContainText("3 dimensions retain 75%");
  await page.getByText("The mathematics").click();
  await expect(app.main.locator("math").first()).toContainText("23.16");
});
