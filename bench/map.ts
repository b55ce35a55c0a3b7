import type { Page } from "@playwright/test";
import { join } from "node:path";
import {
  measureMedian,
  openApp,
  waitForWarmUp,
  timeInteraction,
  timeFills,
  timeClick,
  chooseCorpusFile,
  type BenchContext,
} from "./harness.ts";
import { toTiming, prefixNames, type Measurement } from "./results.ts";
import { OPENSTAX } from "./data.ts";

const FRAME_COUNT = 60;

export async function benchMap(bench: BenchContext): Promise<Measurement[]> {
  return [
    ...(await benchLargestMap(bench)),
    ...(await benchLayout(bench, "warm")),
    ...(await benchLayout(bench, "cold")),
  ];
}

/** Times the map of the largest example, with all its documents and terms. */
async function benchLargestMap(bench: BenchContext): Promise<Measurement[]> {
  const page = await openApp(bench, "map?corpus=general-english");
  const timeShowAll = (): Promise<number> =>
    timeClick(page.getByRole("button", { name: "Show all" }));
  await page.getByText("The map preserves").waitFor();
  const zoomRate = await measureFrameRate(page, "zoom");
  const panRate = await measureFrameRate(page, "pan");
  const bars = page.getByRole("group", { name: "Filter by" }).getByRole("button");
  const filterTime = await measureMedian([0, 1, 2], async (bar) => {
    const time = await timeClick(bars.nth(bar));
    await timeShowAll();
    return time;
  });
  const lassoTime = await measureMedian([0.25, 0.35, 0.45], async (radius) => {
    const time = await timeLasso(page, radius);
    await timeShowAll();
    return time;
  });
  const typingTime = await timeFills(page.getByLabel("Find, or type a text", { exact: true }), [
    "river",
    "violin",
    "red wine",
  ]);
  const axisChangeTime = await timeFills(page.getByLabel("Y axis", { exact: true }), [
    "4",
    "5",
    "6",
  ]);
  await page.close();
  return prefixNames("General English", [
    { name: "zoom the map, frames a second", value: zoomRate, unit: "", min: 30 },
    { name: "pan the map, frames a second", value: panRate, unit: "", min: 30 },
    toTiming("filter the map", filterTime, 100),
    toTiming("lasso on the map", lassoTime, 100),
    toTiming("fold a text into the map", typingTime, 100),
    toTiming("change an axis of the map", axisChangeTime, 100),
  ]);
}

/** Times the layout of OpenStax, right after the build ("cold") or after prefetching ("warm"). */
async function benchLayout(bench: BenchContext, start: "warm" | "cold"): Promise<Measurement[]> {
  if (!bench.dataDirectory) return [];
  const file = join(bench.dataDirectory, OPENSTAX);
  const page = await openApp(bench, "spectrum");
  await timeInteraction(page, () => chooseCorpusFile(page, file));
  if (start === "warm") await waitForWarmUp(page);
  const [firstLayout, clusters, converged] = await page.evaluate(() => {
    const start = performance.now();
    location.hash = location.hash.replace("spectrum", "map");
    const waitForSelector = async (selector: string): Promise<number> => {
      while (!document.querySelector(selector))
        await new Promise((resolve) => setTimeout(resolve, 20));
      return (performance.now() - start) / 1000;
    };
    const layout = 'figure[aria-label="t-SNE of the documents"] canvas';
    return Promise.all(
      [layout, '[aria-label^="Cluster: "]', `main:not(:has(progress)) ${layout}`].map(
        waitForSelector,
      ),
    );
  });
  await page.close();
  return [
    { name: `OpenStax, ${start}: the map's first layout`, value: firstLayout, unit: "s", max: 2 },
    { name: `OpenStax, ${start}: the map's named clusters`, value: clusters, unit: "s", max: 2 },
    { name: `OpenStax, ${start}: the map's settled layout`, value: converged, unit: "s", max: 20 },
  ];
}

/** Times a circular lasso from pointer release. `radius` is a fraction of the plot size. */
async function timeLasso(page: Page, radius: number): Promise<number> {
  await page.getByRole("button", { name: "Lasso" }).click();
  const { x, y, width, height } = (await page.getByRole("application").boundingBox())!;
  for (let step = 0; step < 40; step++) {
    const angle = (step * Math.PI) / 20;
    await page.mouse.move(
      x + width * (0.5 + radius * Math.cos(angle)),
      y + height * (0.5 + radius * Math.sin(angle)),
    );
    if (step === 0) await page.mouse.down();
  }
  // `timeInteraction` does not start on `pointerup`, so dispatch an `input` event.
  await page.evaluate(() =>
    addEventListener("pointerup", () => dispatchEvent(new Event("input")), {
      capture: true,
      once: true,
    }),
  );
  return timeInteraction(page, () => page.mouse.up());
}

/** Zooms or pans in small steps and back again, so that nearly all points stay visible. */
function measureFrameRate(page: Page, gesture: "zoom" | "pan"): Promise<number> {
  return page.getByRole("application").evaluate(
    async (plot, [frames, isPan]) => {
      const { x, y, width, height } = plot.getBoundingClientRect();
      const center = { clientX: x + width / 2, clientY: y + height / 2 };
      const dispatchPinch = (deltaY: number): boolean =>
        plot.dispatchEvent(new WheelEvent("wheel", { ...center, deltaY, ctrlKey: true }));
      const dispatchDrag = (type: string, offsetX: number): boolean =>
        plot.dispatchEvent(
          new MouseEvent(type, {
            ...center,
            clientX: center.clientX + offsetX,
            view: window,
            bubbles: true,
          }),
        );
      // Resolves in the task after the frame, when React has rendered.
      const waitForFrame = (): Promise<unknown> =>
        new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      if (isPan) {
        // Panning requires a zoomed-in map.
        dispatchPinch(-15);
        dispatchDrag("mousedown", 0);
        await waitForFrame();
      }
      const start = performance.now();
      for (let frame = 0; frame < frames; frame++) {
        if (isPan) dispatchDrag("mousemove", 2 * Math.min(frame + 1, frames - frame - 1));
        else dispatchPinch(frame < frames / 2 ? -1 : 1);
        await waitForFrame();
      }
      const rate = (1000 * frames) / (performance.now() - start);
      if (isPan) {
        dispatchDrag("mouseup", 0);
        dispatchPinch(15);
      }
      return rate;
    },
    [FRAME_COUNT, gesture === "pan"] as const,
  );
}
