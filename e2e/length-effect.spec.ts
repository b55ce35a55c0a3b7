import { cumsum, bisectRight, mean, randomLcg, range, sum } from "d3";
import { createTopicCorpus } from "./support/corpora.ts";
import { expect, test } from "./support/fixtures.ts";
import { computeCosine, createNineTitleOracle, createTopicOracle } from "./support/oracle.ts";

const TABLE_TITLE = "Mean cosine by length";

/** Returns the oracle's mean cosine of random texts of `size` words, sampled by frequency. */
function simulateMeanCosine(oracle, size, k, pairs) {
  const random = randomLcg(0.7);
  const totals = cumsum(oracle.counts, (row: number[]) => sum(row));
  const drawWord = () => oracle.terms[bisectRight(totals, random() * totals.at(-1))];
  const drawVector = () => oracle.getTextVector(range(size).map(drawWord).join(" "), k);
  return mean(range(pairs), () => computeCosine(drawVector(), drawVector()));
}

/** The exact mean cosine of two single words drawn by frequency. */
function computeSingleWordMeanCosine(oracle, k) {
  const counts = oracle.counts.map((row) => sum(row));
  const vectors = oracle.terms.map((term) => oracle.getTextVector(term, k));
  const total = sum(vectors, (a, i) =>
    sum(vectors, (b, j) => counts[i] * counts[j] * computeCosine(a, b)),
  );
  return total / sum(counts) ** 2;
}

async function expectSummary(app, oracle, k) {
  const [short, long] = (await app.summary.locator("strong").allTextContents()).map(Number);
  expect(Math.abs(short - computeSingleWordMeanCosine(oracle, k))).toBeLessThan(0.03);
  expect(Math.abs(long - simulateMeanCosine(oracle, 512, k, 60))).toBeLessThan(0.03);
  await expect(app.summary).toContainText("become more similar as they get longer");
}

test("the nine titles show the effect, and offer a large corpus", async ({ app }) => {
  await app.open("length-effect?corpus=nine-titles");
  await expectSummary(app, createNineTitleOracle(), 2);
  await expect(app.main.getByRole("button", { name: "Open State of the Union" })).toBeVisible();

  await app.main.getByRole("button", { name: "Compare with Hu et al.’s Figure 2" }).click();
  expect((await app.readFigureTable("Figure 2")).get("256").at(-1)).toBe(0.51);

  await app.main.getByRole("radio", { name: "Real passages" }).check();
  await expect(app.summary).toContainText("too small to sample passages from");
  await app.main.getByRole("radio", { name: "Uniform" }).check();
  await app.setK(1);
  await expect(app.summary).toContainText(
    "all have the same direction here, so their cosine is 1.00",
  );
  await app.changeSetting("Length correction", "Leave out dimension 1");
  await expect(app.summary).toContainText("there is no cosine");
});

test("a corpus of topics gives the oracle's numbers, and every control acts on them", async ({
  app,
  page,
}) => {
  const records = createTopicCorpus();
  await app.open("length-effect");
  await app.upload(records);
  await app.setK(40);
  await expectSummary(app, createTopicOracle(records), 40);
  const table = await app.readFigureTable(TABLE_TITLE);

  await test.step("a cell opens its histogram and a pair", async () => {
    await app
      .getFigure(TABLE_TITLE)
      .getByRole("application")
      .click({ position: { x: 5, y: 5 } });
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowRight");
    const cell = app.inspector.getByRole("region", { name: "Cell" });
    await expect(cell.getByRole("heading", { level: 2 })).toHaveText("4 × 1 words");
    await expect(app.getFigure("1,000 unrelated pairs of 4 and 1 words")).toBeVisible();
    await expect(cell.locator(".chip-term")).toHaveCount(5);
    expect(Number(await cell.locator("dd").first().textContent())).toBeCloseTo(
      table.get("1")[2],
      2,
    );
    const pair = await cell.locator(".sample-text").first().textContent();
    await cell.getByRole("button", { name: "Another" }).click();
    await expect(cell.locator(".sample-text").first()).not.toHaveText(pair);
  });

  await test.step("a fixed threshold passes long texts, and Eq. 12 does not", async () => {
    await app.main.getByRole("slider", { name: "Fixed threshold" }).fill("0.6");
    const passRates = await app.readFigureTable("False positive rate");
    expect(passRates.get("2")[0]).toBeLessThan(0.2);
    expect(passRates.get("512")[0]).toBe(1);
    expect(passRates.get("512")[1]).toBeLessThan(0.08);
    await app
      .getFigure("Fixed and standardised thresholds")
      .locator("svg")
      .last()
      .click({ position: { x: 150, y: 5 } });
    await expect(app.main.getByRole("slider", { name: "Fixed threshold" })).toHaveValue("1");
  });

  await test.step("a seed in the URL gives the same table again", async () => {
    await app.main.getByRole("button", { name: "Resample" }).click();
    await expect(page).toHaveURL(/length-effect\.seed=2/);
    await app.waitUntilIdle();
    expect(await app.readFigureTable(TABLE_TITLE)).not.toEqual(table);
    await page.goto(page.url().replace("seed=2", "seed=1"));
    await expect.poll(() => app.readFigureTable(TABLE_TITLE)).toEqual(table);
  });

  await test.step("real passages run out, and the table says why", async () => {
    await app.main.getByRole("radio", { name: "Real passages" }).check();
    await expect(app.getFigure(TABLE_TITLE)).toContainText(
      /too few texts for passages of over 4\d words/,
    );
    await expect(app.summary).toContainText("at 32.");
    await expect(app.inspector.locator(".sample-text .chip-document")).toHaveCount(2);
  });

  await test.step("a length correction becomes the setting, and the summary follows", async () => {
    await app.main.getByRole("radio", { name: "By frequency" }).check();
    await app.waitUntilIdle();
    const expectedMean = (await app.readFigureTable("Length corrections")).get("64")[2];
    await app.main.getByRole("button", { name: "Use: Centre" }).click();
    await app.waitUntilIdle();
    expect((await app.readFigureTable(TABLE_TITLE)).get("64")[6]).toBeCloseTo(expectedMean, 1);
    await app.main.getByText("The mathematics").click();
    await expect(app.main.locator("math").first()).toContainText("=0,");
  });
});
