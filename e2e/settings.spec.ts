import { expect, test } from "./support/fixtures.ts";

const getChanged = (page) => page.getByRole("list", { name: "Changed from the defaults" });
const openSettings = (page) => page.getByRole("button", { name: "Settings" }).click();

test("a changed setting is named in every frame, and can be reset", async ({ app, page }) => {
  // The nine titles use raw counts, which is their own default.
  await app.open("compare?corpus=nine-titles");
  await expect(getChanged(page)).toBeHidden();
  await app.changeSetting("Length correction", "Centre");
  await app.changeSetting("Preset", "gensim weighting");
  await app.setK(4);
  const expected = [/^Weighting: gensim weighting/, /^Length correction: Centre/];
  await expect(getChanged(page).getByRole("listitem")).toHaveText(expected);
  await page.getByRole("button", { name: "Present" }).click();
  await expect(getChanged(page).getByRole("listitem")).toHaveText(expected);
  for (const name of ["Reset weighting", "Reset length correction", "Reset k to 2"]) {
    await page.getByRole("button", { name }).click();
  }
  await expect(getChanged(page)).toBeHidden();
  await expect(page).not.toHaveURL(/weighting|lengthRemedy|k=/);
});

test("an embedded page names its changed settings", async ({ app, page }) => {
  await app.open("compare?corpus=nine-titles&method=document&embed=1");
  await expect(page.getByRole("link", { name: "Open in LSA Explorer" })).toBeVisible();
  await expect(getChanged(page)).toContainText("Method: Document method");
});

test("typed settings apply on Enter, on closing the panel and on reload", async ({ app, page }) => {
  await app.open();
  await app.paste("e-mail cats\nmail cats dogs\ndogs mice\nmice birds fish");
  await expect(app.status).toContainText("4 documents");
  await app.changeSetting("Stop words", "None");
  await expect(app.status).toContainText("7 terms");
  const stopWords = page.getByLabel("Additional stop words");
  await openSettings(page);
  await stopWords.fill("e-mail");
  await expect(page.getByRole("list", { name: "What each entry removes" })).toHaveText(
    "e-mail removes “e” (1 time) and “mail” (2 times)",
  );
  await stopWords.press("Enter");
  await expect(app.status).toContainText("5 terms");
  await stopWords.fill("e-mail cats");
  await page.keyboard.press("Escape");
  await expect(app.status).toContainText("4 terms");

  for (const [label, value, expected] of [
    ["Additional stop words", "e-mail cats fish", "3 terms"],
    ["Maximum vocabulary size", "2", "2 terms"],
  ]) {
    await openSettings(page);
    await page.getByLabel(label).fill(value);
    await page.reload();
    await expect(app.status).toContainText(`4 documents · ${expected}`);
  }
});
