import { scoreCosine, type BaselineScore } from "../../baselines/score-cosine.ts";
import type { Space } from "../../space/space.ts";
import { cosine, type Vector } from "../../space/vectors.ts";
import { getTextLength } from "../../text/lexicon.ts";
import { toUnitVector } from "../perspective/axis.ts";
import { isRelevant } from "../relevance.ts";
import { Span } from "../span.ts";
import { addToSpan, type PartName } from "./coverage.ts";

export const FEEDBACK_THRESHOLDS = {
  /** A relevant turn is new if it raises the expectation's coverage by this much. */
  coverageIncrease: 0.02,
  /** An irrelevant turn is new if its novelty is at least this. */
  novelty: 0.5,
  /** Two turns with at least this cosine express the same idea. */
  cosine: 0.5,
};

/** The new part's test is this many times stricter, so that it adds little to the false positive rate. */
const NEW_PART_CORRECTION = 10;

/** Of several expectations, the feedback is about one whose verdict has the lowest rank. */
const verdictRanks: Record<PartName, number> = {
  relevantNew: 0,
  relevantOld: 1,
  irrelevantNew: 2,
  irrelevantOld: 2,
};

export interface Feedback {
  /** The cell of Hu et al.'s Table 2. */
  verdict: PartName;
  novelty: number;
  /** The index of the expectation that `verdict` and `cosine` refer to. */
  expectation: number;
  cosine: number;
  /** The increase in that expectation's coverage. */
  coverageIncrease: number;
  /**
   * The baseline score of `cosine`, or of the cosine of the turn's new part if only that is relevant. Its
   * verdict is corrected for the number of expectations. Missing where the corpus gives no baseline.
   */
  chance: BaselineScore | undefined;
  /** Whether the turn is old and irrelevant, and similar to an earlier turn with that verdict. */
  isMisconception: boolean;
}

/**
 * Classifies each contribution as relevant or irrelevant and as new or old (Hu et al., Table 2). It
 * does not use the norms of Eq. 18's parts, because a repeated turn has two large "new" parts that
 * cancel.
 * @param expectations The texts to cover. Those without a vector are ignored.
 * @param contributions The turns, in order.
 * @returns One entry for each contribution, undefined if it or every expectation has no vector.
 */
export function tutorFeedback(
  space: Space,
  expectations: readonly string[],
  contributions: readonly string[],
): (Feedback | undefined)[] {
  const targets = expectations.flatMap((text, index) => {
    const vector = space.vector(text);
    const length = getTextLength(space.getTermCounts(text));
    return vector ? { index, direction: toUnitVector(vector), length, coverage: 0 } : [];
  });
  const span = new Span(space.k);
  const oldIrrelevantTurns: Vector[] = [];

  return contributions.map((text) => {
    const vector = space.vector(text);
    if (!vector || targets.length === 0) return undefined;
    const novelty = addToSpan(span, vector);
    const length = getTextLength(space.getTermCounts(text));
    // The last basis vector is parallel to the turn's residual outside the earlier span, up to its
    // sign.
    const getNewCoordinate = (direction: Vector): number =>
      novelty > 0 ? span.toFrame(direction)[span.vectors.length - 1] : 0;
    const sign = Math.sign(getNewCoordinate(vector));
    const matches = targets.map((target) => {
      const turnCosine = cosine(target.direction, vector)!;
      // Repeated text dilutes the turn's cosine, but not that of its new part.
      const newPartCosine = sign * getNewCoordinate(target.direction);
      const coverageIncrease = Math.hypot(target.coverage, newPartCosine) - target.coverage;
      target.coverage += coverageIncrease;
      const isIncrease = coverageIncrease >= FEEDBACK_THRESHOLDS.coverageIncrease;
      let score = scoreCosine(space, turnCosine, target.length, length, {
        comparisonCount: targets.length,
        vectors: [target.direction, vector],
      });
      if (!isRelevant(score) && isIncrease && newPartCosine > turnCosine) {
        const newPartScore = scoreCosine(space, newPartCosine, target.length, length, {
          comparisonCount: NEW_PART_CORRECTION * targets.length,
        });
        if (isRelevant(newPartScore)) score = newPartScore;
      }
      let verdict: PartName =
        novelty >= FEEDBACK_THRESHOLDS.novelty ? "irrelevantNew" : "irrelevantOld";
      if (isRelevant(score)) verdict = isIncrease ? "relevantNew" : "relevantOld";
      const { chance } = score;
      return { verdict, expectation: target.index, cosine: turnCosine, coverageIncrease, chance };
    });
    const [nearest] = matches.sort(
      (a, b) => verdictRanks[a.verdict] - verdictRanks[b.verdict] || b.cosine - a.cosine,
    );

    const isOldIrrelevant = nearest.verdict === "irrelevantOld";
    const isMisconception =
      isOldIrrelevant &&
      oldIrrelevantTurns.some((earlier) => cosine(earlier, vector)! >= FEEDBACK_THRESHOLDS.cosine);
    if (isOldIrrelevant) oldIrrelevantTurns.push(vector);
    return { novelty, ...nearest, isMisconception };
  });
}
