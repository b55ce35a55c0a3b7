import { baselines } from "../../../engine/baselines/baseline.ts";
import { scoreCosine, type ScoredCosine } from "../../../engine/baselines/score-cosine.ts";
import { DEFAULT_PAIR_COUNT } from "../../../engine/baselines/text-pool.ts";
import { isAboveChance } from "../../../engine/baselines/verdict.ts";
import { InputError } from "../../../engine/input-error.ts";
import { createYielder } from "../../../engine/job.ts";
import { memoizeBySpace } from "../../../engine/space/memoize-by-space.ts";
import type { Space } from "../../../engine/space/space.ts";
import { cosine } from "../../../engine/space/vectors.ts";
import { correctPValue } from "../../../engine/statistics/significance.ts";
import { getTextLength, type TermCounts } from "../../../engine/text/lexicon.ts";
import type { Table } from "../../../formats/export/csv.ts";
import type { NamedText } from "../../../formats/retrieval/texts.ts";
import { BASELINE_COLUMNS, getBaselineCells } from "../../../runtime/shared/baseline-columns.ts";
import { explainMatch, type MatchExplanation } from "../../../runtime/shared/matches.ts";
import { resolveTextInput } from "../../../runtime/shared/text-input.ts";

export interface FilterRequest {
  /** One interest per line: a text or an `@id`. */
  profile: string;
  batch: string;
  /** The threshold with a baseline; `minCosine` is the threshold without one. */
  minVerdict: "above chance" | "well above chance";
  minCosine: number;
}

export interface FilteredText extends MatchExplanation {
  id: string;
  best?: ScoredText["best"];
  passes: boolean;
}

export interface FilterPage {
  hasBaseline: boolean;
  interestCount: number;
  /** The lines of the profile that have no vector. */
  unusable: string[];
  /** The `@id` references in the profile or the batch that name no document. */
  missingIds: string[];
  /** The probability that a text unrelated to every interest passes. Needs `hasBaseline`. */
  falsePositiveRate: number;
  total: number;
  passedCount: number;
  /** The number of accepted texts that share no term with their nearest interest. */
  unsharedCount: number;
  offset: number;
  rows: FilteredText[];
}

interface BatchText extends NamedText {
  termCounts: TermCounts;
  missingId?: string;
}

type Interest = Pick<BatchText, "termCounts" | "missingId"> & { label: string };

interface ScoredText extends BatchText {
  /** The score against the nearest interest. */
  best?: ScoredCosine & { interest: string; termCounts: TermCounts };
}

const MAX_TEXT_COUNT = 5000;
const MAX_INTEREST_COUNT = 50;
const VERDICT_LEVELS = { "above chance": 0.05, "well above chance": 0.01 };

const getBatch = memoizeBySpace("model", parseBatch);
const getScoredBatch = memoizeBySpace("k", scoreBatch);

export async function getFilterPage(
  space: Space,
  { offset: requestedOffset, count, ...request }: FilterRequest & { offset: number; count: number },
): Promise<FilterPage> {
  const interests = parseInterests(space, request.profile);
  const resolved = interests.filter(({ missingId }) => missingId === undefined);
  const unusable = resolved
    .filter(({ termCounts }) => !space.vector(termCounts))
    .map(({ label }) => label);
  const interestCount = resolved.length - unusable.length;
  const scored = await getScoredBatch(space, request.profile, request.batch);
  const passed = scored.filter((entry) => isAccepted(entry, request));
  const ranked = [...passed, ...scored.filter((entry) => !isAccepted(entry, request))];
  const offset = requestedOffset < ranked.length ? requestedOffset : 0;
  return {
    hasBaseline: !("reason" in baselines(space)(1, 1)),
    interestCount,
    unusable,
    // A text that exceeds every baseline pair always passes, which bounds the correction.
    falsePositiveRate: Math.max(
      VERDICT_LEVELS[request.minVerdict],
      correctPValue(1 / (DEFAULT_PAIR_COUNT + 1), interestCount),
    ),
    missingIds: [...new Set([...interests, ...scored].flatMap(({ missingId }) => missingId ?? []))],
    total: ranked.length,
    passedCount: passed.length,
    unsharedCount: passed.filter(
      ({ termCounts, best }) => ![...best!.termCounts.keys()].some((term) => termCounts.has(term)),
    ).length,
    offset,
    rows: ranked.slice(offset, offset + count).map((entry) => ({
      id: entry.id,
      best: entry.best,
      passes: isAccepted(entry, request),
      ...explainMatch(space, entry.best?.termCounts ?? new Map(), entry, "lsa"),
    })),
  };
}

export async function getFilterTable(space: Space, request: FilterRequest): Promise<Table> {
  const scored = await getScoredBatch(space, request.profile, request.batch);
  return {
    columns: ["id", "passes", "nearest interest", "cosine", "z", "text", ...BASELINE_COLUMNS],
    rows: scored.map((entry) => {
      const { id, text, best } = entry;
      const outcome = isAccepted(entry, request) ? "yes" : "no";
      const scores = [best?.interest, best?.cosine, best?.chance?.z];
      return [id, outcome, ...scores, text, ...getBaselineCells(best)];
    }),
  };
}

function isAccepted({ best }: ScoredText, { minVerdict, minCosine }: FilterRequest): boolean {
  if (!best?.chance) return best !== undefined && best.cosine >= minCosine;
  return [minVerdict, "well above chance"].includes(best.chance.verdict);
}

function parseInterests(space: Space, profile: string): Interest[] {
  const lines = profile.split("\n").filter((line) => line.trim());
  return lines.map((line) => {
    const { label, content, missingId } = resolveTextInput(space, line);
    return { label, termCounts: space.getTermCounts(content), missingId };
  });
}

/** Returns the texts by descending score. */
async function scoreBatch(space: Space, profile: string, batch: string): Promise<ScoredText[]> {
  const interests = parseInterests(space, profile);
  if (interests.length > MAX_INTEREST_COUNT) {
    throw new InputError(
      `The profile has ${interests.length} lines; the maximum is ${MAX_INTEREST_COUNT}.`,
    );
  }
  const vectors = interests.map(({ termCounts }) => space.vector(termCounts));
  const comparisonCount = vectors.filter(Boolean).length;
  const yieldIfDue = createYielder();
  const scored: ScoredText[] = [];
  for (const text of await getBatch(space, batch)) {
    await yieldIfDue();
    const vector = space.vector(text.termCounts);
    const length = getTextLength(text.termCounts);
    const scores = interests.flatMap(({ label, termCounts }, index) => {
      const similarity = cosine(vectors[index], vector);
      if (similarity === undefined) return [];
      const score = scoreCosine(space, similarity, getTextLength(termCounts), length, {
        comparisonCount,
        vectors: [vectors[index]!, vector!],
      });
      return { interest: label, termCounts, ...score };
    });
    scored.push({ ...text, best: scores.sort(compareScores)[0] });
  }
  return scored.sort((a, b) => compareScores(a.best, b.best));
}

/** Prefers the baseline, since cosines of texts of different lengths are not comparable. */
function compareScores(a: ScoredCosine | undefined, b: ScoredCosine | undefined): number {
  if (!a || !b) return Number(!a) - Number(!b);
  if (!a.chance || !b.chance) return Number(!a.chance) - Number(!b.chance) || b.cosine - a.cosine;
  return (
    Number(isAboveChance(b.chance)) - Number(isAboveChance(a.chance)) ||
    b.chance.percentile - a.chance.percentile ||
    b.chance.z - a.chance.z
  );
}

async function parseBatch(space: Space, batch: string): Promise<BatchText[]> {
  if (!batch.trim()) return [];
  const { readBatch } = await import("../../../formats/retrieval/texts.ts");
  const texts = await readBatch(batch);
  if (texts.length > MAX_TEXT_COUNT) {
    throw new InputError(`The batch has ${texts.length} texts; the maximum is ${MAX_TEXT_COUNT}.`);
  }
  const yieldIfDue = createYielder();
  const parsed = [];
  for (const entry of texts) {
    await yieldIfDue();
    const { content, text, item, missingId } = resolveTextInput(space, entry.text);
    const id = item?.kind === "document" ? item.id : entry.id;
    const termCounts = space.getTermCounts(content);
    parsed.push({ id, text: text || entry.text, termCounts, missingId });
  }
  return parsed;
}
