import { comparer } from "../../methods/compare/compare.ts";
import { createRandom, type Random } from "../../random.ts";
import type { Space } from "../../space/space.ts";
import { isAboveChance } from "../verdict.ts";

export interface LabeledText {
  label: string;
  text: string;
}

/** Fractions of the pairs that have a verdict; NaN without such a pair. */
export interface VerdictRates {
  sameBelow: number;
  sameAbove: number;
  differentBelow: number;
  differentAbove: number;
}

/**
 * Compares every two of up to `textCount` excerpts of `wordCount` words, each from another text.
 * Without `wordCount`, the texts are compared whole.
 */
export function measureVerdictRates(
  space: Space,
  texts: LabeledText[],
  {
    wordCount,
    textCount = 60,
    seed = 1,
  }: { wordCount?: number; textCount?: number; seed?: number },
): VerdictRates {
  const random = createRandom(seed);
  const excerpts: LabeledText[] = [];
  for (const { label, text } of texts) {
    const excerpt = wordCount ? drawExcerpt(text, wordCount, random) : text;
    if (excerpt && excerpts.push({ label, text: excerpt }) === textCount) break;
  }
  const compareTexts = comparer(
    space,
    excerpts.map(({ text }) => text),
  );
  const [same, different] = [0, 1].map(() => ({ total: 0, below: 0, above: 0 }));
  for (let a = 0; a < excerpts.length; a++) {
    for (let b = 0; b < a; b++) {
      const { chance } = compareTexts(a, b);
      if (!chance) continue;
      const counts = excerpts[a].label === excerpts[b].label ? same : different;
      counts.total++;
      if (chance.verdict === "below chance") counts.below++;
      if (isAboveChance(chance)) counts.above++;
    }
  }
  return {
    sameBelow: same.below / same.total,
    sameAbove: same.above / same.total,
    differentBelow: different.below / different.total,
    differentAbove: different.above / different.total,
  };
}

function drawExcerpt(text: string, wordCount: number, random: Random): string | undefined {
  const words = text.split(/\s+/);
  if (words.length < wordCount) return undefined;
  const start = Math.floor(random() * (words.length - wordCount + 1));
  return words.slice(start, start + wordCount).join(" ");
}
