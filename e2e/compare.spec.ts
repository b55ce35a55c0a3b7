import { deviation, mean, randomLcg, range, sum } from "d3";
import { createTopicCorpus } from "./support/corpora.ts";
import { expect, test } from "./support/fixtures.ts";
import { computeCosine, createNineTitleOracle, createTopicOracle } from "./support/oracle.ts";

const formatFixed = (value, decimals = 2) => value.toFixed(decimals).replace("-", "−");
const approximate = (value) => expect.closeTo(value, 3);

async function fillTextBox(app, label, text) {
  await app.main.getByRole("textbox", { name: label, exact: true }).fill(text);
  await app.waitUntilIdle();
}

test("the nine titles open on two that share no term, and are too few for a z-score", async ({
  app,
}) => {
  const oracle = createNineTitleOracle();
  await app.open("compare");
  await expect(app.summary).toContainText("too small to estimate a random baseline");
  const expected = computeCosine(
    oracle.getDocumentVector("c1", 2),
    oracle.getDocumentVector("c5", 2),
  );
  await expect(app.summary).toContainText(
    `share no term, and their LSA cosine is ${formatFixed(expected)}`,
  );

  const measures = await app.readFigureTable("Six measures");
  // With "human, user" as synonyms, the two titles have two of their four keyword axes in common.
  expect([...measures.values()].flat()).toEqual([
    0,
    0,
    0,
    0.5,
    // Over c1…c5 their rows add up to 3 1 1 1 0 and 0 3 1 0 3.
    approximate(4 / Math.sqrt(12 * 19)),
    approximate(expected),
    0,
  ]);
  expect(
    sum([...(await app.readFigureTable("Contribution by word pair")).values()].flat()),
  ).toEqual(approximate(expected));
  expect((await app.readFigureTable("Cosine by k")).get("5")).toEqual([
    approximate(
      computeCosine(oracle.getDocumentVector("c1", 5), oracle.getDocumentVector("c5", 5)),
    ),
  ]);

  await fillTextBox(app, "Keywords", "human: 2, interface, user");
  expect((await app.readFigureTable("Six measures")).get("Keywords with synonyms")).toEqual([
    approximate(4 / Math.sqrt(9 * 2)),
  ]);
});

test("the theorem holds for the cosmonauts, and its second part fails for the nine titles", async ({
  app,
}) => {
  await app.open("compare");
  const rows = app.main.getByRole("region", { name: "Full-rank theorem" }).getByRole("row");
  await expect(rows.filter({ hasText: "Cosmonauts" })).toContainText("0.5000 = 0.5000 holds");
  await expect(rows.filter({ hasText: "Nine titles" })).toContainText(
    "0.0000 = 0.0000 holds−0.3237 ≠ 0.0000 fails",
  );
});

test("ignored words are named with the reason, and a text of them has no cosine", async ({
  app,
}) => {
  await app.open("compare");
  await fillTextBox(app, "Text B", "the zebra machine");
  await expect(app.summary).toHaveText(
    "There is no cosine for text B: none of its words is a term of this space.",
  );
  await expect(app.main).toContainText(
    "Ignored: the (a stop word); zebra (not in the corpus); machine (in too few documents).",
  );
  await fillTextBox(app, "Text B", "@human");
  await expect(app.summary).toHaveText("No such document: “human”.");
});

test("on a larger corpus the z-score is that of an independent simulation", async ({ app }) => {
  const records = createTopicCorpus();
  const oracle = createTopicOracle(records);
  await app.open("compare");
  await app.upload(records);
  await expect(app.summary).toContainText("is not a significance test");
  await expect(app.summary).not.toContainText("above chance");
  await app.setK(30);
  const runs = records
    .map(({ text }) => text.split(" ").filter((word) => oracle.terms.includes(word)))
    .filter((words) => words.length >= 8);
  const [a, b] = [runs[0], runs[1]].map((words) => words.slice(0, 8).join(" "));
  await fillTextBox(app, "Text A", a);
  await fillTextBox(app, "Text B", b);

  const random = randomLcg(0.7);
  const samplePassage = (words) => {
    const start = Math.floor(random() * (words.length - 7));
    return oracle.getTextVector(words.slice(start, start + 8).join(" "), 30);
  };
  const vectors = runs.map(samplePassage);
  const baselineCosines = range(4000).map((pair) =>
    computeCosine(
      vectors[pair % runs.length],
      vectors[(pair + 1 + Math.floor(random() * (runs.length - 1))) % runs.length],
    ),
  );
  const expected = computeCosine(oracle.getTextVector(a, 30), oracle.getTextVector(b, 30));
  await expect(app.summary).toContainText(`LSA cosine is ${formatFixed(expected)}`);
  await expect(app.summary).toContainText("unrelated passages have a mean cosine of");
  await expect(app.getFigure("Random baseline")).toContainText(
    "Unrelated passages of 8 and 8 terms",
  );
  const z = Number(/z = (\S+),/.exec(await app.summary.textContent())[1].replace("−", "-"));
  expect(
    Math.abs(z - (expected - mean(baselineCosines)) / deviation(baselineCosines)),
  ).toBeLessThan(0.25);
});

test("lists are compared one to many, in pairs and all against all, and saved whole", async ({
  app,
  page,
}) => {
  const oracle = createNineTitleOracle();
  const getExpectedCosine = (a, b) =>
    approximate(computeCosine(oracle.getTextVector(a, 2), oracle.getTextVector(b, 2)));
  await app.open("compare");

  await page.getByRole("radio", { name: "One to many" }).check();
  await fillTextBox(app, "Reference text", "human computer");
  await fillTextBox(app, "The texts", "@m4\n@c3\n\nuser");
  expect(
    [...(await app.readFigureTable("Pair scores"))].map(([pair, [value]]) => [pair, value]),
  ).toEqual([
    ["human computer · c3", 0.9984],
    ["human computer · user", getExpectedCosine("human computer", "user")],
    ["human computer · m4", 0.05],
  ]);
  await page.getByRole("button", { name: "Explain human computer with m4" }).click();
  await expect(app.main.getByRole("region", { name: "Text B" })).toContainText(
    "Graph minors: A survey",
  );

  await page.getByRole("radio", { name: "Listed pairs" }).check();
  await fillTextBox(app, "The pairs", "human | user\nno partner\n=graph\ttrees");
  await expect(app.main).toContainText("line 2");
  await expect(app.summary).toContainText("Of 2 pairs");
  expect(String(await app.saveFigure("Pair scores", "CSV"))).toMatch(
    /human,user,1,1,0\.817.*\r\n"?'=graph"?,trees/,
  );

  await page.getByRole("radio", { name: "All against all" }).check();
  await fillTextBox(app, "The texts", oracle.terms.join("\n"));
  await expect(app.summary).toContainText("Of 66 pairs, response and time are the most similar");
  expect((await app.readFigureTable("All against all")).get("human")).toEqual(
    oracle.terms.map((term) => (term === "human" ? "" : getExpectedCosine("human", term))),
  );
  expect(
    String(await app.saveFigure("All against all", "CSV"))
      .trim()
      .split("\n"),
  ).toHaveLength(67);
});

test("the example's synonyms do not apply to the user's texts, but the user's synonyms do", async ({
  app,
}) => {
  await app.open("compare");
  const synonymBox = app.main.getByRole("textbox", { name: "Synonyms" });
  const readSynonymCosine = async () =>
    (await app.readFigureTable("Six measures")).get("Keywords with synonyms");
  await expect(synonymBox).toHaveValue("human, user");
  await fillTextBox(app, "Text A", "human");
  await expect(synonymBox).toBeEmpty();
  await fillTextBox(app, "Text B", "user");
  expect(await readSynonymCosine()).toEqual([0]);

  await fillTextBox(app, "Synonyms", "user, human");
  await fillTextBox(app, "Text A", "human human");
  expect(await readSynonymCosine()).toEqual([1]);
});
