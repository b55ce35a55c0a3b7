import { hasTranslations } from "../engine/methods/languages/segments.ts";
import type { Settings } from "../engine/settings.ts";
import type { Space } from "../engine/space/space.ts";
import type { CorpusDocument } from "../engine/text/document.ts";
import type { StopWordLanguage } from "../engine/text/languages.ts";
import { suggestLanguage } from "../engine/text/stop-words.ts";
import type { ReadReport } from "../formats/read-report.ts";

/** The properties of a space that the page can read without a query. */
export interface SpaceSummary {
  /** Identifies the space in every call to the worker. Each build gets a new id. */
  id: string;
  documents: number;
  terms: number;
  dimensions: number;
  /** Whether the documents are joined translations, which raises the default k. */
  hasTranslations: boolean;
  /** The number of nonzero cells in the matrix. */
  entries: number;
  singularValues: Float64Array;
  /** The first singular value that was not computed, or 0 if `dimensions` equals the rank. */
  nextSingularValue: number;
  /** The settings at build time. `useSpace` gives the current query settings. */
  settings: Settings;
  /** The minimum document frequency that was applied. */
  minDocuments: number;
  /** Whether the corpus was imported as a count matrix, and so has no text. */
  isMatrix: boolean;
  /** Whether the space is small enough to be rebuilt on every keystroke. */
  isEditable: boolean;
  suggestedLanguage?: StopWordLanguage;
  report?: ReadReport;
}

export function summarizeSpace(id: string, space: Space, report?: ReadReport): SpaceSummary {
  const { settings, counts, tokens, decomposition } = space.model;
  const { vocabulary } = counts;
  const isMatrix = tokens.amounts !== undefined;
  return {
    id,
    documents: space.documents.length,
    terms: space.terms.length,
    dimensions: space.dimensions,
    hasTranslations: hasTranslations(space.documents),
    entries: counts.matrix.values.length,
    singularValues: decomposition.singularValues,
    nextSingularValue: decomposition.nextSingularValue,
    settings,
    minDocuments: vocabulary.minDocuments,
    isMatrix,
    isEditable: !isMatrix && isSmallCorpus(space.documents),
    suggestedLanguage: isMatrix ? undefined : suggestLanguage(vocabulary, settings.stopWords),
    report,
  };
}

/** In characters. */
export const MAX_SMALL_TEXT_LENGTH = 20_000;
const MAX_SMALL_DOCUMENT_COUNT = 100;

/** Whether the space can be built between two keystrokes. */
export function isSmallCorpus(documents: readonly CorpusDocument[]): boolean {
  return (
    documents.length <= MAX_SMALL_DOCUMENT_COUNT &&
    documents.reduce((sum, { text }) => sum + text.length, 0) <= MAX_SMALL_TEXT_LENGTH
  );
}
