import type { AboveChanceCount } from "../../../engine/baselines/verdict.ts";
import {
  compare,
  computeBaselineBins,
  type Comparison,
} from "../../../engine/methods/compare/compare.ts";
import {
  explainCosine,
  type CosineExplanation,
} from "../../../engine/methods/compare/explain-cosine.ts";
import {
  similarityMeasures,
  type Measures,
  type WordLists,
} from "../../../engine/methods/compare/measures.ts";
import { checkTheorem, type TheoremCheck } from "../../../engine/methods/compare/theorem.ts";
import { buildSpace } from "../../../engine/space/build-space.ts";
import { memoizeBySpace } from "../../../engine/space/memoize-by-space.ts";
import type { NoVectorReason, Space } from "../../../engine/space/space.ts";
import { selectTopK } from "../../../engine/space/top-k.ts";
import { toDocuments } from "../../../examples/example-file.ts";
import { examples } from "../../../examples/examples.ts";
import { cosmonauts, nineTitles } from "../../../examples/worked-examples.ts";
import type { Table } from "../../../formats/export/csv.ts";
import { annotateText, type AnnotatedText } from "../../../runtime/shared/annotated-text.ts";
import type { Item } from "../../../runtime/shared/items.ts";
import { resolveTextInput } from "../../../runtime/shared/text-input.ts";
import { ScoreList, type ListedText, type ScoredPair, type TextList } from "./score-list.ts";

export interface PairDetails extends Comparison {
  k: number;
  texts: {
    marked: AnnotatedText;
    item?: Item;
    missingId?: string;
    noVectorReason?: NoVectorReason;
  }[];
  /** Set when the view selected the pair for its high cosine, which invalidates `chance.verdict`. */
  isSelectedPair: boolean;
  sharedTermCount: number;
  measures: Measures;
  explanation?: CosineExplanation;
  baselineBins: ReturnType<typeof computeBaselineBins>;
}

export interface ListPage {
  total: number;
  aboveBaseline?: AboveChanceCount;
  missingIds: string[];
  offset: number;
  best?: ScoredPair;
  rows: ScoredPair[];
}

export interface ComparisonGrid {
  total: number;
  rows: ListedText[];
  columns: ListedText[];
  cells: Comparison[][];
}

export interface TheoremCase extends TheoremCheck {
  corpus: string;
  texts: string[];
}

const MAX_EXCERPT_LENGTH = 2000;

let workedCases: Promise<TheoremCase[]> | undefined;
const getScoreList = memoizeBySpace("k", (space, list: TextList) => new ScoreList(space, list));

/** Cached by model, so that the texts do not change with the query settings. */
export const getDefaultTexts = memoizeBySpace(
  "model",
  (space, { query }: { query?: string }) =>
    selectDefaultTexts(space.with({ k: space.model.settings.k }), query),
  { getKey: () => null, isPinned: true },
);

export function getPairDetails(
  space: Space,
  request: { pair: string[]; lists: WordLists; isSelectedPair?: boolean },
): PairDetails {
  const { pair, lists, isSelectedPair = false } = request;
  const resolved = pair.map((text) => resolveTextInput(space, text));
  const [a, b] = resolved.map(({ content }) => content);
  const termCounts = [space.getTermCounts(a), space.getTermCounts(b)];
  const comparison = compare(space, termCounts[0], termCounts[1]);
  return {
    ...comparison,
    k: space.k,
    isSelectedPair,
    texts: resolved.map(({ text, item, missingId }, index) => ({
      marked: annotateText(space, text, { length: MAX_EXCERPT_LENGTH }),
      item,
      missingId,
      noVectorReason: space.whyNoVector(termCounts[index]),
    })),
    sharedTermCount: [...termCounts[0].keys()].filter((term) => termCounts[1].has(term)).length,
    measures: similarityMeasures(space, a, b, lists),
    explanation: explainCosine(space, termCounts[0], termCounts[1]),
    baselineBins: computeBaselineBins(space, comparison),
  };
}

export function getListPage(
  space: Space,
  request: { list: TextList; offset: number; count: number; order: "best" | "given" },
): ListPage {
  const { list, count, order } = request;
  const scores = getScoreList(space, list);
  const { size: total, aboveBaseline, missingIds } = scores;
  const offset = request.offset < total ? request.offset : 0;
  const [best] = scores.getPage(0, 1, "best");
  const rows = scores.getPage(offset, count, order);
  return { total, aboveBaseline, missingIds, offset, best, rows };
}

export function getGrid(
  space: Space,
  request: { list: TextList; rowOffset: number; columnOffset: number; count: number },
): ComparisonGrid {
  const { list, rowOffset, columnOffset, count } = request;
  const scores = getScoreList(space, list);
  const [rows, columns] = [rowOffset, columnOffset].map((offset) =>
    scores.texts.slice(offset < scores.texts.length ? offset : 0).slice(0, count),
  );
  const cells = rows.map((row) =>
    columns.map((column) => scores.scorePair(row.index, column.index)),
  );
  return { total: scores.texts.length, rows, columns, cells };
}

export function getListTable(space: Space, list: TextList): Table {
  return getScoreList(space, list).toTable();
}

/** Checks the theorem on the two worked examples, and on `pair` if the space has full rank. */
export async function getTheoremCases(
  space: Space,
  { pair }: { pair: string[] },
): Promise<TheoremCase[]> {
  const resolved = pair.map((text) => resolveTextInput(space, text));
  const ownCheck = checkTheorem(space, resolved[0].content, resolved[1].content);
  const exampleCases = await (workedCases ??= checkWorkedExamples());
  return ownCheck
    ? [{ ...ownCheck, corpus: "This corpus", texts: ["A", "B"] }, ...exampleCases]
    : exampleCases;
}

async function checkWorkedExamples(): Promise<TheoremCase[]> {
  const cases: TheoremCase[] = [];
  const exampleCases = [
    { id: "cosmonauts", sources: cosmonauts, texts: ["cosmonaut moon", "astronaut moon"] },
    { id: "nine-titles", sources: nineTitles, texts: ["human", "user"] },
  ] as const;
  for (const { id, sources, texts } of exampleCases) {
    const example = await buildSpace(toDocuments(sources), examples[id].settings);
    const check = checkTheorem(example, texts[0], texts[1])!;
    cases.push({ ...check, corpus: examples[id].title, texts: [...texts] });
  }
  return cases;
}

/** Each text is in input notation: literal text or `@id`. */
interface DefaultTexts {
  a: string;
  b: string;
  /** Document `a`, then evenly spaced consecutive pairs, not selected by cosine. */
  documents: string[];
}

const DEFAULT_LIST_LENGTH = 9;
const MAX_INLINE_LENGTH = 400;

/**
 * Selects a document and the nearest one that shares no term with it, a match that only LSA finds.
 * The first is the top result for `query`, or else the document of median length.
 */
function selectDefaultTexts(space: Space, query: string | undefined): DefaultTexts {
  const [hit] = query ? space.search(query, { limit: 1 }) : [];
  const first = hit ? space.getDocumentIndex(hit.id)! : findMedianLengthDocument(space);
  const termCounts = space.getDocumentTermCounts(first);
  const vector = space.vector(termCounts);
  const cosines = vector
    ? space.documentTable.getCosines(vector)
    : new Float64Array(space.documents.length);

  const { byTerm } = space.model.counts;
  const sharesTerm = new Uint8Array(space.documents.length);
  for (const term of termCounts.keys()) {
    const [start, end] = [byTerm.columnStarts[term], byTerm.columnStarts[term + 1]];
    for (const document of byTerm.rowIndices.subarray(start, end)) sharesTerm[document] = 1;
  }
  const isOther = (document: number): boolean => document !== first;
  const nearest = selectTopK(cosines, 1, isOther);
  const [unshared] = selectTopK(cosines, 1, (index) => isOther(index) && !sharesTerm[index]);
  const second = cosines[unshared] > 0.1 ? unshared : (nearest[0] ?? Number(first === 0));

  const candidates = [...space.documents.keys()].filter(isOther);
  const pairCount = (DEFAULT_LIST_LENGTH - 1) / 2;
  const step = Math.max(2, Math.floor(candidates.length / pairCount));
  const others = Array.from({ length: pairCount }, (_, index) =>
    candidates.slice(index * step, index * step + 2),
  ).flat();
  return {
    a: getInputText(space, first),
    b: getInputText(space, second),
    documents: [first, ...others].map((document) => `@${space.documents[document].id}`),
  };
}

function findMedianLengthDocument(space: Space): number {
  const { columnStarts } = space.model.counts.matrix;
  const lengths = space.documentTable.getNorms(space.k);
  const indices = [...space.documents.keys()].filter((index) => lengths[index] > 0);
  const countTerms = (index: number): number => columnStarts[index + 1] - columnStarts[index];
  return indices.sort((a, b) => countTerms(a) - countTerms(b))[indices.length >> 1] ?? 0;
}

/** Returns a short document's text, so that it can be edited, or else its `@id`. */
function getInputText(space: Space, document: number): string {
  const { id, text, termCounts } = space.documents[document];
  return termCounts || text === "" || text.length > MAX_INLINE_LENGTH ? `@${id}` : text;
}
