import { InputError, type Remedy } from "../input-error.ts";
import { startStage, type Job } from "../job.ts";
import { scaleCheckpoint } from "../linalg/chunks.ts";
import type { DenseMatrix, SparseMatrix } from "../linalg/matrices.ts";
import { computePartialSvd } from "../linalg/truncated-svd.ts";
import {
  getStageKeys,
  getVocabularySettings,
  type Settings,
  type SpaceOptions,
} from "../settings.ts";
import type { CorpusDocument } from "../text/document.ts";
import { tokenizeDocuments, type Tokens } from "../text/tokenize.ts";
import { countDropped, countTerms, type Counts, type Vocabulary } from "../text/vocabulary.ts";
import type { DropReason } from "../text/word-rules.ts";
import { MAX_WORD_LENGTH } from "../text/words.ts";
import { resolveWeighting } from "../weighting/schemes.ts";
import { applyWeighting, type Weights } from "../weighting/weights.ts";
import { assertFitsInMemory, getBuildSize } from "./memory.ts";

/** The output of each build stage, in order. All of it is structured-cloneable. */
export interface Stages {
  tokens: Tokens;
  counts: Counts;
  weights: Weights;
  decomposition: Decomposition;
}

/** The data of a space. */
export interface Model extends Stages {
  documents: CorpusDocument[];
  settings: Settings;
}

/** Runs the stages before the decomposition, except those in `cached`. */
export async function buildMatrix(
  documents: CorpusDocument[],
  settings: Settings,
  job?: Job,
  cached: Partial<Stages> = {},
): Promise<Omit<Stages, "decomposition">> {
  if (documents.length < 2) {
    const count = documents.length === 0 ? "none" : "one";
    throw new InputError(`LSA needs at least two documents. This corpus has ${count}.`);
  }
  const checkpoint = startStage("counting", job);
  const tokens =
    cached.tokens ?? (await tokenizeDocuments(documents, scaleCheckpoint(checkpoint, 0, 0.6)));
  const filters = getVocabularySettings(settings);
  const counts =
    cached.counts ?? (await countTerms(tokens, filters, scaleCheckpoint(checkpoint, 0.6, 1)));
  assertHasTerms(counts.vocabulary);
  assertFitsInMemory(getBuildSize(counts, settings));
  await startStage("weighting", job)(0);
  const weights = cached.weights ?? applyWeighting(counts, resolveWeighting(settings.weighting));
  assertValidWeights(weights);
  return { tokens, counts, weights };
}

/** Returns the stages of `model` that remain valid for the same documents under `settings`. */
export function getReusableStages(model: Model, settings: Settings): Partial<Stages> {
  const { tokens, counts, weights, decomposition } = model;
  const before = getStageKeys(model.settings);
  const after = getStageKeys(settings);
  if (before.counts !== after.counts) return { tokens };
  if (before.weights !== after.weights) return { tokens, counts };
  if (before.decomposition !== after.decomposition) return { tokens, counts, weights };
  return { tokens, counts, weights, decomposition };
}

const fixesByReason: Record<DropReason, Partial<Remedy<SpaceOptions>> & { cause: string }> = {
  "stop word": {
    cause: "stop words",
    label: "Keep stop words",
    change: { stopWords: "none", extraStopWords: [] },
  },
  number: { cause: "numbers", label: "Keep numbers", change: { keepNumbers: true } },
  excluded: {
    cause: "excluded terms",
    label: "Restore excluded terms",
    change: { excludedTerms: [] },
  },
  "too rare": {
    cause: "words in too few documents",
    label: "Keep rare words",
    change: { minDocuments: 1 },
  },
  "too common": {
    cause: "words in too many documents",
    label: "Keep common words",
    change: { maxDocumentShare: 1 },
  },
  "past the cap": {
    cause: "words past the vocabulary cap",
    label: "Lift the cap",
    change: { maxTerms: undefined },
  },
  "too long": { cause: `words longer than ${MAX_WORD_LENGTH} characters` },
};

function assertHasTerms(vocabulary: Vocabulary): void {
  if (vocabulary.termCount > 0) return;
  const dropped = countDropped(vocabulary).sort((a, b) => b.words - a.words);
  if (dropped.length === 0) throw new InputError("The documents contain no words.");
  const filters = dropped.map(({ reason }) => fixesByReason[reason]);
  const causes = new Intl.ListFormat("en-GB").format(filters.map(({ cause }) => cause));
  throw new InputError<SpaceOptions>(
    `No terms are left after removing ${causes}.`,
    filters.flatMap(({ label, change }) => (label && change ? { label, change } : [])),
  );
}

function assertValidWeights(weights: Weights): void {
  if (!Number.isFinite(weights.squaredNorm)) {
    throw new InputError("The counts are too large: their sum of squares overflows.");
  }
  if (weights.squaredNorm > 0) return;
  throw new InputError<SpaceOptions>(
    "Every document has the same terms, so all weights are zero.",
    [{ label: "Use raw counts", change: { weighting: "raw" } }],
  );
}

/** V is not stored: its row j is aⱼᵀ U Σ⁻¹, and it would be the largest array of a model. */
export interface Decomposition {
  singularValues: Float64Array;
  /** U, a row for each term. */
  leftVectors: DenseMatrix;
  /** The first truncated singular value, or 0 at full rank. */
  nextSingularValue: number;
}

export async function decomposeMatrix(
  matrix: SparseMatrix,
  dimensions: number,
  job?: Job,
): Promise<Decomposition> {
  const request = { dimensions: dimensions + 1, left: dimensions, right: 0 };
  const { singularValues, leftVectors } = await computePartialSvd(matrix, request, job);
  const nextSingularValue = singularValues[dimensions] ?? 0;
  return { singularValues: singularValues.slice(0, dimensions), leftVectors, nextSingularValue };
}
