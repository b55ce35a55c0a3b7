import { memoize } from "../../cache.ts";
import { startStage } from "../../job.ts";
import type { SparseMatrix } from "../../linalg/matrices.ts";
import type { Space } from "../../space/space.ts";
import { tokenizeDocuments } from "../../text/tokenize.ts";
import { applyLocalWeights } from "../../weighting/local-weights.ts";

/** Texts folded into a space with its vocabulary and weights. The space is not modified. */
export interface FoldedTexts {
  texts: readonly string[];
  /** Terms × texts. */
  counts: SparseMatrix;
  localWeights: SparseMatrix;
}

export async function foldTexts(space: Space, texts: readonly string[]): Promise<FoldedTexts> {
  const checkpoint = startStage("counting");
  const documents = texts.map((text) => ({
    id: "",
    text,
    metadata: {},
    source: "",
    position: 0,
  }));
  const { words, stream, documentStarts } = await tokenizeDocuments(documents, checkpoint);
  const termByWord = words.map((word) => space.lexicon.findTerm(word) ?? -1);
  const terms = stream.map((word) => termByWord[word]);
  const columnStarts = new Int32Array(texts.length + 1);
  const rowIndices = new Int32Array(terms.length);
  const values = new Float64Array(terms.length);
  let entryCount = 0;
  for (let text = 0; text < texts.length; text++) {
    let previousTerm = -1;
    for (const term of terms.subarray(documentStarts[text], documentStarts[text + 1]).sort()) {
      if (term < 0) continue;
      if (term !== previousTerm) rowIndices[entryCount++] = previousTerm = term;
      values[entryCount - 1]++;
    }
    columnStarts[text + 1] = entryCount;
    if (text % 256 === 0) await checkpoint(text / texts.length);
  }
  const counts = {
    rows: space.terms.length,
    columns: texts.length,
    columnStarts,
    rowIndices: rowIndices.slice(0, entryCount),
    values: values.slice(0, entryCount),
  };
  return { texts, counts, localWeights: applyLocalWeights(counts, space.weighting.local) };
}

/** Returns the text vectors under the query settings of `space`. */
export const getFoldedTable = memoize(
  ({ localWeights }: FoldedTexts, space: Space) => space.wordTable.sumRowsByColumn(localWeights),
  { getKey: (space) => space.vectorSettingsKey },
);
