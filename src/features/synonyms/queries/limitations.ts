import type { ScoredCosine } from "../../../engine/baselines/score-cosine.ts";
import {
  isAboveChance,
  testAboveChanceCount,
  type AboveChanceCount,
} from "../../../engine/baselines/verdict.ts";
import { createYielder } from "../../../engine/job.ts";
import {
  findUnknownWords,
  type UnknownWord,
} from "../../../engine/methods/synonyms/known-terms.ts";
import { pmi } from "../../../engine/methods/synonyms/pmi.ts";
import {
  computeSenseGap,
  testSenseSplit,
  wordSenses,
  type SenseSplit,
  type WordSenses,
} from "../../../engine/methods/synonyms/word-senses.ts";
import type { NoVectorReason, Space } from "../../../engine/space/space.ts";
import { createDistribution, getQuantile } from "../../../engine/statistics/distribution.ts";
import { examplePolysemes, exampleQuestions } from "../../../examples/synonyms.ts";
import type { Table } from "../../../formats/export/csv.ts";
import { readWordPairs } from "../../../formats/synonyms/pairs.ts";
import { readQuestions } from "../../../formats/synonyms/questions.ts";
import { getTopWeightedTerms } from "../../../runtime/queries/inspector.ts";
import { BASELINE_COLUMNS, getBaselineCells } from "../../../runtime/shared/baseline-columns.ts";
import {
  computeWordGrid,
  getCooccurrenceExcerpt,
  resolveWord,
  scoreWordPair,
  type CooccurrenceExcerpt,
  type Word,
  type WordGrid,
} from "./words.ts";

export interface Senses extends WordSenses {
  word: Word;
  unknown?: UnknownWord;
  noVectorReason?: NoVectorReason;
  gap?: number;
  split: SenseSplit;
  /** The word as a group of its own, followed by the neighbor groups. */
  grid: WordGrid;
  minDocuments: number;
  suggestions: string[];
}

const MIN_SUGGESTIONS = 4;
const CORPUS_SUGGESTION_COUNT = 12;

/** `word` defaults to the first suggestion: selecting it by gap would invalidate the test. */
export async function getSenses(space: Space, { word }: { word?: string }): Promise<Senses> {
  const suggestions = suggestWords(space);
  const text = word ?? suggestions[0];
  const minDocuments = getMinDocumentFrequency(space);
  const [unknown] = findUnknownWords(space, [text]);
  const result = unknown ? { groups: [] } : await wordSenses(space, { word: text, minDocuments });
  const gap = computeSenseGap(result);
  const groups = result.groups.map((group) => group.map(({ term }) => term));
  return {
    ...result,
    word: resolveWord(space, text),
    unknown,
    noVectorReason: space.whyNoVector(text),
    gap,
    split: await testSenseSplit(space, { word: text, gap, minDocuments }),
    grid: computeWordGrid(space, [[text], ...groups]),
    minDocuments,
    suggestions,
  };
}

function suggestWords(space: Space): string[] {
  const polysemes = examplePolysemes.filter((word) => space.lexicon.findTerm(word) !== undefined);
  if (polysemes.length >= MIN_SUGGESTIONS) return polysemes;
  return [
    ...new Set([...polysemes, ...getTopWeightedTerms(space, { limit: CORPUS_SUGGESTION_COUNT })]),
  ];
}

/** Excludes rare terms in large corpora, because a few documents determine their vectors. */
function getMinDocumentFrequency({ documents: { length } }: Space): number {
  return length >= 50_000 ? 10 : length >= 1000 ? 5 : 1;
}

export interface Opposites {
  pairCount: number;
  /** Number of pairs that have a cosine. */
  scoredCount: number;
  median?: number;
  /** Undefined if the corpus has no random baseline. */
  aboveBaseline?: AboveChanceCount;
  /** Median cosine of the example test's word–key pairs. Set only for the example's antonyms. */
  synonymMedian?: number;
  /** Sorted by cosine, descending. */
  closestPairs: (ScoredCosine & { a: Word; b: Word })[];
  /** A document that contains both words of `closestPairs[0]`. */
  excerpt?: CooccurrenceExcerpt;
}

const MAX_PLOTTED_PAIRS = 20;
const MIN_SYNONYM_COUNT = 5;

export async function getOpposites(
  space: Space,
  { text, isExample = false }: { text: string; isExample?: boolean },
): Promise<Opposites> {
  const pairs = await scoreWordPairs(space, await readWordPairs(text));
  const scored = pairs
    .flatMap(({ a, b, score }) => (score ? { a, b, ...score } : []))
    .sort((first, second) => second.cosine - first.cosine);
  const scores = scored.flatMap(({ chance }) => chance ?? []);
  const wordCount = new Set(scored.flatMap(({ a, b }) => [a, b])).size;
  const closest = scored.at(0);
  const document = closest && pmi(space, closest.a, closest.b)?.closest;
  const cosines = scored.map(({ cosine }) => cosine);
  return {
    pairCount: pairs.length,
    scoredCount: scored.length,
    median: computeMedian(cosines, 1),
    aboveBaseline:
      scores.length > 0
        ? testAboveChanceCount(scores.filter(isAboveChance).length, scores.length, wordCount)
        : undefined,
    synonymMedian: isExample ? await computeSynonymMedian(space) : undefined,
    closestPairs: scored
      .slice(0, MAX_PLOTTED_PAIRS)
      .map((pair) => ({ ...pair, a: resolveWord(space, pair.a), b: resolveWord(space, pair.b) })),
    excerpt: closest && getCooccurrenceExcerpt(space, document, closest.b),
  };
}

export async function getOppositesTable(space: Space, { text }: { text: string }): Promise<Table> {
  const pairs = await scoreWordPairs(space, await readWordPairs(text));
  return {
    columns: ["word", "opposite", "cosine", "z", ...BASELINE_COLUMNS],
    rows: pairs.map(({ a, b, score }) => [
      a,
      b,
      score?.cosine,
      score?.chance?.z,
      ...getBaselineCells(score),
    ]),
  };
}

async function scoreWordPairs(
  space: Space,
  pairs: [string, string][],
): Promise<{ a: string; b: string; score?: ScoredCosine }[]> {
  const yieldIfDue = createYielder();
  const scored = [];
  for (const [a, b] of pairs) {
    const isKnown = findUnknownWords(space, [a, b]).length === 0;
    scored.push({ a, b, score: isKnown ? scoreWordPair(space, a, b) : undefined });
    await yieldIfDue();
  }
  return scored;
}

async function computeSynonymMedian(space: Space): Promise<number | undefined> {
  const questions = await readQuestions(exampleQuestions.general);
  return computeMedian(
    questions.flatMap(({ word, choices, key }) => space.similarity(word, choices[key!]) ?? []),
    MIN_SYNONYM_COUNT,
  );
}

function computeMedian(values: number[], minCount: number): number | undefined {
  if (values.length < minCount) return undefined;
  return getQuantile(createDistribution(Float64Array.from(values)), 0.5);
}
