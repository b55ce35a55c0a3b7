import type { ScoredCosine } from "../baselines/score-cosine.ts";
import { isAboveChance } from "../baselines/verdict.ts";

/** The cosine from which a text is relevant in a space that has no random baseline. */
export const FALLBACK_RELEVANT_COSINE = 0.5;

/** Whether a student's text is relevant to an expectation, given their scored cosine. */
export function isRelevant({ cosine, chance }: ScoredCosine): boolean {
  return chance ? isAboveChance(chance) : cosine >= FALLBACK_RELEVANT_COSINE;
}
