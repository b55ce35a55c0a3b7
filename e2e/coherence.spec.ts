import { deviation, mean, pairs, range } from "d3";
import { nineTitleIds, createTopicCorpus } from "./support/corpora.ts";
import { expect, test } from "./support/fixtures.ts";
import { computeCosine, createNineTitleOracle, createTopicOracle } from "./support/oracle.ts";
import { PersistenceApp } from "./support/persistence.ts";

const formatFixed = (value) => value.toFixed(2).replace("-", "−");
const getAdjacentCosines = (vectors) => pairs(vectors, computeCosine);
const getAllCosines = (vectors) =>
  vectors.flatMap((a, index) => vectors.slice(0, index).map((b) => computeCosine(a, b)));
const selectText = (app, label) =>
  app.main.getByRole("combobox", { name: "Text" }).selectOption({ label });
const formatMeanClause = (vectors) =>
  `the mean cosine is ${formatFixed(mean(getAdjacentCosines(vectors)))}, against ${formatFixed(mean(getAllCosines(vectors)))} when they are shuffled`;

test("the nine titles in order have one break, between their two subjects", async ({ app }) => {
  await app.open("coherence");
  await expect(app.summary).toContainText("no text to measure");
  await expect(app.main.getByRole("button", { name: /^Open the example in/ })).toBeVisible();
  await selectText(app, "The first documents, in order");
  const oracle = createNineTitleOracle();
  const vectors = nineTitleIds.map((id) => oracle.getDocumentVector(id, 2));
  await expect(app.summary).toContainText(formatMeanClause(vectors));
  const transitions = [...(await app.readFigureTable("Coherence profile")).values()];
  expect(transitions.map(([value]) => value)).toEqual(
    getAdjacentCosines(vectors).map((value) => expect.closeTo(value, 3)),
  );
  expect(transitions.map((cells) => cells[3])).toEqual(
    range(8).map((index) => (index === 4 ? "yes" : "no")),
  );
  expect((await app.readFigureTable("Cosine matrix")).get("1")[8]).toBeCloseTo(
    computeCosine(vectors[0], vectors[8]),
    3,
  );
  const standardDeviation = deviation(getAdjacentCosines(vectors)) * Math.sqrt(7 / 8);
  await expect(app.main.getByRole("row", { name: /^Sentence to sentence/ })).toContainText(
    formatFixed(standardDeviation),
  );

  const selectedPair = app.main.getByRole("group", { name: "The selected pair" });
  await expect(selectedPair).toContainText("A coherence break");
  await selectedPair.getByRole("button", { name: "Next pair" }).click();
  await expect(selectedPair).toContainText("The intersection graph of paths in trees");

  const before = await app.readFigureTable("Permutation test");
  await app.main.getByRole("button", { name: "Shuffle again" }).click();
  await expect.poll(() => app.readFigureTable("Permutation test")).not.toEqual(before);
  const csv = String(await app.saveFigure("Coherence profile", "CSV"))
    .trim()
    .split("\r\n");
  expect(csv).toHaveLength(9);
  expect(csv[5]).toMatch(/^5,6,.*,yes,/);
});

test("a file replaces the text and is saved, and an unreadable file leaves the text unchanged", async ({
  app,
  page,
}) => {
  const records = createTopicCorpus({ documents: 120, wordsPerTopic: 20 });
  const oracle = createTopicOracle(records);
  const sentences = range(8).map((index) => records[index < 4 ? 4 * index : 4 * index + 1].text);
  const vectors = sentences.map((text) => oracle.getTextVector(text, 10));
  await app.open("coherence");
  await app.upload(records);
  await app.setK(10);
  await selectText(app, "The first documents, in order");
  await expect(app.summary).toContainText(
    formatMeanClause(range(40).map((index) => oracle.getDocumentVector(records[index].id, 10))),
  );

  const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  const input = page.getByLabel("Open a file: Text to measure");
  const text = `${sentences.slice(0, 4).join(". ")}.\n\n${sentences.slice(4).join(". ")}.`;
  await input.setInputFiles(file("essay.txt", text));
  await expect(app.summary).toContainText(formatMeanClause(vectors));
  await input.setInputFiles(file("photo.png", "x"));
  await expect(app.main.getByRole("alert")).toContainText("“photo.png” cannot be read");
  await page.reload();
  await app.waitUntilIdle();
  await expect(app.main.getByRole("textbox", { name: "Text to measure" })).toHaveValue(text);

  await app.main.getByRole("radio", { name: "Paragraphs" }).check();
  const [first, second] = [0, 4].map((index) =>
    oracle.getTextVector(sentences.slice(index, index + 4).join(" "), 10),
  );
  await expect(app.summary).toContainText(
    `a cosine of ${formatFixed(computeCosine(first, second))}`,
  );
  await app.main.getByRole("button", { name: "Clear" }).click();
  await expect(app.summary).toContainText("no text to measure");
  await page.keyboard.press("Control+z");
  await expect(app.summary).toContainText("The two paragraphs");
});

test("a selected chapter is reported as part of the space", async ({ app }) => {
  await app.open("coherence?corpus=moby-dick");
  const textBox = app.main.getByRole("textbox", { name: "Text to measure" });
  await expect(textBox).toHaveValue("");
  await selectText(app, "Chapter 1: Loomings");
  await expect(textBox).toHaveValue(/^Call me Ishmael/);
  await expect(app.summary).toContainText("built from these passages");
  await selectText(app, "Chapter 2: The Carpet-Bag");
  await expect(textBox).toHaveValue(/^I stuffed a shirt or two/);
  await textBox.fill("@nowhere");
  await expect(app.summary).toContainText("No such document");
  await textBox.fill("Qwerty zxcv. Asdf uiop.");
  await expect(app.summary).toContainText("there is no cosine");
  await expect(app.main).toContainText("This corpus knows 0% of your words");
});

test("the user's text stays selectable and saved while another text is displayed", async ({
  app,
  page,
}) => {
  await app.open("coherence?corpus=general-english");
  const textBox = app.main.getByRole("textbox", { name: "Text to measure" });
  const essay = "Banks lend money to firms. Firms pay interest on each loan.";
  await textBox.fill(essay);
  await selectText(app, "An essay on rivers");
  await expect(textBox).toHaveValue(/river/);
  await selectText(app, "The first documents, in order");
  await expect(app.main).toContainText("This text is from the corpus");
  await page.reload();
  await app.waitUntilIdle();
  await selectText(app, "Your text");
  await expect(textBox).toHaveValue(essay);

  await app.main.getByRole("button", { name: "Back to the example" }).click();
  await textBox.fill("Plants make sugar.");
  await selectText(app, `Your text: ${essay.slice(0, 40)}…`);
  await expect(textBox).toHaveValue(essay);
  await selectText(app, "Your text: Plants make sugar.…");
  await expect(textBox).toHaveValue("Plants make sugar.");
});

test("the term lists of a project without texts get no verdict", async ({ app }) => {
  await app.open("coherence");
  await app.upload(createTopicCorpus({ documents: 60 }));
  await app.chooseFile(
    "corpus.lsa",
    await new PersistenceApp(app.page).saveProject({ withTexts: false }),
  );
  await expect(app.main).toContainText("saved without its texts");
  await selectText(app, "The first documents, in order");
  await expect(app.summary).toContainText("only lists of terms");
  await expect(app.summary).not.toContainText(/sentence|order/);
  await expect(app.main.getByRole("figure")).toHaveCount(0);

  await app.main.getByRole("textbox", { name: "Text to measure" }).fill("Sea1 sea2. Sea2 sea3.");
  await expect(app.summary).toContainText("The two sentences");
});
