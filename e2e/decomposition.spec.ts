import { mean } from "d3";
import { createTopicCorpus } from "./support/corpora.ts";
import { expect, test } from "./support/fixtures.ts";
import { computeCosine, createNineTitleOracle, createTopicOracle } from "./support/oracle.ts";

const expectCloseTo = (values) => values.map((value) => expect.closeTo(value, 3));
const centerRow = (row) => row.map((value) => value - mean(row));

test("the nine titles open on human and user, with the published correlations", async ({ app }) => {
  await app.open("decomposition");
  await expect(app.summary).toHaveText(
    "2 dimensions retain 57% of the sum of squares. human and user never share a document, yet their reconstructed rows have a cosine of 0.89. This pair was selected as one of the closest, so it is not typical.",
  );
  const similarityTable = app.main.getByRole("group", { name: "Before and after" });
  await expect(similarityTable).toContainText("Pearson r −0.378 0.939");
  await app.main.getByLabel("Second row").fill("minors");
  await expect(similarityTable).toContainText("Pearson r −0.286 −0.831");

  await app.main.getByRole("button", { name: "Another pair" }).click();
  await expect(app.summary).toContainText("human and user");
});

test("pointing at a cell shows its sum, and layers are added one at a time", async ({ app }) => {
  const oracle = createNineTitleOracle();
  await app.open("decomposition");
  const grid = app.main.getByRole("application", { name: /^The reconstructed matrix/ });
  await grid.hover({ position: { x: 5, y: 5 } });
  await expect(app.getFigure("The three factors")).toContainText(
    "human in c1: (0.22 × 3.34 × 0.20) + (−0.11 × 2.54 × −0.056) = 0.16",
  );

  await app.main.getByRole("button", { name: "Add a layer" }).click();
  await expect(app.summary).toContainText("3 dimensions retain");
  const table = await app.readFigureTable("Rank-3 reconstruction");
  expect(table.get("trees")).toEqual(
    expectCloseTo(oracle.reconstructMatrix(3).getRow(oracle.terms.indexOf("trees"))),
  );

  await app.main.getByRole("button", { name: "Keep the layers up to 9" }).click();
  await expect(app.summary).toContainText("and their reconstructed rows have a cosine of 0.00");
  await app.main.getByRole("button", { name: "Play from the first" }).click();
  await expect(app.summary).toContainText("One dimension retains");
  await expect(app.summary).toContainText(/^[2-8] dimensions retain/);
});

test("the cosmonauts' U has 0.73 where the lecture prints 0.61", async ({ app }) => {
  await app.open("decomposition?corpus=cosmonauts");
  await expect(app.summary).toContainText("astronaut and cosmonaut never share a document, yet");
  const factors = await app.readFigureTable("The three factors");
  expect(factors.get("σ")).toEqual(expectCloseTo([2.1625, 1.5944, 1.2753, 1, 0.3939]));
  expect(Math.abs(factors.get("U: astronaut")[4])).toBeCloseTo(0.73, 2);
  await app.main.getByText("The mathematics").click();
  await expect(app.main).toContainText("has magnitude 0.73, not 0.61");
});

test("a larger corpus shows an excerpt, and compares whole rows", async ({ app }) => {
  const records = createTopicCorpus({ documents: 160, wordsPerTopic: 25 });
  const oracle = createTopicOracle(records);
  await app.open("decomposition");
  await app.upload(records);
  await app.setK(5);
  await expect(app.getFigure("The three factors")).toContainText("9 of 160 documents");

  const pair = /squares\. (\w+) and (\w+) /.exec(await app.summary.textContent()).slice(1);
  const getPairRows = (matrix) => pair.map((term) => matrix.getRow(oracle.terms.indexOf(term)));
  const measureSimilarity = ([a, b]) => [
    computeCosine(a, b),
    computeCosine(centerRow(a), centerRow(b)),
  ];
  const reconstructed = measureSimilarity(getPairRows(oracle.reconstructMatrix(5)));
  await expect(app.summary).toContainText(
    `retain ${(100 * oracle.getRetainedFraction(5)).toFixed(0)}%`,
  );
  await expect(app.summary).toContainText(
    `have a cosine of ${reconstructed[0].toFixed(2).replace("-", "−")}`,
  );
  const table = await app.readFigureTable("Cosine of the two reconstructed rows");
  expect(table.get("in A")).toEqual(expectCloseTo(measureSimilarity(getPairRows(oracle.A))));
  expect(table.get("5")).toEqual(expectCloseTo(reconstructed));
});

test("a corpus of rank 1 is rendered without NaN or Infinity", async ({ app }) => {
  await app.open("decomposition");
  await app.upload(["fig plum", "fig plum", "the"].map((text, n) => ({ id: `d${n}`, text })));
  await expect(app.status).toContainText("1 dimension");
  for (const view of ["Matrix", "Decomposition"]) {
    await app.goTo(view);
    expect(await app.main.innerHTML()).not.toMatch(/NaN|Infinity|undefined/);
  }
});
