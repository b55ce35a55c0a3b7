import { scoreCosine, type ScoredCosine } from "../../../engine/baselines/score-cosine.ts";
import { InputError } from "../../../engine/input-error.ts";
import { createYielder } from "../../../engine/job.ts";
import {
  getKnownWordFraction,
  getTextCosine,
} from "../../../engine/methods/coherence/analyzed-text.ts";
import {
  coherence,
  computeCosineMatrix,
  getOrderVerdict,
  type Coherence,
  type CoherenceProfile,
  type OrderVerdict,
  type PermutationTest,
  type Transition,
} from "../../../engine/methods/coherence/coherence.ts";
import { splitParagraphs } from "../../../engine/methods/coherence/paragraphs.ts";
import { findMinIndex } from "../../../engine/methods/coherence/topic-breaks.ts";
import { getNoPositionsReason } from "../../../engine/methods/synonyms/pmi.ts";
import { memoizeBySpace } from "../../../engine/space/memoize-by-space.ts";
import type { Space } from "../../../engine/space/space.ts";
import type { Table } from "../../../formats/export/csv.ts";
import {
  annotateText,
  getExcerpt,
  type AnnotatedText,
} from "../../../runtime/shared/annotated-text.ts";
import { resolveTextInput } from "../../../runtime/shared/text-input.ts";

export { getSourceText } from "./sources.ts";

export type CoherenceLevel = "sentences" | "paragraphs";

export interface CoherenceRequest {
  text: string;
  level: CoherenceLevel;
  seed: number;
}

const MAX_SENTENCE_COUNT = 10_000;
/** In transitions. */
const PAGE_SIZE = 120;
const MAX_MATRIX_SIZE = 2000;
const MAX_EXCERPT_LENGTH = 700;

const measureCoherence = memoizeBySpace("k", (space, text: string, seed: number) =>
  coherence(space, resolveTextInput(space, text).text, { seed }),
);

export interface LevelSummary extends Pick<CoherenceProfile, "cosine" | "overlap"> {
  unitCount: number;
  transitionCount: number;
  shuffledMean?: number;
}

export interface CoherenceResult extends Omit<Coherence, CoherenceLevel | "paragraphOf"> {
  orderVerdict: OrderVerdict;
  /** Set when the text is an `@id` that the space does not have. */
  missingId?: string;
  level: CoherenceLevel;
  summaries: Record<CoherenceLevel, LevelSummary>;
  knownWordFraction: number;
  shuffles?: PermutationTest;
  /** The indices of the transitions that are coherence breaks. */
  breakIndices: number[];
  /** Undefined if the text has no transition. */
  page?: TransitionPage;
}

/** The page that contains the selected transition. */
export interface TransitionPage {
  /** The index of the page's first transition. */
  offset: number;
  pageSize: number;
  transitions: (Transition & { shuffled?: number })[];
  units: { index: number; paragraph: number; text: string; hasVector: boolean }[];
  /** The cosines of `units`. An entry is NaN if either unit has no vector. */
  cosineMatrix: Float32Array[];
  selected: { index: number; texts: AnnotatedText[]; sharedTerms: string[]; score: ScoredCosine };
}

/** `selectedIndex` defaults to the first break, or else the lowest cosine. */
export async function getCoherenceProfile(
  space: Space,
  request: CoherenceRequest & { selectedIndex?: number; isFromCorpus?: boolean },
): Promise<CoherenceResult> {
  const { text, level, seed, selectedIndex, isFromCorpus = false } = request;
  const resolved = resolveTextInput(space, text);
  checkText(space, resolved.text);
  const result = await measureCoherence(space, text, seed);
  const { sentences, paragraphs, paragraphOf, ...statistics } = result;
  const { joints: transitions, shuffles } = result[level];
  const lowestIndex = findMinIndex(transitions.map(({ cosine }) => cosine));
  const breakIndices = [...transitions.keys()].filter((position) => transitions[position].isWeak);
  const index = Math.min(
    selectedIndex ?? breakIndices.at(0) ?? lowestIndex,
    transitions.length - 1,
  );
  const getParagraphIndex = (unit: number): number =>
    level === "sentences" ? paragraphOf[unit] : unit;
  return {
    ...statistics,
    level,
    summaries: { sentences: summarizeProfile(sentences), paragraphs: summarizeProfile(paragraphs) },
    knownWordFraction: getKnownWordFraction(paragraphs.units),
    shuffles,
    breakIndices,
    orderVerdict: getOrderVerdict(result, level, isFromCorpus),
    missingId: resolved.missingId,
    page: index < 0 ? undefined : getTransitionPage(space, result[level], index, getParagraphIndex),
  };
}

/** Throws an `InputError` if `text` is too long, or contains a document that is only a term list. */
function checkText(space: Space, text: string): void {
  // A sentence has at least two characters, so a shorter text need not be split to be counted.
  const count = text.length < 2 * MAX_SENTENCE_COUNT ? 0 : splitParagraphs(text).flat().length;
  if (count > MAX_SENTENCE_COUNT) {
    throw new InputError(
      `The text has ${count.toLocaleString("en")} sentences, and the limit is ${MAX_SENTENCE_COUNT.toLocaleString("en")}.`,
    );
  }
  if (!getNoPositionsReason(space.model)) return;
  const paragraphs = new Set(text.split("\n\n").filter(Boolean));
  if (space.documents.some((document) => paragraphs.has(document.text))) {
    throw new InputError(
      "The documents of this corpus are only lists of terms, so their coherence cannot be measured. Type or paste a text instead.",
    );
  }
}

function summarizeProfile(profile: CoherenceProfile): LevelSummary {
  const { units, joints, cosine, overlap, shuffles } = profile;
  const counts = { unitCount: units.length, transitionCount: joints.length };
  return { ...counts, cosine, overlap, shuffledMean: shuffles?.mean };
}

function getTransitionPage(
  space: Space,
  { units, joints: transitions, shuffles }: CoherenceProfile,
  selectedIndex: number,
  getParagraphIndex: (unit: number) => number,
): TransitionPage {
  const offset = selectedIndex - (selectedIndex % PAGE_SIZE);
  const visible = transitions.slice(offset, offset + PAGE_SIZE);
  const [start, end] = [visible[0].from, visible.at(-1)!.to];
  // Long runs of units without vectors are dropped, to bound the size of `cosineMatrix`.
  const allIndices = Array.from({ length: end - start + 1 }, (_, step) => start + step);
  const unitIndices =
    allIndices.length > 2 * PAGE_SIZE
      ? allIndices.filter((index) => units[index].direction)
      : allIndices;
  const { from, to, cosine } = transitions[selectedIndex];
  const [a, b] = [units[from], units[to]];
  return {
    offset,
    pageSize: PAGE_SIZE,
    transitions: visible.map((transition, position) => ({
      ...transition,
      shuffled: shuffles?.first[offset + position],
    })),
    units: unitIndices.map((index) => ({
      index,
      paragraph: getParagraphIndex(index),
      text: getExcerpt(units[index].text, MAX_EXCERPT_LENGTH),
      hasVector: units[index].direction !== undefined,
    })),
    cosineMatrix: computeCosineMatrix(unitIndices.map((index) => units[index])),
    selected: {
      index: selectedIndex,
      texts: [a, b].map(({ text }) => annotateText(space, text, { length: MAX_EXCERPT_LENGTH })),
      sharedTerms: [...a.contentWords.keys()].filter((word) => b.contentWords.has(word)),
      score: scoreCosine(space, cosine, a.length, b.length),
    },
  };
}

/** Returns every transition with its two texts, for CSV export. */
export async function getTransitionTable(
  space: Space,
  { level, text, seed }: CoherenceRequest,
): Promise<Table> {
  const result = await measureCoherence(space, text, seed);
  const { units, joints: transitions, shuffles } = result[level];
  const yieldToEventLoop = createYielder();
  const rows: Table["rows"] = [];
  for (const [index, { from, to, cosine, overlap, isWeak }] of transitions.entries()) {
    const [a, b] = [units[from], units[to]];
    const z = scoreCosine(space, cosine, a.length, b.length).chance?.z;
    const scores = [cosine, overlap, shuffles?.first[index], isWeak ? "yes" : "no", z];
    rows.push([from + 1, to + 1, ...scores, a.text, b.text]);
    await yieldToEventLoop();
  }
  const columns = ["from", "to", "cosine", "word overlap", "shuffled", "weak", "z"];
  return { columns: [...columns, "first text", "second text"], rows };
}

export async function getCosineMatrixTable(
  space: Space,
  { level, text, seed }: CoherenceRequest,
): Promise<Table> {
  const { units } = (await measureCoherence(space, text, seed))[level];
  if (units.length > MAX_MATRIX_SIZE) {
    throw new Error(
      `The text has ${units.length.toLocaleString("en")} ${level}, and the limit for a cosine matrix is ${MAX_MATRIX_SIZE.toLocaleString("en")}.`,
    );
  }
  const yieldToEventLoop = createYielder();
  const rows: Table["rows"] = [];
  const roundCosine = (cosine?: number): number | undefined =>
    cosine && Math.round(cosine * 1e6) / 1e6;
  for (const [index, unit] of units.entries()) {
    rows.push([index + 1, ...units.map((other) => roundCosine(getTextCosine(unit, other)))]);
    await yieldToEventLoop();
  }
  return { columns: [level.slice(0, -1), ...units.map((_, index) => String(index + 1))], rows };
}
