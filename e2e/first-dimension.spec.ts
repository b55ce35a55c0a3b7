import { mean, sum } from "d3";
import { createTopicCorpus } from "./support/corpora.ts";
import { expect, test } from "./support/fixtures.ts";
import { computeCosine, createNineTitleOracle, createTopicOracle } from "./support/oracle.ts";

const FIGURE_TITLE = "Loadings on each dimension";

function formatCorrelation(a, b) {
  const [first, second] = [a, b].map((values) => values.map((value) => value - mean(values)));
  return computeCosine(first, second).toFixed(2);
}

async function expectOracle(app, { U, terms, counts, termWeights }, k) {
  const countNegatives = (column) => U.getColumn(column).filter((value) => value < 0).length;
  expect(countNegatives(0)).toBe(0);
  await expect(app.summary).toContainText(
    `None of the ${terms.length} terms has a negative loading on dimension 1, against ${Math.round((100 * countNegatives(1)) / terms.length)}% on dimension 2.`,
  );
  const table = await app.readFigureTable(FIGURE_TITLE);
  for (const column of [0, 1, 2]) {
    expect(table.get(String(column + 1)).slice(0, 4)).toEqual([
      terms.length - countNegatives(column),
      countNegatives(column),
      0,
      expect.closeTo(mean(U.getColumn(column)), 3),
    ]);
  }

  const totals = counts.map((row) => sum(row));
  await expect(app.getFigure("Term frequency")).toContainText(
    `the correlation is ${formatCorrelation(totals, U.getColumn(0))}`,
  );
  const squares = Array.from(
    { length: k },
    (_, x) => sum(terms, (_, i) => totals[i] * termWeights[i] * U.get(i, x)) ** 2,
  );
  expect((await app.readFigureTable("Mean word vector by dimension")).get("1")[0]).toBeCloseTo(
    squares[0] / sum(squares),
    3,
  );
}

test("the nine titles give the oracle's numbers, and a dimension can be selected", async ({
  app,
}) => {
  await app.open("first-dimension?corpus=nine-titles");
  await expectOracle(app, createNineTitleOracle(), 2);

  await app.main.getByRole("slider", { name: "Dimension" }).fill("2");
  const panel = app.inspector.getByRole("region", { name: "Column of U" });
  await expect(panel.getByRole("heading", { level: 2 })).toHaveText("Dimension 2");
  await panel.getByRole("button", { name: "graph" }).click();
  await expect(app.getFigure(FIGURE_TITLE).locator("text", { hasText: "graph" })).toBeVisible();

  await app.main.getByRole("checkbox", { name: "Leave out dimension 1" }).check();
  await expect(app.summary).toContainText("your settings leave it out");
  await app.setK(1);
  await expect(app.getFigure("Effect of leaving out dimension 1")).toContainText(
    "no dimension is left",
  );
});

test("a corpus of topics gives the oracle's numbers, and the CSV holds every dimension", async ({
  app,
}) => {
  const records = createTopicCorpus();
  const oracle = createTopicOracle(records);
  await app.open("first-dimension");
  await app.upload(records);
  await app.setK(30);
  await expectOracle(app, oracle, 30);

  await app.main.getByRole("slider", { name: "Dimension" }).fill("45");
  await expect
    .poll(async () => [...(await app.readFigureTable(FIGURE_TITLE)).keys()][0])
    .toBe("41");
  const csv = String(await app.saveFigure(FIGURE_TITLE, "CSV"));
  expect(csv.trim().split("\n")).toHaveLength(oracle.terms.length + 1);
});

test("a disconnected corpus, and a tie, are explained", async ({ app }) => {
  const createRecords = (...texts) => texts.map((text, index) => ({ id: `t${index}`, text }));
  await app.open("first-dimension");
  await app.upload(createRecords("cat dog", "dog bone", "stocks fell"), "parts.jsonl");
  await expect(app.main.locator(".notice")).toContainText(
    /2 components .* is 0 for 2 terms outside it: fell, stocks/,
  );

  await app.upload(createRecords("cat dog", "stocks fell"), "tie.jsonl");
  await expect(app.summary).toContainText("no single first dimension");
});
