import type { JSHandle, Page } from "@playwright/test";
import { join } from "node:path";
import { features } from "../src/features/registry.ts";
import {
  openApp,
  measurePeakMemory,
  waitUntilReady,
  timeInteraction,
  timeKChanges,
  timeClick,
  getViewLink,
  chooseCorpusFile,
  type BenchContext,
} from "./harness.ts";
import { toTiming, type Measurement } from "./results.ts";
import { OPENSTAX } from "./data.ts";

/** Times a build from the OpenStax file, its peak memory and its cancellation. */
export async function benchBuild(bench: BenchContext): Promise<Measurement[]> {
  if (!bench.dataDirectory) return [];
  const file = join(bench.dataDirectory, OPENSTAX);

  const memory = await measurePeakMemory(bench, async () => {
    const page = await openApp(bench);
    await timeInteraction(page, () => chooseCorpusFile(page, file));
    await page.close();
  });

  const page = await openApp(bench);
  await chooseCorpusFile(page, file);
  await page.getByRole("status").getByText("Decomposing").waitFor();
  const cancelTime = await timeClick(page.getByRole("button", { name: "Cancel" }));
  const tasks = await watchLongTasks(page);
  const buildTime = await timeInteraction(page, () => chooseCorpusFile(page, file));
  const longTasks = (await tasks.jsonValue()).filter((duration) => duration > 100).length;
  await page.close();
  return [
    {
      name: "OpenStax: from choosing the file to the first view",
      value: buildTime / 1000,
      unit: "s",
    },
    { name: "OpenStax: peak memory", value: memory, unit: "MB", max: 1000 },
    { name: "OpenStax: page tasks over 100 ms while building", value: longTasks, unit: "", max: 0 },
    toTiming("OpenStax: cancel", cancelTime, 200),
  ];
}

/** Opening each view, and moving k in it, on the smallest and the largest example. */
export async function benchViews(bench: BenchContext): Promise<Measurement[]> {
  const measurements: Measurement[] = [];
  const corpora = [
    { corpus: "nine-titles", ks: [3, 4, 2] },
    { corpus: "general-english", ks: [280, 290, 300] },
  ];
  for (const { corpus, ks } of corpora) {
    const page = await openApp(bench, `${features.at(-1)!.route}?corpus=${corpus}`);
    const tasks = await watchLongTasks(page);
    for (const { title } of features) {
      const link = getViewLink(page, title);
      const summaryTimer = await watchForSummary(page, title);
      const openTime = await timeClick(link);
      await waitUntilReady(page);
      const kChangeTime = await timeKChanges(page, ks);
      measurements.push(
        toTiming(`${corpus}: open ${title}`, openTime, 300),
        toTiming(`${corpus}: move k in ${title}`, kChangeTime, 100),
      );
      if (openTime > 300) {
        const value = await summaryTimer.evaluate(({ start, end }) => end - start);
        measurements.push(toTiming(`${corpus}: the summary of ${title}, before the rest`, value));
      }
    }
    const maxDuration = Math.max(50, ...(await tasks.jsonValue()));
    measurements.push(toTiming(`${corpus}: the page's longest task, or 50`, maxDuration, 100));
    await page.close();
  }
  return measurements;
}

/** The durations of the page's tasks from now on. The browser reports none under 50 ms. */
function watchLongTasks(page: Page): Promise<JSHandle<number[]>> {
  return page.evaluateHandle(() => {
    const durations: number[] = [];
    new PerformanceObserver((list) =>
      durations.push(...list.getEntries().map(({ duration }) => duration)),
    ).observe({ type: "longtask" });
    return durations;
  });
}

/** Records the times of the next click and of the first frame with the summary of `title`. */
function watchForSummary(
  page: Page,
  title: string,
): Promise<JSHandle<{ start: number; end: number }>> {
  return page.evaluateHandle((expectedTitle) => {
    const times = { start: NaN, end: NaN };
    addEventListener("pointerdown", (event) => (times.start = event.timeStamp), { once: true });
    const observer = new MutationObserver(() => {
      if (document.querySelector("main h1")?.textContent !== expectedTitle) return;
      if (!document.querySelector(".finding:not(:empty)")) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => (times.end = performance.now())));
    });
    observer.observe(document.body, { subtree: true, childList: true });
    return times;
  }, title);
}
