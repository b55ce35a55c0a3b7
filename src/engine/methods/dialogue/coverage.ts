import { InputError } from "../../input-error.ts";
import type { Space } from "../../space/space.ts";
import { cosine, dot, norm, type Vector } from "../../space/vectors.ts";
import type { TermCounts } from "../../text/lexicon.ts";
import { toUnitVector } from "../perspective/axis.ts";
import { Span } from "../span.ts";

export const partNames = ["relevantNew", "irrelevantNew", "relevantOld", "irrelevantOld"] as const;

/** The four cells of Hu et al.'s Table 2, and the four parts of their Eq. 18. */
export type PartName = (typeof partNames)[number];

/** What one contribution adds to those before it. */
interface SpanStep {
  /** The norm of the unit expectation's projection on the span of the contributions so far. */
  coverage: number;
  /** Table 3's "new and relevant": |cos| of the expectation and the contribution's residual. */
  gain: number;
  /** The norm of the contribution's residual outside the earlier span, relative to its own norm. */
  novelty?: number;
  /** With the expectation. Like `novelty` and `parts`, it is undefined without a vector. */
  cosine?: number;
  /** The four parts of Eq. 18. They sum to the contribution's vector. */
  parts?: Record<PartName, Vector>;
}

export interface CoverageStep extends SpanStep {
  /** The cosine of the expectation with the concatenation of the contributions so far. */
  cumulativeCosine?: number;
}

/**
 * Measures how much of an expectation is covered after each contribution, by Hu et al.'s span
 * method.
 * @param expectation The text to cover.
 * @param contributions The turns, in order. One without a vector adds no coverage.
 * @returns One step for each contribution.
 * @throws InputError If `expectation` has no vector.
 */
export function coverage(
  space: Space,
  expectation: string,
  contributions: readonly string[],
): CoverageStep[] {
  const target = getExpectationVector(space, expectation);
  const turnCounts = contributions.map((text) => space.lexicon.countTerms(text));
  const vectors = turnCounts.map((termCounts) => space.vector(termCounts));
  const cumulativeCounts: TermCounts = new Map();
  return computeSpanSteps(target, vectors).map((step, turn) => {
    for (const [term, count] of turnCounts[turn])
      cumulativeCounts.set(term, (cumulativeCounts.get(term) ?? 0) + count);
    return { ...step, cumulativeCosine: cosine(target, space.vector(cumulativeCounts)) };
  });
}

export function getExpectationVector(space: Space, expectation: string): Vector {
  const vector = space.vector(expectation);
  if (vector) return vector;
  throw new InputError(
    `\`expectation\` “${expectation.slice(0, 40)}” has no vector: ${space.whyNoVector(expectation)}.`,
  );
}

/** The span method on vectors. An undefined vector adds no coverage. */
export function computeSpanSteps(target: Vector, vectors: (Vector | undefined)[]): SpanStep[] {
  const direction = toUnitVector(target);
  const span = new Span(target.length);
  let cumulativeCoverage = 0;
  return vectors.map((vector): SpanStep => {
    if (!vector) return { coverage: cumulativeCoverage, gain: 0 };
    const parts = decomposeTurn(vector, direction, span);
    const novelty = addToSpan(span, vector);
    // The last basis vector is parallel to the contribution's residual outside the earlier span.
    const gain = novelty > 0 ? Math.abs(span.toFrame(direction)[span.vectors.length - 1]) : 0;
    cumulativeCoverage = Math.min(1, Math.hypot(cumulativeCoverage, gain));
    return {
      coverage: cumulativeCoverage,
      gain: Math.min(1, gain),
      novelty,
      cosine: cosine(target, vector),
      parts,
    };
  });
}

/** Returns each expectation's final coverage, or undefined if it has no vector. */
export function computeFinalCoverages(
  space: Space,
  expectations: readonly string[],
  contributions: readonly string[],
): (number | undefined)[] {
  const span = new Span(space.k);
  for (const text of contributions) {
    const vector = space.vector(text);
    if (vector) span.add(toUnitVector(vector));
  }
  return expectations.map((text) => {
    const target = space.vector(text);
    return (
      target &&
      Math.min(1, norm(span.toFrame(toUnitVector(target)).subarray(0, span.vectors.length)))
    );
  });
}

/** Adds `vector` to `span` and returns its novelty, which is 0 if it is linearly dependent. */
export function addToSpan(span: Span, vector: Vector): number {
  const direction = toUnitVector(vector);
  const distance = Math.min(1, span.getDistance(direction));
  return span.add(direction) ? distance : 0;
}

function decomposeTurn(vector: Vector, direction: Vector, span: Span): Record<PartName, Vector> {
  const projection = dot(vector, direction);
  const relevant = direction.map((value) => projection * value);
  const irrelevant = subtractVectors(vector, relevant);
  const [relevantOld, irrelevantOld] = [relevant, irrelevant].map((part) =>
    span.fromFrame(span.toFrame(part).fill(0, span.vectors.length)),
  );
  return {
    relevantNew: subtractVectors(relevant, relevantOld),
    irrelevantNew: subtractVectors(irrelevant, irrelevantOld),
    relevantOld,
    irrelevantOld,
  };
}

function subtractVectors(a: Vector, b: Vector): Vector {
  return a.map((value, dimension) => value - b[dimension]);
}

/**
 * The keyword analog of Eq. 18. Partitions each contribution's terms by whether they occur in
 * `expectation` and in an earlier contribution.
 */
export function partitionTurnTerms(
  space: Space,
  expectation: string,
  contributions: readonly string[],
): Record<PartName, string[]>[] {
  const expectedCounts = space.lexicon.countTerms(expectation);
  const seenTerms = new Set<number>();
  return contributions.map((text) => {
    const termsByPart: Record<PartName, string[]> = {
      relevantNew: [],
      irrelevantNew: [],
      relevantOld: [],
      irrelevantOld: [],
    };
    for (const term of space.lexicon.countTerms(text).keys()) {
      const relevance = expectedCounts.has(term) ? "relevant" : "irrelevant";
      termsByPart[`${relevance}${seenTerms.has(term) ? "Old" : "New"}`].push(space.terms[term]);
      seenTerms.add(term);
    }
    return termsByPart;
  });
}
