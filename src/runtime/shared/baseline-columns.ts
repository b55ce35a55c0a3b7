import type { Sampler } from "../../engine/baselines/samplers.ts";
import type { ScoredCosine } from "../../engine/baselines/score-cosine.ts";

/** The last columns of every CSV export that has a z-score. */
export const BASELINE_COLUMNS = ["baseline", "baseline held at length"];

const samplerLabels: Record<Sampler, string> = {
  passages: "passages",
  frequency: "random words",
  uniform: "random words, uniform",
};

/** Returns the cells of `BASELINE_COLUMNS` for one score. */
export function getBaselineCells(
  score: Pick<ScoredCosine, "chance" | "whyNoChance"> | undefined,
): (string | number | undefined)[] {
  if (score?.chance) return [samplerLabels[score.chance.sampler], score.chance.heldLength];
  return [score?.whyNoChance && `none: ${score.whyNoChance}`, undefined];
}
