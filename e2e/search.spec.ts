import { nineTitleIds, createTopicCorpus } from "./support/corpora.ts";
import { expect, test } from "./support/fixtures.ts";
import { computeCosine, createNineTitleOracle, createTopicOracle } from "./support/oracle.ts";

const getHits = (page, name) => page.getByRole("region", { name }).getByRole("listitem");
const rankDocuments = (oracle, query, k) =>
  oracle.ids
    .map((id) => ({
      id,
      cosine: computeCosine(oracle.getTextVector(query, k), oracle.getDocumentVector(id, k)),
    }))
    .sort((a, b) => b.cosine - a.cosine);
const createFile = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

test("the nine titles rank as in the oracle, and LSA finds what keywords miss", async ({
  app,
  page,
}) => {
  await app.open("search");
  await expect(getHits(page, "By LSA").locator(".chip")).toHaveText(
    rankDocuments(createNineTitleOracle(), "human computer", 2).map(({ id }) => id),
  );
  await expect(getHits(page, "By weighted keywords").locator(".chip")).toHaveText([
    "c1",
    "c2",
    "c4",
  ]);
  await expect(app.summary).toContainText("Keyword search retrieves 3 documents, but not c3");
  await expect(getHits(page, "By LSA").first()).toContainText("no shared term");
  await expect(getHits(page, "By LSA").first().locator(".search-contributor")).toContainText([
    "system",
  ]);

  await page.getByRole("button", { name: "Add “system” to the query" }).click();
  await expect(app.summary).toContainText("Keyword search retrieves 4 documents");
  await app.main.getByRole("button", { name: "m2", exact: true }).click();
  await page.getByRole("button", { name: "More like this" }).click();
  await expect(getHits(page, "By LSA")).toHaveCount(nineTitleIds.length - 1);
  await expect(app.summary).toContainText("the nearest document is m");
  await page.getByRole("button", { name: "Back to the typed query" }).click();
  await page.getByLabel("Search by meaning").fill("zebra");
  await expect(app.summary).toContainText("none of its words is a term");
});

test("a larger corpus gives the oracle's best hit with a z, and filters new texts", async ({
  app,
  page,
}) => {
  const records = createTopicCorpus();
  const oracle = createTopicOracle(records);
  const [best] = rankDocuments(oracle, "sea3 sea7", Math.round(oracle.terms.length / 3));
  await app.open("search");
  await app.upload(records);
  await page.getByLabel("Search by meaning").fill("sea3 sea7");
  await expect(app.summary).toContainText(
    `is ${best.id}, with cosine ${best.cosine.toFixed(2)} (z = `,
  );

  await page.getByRole("radio", { name: "Filter new texts" }).check();
  await expect(page.getByRole("textbox", { name: "New texts" })).toBeEmpty();
  await page.getByRole("textbox", { name: "Profile" }).fill("sea1 sea2 sea3");
  await page
    .getByRole("textbox", { name: "New texts" })
    .fill("law1 law2 law4\nsea1 sea2 sea3 sea5\nzebra");
  await expect(app.summary).toContainText("accepts 1 of 3 texts");
  await expect(getHits(page, "Accepted")).toContainText(["sea5"]);
  await expect(app.status).toContainText("600 documents");
});

test("the thesaurus and the index terms are exported in full", async ({ app, page }) => {
  await app.open("search");
  await page.getByRole("radio", { name: "Terms", exact: true }).check();
  const downloadLines = async (name) => {
    const button = page.getByRole("region", { name }).getByRole("button");
    return String(await app.captureDownload(() => button.click()))
      .trim()
      .split("\r\n");
  };
  const thesaurus = await downloadLines("Thesaurus");
  expect(thesaurus).toHaveLength(1 + 12 * 10);
  expect(thesaurus.join("\n")).toContain("\nresponse,1,time,");
  expect(await downloadLines("Index terms")).toHaveLength(1 + 9 * 10);
});

test("judgements give precision for both methods, and a drag sets k", async ({ app, page }) => {
  await app.open("search");
  await page.getByRole("radio", { name: "Evaluate" }).check();
  await expect(app.summary).toContainText("Over 2 queries");
  const judged = ["c1", "c2", "c3", "c4", "c5", "c9"].map((id) => `1 0 ${id} 1`).join("\n");
  await page.getByLabel("Open queries").setInputFiles(createFile("queries.txt", "human computer"));
  await expect(app.summary).toContainText("needs queries with relevance judgements");
  await page.getByLabel("Open judgements").setInputFiles(createFile("qrels", judged));
  // Keywords: (3 + 4 / (3 + 7/3) + 5 / (3 + 14/3)) / 5.
  await expect(app.summary).toContainText("1.000 for LSA at k = 2, against 0.880");
  await expect(app.summary).toContainText("Neither is ahead on significantly more queries");
  await expect(app.main).toContainText("not in the corpus: “c9”");

  await page.getByLabel("Open judgements").setInputFiles(createFile("bad.txt", "1 c1\n2"));
  await expect(app.main.getByRole("alert")).toContainText("Line 2");
  await expect(app.summary).toContainText("against 0.880");
  await app
    .getFigure("Mean average precision across k")
    .locator(".tick")
    .getByText("6", { exact: true })
    .click();
  await expect(app.summary).toContainText("at k = 6");
});
