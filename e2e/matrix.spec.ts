import { nineTitleCounts, createTopicCorpus } from "./support/corpora.ts";
import { expect, test } from "./support/fixtures.ts";
import { createNineTitleOracle, createTopicOracle } from "./support/oracle.ts";

const expectCloseTo = (values) => values.map((value) => expect.closeTo(value, 3));
const parseCsvLines = (csv) =>
  String(csv)
    .trim()
    .split("\r\n")
    .map((line) => line.split(","));

test("the nine titles are shown in full at every stage", async ({ app }) => {
  const oracle = createNineTitleOracle();
  await app.open("matrix");
  await expect(app.summary).toHaveText(
    "12 terms by 9 documents make 108 cells, and 74% of them are empty. In the rank-2 reconstruction, the empty cell with the largest value is user in c4, at 0.70.",
  );
  const counts = await app.readFigureTable("Counts");
  expect(Object.fromEntries(counts)).toEqual(nineTitleCounts);
  expect([...counts.keys()].slice(0, 4)).toEqual(["human", "interface", "computer", "survey"]);

  await app.setK(3);
  const stages = {
    reconstruction: oracle.reconstructMatrix(3),
    Residual: oracle.A.clone().sub(oracle.reconstructMatrix(3)),
  };
  for (const [stage, expected] of Object.entries(stages)) {
    await app.main.getByRole("radio", { name: stage }).check();
    const table = await app.readFigureTable(stage);
    oracle.terms.forEach((term, i) =>
      expect(table.get(term)).toEqual(expectCloseTo(expected.getRow(i))),
    );
  }

  await app.main.getByLabel("Sort by").selectOption("Weight");
  await app.waitUntilIdle();
  expect([...(await app.readFigureTable("Residual")).keys()][0]).toBe("system");
});

test("a cell shows its arithmetic, by click and by arrow key", async ({ app, page }) => {
  await app.open("matrix");
  const cell = app.inspector.getByRole("region", { name: "Cell" });
  await app.main.getByRole("application").click({ position: { x: 5, y: 5 } });
  await expect(cell.getByRole("heading", { level: 2 })).toHaveText("human in c1");
  await page.keyboard.press("ArrowRight");
  await expect(cell.getByRole("heading", { level: 2 })).toHaveText("human in c2");
  await expect(cell).toContainText("0.22 × 3.34 × 0.61");
  await expect(cell).toContainText(
    `Reconstruction ${createNineTitleOracle().reconstructMatrix(2).get(0, 1).toFixed(3)}`,
  );

  await cell.getByRole("button", { name: "c2" }).click();
  await expect(cell).toBeHidden();
});

test("a larger corpus opens on an excerpt that can be searched and saved", async ({
  app,
  page,
}) => {
  const records = createTopicCorpus({ documents: 240, wordsPerTopic: 25 });
  const oracle = createTopicOracle(records);
  const getCell = (matrix, term, id) =>
    matrix.get(oracle.terms.indexOf(term), oracle.ids.indexOf(id));
  await app.open("matrix");
  await app.upload(records);
  await app.setK(6);

  const nonzeroCount = oracle.counts.flat().filter(Boolean).length;
  const emptyPercent = 100 * (1 - nonzeroCount / (240 * oracle.terms.length));
  await expect(app.summary).toContainText(`${emptyPercent.toFixed(0)}% of them are empty`);
  const [, term, id, value] = /largest value is (\w+) in (\w+), at ([\d.]+)\.$/.exec(
    await app.summary.textContent(),
  );
  expect(getCell(oracle.A, term, id)).toBe(0);
  expect(Number(value)).toBeCloseTo(getCell(oracle.reconstructMatrix(6), term, id), 2);

  await app.main.getByRole("radio", { name: "Weighted" }).check();
  await app.main.getByLabel("Rows and columns").selectOption("25");
  await expect(app.getFigure("Overview")).toContainText("25 of 240 documents");
  const [[, ...ids], ...rows] = parseCsvLines(await app.saveFigure("Weighted", "CSV"));
  expect([rows.length, ids.length]).toEqual([25, 25]);
  for (const [name, ...cells] of rows) {
    expect(cells.map(Number)).toEqual(
      expectCloseTo(ids.map((candidate) => getCell(oracle.A, name, candidate))),
    );
  }

  const getLabel = (name) => app.getFigure("Weighted").getByRole("button", { name, exact: true });
  await app
    .getFigure("Overview")
    .getByRole("application")
    .click({ position: { x: 2, y: 2 } });
  await expect(getLabel(rows[0][0])).toBeVisible();
  await expect(getLabel(rows[24][0])).toBeHidden();
  for (let press = 0; press < 3; press++) await page.keyboard.press("ArrowDown");
  await expect(getLabel(rows[24][0])).toBeVisible();

  const absentTerm = oracle.terms.find((candidate) => rows.every(([name]) => name !== candidate));
  for (const absent of [absentTerm, oracle.ids.find((candidate) => !ids.includes(candidate))]) {
    await app.main.getByLabel("Find a term or document").fill(absent);
    await page.keyboard.press("Enter");
    await expect(getLabel(absent)).toBeVisible();
  }
  await app.main.getByRole("button", { name: "Remove added items" }).click();
  await expect(app.getFigure("Overview")).toContainText("25 of 240 documents");

  const saveAll = () => app.main.getByRole("button", { name: /^Save all/ }).click();
  expect(parseCsvLines(await app.captureDownload(saveAll))).toHaveLength(nonzeroCount + 1);
});
