import {
  getRowOfUSigma,
  getRowOfV,
  matrixCells,
  selectTopTermsByNorm,
  type Block,
} from "../../../engine/methods/matrix/cells.ts";
import {
  compareRowsByIndex,
  type RowComparison,
} from "../../../engine/methods/matrix/compare-rows.ts";
import {
  selectExcerptDimensions,
  selectPairExcerpt,
} from "../../../engine/methods/matrix/factor-excerpt.ts";
import { hiddenPairs } from "../../../engine/methods/matrix/hidden-pairs.ts";
import { spectrum } from "../../../engine/methods/matrix/spectrum.ts";
import { resolveK } from "../../../engine/settings.ts";
import { memoizeBySpace } from "../../../engine/space/memoize-by-space.ts";
import type { Space } from "../../../engine/space/space.ts";

export type TermPair = [string, string];

/** The rank-1 term of one dimension, restricted to the excerpt. */
interface Layer {
  /** 1-based. */
  dimension: number;
  sigma: number;
  /** Its column of U and its row of Vᵀ. */
  u: number[];
  v: Float64Array;
  /** σ u vᵀ, and the cumulative sum of all layers up to this one, including hidden ones. */
  cells: Float64Array[];
  sum: Float64Array[];
  /** The fraction of the whole matrix's sum of squares that `sum` retains. */
  retainedFraction: number;
}

export interface Factors {
  k: number;
  retainedFraction: number;
  size: { terms: number; documents: number; dimensions: number };
  /** Whether the computed dimensions reconstruct A exactly. */
  isFullRank: boolean;
  terms: string[];
  documents: string[];
  weighted: Float64Array[];
  reconstruction: Float64Array[];
  layers: Layer[];
  pair: TermPair;
  comparison: RowComparison;
}

const getRetainedFractions = memoizeBySpace("model", (space) => spectrum(space).kept);
const getHiddenPairs = memoizeBySpace("model", findHiddenPairs, { maxEntries: 4 });
const getPairExcerpt = memoizeBySpace(
  "model",
  (space, a: number, b: number) => ({
    block: selectPairExcerpt(space, [a, b]),
    comparison: compareRowsByIndex(space, a, b),
  }),
  { maxEntries: 8 },
);

/** Returns pairs by descending score at `k`, or at the default k if `k` is 1 or exceeds it. */
export function suggestPairs(space: Space, { k }: { k: number }): Promise<TermPair[]> {
  const defaultK = resolveK(undefined, getSize(space));
  return getHiddenPairs(space, k >= 2 ? Math.min(k, defaultK) : defaultK);
}

async function findHiddenPairs(space: Space, k: number): Promise<TermPair[]> {
  return (await hiddenPairs(space.with({ k }))).map(({ terms }) => terms);
}

function getSize({ terms, documents, dimensions }: Space): Factors["size"] {
  return { terms: terms.length, documents: documents.length, dimensions };
}

/** Uses the first of `pairs` that is in the vocabulary, or else the two highest-norm terms. */
export function getFactors(space: Space, { pairs }: { pairs: TermPair[] }): Factors {
  const [topTerm, second = topTerm] = selectTopTermsByNorm(space, 2);
  const [a, b] = pairs
    .map((pair) => pair.map((word) => space.lexicon.findTerm(word)))
    .find((pair): pair is number[] => !pair.includes(undefined)) ?? [topTerm, second];
  const retainedFractions = getRetainedFractions(space);
  const { block, comparison } = getPairExcerpt(space, a, b);
  const { weighted, rebuilt } = matrixCells(space, block);
  const { terms, documents } = space;
  return {
    k: space.k,
    retainedFraction: retainedFractions[space.k - 1],
    size: getSize(space),
    isFullRank: space.model.decomposition.nextSingularValue === 0,
    terms: block.terms.map((term) => terms[term]),
    documents: block.documents.map((column) => documents[column].id),
    weighted,
    reconstruction: rebuilt,
    layers: selectExcerptDimensions(space, block).map((x) =>
      createLayer(space, block, x, retainedFractions[x]),
    ),
    pair: [terms[a], terms[b]],
    comparison,
  };
}

function createLayer(space: Space, block: Block, x: number, retainedFraction: number): Layer {
  const sigma = space.model.decomposition.singularValues[x];
  const u = block.terms.map((term) => getRowOfUSigma(space, term, x + 1)[x] / sigma);
  const v = Float64Array.from(block.documents, (column) => getRowOfV(space, column)[x]);
  const cells = u.map((left) => v.map((right) => left * sigma * right));
  const sum = matrixCells(space.with({ k: x + 1 }), block).rebuilt;
  return { dimension: x + 1, sigma, u, v, cells, sum, retainedFraction };
}

export * from "./image.ts";
