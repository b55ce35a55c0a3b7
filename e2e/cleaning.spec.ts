import { nineTitleCounts, createTopicCorpus } from "./support/corpora.ts";
import { expect, test } from "./support/fixtures.ts";
import { createTopicOracle } from "./support/oracle.ts";

const getButton = (scope, name) => scope.getByRole("button", { name, exact: true });

async function showVocabulary(app) {
  await app.main.getByRole("radio", { name: "Vocabulary" }).check();
  return app.main.getByRole("region", { name: "Vocabulary" });
}

async function queryMissingWord(app, word) {
  await app.main.getByLabel("Why is this word missing?").fill(word);
  return app.main.getByRole("region", { name: "Why it is missing" });
}

test.beforeEach(({ app }) => app.open("corpus"));

test("the vocabulary has the right counts and weights, and sorts, pages and filters", async ({
  app,
}) => {
  const records = createTopicCorpus({ documents: 80 });
  const { terms, counts, termWeights } = createTopicOracle(records);
  await app.upload(records);
  const table = await showVocabulary(app);
  const words = table.locator("tbody .chip");
  await getButton(table, "Word").click();
  await expect(words).toHaveText(terms.slice(0, 50));
  await getButton(table, "Next").click();
  await expect(words).toHaveText(terms.slice(50, 100));
  await getButton(table, "Weight").click();
  await getButton(table, "Weight").click();
  const minWeightIndex = termWeights.indexOf(Math.min(...termWeights));
  const row = counts[minWeightIndex];
  await expect(table.locator("tbody tr").first().locator("> *")).toHaveText([
    terms[minWeightIndex],
    String(row.reduce((a, b) => a + b)),
    String(row.filter(Boolean).length),
    termWeights[minWeightIndex].toFixed(3),
    "Exclude",
  ]);

  await table.getByLabel("Words shown").selectOption("Dropped words");
  await table.getByLabel("Find in the vocabulary").fill("TH");
  await expect(table.locator("tbody tr")).toHaveText([/^the.*A stop word$/]);
  const csv = String(await app.captureDownload(() => getButton(table, "Save as CSV").click()));
  expect(
    csv
      .split("\r\n")
      .slice(1, 1 + terms.length)
      .map((line) => line.split(",")[0]),
  ).toEqual(terms);
});

test("with stemming, a term shows its surface forms", async ({ app }) => {
  await app.paste("She studies whales.\nWe study ships.\nThey study and studied.");
  await expect(app.status).toContainText("3 documents");
  await app.changeSetting("Stemming", "English");
  const table = await showVocabulary(app);
  await table.getByLabel("Find in the vocabulary").fill("studying");
  await expect(table.getByRole("rowheader")).toHaveText(["study studied, studies, study"]);
});

test("a selection is excluded in one step from any view, and each item can be restored", async ({
  app,
  page,
}) => {
  await app.main.getByRole("button", { name: "m4", exact: true }).click();
  await app.main
    .locator(".kept", { hasText: "human" })
    .first()
    .click({ modifiers: ["Shift"] });
  await app.goTo("Spectrum");
  await getButton(app.inspector, "Exclude the selection").click();
  // Without m4, "survey" and "minors" are left in one title each.
  const terms = Object.keys(nineTitleCounts).length;
  await expect(app.status).toContainText(`8 documents · ${terms - 3} terms`);
  await expect(app.inspector).toContainText("Excluded 1 term and 1 document");

  await app.setK(3);
  await page.keyboard.press("Control+z");
  await expect(app.status).toContainText(`9 documents · ${terms} terms`);
  await expect(page.getByRole("slider", { name: "k, the dimensions kept" })).toHaveValue("3");
  await page.keyboard.press("Control+Shift+z");
  await expect(app.status).toContainText("8 documents");

  await app.goTo("Corpus");
  await getButton(app.main, "Restore m4").click();
  await expect(app.status).toContainText(`9 documents · ${terms - 1} terms`);
  await getButton(app.inspector, "Restore it").click();
  await expect(app.status).toContainText(`9 documents · ${terms} terms`);
});

test("typing is one step, and Restore the original and a setting can be undone", async ({
  app,
  page,
}) => {
  await getButton(app.main, "Edit c1").click();
  await page.getByLabel("Text of c1").pressSequentially(" zebra");
  await expect(app.inspector).toContainText("Edited “c1”");
  await getButton(app.main, "Done").click();
  await getButton(app.main, "Restore the original").click();
  await expect(app.main).not.toContainText("zebra");
  await app.changeSetting("Stemming", "English");
  await expect(app.inspector).toContainText("Changed the stemming");

  await app.main.getByLabel("Find in the documents").press("Control+z");
  await expect(app.inspector).toContainText("Changed the stemming");
  await getButton(app.inspector, "Undo").click();
  await getButton(app.inspector, "Undo").click();
  await expect(app.main).toContainText("zebra");
  await getButton(app.inspector, "Undo").click();
  await expect(app.main).not.toContainText("zeb");
  await expect(getButton(app.inspector, "Undo")).toBeDisabled();
});

test("every missing word has a reason and a suggested fix", async ({ app, page }) => {
  await app.paste(
    "the whale 1851 sea\nwhale ship sea\nship harpoon sea\nwhale mast ship mast sea rope\nrope sea",
  );
  await expect(app.status).toContainText("5 documents");
  await getButton(page, "Settings").click();
  for (const [label, value] of [
    ["Additional stop words", "mast"],
    ["Minimum document frequency", "2"],
    ["Maximum document frequency (%)", "80"],
    ["Maximum vocabulary size", "2"],
  ]) {
    await page.getByLabel(label).fill(value);
    await page.getByLabel(label).blur();
  }
  await page.keyboard.press("Escape");

  for (const [word, cause, fixLabel] of [
    ["rope", "beyond the maximum vocabulary size of 2 terms", "Remove the limit"],
    [
      "sea",
      "too many documents: 5 of 5, where the maximum is 80%",
      "Keep words found in up to 100%",
    ],
    ["harpoon", "too few documents: 1, where the minimum is 2", "Keep words found in 1 document"],
    ["Mast", "a stop word of your own", "Remove it from your list"],
    ["1851", "it is a number", "Keep numbers"],
    ["The", "on the English list", "Keep English stop words"],
  ]) {
    const explanation = await queryMissingWord(app, word);
    await expect(explanation).toContainText(cause);
    await getButton(explanation, fixLabel).click();
    await expect(explanation).toContainText(`“${word}” is not missing`);
  }
  await expect(await queryMissingWord(app, "harpoons")).toContainText(
    /not in the corpus.*harpoon$/,
  );
  await expect(await queryMissingWord(app, "whale-ship")).toContainText(
    "is read as “whale”, “ship”",
  );
  await expect(await queryMissingWord(app, "?!")).toContainText("contains none");
});
