import { measureMedian, openApp, timeInteraction, type BenchContext } from "./harness.ts";
import type { Measurement } from "./results.ts";

const WORDS = ["war", "peace", "tax", "school", "navy"];

/** Times adding an axis, from Enter until the summary, the figures and the table update. */
export async function benchPerspective(bench: BenchContext): Promise<Measurement[]> {
  const page = await openApp(bench, "perspective?corpus=state-of-the-union");
  const field = page.getByLabel("New axis");
  const measurements: Measurement[] = [];
  for (const pointKind of ["Terms", "Both"]) {
    await page.getByRole("radiogroup", { name: "Show" }).getByLabel(pointKind).check();
    const value = await measureMedian(WORDS, async (word) => {
      // Different words in each round, to avoid cached results.
      await timeInteraction(page, () =>
        field.fill(pointKind === "Terms" ? word : `${word} nation`),
      );
      return timeInteraction(page, () => field.press("Enter"));
    });
    const name = `State of the Union: a new axis, plotting ${pointKind.toLowerCase()}`;
    measurements.push({ name, value, unit: "ms", max: 100 });
    await page.getByRole("button", { name: "Suggest axes" }).click();
  }
  await page.close();
  return measurements;
}
