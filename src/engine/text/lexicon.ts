import { getDropReason, type Vocabulary } from "./vocabulary.ts";
import type { DropReason, WordRules } from "./word-rules.ts";
import { findWords, type WordSpan } from "./words.ts";

export type IgnoreReason = DropReason | "not in the corpus";

/** A word of a text, with its vocabulary entry and status. */
export interface AnalyzedWord extends WordSpan {
  /** Its vocabulary index, if it occurs in the corpus. For a term, that is its matrix row. */
  entry?: number;
  /** The reason that it is ignored; unset for a term. */
  reason?: IgnoreReason;
}

/** A bag of words: the count of each term, by row index. */
export type TermCounts = Map<number, number>;

/** Returns the text's length in terms, including repeats. */
export function getTextLength(termCounts: TermCounts): number {
  let length = 0;
  for (const count of termCounts.values()) length += count;
  return length;
}

/** Maps the words of any text to the entries of a built vocabulary. */
export class Lexicon {
  private readonly vocabulary: Vocabulary;
  private readonly rules: WordRules;
  private readonly wordsAreLabels: boolean;
  private readonly entryOfKey = new Map<string, number>();

  constructor(vocabulary: Vocabulary, rules: WordRules, wordsAreLabels: boolean) {
    this.vocabulary = vocabulary;
    this.rules = rules;
    this.wordsAreLabels = wordsAreLabels;
    // Matrix labels are case-sensitive, with a case-insensitive fallback: "eps" finds "EPS".
    if (wordsAreLabels) {
      vocabulary.keys.forEach((key, entry) => this.entryOfKey.set(key.toLowerCase(), entry));
    }
    vocabulary.keys.forEach((key, entry) => this.entryOfKey.set(key, entry));
  }

  /** Returns a word's vocabulary index, whether it is a term or was dropped. */
  findEntry(word: string): number | undefined {
    const entry = this.entryOfKey.get(this.rules(word).key);
    return entry ?? (this.wordsAreLabels ? this.entryOfKey.get(word.toLowerCase()) : undefined);
  }

  /** Returns the row index of the term that `word` normalizes to. */
  findTerm(word: string): number | undefined {
    const entry = this.findEntry(word);
    return entry !== undefined && entry < this.vocabulary.termCount ? entry : undefined;
  }

  analyzeText(text: string): AnalyzedWord[] {
    const spans = this.wordsAreLabels ? this.findLabels(text) : findWords(text);
    return spans.map((span): AnalyzedWord => {
      const entry = this.findEntry(span.word);
      if (entry === undefined) {
        return { ...span, reason: this.rules(span.word).reason ?? "not in the corpus" };
      }
      return { ...span, entry, reason: getDropReason(this.vocabulary, entry) };
    });
  }

  countTerms(text: string): TermCounts {
    const termCounts: TermCounts = new Map();
    for (const { entry, reason } of this.analyzeText(text)) {
      if (entry !== undefined && !reason) termCounts.set(entry, (termCounts.get(entry) ?? 0) + 1);
    }
    return termCounts;
  }

  /** Greedy longest match of up to six tokens, since a label can be "C++" or "New York". */
  private findLabels(text: string): WordSpan[] {
    const segments = Array.from(text.matchAll(/[^\s,;]+/g));
    const spans: WordSpan[] = [];
    for (let first = 0; first < segments.length; first++) {
      const start = segments[first].index;
      const ends = segments.slice(first, first + 6).map((match) => match.index + match[0].length);
      const isLabelEnd = (end: number): boolean =>
        this.findEntry(text.slice(start, end)) !== undefined;
      const last = Math.max(ends.findLastIndex(isLabelEnd), 0);
      spans.push({ word: text.slice(start, ends[last]), start, end: ends[last] });
      first += last;
    }
    return spans;
  }
}
