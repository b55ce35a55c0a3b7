import { cellArithmetic, type CellArithmetic } from "../../engine/methods/matrix/cells.ts";
import type { Space } from "../../engine/space/space.ts";
import type { Weighting } from "../../engine/weighting/schemes.ts";
import { annotateText, type AnnotatedText } from "../shared/annotated-text.ts";

/** Identifies a matrix cell by its term and document id. */
export interface CellId {
  term: string;
  document: string;
}

export interface CellDetails extends CellId, CellArithmetic {
  weighting: Weighting;
  /** The term's documents and occurrences, and the number of documents in all. */
  documentFrequency: number;
  totalCount: number;
  documentCount: number;
  text: AnnotatedText;
}

/** Returns `undefined` if the space no longer has the term or the document. */
export function getCellDetails(space: Space, cellId: CellId): CellDetails | undefined {
  const term = space.lexicon.findTerm(cellId.term);
  const column = space.getDocumentIndex(cellId.document);
  if (term === undefined || column === undefined) return undefined;
  const { documentFrequencies, totalCounts } = space.model.counts.vocabulary;
  return {
    ...cellId,
    ...cellArithmetic(space, term, column),
    weighting: space.weighting,
    documentFrequency: documentFrequencies[term],
    totalCount: totalCounts[term],
    documentCount: space.documents.length,
    text: annotateText(space, space.documents[column].text, { length: 160, around: term }),
  };
}
