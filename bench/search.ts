import type { Locator } from "@playwright/test";
import { measureMedian, openApp, timeInteraction, timeFills, timeClick } from "./harness.ts";
import type { BenchContext } from "./harness.ts";
import { toTiming, type Measurement } from "./results.ts";

const QUERIES = ["river", "river bank", "money", "sailing ship", "mother", "eye lens", "violin"];

export async function benchSearch(bench: BenchContext): Promise<Measurement[]> {
  const page = await openApp(bench, "search?corpus=general-english");
  const field = page.getByLabel("Search by meaning");
  const documents = await timeFills(field, QUERIES);
  const timeSelection = (chips: Locator): Promise<number> =>
    measureMedian([0, 1, 2, 3, 4], (index) => timeClick(chips.nth(index)));
  const term = await timeSelection(page.locator(".search-suggestions .chip"));
  const document = await timeSelection(page.locator(".search-hits .chip"));
  await timeInteraction(page, () =>
    page.getByRole("radio", { name: "Terms", exact: true }).check(),
  );
  const terms = await timeFills(field, QUERIES);
  await page.close();
  return Object.entries({
    "a search by both methods, with z": documents,
    "nearest terms, with z": terms,
    "a term and its neighbours in the inspector": term,
    "a document and its neighbours in the inspector": document,
  }).map(([name, value]) => toTiming(`General English: ${name}`, value, 50));
}
