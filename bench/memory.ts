import type { Page } from "@playwright/test";
import { examples } from "../src/examples/examples.ts";
import { openApp, measurePeakMemory, waitForWarmUp, timeClick, getViewLink } from "./harness.ts";
import type { BenchContext } from "./harness.ts";
import type { Measurement } from "./results.ts";

/**
 * More corpora than the worker caches, so spaces are evicted and restored. With six, changes 2 and
 * 20 leave the same three spaces cached, each after the same view.
 */
const CORPORA = [
  "cosmonauts",
  "moby-dick",
  "state-of-the-union",
  "general-english",
  "nine-titles",
  "human-rights",
] as const;
const VIEWS = ["Search", "Perspective", "Compare", "Map", "Dimensions", "Length effect"];

export async function benchMemory(bench: BenchContext): Promise<Measurement[]> {
  const page = await openApp(bench, `search?corpus=${CORPORA[0]}`);
  const samples = [];
  for (let change = 1; change <= 20; change++) {
    const corpusIndex = change % CORPORA.length;
    await timeClick(getViewLink(page, "Spectrum"));
    await timeClick(page.getByRole("button", { name: /^Corpus: / }));
    await timeClick(
      page.getByRole("button", { name: new RegExp(`^${examples[CORPORA[corpusIndex]].title}`) }),
    );
    await timeClick(getViewLink(page, VIEWS[corpusIndex]));
    await waitForWarmUp(page);
    if (change === 2 || change === 20) samples.push(await measureMemory(bench, page));
  }
  await page.close();
  const [early, late] = samples;
  return [
    { name: "Memory in use after 2 changes of corpus", value: early.used, unit: "MB" },
    {
      name: "Memory in use after 20",
      value: late.used,
      unit: "MB",
      max: Math.round(1.1 * early.used),
    },
    { name: "The browser's processes after 2 changes", value: early.resident, unit: "MB" },
    { name: "The browser's processes after 20", value: late.resident, unit: "MB" },
  ];
}

/** Returns megabytes, including workers, after a garbage collection. */
async function measureMemory(
  bench: BenchContext,
  page: Page,
): Promise<Record<"used" | "resident", number>> {
  const { bytes } = await page.evaluate<{ bytes: number }>(
    "performance.measureUserAgentSpecificMemory()",
  );
  return {
    used: bytes / 2 ** 20,
    resident: await measurePeakMemory(bench, () => page.waitForTimeout(300), 0),
  };
}
