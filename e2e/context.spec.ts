import { sum } from "d3";
import { createTopicCorpus } from "./support/corpora.ts";
import { expect, test } from "./support/fixtures.ts";
import { computeCosine, createNineTitleOracle, createTopicOracle } from "./support/oracle.ts";

const formatFixed = (value) => value.toFixed(2).replace("-", "−");
const getTextBox = (app, name) => app.main.getByRole("textbox", { name });
const splitWords = (text) => text.toLowerCase().split(/\W+/);

/** Eq. 15 to 17 on the oracle's vectors, for the texts that the page shows. */
async function computeExpectedContext(app, oracle, { k, delta, local = (count) => count }) {
  const texts = await Promise.all(
    (await app.main.getByRole("textbox").all()).map((element) => element.inputValue()),
  );
  const vectors = texts.map((text) => oracle.getTextVector(splitWords(text).join(" "), k));
  const weights = texts.map((text) =>
    oracle.terms.map((term) => local(splitWords(text).filter((word) => word === term).length)),
  );
  const totals = oracle.counts.map((row) => sum(row));
  const mean = (getValue) =>
    sum(totals, (total: number, term) => total * getValue(term)) / sum(totals);
  const answer = vectors.pop();
  const z = answer.map((_, x) => {
    const value = (term) => oracle.termWeights[term] * oracle.U.get(term, x);
    const mu = mean(value);
    const sigma = Math.sqrt(mean((term) => (value(term) - mu) ** 2));
    const computeZ = (a, b) =>
      Math.abs(vectors[a][x] - vectors[b][x] - (sum(weights[a]) - sum(weights[b])) * mu) /
      (sigma * Math.hypot(...weights[a], ...weights[b]));
    return Math.max(...vectors.flatMap((_, a) => vectors.map((_, b) => computeZ(a, b))));
  });
  const retainDimensions = (vector) => vector.filter((_, x) => z[x] > delta);
  return {
    passing: retainDimensions(z).length,
    plain: vectors.map((vector) => computeCosine(vector, answer)),
    adapted: vectors.map((vector) =>
      computeCosine(retainDimensions(vector), retainDimensions(answer)),
    ),
  };
}

async function expectSummary(app, { plain, adapted, passing }, k) {
  const formatTopTwo = (cosines) =>
    cosines
      .map((value, index) => ({ value, text: `${"ABC"[index]} at ${formatFixed(value)}` }))
      .sort((a, b) => b.value - a.value)
      .slice(0, 2)
      .map(({ text }) => text)
      .join(" and ");
  await expect(app.summary).toContainText(
    `Its plain cosines are ${formatTopTwo(plain)}. In the ${passing} of ${k} dimensions`,
  );
  await expect(app.summary).toContainText(`they are ${formatTopTwo(adapted)}`);
}

async function fillTexts(app, texts) {
  for (const [index, text] of texts.entries())
    await app.main.getByRole("textbox").nth(index).fill(text);
}

test("the nine titles open empty, then give the oracle's cosines, and δ can leave no dimension", async ({
  app,
}) => {
  await app.open("context");
  await expect(app.summary).toContainText("Enter two or more expectations");
  await expect(getTextBox(app, "Expectation A")).toBeEmpty();
  await fillTexts(app, ["human computer", "user response time", "graph minors"]);
  await expect(app.summary).toContainText("The answer matches neither expectation");
  await fillTexts(app, ["human computer", "user response time", "system interface"]);
  await expect(app.summary).toContainText("too close to tell");

  await fillTexts(app, ["human computer", "graph minors", "system interface"]);
  await expect(app.summary).toContainText("The answer matches A.");
  const oracle = createNineTitleOracle();
  const slider = app.main.getByRole("slider", { name: "Threshold δ" });
  await expectSummary(
    app,
    await computeExpectedContext(app, oracle, { k: 2, delta: Number(await slider.inputValue()) }),
    2,
  );

  await slider.press("End");
  await expect(app.summary).toContainText("No dimension exceeds δ");
  await slider.fill("0");
  await expect(app.summary).toContainText("adapting changes nothing");
});

test("a larger corpus matches the oracle, also with a third expectation", async ({ app, page }) => {
  const records = createTopicCorpus();
  const oracle = createTopicOracle(records);
  await app.open("context");
  await app.upload(records);
  await fillTexts(app, ["sea1 sea2 sea7 common1", "farm1 farm3 common1", "sea1 sea2 sea7 sea7"]);
  const options = { k: Math.round(oracle.terms.length / 3), delta: 0.5, local: Math.log1p };
  await expectSummary(app, await computeExpectedContext(app, oracle, options), options.k);

  await app.main.getByRole("button", { name: "Add an expectation" }).click();
  await page.keyboard.type("law1 law2 sky3 zebra");
  await getTextBox(app, "The student’s answer").fill("law1 law2 law2 sky3");
  await app.main.getByRole("slider", { name: "Threshold δ" }).fill("1.2");
  const expected = await computeExpectedContext(app, oracle, { ...options, delta: 1.2 });
  await expectSummary(app, expected, options.k);
  await expect(app.main).toContainText("zebra (not in the corpus)");

  await app.main.getByRole("button", { name: "Remove expectation C" }).click();
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(getTextBox(app, "Expectation C")).toHaveValue("law1 law2 sky3 zebra");
});

test("Hu et al.'s sentences give Table 1, and texts without terms say so", async ({ app }) => {
  await app.open("context");
  await getTextBox(app, "Expectation A").fill(
    "The horizontal speed is constant for the moving body",
  );
  await getTextBox(app, "Expectation B").fill("The vertical speed is zero for the moving body");
  await getTextBox(app, "The student’s answer").fill(
    "The moving body will move forward with constant speed.",
  );
  const keywords = app.main.getByRole("region", { name: "Keyword matching" });
  await expect(keywords.locator("td.number")).toHaveText([
    "0.556Hu et al.: 0.556",
    "0.316Hu et al.: 0.258",
    "0.444Hu et al.: 0.444",
    "0.000Hu et al.: 0.000",
  ]);
  await keywords.getByRole("checkbox").uncheck();
  await expect(keywords).toContainText("0.603");
  await expect(app.summary).toHaveText(/^The answer has no cosine: none of its words/);
});

test("the simulation's d′ follows its sliders", async ({ app }) => {
  await app.open("context");
  const simulation = app.main.getByRole("region", { name: "Simulation" });
  const readDPrimes = async () =>
    (await simulation.locator("header strong").allTextContents()).map((text) =>
      Number(text.replace("−", "-")),
    );
  // 2,000 runs leave d′ a standard error of about 0.05.
  const approximate = (values) => values.map((value) => expect.closeTo(value, 0.5));
  await expect.poll(readDPrimes).toEqual(approximate([2.1, 2.96]));
  await simulation.getByRole("slider", { name: "Dimensions where C = A" }).fill("0");
  await expect.poll(readDPrimes).toEqual(approximate([0, 0]));
  await expect(simulation).not.toContainText("Hu et al. found");
});
