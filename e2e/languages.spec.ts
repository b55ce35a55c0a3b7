import { greatest, randomLcg } from "d3";
import { createTopicCorpus } from "./support/corpora.ts";
import { expect, test } from "./support/fixtures.ts";
import { computeCosine, createTopicOracle } from "./support/oracle.ts";

/**
 * Creates synthetic translations: "sea3" becomes "мsea3", a third of the words are dropped, and
 * some are unchanged.
 */
function createParallelCorpus(seed, documents) {
  const random = randomLcg(seed);
  const translate = (word) => (/^common\d?[05]$/.test(word) ? word : `м${word}`);
  return createTopicCorpus({ documents, wordsPerTopic: 16, seed }).map(({ id, text }) => {
    const retained = text.split(" ").filter((word) => word !== "the" && random() > 0.33);
    return { id, en: text, ru: retained.map(translate).join(" ") };
  });
}

const createAlignedOracle = (pairs) =>
  createTopicOracle(pairs.map(({ id, en, ru }) => ({ id, text: `${en} ${ru}` })));
const createUnalignedOracle = (pairs) =>
  createTopicOracle(pairs.flatMap(({ id, en, ru }) => [en, ru].map((text) => ({ id, text }))));

function findNearest(oracle, k, query, pairs) {
  const vector = oracle.getTextVector(query, k);
  const scored = pairs.map(({ id, ru }) => ({
    id,
    cosine: computeCosine(vector, oracle.getTextVector(ru, k)),
  }));
  return greatest<{ id: string; cosine: number }>(scored, (entry) => entry.cosine);
}

const countRetrieved = (oracle, k, pairs) =>
  pairs.filter(({ id, en }) => findNearest(oracle, k, en, pairs).id === id).length;

async function addFiles(page, contents) {
  const files = Object.entries<string>(contents).map(([name, text]) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  }));
  await page.getByLabel("Add files").setInputFiles(files);
}

async function buildCorpus(app, title) {
  await app.page.getByRole("button", { name: "Build the space" }).click();
  await expect(app.page.getByRole("button", { name: `Corpus: ${title}` })).toBeVisible();
  await app.waitUntilIdle();
}

async function chooseMode(app, name) {
  await app.main.getByRole("radio", { name }).check();
  await app.waitUntilIdle();
}

const openDialog = (page) => page.getByRole("button", { name: "Use your own languages" }).click();
const joinLines = (pairs, language) => pairs.map((pair) => pair[language]).join("\n");

test("the example is the fallback for a monolingual corpus, and a click makes it the corpus", async ({
  app,
  page,
}) => {
  await app.open("languages");
  await expect(app.summary).toContainText("finds Article 18 first in all 8 other languages");
  await expect(app.main).toContainText("“Nine titles” has no second language");
  await expect(app.status).toContainText("9 documents");
  const arabic = app.main.getByRole("region", { name: "Texts in Arabic" });
  await expect(arabic.locator(".marked")).toHaveCSS("direction", "rtl");

  // Article 5 forbids torture.
  const queries = { пыткам: "Russian", للتعذيب: "Arabic", 酷刑: "Chinese", 拷問: "Japanese" };
  for (const [query, language] of Object.entries(queries)) {
    await page.getByLabel("A query in any language").fill(query);
    await expect(app.summary).toContainText(`“${query}” (${language}) finds Article 5 first`);
  }
  await page.getByLabel("A query in any language").fill("zebra");
  await expect(app.summary).toContainText("no cosine");

  await chooseMode(app, "Translations");
  await expect(app.summary).toContainText("bildung in German, éducation in French");
  await app.summary.getByRole("button", { name: "bildung" }).click();
  await expect(app.status).toContainText("50 documents");
  await expect(app.inspector).toContainText("bildung");
  await expect(app.main).not.toContainText("has no second language");
  const glossary = await app.captureDownload(() =>
    app.main.getByRole("button", { name: "Save as CSV" }).click(),
  );
  expect(String(glossary)).toMatch(/\r\neducation,bildung,[\d.]+,éducation,/);
});

test("a file for each language gives the textbook's cosines and scores, also after a reload", async ({
  app,
  page,
}) => {
  const pairs = createParallelCorpus(0.42, 100).map((pair, index) => ({
    ...pair,
    id: `d${index + 1}`,
  }));
  await app.open("languages");
  await openDialog(page);
  await addFiles(page, {
    "en.txt": joinLines(pairs, "en"),
    "ru.txt": `\n${joinLines(pairs, "ru")}`,
  });
  await expect(page.getByRole("alert")).toContainText("Line 1 of “ru.txt” is blank");
  await expect(page.getByRole("button", { name: "Build the space" })).toBeDisabled();
  await page.getByRole("button", { name: "Skip blank lines" }).click();
  await expect(page.getByRole("dialog")).toContainText("100 texts in 2 languages, aligned by line");
  await page.reload();
  await openDialog(page);
  await expect(page.getByRole("dialog")).toContainText("100 texts in 2 languages, aligned by line");
  await buildCorpus(app, "English and Russian");

  await app.setK(12);
  await page.getByLabel("A query in any language").fill("sea1 sea4");
  const best = findNearest(createAlignedOracle(pairs), 12, "sea1 sea4", pairs);
  await expect(app.summary).toContainText(
    `is ${best.id}, with a cosine of ${best.cosine.toFixed(2)}. It shares no term`,
  );

  await chooseMode(app, "Held-out test");
  const heldOut = pairs.filter((_, index) => index % 5 === 4);
  const training = pairs.filter((pair) => !heldOut.includes(pair));
  const [found, unaligned] = [createAlignedOracle, createUnalignedOracle].map((createOracle) =>
    countRetrieved(createOracle(training), 12, heldOut),
  );
  const expected = new RegExp(
    `^${found} of 20 held-out English.*random baseline is 5.0%.*LSA reaches ${5 * unaligned}(\\.0)?%`,
  );
  await expect(app.summary).toContainText(expected);
  await expect(app.main.getByRole("region", { name: "Misses" })).toContainText(
    `${20 - found} misses`,
  );
  const csv = await app.captureDownload(() =>
    page.getByRole("button", { name: "Save as CSV" }).click(),
  );
  const ranks = String(csv)
    .trim()
    .split("\r\n")
    .slice(1)
    .map((line) => line.split(",")[4]);
  expect([ranks.length, ranks.filter((rank) => rank === "1").length]).toEqual([20, found]);

  await page.reload();
  await expect(app.summary).toContainText(expected);
  await app.chooseCorpus("Nine titles");
  await expect(app.status).toContainText("9 documents · 12 terms");
});

test("pasted columns can be used unaligned, and are then tested on given translations", async ({
  app,
  page,
}) => {
  const all = createParallelCorpus(0.7, 90);
  const [corpus, testPairs] = [all.slice(0, 50), all.slice(50)];
  const formatTable = (pairs) =>
    ["en\tru", ...pairs.map(({ en, ru }) => `${en}\t${ru}`)].join("\n");
  await app.open("languages");
  await openDialog(page);
  await page.getByLabel("Text 1", { exact: true }).fill(formatTable(corpus));
  await expect(page.getByRole("dialog")).toContainText("50 texts in 2 languages, aligned by row");
  await page.getByLabel("The texts translate each other").uncheck();
  await expect(page.getByRole("dialog")).toContainText("100 texts in 2 languages, joined only");
  await buildCorpus(app, "English and Russian, unaligned");
  await expect(app.main).toContainText(/not aligned.*3 of \d+, such as common/);

  await app.setK(10);
  await chooseMode(app, "Held-out test");
  await expect(app.summary).toContainText("This corpus has no translations to test with");
  await page
    .getByRole("textbox", { name: "Translations to test with" })
    .fill(formatTable(testPairs));
  const heldOut = testPairs.filter((_, index) => index % 2 === 1);
  const found = countRetrieved(
    createUnalignedOracle(all.filter((pair) => !heldOut.includes(pair))),
    10,
    heldOut,
  );
  await expect(app.summary).toContainText(
    new RegExp(`Unaligned, LSA reaches ${5 * found}(\\.0)?%`),
  );
});

test("languages with no word in common have no cross-language results, and pasted text follows its corpus", async ({
  app,
  page,
}) => {
  await app.open("languages");
  await openDialog(page);
  await page
    .getByLabel("Text 1", { exact: true })
    .fill("cats chase mice\ndogs chase cats\nmice eat");
  await page.getByRole("button", { name: "Add a text box" }).click();
  await page.getByLabel("Text 2", { exact: true }).fill("кошки ловят мышей\nсобаки ловят");
  await expect(page.getByRole("alert")).toContainText("has 3 lines and “Text 2” has 2 lines");
  await page.getByRole("button", { name: "Use them unaligned" }).click();
  await page.getByLabel("Language of Text 2").fill("Russian");
  await buildCorpus(app, "Text 1 and Russian, unaligned");
  await expect(app.summary).toContainText("Nothing in another language is near it");

  await app.chooseCorpus("Nine titles");
  await expect(app.main).toContainText("has no second language");
  await openDialog(page);
  await expect(page.getByLabel("Text 1", { exact: true })).toHaveValue("");
});

test("files that were opened as a plain corpus can be aligned by their ids", async ({
  app,
  page,
}) => {
  const pairs = createParallelCorpus(0.1, 3);
  const createFile = (language, rows) => ({
    name: `${language}.jsonl`,
    mimeType: "text/plain",
    buffer: Buffer.from(
      rows.map((pair) => JSON.stringify({ id: pair.id, text: pair[language] })).join("\n"),
    ),
  });
  await app.open("languages?languages.mode=test&corpus=nine-titles");
  await page
    .getByLabel("Open files")
    .setInputFiles([createFile("en", pairs), createFile("ru", pairs.toReversed())]);
  await page.getByRole("button", { name: "Align this corpus’s files" }).click();
  await expect(page.getByRole("dialog")).toContainText("3 texts in 2 languages, aligned by id");
  await buildCorpus(app, "English and Russian");
  await chooseMode(app, "Held-out test");
  await expect(app.summary).toContainText("takes at least 4 aligned texts");
});
