import { expect, test } from "./support/fixtures.ts";

const getUndoBar = (page) => page.getByRole("group", { name: "Last change" });
const getButton = (page, name) => getUndoBar(page).getByRole("button", { name });

test("inputs and build config changes share one history, which survives a reload", async ({
  app,
  page,
}) => {
  await app.open("search");
  const query = page.getByLabel("Search by meaning");
  await query.fill("graph");
  await query.pressSequentially(" minors");
  await expect(getUndoBar(page)).toContainText("Search: typed in “Search by meaning”");
  await app.changeSetting("Stemming", "English");
  await query.fill("replacement");
  await app.goTo("Matrix");
  await page.reload();
  await app.waitUntilIdle();

  await getButton(page, "Undo").click();
  await expect(query).toHaveValue("graph minors");
  await expect(getUndoBar(page)).toContainText("Changed the stemming");
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  await expect(query).not.toHaveValue(/graph/);
  await expect(getButton(page, "Undo")).toBeDisabled();
  await getButton(page, "Redo").click();
  await expect(query).toHaveValue("graph minors");
});

test("a button's change is one step, and later highlights add none", async ({ app, page }) => {
  await app.open("perspective");
  await app.main.getByRole("button", { name: "Remove all" }).click();
  await app.goTo("Matrix");
  await app.main.locator("figure [tabindex='0']").first().click();
  for (const key of ["ArrowLeft", "ArrowUp"]) await page.keyboard.press(key);
  await expect(getUndoBar(page)).toContainText("Perspective: pressed “Remove all”");
  await getButton(page, "Undo").click();
  await expect(app.main.getByRole("button", { name: "Remove all" })).toBeEnabled();
  await expect(getButton(page, "Undo")).toBeDisabled();
});

test("Ctrl+Z while typing is the field's own, and erased text can be recovered", async ({
  app,
  page,
}) => {
  await app.open("search");
  await app.changeSetting("Stemming", "English");
  const query = page.getByLabel("Search by meaning");
  await query.fill("human computer");
  for (let count = 0; count < 14; count++) await query.press("Backspace");
  await query.press("Control+z");
  await expect(query).toHaveValue(/^h/);
  await expect(getButton(page, "Redo")).toBeDisabled();
  await getButton(page, "Undo").click();
  await expect(query).toHaveValue("human computer");
});
