import { createTopicCorpus } from "./support/corpora.ts";
import { expect } from "./support/fixtures.ts";
import { test } from "./support/persistence.ts";

test("a subset and the zoom survive an exclusion, a reload and a link", async ({ app, page }) => {
  const subset = app.inspector.getByRole("region", { name: "Selected subset" });
  const heading = subset.getByRole("heading", { level: 2 });
  const readDocumentCount = async () => Number.parseInt(await heading.textContent());
  const readMarkPositions = () =>
    app.main
      .getByRole("application")
      .locator('path[fill="var(--document)"]')
      .evaluateAll((marks) => marks.map((mark) => Math.round(mark.getCTM().e)));
  await app.open("map");
  await app.upload(createTopicCorpus({ documents: 60 }));
  await app.main.getByRole("radio", { name: "Documents" }).check();
  await app.main.getByRole("application").press("+");
  await page.keyboard.press("ArrowLeft");
  await app.main.getByRole("button", { name: "Select all in view" }).click();
  await app.main.getByRole("button", { name: "Reset the zoom" }).click();
  const memberCount = await readDocumentCount();
  expect(memberCount).toBeGreaterThan(2);

  await subset
    .getByRole("list", { name: "Documents in the subset" })
    .getByRole("button")
    .first()
    .click();
  await app.inspector.getByRole("button", { name: "Exclude this document" }).click();
  await expect(app.status).toContainText("59 documents");
  await expect(heading).toHaveText(`${memberCount - 1} documents`);

  await app.waitUntilIdle();
  const unzoomed = await readMarkPositions();
  await app.main.getByRole("application").press("+");
  await page.keyboard.press("ArrowRight");
  await expect(page).toHaveURL(/map\.zoom=/);
  const zoomed = await readMarkPositions();
  expect(zoomed).not.toEqual(unzoomed);
  await app.waitUntilSaved();
  await app.reload();
  await expect(heading).toHaveText(`${memberCount - 1} documents`);
  await expect.poll(readMarkPositions).toEqual(zoomed);

  const link = await app.getShareLink();
  await subset.getByRole("button", { name: "Exclude them" }).click();
  await expect(app.status).toContainText(`${60 - memberCount} documents`);
  await expect(subset).toBeHidden();
  await app.main.getByRole("button", { name: "Reset the zoom" }).click();

  await page.goto(link);
  await expect(heading).toHaveText(`${memberCount - 1} documents`);
  await expect.poll(readMarkPositions).toEqual(zoomed);
});

test("the text box and the axis boxes take @id, and report an unknown one", async ({
  app,
  page,
}) => {
  await app.open("map");
  await app.main.getByLabel("Find, or type a text").fill("@human");
  await expect(app.summary).toContainText("No such document: “human”.");
  await app.main.getByLabel("Find, or type a text").fill("@m1");
  await expect(app.summary).toContainText("is nearest to m2");

  await app.main.getByRole("radio", { name: "Custom axes" }).check();
  await app.main.getByRole("combobox", { name: "X axis" }).fill("@m4");
  await page.keyboard.press("Enter");
  await expect(app.getFigure("Terms and documents")).toContainText("Cosine with m4");
  await app.main.getByRole("combobox", { name: "Y axis" }).fill("@human");
  await page.keyboard.press("Enter");
  await expect(app.main.getByRole("alert")).toContainText("No such document: “human”.");
});
