import { test as base, expect, type Route } from "@playwright/test";
import { readdirSync, writeFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { makeDocx, makePdf, makeXlsx, makeZip } from "../src/formats/testing/make-files.ts";
import { siteHeaders } from "../src/hosting/headers.ts";
import { createTopicCorpus } from "./support/corpora.ts";
import { collectFaults } from "./support/fixtures.ts";
import { PersistenceApp, PETS } from "./support/persistence.ts";
import { StaticHost } from "./support/static-host.ts";

const SITE = "course/lsa";

class OfflineApp extends PersistenceApp {
  get panel() {
    return this.page.getByRole("region", { name: "Offline use" });
  }

  get updateNotice() {
    return this.alert.filter({ hasText: "A new version" });
  }

  async visit(url = "") {
    await this.page.goto(url);
    await this.waitUntilIdle();
    await this.page.waitForFunction(
      () => navigator.serviceWorker.controller?.scriptURL.startsWith(new URL(".", location).href),
      undefined,
      { timeout: 150_000 },
    );
  }

  async openPanel() {
    await this.page.getByRole("button", { name: "Offline" }).click();
    await expect(this.panel).toContainText("works without a network");
  }

  /** Simulates returning to the tab, which triggers an update check. */
  async checkForUpdate() {
    await this.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  }

  /** Returns the cached URLs by cache name. */
  listCaches() {
    return this.page.evaluate(async () => {
      const urlsByCache = {};
      for (const name of await caches.keys()) {
        urlsByCache[name] = (await (await caches.open(name)).keys()).map(({ url }) => url);
      }
      return urlsByCache;
    });
  }
}

const test = base.extend<{ host: StaticHost; app: OfflineApp }>({
  serviceWorkers: "allow",
  // oxlint-disable-next-line no-empty-pattern
  host: async ({}, provide) => {
    const host = new StaticHost(await mkdtemp(join(tmpdir(), "lsa-host-")));
    host.publish(SITE);
    await host.start();
    await provide(host);
    await host.stop();
    await rm(host.directory, { recursive: true });
  },
  baseURL: ({ host }, provide) => provide(`${host.origin}/${SITE}/`),
  app: ({ page }, provide) => provide(new OfflineApp(page)),
});

/** Padded, so that it counts as large. */
const createExample = (passages) =>
  JSON.stringify([{ name: "chapter", metadata: {}, text: passages }]).padEnd(1_000_000);

const listExamples = (urls) =>
  urls.flatMap((url) => /\/examples\/([^?]*)/.exec(url)?.[1] ?? []).sort();

test("after one visit to a sub-path, every view and reader works with the server stopped", async ({
  app,
  page,
  context,
  host,
}) => {
  const errors = collectFaults(context, host.origin);
  await app.visit();
  expect(listExamples(host.requests)).not.toContain("moby-dick.json");
  await host.stop();

  // This page and its worker started before the service worker.
  await app.goTo("Decomposition");
  await app.main.getByText("The mathematics").click();
  await expect(app.main.locator("math").first()).toBeVisible();
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);

  await app.reload();
  for (const scope of [page, page.workers()[0]]) {
    expect(await scope.evaluate(() => crossOriginIsolated)).toBe(true);
  }
  for (const title of await app.getViewTitles()) await app.goTo(title);

  await app.goTo("Corpus");
  const files = {
    "a.docx": makeDocx(["The whale swims in the cold sea."]),
    "b.pdf": makePdf([["Ships sail on the cold sea."]]),
    "c.md": "Wheat grows in the **field**.",
    "d.html": "<p>The farmer ploughs the field.</p>",
  };
  await app.chooseFile("mixed.zip", makeZip(files));
  await expect(app.status).toContainText(/^4 documents/);
  // Large enough that the reader unzips it in a nested worker.
  const rows = createTopicCorpus().map(({ text }) => [`${text} `.repeat(400)]);
  await app.chooseFile("large.xlsx", makeXlsx({ talks: [["text"], ...rows] }));
  await expect(app.status).toContainText(new RegExp(`^${rows.length} documents`));
  expect(errors.filter((error) => !/fetching the script|ERR_CONNECTION/.test(error))).toEqual([]);

  await app.chooseCorpus("Moby-Dick");
  await expect(app.alert).toContainText("is not saved for offline use");
});

test("the service worker is not registered until the first screen has rendered", async ({
  page,
  host,
}) => {
  const viewRequest = Promise.withResolvers<Route>();
  await page.route("**/corpus-view-*.js", viewRequest.resolve, { times: 1 });
  await page.addInitScript(() => {
    const register = navigator.serviceWorker.register.bind(navigator.serviceWorker);
    navigator.serviceWorker.register = (...args) => {
      globalThis.isRegistered = true;
      return register(...args);
    };
  });
  await page.clock.install();
  await page.goto("", { waitUntil: "domcontentloaded" });
  const route = await viewRequest.promise;

  await page.clock.runFor(30_000);
  // The app calls `getRegistration` before `register`, so this call resolves after both.
  await page.evaluate(() => navigator.serviceWorker.getRegistration());
  expect(await page.evaluate(() => globalThis.isRegistered)).toBeUndefined();

  await route.continue();
  await expect
    .poll(() => host.requests, { timeout: 30_000 })
    .toContain(`/${SITE}/service-worker.js`);
});

test("an example that the first visit opens works offline", async ({ app, host }) => {
  await app.visit("#/map?corpus=moby-dick");
  await app.openPanel();
  await host.stop();
  await app.reload();
  await expect(app.status).toContainText(/^1,\d{3} documents/);
});

test("one action saves the examples, and they outlast an update", async ({ app, host }) => {
  await app.visit();
  await app.openPanel();
  const listCachedExamples = async () => listExamples(Object.values(await app.listCaches()).flat());
  const small = await listCachedExamples();
  const save = app.panel.getByRole("button", { name: /^Save the examples \([\d.]+ MB\)$/ });

  host.intercept = ({ url }, response) => url.endsWith("moby-dick.json") && response.end("<html>");
  await save.click();
  await expect(app.panel).toContainText("examples/moby-dick.json does not match its checksum");

  host.intercept = ({ url }, response) => url.endsWith("moby-dick.json") && response.write("[");
  await save.click();
  await expect(app.panel.getByRole("progressbar")).toBeVisible();
  await app.panel.getByRole("button", { name: "Stop" }).click();
  await expect(app.panel).toContainText("The rest needs the network.");

  host.intercept = undefined;
  await save.click();
  await expect(app.panel).toContainText("The large examples are saved too");
  expect(await listCachedExamples()).toEqual(readdirSync("public/examples").sort());

  const changed = createExample(["cats chase mice", "dogs chase cats", "mice eat cheese"]);
  await host.deploy(SITE, {
    examples: { "state-of-the-union.json": changed, "new.json": changed },
  });
  host.requests = [];
  await app.reload();
  await expect.poll(listCachedExamples).toContain("new.json");
  await app.openPanel();
  await expect(app.panel).toContainText("The large examples are saved too");
  expect(listExamples(host.requests)).toEqual(["new.json", "state-of-the-union.json"]);

  await host.stop();
  await app.reload();
  await app.chooseCorpus("State of the Union");
  await expect(app.status).toContainText(/^3 documents/);
  await app.chooseCorpus("Moby-Dick");
  await expect(app.status).toContainText(/^1,\d{3} documents/);

  await app.openPanel();
  await app.panel.getByRole("button", { name: "Remove the examples" }).click();
  await expect(app.panel).toContainText("The large examples are not saved");
  expect(await listCachedExamples()).toEqual(small);
});

test("an update reloads no tab, and each tab keeps its own version until it takes the new", async ({
  app,
  context,
  host,
}) => {
  const errors = collectFaults(context, host.origin);
  const other = new OfflineApp(await context.newPage());
  const getScriptUrl = ({ page }) => page.locator("script[src]").getAttribute("src");
  for (const tab of [app, other]) {
    await tab.visit();
    await tab.page.evaluate(() => (globalThis.isSamePage = true));
  }
  const oldScript = new URL(await getScriptUrl(app), app.page.url()).href;
  await app.chooseFile("pets.csv", PETS);
  await expect(app.corpus).toHaveText("pets.csv");
  await expect(app.updateNotice).toBeHidden();

  await host.deploy(SITE);
  await app.checkForUpdate();
  for (const tab of [app, other]) await expect(tab.updateNotice).toBeVisible();
  await app.goTo("Spectrum");
  expect(await app.page.evaluate(() => globalThis.isSamePage)).toBe(true);

  await app.updateNotice.getByRole("button", { name: "Reload to use it" }).click();
  await expect.poll(() => getScriptUrl(app)).toContain("-next.js");
  await app.waitUntilIdle();
  await expect(app.corpus).toHaveText("pets.csv");
  await app.openPanel();
  await expect(app.updateNotice).toBeHidden();

  await other.updateNotice.getByRole("button", { name: "Later" }).click();
  await other.goTo("Search");
  await expect(other.updateNotice).toBeHidden();
  expect(await other.page.evaluate(() => globalThis.isSamePage)).toBe(true);

  const listCachedUrls = async () => Object.values<string[]>(await app.listCaches()).flat();
  expect(await listCachedUrls()).toContain(oldScript);
  await other.page.close();
  await expect.poll(() => app.checkForUpdate().then(listCachedUrls)).not.toContain(oldScript);
  expect(errors).toEqual([]);
});

test("a reload gets the newest version, or the saved one from a host that hangs or fails", async ({
  app,
  page,
  host,
}) => {
  await app.visit();
  await host.deploy(SITE);
  await app.reload();
  await expect(page.locator("script[src]")).toHaveAttribute("src", /-next\.js$/);
  await app.openPanel();
  await expect(app.updateNotice).toBeHidden();

  for (const intercept of [(_, response) => response.writeHead(503).end(), () => true]) {
    host.intercept = intercept;
    await app.reload();
    await expect(page.locator("script[src]")).toHaveAttribute("src", /-next\.js$/);
  }
});

test("a copy leaves other caches and other pages of its host alone", async ({
  app,
  page,
  host,
}) => {
  test.slow(true, "It saves the app four times.");
  const inner = `${SITE}/last-year`;
  host.publish(inner);
  writeFileSync(join(host.directory, SITE, "notes.html"), "<h1>Notes</h1>");
  await app.visit();
  await page.evaluate(async () => (await caches.open("another app")).put("x", new Response()));
  await app.visit("last-year/");
  await app.openPanel();
  const before = await app.listCaches();
  const outerCache = `lsa-explorer app ${host.origin}/${SITE}/`;

  await host.deploy(SITE);
  await app.visit();
  const oldScript = before[outerCache].find((url) => url.endsWith(".js"));
  await expect.poll(async () => (await app.listCaches())[outerCache]).not.toContain(oldScript);
  delete before[outerCache];
  expect(await app.listCaches()).toMatchObject(before);
  await page.goto("notes.html");
  await expect(page.getByRole("heading")).toHaveText("Notes");
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);

  // Some apps clear every cache of their host.
  await page.evaluate((name) => caches.delete(name), outerCache);
  await app.visit();
  await app.openPanel();
  await host.stop();
  await app.reload();
  await app.visit("last-year/");
});

test("on a host with no headers, the policy holds in the page at once and in workers from the second visit", async ({
  app,
  page,
  host,
}) => {
  // The same server under another host name is a different origin.
  const crossOriginUrl = `http://localhost:${host.port}/elsewhere`;
  const tryFetch = (url) => fetch(url, { mode: "no-cors" }).catch(() => undefined);
  await app.visit();
  await page.evaluate(tryFetch, crossOriginUrl);
  expect(host.requests).not.toContain("/elsewhere");
  await page.workers()[0].evaluate(tryFetch, crossOriginUrl);
  expect(host.requests).toContain("/elsewhere");

  host.requests = [];
  await app.reload();
  await page.workers()[0].evaluate(tryFetch, crossOriginUrl);
  expect(host.requests).not.toContain("/elsewhere");
});

test("another site can embed a view, from a host that sends the headers", async ({
  page,
  host,
  baseURL,
}) => {
  host.intercept = ({ url }, response) => {
    if (url === "/") return response.end(`<!doctype html><iframe src="${baseURL}#/spectrum">`);
    return void response.setHeaders(new Map(Object.entries(siteHeaders)));
  };
  await page.goto(`http://localhost:${host.port}/`);
  await expect(page.frameLocator("iframe").locator(".finding")).not.toBeEmpty();
});
