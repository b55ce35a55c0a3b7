import { baselines, prepareBaselines } from "../src/engine/baselines/baseline.ts";
import { samplers } from "../src/engine/baselines/samplers.ts";
import { lengthEffect } from "../src/engine/baselines/length-effect.ts";
import { buildSpace } from "../src/engine/space/build-space.ts";
import type { Space } from "../src/engine/space/space.ts";
import { examples, type ExampleId } from "../src/examples/examples.ts";
import { measureMedian, openApp, timeClick, measureTime, type BenchContext } from "./harness.ts";
import { toTiming, prefixNames, type Measurement } from "./results.ts";
import { readExampleDocuments } from "./data.ts";

/** Random texts are cached by seed, so each run uses a different one. */
const SEEDS = [11, 12, 13];
const TEXT_COUNT = 500;

export async function benchLengthEffect(bench: BenchContext): Promise<Measurement[]> {
  return [...(await benchPage(bench)), ...(await benchTable()), ...(await benchBaseline())];
}

async function benchPage(bench: BenchContext): Promise<Measurement[]> {
  const page = await openApp(bench, "length-effect?corpus=state-of-the-union");
  const redraw = await measureMedian(SEEDS, () =>
    timeClick(page.getByRole("button", { name: "Resample" })),
  );
  await page.close();
  return [toTiming("State of the Union: the view redrawn, with length corrections", redraw)];
}

async function benchTable(): Promise<Measurement[]> {
  const space = await openSpace("state-of-the-union");
  const measurements = [];
  for (const sampler of samplers) {
    const time = await measureMedian(SEEDS, (seed) =>
      measureTime(() => lengthEffect(space, { sampler, seed })),
    );
    measurements.push(toTiming(`State of the Union: 10 × 10 table, ${sampler} (Node)`, time, 1000));
  }
  return measurements;
}

async function benchBaseline(): Promise<Measurement[]> {
  const space = await openSpace("general-english");
  const cold = await measureMedian(SEEDS, (seed) =>
    measureTime(() => baselines(space, { seed })(10, 20)),
  );
  const prepareTime = await measureTime(() => prepareBaselines(space));
  const prepared = await measureMedian([70, 110, 230], (length) =>
    measureTime(() => baselines(space)(45, length)),
  );
  const allPairs = await measureTime(() => {
    const getBaseline = baselines(space);
    for (let a = 0; a < TEXT_COUNT; a++) {
      for (let b = 0; b < a; b++) {
        const baseline = getBaseline(5 + (a % 200), 5 + (b % 200));
        if ("z" in baseline) baseline.percentile(0.3);
      }
    }
  });
  return prefixNames("General English (Node)", [
    toTiming("a baseline for two sentences, unprepared", cold, 100),
    toTiming("preparing baselines up to 256 terms", prepareTime),
    toTiming("a baseline for two paragraphs, prepared", prepared, 100),
    toTiming(`baselines for ${TEXT_COUNT} × ${TEXT_COUNT} texts, prepared`, allPairs, 1000),
  ]);
}

async function openSpace(id: ExampleId): Promise<Space> {
  return buildSpace(await readExampleDocuments(id), examples[id].settings);
}
