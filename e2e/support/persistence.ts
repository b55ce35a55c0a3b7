import { App } from "./app.ts";
import { test as base, expect } from "./fixtures.ts";

export const test = base.extend({ app: ({ page }, provide) => provide(new PersistenceApp(page)) });

export const PETS =
  "id,text,note\na,cats chase mice,old barn\nb,dogs chase cats,new yard\nc,mice eat cheese,old shed\n";

export async function openPets(app, content = PETS) {
  await app.open();
  await app.chooseFile("pets.csv", content);
  await expect(app.corpus).toHaveText("pets.csv");
  await app.waitUntilIdle();
}

/** The page object, extended for saving and sharing. */
export class PersistenceApp extends App {
  get k() {
    return this.page.getByRole("spinbutton", { name: "k", exact: true });
  }

  get findField() {
    return this.page.getByLabel("Find in the documents");
  }

  get documents() {
    return this.main.getByRole("region", { name: "Documents" });
  }

  get corpus() {
    return this.page.locator(".corpus-title");
  }

  get alert() {
    return this.page.getByRole("alert");
  }

  async waitUntilSaved() {
    await expect(this.page.locator(".saving-status")).toHaveText(/^Everything is saved/);
  }

  async reload() {
    await this.page.reload();
    await this.waitUntilIdle();
  }

  /** Records every text of the status element, starting with the next page load. */
  async recordStatuses() {
    await this.page.addInitScript(() => {
      const statuses = (globalThis.statuses = []);
      new MutationObserver(() =>
        statuses.push(document.querySelector('[role="status"]')?.textContent),
      ).observe(document, { subtree: true, characterData: true, childList: true });
    });
  }

  /** Whether a decomposition has run since the page load or the previous call. */
  hasDecomposed() {
    return this.page.evaluate(() => globalThis.statuses.splice(0).includes("Decomposing…"));
  }

  async select(term) {
    await this.inspector.getByRole("button", { name: term, exact: true }).click();
    await expect(this.inspector.getByRole("list", { name: "Nearest terms" })).toBeVisible();
  }

  async edit(documentId, text) {
    await this.documents.getByRole("button", { name: documentId, exact: true }).click();
    await this.inspector.getByRole("button", { name: "Edit", exact: true }).click();
    await this.inspector.getByLabel(`Text of ${documentId}`).fill(text);
    await this.inspector.getByRole("button", { name: "Done" }).click();
    await expect(this.documents).toContainText(text);
    await this.waitUntilIdle();
    await this.inspector.getByRole("button", { name: "Clear" }).click();
  }

  async openShare() {
    await this.page.getByRole("button", { name: "Share", exact: true }).click();
    return this.page.getByRole("dialog", { name: "Share" });
  }

  async getShareLink() {
    const link = await (await this.openShare()).getByLabel("Link to share").inputValue();
    await this.page.keyboard.press("Escape");
    return link;
  }

  async saveProject({ withTexts = true, fields = [] as string[] } = {}) {
    const dialog = await this.openShare();
    await dialog.getByLabel("Leave the texts out").setChecked(!withTexts);
    for (const field of fields) await dialog.getByLabel(`The field “${field}”`).check();
    const file = await this.captureDownload(() =>
      dialog.getByRole("button", { name: "Save the project file" }).click(),
    );
    await this.page.keyboard.press("Escape");
    return file;
  }

  async openSavedProjects() {
    await this.chooseCorpus("Saved work…");
    return this.page.getByRole("dialog", { name: "Saved work" });
  }

  /** Returns the titles under "Your corpora". */
  getUserCorpusTitles() {
    return this.page.locator(".corpus-menu .menu-item:not(:has(small))").allTextContents();
  }
}

/** Navigates to a blank page on the site's origin, where the app does not access IndexedDB. */
export async function leaveApp(page) {
  const blank = { contentType: "text/html", body: '<link rel="icon" href="data:,">' };
  await page.route("**/blank", (route) => route.fulfill(blank));
  await page.goto("blank");
}

/** Returns the whole database as JSON, with each blob in base64. */
export function dumpDatabase(page) {
  return page.evaluate(async () => {
    const awaitRequest = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await awaitRequest(indexedDB.open("lsa-explorer"));
    const stores = {};
    for (const name of database.objectStoreNames) {
      const store = database.transaction(name).objectStore(name);
      stores[name] = {
        indexes: [...store.indexNames],
        records: await awaitRequest(store.getAll()),
      };
      for (const { parts = {} } of stores[name].records) {
        for (const part in parts) parts[part] = (await parts[part].bytes()).toBase64();
      }
    }
    database.close();
    return { layout: database.version, stores };
  });
}

/** Replaces the database with `dump`, without running the app's code. */
export async function loadDatabase(page, dump) {
  await leaveApp(page);
  await page.evaluate(async ({ layout, stores }) => {
    const awaitRequest = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    await awaitRequest(indexedDB.deleteDatabase("lsa-explorer"));
    const openRequest = indexedDB.open("lsa-explorer", layout);
    openRequest.onupgradeneeded = () => {
      for (const [name, { indexes, records }] of Object.entries(stores)) {
        const store = openRequest.result.createObjectStore(name, { keyPath: "id" });
        for (const index of indexes) store.createIndex(index, index);
        for (const record of records) {
          const { parts = {} } = record;
          for (const part in parts) parts[part] = new Blob([Uint8Array.fromBase64(parts[part])]);
          store.put(record);
        }
      }
    };
    (await awaitRequest(openRequest)).close();
  }, dump);
}
