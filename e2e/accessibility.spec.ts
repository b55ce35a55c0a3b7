import { AxeBuilder } from "@axe-core/playwright";
import { createTopicCorpus } from "./support/corpora.ts";
import { expect, test } from "./support/fixtures.ts";

/** Runs axe's default rules on the current page, in the light and the dark theme. */
async function expectNoViolations(page, state) {
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    // Neither option disables a rule. They avoid a second page and the report of passing checks.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    const violations = (await axe.analyze()).violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    );
    expect.soft(violations, `${state}, ${colorScheme}`).toEqual([]);
  }
}

// Service worker installation would only slow these tests.
test.use({ serviceWorkers: "block" });

const getButton = (page, name) => page.getByRole("button", { name, exact: true });

test("axe finds no violations on any view, and every figure has a description and a data table", async ({
  app,
  page,
}) => {
  test.slow();
  await app.open();
  for (const title of await app.getViewTitles()) {
    await app.goTo(title);
    if (await page.locator(".mathematics").count()) {
      await page.locator(".mathematics > summary").click();
      await app.waitUntilIdle();
    }
    await expectNoViolations(page, title);
    const undescribed = await page.locator("main figure").evaluateAll((figures) =>
      figures
        .filter((figure) => {
          const description = figure.ariaDescribedByElements?.[0]?.textContent;
          return !/^[1-9].* rows?\b/.test(description) || !figure.querySelector("table tbody th");
        })
        .map((figure) => figure.ariaLabel),
    );
    expect.soft(undescribed, title).toEqual([]);
  }
});

test("axe finds no violations in the inspector, the menus or a definition", async ({
  app,
  page,
}) => {
  await app.open("search");
  await app.inspector.getByRole("button", { name: "system", exact: true }).click();
  await getButton(page, "Settings").click();
  await page.locator(".settings").getByLabel("Define stemming").click();
  await app.waitUntilIdle();
  await expectNoViolations(page, "A term, the settings and a definition");
  await getButton(page, "Settings").click();

  await getButton(app.inspector, "c4")
    .first()
    .click({ modifiers: ["Shift"] });
  await getButton(page, "Theme").click();
  await app.waitUntilIdle();
  await expectNoViolations(page, "Two items and the themes");

  await page.getByRole("button", { name: /^Corpus: / }).click();
  await expectNoViolations(page, "The corpora");
  await getButton(page, "Offline").click();
  await expectNoViolations(page, "Offline use");
});

test("axe finds no violations in the dialogs", async ({ app, page }) => {
  await app.open();
  await app.chooseFile("pets.csv", "id,text\na,cats chase mice\nb,dogs chase cats\nc,mice eat\nd,");
  await expect(app.status).toContainText(/^[34] documents/);
  const openers = {
    "Use your own text": () => getButton(page, "Use your own text").click(),
    Reading: () => getButton(page, "Change").click(),
    Export: () => getButton(page, "Export").click(),
    Share: async () => {
      await getButton(page, "Share").click();
      await page.getByLabel("HTML to embed").waitFor();
    },
    "Saved work": () => app.chooseCorpus("Saved work"),
  };
  for (const [name, open] of Object.entries(openers)) {
    await open();
    await expect(page.getByRole("dialog")).toBeVisible();
    await app.waitUntilIdle();
    await expectNoViolations(page, name);
    await getButton(page.getByRole("dialog"), "Close").click();
  }
});

test("axe finds no violations in a lesson, before and after a prediction", async ({
  app,
  page,
}) => {
  await page.goto("#/lessons?lesson=svd&step=2");
  const lesson = page.getByRole("region", { name: "Lesson", exact: true });
  await expect(app.main.getByRole("figure").first()).toBeVisible();
  await expect(page.getByRole("button", { name: /^Corpus: Nine titles/ })).toBeVisible();
  await expectNoViolations(page, "A question");
  await lesson.getByRole("button", { name: "Reveal" }).click();
  await app.waitUntilIdle();
  await expectNoViolations(page, "Its answer");
});

test("axe finds no violations when presenting, or on a phone", async ({ app, page }) => {
  await app.open("spectrum?present");
  await expectNoViolations(page, "Presenting");
  await page.keyboard.press("Escape");
  await page.setViewportSize({ width: 390, height: 844 });
  await app.goTo("Matrix");
  await page.locator(".mathematics > summary").click();
  await page.locator("math").first().waitFor();
  await expectNoViolations(page, "A phone");
});

test("the first Tab offers to skip to the view, and a new view takes the focus", async ({
  app,
  page,
}) => {
  await app.open();
  const heading = app.main.getByRole("heading", { level: 1 });
  await page.keyboard.press("Tab");
  const skip = page.getByRole("link", { name: "Skip to the view" });
  await expect(skip).toBeFocused();
  await expect(skip).toBeInViewport({ ratio: 1 });
  await page.keyboard.press("Enter");
  await expect(heading).toBeFocused();
  await expect(page).toHaveURL(/#\/corpus\?/);

  await page.getByRole("link", { name: "Matrix" }).press("Enter");
  await expect(heading).toHaveText("Matrix");
  await expect(heading).toBeFocused();
  const label = getButton(app.main.locator("svg"), "human").first();
  await label.press("Space");
  await expect(label).toHaveAttribute("aria-pressed", "true");
  await expect(app.inspector.getByRole("heading", { name: "human" })).toBeVisible();
});

test("a dialog restores the focus, whether it is cancelled or submitted", async ({ app, page }) => {
  await app.open();
  const opener = getButton(page, "Use your own text");
  await opener.press("Enter");
  await expect(page.getByLabel("Your text")).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(opener).toBeFocused();

  await page.keyboard.press("Enter");
  await page.getByLabel("Your text").fill("cats chase mice\ndogs chase cats\nmice eat cheese");
  await getButton(page, "Build the space").press("Enter");
  await expect(app.status).toContainText("3 documents");
  await expect(opener).toBeFocused();
});

test("Tab traverses the first screen, with a focus ring on every control", async ({
  app,
  page,
}) => {
  await app.open();
  const stops = [];
  do {
    await page.keyboard.press("Tab");
    stops.push(
      await page.evaluate(() => {
        const focused = document.activeElement;
        const outlined = focused.matches(".overlay-input") ? focused.parentElement : focused;
        const name = focused.ariaLabel ?? outlined.textContent;
        return { name, hasRing: getComputedStyle(outlined).outlineStyle !== "none" };
      }),
    );
  } while (stops.at(-1).name !== "time" && stops.length < 150);
  expect(stops.filter(({ hasRing }) => !hasRing)).toEqual([]);
  expect(stops.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["Open files", "Present", "Define stop word", "Edit m4", "time"]),
  );
});

test("a figure's numbers can be shown, and its description gives their range", async ({ app }) => {
  await app.open();
  const figure = app.getFigure("Words retained and dropped");
  await expect(figure).toHaveAccessibleDescription(
    /^3 rows: words runs from 17 \(stop words\) to 29 \(retained as terms\)/,
  );
  await figure.getByRole("button", { name: /^Save/ }).click();
  await getButton(figure, "Show the numbers").click();
  const row = figure.getByRole("row", { name: "retained as terms 29 12" });
  await row.scrollIntoViewIfNeeded();
  await expect(row).toBeInViewport({ ratio: 0.9 });
});

test("with reduced motion, the map shows a layout only once it has converged", async ({
  app,
  page,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await app.open("map");
  await app.upload(createTopicCorpus());
  await app.main.evaluate((main) => {
    const observedStates = (globalThis.whileLayingOut = new Set());
    new MutationObserver(() => {
      if (!main.querySelector('[aria-label="Computing the t-SNE embedding"]')) return;
      const hasAxes = main.querySelector(".scatter").textContent.includes("Dimension");
      observedStates.add(hasAxes ? "the earlier picture" : "a moving layout");
    }).observe(main, { subtree: true, childList: true, attributes: true });
  });
  await page.getByRole("radio", { name: "t-SNE" }).check();
  await expect(app.main.locator(".scatter")).not.toContainText("Dimension");
  await expect(page.getByLabel("Computing the t-SNE embedding")).toBeHidden();
  expect(await page.evaluate(() => [...globalThis.whileLayingOut])).toEqual([
    "the earlier picture",
  ]);
});
