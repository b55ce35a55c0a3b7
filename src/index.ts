// Import and export
export { exportFiles, type ExportRequest } from "./formats/export/export-files.ts";
export { toMatrixMarket } from "./formats/export/matrix.ts";
export { methodsParagraph } from "./formats/export/methods.ts";
export { readProject, writeProject } from "./formats/project/space-file.ts";
export { readCorpus, type InputFile } from "./formats/read-corpus.ts";
export { readRows, type RowOptions, type Rows } from "./formats/read-rows.ts";
export type { ReadOptions } from "./formats/read-options.ts";
export type { ReadReport } from "./formats/read-report.ts";

// The space
export { InputError, type Remedy } from "./engine/input-error.ts";
export type { Job, Progress } from "./engine/job.ts";
export type { DenseMatrix, SparseMatrix } from "./engine/linalg/matrices.ts";
export { truncatedSvd, type TruncatedSvd } from "./engine/linalg/truncated-svd.ts";
export type { Lens, Settings, SpaceOptions } from "./engine/settings.ts";
export { buildSpace, type DocumentInput } from "./engine/space/build-space.ts";
export type { Space } from "./engine/space/space.ts";
export { cosine, type Vector } from "./engine/space/vectors.ts";
export type { CorpusDocument } from "./engine/text/document.ts";
export type { Weighting } from "./engine/weighting/schemes.ts";

// The matrix and its decomposition
export { cellArithmetic, matrixCells } from "./engine/methods/matrix/cells.ts";
export { compareRows } from "./engine/methods/matrix/compare-rows.ts";
export { hiddenPairs } from "./engine/methods/matrix/hidden-pairs.ts";
export { spectrum, type Spectrum } from "./engine/methods/matrix/spectrum.ts";
export { topicBlocks } from "./engine/methods/matrix/blocks.ts";

// Dimensions and maps
export { clusters, type ClusterLevel } from "./engine/layout/clusters.ts";
export { distinctiveWords } from "./engine/layout/distinctive-words.ts";
export { layoutFaithfulness } from "./engine/layout/neighbor-preservation.ts";
export { finish } from "./engine/layout/steps.ts";
export { neighbourLayout, type LayoutProgress } from "./engine/layout/neighbor-layout.ts";
export { centroid } from "./engine/methods/perspective/centroid.ts";
export { dimensionEnds } from "./engine/methods/dimensions/loadings.ts";
export {
  firstDimension,
  meanWordShares,
  type FirstDimension,
} from "./engine/methods/dimensions/first-dimension.ts";
export { associations, factorsOf } from "./engine/methods/dimensions/covariates.ts";
export { informativeAxes } from "./engine/methods/dimensions/informative-axes.ts";
export { metadataFields } from "./engine/methods/metadata-fields.ts";
export { project, type Plane, type Projection } from "./engine/methods/dimensions/projection.ts";

// Search
export { keywordCosines } from "./engine/methods/search/keyword-search.ts";
export { nearestTerms } from "./engine/methods/search/nearest-terms.ts";
export { evaluateRetrieval } from "./engine/methods/search/retrieval.ts";
export { readJudgements } from "./formats/retrieval/judgements.ts";
export { readQueries } from "./formats/retrieval/texts.ts";

// Similarity and random baselines
export { baselines, prepareBaselines, type Baseline } from "./engine/baselines/baseline.ts";
export { randomTexts, type Sampler } from "./engine/baselines/samplers.ts";
export { compare, comparer, type Comparison } from "./engine/methods/compare/compare.ts";
export { explainCosine, type CosineExplanation } from "./engine/methods/compare/explain-cosine.ts";
export {
  lengthEffect,
  type LengthEffect,
  type LengthEffectOptions,
} from "./engine/baselines/length-effect.ts";
export {
  similarityMeasures,
  type Measures,
  type WordLists,
} from "./engine/methods/compare/measures.ts";
export { checkTheorem, type TheoremCheck } from "./engine/methods/compare/theorem.ts";

// Adapting to perspective, context and dialogue
export type { Axis } from "./engine/methods/perspective/axis.ts";
export { chanceCoverage } from "./engine/methods/dialogue/coverage-baseline.ts";
export { keywordContext } from "./engine/methods/context/context-keywords.ts";
export { simulateContext } from "./engine/methods/context/context-simulation.ts";
export {
  adaptToContext,
  type AdaptedContext,
  type ContextOptions,
} from "./engine/methods/context/context.ts";
export { coverage, type CoverageStep } from "./engine/methods/dialogue/coverage.ts";
export {
  perspective,
  type Perspective,
  type PerspectiveOptions,
} from "./engine/methods/perspective/perspective.ts";
export { suggestAxes } from "./engine/methods/perspective/suggest-axes.ts";
export { tutorFeedback, type Feedback } from "./engine/methods/dialogue/tutor-feedback.ts";

// Synonyms and rated pairs
export { pearson, spearman } from "./engine/statistics/correlation.ts";
export { categoryAgreement } from "./engine/methods/synonyms/cluster-words.ts";
export { clusterWords } from "./engine/methods/synonyms/cluster-words.ts";
export { pmi, type Cooccurrence } from "./engine/methods/synonyms/pmi.ts";
export {
  agreementAcrossK,
  scorePairs,
  type RatedPair,
} from "./engine/methods/synonyms/rated-pairs.ts";
export {
  accuracyAcrossK,
  synonymTest,
  type Question,
  type TestResult,
} from "./engine/methods/synonyms/synonym-test.ts";
export { wordSenses } from "./engine/methods/synonyms/word-senses.ts";
export { readNamedTexts } from "./formats/synonyms/named-texts.ts";
export { readRatedPairs } from "./formats/synonyms/pairs.ts";
export { readQuestions } from "./formats/synonyms/questions.ts";

// Coherence and grading
export { coherence, type Coherence } from "./engine/methods/coherence/coherence.ts";
export { readGrades } from "./engine/methods/grading/grades.ts";
export {
  gradeAnswers,
  type Grading,
  type GradingOptions,
} from "./engine/methods/grading/grading.ts";

// Several languages
export {
  searchLanguages,
  sharedTerms,
  translations,
} from "./engine/methods/languages/cross-language-search.ts";
export { findMates } from "./engine/methods/languages/mate-retrieval.ts";
export { holdOut } from "./engine/methods/languages/held-out.ts";
export { joinLanguages, separateLanguages } from "./engine/methods/languages/segments.ts";
export { testLanguages } from "./engine/methods/languages/mate-retrieval.ts";
export { readLanguages } from "./formats/languages/read-languages.ts";

// People
export { assignReviewers, type Assignment } from "./engine/methods/people/assign-reviewers.ts";
export { communities, type Community } from "./engine/methods/people/communities.ts";
export { findExperts, type Expert } from "./engine/methods/people/similar-people.ts";
export type { Paper } from "./engine/methods/people/paper-scores.ts";
export { guessPersonField } from "./engine/methods/people/person-field.ts";
export type { PeopleOptions } from "./engine/methods/people/profiles.ts";
export { listPeople, similarPeople } from "./engine/methods/people/similar-people.ts";

// An image as a matrix
export { decomposeImage, type ImageDecomposition } from "./engine/methods/image/decompose-image.ts";
export type { Pixels } from "./engine/methods/image/decompose-image.ts";
