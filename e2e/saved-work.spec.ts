import { expect } from "./support/fixtures.ts";
import { PersistenceApp, openPets, PETS, test } from "./support/persistence.ts";

async function changeReadOption(app, label, value) {
  await app.main.getByRole("button", { name: /^Change/ }).click();
  await app.page.getByRole("dialog").getByLabel(label).selectOption(value);
  await app.page.keyboard.press("Escape");
  await app.waitUntilIdle();
}

/** Makes every project write throw `QuotaExceededError` until `localStorage.hasRoom` is set. */
function simulateFullStore() {
  const put = Object.getOwnPropertyDescriptor(IDBObjectStore.prototype, "put").value;
  IDBObjectStore.prototype.put = function (...parameters) {
    if (this.name === "works" && !localStorage.hasRoom)
      throw new DOMException("Full", "QuotaExceededError");
    return put.apply(this, parameters);
  };
}

test("an edit follows another encoding, and is offered once its document is split", async ({
  app,
}) => {
  await openPets(app, PETS.replace("eat cheese", "eat café cheese"));
  await app.edit("a", "cats chase zebras");
  await changeReadOption(app, "Encoding", "windows-1252");
  await app.reload();
  await expect(app.documents).toContainText("cafÃ");
  await expect(app.documents).toContainText("cats chase zebras");

  await app.chooseFile(
    "story.txt",
    "Cats chase mice. Mice hide.\n\nDogs chase cats. Cats climb.\n\nMice eat. Dogs eat.",
  );
  await expect(app.corpus).toHaveText("story.txt");
  await app.waitUntilIdle();
  await app.edit("d2", "dogs chase zebras");
  await changeReadOption(app, "A document is", "sentence");
  await app.reload();
  await expect(app.status).toContainText("6 documents");
  await expect(app.main.getByLabel("Unapplied text of d2")).toHaveValue("dogs chase zebras");
  await app.main.getByRole("button", { name: "Add as a document" }).click();
  await expect(app.documents).toContainText("dogs chase zebras");
  await expect(app.status).toContainText("7 documents");
});

test("an edit that exceeds the storage quota survives reloads, and is reported as unsaved", async ({
  app,
  page,
}) => {
  await openPets(app);
  await app.waitUntilSaved();
  await page.addInitScript(simulateFullStore);
  await app.reload();
  await app.edit("a", "cats chase zebras");
  await expect(app.alert).toContainText("store is full");
  for (let count = 0; count < 2; count++) {
    await app.reload();
    await expect(app.documents).toContainText("cats chase zebras");
    await expect(page.locator(".saving-status")).toHaveText("Not everything is saved.");
  }
  await page.evaluate(() => (localStorage.hasRoom = "yes"));
  await app.alert.getByRole("button", { name: "Try again" }).click();
  await app.waitUntilSaved();
  await app.reload();
  await expect(app.documents).toContainText("cats chase zebras");
  expect(await app.getUserCorpusTitles()).toEqual(["pets.csv"]);
});

test("a hidden page writes its journal, since iOS may then end it without an event", async ({
  app,
  page,
}) => {
  await page.addInitScript(simulateFullStore);
  await app.open();
  await app.findField.fill("unsaved words");
  const stored = await page.evaluate(() => {
    Object.defineProperty(document, "visibilityState", { value: "hidden" });
    document.dispatchEvent(new Event("visibilitychange"));
    return JSON.stringify(localStorage);
  });
  expect(stored).toContain("unsaved words");
});

test("a URL without a corpus applies its settings to the open one", async ({ app, page }) => {
  await app.open("map?k=5&weighting=gensim");
  await expect(app.k).toHaveValue("5");
  await expect(page).toHaveURL(/corpus=nine-titles.*weighting=gensim/);
  await openPets(app);
  await app.changeSetting("Stemming", "English");
  await app.open("matrix?weighting=gensim&matrix.show=weighted");
  for (const part of [
    "corpus=local-",
    "stemming=english",
    "weighting=gensim",
    "matrix.show=weighted",
  ])
    await expect(page).toHaveURL(new RegExp(part));
});

test("tabs that copy a corpus at once give distinct names, and it can be renamed", async ({
  app,
  page,
  context,
}) => {
  await openPets(app);
  await app.waitUntilSaved();
  // Without the broadcast, no tab sees another's copy, which simulates simultaneous writes.
  await context.addInitScript(() => (BroadcastChannel.prototype.postMessage = () => {}));
  const tabs = [
    new PersistenceApp(await context.newPage()),
    new PersistenceApp(await context.newPage()),
  ];
  for (const tab of tabs) {
    await tab.page.goto(page.url());
    await tab.waitUntilIdle();
  }
  for (const [index, tab] of tabs.entries()) {
    await tab.findField.fill(`tab ${index}`);
    await expect(tab.corpus).toHaveText(`pets.csv (${index + 2})`);
    await expect(tab.alert).toContainText(`saved as “pets.csv (${index + 2})”`);
    await tab.waitUntilSaved();
  }

  await app.reload();
  await app.chooseCorpus("Rename…");
  const name = page.getByRole("textbox", { name: "Name" });
  await name.fill("pets.csv (2)");
  await expect(page.getByRole("button", { name: "Rename", exact: true })).toBeDisabled();
  await name.fill("Animals");
  await name.press("Enter");
  await app.reload();
  expect(await app.getUserCorpusTitles()).toEqual(["Animals", "pets.csv (2)", "pets.csv (3)"]);
});

for (const isGranted of [false, true]) {
  test(`the project file is offered once, unless storage is persistent: ${isGranted}`, async ({
    app,
    page,
  }) => {
    await page.addInitScript((grant) => {
      navigator.storage.persist = navigator.storage.persisted = () => Promise.resolve(grant);
    }, isGranted);
    await openPets(app);
    const dismiss = app.main.getByRole("button", { name: "Do not show again" });
    for (const word of ["cats", "dogs", "mice", "cheese", "chase"]) await app.findField.fill(word);
    await expect(dismiss).toBeHidden();
    await app.goTo("Matrix");
    await expect(dismiss).toBeVisible({ visible: !isGranted });
    if (!isGranted) await dismiss.click();
    await app.reload();
    await app.goTo("Corpus");
    await expect(dismiss).toBeHidden();
  });
}
