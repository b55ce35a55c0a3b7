import { memoize } from "../cache.ts";
import { assertPositiveInteger, InputError } from "../input-error.ts";
import { createRandom, type Random } from "../random.ts";
import type { Model } from "../space/model.ts";
import type { Space } from "../space/space.ts";
import type { TermCounts } from "../text/lexicon.ts";
import {
  countPassages,
  getRunningText,
  locateOffset,
  type PassageOrigin,
  type RunningText,
} from "./running-text.ts";

export const samplers = ["frequency", "uniform", "passages"] as const;

/** How random texts are sampled: words by frequency, words uniformly, or passages of the corpus. */
export type Sampler = (typeof samplers)[number];
export type WordSampler = Exclude<Sampler, "passages">;

/** Identifies an infinite sequence of random texts. */
export interface SamplingOptions {
  sampler: Sampler;
  /** The text length in terms. Out-of-vocabulary words are not counted. */
  size: number;
  seed: number;
}

export interface SampledText {
  /** Term indices, in sampling or reading order. */
  terms: Int32Array;
  /** Set for a real passage. */
  origin?: PassageOrigin;
}

/** The reason that a corpus has no passages of a given size. */
export type NoPassagesReason = "matrix" | "too few";

export const DEFAULT_SEED = 1;

const getFrequencySampler = memoize((model: Model) =>
  createAliasSampler(getSamplingWeights(model, "frequency")),
);

/**
 * Samples mutually unrelated texts.
 * @param options `count` texts of `size` terms. `sampler` defaults to "frequency", `seed` to 1.
 * @returns Each text's count by term index; empty if the corpus has too few passages of that size.
 * @throws InputError If `size` is not a positive integer, or `sampler` is unknown.
 */
export function randomTexts(
  space: Space,
  options: Partial<SamplingOptions> & { size: number; count: number },
): TermCounts[] {
  const { sampler = "frequency", size, seed = DEFAULT_SEED, count } = options;
  const getText = createTextSampler(space.model, { sampler, size, seed });
  if (!getText) return [];
  return Array.from({ length: count }, (_, index) => {
    const termCounts: TermCounts = new Map();
    for (const term of getText(index).terms) termCounts.set(term, (termCounts.get(term) ?? 0) + 1);
    return termCounts;
  });
}

/** Each text is seeded by its index, so it can be regenerated independently of the others. */
export function createTextSampler(
  model: Model,
  { sampler, size, seed }: SamplingOptions,
): ((index: number) => SampledText) | undefined {
  if (!samplers.includes(sampler)) {
    const names = samplers.join(", ");
    throw new InputError(`\`sampler\` must be one of ${names}; received “${sampler}”.`);
  }
  assertPositiveInteger("size", size);
  if (sampler === "passages" && getNoPassagesReason(model, size)) return undefined;
  const sampleText =
    sampler === "passages"
      ? createPassageSampler(model, size)
      : createWordSampler(model, sampler, size);
  const firstSeed = Math.imul(seed, 0x9e3779b1) ^ Math.imul(size, 0x85ebca77);
  return (index) => sampleText(createRandom(firstSeed + index));
}

export function getNoPassagesReason(model: Model, size: number): NoPassagesReason | undefined {
  if (size <= getRunningText(model).longestPassage) return undefined;
  return model.tokens.amounts ? "matrix" : "too few";
}

/** Returns each term's unnormalized sampling probability. */
export function getSamplingWeights({ counts }: Model, sampler: WordSampler): Float64Array {
  const { totalCounts, termCount } = counts.vocabulary;
  return sampler === "uniform"
    ? new Float64Array(termCount).fill(1)
    : totalCounts.subarray(0, termCount);
}

type TextSampler = (random: Random) => SampledText;

function createWordSampler(model: Model, sampler: WordSampler, size: number): TextSampler {
  const { termCount } = model.counts.vocabulary;
  const sampleTerm =
    sampler === "uniform"
      ? (random: Random) => Math.floor(random() * termCount)
      : getFrequencySampler(model);
  return (random) => {
    const terms = new Int32Array(size);
    for (let index = 0; index < size; index++) terms[index] = sampleTerm(random);
    return { terms };
  };
}

function createPassageSampler(model: Model, size: number): TextSampler {
  const text = getRunningText(model);
  const { terms, sourceStarts, minGap } = text;
  const sampleSource = createAliasSampler(countPassages(text, size));
  return (random) => {
    const source = sampleSource(random);
    const maxOffset = sourceStarts[source + 1] - sourceStarts[source] - size;
    let start = sourceStarts[source] + Math.floor(random() * (maxOffset + 1));
    if (minGap < Infinity) start = alignToDocument(text, start, size);
    const end = start + size;
    return { terms: terms.slice(start, end), origin: { source, start, end } };
  };
}

/**
 * Moves a passage back until it ends with its first document, or starts with it. The documents of one
 * file can be unrelated articles, and a passage that spans two is closer to the mean than either.
 */
function alignToDocument(text: RunningText, start: number, size: number): number {
  const { skipped, remaining } = locateOffset(text, start);
  return start - Math.min(skipped, Math.max(0, size - remaining));
}

/** Samples an index in proportion to its weight in constant time, by Walker's alias method. */
function createAliasSampler(weights: Float64Array): (random: Random) => number {
  const count = weights.length;
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  // Slot i returns i with `probabilities[i]`, and otherwise `aliases[i]`.
  const probabilities = weights.map((weight) => (weight * count) / total);
  const aliases = new Int32Array(count).map((_, index) => index);
  const underfull: number[] = [];
  const overfull: number[] = [];
  probabilities.forEach((probability, index) =>
    (probability < 1 ? underfull : overfull).push(index),
  );
  while (underfull.length > 0 && overfull.length > 0) {
    const slot = underfull.pop()!;
    const donor = overfull.at(-1)!;
    aliases[slot] = donor;
    probabilities[donor] -= 1 - probabilities[slot];
    if (probabilities[donor] < 1) underfull.push(overfull.pop()!);
  }
  return (random) => {
    const position = random() * count;
    const slot = Math.floor(position);
    return position - slot < probabilities[slot] ? slot : aliases[slot];
  };
}
