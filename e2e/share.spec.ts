import { readFileSync } from "node:fs";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { features } from "../src/features/registry.ts";
import { createTopicCorpus } from "./support/corpora.ts";
import { expect, collectFaults } from "./support/fixtures.ts";
import { PersistenceApp, test as base } from "./support/persistence.ts";

const test = base.extend({
  /** A second browser context, with separate storage. */
  recipient: async ({ browser, baseURL, viewport }, provide) => {
    const context = await browser.newContext({ baseURL, viewport });
    const faults = collectFaults(context, new URL(baseURL).origin);
    await provide(new PersistenceApp(await context.newPage()));
    await context.close();
    expect(faults).toEqual([]);
  },
});

async function readScreenState(app) {
  await app.waitUntilIdle();
  const fragment = new URL(app.page.url()).hash.replace(/local-\w+/, "");
  return [
    fragment,
    await app.k.inputValue(),
    await app.summary.innerText(),
    await app.documents.innerText(),
    // The undo history is per tab, so the undo bar is excluded.
    await app.inspector.locator(".inspector-selection").innerText(),
  ];
}

async function openLink(app, link) {
  await app.page.goto(link);
  await expect(app.page).not.toHaveURL(/share=/);
  await app.waitUntilIdle();
}

test("a link to an example restores its edits, settings, k, selection, inputs and seeds", async ({
  app,
  recipient,
}) => {
  await recipient.open("spectrum?corpus=cosmonauts");
  await recipient.page.goto("about:blank");
  await app.open("?corpus=nine-titles&length-effect.seed=77");
  await app.edit("m1", "random trees of human users");
  await app.changeSetting("Method", "Context method (Σ¹)");
  await app.setK(4);
  await app.select("human");
  await app.findField.fill("trees");
  await openLink(recipient, await app.getShareLink());
  await expect(recipient.findField).toHaveValue("trees");
  await expect(recipient.page).toHaveURL(/length-effect.seed=77/);
  await expect(recipient.documents).toContainText("random trees of human users");
  await expect.poll(() => readScreenState(recipient)).toEqual(await readScreenState(app));
});

test("a link carries a small own corpus, says so, and leaves no text in the URL", async ({
  app,
  recipient,
}) => {
  await app.open();
  await app.upload(createTopicCorpus({ documents: 20 }));
  await app.setK(3);
  await app.select("sea1");
  await app.goTo("Spectrum");
  await expect(await app.openShare()).toContainText("The link carries your text");
  await app.page.keyboard.press("Escape");
  const link = await app.getShareLink();
  expect(link.length).toBeLessThanOrEqual(8000);

  await openLink(recipient, link);
  await expect(recipient.page).toHaveURL(/#\/spectrum\?corpus=local-\w+&k=3$/);
  await recipient.reload();
  await expect(recipient.summary).toHaveText(await app.summary.innerText());
  expect(await recipient.inspector.innerText()).toBe(await app.inspector.innerText());

  await openLink(recipient, link);
  expect(await recipient.getUserCorpusTitles()).toEqual(["corpus.jsonl (shared)"]);
  await recipient.setK(5);
  await openLink(recipient, link);
  await expect(recipient.k).toHaveValue("3");
  await recipient.chooseCorpus("corpus.jsonl (shared)");
  await expect(recipient.k).toHaveValue("5");
});

test("neither a link nor a URL overwrites a saved project of the same example", async ({
  app,
  recipient,
}) => {
  await app.open();
  await app.setK(5);
  const link = await app.getShareLink();
  await recipient.open();
  await recipient.edit("c1", "my own careful edit");
  await recipient.setK(3);

  for (let round = 0; round < 2; round++) {
    await openLink(recipient, link);
    await expect(recipient.k).toHaveValue("5");
    await expect(recipient.documents).not.toContainText("careful");
    for (const k of ["6", "7"]) {
      await recipient.open(`corpus?corpus=nine-titles&k=${k}`);
      await expect(recipient.k).toHaveValue(k);
    }
    await recipient.reload();
    await expect(recipient.k).toHaveValue("7");
  }
  expect((await recipient.getUserCorpusTitles()).sort()).toEqual([
    "Nine titles (2)",
    "Nine titles (shared)",
  ]);
  await recipient.chooseCorpus("The classic example");
  await expect(recipient.k).toHaveValue("3");
  await expect(recipient.documents).toContainText("my own careful edit");
});

test("a damaged or newer link gets a message", async ({ app }) => {
  await app.open();
  const link = await app.getShareLink();
  await openLink(app, link.slice(0, -20));
  await expect(app.alert).toContainText(
    "This link cannot be opened. It is damaged: it was truncated",
  );
  await openLink(app, link.replace(/share=\d+/, "share=99"));
  await expect(app.alert).toContainText("a newer LSA Explorer");
});

test("Back and Forward move between views, and undo no setting", async ({ app, page }) => {
  const heading = app.main.getByRole("heading", { level: 1 });
  await app.open();
  await app.goTo("Spectrum");
  await app.setK(5);
  await page.goBack();
  await expect(heading).toHaveText("Corpus");
  await expect(app.k).toHaveValue("5");
  await expect(page).toHaveURL(/k=5/);
  await page.goForward();
  await expect(heading).toHaveText("Spectrum");
  expect(await app.getUserCorpusTitles()).toEqual([]);
});

test("a larger corpus is offered as a project file, which opens without decomposing", async ({
  app,
  recipient,
}) => {
  await app.open();
  await app.upload(createTopicCorpus());
  await app.setK(9);
  await app.select("sea1");
  await app.findField.fill("doc17");
  await expect(await app.openShare()).toContainText("too large for a link");
  await app.page.keyboard.press("Escape");
  const file = await app.saveProject();

  await recipient.recordStatuses();
  await recipient.open();
  await recipient.hasDecomposed();
  await recipient.chooseFile("corpus.lsa", file);
  await expect(recipient.corpus).toHaveText("corpus.jsonl");
  expect(await readScreenState(recipient)).toEqual(await readScreenState(app));
  expect(await recipient.hasDecomposed()).toBe(false);
  await recipient.waitUntilSaved();
  await recipient.reload();
  expect(await readScreenState(recipient)).toEqual(await readScreenState(app));
  expect(await recipient.hasDecomposed()).toBe(false);
});

test("a project without texts gives the same cosines, and every view works", async ({
  app,
  recipient,
}) => {
  await app.open();
  await app.upload(createTopicCorpus({ documents: 60 }));
  await app.select("sea1");
  const getNearestTerms = (user) => user.inspector.getByRole("list", { name: "Nearest terms" });
  await recipient.open();
  await recipient.chooseFile("corpus.lsa", await app.saveProject({ withTexts: false }));
  await expect(recipient.main).toContainText("saved without its texts");
  await recipient.select("sea1");
  await expect(getNearestTerms(recipient)).toHaveText(await getNearestTerms(app).textContent());
  for (const { title } of features) {
    await recipient.page
      .getByRole("navigation")
      .getByRole("link", { name: title, exact: true })
      .click();
    await expect(recipient.main.getByRole("heading", { level: 1 })).toHaveText(title);
    await expect(recipient.summary).toBeAttached();
    await expect(recipient.main).toHaveAttribute("aria-busy", "false");
    await expect(recipient.alert).toBeHidden();
  }
  for (const user of [app, recipient]) {
    await user.goTo("Corpus");
    await user.changeSetting("Preset", "Raw counts");
  }
  await expect(getNearestTerms(recipient)).toHaveText(await getNearestTerms(app).textContent());
});

test("a project without texts discloses only what is ticked, as previewed", async ({ app }) => {
  await app.open();
  await app.upload(
    [
      { id: "secret1", text: "cold canteen", email: "secret@example.org", team: "blue" },
      { id: "secret2", text: "warm canteen", email: "secret@example.com", team: "green" },
    ],
    "secret.jsonl",
  );
  const dialog = await app.openShare();
  await dialog.getByLabel("Leave the texts out").check();
  await expect(dialog).toContainText("Each row’s words remain");
  await dialog.getByLabel("The field “team”").check();
  await expect(dialog.getByRole("row").nth(1).locator("th, td")).toHaveText([
    "1",
    "blue",
    "canteen, cold",
  ]);
  const [download] = await Promise.all([
    app.page.waitForEvent("download"),
    dialog.getByRole("button", { name: "Save the project file" }).click(),
  ]);
  expect(download.suggestedFilename()).toBe("corpus-without-texts.lsa");
  const entries = Object.values(unzipSync(readFileSync(await download.path())));
  const content = entries.map((bytes) => strFromU8(bytes, true)).join();
  expect(content.match(/secret|email|blue|green/g)).toEqual(["blue", "green"]);
});

test("an example's project file opens as a copy, and a bad file gets a message", async ({
  app,
}) => {
  await app.open();
  await app.setK(6);
  const file = await app.saveProject();
  await app.setK(3);

  const entries = unzipSync(file);
  const header = { ...JSON.parse(strFromU8(entries["project.json"])), version: 99 };
  await app.chooseFile(
    "new.lsa",
    zipSync({ ...entries, "project.json": strToU8(JSON.stringify(header)) }),
  );
  await expect(app.alert).toContainText("new.lsa cannot be opened. It was made by a newer");
  await app.chooseFile("cut.lsa", file.subarray(0, file.length / 2));
  await expect(app.alert).toContainText("cut.lsa cannot be opened. It is damaged: it is truncated");
  expect(await app.getUserCorpusTitles()).toEqual([]);

  await app.chooseFile("nine.lsa", file);
  await expect(app.k).toHaveValue("6");
  await expect(app.inspector).toContainText("The classic example");
  await app.chooseCorpus("The classic example");
  await expect(app.k).toHaveValue("3");
});

test("a link's recipient gets the sender's defaults and methods paragraph", async ({
  app,
  recipient,
}) => {
  await app.open();
  await app.setK(3);
  await openLink(recipient, await app.getShareLink());
  for (const { page } of [app, recipient]) {
    await page.getByRole("button", { name: "Settings" }).click();
    await page.getByRole("button", { name: "Back to the defaults" }).click();
    await page.keyboard.press("Escape");
    await expect(page).toHaveURL(/corpus=nine-titles$/);
  }

  await app.upload(
    ["cats chase mice", "dogs chase cats", "mice eat cheese", "dogs eat meat"].map(
      (text, index) => ({ id: `p${index}`, text }),
    ),
  );
  await app.edit("p0", "cats chase zebras");
  await app.main.getByRole("button", { name: "Edit p3" }).click();
  await app.documents.getByRole("button", { name: "Exclude", exact: true }).click();
  await expect(app.status).toContainText("3 documents");
  await openLink(recipient, await app.getShareLink());
  await expect(recipient.status).toContainText("3 documents");
  await recipient.reload();
  for (const { page } of [app, recipient])
    await page.getByRole("button", { name: "Export" }).click();
  const expected = await app.page.locator(".methods").innerText();
  expect(expected).toContain("We edited or added 1 document and excluded 1 document.");
  await expect(recipient.page.locator(".methods")).toHaveText(expected);
});
