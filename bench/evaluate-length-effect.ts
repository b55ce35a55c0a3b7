import type { Sampler } from "../src/engine/baselines/samplers.ts";
import { lengthEffect } from "../src/engine/baselines/length-effect.ts";
import type { Lens } from "../src/engine/settings.ts";
import { buildSpace } from "../src/engine/space/build-space.ts";
import { readDocuments, OPENSTAX } from "./data.ts";
import type { CheckResult } from "./results.ts";

const SIZES = [16, 64, 256, 512];
const TOLERANCE = 0.03;

/** Mean cosines at equal sizes, ending at 512, computed with NumPy and SciPy in float64. */
const references: [name: string, Sampler, Lens["lengthRemedy"], means: number[]][] = [
  ["frequency sampling", "frequency", "none", [0.04, 0.14, 0.4, 0.58]],
  ["frequency sampling, without dimension 1", "frequency", "drop-first", [0, 0.01, 0.02, 0.04]],
  ["uniform sampling", "uniform", "none", [0.02, 0.07, 0.21, 0.35]],
  ["uniform sampling, centred", "uniform", "centre", [0.91]],
];

/** Checks the length effect on openstax/ in `dataDirectory`, with the default settings. */
export async function evaluateLengthEffect(dataDirectory: string): Promise<CheckResult[]> {
  const documents = await readDocuments(dataDirectory, OPENSTAX);
  const space = await buildSpace(documents);
  const formatValues = (values: number[]): string =>
    values.map((value) => value.toFixed(3)).join(" ");
  return references.map(([name, sampler, lengthRemedy, expected]) => {
    const sizes = SIZES.slice(-expected.length);
    const { mean } = lengthEffect(space.with({ lengthRemedy }), { sizes, sampler });
    const actual = mean.map((row, index) => row[index] ?? NaN);
    return {
      name: `OpenStax, ${name}`,
      passed: actual.every((value, index) => Math.abs(value - expected[index]) <= TOLERANCE),
      detail: `${formatValues(actual)} at ${sizes.join(", ")} terms; the reference is ${formatValues(expected)}`,
    };
  });
}
