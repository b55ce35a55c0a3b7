import { yieldToEventLoop } from "../../../engine/job.ts";
import { sampleRandomPairs, DEFAULT_PAIR_COUNT } from "../../../engine/baselines/text-pool.ts";
import { locateOffset, getRunningText } from "../../../engine/baselines/running-text.ts";
import {
  getNoPassagesReason,
  type SampledText,
  type NoPassagesReason,
  type Sampler,
} from "../../../engine/baselines/samplers.ts";
import type { Distribution } from "../../../engine/statistics/distribution.ts";
import {
  FIGURE_2_SIZES,
  lengthEffect,
  getLengthEffectPool,
  prepareBaselineCosines,
  type LengthEffect,
} from "../../../engine/baselines/length-effect.ts";
import type { Lens } from "../../../engine/settings.ts";
import type { Space } from "../../../engine/space/space.ts";
import { annotateText, type AnnotatedText } from "../../../runtime/shared/annotated-text.ts";

/** Estimating a mean takes fewer pairs than a histogram. */
const CORRECTION_PAIR_COUNT = 250;
const MAX_EXCERPT_TERMS = 20;

export interface SamplerSelection {
  sampler: Sampler;
  seed: number;
}

type CellRequest = SamplerSelection & { sizeA: number; sizeB: number };

/** Its arrays cover the first `rowCount` of `sizes`. */
export interface LengthTable extends Omit<LengthEffect, "cosines">, SamplerSelection {
  rowCount: number;
  /** The distributions for texts of equal length. */
  diagonal: (Distribution | undefined)[];
  /** Set if the corpus has too few passages for some sizes. */
  shortage?: { reason: NoPassagesReason; longest: number };
}

export interface LengthCell extends CellRequest {
  cosines?: Distribution;
}

interface TextExcerpt {
  /** The first `MAX_EXCERPT_TERMS` terms, and the number of remaining ones. */
  terms: string[];
  omittedCount: number;
  /** For a real passage: its original text, from the document in which it starts. */
  passage?: { id: string; marked: AnnotatedText };
}

export interface CorrectionCurve {
  name: "plain" | "drop-first" | "centre" | "document";
  querySettings: Pick<Lens, "method" | "lengthRemedy">;
  /** The mean cosine of two texts of equal length, for each size. */
  means: (number | undefined)[];
}

/** Samples the random texts of each size in turn, and yields the number of sizes that are ready. */
export async function* sampleTexts(
  space: Space,
  sampling: SamplerSelection,
): AsyncGenerator<number> {
  for (const [index, size] of FIGURE_2_SIZES.entries()) {
    await getLengthEffectPool(space, size, sampling)?.prepare();
    yield index + 1;
  }
}

/** Returns the table of the first `rowCount` sizes. */
export async function getLengthTable(
  space: Space,
  { rowCount, ...sampling }: SamplerSelection & { rowCount: number },
): Promise<LengthTable> {
  const sizes = FIGURE_2_SIZES.slice(0, rowCount);
  for (const size of sizes) await getLengthEffectPool(space, size, sampling)?.prepare();
  const { cosines, ...effect } = lengthEffect(space, { ...sampling, sizes });
  const reason =
    sampling.sampler === "passages" ? getNoPassagesReason(space.model, sizes.at(-1)!) : undefined;
  return {
    ...effect,
    ...sampling,
    sizes: FIGURE_2_SIZES,
    rowCount,
    diagonal: cosines.map((row, index) => row[index]),
    shortage: reason && { reason, longest: getRunningText(space.model).longestPassage },
  };
}

export async function getCellCosines(space: Space, request: CellRequest): Promise<LengthCell> {
  const cosines = await prepareBaselineCosines(space, request.sizeA, request.sizeB, request);
  return { ...request, cosines };
}

/** Returns the pair at `index` in a cell's sample, modulo the sample size. */
export async function getSamplePair(
  space: Space,
  { sizeA, sizeB, index, ...sampling }: CellRequest & { index: number },
): Promise<{ cosine: number; texts: TextExcerpt[] } | undefined> {
  const [shorter, longer] = [Math.min, Math.max].map((selectSize) =>
    getLengthEffectPool(space, selectSize(sizeA, sizeB), sampling),
  );
  if (!shorter || !longer) return undefined;
  for (const pool of [shorter, longer]) await pool.prepare();
  const pairs = sampleRandomPairs(shorter, longer, DEFAULT_PAIR_COUNT, space.k);
  if (pairs.length === 0) return undefined;
  const { a, b, cosine } = pairs[index % pairs.length];
  const texts = [shorter.getText(a), longer.getText(b)].map((text) => createExcerpt(space, text));
  return { cosine, texts: sizeA <= sizeB ? texts : texts.toReversed() };
}

/** Measures the same texts under each length correction, and under the document method. */
export async function compareCorrections(
  space: Space,
  sampling: SamplerSelection,
): Promise<CorrectionCurve[]> {
  const method = space.settings.method === "context" ? "context" : "term";
  const choices: Pick<CorrectionCurve, "name" | "querySettings">[] = [
    { name: "plain", querySettings: { method, lengthRemedy: "none" } },
    { name: "drop-first", querySettings: { method, lengthRemedy: "drop-first" } },
    { name: "centre", querySettings: { method, lengthRemedy: "centre" } },
    { name: "document", querySettings: { method: "document", lengthRemedy: "none" } },
  ];
  const curves: CorrectionCurve[] = [];
  for (const { name, querySettings } of choices) {
    // A space caches two word tables. Accessing the active one prevents its eviction.
    // oxlint-disable-next-line no-unused-expressions
    space.wordTable;
    const correctedSpace = space.with(querySettings);
    const isActive = correctedSpace.vectorSettingsKey === space.vectorSettingsKey;
    const options = { ...sampling, pairs: isActive ? DEFAULT_PAIR_COUNT : CORRECTION_PAIR_COUNT };
    const means = [];
    for (const size of FIGURE_2_SIZES) {
      means.push((await prepareBaselineCosines(correctedSpace, size, size, options))?.mean);
    }
    curves.push({ name, querySettings, means });
    await yieldToEventLoop();
  }
  return curves;
}

function createExcerpt(space: Space, { terms, origin }: SampledText): TextExcerpt {
  const leadingTerms = [...terms.subarray(0, MAX_EXCERPT_TERMS)].map((term) => space.terms[term]);
  if (!origin) return { terms: leadingTerms, omittedCount: terms.length - leadingTerms.length };

  const { document, skipped, remaining } = locateOffset(getRunningText(space.model), origin.start);
  const { id, text } = space.documents[document];
  const count = Math.min(leadingTerms.length, remaining);
  const words = space.lexicon
    .analyzeText(text)
    .filter(({ reason }) => !reason)
    .slice(skipped, skipped + count);
  const marked = annotateText(space, text.slice(words[0]?.start, words.at(-1)?.end ?? 0));
  return {
    terms: leadingTerms.slice(0, count),
    omittedCount: terms.length - count,
    passage: { id, marked },
  };
}
