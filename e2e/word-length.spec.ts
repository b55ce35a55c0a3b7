import { buildSpace } from "../src/engine/space/build-space.ts";
import { writeProject } from "../src/formats/project/space-file.ts";
import { expect, test } from "./support/fixtures.ts";

test("a saved term of 10 MB is dropped with its reason, and never reaches the page", async ({
  app,
  page,
}) => {
  // Format version 1 had no length limit: rename a term to what it could store.
  const longWord = "z".repeat(1e7);
  const space = await buildSpace(["zzz", "cats dogs", "dogs mice"]);
  const { documents, tokens, counts } = space.model;
  documents[0].text = longWord;
  for (const words of [tokens.words, counts.vocabulary.forms, counts.vocabulary.keys]) {
    words[words.indexOf("zzz")] = longWord;
  }
  await app.open();
  await app.chooseFile("long.lsa", await writeProject(space));
  await expect(app.status).toContainText("3 documents · 3 terms");
  await expect(app.main).toContainText("it was built again from its documents");
  await expect(app.summary).toContainText("It drops words longer than 100 characters.");
  await app.main.getByRole("button", { name: "1", exact: true }).click();
  await expect(app.inspector).toContainText("9,998,900 characters not shown");
  expect(await page.evaluate(() => document.body.innerHTML.length)).toBeLessThan(100_000);
});
