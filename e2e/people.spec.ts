import { mean, sum } from "d3";
import { createTopicCorpus } from "./support/corpora.ts";
import { expect, test } from "./support/fixtures.ts";
import { computeCosine, createNineTitleOracle, createTopicOracle } from "./support/oracle.ts";

const NAMES = [
  "Ann Lee",
  "Bo Ray",
  "Cy Fox",
  "Di Oak",
  "Ed Poe",
  "Flo Day",
  "Gus Orr",
  "<b>Hal</b>",
];
/** Person i writes on topic i mod 4, and every tenth document has a second author. */
const getAuthors = (index) => [
  NAMES[index % 8],
  ...(index % 10 === 0 ? [NAMES[(index + 4) % 8]] : []),
];
const records = createTopicCorpus({ documents: 120, wordsPerTopic: 15 }).map((record, index) => ({
  ...record,
  authors: getAuthors(index).join("; "),
}));
const K = 10;
const formatValue = (value) => value.toFixed(2).replace("-", "−");

/**
 * Computes reference vectors from term counts, with and without subtracting the frequency-weighted
 * mean word vector.
 */
function createVectorOracle({ counts, termWeights, U }, k) {
  const getRawVector = (termCounts) =>
    Array.from({ length: k }, (_, x) =>
      sum(termCounts, (n: number, i) => n * termWeights[i] * U.get(i, x)),
    );
  const totals = counts.map((row) => sum(row));
  const getCenteredVector = (termCounts) =>
    getRawVector(termCounts.map((n, i) => n - (sum(termCounts) * totals[i]) / sum(totals)));
  const sumCounts = (isAuthored) =>
    counts.map((row) => sum(row, (n: number, index) => (isAuthored(index) ? n : 0)));
  return { getRawVector, getCenteredVector, sumCounts };
}

const oracle = createTopicOracle(records);
const { getRawVector, getCenteredVector, sumCounts } = createVectorOracle(oracle, K);
const people = NAMES.map((name) => sumCounts((index) => getAuthors(index).includes(name)));
const computeCosines = (text) => {
  const termCounts = oracle.terms.map((term) =>
    Math.log1p(text.split(" ").filter((word) => word === term).length),
  );
  return people.map((person) =>
    computeCosine(getCenteredVector(termCounts), getCenteredVector(person)),
  );
};

async function openPeople(app, mode?: string) {
  await app.open("people");
  await app.upload(records);
  await app.setK(K);
  if (mode) await app.main.getByRole("radio", { name: mode }).check();
  await app.waitUntilIdle();
}

test("a corpus without people says so, offers the presidents, and takes any field", async ({
  app,
}) => {
  await app.open("people?corpus=nine-titles");
  await expect(app.summary).toContainText("This corpus has no person field");
  await expect(app.main.getByRole("button", { name: "Open State of the Union" })).toBeVisible();
  await app.main.getByRole("button", { name: "Use “topic” as the person field" }).click();
  const nine = createVectorOracle(createNineTitleOracle(), 2);
  const [a, b] = [(index) => index < 5, (index) => index >= 5].map((isAuthored) =>
    nine.getRawVector(nine.sumCounts(isAuthored)),
  );
  await expect(app.summary).toContainText(
    `mean cosine of ${formatValue(computeCosine(a, b))}; centred, it is −1.00`,
  );
});

test("similar people, communities and experts have the textbook's cosines", async ({
  app,
  page,
}) => {
  await openPeople(app);
  const computeMeanCosine = (vector) =>
    mean(
      people.flatMap((a, i) => people.slice(0, i).map((b) => computeCosine(vector(a), vector(b)))),
    );
  await expect(app.summary).toContainText(
    `mean cosine of ${formatValue(computeMeanCosine(getRawVector))}; centred, it is ${formatValue(computeMeanCosine(getCenteredVector))}`,
  );
  await app.main.getByLabel("Person", { exact: true }).selectOption("Di Oak");
  await expect(app.summary).toContainText(
    `Of 8 people, the nearest to Di Oak is <b>Hal</b>, with a cosine of ${formatValue(computeCosine(getCenteredVector(people[3]), getCenteredVector(people[7])))}`,
  );
  expect((await app.readFigureTable("Nearest people")).get("Bo Ray")[1]).toBeCloseTo(
    computeCosine(getRawVector(people[3]), getRawVector(people[1])),
    3,
  );
  expect(
    String(await app.saveFigure("Effect of length correction", "CSV"))
      .trim()
      .split("\n"),
  ).toHaveLength(9);

  await app.main.getByRole("radio", { name: "Communities" }).check();
  await expect(app.summary).toContainText("The 8 people form 4 communities");
  await expect(page).toHaveURL(/people\.mode=communities/);
  expect(page.url()).not.toContain("Oak");
  await expect(
    app.main.getByRole("region", { name: /^Community/ }).filter({ hasText: "Ann Lee" }),
  ).toContainText(/2 people.*sea\d.*Ed Poe/);

  await app.main.getByRole("radio", { name: "Experts" }).check();
  await app.main.getByLabel("Topic").fill("law1 law2");
  const cosines = computeCosines("law1 law2");
  const best = Math.max(...cosines);
  await expect(app.summary).toContainText(
    `${NAMES[cosines.indexOf(best)]} is nearest to this topic, with a cosine of ${formatValue(best)}`,
  );
  await app.summary.getByRole("button", { name: /^doc/ }).click();
  await expect(app.inspector).toContainText(NAMES[cosines.indexOf(best)]);
  await app.main.getByLabel("Topic").fill("zebra");
  await expect(app.summary).toContainText("no cosine");
});

test("uploaded papers get the best reviewers but their authors, or a reason why not", async ({
  app,
}) => {
  await openPeople(app, "Reviewers");
  await expect(app.main.getByRole("textbox", { name: "Papers" })).toHaveValue("");
  const texts = ["sea1 sea2 farm1", "sea1 sea3 law1"];
  const csv = `Title;Author 1;Author 2;Abstract\r\n=One;ANN  lee;;${texts[0]}\r\nTwo;Zoe Kim;Lee, Ann;${texts[1]}\r\nThree;;;zebra\r\n`;
  await app.main
    .getByLabel("Open a file: Papers")
    .setInputFiles({ name: "papers.csv", mimeType: "text/csv", buffer: Buffer.from(csv) });
  await app.main.getByLabel("Reviewers per paper").fill("1");
  await app.main.getByRole("spinbutton", { name: "Maximum load" }).fill("1");
  const [first, second] = texts.map((text) => computeCosines(text).slice(1));
  const best = Math.max(...first.flatMap((a, i) => second.map((b, j) => (i === j ? -2 : a + b))));
  await expect(app.summary).toContainText(
    `1 more has no vector and gets none. The mean cosine is ${formatValue(best / 2)}`,
  );
  await expect(app.summary).not.toContainText("nobody reviewing their own");
  await expect(app.main.getByRole("region", { name: "Unresolved authors" })).toContainText(
    "Two: Zoe Kim",
  );
  await app.waitUntilIdle();
  const saved = await app.captureDownload(() =>
    app.main.getByRole("button", { name: "Save as CSV" }).click(),
  );
  const rows = String(saved)
    .trim()
    .split("\r\n")
    .slice(1)
    .map((line) => line.split(","));
  expect(rows.map((row) => [row[1], row[4]])).toEqual([
    [`"'=One"`, "Ann Lee"],
    ["Two", "Ann Lee"],
    ["Three", ""],
  ]);
  expect(Number(rows[0][3]) + Number(rows[1][3])).toBeCloseTo(best, 4);

  await app.main.getByRole("radio", { name: "Documents of the corpus" }).check();
  await expect(app.summary).toContainText("No assignment exists: the papers need 100 reviews");
  await app.main.getByRole("button", { name: "Raise the maximum load to 13" }).click();
  await expect(app.summary).toContainText("100 papers each get 1 reviewer");
});

test("a merge of names is listed, is saved, and can be reversed", async ({ app, page }) => {
  await app.open("people");
  const names = ["José Ray", "Jose Ray", "Procter & Gamble"];
  await app.upload(records.map((record, index) => ({ ...record, authors: names[index % 3] })));
  await app.main.getByText("The names were read as 4 people").click();
  await app.main.getByRole("button", { name: "Merge", exact: true }).click();
  await expect(app.summary).toContainText("Of 3 people");
  await app.main.getByRole("button", { name: "Keep as one name" }).click();
  await expect(app.summary).toContainText("Of 2 people");
  await page.reload();
  await app.main.getByText("The names were read as 2 people").click();
  await app.main.getByRole("button", { name: "Separate" }).click();
  await expect(app.summary).toContainText("Of 3 people");
});

test("on a phone, odd corpora give every mode a summary and no NaN", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await app.open("people");
  const corpora = [
    [
      ["cat dog", "A"],
      ["cat dog", "B"],
      ["the", "C"],
    ],
    [
      ["aa bb", "Long ".repeat(30)],
      ["cc dd", "x".repeat(90)],
      ["aa ee", ""],
    ],
  ];
  for (const [index, corpus] of corpora.entries()) {
    await app.upload(
      corpus.map(([text, author]) => ({ text, author })),
      `odd${index}.jsonl`,
    );
    for (const mode of ["Communities", "Experts", "Reviewers", "Similar people"]) {
      await app.main.getByRole("radio", { name: mode }).check();
      await app.waitUntilIdle();
      expect(await app.main.innerHTML(), mode).not.toMatch(
        /.{0,60}(NaN|Infinity|undefined|could not be drawn)/,
      );
      expect(
        await page.evaluate(() => document.documentElement.scrollWidth),
        mode,
      ).toBeLessThanOrEqual(390);
    }
  }
});
