import { greatest, least, range } from "d3";
import { nineTitleCounts, nineTitleIds, createTopicCorpus } from "./support/corpora.ts";
import { expect, test } from "./support/fixtures.ts";
import { computeCosine, createNineTitleOracle, createTopicOracle } from "./support/oracle.ts";

const FIGURE = "Terms and documents";

const getPlot = (app) => app.getFigure(FIGURE).getByRole("application");
const getLabel = (app, name) => getPlot(app).getByRole("button", { name, exact: true });
const readLabels = (app) => getPlot(app).getByRole("button").allTextContents();
const toDegrees = (value) => Math.round((Math.acos(value) * 180) / Math.PI);

async function typeQuery(app, text) {
  await app.main.getByLabel("Find, or type a text").fill(text);
  await app.waitUntilIdle();
}

/** Returns the listed cosines as printed, by document id. */
async function readCosines(app) {
  const rows = await app.main
    .getByRole("region", { name: "Nearest documents" })
    .getByRole("listitem")
    .evaluateAll((all) =>
      all.map((row) => [".chip", ".number"].map((part) => row.querySelector(part).textContent)),
    );
  return Object.fromEntries(rows);
}

async function expectNoLabelOverlap(app) {
  const collisions = await getPlot(app)
    .locator("text")
    .evaluateAll((texts) => {
      const boxes = texts.map((text) => text.getBoundingClientRect());
      // A text's bounding box is 2 px taller than its glyphs.
      const isOverlapping = (a, b) =>
        a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
      return texts
        .filter((_, index) => boxes.slice(0, index).some((box) => isOverlapping(box, boxes[index])))
        .map((text) => text.textContent);
    });
  expect(collisions).toEqual([]);
}

test("the nine titles open on the published cosines, with every point labelled", async ({
  app,
}) => {
  await app.open("map?corpus=nine-titles");
  await expect(app.summary).toContainText(
    "“human computer” is nearest to c3 (cosine 0.998), though they share no term",
  );
  const published = "0.9981 0.9375 0.9984 0.9866 0.9076 −0.1242 −0.1064 −0.0988 0.0500";
  const cosines = await readCosines(app);
  expect(nineTitleIds.map((id) => cosines[id]).join(" ")).toBe(published);

  const oracle = createNineTitleOracle();
  const table = await app.readFigureTable(FIGURE);
  const toCloseMatchers = (vector) => vector.map((value) => expect.closeTo(value, 3));
  for (const id of nineTitleIds) {
    expect(table.get(id)).toEqual([
      "document",
      ...toCloseMatchers(oracle.getDocumentVector(id, 2)),
    ]);
  }
  expect(table.get("survey")).toEqual([
    "term",
    ...toCloseMatchers(oracle.getTextVector("survey", 2)),
  ]);
  expect((await readLabels(app)).sort()).toEqual(
    [...nineTitleIds, ...Object.keys(nineTitleCounts)].sort(),
  );
  await expectNoLabelOverlap(app);

  await app.changeSetting("Method", "Document method (Σ⁻¹)");
  expect((await readCosines(app)).m4).toBe("−0.0433");
});

test("the angle is true to scale, and the caption gives both angles if k > 2", async ({ app }) => {
  await app.open("map?corpus=nine-titles");
  await getLabel(app, "c2").click();
  const oracle = createNineTitleOracle();
  const computeAngle = (k) =>
    toDegrees(
      computeCosine(oracle.getTextVector("human computer", k), oracle.getDocumentVector("c2", k)),
    );
  await expect(app.getFigure(FIGURE)).toContainText(
    `c2 are ${computeAngle(2)}° apart in 2 dimensions`,
  );
  const rays = await getPlot(app)
    .locator('g[stroke="var(--own)"] > path:not([fill])')
    .evaluateAll((paths) =>
      paths.map((path) => {
        const [from, to] = [0, 10].map((length) => path.getPointAtLength(length));
        return [to.x - from.x, to.y - from.y];
      }),
    );
  expect(toDegrees(computeCosine(rays[0], rays[1]))).toBe(computeAngle(2));

  await app.setK(4);
  await expect(app.getFigure(FIGURE)).toContainText(`${computeAngle(4)}° apart in 4 dimensions`);
  await expect(app.getFigure(FIGURE)).toContainText(`where they look ${computeAngle(2)}° apart`);

  const before = await readCosines(app);
  await app.main.getByLabel("X axis").fill("3");
  await expect(app.getFigure(FIGURE).getByRole("columnheader").nth(2)).toHaveText("Dimension 3");
  await app.main.getByRole("button", { name: "Zoom in" }).click();
  await app.waitUntilIdle();
  expect(await readCosines(app)).toEqual(before);
  await app.main.getByRole("button", { name: "Back to dimensions 1 and 2" }).click();
  await expect(app.main.getByLabel("X axis")).toHaveValue("1");
});

test("points respond to the pointer, and the ignored words of a query are listed", async ({
  app,
  page,
}) => {
  await app.open("map?corpus=nine-titles");
  // Document marks are in corpus order.
  const { x, y } = await getPlot(app).locator('path[fill="var(--document)"]').nth(7).boundingBox();
  await page.mouse.move(x + 5, y + 5);
  await expect(page.getByRole("tooltip")).toContainText("Graph minors IV");
  await page.mouse.click(x + 5, y + 5);
  await getLabel(app, "time").click({ modifiers: ["Shift"] });
  for (const name of ["m3", "time"]) {
    await expect(getLabel(app, name)).toHaveAttribute("font-weight", "700");
  }

  await typeQuery(app, "the zebra graph");
  await expect(app.main).toContainText("Ignored: the (a stop word); zebra (not in the corpus).");
  await typeQuery(app, "zebra");
  await expect(app.summary).toContainText("“zebra” has no cosine: none of its words is a term");
  await app.main.getByRole("radio", { name: "Documents" }).check();
  expect((await readLabels(app)).sort()).toEqual(nineTitleIds);
  expect(String(await app.saveFigure(FIGURE, "SVG"))).not.toContain("<image");
});

test("a larger corpus skips dimension 1, and zooms without trapping the page", async ({
  app,
  page,
}) => {
  const records = createTopicCorpus();
  await app.open("map");
  await app.upload(records);
  await app.setK(10);
  await expect(app.main.getByLabel("Find, or type a text")).not.toHaveValue("");
  await typeQuery(app, "sea3 law7");

  const { terms, ids, U, getTextVector, getDocumentVector } = createTopicOracle(records);
  const query = getTextVector("sea3 law7", 10);
  const cosines = ids.map((id) => computeCosine(query, getDocumentVector(id, 10)));
  const best = Math.max(...cosines);
  const [low, high] = [least, greatest].map(
    (select) => terms[select(range(terms.length), (term) => U.get(term, 1))],
  );
  await expect(app.summary).toContainText(
    `nearest to ${ids[cosines.indexOf(best)]} (cosine ${best.toFixed(3)})`,
  );
  await expect(app.summary).toContainText(
    new RegExp(`Dimension 2 runs from ${low} .* to ${high} `),
  );
  const vector = getDocumentVector("doc1", 10);
  expect((await app.readFigureTable(FIGURE)).get("doc1").slice(1)).toEqual(
    vector.slice(1, 3).map((value) => expect.closeTo(value / Math.hypot(...vector), 3)),
  );
  const csv = String(await app.saveFigure(FIGURE, "CSV")).trim();
  expect(csv.split("\n")).toHaveLength(1 + ids.length + terms.length);
  await expectNoLabelOverlap(app);

  const reset = app.main.getByRole("button", { name: "Reset the zoom" });
  const initialLabels = await readLabels(app);
  await getPlot(app).hover();
  await page.mouse.wheel(0, 60);
  await expect.poll(() => app.main.evaluate((main) => main.scrollTop)).toBeGreaterThan(0);
  await page.mouse.wheel(0, -60);
  await expect.poll(() => app.main.evaluate((main) => main.scrollTop)).toBe(0);
  await expect(reset).toBeDisabled();

  await getPlot(app).focus();
  await page.mouse.wheel(0, -500);
  await expect(reset).toBeEnabled();
  await page.keyboard.press("+");
  expect((await readLabels(app)).filter((label) => !initialLabels.includes(label))).not.toEqual([]);
  await expectNoLabelOverlap(app);
  await page.keyboard.press("0");
  await expect(reset).toBeDisabled();
  expect(await readLabels(app)).toEqual(initialLabels);
});

test("three pasted sentences give a labelled map, at k = 1 too", async ({ app }) => {
  await app.open("map");
  await app.paste("The cat sat.\nA dog chased the cat.\nStock markets fell.");
  await expect(app.status).toContainText("3 documents");
  await app.waitUntilIdle();
  expect((await readLabels(app)).sort().join(" ")).toBe(
    "cat chased d1 d2 d3 dog fell markets sat stock",
  );
  await expectNoLabelOverlap(app);
  await app.setK(1);
  await expect(app.summary).toContainText("every cosine is 1 or −1");
  expect(await readCosines(app)).toEqual({ d1: "1.0000", d2: "1.0000", d3: "no cosine" });
  await expect(app.getFigure(FIGURE)).toContainText("1 document has no vector at k = 1");
  await expect(app.main).not.toContainText("NaN");
});
