import { memoize } from "../cache.ts";
import { getRow } from "../linalg/matrices.ts";
import { hasTranslations } from "../methods/languages/segments.ts";
import {
  getQuerySettings,
  getVectorSettingsKey,
  resolveK,
  resolveSettings,
  type Lens,
  type Settings,
} from "../settings.ts";
import type { CorpusDocument } from "../text/document.ts";
import { getTextLength, Lexicon, type TermCounts } from "../text/lexicon.ts";
import { loadWordRules } from "../text/word-rules.ts";
import { applyLocalWeights, localWeights } from "../weighting/local-weights.ts";
import { resolveWeighting, type Weighting } from "../weighting/schemes.ts";
import type { Model } from "./model.ts";
import { getColumn } from "./sparse-columns.ts";
import { selectTopK } from "./top-k.ts";
import { computeWordVectors, type VectorTable } from "./vector-table.ts";
import { addScaled, cosine, type Vector } from "./vectors.ts";

/** The reason that a text has no vector, and therefore no cosine. */
export type NoVectorReason = "no terms" | "zero weights" | "outside the dimensions";

/** The state shared by all spaces of one model, whatever their query settings. */
interface SharedState {
  terms: string[];
  hasTranslations: boolean;
  lexicon: Lexicon;
}

// Pinned, since the tables take seconds to recompute. `vector` reads one on every call, so the key
// is cheaper than that of `memoizeBySpace`.
const tableOptions = { isPinned: true, getKey: (space: Space) => space.vectorSettingsKey };
const getWordTable = memoize(
  (model: Model, { settings }: Space) => computeWordVectors(model, settings),
  { ...tableOptions, maxEntries: 2 },
);
const getDocumentTable = memoize(
  ({ counts }: Model, { wordTable, weighting }: Space): VectorTable =>
    wordTable.sumRowsByColumn(applyLocalWeights(counts.matrix, weighting.local)),
  tableOptions,
);
const getDocumentIndices = memoize(
  ({ documents }: Model) => new Map(documents.map(({ id }, index) => [id, index])),
  { isPinned: true },
);

/** An immutable LSA space: a decomposed corpus with its query settings. See `buildSpace`. */
export class Space {
  readonly model: Model;
  readonly settings: Settings;
  readonly weighting: Weighting;
  readonly k: number;
  /** Equal for spaces of one model that have the same word vectors, whatever their k. */
  readonly vectorSettingsKey: string;
  private readonly shared: SharedState;

  static async open(model: Model): Promise<Space> {
    const { vocabulary } = model.counts;
    const wordsAreLabels = model.tokens.amounts !== undefined;
    const rules = await loadWordRules(model.settings, wordsAreLabels);
    return new Space(model, model.settings, {
      terms: vocabulary.forms.slice(0, vocabulary.termCount),
      hasTranslations: hasTranslations(model.documents),
      lexicon: new Lexicon(vocabulary, rules, wordsAreLabels),
    });
  }

  private constructor(model: Model, settings: Settings, shared: SharedState) {
    this.model = model;
    this.settings = settings;
    this.shared = shared;
    this.vectorSettingsKey = getVectorSettingsKey(settings);
    this.weighting = resolveWeighting(settings.weighting);
    this.k = resolveK(settings.k, {
      terms: shared.terms.length,
      documents: model.documents.length,
      dimensions: this.dimensions,
      hasTranslations: shared.hasTranslations,
    });
  }

  /**
   * Returns a space that shares this decomposition, with other query settings.
   * @param querySettings `method`, `wordLengths`, `lengthRemedy`, or `k` (capped at `dimensions`).
   * @throws InputError If a setting is invalid.
   */
  with(querySettings: Partial<Lens>): Space {
    const changed = getQuerySettings({ ...this.settings, ...querySettings });
    return new Space(this.model, resolveSettings({ ...this.settings, ...changed }), this.shared);
  }

  /** In the order of the matrix's rows. */
  get terms(): readonly string[] {
    return this.shared.terms;
  }

  /** In the order of the matrix's columns. */
  get documents(): readonly CorpusDocument[] {
    return this.model.documents;
  }

  /** All computed singular values, descending. */
  get singularValues(): number[] {
    return Array.from(this.model.decomposition.singularValues);
  }

  /** The number of computed dimensions, which is the maximum k. */
  get dimensions(): number {
    return this.model.decomposition.singularValues.length;
  }

  get lexicon(): Lexicon {
    return this.shared.lexicon;
  }

  /** The word vector of every term. */
  get wordTable(): VectorTable {
    return getWordTable(this.model, this);
  }

  /** The text vector of every document. */
  get documentTable(): VectorTable {
    return getDocumentTable(this.model, this);
  }

  getDocumentIndex(id: string): number | undefined {
    return getDocumentIndices(this.model).get(id);
  }

  getDocumentTermCounts(document: number): TermCounts {
    return getColumn(this.model.counts.matrix, document);
  }

  /** Returns the local weight L of each term of a text, by term index. */
  getLocalWeights(text: string | TermCounts): Map<number, number> {
    const counts = this.getTermCounts(text);
    const getLocalWeight = localWeights[this.weighting.local];
    const length = getTextLength(counts);
    return new Map(Array.from(counts, ([term, count]) => [term, getLocalWeight(count, length)]));
  }

  /** Returns Σ L(nᵢ) G(i) uᵢ Λ in k dimensions, or `undefined` if it is numerically zero. */
  vector(text: string | TermCounts): Vector | undefined {
    return this.wordTable.sumRows(this.getLocalWeights(text), this.k);
  }

  /** Returns the vector of the one-word text of the term at row index `term`. */
  termVector(term: number): Vector | undefined {
    return this.vector(new Map([[term, 1]]));
  }

  /** Returns the text vector of the document at column index `document`. */
  documentVector(document: number): Vector | undefined {
    return this.vector(this.getDocumentTermCounts(document));
  }

  /** Returns the reason that `vector(text)` is `undefined`, or `undefined` if it is not. */
  whyNoVector(text: string | TermCounts): NoVectorReason | undefined {
    const counts = this.getTermCounts(text);
    if (this.vector(counts)) return undefined;
    if (counts.size === 0) return "no terms";
    const { termWeights } = this.model.weights;
    const hasZeroWeights = [...counts.keys()].every((term) => termWeights[term] === 0);
    return hasZeroWeights ? "zero weights" : "outside the dimensions";
  }

  /** Returns a document's row of V in all computed dimensions, ignoring the query settings. */
  rightVector(document: number): Vector {
    const { leftVectors, singularValues } = this.model.decomposition;
    const sum = new Float64Array(this.dimensions);
    for (const [term, weight] of getColumn(this.model.weights.matrix, document)) {
      addScaled(sum, getRow(leftVectors, term), weight);
    }
    return sum.map((value, x) => value / singularValues[x]);
  }

  /** Returns the cosine of two texts, or `undefined` if either has no vector. */
  similarity(a: string | TermCounts, b: string | TermCounts): number | undefined {
    return cosine(this.vector(a), this.vector(b));
  }

  /** Returns the `limit` (default: 10) nearest documents, best first; [] for a zero query. */
  search(query: string | Vector, { limit = 10 } = {}): { id: string; cosine: number }[] {
    const vector = typeof query === "string" ? this.vector(query) : query;
    if (!vector) return [];
    const cosines = this.documentTable.getCosines(vector);
    const nearest = selectTopK(cosines, limit);
    return nearest.map((index) => ({ id: this.documents[index].id, cosine: cosines[index] }));
  }

  /** Returns the `limit` (default: 10) nearest terms, best first, except a one-term query. */
  neighbors(query: string | Vector, { limit = 10 } = {}): { term: string; cosine: number }[] {
    const counts: TermCounts = typeof query === "string" ? this.getTermCounts(query) : new Map();
    const vector = typeof query === "string" ? this.vector(counts) : query;
    if (!vector) return [];
    const cosines = this.wordTable.getCosines(vector);
    const nearest = selectTopK(cosines, limit, (term) => counts.size > 1 || !counts.has(term));
    return nearest.map((term) => ({ term: this.terms[term], cosine: cosines[term] }));
  }

  getTermCounts(text: string | TermCounts): TermCounts {
    return typeof text === "string" ? this.lexicon.countTerms(text) : text;
  }
}
