import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { By } from "selenium-webdriver";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { createTopicCorpus } from "../support/corpora.ts";
import { launchFirefox, launchWebKit } from "./browsers.ts";
import { startSiteServer } from "./site-server.ts";
import { SmokeApp } from "./smoke-app.ts";

/** With over 1,500 terms and 300 dimensions, it exceeds the solver's threshold for threads. */
const DOCUMENT_COUNT = 900;
const CORPUS = createTopicCorpus({ documents: DOCUMENT_COUNT, wordsPerTopic: 1000 })
  .map((record) => JSON.stringify(record))
  .join("\n");
const SAVED = { savingStatus: expect.stringMatching(/^Everything is saved/) };

/** Starts a browser for the enclosing suite. Each `openSite` has a new origin and an empty store. */
function setUpBrowser(name, launch) {
  const hosts = [];
  let directory, browser, app;
  beforeAll(async () => {
    directory = mkdtempSync(join(tmpdir(), "lsa-smoke-"));
    browser = await launch(directory);
    await browser.driver.manage().window().setRect({ width: 1440, height: 1000 });
    app = new SmokeApp(browser.driver, name, directory);
  });
  afterAll(async () => {
    await browser?.close();
    for (const host of hosts) await host.stop();
    rmSync(directory, { recursive: true, maxRetries: 5 });
  });
  return async function openSite({ isIsolated = true, fragment = "" } = {}) {
    const host = await startSiteServer({ isIsolated });
    hosts.push(host);
    await app.open(`${host.origin}/${fragment}`);
    await app.waitForSpace(9);
    expect(await app.driver.executeScript("return crossOriginIsolated")).toBe(isIsolated);
    return app;
  };
}

async function buildCorpus(app, { threadCount }) {
  await app.upload("topics.jsonl", CORPUS);
  await app.waitForSpace(DOCUMENT_COUNT);
  await app.waitForState({ threadCount });
}

describe.each([
  { name: "WebKit", launch: launchWebKit, isolatedThreadCount: 0 },
  { name: "Firefox", launch: launchFirefox, isolatedThreadCount: 1 },
])("$name", ({ name, launch, isolatedThreadCount }) => {
  const openSite = setUpBrowser(name, launch);

  test("the first screen and every view render the nine titles", async () => {
    const app = await openSite();
    await app.waitForState({ status: expect.stringMatching(/^9 documents · 12 terms/), ...SAVED });
    await app.visitEveryView("small");
  });

  test("pasted text is built and survives a reload", async () => {
    const app = await openSite();
    await app.clickButton("Use your own text");
    await app.paste(By.css("dialog textarea"), "cats chase mice\ndogs chase cats\nmice fear dogs");
    await app.clickButton("Build the space");
    await app.waitForSpace(3);
    await app.waitForState(SAVED);
    await app.driver.navigate().refresh();
    await app.waitForSpace(3);
  });

  test(`an isolated page builds an upload with ${isolatedThreadCount} extra threads, and every view renders it`, async () => {
    const app = await openSite();
    await buildCorpus(app, { threadCount: isolatedThreadCount });
    await app.visitEveryView("large");
  });

  test("a page that is not isolated builds without threads, and the space survives a reload and a project file", async () => {
    const app = await openSite({ isIsolated: false });
    await buildCorpus(app, { threadCount: 0 });
    await app.waitForState(SAVED);
    const { status } = await app.getState();
    await app.driver.navigate().refresh();
    await app.waitForState({ status, isBusy: false });

    await app.clickButton("Share");
    await app.clickButton("Save the project file");
    const project = await app.readDownload();
    await openSite();
    await app.upload("topics.lsa", project);
    await app.waitForState({ status, isBusy: false, ...SAVED });
  });

  test("a presented view fills the window, and its figure fills its card", async () => {
    const app = await openSite({ fragment: "#/map?present" });
    await app.saveScreenshot("presented");
    const fractions = await app.driver.executeScript(() => {
      const frame = document.querySelector(".frame");
      const figure = document.querySelector("main figure");
      const widths = [...figure.querySelectorAll("svg")].map((svg) => svg.width.baseVal.value);
      return {
        height: frame.offsetHeight / frame.offsetWidth / (innerHeight / innerWidth),
        width: Math.max(...widths) / figure.clientWidth,
      };
    });
    expect(fractions.height).toBeCloseTo(1, 1);
    expect(fractions.width).toBeGreaterThan(0.85);
  });
});

describe("WebKit with SharedArrayBuffer", () => {
  const openSite = setUpBrowser("WebKit", (directory) =>
    launchWebKit(directory, { JSC_useSharedArrayBuffer: "1" }),
  );

  test("an isolated page builds an upload with 1 extra thread", async () => {
    await buildCorpus(await openSite(), { threadCount: 1 });
  });
});
