import type { Lens } from "../../engine/settings.ts";
import type { Space } from "../../engine/space/space.ts";
import { MAX_WORD_LENGTH } from "../../engine/text/words.ts";
import { findPreset } from "../../engine/weighting/schemes.ts";
import type { GlobalWeightName, LocalWeightName } from "../../engine/weighting/schemes.ts";
import { formatQuantity } from "../utilities.ts";

const localWeights: Record<LocalWeightName, string> = {
  count: "tf",
  binary: "1 if tf > 0",
  log: "ln(1 + tf)",
  share: "tf over the sum of the document’s counts",
};

const ENTROPY_SUM = "p being the proportion of the term’s occurrences that falls in each document";
const DF = "df being the number of documents that hold the term";
const globalWeights: Record<GlobalWeightName, string> = {
  none: "1",
  idf: `ln(n / df), ${DF}`,
  "smooth-idf": `ln((1 + n) / (1 + df)) + 1, ${DF}`,
  "gf-idf": `Σ tf / df, ${DF}`,
  normal: "1 / √(Σ tf²)",
  entropy: `1 + Σ p ln p / ln n, ${ENTROPY_SUM}`,
  "smooth-entropy": `1 + Σ p ln p / ln(n + 1), ${ENTROPY_SUM}`,
};

const methods: Record<Lens["method"], string> = {
  term: "U (the term method)",
  document: "UΣ⁻¹ (the document method)",
  context: "UΣ (the context method)",
};

const lengthCorrections: Record<Lens["lengthRemedy"], string> = {
  none: "No correction for text length was made.",
  "drop-first": "The first dimension was then left out.",
  centre: "Word vectors were then centred on their mean, weighted by frequency.",
};

/**
 * Describes a space for the methods section of a paper.
 * @param space The space to describe, at its current `k` and query settings.
 * @returns One English paragraph that states every setting.
 */
export function methodsParagraph(space: Space): string {
  const { settings, weighting, model, k } = space;
  const retainedSquares = space.singularValues
    .slice(0, k)
    .reduce((sum, sigma) => sum + sigma ** 2, 0);
  const percent = Math.min(100, (100 * retainedSquares) / model.weights.squaredNorm).toFixed(1);
  return [
    `We applied Latent Semantic Analysis, with LSA Explorer, to n = ${formatQuantity(space.documents.length, "document")}.`,
    model.tokens.amounts
      ? "Terms and counts were taken as given in a matrix."
      : describeWords(space),
    describeFilters(space),
    `Each count tf was replaced by a local weight, ${localWeights[weighting.local]}, times the term’s global weight, ${globalWeights[weighting.global]}.`,
    `Documents were ${weighting.unitLength ? "then" : "not"} scaled to unit length.`,
    ...describeLibraryWeighting(space),
    `Of the singular value decomposition UΣVᵀ of this term-by-document matrix, we computed ${formatQuantity(space.dimensions, "dimension")} and kept k = ${k}, with ${percent}% of the matrix’s sum of squares.`,
    `A word’s vector was its row of ${methods[settings.method]}`,
    settings.wordLengths === "equalised"
      ? "scaled to unit length over the computed dimensions, times its global weight."
      : "at its computed length, times its global weight.",
    lengthCorrections[settings.lengthRemedy],
    "A text’s vector was the sum of its words’ vectors, each times its local weight, and similarity was the cosine.",
  ].join(" ");
}

function describeLibraryWeighting({ weighting }: Space): string[] {
  const preset = findPreset(weighting);
  if (preset !== "scikit-learn" && preset !== "gensim") return [];
  const model = preset === "gensim" ? "LogEntropyModel" : "TfidfTransformer";
  return [`This is the weighting of ${preset}’s ${model}; no other step follows that library.`];
}

function describeWords({ settings }: Space): string {
  const { keepCase, keepNumbers, stopWords, stemming } = settings;
  return [
    "Words were runs of letters, marks and digits, in Unicode form NFKC, without a possessive ’s or an elided article.",
    `Words longer than ${MAX_WORD_LENGTH} characters were removed.`,
    `${keepCase ? "Case was kept" : "They were put in lower case"}, and numbers were ${keepNumbers ? "kept" : "removed"}.`,
    stopWords === "none"
      ? "No standard stop list was used."
      : `${capitalize(stopWords)} stop words were removed (the list of @orama/stopwords${stopWords === "english" ? ", and “a”" : ""}).`,
    stemming === "none"
      ? "Words were not stemmed."
      : `Words were stemmed with the Snowball stemmer for ${capitalize(stemming)}.`,
  ].join(" ");
}

function describeFilters({ settings, model, terms }: Space): string {
  const { extraStopWords, excludedTerms, maxDocumentShare, maxTerms } = settings;
  const maxPercent = Number((100 * maxDocumentShare).toPrecision(12));
  const formatQuotedList = (words: string[]): string => words.map((word) => `“${word}”`).join(", ");
  return [
    extraStopWords.length > 0 && `We treated as stop words: ${formatQuotedList(extraStopWords)}.`,
    excludedTerms.length > 0 && `We excluded as terms: ${formatQuotedList(excludedTerms)}.`,
    `A term had to occur in at least ${formatQuantity(model.counts.vocabulary.minDocuments, "document")},`,
    maxPercent < 100 ? `and in at most ${maxPercent}% of them.` : "with no upper bound.",
    maxTerms === undefined
      ? "The vocabulary was not capped,"
      : `The vocabulary was capped at the ${formatQuantity(maxTerms, "term")} found in most documents,`,
    `and held ${formatQuantity(terms.length, "term")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function capitalize(language: string): string {
  return language[0].toUpperCase() + language.slice(1);
}
