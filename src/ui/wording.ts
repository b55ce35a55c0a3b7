import type { Lens } from "../engine/settings.ts";
import type { NoVectorReason } from "../engine/space/space.ts";
import type { IgnoreReason } from "../engine/text/lexicon.ts";
import { MAX_WORD_LENGTH } from "../engine/text/words.ts";
import type { GlobalWeightName, LocalWeightName, PresetName } from "../engine/weighting/schemes.ts";

// The display labels of engine options, shared so that every view uses the same names.

export const kindLabels = { document: "Documents", term: "Terms" };
export const kindsLabels = { ...kindLabels, both: "Both" };

export const presetLabels: Record<PresetName, string> = {
  default: "Log-entropy, unit length",
  raw: "Raw counts",
  "log-entropy": "Classic log-entropy",
  "tf-idf": "The lecture’s tf-idf",
  "scikit-learn": "scikit-learn weighting",
  gensim: "gensim weighting",
};

export const localWeightLabels: Record<LocalWeightName, string> = {
  count: "Count: tf",
  binary: "Binary: 1 if present",
  log: "Logarithm: ln(1 + tf)",
  share: "Relative frequency: tf / length",
};

export const globalWeightLabels: Record<GlobalWeightName, string> = {
  none: "None: 1",
  idf: "idf: ln(n / df)",
  "smooth-idf": "Smoothed idf",
  "gf-idf": "GfIdf: gf / df",
  normal: "Normal: 1 / √Σtf²",
  entropy: "Entropy",
  "smooth-entropy": "Smoothed entropy",
};

export const methodLabels: Record<Lens["method"], string> = {
  term: "Term method",
  document: "Document method",
  context: "Context method",
};

/** The exponent of Σ in each method's scaling Λ. */
export const methodScalings: Record<Lens["method"], string> = {
  term: "Σ⁰",
  document: "Σ⁻¹",
  context: "Σ¹",
};

export const lengthCorrectionLabels: Record<Lens["lengthRemedy"], string> = {
  none: "None",
  "drop-first": "Leave out dimension 1",
  centre: "Centre",
};

/** Each completes "It is …". */
export const ignoreReasons: Record<IgnoreReason, string> = {
  "stop word": "a stop word",
  number: "a number",
  excluded: "excluded",
  "too rare": "in too few documents",
  "too common": "in too many documents",
  "past the cap": "beyond the maximum vocabulary size",
  "too long": `longer than ${MAX_WORD_LENGTH} characters`,
  "not in the corpus": "not in the corpus",
};

/** Each completes "No cosine: …". */
export const noVectorReasons: Record<NoVectorReason, string> = {
  "no terms": "none of its words is a term of this space",
  "zero weights": "its terms have zero weight, because they are spread over all the documents",
  "outside the dimensions": "its vector is zero in the retained dimensions",
};

/** The message for an `@id` that names no document of the space. */
export function describeMissingDocument(id: string): string {
  return `No such document: “${id}”.`;
}
