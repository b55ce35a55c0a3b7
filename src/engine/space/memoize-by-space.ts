import { memoize, type CacheOptions } from "../cache.ts";
import type { Model } from "./model.ts";
import type { Space } from "./space.ts";

/**
 * What a result depends on besides its arguments. Each level includes those before it.
 * - "model": the documents, counts, weights and SVD
 * - "vectors": also the method, word normalization and length correction
 * - "k": also k
 */
export type SpaceDependency = "model" | "vectors" | "k";

/** Caches `compute` by the part of the space that it depends on, and the JSON of its other arguments. */
export function memoizeBySpace<Args extends unknown[], Value>(
  dependency: SpaceDependency,
  compute: (space: Space, ...args: Args) => Value,
  { getKey = (...args) => args, ...options }: CacheOptions<NoInfer<Args>> = {},
): (space: Space, ...args: Args) => Value {
  const getResult = memoize((_: Model, space: Space, args: Args) => compute(space, ...args), {
    ...options,
    getKey: (space, args) => [
      dependency !== "model" && space.vectorSettingsKey,
      dependency === "k" && space.k,
      getKey(...args),
    ],
  });
  return (space, ...args) => getResult(space.model, space, args);
}
