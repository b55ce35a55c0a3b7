import { greatest, mean, rank, sum } from "d3";
import { createTopicCorpus } from "./support/corpora.ts";
import { expect, test } from "./support/fixtures.ts";
import { computeCosine, createNineTitleOracle, createTopicOracle } from "./support/oracle.ts";

const createFile = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const getTextbox = (page, name) => page.getByRole("textbox", { name, exact: true });
const createSimilarity = (oracle, k) => (a, b) =>
  computeCosine(oracle.getTextVector(a, k), oracle.getTextVector(b, k));
const centerValues = (values: number[]) => values.map((value) => value - mean(values));
const pearson = (a, b) => computeCosine(centerValues(a), centerValues(b));
const formatValue = (value) => value.toFixed(3).replace("-", "−");

function countCorrectAnswers(text, score) {
  return sum(text.split("\n"), (line: string) => {
    const [word, ...choices] = line.split(", ");
    const key = choices.pop();
    return Number(greatest(choices, (choice) => score(word, choice)) === key);
  });
}

test("on the nine titles the student answers first, and LSA scores as the oracle does", async ({
  app,
  page,
}) => {
  await app.open("synonyms");
  const question = page.getByRole("region", { name: "Question", exact: true });
  await expect(app.main).toContainText("model-labelled");
  await expect(question).not.toContainText("0.82");
  await question.getByRole("button", { name: "user" }).press("Enter");
  await expect(question.getByRole("row", { name: /^user/ })).toContainText(
    /key.*0\.82, chosen.*no co-occurrence/,
  );
  await expect(question).toContainText(
    "You are right. LSA is right; PMI by document cannot choose",
  );
  await page.keyboard.press("Enter");
  await question.getByRole("button", { name: "trees" }).click();
  await expect(question).toContainText("You have 1 of 2");

  await page.getByText("Edit the questions").click();
  const text = await getTextbox(page, "Questions").inputValue();
  const countCorrectAtK = (k) =>
    countCorrectAnswers(text, createSimilarity(createNineTitleOracle(), k));
  await expect(app.summary).toContainText(`LSA gets ${countCorrectAtK(2)} of 6 correct`);
  expect((await app.readFigureTable("Accuracy across k")).get("4")[0]).toBeCloseTo(
    countCorrectAtK(4) / 6,
    3,
  );

  await getTextbox(page, "Questions").fill(`${text}\nhuman`);
  await expect(page.getByRole("alert")).toContainText("Line 7");
  await getTextbox(page, "Questions").fill(`${text}\nhuman, *user, zebra`);
  await expect(app.summary).toContainText("Excluded because of an unknown word: 1 question");
  await expect(getTextbox(page, "Questions")).toBeFocused();
  const csv = await app.captureDownload(() =>
    page.getByRole("button", { name: "Save as CSV" }).click(),
  );
  expect(String(csv)).toMatch(/^1,human,user,1,,0\.81785\d*,2,3,0,,0,,1,0\.25,0\.25,1\r$/m);
  expect(String(csv)).toContain("7,human,zebra,0,zebra,");
});

test("on the nine titles the other parts start empty and take the user's input", async ({
  app,
  page,
}) => {
  await app.open("synonyms");
  await page.getByRole("radio", { name: "Rated pairs" }).check();
  await expect(app.summary).toHaveText("There is no rated pair yet.");
  await getTextbox(page, "Rated pairs").fill("graph, minors, 9\nhuman, user, 7\nhuman, trees, 1");
  await expect(app.summary).toContainText(/1\.000 by rank.*is not significant/);

  await page.getByRole("radio", { name: "Polysemy and antonyms" }).check();
  await expect(app.summary).toContainText("neighbours of survey form two groups");
  await page.getByRole("combobox", { name: "Word" }).fill("graph");
  await expect(app.summary).toContainText("neighbours of graph do not form two");
  await getTextbox(page, "Antonyms").fill("trees, human\nhuman, user");
  await expect(app.summary).toContainText("human and user, have a cosine of 0.82");

  await page.getByRole("radio", { name: "Categories" }).check();
  await expect(app.summary).toHaveText("There is no word yet.");
  await getTextbox(page, "Words").fill("people: human, user, trees\nshapes: graph, minors, zebra");
  await expect(app.summary).toContainText("4 of 5 are in a group");
  const csv = await app.captureDownload(() =>
    page.getByRole("button", { name: "Save as CSV" }).click(),
  );
  expect(String(csv)).toContain("trees,people,1,shapes");
});

test("a user's corpus answers a file of questions, and pairs that name a second file", async ({
  app,
  page,
}) => {
  const records = createTopicCorpus({ documents: 120, wordsPerTopic: 20 });
  const oracle = createTopicOracle(records);
  const lsa = createSimilarity(oracle, Math.round(oracle.terms.length / 3));
  await app.open("synonyms");
  await app.upload(records);
  await expect(app.summary).toHaveText("There is no question yet.");

  const questions = [1, 2, 3, 4, 5, 6]
    .map((n) => `sea${n}, law${n}, sea${n + 1}, sky${n}, sea${n + 1}`)
    .join("\n");
  await page.getByLabel("Open a file: Questions").setInputFiles(createFile("test.csv", questions));
  await expect(app.summary).toContainText(
    `LSA gets ${countCorrectAnswers(questions, lsa)} of 6 correct`,
  );

  const texts = ["sea1 sea2 law1", "sea1 sea3", "law1 law2 sky1", "sky1 sky2 sea2"];
  const rated = [
    [1, 2, 9],
    [1, 3, 4],
    [1, 4, 3],
    [2, 3, 0],
    [2, 4, 2],
    [3, 4, 5],
  ];
  await page.getByRole("radio", { name: "Rated pairs" }).check();
  await page
    .getByLabel("Open a file: Rated pairs")
    .setInputFiles(createFile("pairs.tsv", rated.map((row) => row.join("\t")).join("\n")));
  await expect(app.summary).toContainText("Open the file of those texts");
  const lines = texts.map((text, index) => JSON.stringify({ id: String(index + 1), text }));
  await page
    .getByLabel("Open a file: Referenced texts")
    .setInputFiles(createFile("texts.jsonl", lines.join("\n")));
  const ratings = rated.map((row) => row[2]);
  const cosines = rated.map(([a, b]) => lsa(texts[a - 1], texts[b - 1]));
  const rho = pearson([...rank(ratings)], [...rank(cosines)]);
  await expect(app.summary).toContainText(
    `${formatValue(rho)} by rank (Spearman’s ρ) and ${formatValue(pearson(ratings, cosines))} by value`,
  );
});

test("a matrix of counts says that it has no word positions", async ({ app, page }) => {
  await app.open("synonyms");
  await app.chooseFile("counts.csv", "term,d1,d2,d3\ncat,2,0,1\ndog,1,1,0\nfish,0,3,1\nbird,0,0,2");
  await expect(app.summary).toHaveText("There is no question yet.");
  await getTextbox(page, "Questions").fill("cat, *dog, fish");
  await expect(page.getByRole("columnheader", { name: /PMI by document/ }).first()).toBeVisible();
  await expect(app.main).toContainText("a matrix of counts has none");
  await expect(page.getByRole("columnheader", { name: /NEAR/ })).toHaveCount(0);
});
