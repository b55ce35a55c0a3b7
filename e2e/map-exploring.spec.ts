import { mean, range, sort } from "d3";
import Papa from "papaparse";
import { createTopicCorpus } from "./support/corpora.ts";
import { expect, test } from "./support/fixtures.ts";
import { computeCosine, createTopicOracle } from "./support/oracle.ts";

const PROJECTION_TITLE = "Terms and documents";
const LAYOUT_TITLE = "t-SNE of the documents";

const getPlot = (app) => app.main.getByRole("application");
const getSubsetPanel = (app) => app.inspector.getByRole("region", { name: "Selected subset" });
const getChart = (app, field) => app.inspector.getByRole("group", { name: `Filter by ${field}` });
const parseCsv = (csv) => Papa.parse(String(csv).trim(), { header: true }).data;
const exportSubset = async (app) =>
  parseCsv(
    await app.captureDownload(() =>
      getSubsetPanel(app).getByRole("button", { name: "Save as CSV" }).click(),
    ),
  );

async function openMap(app, records, k = 10) {
  await app.open("map");
  await app.upload(records);
  await app.setK(k);
}

test("linked charts color and filter by a category, a number and a date", async ({ app }) => {
  const records = createTopicCorpus().map((record, index) => ({
    ...record,
    sent: `2020-0${1 + (index % 7)}-15`,
  }));
  await openMap(app, records);
  await app.inspector.getByLabel("Colour", { exact: true }).selectOption("topic");
  const svg = String(await app.saveFigure(PROJECTION_TITLE, "SVG"));
  for (const name of ["topic:", "sea", "farm", "law", "sky"])
    expect(svg).toContain(`>${name}</text>`);

  await app.inspector.getByLabel("year from").selectOption({ label: "1950" });
  await app.inspector.getByLabel("sent to").selectOption({ label: "2020-03-15" });
  const expectedRecords = records.filter(
    ({ topic, year, sent }) => topic === "law" && year >= 1950 && sent < "2020-04",
  );
  await getChart(app, "topic")
    .getByRole("button", { name: `law ${expectedRecords.length}` })
    .click();
  await expect(getSubsetPanel(app).getByRole("heading", { level: 2 })).toHaveText(
    `${expectedRecords.length} documents`,
  );
  await expect(getSubsetPanel(app).getByRole("listitem").first()).toHaveText(/^law\d/);
  expect(await exportSubset(app)).toEqual(
    expectedRecords.map((record) => ({ ...record, year: String(record.year) })),
  );

  await app.inspector.getByLabel("Centroids").selectOption("Each topic over year");
  await expect(getPlot(app).locator(".map-centroid-path circle")).toHaveCount(5);
  await getSubsetPanel(app).getByRole("button", { name: "Show all" }).click();
  await expect(getSubsetPanel(app)).toBeHidden();
  await expect(getPlot(app).locator(".map-centroid-path")).toHaveCount(4);
});

test("custom axes plot cosines, a lasso selects what it encloses, and Perspective shares the axes", async ({
  app,
  page,
}) => {
  const records = createTopicCorpus();
  await openMap(app, records);
  await app.main.getByRole("radio", { name: "Custom axes" }).check();
  for (const [label, typed, title] of [
    ["X axis", "sea1 - law1", "sea1 − law1"],
    ["Y axis", "sky2", "sky2"],
  ]) {
    await app.main.getByRole("combobox", { name: label }).fill(typed);
    await page.keyboard.press("Enter");
    await expect(app.getFigure(PROJECTION_TITLE)).toContainText(`Cosine with ${title}`);
  }
  const { ids, getTextVector, getDocumentVector } = createTopicOracle(records);
  const [sea, law, sky] = ["sea1", "law1", "sky2"].map((term) => getTextVector(term, 10));
  const contrast = sea.map((value, x) => value / Math.hypot(...sea) - law[x] / Math.hypot(...law));
  const positions = ids.map((id) =>
    [contrast, sky].map((axis) => computeCosine(getDocumentVector(id, 10), axis)),
  );
  expect((await app.readFigureTable(PROJECTION_TITLE)).get("doc1").slice(1)).toEqual(
    positions[0].map((value) => expect.closeTo(value, 3)),
  );

  // The lasso encloses everything to the right of x = 0.
  const zero = await app
    .getFigure(PROJECTION_TITLE)
    .locator('path[stroke="var(--line-strong)"]')
    .evaluate((line) => line.getBoundingClientRect().x);
  const { x, y, width, height } = await getPlot(app).boundingBox();
  await app.main.getByRole("button", { name: "Lasso" }).click();
  await page.mouse.move(zero, y + 1);
  await page.mouse.down();
  await page.mouse.move(x + width - 1, y + 1);
  await page.mouse.move(x + width - 1, y + height - 1);
  await page.mouse.move(zero, y + height - 1);
  await page.mouse.up();
  const selectedIds = (await exportSubset(app)).map(({ id }) => id);
  const isClear = (id) => Math.abs(positions[ids.indexOf(id)][0]) > 0.005;
  expect(selectedIds.filter(isClear)).toEqual(
    ids.filter((id, row) => positions[row][0] > 0 && isClear(id)),
  );

  await app.main.getByRole("button", { name: "Select all in view" }).press("Enter");
  await expect(getSubsetPanel(app)).toContainText("600 documents");
  await app.main.getByRole("combobox", { name: "Y axis" }).fill("zebra");
  await page.keyboard.press("Enter");
  await expect(app.main.getByRole("alert")).toContainText("“zebra” cannot be an axis");
  await app.goTo("Perspective");
  await expect(app.main.getByRole("button", { name: "Remove the axis sea1 − law1" })).toBeVisible();
});

test("t-SNE labels its clusters, reports neighbor preservation and links nearest neighbors", async ({
  app,
  page,
}) => {
  const records = createTopicCorpus({ documents: 400 });
  await openMap(app, records);
  await app.main.getByRole("radio", { name: "t-SNE" }).check();
  await expect(app.summary).toContainText(
    "of each document’s 10 nearest neighbours in 10 dimensions",
  );

  const { ids, getDocumentVector } = createTopicOracle(records);
  const vectors = ids.map((id) => getDocumentVector(id, 10));
  const findTenNearest = (row, cost) =>
    sort(
      range(ids.length).filter((other) => other !== row),
      cost,
    ).slice(0, 10);
  const findTrueNeighbors = (row) =>
    findTenNearest(row, (other) => -computeCosine(vectors[row], vectors[other]));
  const positions = await getPlot(app)
    .locator('path[fill="var(--document)"]')
    .evaluateAll((marks) => marks.map((mark) => [mark.getCTM().e, mark.getCTM().f]));
  const preservedCount = mean(positions, ([x, y], row) => {
    const trueNeighbors = findTrueNeighbors(row);
    return findTenNearest(row, (other) =>
      Math.hypot(positions[other][0] - x, positions[other][1] - y),
    ).filter((other) => trueNeighbors.includes(other)).length;
  });
  const percent = Number.parseFloat(await app.summary.locator("strong").textContent());
  expect(Math.abs(percent / 10 - preservedCount)).toBeLessThan(0.1);

  await getPlot(app)
    .getByRole("button", { name: /^Cluster: farm\d+ · farm/ })
    .first()
    .press("Enter");
  const members = await exportSubset(app);
  expect(mean(members, ({ topic }) => Number(topic === "farm"))).toBeGreaterThan(0.9);

  await app.main.getByLabel("Find, or type a text").fill("doc7");
  await page.keyboard.press("Enter");
  const linkPath = await getPlot(app).locator(".map-neighbor-lines").getAttribute("d");
  const ends = [...linkPath.matchAll(/L([^ ]+) ([^M]+)/g)].map((match) =>
    match.slice(1).map(Number),
  );
  expect(ends).toEqual(
    findTrueNeighbors(6).map((row) => positions[row].map((value) => expect.closeTo(value, 0))),
  );

  const before = await app.readFigureTable(LAYOUT_TITLE);
  await app.setK(6);
  await expect(app.summary).toContainText("10 nearest neighbours in 6 dimensions");
  expect(await app.readFigureTable(LAYOUT_TITLE)).not.toEqual(before);
  await app.main.getByRole("radio", { name: "Terms" }).check();
  await expect(app.summary).toContainText("of each term’s 10 nearest");
});

test("a corpus of thousands defaults to a colored t-SNE plot", async ({ app }) => {
  await app.open("map");
  await app.upload(createTopicCorpus({ documents: 1200 }));
  await expect(app.getFigure(LAYOUT_TITLE)).toContainText("topic:");
  await expect(app.summary).toContainText("k-means clusters, the largest are labelled");
});

test("every axes mode handles three sentences, at k = 1 too", async ({ app }) => {
  await app.open("map");
  await app.paste("The cat sat.\nA dog chased the cat.\nStock markets fell.");
  await expect(app.status).toContainText("3 documents");
  for (const k of [2, 1]) {
    await app.setK(k);
    await app.main.getByRole("radio", { name: "Custom axes" }).check();
    await expect(app.getFigure(PROJECTION_TITLE)).toContainText(`on custom axes (k = ${k})`);
    await app.main.getByRole("radio", { name: "t-SNE" }).check();
    await expect(app.getFigure(LAYOUT_TITLE)).toContainText(`at k = ${k}`);
    await expect(getPlot(app).getByRole("button", { name: "d1" })).toBeVisible();
    await expect(app.main).not.toContainText("NaN");
  }
});
