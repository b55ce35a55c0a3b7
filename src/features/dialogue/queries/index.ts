import { prepareBaselines } from "../../../engine/baselines/baseline.ts";
import {
  chanceCoverage,
  summarizeCoverage,
  type CoverageBaseline,
  type CoverageSummary,
} from "../../../engine/methods/dialogue/coverage-baseline.ts";
import {
  computeFinalCoverages,
  coverage,
  partitionTurnTerms,
  type CoverageStep,
  type PartName,
} from "../../../engine/methods/dialogue/coverage.ts";
import { tutorFeedback, type Feedback } from "../../../engine/methods/dialogue/tutor-feedback.ts";
import type { NoVectorReason, Space } from "../../../engine/space/space.ts";
import { norm } from "../../../engine/space/vectors.ts";
import { pumpkin } from "../../../examples/tutoring.ts";
import { annotateText, type AnnotatedText } from "../../../runtime/shared/annotated-text.ts";

/** In terms. Few typed turns are longer. */
const TYPICAL_TURN_LENGTH = 32;

/** Precomputes the random baselines for the lengths that a turn has while it is typed. */
export function prefetchBaselines(space: Space): void {
  void prepareBaselines(space, { upTo: TYPICAL_TURN_LENGTH });
}

export interface DialogueStep extends Omit<CoverageStep, "parts"> {
  /** The norms of Eq. 18's parts, relative to the turn's norm. */
  lengths?: Record<PartName, number>;
  words: Record<PartName, string[]>;
}

export interface DialogueResult {
  k: number;
  expectations: { noVectorReason?: NoVectorReason; coverage?: number }[];
  turns: { noVectorReason?: NoVectorReason; feedback?: Feedback }[];
  /** The expectation that `steps` and `baseline` refer to. Both are empty if it has no vector. */
  expectationIndex: number;
  steps: DialogueStep[];
  baseline?: CoverageBaseline;
  summary?: CoverageSummary;
  /** The concatenated texts, for listing the ignored words. */
  marked: AnnotatedText;
  isPublishedExample: boolean;
}

export function analyzeDialogue(
  space: Space,
  texts: { expectations: string[]; turns: string[]; expectationIndex: number },
): DialogueResult {
  const { expectations, turns, expectationIndex } = texts;
  const coverages = computeFinalCoverages(space, expectations, turns);
  const expectation = expectations[expectationIndex];
  const hasVector = coverages[expectationIndex] !== undefined;
  const steps = hasVector ? coverage(space, expectation, turns) : [];
  const feedback = tutorFeedback(space, expectations, turns);
  const termPartitions = partitionTurnTerms(space, expectation, turns);
  const baseline = hasVector ? chanceCoverage(space, expectation, turns) : undefined;
  return {
    k: space.k,
    expectations: expectations.map((text, index) => ({
      noVectorReason: space.whyNoVector(text),
      coverage: coverages[index],
    })),
    turns: turns.map((text, turn) => ({
      noVectorReason: space.whyNoVector(text),
      feedback: feedback[turn],
    })),
    expectationIndex,
    steps: steps.map(({ parts, ...step }, turn) => ({
      ...step,
      lengths: parts && getRelativeLengths(parts, norm(space.vector(turns[turn])!)),
      words: termPartitions[turn],
    })),
    baseline,
    summary: baseline && summarizeCoverage(steps, baseline),
    marked: annotateText(space, [...expectations, ...turns].join("\n")),
    isPublishedExample: JSON.stringify({ expectations, turns }) === JSON.stringify(pumpkin),
  };
}

function getRelativeLengths(
  parts: NonNullable<CoverageStep["parts"]>,
  turnNorm: number,
): DialogueStep["lengths"] {
  const entries = Object.entries(parts).map(([name, part]) => [name, norm(part) / turnNorm]);
  return Object.fromEntries(entries);
}
