import type { Page } from "@playwright/test";
import { join } from "node:path";
import { build } from "vite";
import { scorePairs, type Agreement } from "../src/engine/methods/synonyms/rated-pairs.ts";
import { buildSpace } from "../src/engine/space/build-space.ts";
import { getExampleSpace } from "../src/engine/testing/large-examples.ts";
import { readNamedTexts } from "../src/formats/synonyms/named-texts.ts";
import { readRatedPairs } from "../src/formats/synonyms/pairs.ts";
import {
  openApp,
  waitForWarmUp,
  waitUntilReady,
  withBench,
  getKSlider,
  chooseCorpusFile,
  type BenchContext,
} from "./harness.ts";
import { readInputFile, readDocuments } from "./data.ts";
import type { CheckResult } from "./results.ts";

const TOLERANCE = 0.02;
/** The page shows three decimals. */
const DISPLAY_TOLERANCE = 0.001;
const LEE_K = 200;

/** The expected values were computed with NumPy and SciPy in float64. */
const dataSets = [
  {
    name: "Lee",
    measure: "pearson",
    expected: 0.586,
    pairs: 1225,
    score: scoreLee,
    openView: openLeeView,
  },
  {
    name: "WordSim-353",
    measure: "spearman",
    expected: 0.582,
    pairs: 350,
    score: scoreWordSim,
    openView: openWordSimView,
  },
] as const;

/** Checks lee/ and wordsim353/ in `dataDirectory`, through the library and through the view. */
export async function evaluateRatings(dataDirectory: string): Promise<CheckResult[]> {
  await build({ logLevel: "error" });
  const results: CheckResult[] = [];
  for (const { name, measure, expected, pairs, score, openView } of dataSets) {
    const actual = await score(dataDirectory);
    const value = actual[measure] ?? NaN;
    const displayed = await withBench(dataDirectory, async (bench) =>
      readSummary(await openView(bench, dataDirectory)),
    );
    const isConsistent = (key: keyof Agreement): boolean =>
      Math.abs(displayed[key]! - actual[key]!) <= DISPLAY_TOLERANCE;
    results.push(
      {
        name: `${name}, ${measure === "pearson" ? "Pearson" : "Spearman"}`,
        passed: actual.scored === pairs && Math.abs(value - expected) <= TOLERANCE,
        detail: `${value.toFixed(3)} over ${actual.scored} pairs; the reference is ${expected} over ${pairs}`,
      },
      {
        name: `${name}, the same files in the view`,
        passed: isConsistent("scored") && isConsistent("spearman") && isConsistent("pearson"),
        detail: `Spearman ${displayed.spearman} and Pearson ${displayed.pearson} over ${displayed.scored} pairs`,
      },
    );
  }
  return results;
}

/** Builds the space from the background corpus only, with no minimum document frequency. */
async function scoreLee(directory: string): Promise<Agreement> {
  const documents = await readDocuments(directory, "lee/background.jsonl");
  const space = await buildSpace(documents, { minDocuments: 1, k: LEE_K });
  const texts = await readNamedTexts(readInputFile(directory, "lee/docs.jsonl"));
  const { pairs } = await readRatedPairs(readInputFile(directory, "lee/similarities.tsv"));
  return scorePairs(space, {
    pairs: pairs.map(({ a, b, rating }) => ({ a: texts.get(a)!, b: texts.get(b)!, rating })),
  });
}

async function scoreWordSim(directory: string): Promise<Agreement> {
  const { pairs } = await readRatedPairs(readInputFile(directory, "wordsim353/pairs.tsv"));
  return scorePairs(await getExampleSpace("general-english"), { pairs });
}

async function openLeeView(bench: BenchContext, directory: string): Promise<Page> {
  const page = await openApp(bench, "synonyms");
  await chooseCorpusFile(page, join(directory, "lee/background.jsonl"));
  await page.getByRole("button", { name: "Corpus: background.jsonl" }).waitFor();
  await page.getByRole("button", { name: "Settings" }).click();
  const minFrequencyInput = page
    .locator(".settings")
    .getByRole("spinbutton", { name: "Minimum document frequency" });
  await minFrequencyInput.fill("1");
  await minFrequencyInput.press("Enter");
  await page.keyboard.press("Escape");
  await waitUntilReady(page);
  await getKSlider(page).fill(String(LEE_K));
  await openPairs(page, join(directory, "lee/similarities.tsv"));
  await page
    .getByLabel("Open a file: Referenced texts")
    .setInputFiles(join(directory, "lee/docs.jsonl"));
  return page;
}

async function openWordSimView(bench: BenchContext, directory: string): Promise<Page> {
  const page = await openApp(bench, "synonyms?corpus=general-english");
  await openPairs(page, join(directory, "wordsim353/pairs.tsv"));
  return page;
}

async function openPairs(page: Page, path: string): Promise<void> {
  await page.getByRole("radio", { name: "Rated pairs" }).check();
  await page.getByLabel("Open a file: Rated pairs").setInputFiles(path);
  await page.getByText("Your input.").waitFor();
}

async function readSummary(page: Page): Promise<Agreement> {
  await waitForWarmUp(page);
  await waitUntilReady(page);
  const summary = (await page.locator(".finding").innerText()).replaceAll(",", "");
  const [, scored, spearman, pearson] = (
    /Over (\d+) pairs.* (\S+) by rank.* (\S+) by value/.exec(summary) ?? []
  ).map(Number);
  return { scored, spearman, pearson };
}
