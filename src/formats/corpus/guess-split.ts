import { countWords } from "../../engine/text/passages.ts";
import { splitSentences } from "../../engine/text/sentences.ts";
import type { Split } from "../read-options.ts";
import { getFraction, getMeanOrZero } from "../utilities.ts";

/** With fewer texts than this, each text is split into documents. */
export const MIN_TEXT_COUNT = 3;
const MIN_LONG_TEXT_COUNT = 10;
const LONG_TEXT_WORDS = 1000;
const BOOK_WORDS = 5000;
const SAMPLE_LENGTH = 200_000;

export const PARAGRAPH_BREAK = /\n\s*\n/;
const ENDS_SENTENCE = /[.!?。！？…]["'”’»)\]]*$/;
const CHAPTER_HEADING = /^(?:chapter|chapitre|kapitel|cap[ií]tulo|capitolo) [\dIVXLC]+\b/i;

/** Whether `texts` should be split into passages, as with five novels. */
export function areFewAndLong(texts: string[]): boolean {
  if (texts.length >= MIN_LONG_TEXT_COUNT) return false;
  const lengths = texts.map((text) => countWords(text.slice(0, SAMPLE_LENGTH)));
  return getMeanOrZero(lengths) >= LONG_TEXT_WORDS;
}

/** Guesses the document unit of a single text that forms the whole corpus. */
export function guessSplit(wholeText: string): Split {
  const text = wholeText.trim().slice(0, SAMPLE_LENGTH);
  const paragraphs = text.split(PARAGRAPH_BREAK);
  const blocks = paragraphs.map((paragraph) => paragraph.split("\n").map((line) => line.trim()));
  const lines = blocks.flat();
  const byParagraph =
    isHardWrapped(blocks) || getFraction(blocks, (block) => block.length === 1) >= 0.8;
  const segments = byParagraph ? paragraphs : lines;
  const lengths = segments.map(countWords);

  const isTruncated = wholeText.length > SAMPLE_LENGTH;
  const allSegments =
    isTruncated && segments.length < MIN_LONG_TEXT_COUNT
      ? wholeText.trim().split(byParagraph ? PARAGRAPH_BREAK : "\n", MIN_LONG_TEXT_COUNT)
      : segments;
  if (areFewAndLong(allSegments)) return "passage";
  if (allSegments.length === 1) return splitSentences(text).length > 1 ? "sentence" : "whole";
  const meanLength = getMeanOrZero(lengths);
  if (meanLength * segments.length >= BOOK_WORDS) {
    const hasChapters =
      lines.filter((line) => line.length < 100 && CHAPTER_HEADING.test(line)).length >= 3;
    // Dialogue and headings make a book's paragraphs too uneven to be its documents.
    const isUneven =
      byParagraph && getFraction(lengths, (length) => length < meanLength / 4) >= 0.15;
    if (hasChapters || isUneven) return "passage";
  }
  return byParagraph ? "paragraph" : "line";
}

/** Whether lines break at a fixed margin rather than at sentence or record boundaries. */
function isHardWrapped(blocks: string[][]): boolean {
  const lineBreaks = blocks.flatMap((lines) =>
    lines.slice(1).map((next, index) => [lines[index], next]),
  );
  if (lineBreaks.length === 0) return false;
  if (getFraction(lineBreaks, ([line]) => ENDS_SENTENCE.test(line)) > 0.5) return false;
  const sentenceEndFraction = getFraction(blocks, (lines) => ENDS_SENTENCE.test(lines.at(-1)!));
  if (blocks.length > 1 && sentenceEndFraction > 0.5) return true;

  const lengths = lineBreaks.map(([line]) => line.length).sort((a, b) => a - b);
  const margin = lengths[Math.floor(0.9 * lengths.length)];
  const fullLineFraction = getFraction(
    lineBreaks,
    ([line, next]) => `${line} ${next.split(" ", 1)[0]}`.length >= 0.9 * margin,
  );
  if (margin < 30 || margin > 200 || fullLineFraction < 0.7) return false;
  const hasInnerSentenceEnds =
    getFraction(lineBreaks, ([line]) => /[.!?] \p{Lu}/u.test(line)) >= 0.15;
  const hasLowercaseStarts = getFraction(lineBreaks, ([, next]) => /^\p{Ll}/u.test(next)) >= 0.5;
  return (
    blocks.length >= 3 ||
    (hasLowercaseStarts && (hasInnerSentenceEnds || sentenceEndFraction > 0.5))
  );
}
