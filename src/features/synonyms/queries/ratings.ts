import { InputError } from "../../../engine/input-error.ts";
import { createYielder } from "../../../engine/job.ts";
import {
  agreementAcrossK,
  roundToSixDecimals,
  scorePairs,
  type Agreement,
  type RatedPair,
} from "../../../engine/methods/synonyms/rated-pairs.ts";
import { getSpearmanPValue } from "../../../engine/methods/synonyms/significance-tests.ts";
import { memoizeBySpace } from "../../../engine/space/memoize-by-space.ts";
import type { Space } from "../../../engine/space/space.ts";
import { getRanks } from "../../../engine/statistics/correlation.ts";
import { sampleEvenly } from "../../../engine/statistics/sample.ts";
import type { TermCounts } from "../../../engine/text/lexicon.ts";
import type { Table } from "../../../formats/export/csv.ts";
import { readNamedTexts } from "../../../formats/synonyms/named-texts.ts";
import {
  readRatedPairs,
  type PairColumns,
  type PairTable,
} from "../../../formats/synonyms/pairs.ts";
import { getExcerpt } from "../../../runtime/shared/annotated-text.ts";
import type { Item } from "../../../runtime/shared/items.ts";
import { resolveTextInput } from "../../../runtime/shared/text-input.ts";
import { resolveWord } from "./words.ts";

/** Content of the first two columns: texts, corpus document ids, or ids in `namedTexts`. */
type PairSource = "texts" | "corpus" | "file";

interface RatingsRequest {
  text: string;
  /** Unparsed table of ids and texts, for the source "file". */
  namedTexts: string;
  /** Default: inferred from the cells. */
  source?: PairSource;
  columns?: Partial<PairColumns>;
}

/** One member of a pair. */
export interface PairOperand {
  label: string;
  /** Start of the text that an id refers to. */
  excerpt?: string;
  item?: Item;
  missingId?: string;
}

interface PreparedPairs extends PairTable {
  source: PairSource;
  namedTextsError?: string;
  /** Keyed by cell text. */
  operands: Map<string, PairOperand & { termCounts: TermCounts }>;
  countedPairs: RatedPair<TermCounts>[];
}

const LABEL_LENGTH = 60;

/** Parses the pairs and counts each operand's terms, independently of the query settings. */
async function parsePairs(space: Space, request: RatingsRequest): Promise<PreparedPairs> {
  const table = await readRatedPairs(request.text, request.columns);
  // An error in the second input must not hide the controls that are derived from the first.
  let namedTextsError: string | undefined;
  const namedTexts = await readNamedTexts(request.namedTexts).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    namedTextsError = error.message;
    return new Map<string, string>();
  });
  const cells = [...new Set(table.pairs.flatMap(({ a, b }) => [a, b]))];
  const source = request.source ?? guessSource(space, cells, namedTexts);
  const operands: PreparedPairs["operands"] = new Map();
  const yieldIfDue = createYielder();
  for (const cell of cells) {
    operands.set(cell, resolveOperand(space, cell, source, namedTexts));
    await yieldIfDue();
  }
  const countedPairs = table.pairs.map(({ a, b, rating }) => {
    return { a: operands.get(a)!.termCounts, b: operands.get(b)!.termCounts, rating };
  });
  return { ...table, source, namedTextsError, operands, countedPairs };
}

const preparePairs = memoizeBySpace("model", parsePairs, { maxEntries: 2 });

function guessSource(space: Space, cells: string[], namedTexts: Map<string, string>): PairSource {
  const isMajority = (predicate: (cell: string) => boolean): boolean =>
    cells.filter(predicate).length > cells.length / 2;
  if (isMajority((cell) => namedTexts.has(cell))) return "file";
  if (isMajority((cell) => space.lexicon.findTerm(cell) !== undefined)) return "texts";
  const looksLikeId = (cell: string): boolean => /^(?!@)\S*\d\S*$/.test(cell);
  if (isMajority((cell) => space.getDocumentIndex(cell) !== undefined)) return "corpus";
  return isMajority(looksLikeId) ? "file" : "texts";
}

function resolveOperand(
  space: Space,
  cell: string,
  source: PairSource,
  namedTexts: Map<string, string>,
): PairOperand & { termCounts: TermCounts } {
  const label = getExcerpt(cell, LABEL_LENGTH);
  const isBareId =
    source === "file"
      ? namedTexts.has(cell)
      : source === "corpus" && space.getDocumentIndex(cell) !== undefined;
  const resolved = isBareId ? undefined : resolveTextInput(space, cell);
  if (resolved?.missingId !== undefined)
    return { label, missingId: resolved.missingId, termCounts: new Map() };
  if (resolved?.item?.kind === "document")
    return resolveOperand(space, resolved.item.id, "corpus", namedTexts);
  if (source === "texts") {
    const { term } = resolveWord(space, cell);
    const item = term === undefined ? undefined : { kind: "term" as const, id: term };
    return { label, item, termCounts: space.getTermCounts(cell) };
  }
  if (source === "file") {
    const text = namedTexts.get(cell) ?? "";
    const excerpt = getExcerpt(text, LABEL_LENGTH);
    return { label, excerpt, termCounts: space.getTermCounts(text) };
  }
  const document = space.getDocumentIndex(cell);
  if (document === undefined) return { label, termCounts: new Map() };
  const excerpt = getExcerpt(space.documents[document].text, LABEL_LENGTH);
  const termCounts = space.getDocumentTermCounts(document);
  return { label, excerpt, item: { kind: "document", id: cell }, termCounts };
}

export interface ScoredRatedPair {
  a: PairOperand;
  b: PairOperand;
  rating: number;
  cosine: number;
  /** Rank 1 is the highest value. */
  ratingRank: number;
  cosineRank: number;
}

export interface Ratings extends Agreement, Omit<PairTable, "pairs"> {
  k: number;
  source: PairSource;
  pairCount: number;
  /** Of `spearman`, two-sided. */
  pValue?: number;
  /** The operands without a vector: at most `MAX_MISSING_LABELS` labels, and the total count. */
  missing: { labels: string[]; count: number };
  /** The "@id" references that match no document. */
  missingIds: string[];
  /** Parse error of `namedTexts`. */
  namedTextsError?: string;
  /** Sorted by absolute rank difference, descending. */
  plottedPairs: ScoredRatedPair[];
  page: ScoredRatedPair[];
}

const MAX_PLOTTED_PAIRS = 1500;
const MAX_MISSING_LABELS = 20;
const CURVE_POINT_COUNT = 30;

export async function getRatings(
  space: Space,
  { rows, ...request }: RatingsRequest & { rows: [offset: number, end: number] },
): Promise<Ratings> {
  const { pairs, countedPairs, operands, ...parseResult } = await preparePairs(space, request);
  const { cosines, ...agreement } = await scorePairs(space, { pairs: countedPairs });
  const scored = pairs.flatMap((pair, index) => {
    const cosine = cosines[index];
    return cosine === undefined ? [] : { ...pair, cosine };
  });
  const ratingRanks = getRanks(scored.map(({ rating }) => -rating));
  const cosineRanks = getRanks(scored.map(({ cosine }) => -roundToSixDecimals(cosine)));
  const getRankDifference = (index: number): number =>
    Math.abs(ratingRanks[index] - cosineRanks[index]);
  const sortedIndices = [...scored.keys()].sort(
    (a, b) => getRankDifference(b) - getRankDifference(a),
  );
  const getOperand = (cell: string): PairOperand => {
    const { label, excerpt, item } = operands.get(cell)!;
    return { label, excerpt, item };
  };
  const getPair = (index: number): ScoredRatedPair => ({
    ...scored[index],
    a: getOperand(scored[index].a),
    b: getOperand(scored[index].b),
    ratingRank: ratingRanks[index],
    cosineRank: cosineRanks[index],
  });
  const unscoredCells = pairs.flatMap(({ a, b }, index) =>
    cosines[index] === undefined ? [a, b] : [],
  );
  const cellsWithoutVector = [...new Set(unscoredCells)].filter(
    (cell) => !space.vector(operands.get(cell)!.termCounts),
  );
  const missing = cellsWithoutVector.filter((cell) => operands.get(cell)!.missingId === undefined);
  return {
    ...parseResult,
    ...agreement,
    k: space.k,
    pairCount: pairs.length,
    pValue:
      agreement.spearman === undefined ? undefined : getSpearmanPValue(ratingRanks, cosineRanks),
    missingIds: cellsWithoutVector.flatMap((cell) => operands.get(cell)!.missingId ?? []),
    missing: {
      labels: missing.slice(0, MAX_MISSING_LABELS).map((cell) => getOperand(cell).label),
      count: missing.length,
    },
    plottedPairs: sampleEvenly(sortedIndices, MAX_PLOTTED_PAIRS).map(getPair),
    page: sortedIndices.slice(...rows).map(getPair),
  };
}

export const getCorrelationCurve = memoizeBySpace(
  "vectors",
  async (space, request: RatingsRequest) => {
    const { countedPairs } = await preparePairs(space, request);
    // Quadratic spacing, because the curve changes fastest at small k.
    const ks = Array.from({ length: CURVE_POINT_COUNT }, (_, index) =>
      Math.max(index + 1, Math.round(space.dimensions * ((index + 1) / CURVE_POINT_COUNT) ** 2)),
    ).filter((k) => k <= space.dimensions);
    const agreements = await agreementAcrossK(space, { pairs: countedPairs, ks });
    return agreements.map((agreement, index) => ({ ...agreement, k: ks[index] }));
  },
  { maxEntries: 2 },
);

/** Returns one row per pair, in input order. */
export async function getRatingsTable(space: Space, request: RatingsRequest): Promise<Table> {
  const { pairs, countedPairs } = await preparePairs(space, request);
  const { cosines } = await scorePairs(space, { pairs: countedPairs });
  return {
    columns: ["first", "second", "rating", "cosine"],
    rows: pairs.map(({ a, b, rating }, index) => [a, b, rating, cosines[index]]),
  };
}
