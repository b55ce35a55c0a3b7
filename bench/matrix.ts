import {
  measureMedian,
  openApp,
  timeInteraction,
  timeKChanges,
  timeClick,
  getViewLink,
  type BenchContext,
} from "./harness.ts";
import { toTiming, type Measurement } from "./results.ts";

const KS = [20, 80, 150, 220, 290];
const WORDS = ["violin", "glacier", "tax", "school", "navy"];

/** The Matrix and Decomposition views on the largest example. */
export async function benchMatrix(bench: BenchContext): Promise<Measurement[]> {
  const page = await openApp(bench, "spectrum?corpus=general-english");
  const measurements: Measurement[] = [];
  const addMeasurement = (name: string, value: number): void =>
    void measurements.push(toTiming(`General English: ${name}`, value));

  for (const [view, label] of [
    ["Matrix", "Find a term or document"],
    ["Decomposition", "Second row"],
  ]) {
    const link = getViewLink(page, view);
    addMeasurement(`open ${view}`, await timeClick(link));
    addMeasurement(`move k in ${view}`, await timeKChanges(page, KS));
    const field = page.getByLabel(label);
    const timeTermSearch = (word: string): Promise<number> =>
      timeInteraction(page, () => field.fill(word).then(() => field.press("Enter")));
    addMeasurement(`bring a term into ${view}`, await measureMedian(WORDS, timeTermSearch));
  }
  await page.close();
  return measurements;
}
