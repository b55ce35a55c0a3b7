import { yieldToEventLoop } from "../job.ts";
import type { SparseMatrix } from "../linalg/matrices.ts";
import { memoizeBySpace } from "../space/memoize-by-space.ts";
import type { Space } from "../space/space.ts";
import type { VectorTable } from "../space/vector-table.ts";
import { clampCosine, dotAtOffsets, type Vector } from "../space/vectors.ts";
import { createDistribution, type Distribution } from "../statistics/distribution.ts";
import { applyLocalWeights } from "../weighting/local-weights.ts";
import { areUnrelated, getRunningText, type PassageOrigin } from "./running-text.ts";
import { createTextSampler, type SampledText, type SamplingOptions } from "./samplers.ts";

/** The approximate number of words in a batch, which is processed without yielding. */
const BATCH_WORDS = 140_000;

/** Returns `undefined` if the corpus has too few passages of `options.size` terms. */
export const getTextPool = memoizeBySpace(
  "vectors",
  (space, options: SamplingOptions, count: number): TextPool | undefined => {
    const getText = createTextSampler(space.model, options);
    return getText && new TextPool(space, getText, count, Math.ceil(BATCH_WORDS / options.size));
  },
  { maxEntries: 64 },
);

/** The first `count` texts of a random sequence, with their vectors in all computed dimensions. */
export class TextPool {
  readonly count: number;
  readonly getText: (index: number) => SampledText;
  private readonly space: Space;
  private readonly batchSize: number;
  private readonly batches: VectorTable[] = [];
  private readonly origins: (PassageOrigin | undefined)[] = [];
  private lastCosines?: { vector: Vector; cosines: Float64Array };

  constructor(space: Space, getText: TextPool["getText"], count: number, batchSize: number) {
    this.space = space;
    this.getText = getText;
    this.count = count;
    this.batchSize = batchSize;
  }

  /** Computes all vectors, yielding between batches. Otherwise they are computed on first use. */
  async prepare(): Promise<void> {
    while (this.addBatch()) await yieldToEventLoop();
  }

  /** Returns the first text of `other`, cyclically from index `start`, that is unrelated to `text`. */
  findUnrelatedText(text: number, other: TextPool, start: number): number | undefined {
    this.getBatch(text);
    for (let step = 0; step < other.count; step++) {
      const otherText = (start + step) % other.count;
      other.getBatch(otherText);
      const [a, b] = [this.origins[text], other.origins[otherText]];
      if (!a || !b || areUnrelated(a, b, getRunningText(this.space.model).minGap)) return otherText;
    }
    return undefined;
  }

  /** Returns the cosine with a text of another pool, or `undefined` if either has no vector. */
  getCosine(text: number, other: TextPool, otherText: number, k: number): number | undefined {
    const [batch, row] = [this.getBatch(text), text % this.batchSize];
    const [otherBatch, otherRow] = [other.getBatch(otherText), otherText % other.batchSize];
    const lengths = batch.getNorms(k)[row] * otherBatch.getNorms(k)[otherRow];
    if (lengths === 0) return undefined;
    const { values, columns } = batch.matrix;
    const otherValues = otherBatch.matrix.values;
    const product = dotAtOffsets(values, row * columns, otherValues, otherRow * columns, k);
    return clampCosine(product / lengths);
  }

  /** Each text's cosine with a vector; NaN for a text without a vector. The last result is cached. */
  getCosines(vector: Vector): Float64Array {
    if (this.lastCosines?.vector !== vector) {
      this.getBatch(this.count - 1);
      const cosines = new Float64Array(this.count);
      this.batches.forEach((batch, index) =>
        cosines.set(batch.getCosines(vector), index * this.batchSize),
      );
      this.lastCosines = { vector, cosines };
    }
    return this.lastCosines.cosines;
  }

  private getBatch(text: number): VectorTable {
    const batch = Math.floor(text / this.batchSize);
    while (this.batches.length <= batch && this.addBatch());
    return this.batches[batch];
  }

  private addBatch(): boolean {
    const { space, origins } = this;
    const length = Math.min(this.batchSize, this.count - origins.length);
    if (length === 0) return false;
    const texts = Array.from({ length }, (_, index) => this.getText(origins.length + index));
    const counts = buildCountMatrix(texts, space.terms.length);
    const weights = applyLocalWeights(counts, space.weighting.local);
    this.batches.push(space.wordTable.sumRowsByColumn(weights));
    for (const { origin } of texts) origins.push(origin);
    return true;
  }
}

/** Returns the term-text count matrix. Sorts each text's terms in place. */
function buildCountMatrix(texts: SampledText[], rows: number): SparseMatrix {
  const columnStarts = new Int32Array(texts.length + 1);
  const rowIndices = new Int32Array(texts.length * texts[0].terms.length);
  const values = new Float64Array(rowIndices.length);
  let entryCount = 0;
  for (const [column, { terms }] of texts.entries()) {
    terms.sort();
    for (let index = 0; index < terms.length; index++) {
      if (index === 0 || terms[index] !== terms[index - 1]) rowIndices[entryCount++] = terms[index];
      values[entryCount - 1]++;
    }
    columnStarts[column + 1] = entryCount;
  }
  return {
    rows,
    columns: texts.length,
    columnStarts,
    rowIndices: rowIndices.subarray(0, entryCount),
    values: values.subarray(0, entryCount),
  };
}

export const DEFAULT_PAIR_COUNT = 1000;

/** Two texts, as indices into their pools. */
export interface RandomPair {
  a: number;
  b: number;
  cosine: number;
}

/** Pairs text i of `poolA` with text i + 1 of `poolB`, omitting pairs without a cosine. */
export function sampleRandomPairs(
  poolA: TextPool,
  poolB: TextPool,
  pairCount: number,
  k: number,
): RandomPair[] {
  const randomPairs: RandomPair[] = [];
  for (let pair = 0; pair < pairCount; pair++) {
    const a = pair % poolA.count;
    // With fewer texts than pairs, each round shifts the pairing by one.
    const round = Math.floor(pair / Math.min(poolA.count, poolB.count));
    const b = poolA.findUnrelatedText(a, poolB, pair + 1 + round);
    if (b === undefined) continue;
    const cosine = poolA.getCosine(a, poolB, b, k);
    if (cosine !== undefined) randomPairs.push({ a, b, cosine });
  }
  return randomPairs;
}

/** Returns `undefined` if `pairs` is empty. */
export function getCosineDistribution(pairs: RandomPair[]): Distribution | undefined {
  if (pairs.length === 0) return undefined;
  return createDistribution(new Float64Array(pairs.map(({ cosine }) => cosine)));
}
