import { createTopicCorpus } from "./support/corpora.ts";
import { expect, test } from "./support/fixtures.ts";

const NINE_TITLES = "9 documents · 12 terms · 9 dimensions";

test("the first screen is the nine titles, and no other example is fetched until chosen", async ({
  app,
  page,
}) => {
  const fetched = [];
  page
    .context()
    .on("request", (request) =>
      fetched.push(...(/examples\/(.*)/.exec(request.url())?.slice(1) ?? [])),
    );
  await app.open();
  await expect(app.status).toHaveText(NINE_TITLES);
  expect(fetched).toEqual([]);

  await app.chooseCorpus("Moby-Dick");
  await expect(app.status).toHaveText(/^1,\d{3} documents · [\d,]+ terms · 300 dimensions$/);
  await expect(page.getByRole("spinbutton", { name: "k", exact: true })).toHaveValue("100");
  expect(fetched).toEqual(["moby-dick.json"]);
});

test("three pasted sentences give a space with k below its rank", async ({ app, page }) => {
  await app.open();
  await app.paste("Cats chase mice. Dogs chase cats. Mice eat cheese.");
  await expect(app.status).toHaveText("3 documents · 6 terms · 3 dimensions");
  await expect(page.getByRole("spinbutton", { name: "k", exact: true })).toHaveValue("2");
  await expect(page.getByText("nothing is reduced")).toBeHidden();
  await app.setK(3);
  await expect(page.getByText("Rank 3: nothing is reduced")).toBeVisible();
});

for (const [name, content] of Object.entries({
  "pets.txt": "cats chase mice\ndogs chase cats\nmice eat cheese\n",
  "pets.csv": 'id,text\na,cats chase mice\nb,"dogs, chase cats"\nc,mice eat cheese\n',
  "pets.tsv": "id\ttext\na\tcats chase mice\nb\tdogs chase cats\nc\tmice eat cheese\n",
  "pets.jsonl":
    '{"text":"cats chase mice"}\n{"text":"dogs chase cats"}\n{"text":"mice eat cheese"}',
})) {
  test(`choosing ${name} builds at once`, async ({ app }) => {
    await app.open();
    await app.chooseFile(name, content);
    await expect(app.status).toHaveText("3 documents · 6 terms · 3 dimensions");
  });
}

test("a failed build keeps the previous space and the user's text, and suggests a fix", async ({
  app,
  page,
}) => {
  await app.open();
  await app.paste("1 2\n3 4");
  await expect(page.getByRole("alert")).toContainText("No terms are left after removing numbers.");
  await expect(app.status).toHaveText(NINE_TITLES);

  await page.getByRole("button", { name: "Use your own text", exact: true }).click();
  await expect(page.getByLabel("Your text")).toHaveValue("1 2\n3 4");
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Keep numbers" }).click();
  await expect(app.status).toHaveText("2 documents · 4 terms · 2 dimensions");
});

test("bytes that are not UTF-8 get a message, and a choice of encodings with previews", async ({
  app,
  page,
}) => {
  await app.open();
  await app.chooseFile(
    "menu.txt",
    Buffer.from("caf\xe9 au lait\nth\xe9 vert\ncaf\xe9 noir\n", "latin1"),
  );
  await expect(page.getByRole("alert")).toContainText("UTF-8");
  await expect(page.getByRole("alert")).toContainText("café au lait");
  await page.getByRole("button", { name: /Windows-1252/ }).click();
  await expect(app.main.getByRole("region", { name: "Documents" })).toContainText("thé vert");
});

test("the previous space can be explored during a build, and is kept on cancelling", async ({
  app,
  page,
}) => {
  await app.open();
  await app.chooseCorpus("General English");
  await expect(app.status).toHaveText("Decomposing…", { timeout: 150_000 });
  await expect(page.getByRole("progressbar")).toBeVisible();

  await app.inspector.getByRole("button", { name: "human" }).click();
  await expect(app.inspector.getByRole("list", { name: "Nearest terms" })).toContainText(
    "user0.82",
  );

  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(app.status).toHaveText(NINE_TITLES);
  await expect(page.getByRole("alert")).toContainText("cancelled");
  await expect.poll(() => page.workers().length).toBe(1);
});

test("moving k or changing the text vector never builds again, and a new weighting does", async ({
  app,
}) => {
  await app.open("spectrum");
  await app.upload(createTopicCorpus());
  const stages = await app.status.evaluateHandle((status) => {
    const seen = [];
    new MutationObserver(() => seen.push(status.textContent)).observe(status, {
      subtree: true,
      characterData: true,
      childList: true,
    });
    return seen;
  });
  for (const k of [3, 150, 40]) await app.setK(k);
  await app.changeSetting("Method", "Context method (Σ¹)");
  await app.changeSetting("Length correction", "Centre");
  expect(await stages.jsonValue()).toEqual([]);

  await app.changeSetting("Preset", "Raw counts");
  expect(await stages.jsonValue()).toContain("Decomposing…");
});

test("the user's corpus is still there, with its k, after opening an example", async ({
  app,
  page,
}) => {
  await app.open();
  await app.upload(createTopicCorpus({ documents: 40 }), "mine.jsonl");
  await app.setK(7);
  await app.chooseCorpus("Cosmonauts");
  await expect(app.status).toHaveText("6 documents · 5 terms · 5 dimensions");
  await app.chooseCorpus("mine.jsonl");
  await expect(app.status).toContainText("40 documents");
  await expect(page.getByRole("spinbutton", { name: "k", exact: true })).toHaveValue("7");
});

test("a German corpus is offered its stop words", async ({ app, page }) => {
  await app.open();
  await app.paste("Der Hund läuft mit dem Ball\nDie Katze ist nicht auf der Mauer");
  await page.getByRole("button", { name: "Use German stop words" }).click();
  await expect(app.status).toHaveText("2 documents · 5 terms · 2 dimensions");
});

test("the URL holds settings but none of the user's words", async ({ app, page }) => {
  await app.open();
  await app.paste("secretplan alpha\nsecretplan beta beta\ngamma alpha");
  await expect(app.status).toContainText("3 documents");
  await app.inspector.getByRole("button", { name: "secretplan" }).click();
  await page.getByLabel("Find in the documents").fill("secretplan");
  await app.setK(1);
  await expect(page).toHaveURL(/#\/[a-z]*\?corpus=local-\w+&k=1$/);
});
