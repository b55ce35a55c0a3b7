import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "./support/fixtures.ts";

const screens = [
  { width: 1440, height: 900 },
  { width: 1366, height: 768 },
  { width: 1024, height: 768 },
  { width: 390, height: 844 },
];

test("the nine titles and the three start links are in the viewport at every screen size", async ({
  app,
  page,
}) => {
  await page.goto("");
  await app.waitUntilIdle();
  await expect(app.status).toHaveText("9 documents · 12 terms · 9 dimensions");
  await expect(page.getByRole("main", { name: "Corpus" })).toBeVisible();
  const titles = page.getByRole("region", { name: "Documents" }).getByRole("listitem");
  await expect(titles).toHaveCount(9);
  const entryPoints = page.getByRole("region", { name: "Where to start" }).locator(".start-link");
  await expect(entryPoints).toHaveCount(3);
  const links = page.getByRole("navigation").getByRole("link");
  for (const screen of screens) {
    await page.setViewportSize(screen);
    const expected = [titles.last(), entryPoints.last(), page.getByLabel("Open files")];
    if (screen.width > 760) expected.push(links.first(), links.last());
    for (const candidate of expected) await expect(candidate).toBeInViewport({ ratio: 0.99 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(screen.width);
  }
});

test("each start link opens its target", async ({ app, page }) => {
  await app.open();
  await page.getByRole("main").getByRole("button", { name: "Use your own text" }).click();
  await expect(page.getByRole("dialog", { name: "Use your own text" })).toBeVisible();
  await page.keyboard.press("Escape");

  await page.getByRole("link", { name: "Take the lessons" }).click();
  await expect(page.getByRole("main", { name: "Lessons" })).toBeVisible();
  await page.goBack();

  await page.getByRole("link", { name: "See the length effect" }).click();
  await expect(page.getByRole("main", { name: "Length effect" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Corpus: State of the Union" })).toBeVisible({
    timeout: 150_000,
  });
  await expect(app.summary).toContainText("more similar as they get longer");
});

test("a glossary term is defined on hover and on focus, and Escape closes only the definition", async ({
  app,
  page,
}) => {
  await app.open();
  const tooltip = page.getByRole("tooltip");
  // Hover over the text itself, to check that the overlay is aligned with it.
  const textBox = await app.summary.evaluate((summary) => {
    const node = [...summary.childNodes].find((candidate) =>
      candidate.data?.includes("stop words"),
    );
    const range = new Range();
    range.setStart(node, node.data.indexOf("stop words"));
    range.setEnd(node, range.startOffset + 4);
    return range.getBoundingClientRect().toJSON();
  });
  await page.mouse.move(textBox.x + textBox.width / 2, textBox.y + textBox.height / 2);
  await expect(tooltip).toContainText("A word such as “the” or “of”");
  await page.mouse.move(0, 0);
  await expect(tooltip).toBeHidden();

  await page.getByRole("button", { name: "Settings" }).click();
  const trigger = page.locator(".settings").getByLabel("Define global weight");
  await trigger.focus();
  await expect(trigger).toHaveAccessibleDescription(/One factor for each term/);
  await page.keyboard.press("Escape");
  await expect(tooltip).toBeHidden();
  await expect(trigger).toBeFocused();
});

test("the user's own words are never matched as glossary terms", async ({ app, page }) => {
  await app.open();
  await app.upload([
    { id: "polysemy", text: "synonymy stemming percentile" },
    { id: "correlation", text: "synonymy recall precision" },
    { id: "projection", text: "cluster recall stemming" },
  ]);
  await app.goTo("Map");
  await expect(app.summary).toContainText(/polysemy|correlation|projection|synonymy|recall/);
  await expect(app.summary.getByLabel("Define dimension")).toBeVisible();
  const userWordPattern = /Define (polys|correl|proj|synon|stem|percent|recall|precision|cluster)/;
  await expect(page.getByRole("main").getByLabel(userWordPattern)).toHaveCount(0);
});

test.describe("on a phone", () => {
  test.use({ viewport: screens.at(-1), hasTouch: true });

  test("a tap opens a definition within the screen, and a tap elsewhere closes it", async ({
    app,
    page,
  }) => {
    await app.open();
    await app.summary.getByLabel("Define term").tap();
    await expect(page.getByRole("tooltip")).toContainText("A word that is counted");
    await expect(page.getByRole("tooltip")).toBeInViewport({ ratio: 1 });
    await page.getByRole("heading", { name: "Documents" }).tap();
    await expect(page.getByRole("tooltip")).toBeHidden();
  });
});

test.describe("before anything is stored for offline use", () => {
  test.use({ serviceWorkers: "block" });

  test("the first screen needs under 300 KB of script, and no large example or parser", async ({
    app,
    context,
  }) => {
    const paths = new Set<string>();
    context.on("request", (request) => paths.add(new URL(request.url()).pathname));
    await app.open();
    // The prefetch chunk loads once the page is idle, and counts towards the budget.
    await expect.poll(() => [...paths].join()).toContain("prefetch");
    await app.page.waitForLoadState("networkidle");

    const readAsset = (path) => readFileSync(`dist${path}`);
    const code = [...paths].filter((path) => /\.(m?js|wasm)$/.test(path));
    expect(code.join()).toContain("engine.worker");
    const bytes = code.reduce((sum, path) => sum + gzipSync(readAsset(path)).length, 0);
    test.info().annotations.push({ type: "gzipped bytes", description: String(bytes) });
    expect(bytes).toBeLessThan(300_000);

    expect([...paths].join()).not.toContain("examples/");
    // Each parser is identified by a unique string, which must occur in the build.
    const signatures = {
      CSV: "UndetectableDelimiter",
      Excel: "xl/workbook.xml",
      HTML: "baseElements",
      Markdown: "markedjs",
      PDF: "startxref",
      Word: "w:footnoteReference",
    };
    const findParsers = (files) => {
      const scripts = files.map(readAsset);
      return Object.keys(signatures).filter((name) =>
        scripts.some((candidate) => candidate.includes(signatures[name])),
      );
    };
    const assetPaths = readdirSync("dist/assets").map((name) => `/assets/${name}`);
    expect(findParsers(assetPaths)).toEqual(Object.keys(signatures));
    expect(findParsers(code)).toEqual([]);
  });
});
