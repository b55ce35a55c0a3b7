import type { Space } from "../../space/space.ts";
import type { TermCounts } from "../../text/lexicon.ts";
import { similarityMeasures } from "./measures.ts";

/** Both sides of the two equalities in Hu et al.'s theorem, at full rank. */
export interface TheoremCheck {
  rank: number;
  terms: number;
  /** Part 1: `contextMethod` always equals `contextMatching`. */
  contextMethod?: number;
  contextMatching?: number;
  /** Part 2: `termMethod` equals `weightedKeyword` if `rank` equals `terms`. */
  termMethod?: number;
  weightedKeyword?: number;
}

/**
 * Evaluates Hu et al.'s theorem that full-rank LSA reduces to context matching or weighted keyword
 * matching. It ignores the space's k, method, word normalization and length correction.
 * @param a A string, or counts by term index.
 * @param b The other text.
 * @returns Undefined if the SVD was truncated below full rank.
 */
export function checkTheorem(
  space: Space,
  a: string | TermCounts,
  b: string | TermCounts,
): TheoremCheck | undefined {
  if (space.model.decomposition.nextSingularValue > 0) return undefined;
  const fullRankSpace = space.with({
    k: space.dimensions,
    method: "term",
    wordLengths: "computed",
    lengthRemedy: "none",
  });
  const { context, lsa, weightedKeyword } = similarityMeasures(fullRankSpace, a, b);
  return {
    rank: space.dimensions,
    terms: space.terms.length,
    contextMethod: fullRankSpace.with({ method: "context" }).similarity(a, b),
    contextMatching: context,
    termMethod: lsa,
    weightedKeyword,
  };
}
