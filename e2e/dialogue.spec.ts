import { Matrix, SingularValueDecomposition } from "ml-matrix";
import { createTopicCorpus } from "./support/corpora.ts";
import { expect, test } from "./support/fixtures.ts";
import { computeCosine, createNineTitleOracle, createTopicOracle } from "./support/oracle.ts";

const getTextBox = (app, name) => app.main.getByRole("textbox", { name, exact: true });
const getTurnItems = (app) => app.main.getByRole("list", { name: "Turns" }).getByRole("listitem");
const readTurnTexts = (app) =>
  getTurnItems(app)
    .getByRole("textbox")
    .evaluateAll((boxes) => boxes.map((element) => element.value));

const titleTurns = [
  "trees",
  "user response time",
  "survey computer",
  "survey user computer system",
  "trees",
];

async function enterDialogue(app, expectation = "survey user computer system", turns = titleTurns) {
  await getTextBox(app, "Expectation A").fill(expectation);
  for (const text of turns) {
    await getTextBox(app, "Next turn").fill(text);
    await getTextBox(app, "Next turn").press("Enter");
  }
}

/** The length of a vector's projection on the span of others, as a fraction of its own. */
function getFractionInSpan(vector, others) {
  const svd = new SingularValueDecomposition(new Matrix(others).transpose(), {
    autoTranspose: true,
  });
  const basis = svd.diagonal.flatMap((sigma, x) =>
    sigma > 1e-9 ? [svd.leftSingularVectors.getColumn(x)] : [],
  );
  return Math.hypot(...basis.map((direction) => computeCosine(vector, direction)));
}

async function expectOracleNumbers(app, oracle, k, letter = "A") {
  await app.waitUntilIdle();
  const getVector = (text) => oracle.getTextVector(text.toLowerCase().replace(/\W+/g, " "), k);
  const target = getVector(await getTextBox(app, `Expectation ${letter}`).inputValue());
  const turns = await readTurnTexts(app);
  const prefixes = turns.map((_, turn) => turns.slice(0, turn + 1));
  const covered = prefixes.map((priorTurns) =>
    getFractionInSpan(target, priorTurns.map(getVector)),
  );
  const old = prefixes.map((priorTurns) => computeCosine(target, getVector(priorTurns.join(" "))));

  const final = covered.at(-1).toFixed(2);
  const reached = covered.findIndex((value) => value.toFixed(2) === final) + 1;
  await expect(app.summary).toContainText(`By turn ${reached} the student covers ${final}`);
  await expect(app.summary).toContainText(
    new RegExp(`(peaks|ends) at ${Math.max(...old).toFixed(2)}`),
  );
  const rows = [...(await app.readFigureTable(/^Coverage/)).values()];
  expect(rows.map(([oldCosine, , coverage]) => [oldCosine, coverage])).toEqual(
    turns.map((_, turn) => [expect.closeTo(old[turn], 3), expect.closeTo(covered[turn], 3)]),
  );
  return { target, vectors: turns.map(getVector) };
}

test("the nine titles open empty, then give the oracle's coverage, and a turn's parts are to scale", async ({
  app,
}) => {
  await app.open("dialogue");
  await expect(app.summary).toContainText("Enter what the tutor expects");
  await enterDialogue(app);
  const oracle = createNineTitleOracle();
  await expectOracleNumbers(app, oracle, 2);
  await expect(app.summary).toContainText("any expectation is covered by 2 independent turns");

  await app.setK(6);
  const { target, vectors } = await expectOracleNumbers(app, oracle, 6);
  await getTextBox(app, "Turn 3").click();
  const parts = await app.readFigureTable("Turn 3 in four parts");
  const along = Math.abs(computeCosine(target, vectors[2]));
  const old = getFractionInSpan(target, vectors.slice(0, 2));
  expect(parts.get("old, relevant")[0]).toBeCloseTo(along * old, 3);
  expect(parts.get("new, relevant")).toEqual([
    expect.closeTo(along * Math.sqrt(1 - old ** 2), 3),
    "survey computer",
  ]);
});

test("a larger corpus matches the oracle for each of two expectations", async ({ app, page }) => {
  const records = createTopicCorpus();
  const oracle = createTopicOracle(records);
  const k = Math.round(oracle.terms.length / 3);
  await app.open("dialogue");
  await app.upload(records);
  await enterDialogue(app, "sea1 sea4 sea9", ["farm1 farm2", "sea1 sea3", "sea4 sea9"]);
  await expectOracleNumbers(app, oracle, k);

  await app.main.getByRole("button", { name: "Add an expectation" }).click();
  await page.keyboard.type("law7 sky9 farm8");
  await getTextBox(app, "Next turn").fill("sky9 law7");
  await page.keyboard.press("Enter");
  await expect(getTurnItems(app).last()).toContainText("new, relevant to B");
  await app.main.getByRole("radio", { name: "Show expectation B" }).check();
  await expectOracleNumbers(app, oracle, k, "B");
});

test("turns are added, edited, moved and deleted from the keyboard", async ({ app, page }) => {
  await app.open("dialogue");
  await app.setK(8);
  await enterDialogue(app);
  await getTextBox(app, "Next turn").focus();
  for (const text of ["graph minors", "minors, graph", "graph minors zebra"]) {
    await page.keyboard.type(text);
    await page.keyboard.press("Enter");
  }
  await expect(getTurnItems(app).nth(5)).toContainText("new, irrelevant");
  await expect(getTurnItems(app).nth(6)).toContainText("old, irrelevant");
  await expect(getTurnItems(app).nth(7)).toContainText("A misconception?");
  await expect(app.main).toContainText("zebra (not in the corpus)");

  await getTextBox(app, "Turn 8").fill("human interface");
  await page.keyboard.press("Alt+ArrowUp");
  await page.keyboard.press("Alt+ArrowUp");
  await expect(getTextBox(app, "Turn 6")).toBeFocused();
  const moved = [...titleTurns, "human interface", "graph minors", "minors, graph"];
  expect(await readTurnTexts(app)).toEqual(moved);
  await expectOracleNumbers(app, createNineTitleOracle(), 8);

  await app.main.getByRole("button", { name: "Delete turn 6" }).press("Enter");
  expect(await readTurnTexts(app)).toEqual(moved.toSpliced(5, 1));
  await page.getByRole("button", { name: "Undo" }).click();
  expect(await readTurnTexts(app)).toEqual(moved);
});

test("a double click deletes one turn, and missing turns or terms are reported", async ({
  app,
}) => {
  await app.open("dialogue");
  await enterDialogue(app, "human", ["graph", "trees"]);
  await app.main.getByRole("button", { name: "Delete turn 1" }).dblclick();
  expect(await readTurnTexts(app)).toEqual(["trees"]);
  await app.main.getByRole("button", { name: "Delete turn 1" }).click();
  await app.main.getByText("The mathematics").click();
  await expect(app.summary).toContainText("No turn has a vector");
  await getTextBox(app, "Expectation A").fill("zebra");
  await expect(app.summary).toContainText("There is no coverage of the expectation");
});

test("the examples open in General English, and never mix with the user's input", async ({
  app,
  page,
}) => {
  test.slow();
  await app.open("dialogue");
  await enterDialogue(app, "human", ["human interface"]);
  await app.main.getByRole("button", { name: "Open the example in General English" }).click();
  // From SciPy.
  await expect(app.summary).toContainText("By turn 3 the student covers 0.91", {
    timeout: 150_000,
  });
  const table = app.main.getByRole("region", { name: "Turn by turn" });
  await expect(table).toContainText("0.475 (0.751)");
  await getTextBox(app, "Turn 3").fill("The pumpkin will land in the runner’s hands.");
  await expect(app.summary).toContainText("By turn 3 the student covers 1.00");
  await expect(table).not.toContainText("(0.751)");
  await expect(app.main).toContainText("The example, edited.");
  await getTextBox(app, "Next turn").fill("Green leaves need light");
  await page.keyboard.press("Enter");
  await getTextBox(app, "Expectation A").fill("Plants make sugar");
  expect(await readTurnTexts(app)).toEqual(["Green leaves need light"]);

  await app.goTo("Context");
  await expect(app.summary).toContainText(/^The answer matches A\..*A at 0.77 and B at 0.42/);
  await app.main.getByRole("button", { name: "Use your own" }).click();
  await expect(getTextBox(app, "Expectation B")).toBeEmpty();
  await getTextBox(app, "Expectation A").fill("Plants make sugar");
  await app.main.getByRole("button", { name: "Back to the example" }).click();

  await app.goTo("Grading");
  await expect(getTextBox(app, "Model answer")).toHaveValue(/^Heat from the sun/);
  await page.getByLabel("Open a file: Answers and grades").setInputFiles({
    name: "class.csv",
    mimeType: "text/csv",
    buffer: Buffer.from("Answer,Grade\nLeaves make sugar,7"),
  });
  await expect(getTextBox(app, "Model answer")).toBeEmpty();
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(getTextBox(app, "Model answer")).toHaveValue(/^Heat from the sun/);
  await expect(getTextBox(app, "Answers and grades")).toHaveValue(/The sun heats the ocean/);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(getTextBox(app, "Expectation A")).toHaveValue("Plants make sugar");

  await app.goTo("Dialogue");
  await app.chooseCorpus("Nine titles");
  await expect(getTextBox(app, "Turn 1")).toHaveValue("human interface");
});

test("the summary names the number of turns that its baseline refers to", async ({ app }) => {
  await app.open("dialogue");
  await app.setK(8);
  await enterDialogue(app, "human", ["human", "graph", "trees"]);
  await app.waitUntilIdle();
  const baselineMean = (await app.readFigureTable(/^Coverage/)).get("3")[3];
  await expect(app.summary).toContainText("By turn 1 the student covers 1.00");
  await expect(app.summary).toContainText(
    `for a dialogue of 3 turns: random dialogues of that length cover ${baselineMean.toFixed(2)}`,
  );
});

test("the feedback on a new turn is scrolled fully into view", async ({ app, page }) => {
  await page.setViewportSize({ width: 1400, height: 1000 });
  await app.open("dialogue");
  await enterDialogue(app, "human", Array(7).fill("graph minors"));
  await app.waitUntilIdle();
  // The misconception reply wraps, so the turn grows when it arrives.
  await getTextBox(app, "Next turn").fill("graph minors");
  await page.keyboard.press("Enter");
  await expect(getTurnItems(app).last()).toContainText("A misconception?");
  await expect(getTurnItems(app).last()).toBeInViewport({ ratio: 0.99 });
  await expect(getTextBox(app, "Next turn")).toBeInViewport();
});
