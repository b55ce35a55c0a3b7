import type { Page } from "@playwright/test";
import { join } from "node:path";
import { build } from "vite";
import { testLanguages } from "../src/engine/methods/languages/mate-retrieval.ts";
import type { LanguageTest } from "../src/engine/methods/languages/mate-retrieval.ts";
import type { SpaceOptions } from "../src/engine/settings.ts";
import { readLanguages } from "../src/formats/languages/read-languages.ts";
import { openApp, timeInteraction, withBench } from "./harness.ts";
import { openLanguageFiles } from "./languages.ts";
import { readInputFile } from "./data.ts";
import type { CheckResult } from "./results.ts";

const TOLERANCE = 0.02;
/** English to German at k = 300, with every fifth pair held out, computed with NumPy and SciPy. */
const references = [
  { label: "not normalised", wordLengths: "computed", expected: 0.69 },
  { label: "normalised", wordLengths: "equalised", expected: 0.79 },
] as const;
const OTHER_SCRIPTS = { ru: "Russian", ar: "Arabic", zh: "Chinese", ja: "Japanese" };

/** Checks translation retrieval on ntrex-parallel/, in the library and in the view. */
export async function evaluateLanguages(dataDirectory: string): Promise<CheckResult[]> {
  const getPath = (code: string): string => join(dataDirectory, "ntrex-parallel", `${code}.jsonl`);
  async function testFromEnglish(code: string, options?: SpaceOptions): Promise<LanguageTest> {
    const files = [readInputFile(getPath("en")), readInputFile(getPath(code))];
    return testLanguages((await readLanguages(files)).documents, { k: 300, ...options });
  }

  const results: CheckResult[] = [];
  await build({ logLevel: "error" });
  await withBench(dataDirectory, async (bench) => {
    const page = await openApp(bench, "languages");
    await openLanguageFiles(page, ["en", "de"].map(getPath));
    await timeInteraction(page, () => page.getByRole("radio", { name: "Held-out test" }).check());
    for (const { label, wordLengths, expected } of references) {
      const actual = await testFromEnglish("de", { wordLengths });
      const name = `NTREX, English to German, word vectors ${label}`;
      const counts = [actual.aligned, actual.unaligned, actual.keywords].map(
        (entry) => entry.found,
      );
      const visibleCounts = await readVisibleCounts(page, wordLengths === "equalised");
      results.push(
        {
          name,
          passed: Math.abs(actual.aligned.accuracy - expected) <= TOLERANCE,
          detail: `${formatAccuracies(actual)}; the reference is ${expected}`,
        },
        {
          name: `${name}, in the view`,
          passed: visibleCounts.join() === counts.join(),
          detail: `${visibleCounts.join(", ")} found; the library finds ${counts.join(", ")}`,
        },
      );
    }
  });
  for (const [code, language] of Object.entries(OTHER_SCRIPTS)) {
    const actual = await testFromEnglish(code);
    results.push({
      name: `NTREX, English to ${language}, better than unaligned and keywords`,
      passed: actual.aligned.found > Math.max(actual.unaligned.found, actual.keywords.found),
      detail: formatAccuracies(actual),
    });
  }
  return results;
}

function formatAccuracies({ aligned, unaligned, keywords }: LanguageTest): string {
  const [a, b, c] = [aligned, unaligned, keywords].map(({ accuracy }) => accuracy.toFixed(3));
  return `${a} (unaligned ${b}, keywords ${c})`;
}

/** Reads the counts of translations ranked first: aligned, unaligned and by keywords. */
async function readVisibleCounts(page: Page, isNormalized: boolean): Promise<number[]> {
  await page.getByRole("button", { name: "Settings" }).click();
  const checkbox = page.getByRole("checkbox", { name: "Normalise word vectors" });
  // An unchanged checkbox fires no event for `timeInteraction` to wait on.
  if ((await checkbox.isChecked()) !== isNormalized)
    await timeInteraction(page, () => checkbox.click());
  await page.keyboard.press("Escape");
  const cells = page
    .getByRole("figure", { name: "Top-1 accuracy" })
    .locator("tbody tr > :nth-child(3)");
  return (await cells.allTextContents()).slice(0, 3).map(Number);
}
