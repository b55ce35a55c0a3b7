import {
  compareMethods,
  findMates,
  testAgainstBaseline,
  testLanguages,
  type RetrievalResult,
  type RetrievalScore,
} from "../../../engine/methods/languages/mate-retrieval.ts";
import { getQuerySettings } from "../../../engine/settings.ts";
import { memoizeBySpace } from "../../../engine/space/memoize-by-space.ts";
import type { Space } from "../../../engine/space/space.ts";
import type { Table } from "../../../formats/export/csv.ts";
import {
  annotateText,
  getExcerpt,
  type AnnotatedText,
} from "../../../runtime/shared/annotated-text.ts";
import { getMultilingualSpace, loadExampleSpace, type Site } from "./overview.ts";
import { getTestSpaces, type TestPlan } from "./test-spaces.ts";

export type RetrievalMethod = "aligned" | "unaligned" | "keywords";

export interface MethodScore extends Omit<RetrievalScore, "searches"> {
  /** Entry n − 1 is the fraction of queries whose translation has rank ≤ n. */
  topNAccuracy: number[];
}

export interface HeldOutScores {
  from: string;
  to: string;
  /** Number of documents in the aligned space. */
  trainingCount: number;
  /** Of the aligned space, which may have fewer dimensions than the corpus's k. */
  k: number;
  /** Number of held-out texts that have both languages. */
  pairCount: number;
  /** A method is undefined until its space is built, and with fewer than two pairs. */
  byMethod: Partial<Record<RetrievalMethod, MethodScore>>;
  /** Of aligned LSA against chance and against each other method. */
  pValues: Partial<Record<"chance" | "unaligned" | "keywords", number>>;
  misses: Miss[];
}

export interface Miss extends Omit<RetrievalResult, "query" | "mate"> {
  /** False for pairs that were pasted for the test. */
  isInCorpus: boolean;
  query: AnnotatedText;
  mate: AnnotatedText;
}

interface ScoreRequest {
  plan: TestPlan;
  from: string;
  to: string;
  /** Unused by the worker. Its change makes the page repeat the query when another space is built. */
  builtCount: number;
}

const METHODS: RetrievalMethod[] = ["aligned", "unaligned", "keywords"];
const MAX_RANK = 10;
const EXCERPT_LENGTH = 400;

const evaluateRetrieval = memoizeBySpace("k", findMates, {
  maxEntries: 100,
  getKey: (_, options?) => options,
});

/** Undefined until the aligned space is built. `offset` and `count` select a page of the misses. */
export async function getHeldOutScores(
  corpusSpace: Space,
  { offset, count, ...request }: ScoreRequest & { offset: number; count: number },
): Promise<HeldOutScores | undefined> {
  const space = await getMultilingualSpace(corpusSpace, request.plan);
  const { aligned, split } = getTestSpaces(space, request.plan);
  if (!aligned || !split) return undefined;
  const result = await scoreMethods(space, request);
  const searches = result.aligned?.searches ?? [];
  const markExcerpt = (text: string): AnnotatedText =>
    annotateText(aligned, text, { length: EXCERPT_LENGTH });
  const misses = searches
    .filter(({ rank }) => rank !== 1)
    .slice(offset, offset + count)
    .map(({ query, mate, rival, ...miss }) => ({
      ...miss,
      isInCorpus: request.plan.pairs === undefined,
      query: markExcerpt(query),
      mate: markExcerpt(mate),
      rival: rival && { ...rival, text: getExcerpt(rival.text, EXCERPT_LENGTH) },
    }));
  return {
    from: request.from,
    to: request.to,
    trainingCount: split.training.length,
    k: Math.min(space.k, aligned.dimensions),
    pairCount: searches.length,
    byMethod: Object.fromEntries(METHODS.map((method) => [method, summarizeScore(result[method])])),
    pValues: result.aligned
      ? {
          chance: testAgainstBaseline(result.aligned),
          unaligned: result.unaligned && compareMethods(result.aligned, result.unaligned),
          keywords: result.keywords && compareMethods(result.aligned, result.keywords),
        }
      : {},
    misses,
  };
}

/** Returns each method's accuracy from the language `from` to each of `targets`. */
export async function getScoresByLanguage(
  corpusSpace: Space,
  { targets, ...request }: Omit<ScoreRequest, "to"> & { targets: string[] },
): Promise<{
  from: string;
  rows: { to: string; accuracy: Partial<Record<RetrievalMethod, number>> }[];
}> {
  const space = await getMultilingualSpace(corpusSpace, request.plan);

  const rows = [];
  for (const to of targets) {
    const result = await scoreMethods(space, { ...request, to });
    const accuracies = METHODS.map((method) => [method, result[method]?.accuracy]);
    if (result.aligned) rows.push({ to, accuracy: Object.fromEntries(accuracies) });
  }
  return { from: request.from, rows };
}

export async function getScoreTable(corpusSpace: Space, request: ScoreRequest): Promise<Table> {
  const space = await getMultilingualSpace(corpusSpace, request.plan);
  const result = await scoreMethods(space, request);
  const { from, to } = request;
  return {
    columns: [
      "document",
      from,
      to,
      "cosine",
      ...METHODS.map((method) => `rank, ${method}`),
      "best other document",
      "its cosine",
      "its text",
    ],
    rows: (result.aligned?.searches ?? []).map(({ id, query, mate, cosine, rival }, pair) => [
      id,
      query,
      mate,
      cosine,
      ...METHODS.map((method) => result[method]?.searches[pair].rank),
      rival?.id,
      rival?.cosine,
      rival?.text,
    ]),
  };
}

/** Returns the example's accuracies, which are shown when the corpus has no test pairs. */
export async function getExampleAccuracy(
  _: Space,
  site: Site,
): Promise<Record<"aligned" | "unaligned", number>> {
  const { documents, settings } = await loadExampleSpace(site);
  const options = { ...settings, dimensions: settings.k };
  const { aligned, unaligned } = await testLanguages(documents, options);
  return { aligned: aligned.accuracy, unaligned: unaligned.accuracy };
}

async function scoreMethods(
  space: Space,
  { plan, from, to }: ScoreRequest,
): Promise<Partial<Record<RetrievalMethod, RetrievalScore>>> {
  const { split, aligned, unaligned } = getTestSpaces(space, plan);
  if (!split || !aligned) return {};
  const { heldOut } = split;
  const k = Math.min(space.k, aligned.dimensions);
  const settings = { ...getQuerySettings(space.settings), k };
  return {
    aligned: await evaluateRetrieval(aligned.with(settings), heldOut, { from, to }),
    unaligned:
      unaligned && (await evaluateRetrieval(unaligned.with(settings), heldOut, { from, to })),
    // Keyword matching ignores the query settings, so one cached result serves all of them.
    keywords: await evaluateRetrieval(aligned, heldOut, { from, to, method: "keywords" }),
  };
}

function summarizeScore(score: RetrievalScore | undefined): MethodScore | undefined {
  if (!score) return undefined;
  const { searches, ...totals } = score;
  const topNAccuracy = Array.from(
    { length: Math.min(MAX_RANK, searches.length) },
    (_, index) =>
      searches.filter(({ rank = Infinity }) => rank <= index + 1).length / searches.length,
  );
  return { ...totals, topNAccuracy };
}
