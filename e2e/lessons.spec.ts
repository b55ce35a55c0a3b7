import { AxeBuilder } from "@axe-core/playwright";
import { expect, test } from "@playwright/test";
import { lessons } from "../src/features/lessons/course/course.ts";
import { App } from "./support/app.ts";
import { createTopicCorpus } from "./support/corpora.ts";
import { computeCosine, createNineTitleOracle } from "./support/oracle.ts";

const oracle = createNineTitleOracle();
const formatValue = (value) => value.toFixed(2).replace("-", "−");
const formatLsaCosine = (query, id, k) =>
  formatValue(computeCosine(oracle.getTextVector(query, k), oracle.getDocumentVector(id, k)));

/** The expected final text of some steps. The literals were computed with NumPy and SciPy. */
const expected = {
  "matrix 3": ["Over 60%", "74% are empty"],
  "matrix 4": [`cosine of ${formatValue(3 / Math.sqrt(4 * 6))}`],
  "weighting 1": ["m1.", `m1 ${formatValue(1 / Math.sqrt(4 * 3))} and c1 0.00`],
  "weighting 3": [
    `gets ${formatValue(1 + ((2 / 7) * Math.log(2 / 7) + (5 / 7) * Math.log(1 / 7)) / Math.log(9))}`,
  ],
  "svd 2": [`We keep ${Math.round(100 * oracle.getRetainedFraction(2))}%`, "from 3.34 to 0.36"],
  "svd 3": [
    `It holds ${formatValue(oracle.reconstructMatrix(2).get(oracle.terms.indexOf("trees"), 8))}`,
  ],
  "svd 4": ["Over 0.7.", "It is 0.89"],
  "svd 5": ["Under 0.2.", "It is 0.00"],
  "searching 2": ["1.00 with c3, and −0.10 with m3"],
  "length 4": ["Over 0.4.", /It averages 0\.6[0-2]/],
  "limits 2": ["Over 0.9.", "It is 1.00"],
};

class LessonApp extends App {
  panel = this.page.getByRole("region", { name: "Lesson", exact: true });
  text = this.panel.locator(".lesson-text");
  targets = this.page.locator("[data-lesson-target]");

  getButton(name) {
    return this.panel.getByRole("button", { name, exact: true });
  }

  async openStep(id, step, flag = "") {
    await this.page.goto(`#/lessons?lesson=${id}&step=${step}${flag}`);
    await this.expectStep(id, step);
  }

  async expectStep(id, step) {
    const { title } = lessons.find((lesson) => lesson.id === id)!.steps[step - 1];
    await expect(this.panel.getByRole("heading")).toHaveText(title);
    await expect(this.text).toBeVisible({ timeout: 150_000 });
    await expect(this.page).toHaveURL(new RegExp(`lesson=${id}&step=${step}\\b`));
  }

  /** Asserts that every target exists, and that the first is in the viewport, outside the panel. */
  async expectScene({ highlights }) {
    await expect(this.targets).toHaveCount(highlights.length);
    const first = this.page.getByLabel(highlights[0], { exact: true }).and(this.targets);
    await expect(first).toBeInViewport({ ratio: 0.25 });
    const [main, panel] = await Promise.all([this.main.boundingBox(), this.panel.boundingBox()]);
    expect(Math.max(panel.x - main.x - main.width, panel.y - main.y - main.height)).toBeGreaterThan(
      -1,
    );
    await expect(this.text).not.toContainText(/[{}[\]*_]|NaN|undefined/);
  }
}

test("every step of every lesson finds its targets and fills in its numbers", async ({ page }) => {
  test.slow();
  const app = new LessonApp(page);
  await app.open("lessons");
  await expect(app.main.getByRole("heading", { level: 3 })).toHaveCount(lessons.length);
  await app.main.getByRole("link", { name: lessons[0].title }).click();

  const unchecked = new Set(Object.keys(expected));
  for (const { id, steps } of lessons) {
    for (const [index, { scene, question }] of steps.entries()) {
      const name = `${id} ${index + 1}`;
      await test.step(name, async () => {
        await app.expectStep(id, index + 1);
        await app.expectScene(scene);
        if (question) {
          await expect(app.summary).toBeHidden();
          await expect(app.panel.locator(".lesson-verdict")).toHaveCount(0);
          await page.keyboard.press("PageDown");
          await expect(app.panel.locator(".lesson-verdict")).toBeVisible();
          await app.expectScene({ ...scene, ...question.reveal });
        }
        for (const expectedText of expected[name] ?? [])
          await expect(app.text).toContainText(expectedText);
        unchecked.delete(name);
        await page.keyboard.press("ArrowRight");
      });
    }
  }
  expect([...unchecked]).toEqual([]);
  await app.getButton("Finish").click();
  await expect(app.main.getByRole("heading", { level: 1 })).toHaveText("Lessons");
  await expect(app.panel).toBeHidden();
});

test("a question hides its answer, and the answer follows k", async ({ page }) => {
  const app = new LessonApp(page);
  await app.openStep("searching", 1);
  await expect(app.main).not.toContainText("By LSA");
  await app.getButton("First or second").click();
  await expect(app.text).toContainText("First or second. You were right.");
  await expect(app.getButton("Next")).toBeFocused();

  await app.setK(5);
  await expect(app.text).toContainText("Third to fifth. You said “First or second”.");
  await expect(app.text).toContainText(`cosine of ${formatLsaCosine("human computer", "c3", 5)}`);
  await app.setK(9);
  await expect(app.text).toContainText("little more than keyword matching");
  await app.getButton("Reset the step").click();
  await expect(app.text).toContainText("With 2 dimensions");

  // If k is changed while a question is open, the answer uses that k.
  await app.openStep("svd", 2);
  await page.getByRole("slider", { name: "k, the dimensions kept" }).fill("1");
  await app.getButton("Reveal").click();
  await expect(app.text).toContainText(
    `We keep ${Math.round(100 * oracle.getRetainedFraction(1))}%`,
  );
});

test("keys, Back, reload and links move between steps, and fields keep their keys", async ({
  page,
}) => {
  const app = new LessonApp(page);
  await app.openStep("searching", 2);
  for (const field of [page.getByRole("searchbox"), page.getByRole("slider", { name: /^k/ })]) {
    await field.first().press("ArrowRight");
    await field.first().press("PageDown");
  }
  await expect(page.getByRole("slider", { name: /^k/ })).not.toHaveValue("3");
  await app.expectStep("searching", 2);

  await app.getButton("Show me: Terms and documents").click();
  await expect(app.getFigure("Terms and documents")).toBeFocused();
  await page.keyboard.press("ArrowRight");
  await app.expectStep("searching", 3);
  await page.keyboard.press("PageUp");
  await app.expectStep("searching", 2);
  await page.goBack();
  await app.expectStep("searching", 3);

  await app.goTo("Spectrum");
  await app.expectStep("searching", 3);
  await page.reload();
  await app.expectStep("searching", 3);
  await expect(app.targets).toHaveAttribute("aria-label", "Contribution by word pair");

  await page.goto("#/lessons?lesson=matrix&step=99");
  await app.expectStep("matrix", lessons[0].steps.length);
  await page.goto("#/lessons?lesson=astrology");
  await expect(app.main).toContainText("a lesson that LSA Explorer does not have");
  await expect(app.panel).toBeHidden();
});

/** Returns every project record in IndexedDB. */
function readStoredProjects(page) {
  return page.evaluate(
    () =>
      new Promise<{ id: string; work: unknown }[]>((resolve) => {
        const openRequest = indexedDB.open("lsa-explorer");
        openRequest.onsuccess = () => {
          const request = openRequest.result.transaction("works").objectStore("works").getAll();
          request.onsuccess = () => resolve(request.result.map(({ id, work }) => ({ id, work })));
        };
      }),
  );
}

for (const reloads of [false, true]) {
  test(`a lesson leaves the user's work on the same example untouched${reloads ? ", across a reload" : ""}`, async ({
    page,
  }) => {
    const app = new LessonApp(page);
    await app.open("corpus");
    await app.main.getByRole("button", { name: "m4", exact: true }).click();
    await app.inspector.getByRole("button", { name: /^Exclude/ }).click();
    await expect(app.status).toContainText("8 documents");
    await app.setK(4);
    await app.main.getByRole("button", { name: "c2", exact: true }).click();
    await app.goTo("Search");
    await page.getByLabel("Search by meaning").fill("my own trees");
    await expect
      .poll(async () => JSON.stringify(await readStoredProjects(page)))
      .toContain("my own trees");
    const before = await readStoredProjects(page);
    const url = page.url();

    await app.goTo("Lessons");
    await app.main.getByRole("link", { name: "Searching by meaning" }).click();
    await app.expectStep("searching", 1);
    await expect(app.status).toContainText("9 documents");
    await app.getButton("Reveal").click();
    await page.getByLabel("Search by meaning").fill("graph");
    await app.setK(7);
    await app.changeSetting("Preset", "Classic log-entropy");
    await page.getByRole("button", { name: /^Corpus:/ }).click();
    await expect(page.locator(".corpus-menu")).not.toContainText("lesson");
    await page.keyboard.press("Escape");
    if (reloads) await page.reload();
    await app.expectStep("searching", 1);
    await app.getButton("Leave the lesson").click();

    await expect(page.getByLabel("Search by meaning")).toHaveValue("my own trees");
    await expect(page).toHaveURL(url);
    await expect(app.status).toContainText("8 documents");
    await expect(app.inspector.getByRole("heading", { name: "c2" })).toBeVisible();
    expect(await readStoredProjects(page)).toEqual(before);
    await app.inspector.getByRole("button", { name: "Undo" }).click();
    await expect(page.getByLabel("Search by meaning")).not.toHaveValue("my own trees");
    await app.inspector.getByRole("button", { name: "Undo" }).click();
    await expect(app.status).toContainText("9 documents");
    await page.goBack();
    await app.expectStep("searching", 1);
  });
}

test("Back, or choosing a corpus, ends a lesson and shows the user's own", async ({ page }) => {
  const app = new LessonApp(page);
  await app.open("spectrum");
  await app.upload(createTopicCorpus({ documents: 40 }));
  await app.openStep("matrix", 1);
  await page.goBack();
  await expect(app.panel).toBeHidden();
  await expect(app.status).toContainText("40 documents");
  await expect(app.main.getByRole("heading", { level: 1 })).toHaveText("Spectrum");

  await page.goForward();
  await app.expectStep("matrix", 1);
  await app.chooseCorpus("corpus.jsonl");
  await expect(app.panel).toBeHidden();
  await expect(app.status).toContainText("40 documents");
  await page.goBack();
  await app.expectStep("matrix", 1);
});

const screens = [
  {
    name: "a phone, in the dark",
    viewport: { width: 390, height: 844 },
    colorScheme: "dark",
    flag: "",
  },
  {
    name: "a projector",
    viewport: { width: 1024, height: 768 },
    colorScheme: "light",
    flag: "&present",
  },
  {
    name: "an embedded page",
    viewport: { width: 800, height: 600 },
    colorScheme: "light",
    flag: "&embed",
  },
] as const;

for (const { name, viewport, colorScheme, flag } of screens) {
  test(`a step's link opens it on ${name}, and axe finds nothing in the panel`, async ({
    page,
  }) => {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    const app = new LessonApp(page);
    const { scene, question } = lessons[2].steps[2];
    await app.openStep("svd", 3, flag);
    await app.expectScene(scene);
    await app.getButton("Under 0.1").click();
    await expect(app.text).toContainText("You said");
    await app.expectScene({ ...scene, ...question!.reveal });
    const selectedCell = app.targets.locator('rect[stroke-width="2.5"]');
    await expect(selectedCell).toBeInViewport();
    const { violations } = await new AxeBuilder({ page }).include(".lesson-panel").analyze();
    expect(violations).toEqual([]);
    await app.getButton("Next").click();
    await expect(app.panel.getByRole("heading")).toHaveText("Two words that never co-occur");
  });
}
