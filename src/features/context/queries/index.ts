import {
  keywordContext,
  type KeywordContext,
} from "../../../engine/methods/context/context-keywords.ts";
import {
  simulateContext,
  type Separation,
  type SimulationOptions,
} from "../../../engine/methods/context/context-simulation.ts";
import {
  adaptToContext,
  computeDimensionWeights,
  computeWeightedCosine,
  type AdaptedContext,
  type ContextOptions,
  type CutOff,
} from "../../../engine/methods/context/context.ts";
import { computeBins, type Bins } from "../../../engine/statistics/distribution.ts";
import {
  findDiscriminativeDimensions,
  type DiscriminativeDimension,
} from "../../../engine/methods/matrix/discriminative-dimensions.ts";
import type { NoVectorReason, Space } from "../../../engine/space/space.ts";
import type { Vector } from "../../../engine/space/vectors.ts";
import { movingBody } from "../../../examples/tutoring.ts";
import { annotateText, type AnnotatedText } from "../../../runtime/shared/annotated-text.ts";

const SWEEP_STEPS = 120;
const TOP_DIMENSION_COUNT = 3;
const BIN_COUNT = 48;

export interface ContextResult extends AdaptedContext {
  cutOff: CutOff;
  /** The smallest multiple of 0.5 above every z, and at least 1. */
  maxDelta: number;
  /** Each expectation's adapted cosine for δ from 0 to `maxDelta`. */
  sweep: { delta: number; cosines: (number | undefined)[] }[];
  topDimensions: DiscriminativeDimension[];
  noVectorReasons: { expectations: (NoVectorReason | undefined)[]; answer?: NoVectorReason };
  /** The concatenated texts, for listing the ignored words. */
  marked: AnnotatedText;
  keywords: KeywordContext;
  isPublishedExample: boolean;
}

export function getAdaptedContext(
  space: Space,
  options: ContextOptions & { cutOff: CutOff; keepCase: boolean },
): ContextResult {
  const { expectations, answer, cutOff, keepCase } = options;
  const adaptedContext = adaptToContext(space, options);
  const maxDelta = (Math.floor(2 * Math.max(...adaptedContext.z, 0.5)) + 1) / 2;
  const [answerVector, ...vectors] = [answer, ...expectations].map((text) => space.vector(text));
  const sweep = Array.from({ length: SWEEP_STEPS + 1 }, (_, step) => {
    const delta = (step * maxDelta) / SWEEP_STEPS;
    const weights = computeDimensionWeights(adaptedContext.z, delta, cutOff);
    const cosines = vectors.map((vector) => computeWeightedCosine(vector, answerVector, weights));
    return { delta, cosines };
  });
  return {
    ...adaptedContext,
    cutOff,
    maxDelta,
    sweep,
    topDimensions: findDiscriminativeDimensions(space, expectations, TOP_DIMENSION_COUNT),
    noVectorReasons: {
      expectations: expectations.map((text) => space.whyNoVector(text)),
      answer: space.whyNoVector(answer),
    },
    marked: annotateText(space, [...expectations, answer].join("\n")),
    keywords: keywordContext(expectations, answer, { keepCase }),
    isPublishedExample: JSON.stringify({ expectations, answer }) === JSON.stringify(movingBody),
  };
}

export interface BinnedSeparation {
  withA: Bins;
  withB: Bins;
  meanA: number;
  meanB: number;
  dPrime: number;
}

export interface SimulationResult {
  shared: number;
  echoed: number;
  runs: number;
  sample: Record<"a" | "b" | "c", Vector>;
  all: BinnedSeparation;
  differing: BinnedSeparation;
}

export function runSimulation(
  _: Space,
  options: SimulationOptions & { shared: number; echoed: number },
): SimulationResult {
  const { sample, all, differing } = simulateContext(options);
  const cosines = [all, differing].flatMap(({ withA, withB }) => [withA.values, withB.values]);
  // The four histograms share one range, so that the two figures are comparable.
  const range: [number, number] = [
    Math.floor(10 * Math.min(...cosines.map((values) => values[0]))) / 10,
    Math.ceil(10 * Math.max(...cosines.map((values) => values.at(-1)!))) / 10,
  ];
  const binSeparation = ({ withA, withB, dPrime }: Separation): BinnedSeparation => ({
    withA: computeBins(withA.values, range, BIN_COUNT),
    withB: computeBins(withB.values, range, BIN_COUNT),
    meanA: withA.mean,
    meanB: withB.mean,
    dPrime,
  });
  const runs = cosines[0].length;
  return { ...options, runs, sample, all: binSeparation(all), differing: binSeparation(differing) };
}
