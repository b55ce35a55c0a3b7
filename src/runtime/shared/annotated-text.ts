import type { Space } from "../../engine/space/space.ts";
import type { IgnoreReason } from "../../engine/text/lexicon.ts";
import { MAX_WORD_LENGTH } from "../../engine/text/words.ts";

/** A text or a range of one, with the status of each word. */
export interface AnnotatedText {
  text: string;
  /** `form` is the word's term or, for a dropped word, its vocabulary entry. */
  words: { start: number; end: number; form: string; reason?: IgnoreReason }[];
  isTruncatedAtStart: boolean;
  isTruncatedAtEnd: boolean;
}

/**
 * Annotates about `length` characters of `text`: from its start, or around the first occurrence of
 * vocabulary entry `around`.
 */
export function annotateText(
  space: Space,
  text: string,
  { length = Infinity, around = -1 }: { length?: number; around?: number } = {},
): AnnotatedText {
  const { forms } = space.model.counts.vocabulary;
  // The extra characters complete the last word, so that it is not mistaken for a truncated one.
  const words = space.lexicon.analyzeText(around < 0 ? text.slice(0, length + 100) : text);
  const centerWord = text.length > length ? words.find(({ entry }) => entry === around) : undefined;
  const idealStart = Math.min((centerWord?.start ?? 0) - length / 3, text.length - length);
  const start = idealStart > 0 ? (words.find((word) => word.start >= idealStart)?.start ?? 0) : 0;
  const visibleWords = words.filter((word) => word.start >= start && word.end <= start + length);
  // A word that is too long to be a term may never fit, so its start is included and annotated.
  const truncatedWord = words.find((word) => word.start >= start && word.end > start + length);
  if (truncatedWord?.reason === "too long" && truncatedWord.start < start + length) {
    const wordEnd = Math.min(start + length, truncatedWord.start + MAX_WORD_LENGTH);
    visibleWords.push({ ...truncatedWord, end: wordEnd });
  }
  const end =
    text.length <= start + length ? text.length : (visibleWords.at(-1)?.end ?? start + length);
  return {
    text: text.slice(start, end),
    words: visibleWords.map((word) => ({
      start: word.start - start,
      end: word.end - start,
      form: word.entry === undefined ? word.word : forms[word.entry],
      reason: word.reason,
    })),
    isTruncatedAtStart: start > 0,
    isTruncatedAtEnd: end < text.length,
  };
}

/** In code units. Laying out more text than this blocks the page. */
const MAX_DISPLAY_LENGTH = 1_000_000;
/** The part past 1,000 characters of a run without a line break opportunity. */
const UNBREAKABLE_RUN =
  /([^\s\p{sc=Han}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]{1000})[^\s\p{sc=Han}]+/gu;

/** A whole text for display, with each omission and its length stated in brackets. */
export function limitForDisplay(text: string): string {
  const describeOmission = (length: number): string =>
    ` [… ${length.toLocaleString("en")} characters not shown]`;
  const visible = text
    .slice(0, MAX_DISPLAY_LENGTH)
    .replace(UNBREAKABLE_RUN, (run, head: string, offset: number) => {
      const end = offset + run.length === MAX_DISPLAY_LENGTH ? text.length : offset + run.length;
      return head + describeOmission(end - offset - head.length);
    });
  const isTailUnreported = text.length > MAX_DISPLAY_LENGTH && !visible.endsWith("not shown]");
  return isTailUnreported ? visible + describeOmission(text.length - MAX_DISPLAY_LENGTH) : visible;
}

/** Returns about the first `length` characters of `text`, on one line. */
export function getExcerpt(text: string, length = 90): string {
  const line = text
    .slice(0, 2 * length)
    .replace(/\s+/g, " ")
    .trim();
  return line.length <= length ? line : `${line.slice(0, length).replace(/ \S*$/, "")} …`;
}
