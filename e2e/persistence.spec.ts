import { mkdir, writeFile } from "node:fs/promises";
import { createTopicCorpus } from "./support/corpora.ts";
import { expect } from "./support/fixtures.ts";
import {
  dumpDatabase,
  PersistenceApp,
  leaveApp,
  loadDatabase,
  openPets,
  test,
} from "./support/persistence.ts";

async function openSecondTab(context, url = "") {
  const app = new PersistenceApp(await context.newPage());
  await app.page.goto(url);
  await app.waitUntilIdle();
  return app;
}

test("a reload restores the corpus, settings, selection, inputs and space", async ({ app }) => {
  await app.recordStatuses();
  await app.open();
  await app.upload(createTopicCorpus());
  await app.changeSetting("Preset", "Raw counts");
  await app.setK(7);
  await app.select("sea1");
  await app.findField.fill("doc17");
  await app.waitUntilIdle();
  await app.waitUntilSaved();
  expect(await app.hasDecomposed()).toBe(true);
  const before = [
    await app.main.innerText(),
    await app.inspector.getByRole("region", { name: "Term" }).innerText(),
  ];

  await app.reload();
  await expect(app.k).toHaveValue("7");
  await expect(app.findField).toHaveValue("doc17");
  expect([
    await app.main.innerText(),
    await app.inspector.getByRole("region", { name: "Term" }).innerText(),
  ]).toEqual(before);
  expect(await app.hasDecomposed()).toBe(false);
});

test("changes made immediately before a reload are saved", async ({ app, page }) => {
  await openPets(app);
  await app.edit("a", "cats chase zebras");
  await page.getByRole("button", { name: "Use your own text", exact: true }).click();
  const reloaded = page.waitForEvent("load");
  await page.evaluate(async () => {
    const setValue = (selector, value) => {
      const field = document.querySelector(selector);
      Object.getOwnPropertyDescriptor(field.constructor.prototype, "value").set.call(field, value);
      field.dispatchEvent(new Event("input", { bubbles: true }));
    };
    // oxlint-disable-next-line typescript/unbound-method
    const { put } = IDBObjectStore.prototype;
    const waitForWrite = (isExpected) =>
      new Promise((resolve) => {
        IDBObjectStore.prototype.put = function (record) {
          if (isExpected(record)) this.transaction.addEventListener("complete", resolve);
          return put.call(this, record);
        };
      });
    setValue(".k-slider input[type=range]", 3);
    await waitForWrite(({ work }) => work?.recipe.settings.k === 3);
    setValue("dialog textarea", "half a");
    await waitForWrite(({ text }) => text === "half a");
    // These changes fall in the throttle interval after those writes, so only the journal has them.
    setValue(".k-slider input[type=range]", 1);
    setValue("dialog textarea", "half a thought");
    // Deferred, so that `evaluate` returns before its context is destroyed.
    setTimeout(() => location.reload());
  });
  await reloaded;
  await expect(app.k).toHaveValue("1");
  await expect(app.documents).toContainText("cats chase zebras");
  await page.getByRole("button", { name: "Use your own text", exact: true }).click();
  await expect(page.getByLabel("Your text")).toHaveValue("half a thought");
});

test("after a crash, a URL without a fragment opens the last project", async ({
  app,
  page,
  context,
}) => {
  await openPets(app);
  await app.goTo("Spectrum");
  await app.setK(1);
  await app.waitUntilSaved();
  const crashed = page.waitForEvent("crash");
  void (await context.newCDPSession(page)).send("Page.crash").catch(() => undefined);
  await crashed;

  const next = await openSecondTab(context);
  await expect(next.corpus).toHaveText("pets.csv");
  await expect(next.main.getByRole("heading", { level: 1 })).toHaveText("Spectrum");
  await expect(next.k).toHaveValue("1");
});

test("a corpus survives a reload during its first build, and its file changing on disk", async ({
  app,
  page,
  context,
}, info) => {
  await mkdir(info.outputDir, { recursive: true });
  const path = info.outputPath("large.jsonl");
  await writeFile(
    path,
    createTopicCorpus()
      .map((record) => JSON.stringify(record))
      .join("\n"),
  );
  await app.open();
  await context.route("**/build.worker-*", () => undefined);
  await page.getByLabel("Open files").setInputFiles(path);
  await expect(page.getByRole("button", { name: "Cancel" })).toBeVisible();
  await app.waitUntilSaved();
  await writeFile(path, "something else");
  await leaveApp(page);
  await context.unrouteAll({ behavior: "ignoreErrors" });
  await page.goBack();
  await expect(app.status).toContainText("600 documents");
});

test("a corpus whose first build failed is restored with its suggested fix", async ({
  app,
  page,
}) => {
  await app.open();
  await app.chooseFile(
    "menu.txt",
    Buffer.from("caf\xe9 au lait\nth\xe9 vert\ncaf\xe9 noir\n", "latin1"),
  );
  await expect(app.alert).toContainText("UTF-8");
  await app.waitUntilSaved();
  await app.reload();
  await page.getByRole("button", { name: /Windows-1252/ }).click();
  await expect(app.documents).toContainText("thé vert");
});

test("a change that failed can still be undone after a reload", async ({ app, page }) => {
  await app.open();
  await app.paste("alpha beta\nalpha beta beta");
  await expect(app.status).toContainText("2 documents");
  await app.changeSetting("Preset", "Raw counts");
  await app.waitUntilSaved();
  await page.getByRole("button", { name: "Settings" }).click();
  await page.locator(".settings").getByLabel("Preset", { exact: true }).selectOption("tf-idf");
  await expect(app.alert).toContainText("weights are zero");
  await app.reload();
  await expect(app.status).toContainText("2 documents");
  await page.getByRole("button", { name: "Undo the change" }).click();
  await expect(page).toHaveURL(/weighting=raw/);
});

test("an example's space is restored from storage, until the example changes", async ({
  app,
  context,
}) => {
  let passages = createTopicCorpus({ documents: 300 }).map(({ text }) => text);
  await context.route("**/examples/moby-dick.json", (route) =>
    route.fulfill({ json: [{ name: "chapter", metadata: {}, text: passages }] }),
  );
  await app.recordStatuses();
  await app.open("corpus?corpus=moby-dick");
  await app.waitUntilSaved();
  await app.reload();
  expect(await app.hasDecomposed()).toBe(false);

  passages = passages.map((text) => text.replaceAll("sea1 ", "sky1 "));
  await app.reload();
  expect(await app.hasDecomposed()).toBe(true);
  await app.waitUntilSaved();
  await app.reload();
  expect(await app.hasDecomposed()).toBe(false);
});

test("an evicted space is restored from storage", async ({ app }) => {
  await app.recordStatuses();
  await app.open();
  await app.upload(createTopicCorpus(), "first.jsonl");
  for (const name of ["b", "c", "d"])
    await app.upload(createTopicCorpus({ documents: 8 }), `${name}.jsonl`);
  await app.waitUntilSaved();
  expect(await app.hasDecomposed()).toBe(true);
  await app.chooseCorpus("first.jsonl");
  await expect(app.status).toContainText("600 documents");
  expect(await app.hasDecomposed()).toBe(false);
});

test("a URL with an unknown local id is reported", async ({ app }) => {
  await app.open("corpus?corpus=local-elsewhere");
  await expect(app.alert).toContainText("not saved in this browser");
  await expect(app.corpus).toHaveText("Nine titles");
});

test("saved corpora are listed with sizes, and deleting asks first and leaves nothing", async ({
  app,
  page,
}) => {
  await openPets(app);
  await app.changeSetting("Preset", "Raw counts");
  await app.waitUntilSaved();
  const getArtifactKinds = async () =>
    (await dumpDatabase(page)).stores.bundles.records
      .filter(({ corpus }) => corpus !== "nine-titles")
      .map(({ kind }) => kind);
  expect((await getArtifactKinds()).sort()).toEqual(["documents", "files", "space"]);

  const row = (await app.openSavedProjects()).getByRole("row", { name: /pets.csv/ });
  await expect(row).toContainText(/\d kB/);
  await row.getByRole("button", { name: "Delete pets.csv" }).click();
  await row.getByRole("button", { name: "Keep pets.csv" }).click();
  await row.getByRole("button", { name: "Delete pets.csv" }).click();
  await row.getByRole("button", { name: "Yes, delete" }).click();
  await expect(row).toBeHidden();
  await expect(app.corpus).toHaveText("Nine titles");
  await expect.poll(getArtifactKinds).toEqual([]);
  await app.reload();
  expect(await app.getUserCorpusTitles()).toEqual([]);
});

test("full storage is reported with a project file offer, and a retry succeeds", async ({
  app,
  page,
  context,
  baseURL,
}) => {
  const session = await context.newCDPSession(page);
  const origin = new URL(baseURL).origin;
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 60_000 });
  await app.open();
  await app.upload(createTopicCorpus());
  await expect(app.alert).toContainText("store is full. Your latest work is not saved");
  const file = await app.captureDownload(() =>
    app.alert.getByRole("button", { name: "Save a project file" }).click(),
  );

  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await app.alert.getByRole("button", { name: "Try again" }).click();
  await app.waitUntilSaved();
  await expect(app.alert).toBeHidden();
  await app.reload();
  await expect(app.status).toContainText("600 documents");
  await app.chooseFile("rescued.lsa", file);
  await expect(app.corpus).toHaveText("corpus.jsonl (2)");
});

test("with blocked storage the app works, reports it, and opens its project files", async ({
  app,
  context,
}) => {
  const block = `IDBFactory.prototype.open = () => { throw new DOMException("Denied", "SecurityError"); };`;
  await context.addInitScript(block);
  await context.route("**/engine.worker-*", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: block + (await response.text()) });
  });
  await openPets(app);
  await expect(app.alert).toContainText("store is blocked");
  const file = await app.captureDownload(() =>
    app.alert.getByRole("button", { name: "Save a project file" }).click(),
  );
  await app.chooseFile("pets.lsa", file);
  await expect(app.corpus).toHaveText("pets.csv (2)");
  await expect(app.documents).toContainText("dogs chase cats");
});

test("a second tab on the same corpus changes a copy, and cannot delete the first's", async ({
  app,
  page,
  context,
}) => {
  await openPets(app);
  await app.edit("a", "first tab wrote this");
  await page.getByRole("button", { name: "Use your own text", exact: true }).click();
  await page.getByLabel("Your text").fill("first draft");
  await page.keyboard.press("Escape");
  await app.waitUntilSaved();

  const second = await openSecondTab(context, page.url());
  await second.edit("a", "second tab wrote this");
  await expect(second.corpus).toHaveText("pets.csv (2)");
  await expect(second.alert).toContainText("another tab");
  await second.page.getByRole("button", { name: "Use your own text", exact: true }).click();
  await second.page.getByLabel("Your text").fill("second draft");
  await second.page.keyboard.press("Escape");
  const dialog = await second.openSavedProjects();
  await dialog.getByRole("button", { name: "Delete pets.csv", exact: true }).click();
  await dialog.getByRole("button", { name: "Yes, delete" }).click();
  await expect(dialog).toContainText("It is open in another tab");
  await second.waitUntilSaved();

  for (const [name, tab] of Object.entries({ first: app, second }) as [string, typeof app][]) {
    await tab.reload();
    await expect(tab.documents).toContainText(`${name} tab wrote this`);
    await tab.page.getByRole("button", { name: "Use your own text", exact: true }).click();
    await expect(tab.page.getByLabel("Your text")).toHaveValue(`${name} draft`);
  }
});

test("without locks, as on plain http, two tabs still keep both their changes", async ({
  app,
  page,
  context,
}) => {
  await context.addInitScript("delete Navigator.prototype.locks");
  await openPets(app);
  await app.waitUntilSaved();
  const second = await openSecondTab(context, page.url());
  await second.edit("a", "second tab wrote this");
  await second.waitUntilSaved();
  await app.edit("b", "first tab wrote this");
  await app.waitUntilSaved();
  for (const [name, tab] of Object.entries({ first: app, second }) as [string, typeof app][]) {
    await tab.reload();
    await expect(tab.documents).toContainText(`${name} tab wrote this`);
  }
});

test("an open project whose database is deleted is saved completely with its next change", async ({
  app,
  page,
  context,
}) => {
  await openPets(app);
  await app.waitUntilSaved();
  const other = await context.newPage();
  await leaveApp(other);
  await other.evaluate(
    () =>
      new Promise(
        (resolve) => (indexedDB.deleteDatabase("lsa-explorer").onsuccess = () => resolve()),
      ),
  );
  await page.bringToFront();
  await app.setK(1);
  await app.waitUntilSaved();
  await app.reload();
  await expect(app.documents).toContainText("dogs chase cats");
});

test("records of a newer version are not modified", async ({ app, page }) => {
  await openPets(app);
  await app.waitUntilSaved();
  const dump = await dumpDatabase(page);
  for (const record of dump.stores.works.records) record.version = 99;
  for (const artifact of dump.stores.bundles.records) artifact.savedAt = 0;
  await loadDatabase(page, dump);

  await app.open();
  await app.setK(4);
  await expect(app.corpus).toHaveText("Nine titles (2)");
  await app.waitUntilSaved();
  await expect(await app.openSavedProjects()).toContainText("left alone: 2 corpora");
  const { stores } = await dumpDatabase(page);
  for (const name of ["works", "bundles"]) {
    expect(stores[name].records).toEqual(expect.arrayContaining(dump.stores[name].records));
  }

  await loadDatabase(page, { ...dump, layout: 99 });
  await app.open();
  await expect(app.alert).toContainText("A newer LSA Explorer");
});

test("a corrupt stored space is rebuilt", async ({ app, page }) => {
  await openPets(app);
  await app.waitUntilSaved();
  const dump = await dumpDatabase(page);
  for (const { kind, parts } of dump.stores.bundles.records) {
    if (kind === "space") parts["svd/u.f32"] = "AAAA";
  }
  await loadDatabase(page, dump);
  await app.open();
  await expect(app.documents).toContainText("dogs chase cats");
});
