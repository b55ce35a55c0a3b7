import { mean, transpose } from "d3";
import { Matrix, solve } from "ml-matrix";
import { createTopicCorpus } from "./support/corpora.ts";
import { expect, test } from "./support/fixtures.ts";
import { computeCosine, createNineTitleOracle, createTopicOracle } from "./support/oracle.ts";

const normalize = (vector) => vector.map((value) => value / Math.hypot(...vector));
const closeTo = (values, decimals) => values.map((value) => expect.closeTo(value, decimals));

/** Solves by least squares on the normalized axes, or exactly if `dimensions` has one per axis. */
function solveCoordinates(axes, vector, dimensions = [...vector.keys()]) {
  const B = new Matrix(axes.map(normalize)).transpose().subMatrixRow(dimensions);
  return solve(B, Matrix.columnVector(vector).subMatrixRow(dimensions), true).to1DArray();
}

/** Returns the signed decimal numbers in the element's text. */
async function readNumbers(locator) {
  const matches = (await locator.textContent()).matchAll(/(− ?)?(\d+\.\d+)(?![\d%])/g);
  return [...matches].map(([, minus, digits]) => (minus ? -1 : 1) * Number(digits));
}

async function addAxis(app, typed) {
  await app.main.getByLabel("New axis").fill(typed);
  await app.main.getByRole("button", { name: "Add axis" }).click();
}

const getAxisItems = (app) => app.main.getByRole("region", { name: "Axes" }).getByRole("listitem");
const getTable = (app) => app.main.getByRole("region", { name: "Table of coordinates" });

test("the nine titles open on true coordinates and cosines", async ({ app }) => {
  const { getTextVector } = createNineTitleOracle();
  await app.open("perspective?corpus=nine-titles");
  await expect(app.summary).toContainText(/response is .*system .*graph, with no residual/);
  const axes = ["system", "graph"].map((word) => getTextVector(word, 2));
  const [h, g] = ["response", "human computer"].map((text) => getTextVector(text, 2));
  const [c, d] = [h, g].map((vector) => solveCoordinates(axes, vector));
  expect(await readNumbers(app.summary)).toEqual(
    closeTo([...c, computeCosine(h, g), computeCosine(c, d)], 2),
  );
  expect((await app.readFigureTable("Cosines")).get("response and “human computer”")).toEqual(
    closeTo([computeCosine(h, g), computeCosine(c, d), computeCosine(h, g)], 3),
  );
});

test("a labelled corpus opens on its categories, under either completion", async ({ app }) => {
  const records = createTopicCorpus({ documents: 160, wordsPerTopic: 20 });
  const { getTextVector, getDocumentVector } = createTopicOracle(records);
  await app.open("perspective");
  await app.upload(records);
  await app.setK(12);
  const topics = ["sea", "farm", "law", "sky"];
  await expect(getAxisItems(app)).toContainText(topics);
  const axes = topics.map((topic) => {
    const members = records.filter((record) => record.topic === topic);
    return transpose<number>(members.map(({ id }) => normalize(getDocumentVector(id, 12)))).map(
      (x) => mean(x),
    );
  });
  const subject = await app.summary.getByRole("button").first().textContent();
  const h = normalize(getTextVector(subject, 12));
  expect((await readNumbers(app.summary)).slice(0, 4)).toEqual(
    closeTo(solveCoordinates(axes, h), 2),
  );

  const typed = normalize(getTextVector("law1 law2 sky3", 12));
  const readProfile = async () =>
    [...(await app.readFigureTable("Profile of a text")).values()].flat();
  await app.main.getByRole("textbox", { name: "Text to profile" }).fill("law1 law2 sky3");
  await expect.poll(readProfile).toEqual(closeTo(solveCoordinates(axes, typed), 3));

  await app.main.getByRole("radio", { name: "Latent dimensions" }).check();
  await app.main.getByText("The mathematics").click();
  const [, listed] = /all but (.*?), selected/.exec(
    await app.main.getByText("selected by pivoting").textContent(),
  );
  const replaced = listed.match(/\d+/g).map((number) => Number(number) - 1);
  expect(await readProfile()).toEqual(closeTo(solveCoordinates(axes, typed, replaced), 3));
});

test("the basis animates from latent to named coordinates, and jumps with reduced motion", async ({
  app,
  page,
}) => {
  await app.open("perspective?corpus=nine-titles");
  const figure = app.getFigure("Change of basis");
  const slider = figure.getByRole("slider");
  const sum = figure.getByText("response =");
  await slider.fill("0");
  await expect(sum).toContainText("dim. 1");
  expect(await readNumbers(sum)).toEqual(
    closeTo(createNineTitleOracle().getTextVector("response", 2), 2),
  );
  await figure.getByRole("button", { name: "Play" }).click();
  await expect(sum).toContainText(/ u .* v$/);
  await expect(sum).toContainText(/system .* graph$/);

  await page.emulateMedia({ reducedMotion: "reduce" });
  await figure.getByRole("button", { name: "Play" }).click();
  await expect(slider).toHaveValue("0");
  await expect(figure.getByRole("button", { name: "Play" })).toBeVisible();
});

test("surplus, dependent, nearly dependent and unknown axes are each explained", async ({
  app,
}) => {
  await app.open("perspective?corpus=nine-titles");
  const note = app.main.locator(".notice");
  await addAxis(app, "time");
  await expect(note).toContainText("At k = 2 a basis has only 2 axes.");
  await note.getByRole("button", { name: "Raise k to 3" }).click();
  await expect(note).toHaveCount(0);

  await app.setK(5);
  await addAxis(app, "response");
  await expect(note).toContainText(/response is left out.*1\.00\stime\./);
  await note.getByRole("button", { name: "Use it instead of time" }).click();
  await expect(getAxisItems(app)).toContainText(["system", "graph", "response"]);

  await addAxis(app, "graph minors");
  await expect(note).toContainText(/is only \d+° from .*graph/);
  await addAxis(app, "zebra");
  await expect(app.main.getByRole("alert")).toContainText("none of its words is a term");
  await expect(app.main.getByLabel("New axis")).toHaveValue("zebra");
});

test("a selection, a category and a contrast become axes of a table that sorts and saves", async ({
  app,
  page,
}) => {
  const { ids, getDocumentVector, getTextVector } = createNineTitleOracle();
  await app.open("perspective?corpus=nine-titles&k=4");
  const table = getTable(app);
  await table.getByRole("radio", { name: "Documents" }).check();
  await table.getByRole("button", { name: "c2" }).click();
  await app.main.getByRole("button", { name: "Remove all" }).click();
  await expect(app.summary).toContainText("No axis is named");
  await app.main.getByRole("button", { name: "Add c2" }).click();
  await addAxis(app, "human - trees");

  const [human, trees] = ["human", "trees"].map((word) => normalize(getTextVector(word, 4)));
  const axes = [getDocumentVector("c2", 4), human.map((value, x) => value - trees[x])];
  const getCoordinate = (id) => solveCoordinates(axes, getDocumentVector(id, 4))[1];
  const descending = ids.toSorted((a, b) => getCoordinate(b) - getCoordinate(a));
  const names = table.getByRole("rowheader").getByRole("button");
  await table.getByRole("button", { name: "human − trees" }).click();
  await expect(names).toHaveText(descending);
  await table.getByRole("button", { name: "human − trees" }).click();
  await expect(names).toHaveText(descending.toReversed());

  const csv = String(await app.saveFigure("New coordinates", "CSV"));
  expect(Number(/^m3,document,[^,]+,([^,]+)/m.exec(csv)[1])).toBeCloseTo(getCoordinate("m3"), 4);

  await app.main.getByRole("button", { name: "Add a category as an axis" }).click();
  await app.main.getByRole("button", { name: "graph theory · 4 documents" }).click();
  await expect(getAxisItems(app)).toContainText(["c2", "human − trees", "graph theory"]);
  await app.setK(5);
  await expect(page).toHaveURL(/k=5/);
  expect(page.url()).not.toContain("human");
});

test("the table pages through a long list", async ({ app }) => {
  await app.open("perspective");
  await app.paste("a1 b1 c1 d1 e1 f1 g1\nh1 i1 j1 k1 l1 m1 a1\nn1 b1");
  const table = getTable(app);
  await expect(table).toContainText("1–12 of 14");
  await table.getByRole("button", { name: "term", exact: true }).click();
  await table.getByRole("button", { name: "Next" }).click();
  await expect(table.getByRole("rowheader")).toHaveText(["m1", "n1"]);
  await table.getByLabel("Find by name").fill("C");
  await expect(table.getByRole("rowheader")).toHaveText(["c1"]);
});

test("removing or replacing the axes is undone, and an unknown @id is rejected", async ({
  app,
  page,
}) => {
  await app.open("perspective?corpus=nine-titles");
  await app.main.getByRole("button", { name: "Remove all" }).click();
  await addAxis(app, "human zebra – graph");
  await expect(app.main).toContainText("Ignored: zebra");
  for (const name of ["Remove all", "Suggest axes"]) {
    await app.main.getByRole("button", { name }).click();
    await expect(app.main).not.toContainText("zebra");
    await page.keyboard.press("Control+z");
    await expect(getAxisItems(app)).toHaveText([/human zebra.* − graph/]);
  }
  await addAxis(app, "@human");
  await expect(app.main.getByRole("alert")).toContainText("No such document");
});
