import { splitSentences } from "../../text/sentences.ts";

export interface Paragraph {
  sentences: string[];
  isHeading: boolean;
}

/** Final punctuation, with any closing quotes, brackets and footnote markers after it. */
const SENTENCE_END = /[.!?…。！？؟।]["'”’»)\]*_」』]*(?:\[\d+\]|[⁰¹²³⁴-⁹]+)?$/u;
const LIST_MARKER = /^(?:[-*•◦▪–]|\d{1,2}[.)])\s+/u;
const BULLET = /^[-*•◦▪]\s+/u;
const MARKDOWN_HEADING = /^#{1,6}\s|^\*\*[^*]+\*\*$/;
/** A horizontal rule, or the underline of a heading. */
const RULE_LINE = /^[ \t]*(?:[-=*_~][ \t]*){3,}$/gm;
/** The range of plausible wrap widths, in characters. */
const WRAP_WIDTH = { min: 25, max: 160 };
const MAX_HEADING = { wordCount: 16, length: 120 };

/** Returns the sentences of each paragraph, headings included. */
export function splitParagraphs(text: string): string[][] {
  return parseParagraphs(text).map(({ sentences }) => sentences);
}

/**
 * Splits a text into paragraphs and headings. A blank line always ends a paragraph. So does a single
 * line break, except in hard-wrapped prose, in a list, and in blocks of one sentence per line.
 */
export function parseParagraphs(text: string): Paragraph[] {
  const blocks = text
    .replace(/\r\n?|[\v\u0085\u2028]/g, "\n")
    .replace(/[\f\u2029]/g, "\n\n")
    .replace(RULE_LINE, "")
    .split(/\n\s*\n/)
    .map((block) => block.split("\n").filter((line) => line.trim() !== ""))
    .filter((lines) => lines.length > 0);
  const bodyBlockCount = blocks.filter((lines) =>
    lines.some((line) => SENTENCE_END.test(line.trim()) && !isShortQuestion(line)),
  ).length;
  const wrapWidth = estimateWrapWidth(blocks);
  // Where blank lines separate the paragraphs, only a much shorter line is evidence of another.
  const fullWidth = wrapWidth && wrapWidth * (bodyBlockCount > 1 ? 0.7 : 0.95);
  const paragraphs = blocks.flatMap((block) => {
    const isUnwrapped = fullWidth !== undefined || bodyBlockCount > 1;
    const lines = (isUnwrapped ? unwrapLines(block, fullWidth ?? Infinity) : block).map((line) =>
      line.trim().replace(/\s+/g, " "),
    );
    return groupLines(lines, bodyBlockCount > 1);
  });
  const lastBodyIndex = paragraphs.findLastIndex((sentences) =>
    SENTENCE_END.test(sentences.at(-1)!),
  );
  return paragraphs.map((sentences, index) => ({
    sentences,
    isHeading:
      MARKDOWN_HEADING.test(sentences[0]) ||
      (index < lastBodyIndex && isPlainHeading(sentences, index, paragraphs[index + 1])),
  }));
}

/** Returns the width at which the lines are hard-wrapped, or undefined if they are not. */
function estimateWrapWidth(blocks: string[][]): number | undefined {
  const linePairs = blocks.flatMap((lines) =>
    lines.slice(1).map((next, index) => [lines[index].trim(), next.trim()]),
  );
  const wrappedPairs = linePairs.filter(
    ([line, next]) =>
      isWrappable(line) && !SENTENCE_END.test(line) && /^[\p{Ll}\p{Lo}]/u.test(next),
  );
  const hasSentences = blocks.some((lines) => lines.some((line) => /[.!?。؟।]/.test(line)));
  if (!hasSentences || wrappedPairs.length < Math.max(1, 0.2 * linePairs.length)) return undefined;
  const overflows = wrappedPairs
    .map(([line, next]) => getLengthWithNextWord(line, next))
    .sort((a, b) => a - b);
  const maxLength = wrappedPairs.reduce((max, [line]) => Math.max(max, line.length), 0);
  return Math.min(maxLength, overflows[Math.floor(0.05 * overflows.length)]);
}

/** Joins each line to the next if it stops in mid-sentence or the next word would not have fitted. */
function unwrapLines(lines: string[], fullWidth: number): string[] {
  const unwrapped = [lines[0]];
  for (let index = 1; index < lines.length; index++) {
    const [line, next] = [lines[index - 1].trim(), lines[index].trim()];
    const isFull = getLengthWithNextWord(line, next) >= fullWidth;
    const isIndented = lines[index].search(/\S/) > lines[index - 1].search(/\S/);
    const isContinued = SENTENCE_END.test(line)
      ? isFull && isWrappable(line) && !isIndented && !LIST_MARKER.test(next)
      : isFull || /^\p{Ll}/u.test(next);
    const hasMarkup = BULLET.test(next) || [line, next].some((text) => MARKDOWN_HEADING.test(text));
    if (isContinued && !hasMarkup) unwrapped[unwrapped.length - 1] += ` ${next}`;
    else unwrapped.push(next);
  }
  return unwrapped;
}

/** Returns the paragraphs of one block of unwrapped lines, each as its sentences. */
function groupLines(lines: string[], hasOtherBlocks: boolean): string[][] {
  const lineSentences = lines.map((line) =>
    MARKDOWN_HEADING.test(line) ? [line] : splitSentences(line),
  );
  const isSentencePerLine = hasOtherBlocks && lineSentences.every(({ length }) => length === 1);
  const paragraphs: string[][] = [];
  for (const [index, sentences] of lineSentences.entries()) {
    const [previous, line] = [lines[index - 1], lines[index]];
    const isContinued =
      index > 0 &&
      ![previous, line].some((text) => MARKDOWN_HEADING.test(text)) &&
      (LIST_MARKER.test(line) && sentences.length === 1
        ? LIST_MARKER.test(previous) || previous.endsWith(":") || BULLET.test(line)
        : isSentencePerLine && SENTENCE_END.test(line) && /[.!?,;:"”’)]$/.test(previous));
    if (isContinued) paragraphs.at(-1)!.push(...sentences);
    else paragraphs.push(sentences);
  }
  return paragraphs;
}

/** A short line without final punctuation, or a question that is the title or is in title case. */
function isPlainHeading(sentences: string[], index: number, nextSentences: string[]): boolean {
  const line = sentences.join(" ");
  const words = line.split(" ");
  if (words.length > MAX_HEADING.wordCount || line.length > MAX_HEADING.length) return false;
  if (/[,;]$/.test(line)) return false;
  if (sentences.some((sentence) => BULLET.test(sentence))) return false;
  if (!SENTENCE_END.test(line)) return sentences.length === 1 || index === 0;
  const isTitleCase = words.length > 2 && words.every((word) => !/^\p{Ll}.{3}/u.test(word));
  return isShortQuestion(line) && nextSentences.length > 1 && (index === 0 || isTitleCase);
}

function isShortQuestion(line: string): boolean {
  return line.length <= MAX_HEADING.length && /^[^.!?]*\?\s*$/.test(line);
}

function isWrappable(line: string): boolean {
  return line.length >= WRAP_WIDTH.min && line.length <= WRAP_WIDTH.max;
}

function getLengthWithNextWord(line: string, next: string): number {
  return line.length + 1 + next.split(/\s/, 1)[0].length;
}
