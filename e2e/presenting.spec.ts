import { createServer } from "node:http";
import { App } from "./support/app.ts";
import { createTopicCorpus } from "./support/corpora.ts";
import { expect, test } from "./support/fixtures.ts";
import { dumpDatabase } from "./support/persistence.ts";

const getButton = (page, name) => page.getByRole("button", { name, exact: true });
const getHeight = async (locator) => (await locator.boundingBox()).height;

async function selectTheme(page, name) {
  await getButton(page, "Theme").click();
  await page.getByRole("radio", { name }).check();
  await page.keyboard.press("Escape");
}

test.use({ serviceWorkers: "block" });

test.describe("on a projector", () => {
  test.use({ viewport: { width: 1024, height: 768 } });

  test("the whole map is visible without scrolling", async ({ app, page }) => {
    await app.open("map?present");
    for (const [width, height] of [
      [1024, 768],
      [1920, 1080],
    ]) {
      await page.setViewportSize({ width, height });
      await expect(app.main.locator(".scatter")).toBeInViewport({ ratio: 0.99 });
    }
  });

  test("presenting enlarges words and marks, keeps k and the views available, and ends on Escape", async ({
    app,
    page,
  }) => {
    await app.open("map");
    const label = getButton(app.main.locator("svg"), "m3");
    const before = await getHeight(label);
    await getButton(page, "Present").click();
    await expect(page.getByRole("navigation")).toBeHidden();
    await expect(app.inspector).toBeHidden();
    expect(await getHeight(label)).toBeGreaterThan(1.2 * before);

    await page.getByLabel("View", { exact: true }).selectOption("Spectrum");
    await app.setK(3);
    await expect(app.summary).toContainText(/^3 dimensions/);
    await expect(page).toHaveURL(/#\/spectrum\?.*k=3.*&present$/);
    await page.reload();
    await expect(getButton(page, "Stop presenting")).toBeInViewport({ ratio: 1 });

    await page.getByRole("button", { name: /^Corpus: / }).click();
    await page.keyboard.press("Escape");
    await expect(page.locator(".corpus-menu")).toBeHidden();
    await expect(getButton(page, "Stop presenting")).toBeVisible();
    await page.keyboard.press("Escape");
    await expect(page.getByRole("navigation")).toBeVisible();
    await expect(page).not.toHaveURL(/present/);
  });

  test("Page Down scrolls from figure to figure, then opens the next view", async ({
    app,
    page,
  }) => {
    await app.open("perspective?present");
    const plot = app.main.locator(".scatter");
    await expect(plot).not.toBeInViewport({ ratio: 1 });
    await page.keyboard.press("PageDown");
    await expect(plot).toBeInViewport({ ratio: 1 });
    await page.keyboard.press("PageUp");
    await expect(app.summary).toBeInViewport({ ratio: 1 });
    await page.keyboard.press("PageUp");
    await expect(page.getByRole("main", { name: "Length effect" })).toBeVisible();
  });

  test("a click on an enlarged figure selects the item under the pointer", async ({
    app,
    page,
  }) => {
    await app.open("matrix?present");
    const figure = app.main.getByRole("figure").first();
    await figure.scrollIntoViewIfNeeded();
    const row = await getButton(figure, "system").boundingBox();
    const column = await getButton(figure, "c4").boundingBox();
    await page.mouse.click(column.x + column.width / 2, row.y + row.height / 2);
    await expect(app.inspector.getByRole("region", { name: "Cell" })).toContainText(/system.*c4/);

    await app.open("map?present");
    const plot = app.main.locator(".scatter-plot");
    await plot.scrollIntoViewIfNeeded();
    // c2 is the rightmost document mark.
    const squares = await plot
      .locator('[fill="var(--document)"]:not(text)')
      .evaluateAll((elements) =>
        elements.map((element) => element.getBoundingClientRect().toJSON()),
      );
    const { x, y, width, height } = squares.sort((a, b) => b.x - a.x)[0];
    await page.mouse.click(x + width / 2, y + height / 2);
    await expect(app.inspector.getByRole("heading", { name: "c2" })).toBeVisible();

    // Zoom is anchored at the pointer, so c2's selection ring must not move.
    const ring = plot.locator('circle[stroke-width="2"][fill="none"]');
    await app.waitUntilIdle();
    await ring.scrollIntoViewIfNeeded();
    const getCenter = (box) => [box.x + box.width / 2, box.y + box.height / 2];
    const before = getCenter(await ring.boundingBox());
    await page.mouse.move(...before);
    await page.mouse.wheel(0, -500);
    await expect(getButton(page, "Reset the zoom")).toBeEnabled();
    const after = getCenter(await ring.boundingBox());
    expect(Math.hypot(after[0] - before[0], after[1] - before[1])).toBeLessThan(3);
  });
});

test("a lesson covers nothing, on any screen and when presented", async ({ app, page }) => {
  const lesson = page.getByRole("region", { name: "Lesson", exact: true });
  for (const query of ["lesson=svd&step=1", "lesson=svd&step=1&present"]) {
    await app.open(`lessons?${query}`);
    for (const [width, height] of [
      [1440, 900],
      [1024, 768],
      [390, 844],
    ]) {
      await page.setViewportSize({ width, height });
      await expect(lesson).toBeInViewport({ ratio: 0.99 });
      await expect(app.main).toBeInViewport({ ratio: 0.99 });
      const [view, panel] = [await app.main.boundingBox(), await lesson.boundingBox()];
      const gap = Math.max(panel.x - view.x - view.width, panel.y - view.y - view.height);
      expect(gap).toBeGreaterThan(-1);
    }
  }
});

test("the selected theme survives a reload, and applies before the first render", async ({
  app,
  page,
}) => {
  await app.open();
  const root = page.locator("html");
  await selectTheme(page, "Dark");
  await expect(root).toHaveCSS("background-color", "rgb(22, 22, 21)");
  await page.addInitScript(() => {
    new MutationObserver(() => {
      if (document.querySelector("#root > *"))
        globalThis.firstTheme ??= getComputedStyle(document.documentElement).colorScheme;
    }).observe(document, { childList: true, subtree: true });
  });
  await page.reload();
  await app.waitUntilIdle();
  expect(await page.evaluate(() => globalThis.firstTheme)).toBe("dark");
  const snapshot = String(await app.saveFigure("Words retained and dropped", "SVG"));
  expect(snapshot).toContain('fill="#1f1f1d"');

  await selectTheme(page, "System");
  await expect(root).toHaveCSS("color-scheme", "light");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(root).toHaveCSS("color-scheme", "dark");
});

test("a canvas follows the theme, and stays sharp when it is enlarged", async ({ app, page }) => {
  await app.open("map");
  await app.upload(createTopicCorpus());
  const canvas = app.main.locator("canvas").first();
  const getBrightness = () =>
    canvas.evaluate((element) => {
      const { data } = element.getContext("2d").getImageData(0, 0, element.width, element.height);
      const offset =
        4 * data.filter((_, index) => index % 4 === 3).findIndex((alpha) => alpha > 100);
      return data[offset] + data[offset + 1] + data[offset + 2];
    });
  const onLight = await getBrightness();
  await selectTheme(page, "Dark");
  await expect.poll(getBrightness).toBeGreaterThan(onLight + 100);

  await getButton(page, "Present").click();
  await expect
    .poll(() => canvas.evaluate((element) => element.width / element.getBoundingClientRect().width))
    .toBeCloseTo(1, 2);
});

test.describe("in a course page", () => {
  const cleanups = [];
  test.afterEach(() => Promise.all(cleanups.splice(0).map((cleanup) => cleanup())));

  /**
   * Opens a cross-origin host page (localhost; the app is on 127.0.0.1) with an input above
   * `snippet`.
   */
  async function embedSnippet(browser, snippet, initScript = () => undefined) {
    const html = `<!doctype html><link rel="icon" href="data:,"><input autofocus>
      <div style="height: 600px"></div>${snippet}<div style="height: 2000px"></div>`;
    const server = createServer((_, response) =>
      response.setHeader("Content-Type", "text/html; charset=utf-8").end(html),
    );
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    const context = await browser.newContext();
    cleanups.push(() => context.close().then(() => server.close()));
    const errors = [];
    context.on("weberror", (error) => errors.push(error.error().message));
    await context.addInitScript(initScript);
    const host = await context.newPage();
    await host.goto(`http://localhost:${server.address().port}/`);
    const embedded = new App(host.frameLocator("iframe"));
    await embedded.waitUntilIdle();
    return { host, embedded, errors };
  }

  test("Share's snippet shows own text on another site, without scrolling or focusing it", async ({
    app,
    page,
    browser,
  }) => {
    await app.open("search");
    await app.paste("cats chase mice\ndogs chase cats\nmice eat cheese\ndogs eat bones");
    await expect(app.status).toContainText("4 documents");
    await app.waitUntilIdle();
    const summary = await app.summary.textContent();
    await getButton(page, "Share").click();
    const snippet = await page.getByLabel("HTML to embed").inputValue();

    const { host, embedded, errors } = await embedSnippet(browser, snippet);
    await expect(embedded.summary).toHaveText(summary);
    await expect(embedded.page.getByRole("navigation")).toHaveCount(0);
    await expect(host.locator("input")).toBeFocused();
    expect(await host.evaluate(() => scrollY)).toBe(0);

    await host.frames()[1].evaluate(() => location.reload());
    await expect(embedded.summary).toHaveText(summary);
    const [tab] = await Promise.all([
      host.context().waitForEvent("page"),
      embedded.page.getByRole("link", { name: "Open in LSA Explorer" }).click(),
    ]);
    await expect(new App(tab).summary).toHaveText(summary);
    await expect(tab.getByRole("navigation")).toBeVisible();
    expect(errors).toEqual([]);
  });

  test("it works where storage is blocked, and links to the full app with its state", async ({
    browser,
    baseURL,
  }) => {
    const snippet = `<iframe src="${baseURL}#/spectrum?corpus=cosmonauts&embed" width="900" height="600"></iframe>`;
    const { embedded, errors } = await embedSnippet(browser, snippet, () => {
      const throwSecurityError = () => {
        throw new DOMException("Access is denied.", "SecurityError");
      };
      for (const name of ["localStorage", "sessionStorage", "indexedDB"])
        Object.defineProperty(window, name, { get: throwSecurityError });
      // Firefox also throws here when storage is blocked.
      window.BroadcastChannel = new Proxy(BroadcastChannel, { construct: throwSecurityError });
    });
    await embedded.setK(3);
    await expect(embedded.summary).toContainText(/^3 dimensions/);
    await expect(embedded.page.getByRole("alert")).toHaveCount(0);
    await expect(embedded.page.getByRole("link", { name: /^Open in/ })).toHaveAttribute(
      "href",
      "#/spectrum?corpus=cosmonauts&k=3",
    );
    expect(errors).toEqual([]);
  });

  test("it neither shows nor alters saved work, even where it shares the store", async ({
    app,
    page,
    context,
  }) => {
    await app.open("spectrum");
    await app.setK(5);
    await expect(page).toHaveURL(/k=5/);
    await expect(page.locator(".saving-status")).toHaveText(/^Everything is saved/);
    const snapshot = async () => [
      (await dumpDatabase(page)).stores.works,
      await page.evaluate(() => JSON.stringify(localStorage)),
    ];
    const before = await snapshot();

    const embedded = new App(await context.newPage());
    await embedded.open("matrix?embed");
    await expect(embedded.page.getByRole("spinbutton", { name: "k" })).toHaveValue("2");
    await embedded.setK(4);
    await expect(embedded.page.getByRole("link", { name: /^Open in/ })).toHaveAttribute(
      "href",
      /k=4/,
    );
    await embedded.page.goto("about:blank");
    expect(await snapshot()).toEqual(before);
  });
});
