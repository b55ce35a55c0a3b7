import { chromium, type Browser, type Locator, type Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { preview, type Plugin } from "vite";
import { findOrInstallBrowser } from "../scripts/find-browser.ts";
import { SERVICE_WORKER } from "../src/hosting/release.ts";
import type { Measurement } from "./results.ts";

export interface BenchContext {
  /** Holds openstax/, med/ and the like. Without it, only the bundled examples are timed. */
  dataDirectory?: string;
  browser: Browser;
  siteUrl: string;
}

export type Benchmark = (bench: BenchContext) => Promise<Measurement[]>;

const DEFAULT_TIMEOUT_MS = 20 * 60_000;
/** An interaction ends once the DOM has not changed for this long. */
const IDLE_THRESHOLD_MS = 400;

/** Otherwise each new page would precache the whole app while it is being timed. */
const withoutServiceWorker: Plugin = {
  name: "without-service-worker",
  configurePreviewServer({ middlewares }) {
    middlewares.use(`/${SERVICE_WORKER}`, (_, response) => void response.writeHead(404).end());
  },
};

/** Serves `dist/` and runs a browser for the duration of `callback`. */
export async function withBench<Result>(
  dataDirectory: string | undefined,
  callback: (bench: BenchContext) => Promise<Result>,
): Promise<Result> {
  const server = await preview({
    preview: { host: "127.0.0.1", port: 0 },
    logLevel: "error",
    plugins: [withoutServiceWorker],
  });
  const browser = await chromium.launch({ executablePath: findOrInstallBrowser() });
  try {
    return await callback({ dataDirectory, browser, siteUrl: server.resolvedUrls!.local[0] });
  } finally {
    await browser.close();
    await server.close();
  }
}

/** Opens `route`, such as "map?corpus=moby-dick", with empty storage. Close the page after use. */
export async function openApp({ browser, siteUrl }: BenchContext, route = ""): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(DEFAULT_TIMEOUT_MS);
  await page.goto(`${siteUrl}#/${route}`);
  await waitUntilReady(page);
  await waitForWarmUp(page);
  return page;
}

/** Simulates the time a user spends reading a new screen, during which the worker prefetches. */
export function waitForWarmUp(page: Page): Promise<void> {
  return page.waitForTimeout(3000);
}

/** Waits until the space is built and the view shows its summary. */
export async function waitUntilReady(page: Page): Promise<void> {
  await page.locator('main[aria-busy="false"] .finding:not(:empty)').waitFor();
}

/**
 * Returns the milliseconds from the first input event of `action` to the frame after the last DOM
 * change, by the page's clock.
 */
export async function timeInteraction(page: Page, action: () => Promise<unknown>): Promise<number> {
  const timer = await page.evaluateHandle(() => {
    const times = { start: NaN, end: NaN };
    const abortController = new AbortController();
    const markEnd = (): void =>
      void requestAnimationFrame(() => setTimeout(() => (times.end = performance.now())));
    const markStart = (event: Event): void => {
      times.start = times.end = event.timeStamp;
      abortController.abort();
      markEnd();
    };
    for (const type of ["pointerdown", "keydown", "input", "change", "wheel"]) {
      window.addEventListener(type, markStart, { capture: true, signal: abortController.signal });
    }
    const savingStatus = document.querySelector(".saving-status");
    const observer = new MutationObserver((changes) => {
      // Ignore the autosave status, which can change 200 ms after the result.
      if (changes.some(({ target }) => !savingStatus?.contains(target))) markEnd();
    });
    observer.observe(document.body, {
      subtree: true,
      childList: true,
      attributes: true,
      characterData: true,
    });
    return { times, observer };
  });
  await action();
  await page.waitForFunction(
    ([{ times }, idleThresholdMs]) =>
      document.querySelector('main[aria-busy="false"] .finding:not(:empty)') &&
      performance.now() - times.end > idleThresholdMs,
    [timer, IDLE_THRESHOLD_MS] as const,
    { polling: 100 },
  );
  return timer.evaluate(({ times, observer }) => {
    observer.disconnect();
    return times.end - times.start;
  });
}

/** Runs `measure` on each case in sequence and returns the median. */
export async function measureMedian<Case>(
  cases: Case[],
  measure: (testCase: Case) => Promise<number>,
): Promise<number> {
  const values = [];
  for (const testCase of cases) values.push(await measure(testCase));
  return values.sort((a, b) => a - b)[values.length >> 1];
}

/** Returns the browser's peak resident megabytes during `callback`, minus the baseline. */
export async function measurePeakMemory(
  { browser }: BenchContext,
  callback: () => Promise<unknown>,
  /** Default: the resident memory with a blank page, measured now. */
  baselineMegabytes?: number,
): Promise<number> {
  const session = await browser.newBrowserCDPSession();
  async function getResidentMegabytes(): Promise<number> {
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    const sizes = execFileSync("ps", ["-o", "rss=", "-p", processInfo.map(({ id }) => id).join()]);
    return String(sizes)
      .trim()
      .split(/\s+/)
      .reduce((sum, kilobytes) => sum + Number(kilobytes) / 1024, 0);
  }
  const blankPage = await browser.newPage();
  const baseline = baselineMegabytes ?? (await getResidentMegabytes());
  await blankPage.close();

  let peak = 0;
  const completion = callback().then(() => true);
  while (!(await Promise.race([completion, sleep(100, false)])))
    peak = Math.max(peak, await getResidentMegabytes());
  return peak - baseline;
}

/** Returns the median time to fill `field` with each of `values`. */
export function timeFills(field: Locator, values: readonly (string | number)[]): Promise<number> {
  return measureMedian([...values], (value) =>
    timeInteraction(field.page(), () => field.fill(`${value}`)),
  );
}

export function timeKChanges(page: Page, ks: readonly number[]): Promise<number> {
  return timeFills(getKSlider(page), ks);
}

export function timeClick(target: Locator): Promise<number> {
  return timeInteraction(target.page(), () => target.click());
}

/** Times loading `text` as a file into the input named `label`. */
export function timeFileOpen(
  page: Page,
  label: string,
  text: string,
  name = "data.txt",
): Promise<number> {
  const input = page.getByLabel(`Open a file: ${label}`);
  return timeInteraction(page, () => input.setInputFiles(createUpload(name, text)));
}

export function getKSlider(page: Page): Locator {
  return page.getByRole("slider", { name: "k, the dimensions kept" });
}

export function getViewLink(page: Page, title: string): Locator {
  return page.getByRole("navigation").getByRole("link", { name: title, exact: true });
}

export type Upload = Parameters<Locator["setInputFiles"]>[0];

export function createUpload(
  name: string,
  text: string,
): { name: string; mimeType: string; buffer: Buffer } {
  return { name, mimeType: "text/plain", buffer: Buffer.from(text) };
}

export function chooseCorpusFile(page: Page, file: Upload): Promise<void> {
  return page.getByLabel("Open files").setInputFiles(file);
}

/** Returns the wall-clock milliseconds that `callback` takes. */
export async function measureTime(callback: () => unknown): Promise<number> {
  const start = performance.now();
  await callback();
  return performance.now() - start;
}
