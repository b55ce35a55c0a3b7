import { scoreCosine, type ScoredCosine } from "../../../engine/baselines/score-cosine.ts";
import { keywordCosines } from "../../../engine/methods/search/keyword-search.ts";
import {
  nearestTerms,
  type FrequencyFilter,
  type NearTerm,
} from "../../../engine/methods/search/nearest-terms.ts";
import { computeRanks } from "../../../engine/methods/search/retrieval.ts";
import type { NoVectorReason, Space } from "../../../engine/space/space.ts";
import { getColumn } from "../../../engine/space/sparse-columns.ts";
import { selectTopK } from "../../../engine/space/top-k.ts";
import { getTextLength, type TermCounts } from "../../../engine/text/lexicon.ts";
import type { Table } from "../../../formats/export/csv.ts";
import { getTopWeightedTerms } from "../../../runtime/queries/inspector.ts";
import { annotateText, type AnnotatedText } from "../../../runtime/shared/annotated-text.ts";
import { BASELINE_COLUMNS, getBaselineCells } from "../../../runtime/shared/baseline-columns.ts";
import { explainMatch, type MatchExplanation } from "../../../runtime/shared/matches.ts";
import { resolveTextInput } from "../../../runtime/shared/text-input.ts";

/** A typed text. If `like` holds document ids, their concatenation is the query instead. */
export interface SearchQuery {
  text: string;
  like: string[];
}

export interface QueryInfo {
  k: number;
  /** Missing when the query is made of documents. */
  marked?: AnnotatedText;
  termCount: number;
  noVectorReason?: NoVectorReason;
  /** The ids of query documents that the corpus does not have. */
  missingIds: string[];
}

export interface Hit extends MatchExplanation {
  id: string;
  rank: number;
  /** Missing when the document or the query has no vector. */
  lsa?: ScoredCosine;
  keywordCosine: number;
  /** The rank under the other method, if that retrieves the document. */
  otherRank?: number;
}

export interface DocumentResults extends QueryInfo {
  offset: number;
  /** The nearest terms, for query expansion. */
  suggestions: string[];
  lsa: Hit[];
  keywords: Hit[];
  /** The number of documents that each method ranks. */
  totals: { lsa: number; keywords: number };
}

export interface TermResults extends QueryInfo {
  terms: (NearTerm & ScoredCosine)[];
}

const MAX_MARKED_LENGTH = 2000;
const SUGGESTED_TERM_COUNT = 5;

export function searchDocuments(
  space: Space,
  request: SearchQuery & { offset: number; count: number; filter: FrequencyFilter },
): DocumentResults {
  const { count, filter } = request;
  const { termCounts, info, cosines, keywords } = scoreDocuments(space, request);
  const totals = { lsa: countAbove(cosines, -Infinity), keywords: countAbove(keywords, 0) };
  const offset = request.offset < Math.max(totals.lsa, totals.keywords) ? request.offset : 0;
  const getHits = (method: "lsa" | "keywords"): Hit[] => {
    const [scores, otherScores] = method === "lsa" ? [cosines, keywords] : [keywords, cosines];
    const documents = selectTopK(scores, offset + count).slice(offset);
    const otherRanks = computeRanks(otherScores, documents);
    return documents.map((document, index) => {
      const { id, text } = space.documents[document];
      const candidate = { text, termCounts: space.getDocumentTermCounts(document) };
      return {
        id,
        rank: offset + index + 1,
        lsa: scoreDefinedCosine(space, cosines[document], termCounts, candidate.termCounts),
        keywordCosine: keywords[document] || 0,
        otherRank: otherRanks[index],
        ...explainMatch(space, termCounts, candidate, method),
      };
    });
  };
  const neighbors = nearestTerms(space, termCounts, {
    ...filter,
    limit: SUGGESTED_TERM_COUNT,
    includeOwn: !info.marked,
  });
  const suggestions = neighbors.filter(({ cosine }) => cosine > 0).map(({ term }) => term);
  const hits = { lsa: getHits("lsa"), keywords: getHits("keywords") };
  return { ...info, ...hits, offset, suggestions, totals };
}

/** Returns every retrieved document, by descending LSA cosine. */
export function getResultTable(space: Space, query: SearchQuery): Table {
  const { termCounts, cosines, keywords } = scoreDocuments(space, query);
  const order = [
    ...selectTopK(cosines, cosines.length),
    ...selectTopK(keywords, keywords.length, (document) => Number.isNaN(cosines[document])),
  ];
  return {
    columns: ["document", "LSA cosine", "z", "keyword cosine", "shared terms", ...BASELINE_COLUMNS],
    rows: order.map((document) => {
      const documentCounts = space.getDocumentTermCounts(document);
      const score = scoreDefinedCosine(space, cosines[document], termCounts, documentCounts);
      const shared = [...documentCounts.keys()].filter((term) => termCounts.has(term)).length;
      const scores = [score?.cosine, score?.chance?.z, keywords[document] || 0];
      return [space.documents[document].id, ...scores, shared, ...getBaselineCells(score)];
    }),
  };
}

export function searchTerms(
  space: Space,
  { text, like, ...options }: SearchQuery & FrequencyFilter & { limit: number },
): TermResults {
  const { termCounts, info } = parseQuery(space, { text, like });
  const length = getTextLength(termCounts);
  const terms = nearestTerms(space, termCounts, { ...options, includeOwn: !info.marked }).map(
    (neighbor) => ({ ...neighbor, ...scoreCosine(space, neighbor.cosine, length, 1) }),
  );
  return { ...info, terms };
}

function parseQuery(
  space: Space,
  { text, like }: SearchQuery,
): { termCounts: TermCounts; info: QueryInfo; queryDocuments: number[] } {
  const { content, item, missingId } = resolveTextInput(space, text);
  const typedId = item?.kind === "document" ? item.id : missingId;
  const ids = like.length === 0 && typedId !== undefined ? [typedId] : like;
  const queryDocuments = ids.flatMap((id) => space.getDocumentIndex(id) ?? []);
  const termCounts: TermCounts = ids.length > 0 ? new Map() : space.getTermCounts(content);
  for (const document of queryDocuments) {
    for (const [term, count] of space.getDocumentTermCounts(document)) {
      termCounts.set(term, (termCounts.get(term) ?? 0) + count);
    }
  }
  const info = {
    k: space.k,
    marked: ids.length > 0 ? undefined : annotateText(space, text, { length: MAX_MARKED_LENGTH }),
    termCount: termCounts.size,
    noVectorReason: space.whyNoVector(termCounts),
    missingIds: ids.filter((id) => space.getDocumentIndex(id) === undefined),
  };
  return { termCounts, info, queryDocuments };
}

/** NaN marks a document that a method does not retrieve, or that is part of the query. */
function scoreDocuments(
  space: Space,
  query: SearchQuery,
): { termCounts: TermCounts; info: QueryInfo; cosines: Float64Array; keywords: Float64Array } {
  const { termCounts, info, queryDocuments } = parseQuery(space, query);
  const vector = space.vector(termCounts);
  const keywords = keywordCosines(space, termCounts);
  const cosines = vector ? space.documentTable.getCosines(vector) : keywords.slice().fill(NaN);
  for (let document = 0; document < keywords.length; document++) keywords[document] ||= NaN;
  for (const document of queryDocuments) cosines[document] = keywords[document] = NaN;
  return { termCounts, info, cosines, keywords };
}

function scoreDefinedCosine(
  space: Space,
  cosine: number,
  a: TermCounts,
  b: TermCounts,
): ScoredCosine | undefined {
  return Number.isNaN(cosine)
    ? undefined
    : scoreCosine(space, cosine, getTextLength(a), getTextLength(b));
}

function countAbove(scores: Float64Array, threshold: number): number {
  let count = 0;
  for (let index = 0; index < scores.length; index++) if (scores[index] > threshold) count++;
  return count;
}

/** Returns the term with the highest total weight, and the top other term in its documents. */
export function getDefaultQuery(space: Space): string {
  const [topTerm] = getTopWeightedTerms(space, { limit: 1 });
  const term = space.terms.indexOf(topTerm);
  const weights = new Float64Array(space.terms.length);
  for (const document of getColumn(space.model.counts.byTerm, term).keys()) {
    for (const [other, weight] of getColumn(space.model.weights.matrix, document)) {
      weights[other] += weight;
    }
  }
  const cooccurring = selectTopK(weights, 1, (other) => other !== term && weights[other] > 0);
  return [topTerm, ...cooccurring.map((other) => space.terms[other])].join(" ");
}
