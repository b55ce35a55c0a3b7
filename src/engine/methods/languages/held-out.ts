import { assertPositiveInteger } from "../../input-error.ts";
import type { CorpusDocument } from "../../text/document.ts";
import { getLanguageSegments } from "./segments.ts";

export interface HoldOutSplit {
  training: CorpusDocument[];
  heldOut: CorpusDocument[];
}

export const MAX_HELD_OUT = 1000;

/**
 * Splits a multilingual corpus into training and held-out documents. A document that duplicates a
 * held-out one in any language is in neither part.
 * @param options Holds out one in `every` aligned documents (default 5), evenly spaced, up to
 * `most` (default 1,000).
 * @throws InputError if `every` is not a positive integer.
 */
export function holdOut(
  documents: readonly CorpusDocument[],
  { every = 5, most: maxCount = MAX_HELD_OUT } = {},
): HoldOutSplit {
  assertPositiveInteger("every", every);
  const segments = documents.map(getLanguageSegments);
  const aligned = [...documents.keys()].filter((index) => segments[index].length > 1);
  const step = Math.max(every, aligned.length / maxCount);
  const heldOutIndices = Array.from(
    { length: Math.min(maxCount, Math.floor(aligned.length / every)) },
    (_, index) => aligned[Math.round((index + 1) * step) - 1],
  );
  const heldOutTexts = new Set(
    heldOutIndices.flatMap((index) => segments[index].map(({ text }) => text)),
  );
  return {
    training: documents.filter(
      (_, index) => !segments[index].some(({ text }) => heldOutTexts.has(text)),
    ),
    heldOut: heldOutIndices.map((index) => documents[index]),
  };
}
