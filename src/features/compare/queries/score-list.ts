import {
  testAboveChanceCount,
  type AboveChanceCount,
  isAboveChance,
} from "../../../engine/baselines/verdict.ts";
import { comparer, type Comparison } from "../../../engine/methods/compare/compare.ts";
import { selectTopK } from "../../../engine/space/top-k.ts";
import type { Space } from "../../../engine/space/space.ts";
import type { Table } from "../../../formats/export/csv.ts";
import { BASELINE_COLUMNS, getBaselineCells } from "../../../runtime/shared/baseline-columns.ts";
import type { Item } from "../../../runtime/shared/items.ts";
import { resolveTextInput } from "../../../runtime/shared/text-input.ts";

/** `pairing` compares the first text with the rest, consecutive pairs, or all pairs. */
export interface TextList {
  pairing: "many" | "pairs" | "all";
  texts: string[];
}

export interface ListedText {
  /** An index into `TextList.texts`. */
  index: number;
  label: string;
  item?: Item;
}

export interface ScoredPair extends Comparison {
  a: ListedText;
  b: ListedText;
}

/** Sorts a cosine without a baseline after every z-score. */
const NO_BASELINE_OFFSET = -1e9;

/** Scores the pairs of a list once, and serves them in pages. */
export class ScoreList {
  readonly texts: ListedText[];
  readonly size: number;
  private readonly inputTexts: string[];
  private readonly compare: (a: number, b: number) => Comparison;
  private readonly pairs: [a: number[], b: number[]] = [[], []];
  /** The z-score where there is one, since cosines are not comparable across text lengths. */
  private readonly sortKeys: Float64Array;
  /** Undefined if no pair has a baseline. */
  readonly aboveBaseline?: AboveChanceCount;
  /** The ids typed after "@" that name no document. */
  readonly missingIds: string[];

  constructor(space: Space, { pairing, texts }: TextList) {
    const resolved = texts.map((text) => resolveTextInput(space, text));
    this.inputTexts = texts.map((text, index) =>
      resolved[index].item ? resolved[index].label : text,
    );
    this.texts = resolved.map(({ label, item }, index) => ({ index, label, item }));
    this.missingIds = [...new Set(resolved.flatMap(({ missingId }) => missingId ?? []))];
    const contents = resolved.map(({ content }) => content);
    this.compare = comparer(space, contents);
    const [indicesA, indicesB] = this.pairs;
    for (let b = 1; b < texts.length; b += pairing === "pairs" ? 2 : 1) {
      const from = pairing === "pairs" ? b - 1 : 0;
      for (let a = from; a < (pairing === "many" ? 1 : b); a++) {
        indicesA.push(a);
        indicesB.push(b);
      }
    }
    this.size = indicesA.length;
    let [aboveCount, baselineCount] = [0, 0];
    this.sortKeys = new Float64Array(this.size).map((_, pair) => {
      const { cosine, chance: baseline } = this.compare(indicesA[pair], indicesB[pair]);
      if (baseline) baselineCount++;
      if (isAboveChance(baseline)) aboveCount++;
      return baseline?.z ?? NO_BASELINE_OFFSET + (cosine ?? -2);
    });
    if (baselineCount > 0) {
      const textCount = new Set(this.inputTexts).size;
      this.aboveBaseline = testAboveChanceCount(aboveCount, baselineCount, textCount);
    }
  }

  scorePair(a: number, b: number): ScoredPair {
    return { a: this.texts[a], b: this.texts[b], ...this.compare(a, b) };
  }

  getPage(offset: number, count: number, order: "best" | "given"): ScoredPair[] {
    const end = Math.min(this.size, offset + count);
    const pairs =
      order === "best"
        ? selectTopK(this.sortKeys, end).slice(offset)
        : Array.from({ length: end - offset }, (_, index) => offset + index);
    return pairs.map((pair) => this.scorePair(this.pairs[0][pair], this.pairs[1][pair]));
  }

  toTable(): Table {
    const [indicesA, indicesB] = this.pairs;
    const textColumns = ["text A", "text B", "terms in A", "terms in B"];
    return {
      columns: [...textColumns, "cosine", "z", "percentile", ...BASELINE_COLUMNS],
      rows: indicesA.map((a, pair) => {
        const comparison = this.compare(a, indicesB[pair]);
        const { lengths, cosine, chance: baseline } = comparison;
        const score = [cosine, baseline?.z, baseline && 100 * baseline.percentile];
        const texts = [this.inputTexts[a], this.inputTexts[indicesB[pair]]];
        return [...texts, ...lengths, ...score, ...getBaselineCells(comparison)];
      }),
    };
  }
}
