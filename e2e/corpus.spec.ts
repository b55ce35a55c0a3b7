import { sum } from "d3";
import { createTopicCorpus } from "./support/corpora.ts";
import { expect, test } from "./support/fixtures.ts";
import { computeCosine, createNineTitleOracle, createTopicOracle } from "./support/oracle.ts";

const formatFixed = (value, decimals) => value.toFixed(decimals).replace("-", "−");

test("the nine titles' words are counted and marked", async ({ app }) => {
  await app.open("corpus");
  // Counted from the titles; 29 is the sum of the lecture's matrix.
  await expect(app.summary).toContainText(
    "9 documents hold 69 words. LSA counts 29 of them, as 12 different terms",
  );
  const firstRow = app.main
    .getByRole("region", { name: "Documents" })
    .getByRole("listitem")
    .first();
  await expect(firstRow.locator(".kept")).toHaveText(["Human", "interface", "computer"]);
  await expect(firstRow.getByText("for", { exact: true })).toHaveAttribute(
    "title",
    "Dropped: a stop word",
  );
  await firstRow.getByText("machine").click();
  await expect(app.inspector).toContainText("in too few documents");
});

test("a larger corpus is counted, searched and inspected", async ({ app, page }) => {
  const records = createTopicCorpus();
  const oracle = createTopicOracle(records);
  await app.open("corpus");
  await app.upload(records);
  const wordCount = sum(records, ({ text }) => text.split(" ").length).toLocaleString("en");
  const retainedCount = sum(oracle.counts.flat()).toLocaleString("en");
  await expect(app.summary).toContainText(
    `600 documents hold ${wordCount} words. LSA counts ${retainedCount} of them, as ${oracle.terms.length} different terms`,
  );

  const list = app.main.getByRole("region", { name: "Documents" });
  await page.getByLabel("Find in the documents").fill("law12");
  await expect(list).toContainText(
    `of ${records.filter(({ text }) => text.includes("law12")).length}`,
  );

  await page.getByLabel("Find in the documents").fill("doc123");
  await list.getByRole("button", { name: "doc123" }).click();
  await app.setK(10);
  const queryVector = oracle.getDocumentVector("doc123", 10);
  const [, nearest] = records
    .map(({ id }) => ({ id, cosine: computeCosine(queryVector, oracle.getDocumentVector(id, 10)) }))
    .sort((a, b) => b.cosine - a.cosine);
  await expect(
    app.inspector.getByRole("list", { name: "Nearest documents" }).getByRole("listitem").first(),
  ).toContainText(`${formatFixed(nearest.cosine, 2)}${nearest.id} `);
});

test("two selected terms show the reference cosines", async ({ app }) => {
  await app.open("corpus");
  const list = app.main.getByRole("region", { name: "Documents" });
  await list.getByText("Human", { exact: true }).click();
  await list
    .getByText("user", { exact: true })
    .first()
    .click({ modifiers: ["Shift"] });
  await expect(list.locator("mark")).toHaveCount(5);
  const selection = app.inspector.getByRole("region", { name: "Selection" });
  await expect(selection).toContainText("0.8179");
  await app.setK(4);
  const oracle = createNineTitleOracle();
  await expect(selection).toContainText(
    formatFixed(
      computeCosine(oracle.getTextVector("human", 4), oracle.getTextVector("user", 4)),
      4,
    ),
  );
  await app.setK(9);
  await expect(selection).toContainText("−0.3237");
  await app.setK(2);
  await app.changeSetting("Method", "Context method (Σ¹)");
  await expect(selection).toContainText("0.8878");
});

test("other views follow an edit, and the original can be restored", async ({ app, page }) => {
  await app.open("corpus");
  await page.getByRole("button", { name: "Edit m1" }).click();
  await page.getByLabel("Text of m1").pressSequentially(" machine");
  await expect(page.getByLabel("Text of m1")).toHaveValue(/unordered trees machine$/);
  await expect(app.status).toHaveText("9 documents · 13 terms · 9 dimensions");
  await app.goTo("Spectrum");
  await expect(app.summary).toContainText("30 non-zero cells");

  await app.goTo("Corpus");
  await page.getByRole("button", { name: "Add a document" }).click();
  await page.getByLabel("Text of new1").fill("random paths");
  await expect(app.status).toHaveText("10 documents · 15 terms · 10 dimensions");
  await page.getByRole("button", { name: "Restore the original" }).click();
  await expect(app.status).toHaveText("9 documents · 12 terms · 9 dimensions");
});

test("documents without terms are flagged, and their metadata stays with them", async ({ app }) => {
  await app.open("corpus");
  const texts = ["cat dog", "", "the of", "cat bird"];
  await app.upload(
    texts.map((text, index) => ({ id: `<b>${index}</b>`, text, shelf: `s${index}` })),
  );
  const rows = app.main.getByRole("region", { name: "Documents" }).getByRole("listitem");
  await expect(rows.filter({ hasText: "No terms" })).toHaveText([
    /<b>1<\/b>.*shelf: s1/,
    /<b>2<\/b>the of.*shelf: s2/,
  ]);
  await rows.getByRole("button", { name: "<b>2</b>", exact: true }).click();
  await expect(app.inspector).toContainText(
    "No cosine: none of its words is a term of this space.",
  );
});
