import { cpus } from "node:os";
import { benchAdaptive } from "./adaptive.ts";
import { benchCoherence, benchGrading } from "./coherence.ts";
import { parseCommandLine } from "./command-line.ts";
import { benchCompare } from "./compare.ts";
import { withBench, type Benchmark } from "./harness.ts";
import type { Measurement } from "./results.ts";
import { benchImage } from "./image.ts";
import { benchLanguages } from "./languages.ts";
import { benchLengthEffect } from "./length-effect.ts";
import { benchLibrary } from "./library.ts";
import { benchMap } from "./map.ts";
import { benchMatrix } from "./matrix.ts";
import { benchBuild, benchViews } from "./page.ts";
import { benchMemory } from "./memory.ts";
import { benchPeople } from "./people.ts";
import { benchPerspective } from "./perspective.ts";
import { benchReaders } from "./readers.ts";
import { benchLimits, benchReopen, benchScale } from "./reopen.ts";
import { benchSearch } from "./search.ts";
import { benchSolver } from "./solver.ts";
import { benchSynonyms } from "./synonyms.ts";

const benchmarks: Record<string, Benchmark> = {
  solver: benchSolver,
  build: benchBuild,
  views: benchViews,
  matrix: benchMatrix,
  map: benchMap,
  search: benchSearch,
  compare: benchCompare,
  "length-effect": benchLengthEffect,
  perspective: benchPerspective,
  adaptive: benchAdaptive,
  synonyms: benchSynonyms,
  coherence: benchCoherence,
  grading: benchGrading,
  people: benchPeople,
  languages: benchLanguages,
  image: benchImage,
  library: benchLibrary,
  readers: benchReaders,
  reopen: benchReopen,
  scale: benchScale,
  memory: benchMemory,
  limits: benchLimits,
};

const { dataDirectory, selected } = parseCommandLine(benchmarks);
console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}`);
if (!dataDirectory)
  console.log("No data directory was given, so only the bundled examples are timed.");

for (const [name, benchmark] of selected) {
  // One browser per benchmark, so that memory measurements are independent.
  await withBench(dataDirectory, async (bench) => {
    console.log(`\n${name}, in Chromium ${bench.browser.version()}`);
    for (const measurement of await benchmark(bench)) console.log(formatMeasurement(measurement));
  });
}

function formatMeasurement({
  name,
  value,
  unit,
  max = Infinity,
  min = -Infinity,
}: Measurement): string {
  const formattedValue =
    value !== 0 && value < 1e-3 ? value.toExponential(1) : String(Number(value.toPrecision(3)));
  const target = Number.isFinite(max)
    ? `at most ${max}`
    : Number.isFinite(min)
      ? `at least ${min}`
      : "";
  const status = target && (value <= max && value >= min ? "met" : "MISSED");
  return `  ${name.padEnd(68)} ${formattedValue.padStart(8)} ${unit.padEnd(3)} ${target.padEnd(15)} ${status}`.trimEnd();
}
