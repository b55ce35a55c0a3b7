import { chromium, type Page } from "@playwright/test";
import { stat, mkdtempDisposable } from "node:fs/promises";
import { join } from "node:path";
import { tmpdir } from "node:os";
import { writeGeneratedCorpus } from "./generated-corpus.ts";
import {
  measureMedian,
  measurePeakMemory,
  waitUntilReady,
  timeInteraction,
  chooseCorpusFile,
  timeClick,
  measureTime,
  type BenchContext,
} from "./harness.ts";
import { toTiming, type Measurement } from "./results.ts";
import { findOrInstallBrowser } from "../scripts/find-browser.ts";
import { OPENSTAX } from "./data.ts";

const RUNS = [1, 2, 3, 4, 5];
const LARGE = { documents: 300_000, words: 120, dimensions: 500 };

/** Compares building OpenStax with reloading the page and with switching back to it. */
export async function benchReopen(bench: BenchContext): Promise<Measurement[]> {
  if (!bench.dataDirectory) return [];
  const file = join(bench.dataDirectory, OPENSTAX);
  return withProfile(bench, async (page) => {
    const buildTime = await timeInteraction(page, () => chooseCorpusFile(page, file));
    await waitUntilSaved(page);
    const reloadTime = await measureMedian(RUNS, () => timeReload(page));
    const switchTime = await measureMedian(RUNS, async () => {
      await (await findMenuItem(page, "Nine titles")).click();
      await waitUntilSaved(page);
      // After a reload, the worker no longer has the space.
      await timeReload(page);
      const item = await findMenuItem(page, "docs.jsonl");
      return timeClick(item);
    });
    return [
      toTiming("OpenStax: from choosing the file to the first view", buildTime),
      toTiming("OpenStax: from choosing the saved corpus to the first view", switchTime),
      toTiming("OpenStax: from a reload to the first view", reloadTime),
      { name: "OpenStax: building ÷ reopening", value: buildTime / switchTime, unit: "×", min: 5 },
      { name: "OpenStax: building ÷ a whole reload", value: buildTime / reloadTime, unit: "×" },
    ];
  });
}

/** Builds, saves, reopens, exports and imports a synthetic corpus near the documented limits. */
export function benchLimits(bench: BenchContext): Promise<Measurement[]> {
  return withProfile(bench, async (page, profile, directory) => {
    const [corpus, project] = [join(directory, "large.jsonl"), join(directory, "large.lsa")];
    await writeGeneratedCorpus(corpus, LARGE.documents, LARGE.words);
    const measurements = [await measureFileSize("corpus", corpus)];
    async function measureStep(step: string, callback: () => Promise<unknown>): Promise<void> {
      let milliseconds = 0;
      const timeStep = async (): Promise<number> => (milliseconds = await measureTime(callback));
      const memory = await measurePeakMemory(profile, timeStep, blank);
      measurements.push(
        { name: `Near the limits: ${step}`, value: milliseconds / 1000, unit: "s" },
        { name: `Near the limits: ${step}, peak memory`, value: memory, unit: "MB" },
      );
    }
    const blank = await measureBlankPageMemory(profile, page);

    const size = `${LARGE.documents.toLocaleString("en")} documents · [\\d,]+ terms · ${LARGE.dimensions} dimensions`;
    const waitForSpace = async (): Promise<void> => {
      await page.getByRole("status").getByText(new RegExp(size)).waitFor();
      await waitUntilReady(page);
    };
    await chooseCorpusFile(page, corpus);
    await page.waitForURL(/corpus=local-/);
    await measureStep("build", async () => {
      await page.goto(`${page.url()}&dimensions=${LARGE.dimensions}`);
      await waitForSpace();
    });
    await measureStep("save", () => waitUntilSaved(page));
    await measureStep("reopen", async () => {
      await page.reload();
      await waitForSpace();
    });
    await measureStep("save a project file", async () => {
      await page.getByRole("button", { name: "Share", exact: true }).click();
      const download = page.waitForEvent("download");
      await page.getByRole("button", { name: "Save the project file" }).click();
      await (await download).saveAs(project);
    });
    measurements.push(await measureFileSize("project file", project));
    await page.goto("about:blank");
    await page.goto(`${bench.siteUrl}#/corpus?corpus=nine-titles`);
    await measureStep("open the project file", async () => {
      await chooseCorpusFile(page, project);
      await waitForSpace();
      await waitUntilSaved(page);
    });
    return measurements;
  });
}

async function findMenuItem(page: Page, title: string): Promise<ReturnType<Page["locator"]>> {
  await page.getByRole("button", { name: /^Corpus: / }).click();
  return page.locator(".corpus-menu").getByRole("button", { name: title });
}

/** Returns the milliseconds from navigation start until the view shows its summary. */
async function timeReload(page: Page): Promise<number> {
  await page.reload({ waitUntil: "commit" });
  const time = await page.waitForFunction(
    () =>
      document.querySelector('main[aria-busy="false"] .finding:not(:empty)') && performance.now(),
  );
  return (await time.jsonValue())!;
}

async function measureFileSize(name: string, path: string): Promise<Measurement> {
  return { name: `Near the limits: ${name}`, value: (await stat(path)).size / 1e6, unit: "MB" };
}

const WORDS = 100;

/** A generated corpus and ten times as much of it, from choosing the file to the first view. */
export async function benchScale(bench: BenchContext): Promise<Measurement[]> {
  const measurements: Measurement[] = [];
  const times: number[] = [];
  for (const documents of [25_000, 250_000]) {
    let memory = 0;
    let size = "";
    const time = await measureMedian([1, 2, 3], () =>
      withProfile(bench, async (page, profile, directory) => {
        const file = join(directory, "generated.jsonl");
        await writeGeneratedCorpus(file, documents, WORDS);
        const blank = await measureBlankPageMemory(profile, page);
        let milliseconds = 0;
        async function buildAndSave(): Promise<void> {
          const start = performance.now();
          await chooseCorpusFile(page, file);
          await page.getByRole("status").getByText("300 dimensions").waitFor();
          await waitUntilReady(page);
          milliseconds = performance.now() - start;
          await waitUntilSaved(page);
        }
        memory = Math.max(memory, await measurePeakMemory(profile, buildAndSave, blank));
        size = (await page.getByRole("status").innerText()).replace(/ · 300.*/s, "");
        return milliseconds;
      }),
    );
    times.push(time);
    measurements.push(
      { name: `${size}: to the first view`, value: time / 1000, unit: "s" },
      { name: `${size}: peak memory`, value: memory, unit: "MB", max: 3000 },
    );
  }
  return [
    ...measurements,
    { name: "Ten times the text", value: times[1] / times[0], unit: "×", max: 12 },
  ];
}

/** Uses a profile on disk, because a private window would hold IndexedDB in memory. */
async function withProfile<Result>(
  bench: BenchContext,
  callback: (page: Page, profile: BenchContext, directory: string) => Promise<Result>,
): Promise<Result> {
  await using temporary = await mkdtempDisposable(join(tmpdir(), "lsa-bench-"));
  const directory = temporary.path;
  await using context = await chromium.launchPersistentContext(join(directory, "profile"), {
    executablePath: findOrInstallBrowser(),
    viewport: { width: 1440, height: 900 },
  });
  context.setDefaultTimeout(30 * 60_000);
  const [page] = context.pages();
  await page.goto(bench.siteUrl);
  await waitUntilReady(page);
  return await callback(page, { ...bench, browser: context.browser()! }, directory);
}

/** Returns resident megabytes with a blank page, then navigates back. */
async function measureBlankPageMemory(profile: BenchContext, page: Page): Promise<number> {
  await page.goto("about:blank");
  const blank = await measurePeakMemory(profile, () => page.waitForTimeout(1000), 0);
  await page.goBack();
  await waitUntilReady(page);
  return blank;
}

async function waitUntilSaved(page: Page): Promise<void> {
  const status = page.locator(".saving-status", { hasNotText: "Saving…" });
  const text = await status.textContent();
  if (!text?.startsWith("Everything")) throw new Error(await page.getByRole("alert").innerText());
}
