import type { Space } from "../../space/space.ts";
import { getColumn, sumColumn } from "../../space/sparse-columns.ts";
import { selectTopK } from "../../space/top-k.ts";
import { addScaled, cosine, dot, norm } from "../../space/vectors.ts";
import {
  getMarginals,
  getRowOfUSigma,
  getWeightedRow,
  selectTopTermsByNorm,
  type Block,
} from "./cells.ts";

export interface BlockCounts {
  /** The total numbers of rows, columns and blocks. Each is clamped to the size of the corpus. */
  terms: number;
  documents: number;
  blocks: number;
}

const CANDIDATE_TERM_COUNT = 700;
/** The leading dimensions encode broad topics; later ones discriminate single words. */
const TOPIC_DIMENSIONS = 40;
/** Two documents whose term sets have a higher cosine are near duplicates. */
const NEAR_DUPLICATE_COSINE = 0.6;

/**
 * Selects a submatrix with block-diagonal structure: clusters of similar high-norm terms, each with
 * the documents that use them most. The result is independent of k and the other query settings.
 * @returns Disjoint blocks, by descending sum of squares of their terms' rows.
 */
export function topicBlocks(space: Space, counts: BlockCounts): Block[] {
  const terms = Math.min(counts.terms, space.terms.length);
  const documents = Math.min(counts.documents, space.documents.length);
  const blocks = Math.min(counts.blocks, terms, documents);
  const { rowSquares } = getMarginals(space.model);
  const getGroupWeight = (group: number[]): number =>
    group.reduce((sum, t) => sum + rowSquares[t], 0);
  const groups = selectTermGroups(space, divideEvenly(terms, blocks));
  groups.sort((a, b) => getGroupWeight(b) - getGroupWeight(a));
  const quotas = divideEvenly(documents, blocks);
  const scores = groups.map((group) => scoreDocuments(space, group));
  if (documents === space.documents.length) return partitionDocuments(groups, scores);
  const selected = selectDisjointDocuments(space, scores, (group) => quotas[group]);
  return groups.map((group, index) => ({ terms: group, documents: selected[index] }));
}

/** Selects the top documents for each group's scores in turn. No document is selected twice. */
export function selectDisjointDocuments(
  space: Space,
  scores: Float64Array[],
  getQuota: (group: number) => number,
): number[][] {
  const used = new Set<number>();
  return scores.map((groupScores, group) => {
    const selected = selectTopDocuments(space, groupScores, getQuota(group), used);
    for (const column of selected) used.add(column);
    return selected;
  });
}

/**
 * Scores each document by the sum of its weights for `terms`, times the number of them it contains.
 * The sum alone would favor very short documents, whose normalized weights are the largest.
 */
export function scoreDocuments(space: Space, terms: number[]): Float64Array {
  const sums = new Float64Array(space.documents.length);
  const matchCounts = new Int32Array(sums.length);
  for (const term of terms) {
    for (const [column, weight] of getWeightedRow(space, term)) {
      sums[column] += weight;
      matchCounts[column]++;
    }
  }
  for (let column = 0; column < sums.length; column++) sums[column] *= matchCounts[column];
  return sums;
}

/** Returns the top `limit` documents outside `excluded`, near duplicates and zero scores last. */
function selectTopDocuments(
  space: Space,
  scores: Float64Array,
  limit: number,
  excluded: ReadonlySet<number>,
): number[] {
  const distinct: { column: number; terms: Map<number, number> }[] = [];
  const fallbacks: number[] = [];
  for (const column of selectTopK(scores, 6 * limit, (candidate) => !excluded.has(candidate))) {
    if (distinct.length === limit || (scores[column] === 0 && fallbacks.length >= limit)) break;
    const terms = getColumn(space.model.counts.matrix, column);
    const isDuplicate = distinct.some(
      (other) => computeSetCosine(terms, other.terms) > NEAR_DUPLICATE_COSINE,
    );
    if (isDuplicate || scores[column] === 0) fallbacks.push(column);
    else distinct.push({ column, terms });
  }
  return [...distinct.map(({ column }) => column), ...fallbacks].slice(0, limit);
}

function computeSetCosine(a: Map<number, number>, b: Map<number, number>): number {
  let sharedCount = 0;
  for (const term of a.keys()) if (b.has(term)) sharedCount++;
  return sharedCount / Math.sqrt(a.size * b.size);
}

/** Assigns every document to the group for which it scores highest. */
function partitionDocuments(groups: number[][], scores: Float64Array[]): Block[] {
  const assignments = Array.from(scores[0], (_, column) =>
    argMax(scores.map((row) => row[column])),
  );
  return groups.map((terms, group) => ({
    terms,
    documents: selectTopK(scores[group], assignments.length, (j) => assignments[j] === group),
  }));
}

function argMax(values: number[]): number {
  return selectTopK(values, 1)[0];
}

/** Greedy: each group is the neighborhood of the seed with the highest density × novelty. */
function selectTermGroups(space: Space, sizes: number[]): number[][] {
  const candidateCount = Math.max(CANDIDATE_TERM_COUNT, 2 * sizes[0] * sizes.length);
  const candidates = selectTopTermsByNorm(space, candidateCount);
  const { rowSquares } = getMarginals(space.model);
  const weights = candidates.map((term) => rowSquares[term] ** 0.25);
  const directions = candidates.map((term) => getTopicDirection(space, term, sizes.length));
  const similarities = directions.map(() => new Float32Array(directions.length));
  directions.forEach((direction, a) => {
    for (let b = 0; b <= a; b++)
      similarities[a][b] = similarities[b][a] = dot(direction, directions[b]);
  });
  const densities = similarities.map((row) =>
    selectTopK(row, sizes[0]).reduce((sum, other) => sum + row[other] ** 2 * weights[other], 0),
  );

  const used = new Set<number>();
  const isUnused = (index: number): boolean => !used.has(index);
  const novelties = candidates.map(() => 1);
  const groups = sizes.map((size) => {
    const candidateScores = densities.map((density, index) => density * novelties[index]);
    const [seed] = selectTopK(candidateScores, 1, isUnused);
    const members = selectTopK(similarities[seed], size, isUnused);
    const centroid = new Float64Array(directions[seed].length);
    for (const member of members) {
      used.add(member);
      addScaled(centroid, directions[member], 1);
    }
    directions.forEach((direction, index) => {
      novelties[index] = Math.min(novelties[index], 1 - (cosine(direction, centroid) ?? 0));
    });
    return { members, centroid };
  });

  if (used.size < space.terms.length) {
    return groups.map(({ members }) => candidates.filter((_, index) => members.includes(index)));
  }
  // When all terms are selected, reassign them: equal sizes force outliers into the last group.
  const assignments = directions.map((direction) =>
    argMax(groups.map(({ centroid }) => cosine(direction, centroid) ?? 0)),
  );
  return groups.map((_, group) => candidates.filter((__, index) => assignments[index] === group));
}

/**
 * Returns a unit or zero vector. In a large space, dimension 1 is common to all topics and is
 * zeroed. A small space has about one dimension per topic, so its first `topicCount` are all used.
 */
function getTopicDirection(space: Space, term: number, topicCount: number): Float64Array {
  const isLarge = space.dimensions >= 3 * TOPIC_DIMENSIONS;
  const vector = getRowOfUSigma(space, term, isLarge ? TOPIC_DIMENSIONS : topicCount);
  if (isLarge) vector[0] = 0;
  const length = norm(vector) || 1;
  return vector.map((value) => value / length);
}

/** Returns `partCount` descending integers that sum to `total` and differ by at most 1. */
function divideEvenly(total: number, partCount: number): number[] {
  return Array.from({ length: partCount }, (_, part) => Math.ceil((total - part) / partCount));
}

export type SortOrder = "appearance" | "weight" | "alphabet";

export function getFullBlock(space: Space): Block {
  return { terms: Array.from(space.terms.keys()), documents: Array.from(space.documents.keys()) };
}

export function joinBlocks(blocks: Block[]): Block {
  return {
    terms: blocks.flatMap(({ terms }) => terms),
    documents: blocks.flatMap(({ documents }) => documents),
  };
}

export function sortBlock(space: Space, { terms, documents }: Block, order: SortOrder): Block {
  const { rowSums } = getMarginals(space.model);
  const { matrix } = space.model.weights;
  const { compare } = new Intl.Collator("en", { numeric: true });
  if (order === "weight") {
    return {
      terms: sortBy(terms, (term) => -rowSums[term]),
      documents: sortBy(documents, (column) => -sumColumn(matrix, column)),
    };
  }
  if (order === "alphabet") {
    const getId = (column: number): string => space.documents[column].id;
    return {
      terms: terms.toSorted((a, b) => compare(space.terms[a], space.terms[b])),
      documents: documents.toSorted((a, b) => compare(getId(a), getId(b))),
    };
  }
  return {
    terms: sortBy(terms, (term) => findFirstOccurrence(space, term)),
    documents: sortBy(documents, (column) => column),
  };
}

/** Returns `term` with its top `size` documents by weight, excluding those in `visible`. */
export function createTermBlock(space: Space, term: number, visible: Block, size: number): Block {
  const scores = scoreDocuments(space, [term]);
  const documents = selectTopDocuments(space, scores, size, new Set(visible.documents));
  return { terms: [term], documents: documents.filter((column) => scores[column] > 0) };
}

/** Returns a document with its top `size` terms by weight, excluding those in `visible`. */
export function createDocumentBlock(
  space: Space,
  column: number,
  visible: Block,
  size: number,
): Block {
  const cells = getColumn(space.model.weights.matrix, column);
  for (const term of visible.terms) cells.delete(term);
  const terms = Array.from(cells.keys());
  const topIndices = selectTopK(Array.from(cells.values()), size);
  return { terms: topIndices.map((index) => terms[index]), documents: [column] };
}

/** Returns the offset of the first occurrence of `term` in the corpus's token stream. */
function findFirstOccurrence({ model: { counts, tokens } }: Space, term: number): number {
  const firstDocument = counts.byTerm.rowIndices[counts.byTerm.columnStarts[term]];
  const start = tokens.documentStarts[firstDocument];
  const words = tokens.stream.subarray(start);
  return start + words.findIndex((word) => counts.vocabulary.entryOfWord[word] === term);
}

function sortBy(indices: number[], getKey: (index: number) => number): number[] {
  const keys = new Map(indices.map((index) => [index, getKey(index)]));
  return indices.toSorted((a, b) => keys.get(a)! - keys.get(b)! || a - b);
}
