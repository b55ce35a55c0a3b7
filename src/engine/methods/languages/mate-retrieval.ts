import { InputError } from "../../input-error.ts";
import { createYielder, type Job } from "../../job.ts";
import { getRow, type DenseMatrix } from "../../linalg/matrices.ts";
import { multiplyDense } from "../../linalg/products.ts";
import type { SpaceOptions } from "../../settings.ts";
import { buildSpace } from "../../space/build-space.ts";
import { memoizeBySpace } from "../../space/memoize-by-space.ts";
import type { Space } from "../../space/space.ts";
import type { VectorTable } from "../../space/vector-table.ts";
import { clampCosine } from "../../space/vectors.ts";
import { getBinomialPValue, getSignTestPValue } from "../../statistics/significance.ts";
import type { CorpusDocument } from "../../text/document.ts";
import { keywordCosines } from "../search/keyword-search.ts";
import { foldTexts, getFoldedTable } from "./folded-texts.ts";
import { holdOut } from "./held-out.ts";
import { getLanguageSegments, listLanguages, separateLanguages } from "./segments.ts";

/** The result of one query in mate retrieval. `mate` is the query's translation. */
export interface RetrievalResult {
  id: string;
  query: string;
  mate: string;
  /** One-based rank of `mate`, after all tied texts. Undefined if it has no cosine. */
  rank?: number;
  cosine?: number;
  /** The highest-scoring text other than `mate`. */
  rival?: { id: string; text: string; cosine: number };
}

export interface RetrievalScore {
  /** Fraction of the queries whose translation has rank 1. `found` is their count. */
  accuracy: number;
  found: number;
  /** Expected accuracy of a uniform random choice. */
  chance: number;
  meanReciprocalRank: number;
  searches: RetrievalResult[];
}

interface RetrievalOptions {
  /** Language of the queries. Default: the first language. */
  from?: string;
  /** Language of the candidates. Default: the first language other than `from`. */
  to?: string;
  method?: "lsa" | "keywords";
}

/** Returns a query's cosine with every candidate; NaN if undefined or no keyword is shared. */
type Ranker = (query: number) => Float64Array;

/** Cosines within this difference are tied. */
const TIE_TOLERANCE = 1e-6;

const getFoldedTexts = memoizeBySpace("model", foldTexts, { maxEntries: 12 });

/**
 * Evaluates mate retrieval: each text in one language ranks all texts in another.
 * @param documents Aligned documents. For a valid test they must not be among those that built
 * `space`.
 * @param options `method` is "lsa" (default) or "keywords".
 * @returns `undefined` if fewer than two documents have both languages.
 * @throws InputError if `from` equals `to`.
 */
export async function findMates(
  space: Space,
  documents: readonly CorpusDocument[],
  { method = "lsa", ...direction }: RetrievalOptions = {},
): Promise<RetrievalScore | undefined> {
  const languages = listLanguages(documents);
  const { from = languages[0], to = languages.find((language) => language !== from) } = direction;
  if (from === to && from)
    throw new InputError(`\`from\` and \`to\` must differ; both are “${from}”.`);
  const pairs = documents.flatMap((document) => {
    const segments = getLanguageSegments(document);
    const [query, mate] = [from, to].map((name) =>
      segments.find((segment) => segment.language === name),
    );
    return query && mate ? { id: document.id, query: query.text, mate: mate.text } : [];
  });
  if (pairs.length < 2) return undefined;
  const getCosines = await (method === "lsa" ? createLsaRanker : createKeywordRanker)(space, pairs);

  const yieldIfDue = createYielder();
  const searches: RetrievalResult[] = [];
  for (const [index, pair] of pairs.entries()) {
    searches.push({ ...pair, ...rankTranslation(index, getCosines(index), pairs) });
    await yieldIfDue();
  }
  const found = searches.filter(({ rank }) => rank === 1).length;
  const reciprocalSum = searches.reduce((sum, { rank }) => sum + (rank ? 1 / rank : 0), 0);
  return {
    accuracy: found / pairs.length,
    found,
    chance: 1 / pairs.length,
    meanReciprocalRank: reciprocalSum / pairs.length,
    searches,
  };
}

/**
 * Keyword matching needs no training, so it indexes the candidates themselves without frequency
 * limits. The space's vocabulary would omit its most informative terms, such as a name that occurs
 * once.
 */
async function createKeywordRanker(space: Space, pairs: RetrievalResult[]): Promise<Ranker> {
  const texts = pairs.map(({ mate }) => mate);
  const unfiltered = { minDocuments: 1, maxDocumentShare: 1, maxTerms: undefined };
  try {
    const index = await buildSpace(texts, { ...space.settings, ...unfiltered, dimensions: 1 });
    return (query) => {
      const cosines = keywordCosines(index, pairs[query].query);
      for (let target = 0; target < cosines.length; target++) cosines[target] ||= NaN;
      return cosines;
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // No term has a nonzero weight in these texts.
    return () => new Float64Array(texts.length).fill(NaN);
  }
}

function rankTranslation(
  index: number,
  cosines: Float64Array,
  pairs: RetrievalResult[],
): Pick<RetrievalResult, "rank" | "cosine" | "rival"> {
  let rank = 1;
  let best = -1;
  for (let other = 0; other < cosines.length; other++) {
    const isAhead = cosines[other] >= cosines[index] - TIE_TOLERANCE;
    const isBest = cosines[other] > (best < 0 ? -Infinity : cosines[best]);
    // A duplicate of the translation does not lower its rank.
    if ((!isAhead && !isBest) || pairs[other].mate === pairs[index].mate) continue;
    if (isAhead) rank++;
    if (isBest) best = other;
  }
  return {
    ...(!Number.isNaN(cosines[index]) && { rank, cosine: cosines[index] }),
    ...(best >= 0 && {
      rival: { id: pairs[best].id, text: pairs[best].mate, cosine: cosines[best] },
    }),
  };
}

/** Queries per matrix product, which takes a few milliseconds. */
const BATCH_SIZE = 256;

/** Sequential calls share one matrix product per batch: several times faster than `getCosines`. */
async function createLsaRanker(space: Space, pairs: RetrievalResult[]): Promise<Ranker> {
  const { k } = space;
  const getTable = async (texts: string[]): Promise<VectorTable> =>
    getFoldedTable(await getFoldedTexts(space, texts), space);
  const queries = await getTable(pairs.map(({ query }) => query));
  const targets = await getTable(pairs.map(({ mate }) => mate));
  const [queryLengths, targetLengths] = [queries.getNorms(k), targets.getNorms(k)];
  const { rows, columns, values } = targets.matrix;
  const transposed = { rows: k, columns: rows, values: new Float32Array(k * rows) };
  for (let row = 0; row < rows; row++) {
    for (let x = 0; x < k; x++) transposed.values[x * rows + row] = values[row * columns + x];
  }

  let batch: { offset: number; products: DenseMatrix } | undefined;
  return (query) => {
    const offset = query - (query % BATCH_SIZE);
    if (batch?.offset !== offset) {
      const width = queries.matrix.columns;
      const slice = queries.matrix.values.subarray(offset * width, (offset + BATCH_SIZE) * width);
      const left = { rows: slice.length / width, columns: width, values: slice };
      batch = { offset, products: multiplyDense(left, transposed) };
    }
    const products = getRow(batch.products, query - offset);
    const cosines = new Float64Array(rows);
    for (let row = 0; row < rows; row++) {
      const lengths = queryLengths[query] * targetLengths[row];
      cosines[row] = lengths === 0 ? NaN : clampCosine(products[row] / lengths);
    }
    return cosines;
  };
}

/** Returns the p-value of the binomial test that more translations rank first than by chance. */
export function testAgainstBaseline({ found, chance, searches }: RetrievalScore): number {
  return getBinomialPValue(found, searches.length, chance);
}

/** Returns the p-value of McNemar's exact test that two methods are equally accurate on the same pairs. */
export function compareMethods(a: RetrievalScore, b: RetrievalScore): number {
  const countWins = (winner: RetrievalScore, loser: RetrievalScore): number =>
    winner.searches.filter(({ rank }, pair) => rank === 1 && loser.searches[pair].rank !== 1)
      .length;
  return getSignTestPValue(countWins(a, b), countWins(b, a));
}

type LanguageTestOptions = { from?: string; to?: string; every?: number } & SpaceOptions & Job;
export type LanguageTest = Record<"aligned" | "unaligned" | "keywords", RetrievalScore>;

/**
 * Evaluates mate retrieval on held-out pairs with aligned LSA, unaligned LSA and keyword matching.
 * @param options `from` and `to` as in `findMates`, `every` as in `holdOut`, and the options of
 * `buildSpace`.
 * @throws InputError if fewer than two held-out documents have both languages.
 */
export async function testLanguages(
  documents: readonly CorpusDocument[],
  { from, to, every, ...options }: LanguageTestOptions = {},
): Promise<LanguageTest> {
  const { training, heldOut } = holdOut(documents, { every });
  const space = await buildSpace(training, options);
  const aligned = await findMates(space, heldOut, { from, to });
  if (!aligned) throw new InputError("Fewer than two of the held-out texts have both languages.");
  // Use the same k: the default would be larger, because there are more documents.
  const unalignedSpace = await buildSpace(separateLanguages(training), { ...options, k: space.k });
  return {
    aligned,
    unaligned: (await findMates(unalignedSpace, heldOut, { from, to }))!,
    keywords: (await findMates(space, heldOut, { from, to, method: "keywords" }))!,
  };
}
