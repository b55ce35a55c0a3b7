import { memoize } from "../cache.ts";
import type { Model } from "../space/model.ts";
import { findPartitionPoint } from "../statistics/distribution.ts";

/** The minimum number of non-overlapping passages for a length to be sampled. */
export const MIN_PASSAGE_COUNT = 30;

/** A source with more than this fraction of the terms is paired with itself, as in one book. */
const DOMINANT_SOURCE_FRACTION = 0.75;

/** The gap between two passages of a dominant source, as a fraction of the corpus. */
const MIN_GAP_FRACTION = 0.1;

/** The term sequence of each source text, as it was before splitting into documents. */
export interface RunningText {
  terms: Int32Array;
  /** Source s spans the offsets from `sourceStarts[s]` up to `sourceStarts[s + 1]`. */
  sourceStarts: Int32Array;
  /** The document indices in reading order, and the offset at which each starts. */
  documents: Int32Array;
  documentStarts: Int32Array;
  /** The maximum length that has `MIN_PASSAGE_COUNT` passages, or 0. */
  longestPassage: number;
  /** Two passages of one source are unrelated if this many terms lie between them. Can be Infinity. */
  minGap: number;
}

/** The location of a passage in the running text. */
export interface PassageOrigin {
  source: number;
  start: number;
  end: number;
}

export const getRunningText = memoize((model: Model): RunningText => {
  const { tokens, counts } = model;
  const { entryOfWord, termCount } = counts.vocabulary;
  // An imported matrix has counts but no word order.
  const [documents, sources] = getReadingOrder(tokens.amounts ? [] : model.documents);
  const terms = new Int32Array(tokens.stream.length);
  const documentStarts = new Int32Array(documents.length + 1);
  const sourceStarts: number[] = [];
  let length = 0;
  documents.forEach((document, readingIndex) => {
    sourceStarts[sources[document]] ??= length;
    const end = tokens.documentStarts[document + 1];
    for (let offset = tokens.documentStarts[document]; offset < end; offset++) {
      const term = entryOfWord[tokens.stream[offset]];
      if (term < termCount) terms[length++] = term;
    }
    documentStarts[readingIndex + 1] = length;
  });
  const starts = Int32Array.from([...sourceStarts, length]);
  const sourceLengths = starts.subarray(1).map((end, source) => end - starts[source]);
  sourceLengths.sort();
  const hasDominantSource = (sourceLengths.at(-1) ?? 0) > DOMINANT_SOURCE_FRACTION * length;
  return {
    terms: terms.slice(0, length),
    sourceStarts: starts,
    documents,
    documentStarts,
    // Without a dominant source a pair needs two sources, so the longest is excluded.
    longestPassage: findLongestPassage(
      hasDominantSource ? sourceLengths : sourceLengths.subarray(0, -1),
    ),
    minGap: hasDominantSource ? MIN_GAP_FRACTION * length : Infinity,
  };
});

/** Whether two passages can form a pair of the random baseline. */
export function areUnrelated(a: PassageOrigin, b: PassageOrigin, minGap: number): boolean {
  return a.source !== b.source || Math.max(a.start - b.end, b.start - a.end) >= minGap;
}

/**
 * Returns the number of passages of `size` terms in each source. Where a pair needs two sources,
 * the longest source's count is capped at the sum of the others.
 */
export function countPassages({ sourceStarts, minGap }: RunningText, size: number): Float64Array {
  const counts = new Float64Array(sourceStarts.length - 1);
  let longestSource = 0;
  let total = 0;
  for (let source = 0; source < counts.length; source++) {
    total += counts[source] = Math.floor((sourceStarts[source + 1] - sourceStarts[source]) / size);
    if (counts[source] > counts[longestSource]) longestSource = source;
  }
  if (minGap === Infinity && total > 0)
    counts[longestSource] = Math.min(counts[longestSource], total - counts[longestSource]);
  return counts;
}

/** Returns the document that contains `offset`, and its term counts on either side. */
export function locateOffset(
  { documents, documentStarts }: RunningText,
  offset: number,
): { document: number; skipped: number; remaining: number } {
  const index = findPartitionPoint(documents.length, (i) => documentStarts[i + 1] <= offset);
  const [start, end] = [documentStarts[index], documentStarts[index + 1]];
  return { document: documents[index], skipped: offset - start, remaining: end - offset };
}

/** Returns the document indices in reading order, and each document's source index. */
function getReadingOrder(documents: Model["documents"]): [Int32Array, Int32Array] {
  const indices = new Map<string, number>();
  const sources = Int32Array.from(documents, ({ source }) => {
    if (!indices.has(source)) indices.set(source, indices.size);
    return indices.get(source)!;
  });
  const order = Array.from(documents.keys()).sort(
    (a, b) => sources[a] - sources[b] || documents[a].position - documents[b].position,
  );
  return [Int32Array.from(order), sources];
}

/** `sourceLengths` is in ascending order. */
function findLongestPassage(sourceLengths: Int32Array): number {
  // Each of these holds a passage of any size up to its length, so shorter sources are irrelevant.
  const longest = sourceLengths.subarray(-MIN_PASSAGE_COUNT);
  const hasEnough = (size: number): boolean =>
    longest.reduce((sum, length) => sum + Math.floor(length / size), 0) >= MIN_PASSAGE_COUNT;
  return findPartitionPoint(longest.at(-1) ?? 0, (index) => hasEnough(index + 1));
}
