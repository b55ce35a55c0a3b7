import {
  baselines,
  type Baseline,
  type BaselineOptions,
  type NoBaseline,
} from "../../baselines/baseline.ts";
import { scoreAgainstBaseline, type BaselineScore } from "../../baselines/score-cosine.ts";
import { getMeanCosine } from "../../baselines/word-moments.ts";
import type { Space } from "../../space/space.ts";
import { clampCosine, dotAtOffsets } from "../../space/vectors.ts";
import { getTextLength, type TermCounts } from "../../text/lexicon.ts";
import { toUnitVector } from "../perspective/axis.ts";

/** The cosine of two texts, with its score against the random baseline. */
export interface Comparison {
  /** Undefined if either text has no vector. */
  cosine?: number;
  /** The number of term occurrences in each text. */
  lengths: [number, number];
  /** The z-score and percentile among unrelated texts of the same lengths (Hu et al., Eq. 12). */
  chance?: BaselineScore;
  /** The reason that `chance` is undefined although `cosine` is defined. */
  whyNoChance?: NoBaseline["reason"];
}

type Text = string | TermCounts;

const BIN_COUNT = 36;

/**
 * Computes the cosine of two texts and scores it against unrelated texts of the same lengths.
 * @param a A string, or counts by term index.
 * @param b The other text.
 * @param options The options of the random baseline, as for `baselines`.
 * @returns Only `lengths` if either text has no vector.
 */
export function compare(space: Space, a: Text, b: Text, options?: BaselineOptions): Comparison {
  return comparer(space, [a, b], options)(0, 1);
}

/**
 * Prepares `texts` for many comparisons. Each text vector and each baseline is computed once.
 * @param texts Strings, or counts by term index.
 * @param options The options of the random baseline, as for `baselines`.
 * @returns A function that compares the texts at two indices, as `compare` does.
 */
export function comparer(
  space: Space,
  texts: Text[],
  options?: BaselineOptions,
): (a: number, b: number) => Comparison {
  const preparedTexts = texts.map((text) => {
    const termCounts = space.getTermCounts(text);
    const vector = space.vector(termCounts);
    return {
      length: getTextLength(termCounts),
      meanCosine: getMeanCosine(space, vector),
      direction: vector && new Float32Array(toUnitVector(vector)),
    };
  });
  const getBaseline = baselines(space, options);
  const baselineCache = new Map<number, Map<number, Baseline | NoBaseline>>();
  return (a, b) => {
    const [first, second] = [preparedTexts[a], preparedTexts[b]];
    const lengths: [number, number] = [first.length, second.length];
    if (!first.direction || !second.direction) return { lengths };
    const cosine = clampCosine(dotAtOffsets(first.direction, 0, second.direction, 0, space.k));

    const row = baselineCache.get(first.length) ?? new Map<number, Baseline | NoBaseline>();
    const baseline = row.get(second.length) ?? getBaseline(...lengths);
    baselineCache.set(first.length, row.set(second.length, baseline));
    return {
      lengths,
      ...scoreAgainstBaseline(baseline, cosine, 1, [first.meanCosine, second.meanCosine]),
    };
  };
}

/** Returns a histogram of the baseline's cosines, over a range that includes `cosine`. */
export function computeBaselineBins(
  space: Space,
  { cosine, lengths }: Comparison,
): { from: number; to: number; fraction: number }[] | undefined {
  if (cosine === undefined) return undefined;
  const baseline = baselines(space)(...lengths);
  if ("reason" in baseline) return undefined;
  const { mean, deviation, percentile } = baseline;
  const low = Math.max(-1, Math.min(cosine - deviation, mean - 3.5 * deviation));
  const high = Math.min(1, Math.max(cosine + deviation, mean + 4.5 * deviation));
  const getBinEdge = (bin: number): number => low + ((high - low) * bin) / BIN_COUNT;
  return Array.from({ length: BIN_COUNT }, (_, bin) => ({
    from: getBinEdge(bin),
    to: getBinEdge(bin + 1),
    fraction: percentile(getBinEdge(bin + 1)) - percentile(getBinEdge(bin)),
  }));
}
