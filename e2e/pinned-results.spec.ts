import { expect, test } from "./support/fixtures.ts";

// Pins the numbers of every view's figures, whatever their wording. The other specs check them
// against independent values. After an intended change, run with --update-snapshots.

async function readFigureNumbers(app) {
  const tables = await app.main.locator("figure table tbody").allInnerTexts();
  return tables.map((text) => (text.match(/−?\d+\.\d+/g) ?? []).slice(0, 24).join(" "));
}

for (const [corpus, selectedTitles] of [
  ["nine-titles"],
  ["cosmonauts"],
  ["general-english", ["Context", "Dialogue", "Synonyms", "Coherence", "Grading"]],
] as const) {
  test(`the figures of ${corpus} keep their numbers`, async ({ app }) => {
    await app.open(`corpus?corpus=${corpus}`);
    const numbersByView = {};
    for (const title of selectedTitles ?? (await app.getViewTitles())) {
      await app.goTo(title);
      numbersByView[title] = await readFigureNumbers(app);
    }
    expect(`${JSON.stringify(numbersByView, undefined, 2)}\n`).toMatchSnapshot(`${corpus}.json`);
  });
}
