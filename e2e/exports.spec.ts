import { strFromU8, unzipSync } from "fflate";
import Papa from "papaparse";
import { nineTitleCounts, nineTitleIds, createTopicCorpus } from "./support/corpora.ts";
import { expect, test } from "./support/fixtures.ts";
import { computeCosine, createTopicOracle } from "./support/oracle.ts";

const parseCsv = (bytes) => Papa.parse<string[]>(String(bytes), { skipEmptyLines: true }).data;

async function openExports(app) {
  await app.page.getByRole("button", { name: "Export", exact: true }).click();
  return app.page.getByRole("dialog", { name: "Export" });
}

function saveExport(app, section, format) {
  const region = app.page.getByRole("dialog").getByRole("region", { name: section });
  return app.captureDownload(() => region.getByRole("button", { name: format }).click());
}

test("the nine titles' matrix comes out with its labels, and the script with its matrix", async ({
  app,
}) => {
  await app.open("corpus");
  await openExports(app);
  const [header, ...rows] = parseCsv(await saveExport(app, "Matrix", "CSV"));
  expect(header).toEqual(["term", ...nineTitleIds]);
  expect(Object.fromEntries(rows.map(([term, ...cells]) => [term, cells.map(Number)]))).toEqual(
    nineTitleCounts,
  );

  const files = unzipSync(await saveExport(app, "Matrix", "Python script"));
  expect(strFromU8(files["recompute.py"])).toContain("matrix.mtx");
  expect(strFromU8(files["matrix.mtx"])).toContain("\n12 9 28\n");
  expect(strFromU8(files["singular-values.txt"])).toMatch(/^3\.34\d+\n2\.54/);
});

test("vectors follow k and the query settings, and the methods paragraph says so", async ({
  app,
  context,
  page,
}) => {
  const records = createTopicCorpus({ documents: 80 });
  const oracle = createTopicOracle(records);
  await app.open("corpus");
  await app.upload(records);
  await app.setK(4);
  await app.changeSetting("Method", "Document method (Σ⁻¹)");
  const dialog = await openExports(app);

  const [header, ...rows] = parseCsv(await saveExport(app, "Vectors", "CSV"));
  expect(header.slice(0, 4)).toEqual(["id", "topic", "year", "dimension 1"]);
  expect(rows.map((cells) => cells.slice(0, 3))).toEqual(
    records.map(({ id, topic, year }) => [id, topic, String(year)]),
  );
  const [first, second] = rows.map((cells) => cells.slice(3).map(Number));
  const [a, b] = ["doc1", "doc2"].map((id) => oracle.getDocumentVector(id, 4, -1));
  expect(computeCosine(first, second)).toBeCloseTo(computeCosine(a, b), 3);

  await dialog.getByRole("radio", { name: "Terms" }).check();
  expect(String(await saveExport(app, "Vectors", "word2vec"))).toMatch(
    new RegExp(`^${oracle.terms.length} 4\n${oracle.terms[0]} `),
  );

  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await dialog.getByRole("button", { name: "Copy" }).click();
  await expect(dialog).toContainText("Copied.");
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toContain("80 documents from the column text of corpus.jsonl");
  expect(copied).toContain(`k = 4, with ${(100 * oracle.getRetainedFraction(4)).toFixed(1)}%`);
  expect(copied).toContain("the document method");
});

test("labels stay text in a saved figure, and its PNG is the SVG at three times the size", async ({
  app,
  page,
}) => {
  const ids = ["<b>x</b>", "C++", "東京", "=1+1"];
  const texts = ["cat dog", "dog fish fish", "fish bird cat", "bird bird dog"];
  await app.open("map");
  await app.upload(ids.map((id, index) => ({ id, text: texts[index] })));
  const title = await app.main.getByRole("figure").first().getAttribute("aria-label");

  const svg = await page.evaluate(
    (source) => {
      const { documentElement: root } = new DOMParser().parseFromString(source, "image/svg+xml");
      return {
        width: Number(root.getAttribute("width")),
        strays: root.querySelectorAll("b, parsererror").length,
        texts: [...root.querySelectorAll("text")].map((text) => text.textContent),
      };
    },
    String(await app.saveFigure(title, "SVG")),
  );
  expect(svg.strays).toBe(0);
  expect(svg.texts).toEqual(expect.arrayContaining(ids));
  expect((await app.saveFigure(title, "PNG")).readUInt32BE(16)).toBe(3 * svg.width);
  const cells = parseCsv(await app.saveFigure(title, "CSV")).flat();
  expect(cells).toEqual(expect.arrayContaining(["<b>x</b>", "C++", "東京", "'=1+1"]));
});
