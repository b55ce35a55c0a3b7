import { memoize } from "../cache.ts";
import type { Model } from "../space/model.ts";
import type { Space } from "../space/space.ts";

const getLogFrequencies = memoize(({ counts: { vocabulary } }: Model) =>
  Float32Array.from(vocabulary.documentFrequencies.subarray(0, vocabulary.termCount), Math.log1p),
);

/** Weights each term's value by its log document frequency, since rare terms have noisy vectors. */
export function getTermProminence(space: Space, values: Float32Array | Float64Array): Float32Array {
  const weights = getLogFrequencies(space.model);
  const prominence = new Float32Array(values);
  for (let term = 0; term < weights.length; term++) prominence[term] *= weights[term];
  return prominence;
}
