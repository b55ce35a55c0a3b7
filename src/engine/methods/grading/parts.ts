import { scoreCosine } from "../../baselines/score-cosine.ts";
import type { Verdict } from "../../baselines/verdict.ts";
import { memoize } from "../../cache.ts";
import type { Space } from "../../space/space.ts";
import { splitSentences } from "../../text/sentences.ts";
import { getTextCosine, type AnalyzedText } from "../coherence/analyzed-text.ts";
import { splitParagraphs } from "../coherence/paragraphs.ts";

const MAX_PART_COUNT = 12;
/** In terms. A shorter clause is usually a list item. */
const MIN_CLAUSE_LENGTH = 3;

const getSegments = memoize(splitSegments, { getKey: () => null, isPinned: true });
/** A part's matches by answer. An edit changes only one part or one answer. */
const getMatchCache = memoize(
  (_part: AnalyzedText) => new WeakMap<AnalyzedText, PartMatch | undefined>(),
);

/** The segment of an answer that has the highest cosine with a part of the model answer. */
export interface PartMatch {
  text: string;
  cosine: number;
  /** Corrected for the number of segments. Undefined in a space without a random baseline. */
  verdict?: Verdict;
}

/**
 * Splits `model` into sentences, merged into at most `MAX_PART_COUNT` parts. A single sentence is
 * split at semicolons.
 */
export function splitModelAnswer(model: string): string[] {
  const sentences = splitParagraphs(model).flat();
  if (sentences.length === 1) return sentences[0].split(/(?<=;) +/);
  const count = Math.min(MAX_PART_COUNT, sentences.length);
  const getStart = (part: number): number => Math.round((part * sentences.length) / count);
  return Array.from({ length: count }, (_, part) =>
    sentences.slice(getStart(part), getStart(part + 1)).join(" "),
  );
}

/** Returns each part's best match among the sentences, the clauses and the whole answer. */
export function matchParts(
  space: Space,
  parts: AnalyzedText[],
  answer: AnalyzedText,
  analyzeText: (text: string) => AnalyzedText,
): (PartMatch | undefined)[] {
  const segments = getSegments(answer, analyzeText);
  return parts.map((part) => {
    const matches = getMatchCache(part);
    if (!matches.has(answer)) matches.set(answer, findBestMatch(space, part, segments));
    return matches.get(answer);
  });
}

function findBestMatch(
  space: Space,
  part: AnalyzedText,
  segments: AnalyzedText[],
): PartMatch | undefined {
  let best: { segment: AnalyzedText; cosine: number } | undefined;
  for (const segment of segments) {
    const cosine = getTextCosine(part, segment);
    if (cosine !== undefined && cosine > (best?.cosine ?? -2)) best = { segment, cosine };
  }
  if (!best) return undefined;
  const { segment, cosine } = best;
  const { chance: baselineScore } = scoreCosine(space, cosine, part.length, segment.length, {
    comparisonCount: segments.length,
    vectors: [part.direction!, segment.direction!],
  });
  return { text: segment.text, cosine, verdict: baselineScore?.verdict };
}

function splitSegments(
  answer: AnalyzedText,
  analyzeText: (text: string) => AnalyzedText,
): AnalyzedText[] {
  const sentences = splitSentences(answer.text);
  const clauses = sentences.flatMap((sentence) => sentence.split(/(?<=[,;]) +/)).map(analyzeText);
  const longClauses = clauses.filter(({ length }) => length >= MIN_CLAUSE_LENGTH);
  return [...new Set([...sentences.map(analyzeText), answer, ...longClauses])];
}
