/** A normalized word (NFKC, case preserved), with its offsets in the original text. */
export interface WordSpan {
  word: string;
  start: number;
  end: number;
}

/** In code points. A longer word is never a term. The longest dictionary words have about 80. */
export const MAX_WORD_LENGTH = 100;
/** The suffix of a truncated word. It is not a letter, so no other word contains it. */
export const TRUNCATION_MARK = "…";
/** In code units. Bounds each regular expression match and each normalization, whatever the text. */
const MAX_RUN_LENGTH = 4096;
/** Boundaries this close to the end of a segmenter window can depend on the text after it. */
const SEGMENTER_LOOKAHEAD = 256;

const LETTER_RUN = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:'[\p{L}\p{M}\p{N}]+)*/gu;
// Matches a run before normalization, with curly apostrophes, soft hyphens and joiners. The
// repetition is bounded, since an unbounded one overflows the regular expression engine's stack.
const RUN_TAIL = String.raw`(?:['’‘＇\u00ad\u200c-\u200d\u2060]?[\p{L}\p{M}\p{N}]){0,${MAX_RUN_LENGTH}}`;
const RAW_RUN = new RegExp(String.raw`[\p{L}\p{N}]${RUN_TAIL}`, "gu");
const RUN_CONTINUATION = new RegExp(RUN_TAIL, "uy");
const INVISIBLE = /[\u00ad\u200c-\u200d\u2060]/g;
const CURLY_APOSTROPHE = /[’‘ʼ]/g;
const POSSESSIVE = /'s$/i;
// French and Italian articles and pronouns that lose their vowel: l'homme, dell'arte.
const ELIDED = /^(?:[cdjlmnst]|(?:jus|lors|puis|quoi)?qu|(?:a|da|de|ne|su|que)ll|un|quest)'(?=.)/i;
const UNSPACED_SCRIPT =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const ASCII_WORD = /^[A-Za-z0-9]+$/;
/** Excludes U+02BC, the one letter that is normalized to an apostrophe. */
const SIMPLE_RUN = /^(?!.*ʼ)[\p{L}\p{N}][\p{L}\p{M}\p{N}]*$/u;

type Segments = Iterable<{ segment: string; index: number }>;

let segmenter: Intl.Segmenter | undefined;

/**
 * Finds the words of a text: runs of letters, marks and digits, with inner apostrophes. A word over
 * `MAX_WORD_LENGTH` is truncated and ends in `TRUNCATION_MARK`, but keeps its full span.
 */
export function findWords(text: string): WordSpan[] {
  const spans: WordSpan[] = [];
  RAW_RUN.lastIndex = 0;
  for (let match; (match = RAW_RUN.exec(text));) {
    let run = match[0];
    if (run.length > MAX_RUN_LENGTH) {
      RAW_RUN.lastIndex = findRunEnd(text, RAW_RUN.lastIndex);
      run = text.slice(match.index, RAW_RUN.lastIndex);
    }
    for (const { segment, index } of splitUnspaced(run)) {
      const start = match.index + index;
      const words = normalizeRun(segment.slice(0, MAX_RUN_LENGTH));
      // "½" normalizes to two words. The first gets the span, so that spans never overlap.
      words.forEach((word, wordIndex) => {
        const end = start + segment.length;
        spans.push({ word: truncateWord(word), start: wordIndex === 0 ? start : end, end });
      });
    }
  }
  return spans;
}

function findRunEnd(text: string, offset: number): number {
  RUN_CONTINUATION.lastIndex = offset;
  while (RUN_CONTINUATION.exec(text)![0] !== "");
  return RUN_CONTINUATION.lastIndex;
}

/** Idempotent, and returns a word within `MAX_WORD_LENGTH` unchanged. */
export function truncateWord(word: string): string {
  if (word.length <= MAX_WORD_LENGTH) return word;
  const codePoints = Array.from(word.slice(0, 2 * MAX_WORD_LENGTH + 2));
  if (codePoints.length <= MAX_WORD_LENGTH) return word;
  return codePoints.slice(0, MAX_WORD_LENGTH).join("") + TRUNCATION_MARK;
}

export function splitWords(text: string): string[] {
  return isOneWord(text) ? [text] : findWords(text).map(({ word }) => word);
}

/** Whether `text` is exactly one normalized word. This is much faster than `findWords`. */
export function isOneWord(text: string): boolean {
  if (text.length > MAX_WORD_LENGTH) return false;
  return ASCII_WORD.test(text) || (isNormalized(text) && !UNSPACED_SCRIPT.test(text));
}

function isNormalized(run: string): boolean {
  return SIMPLE_RUN.test(run) && run.normalize("NFKC") === run;
}

/** Only unspaced scripts use `Intl.Segmenter`, which is slow and varies between runtimes. */
function splitUnspaced(run: string): Segments {
  if (!UNSPACED_SCRIPT.test(run)) return [{ segment: run, index: 0 }];
  segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
  return run.length > MAX_RUN_LENGTH ? segmentInWindows(run, segmenter) : segmenter.segment(run);
}

/** Segments a long run in overlapping windows, as the segmenter's time is superlinear in its input. */
function* segmentInWindows(run: string, wordSegmenter: Intl.Segmenter): Segments {
  const stride = MAX_RUN_LENGTH - SEGMENTER_LOOKAHEAD;
  let start = 0;
  for (let offset = 0; ;) {
    const isLastWindow = offset + MAX_RUN_LENGTH >= run.length;
    for (const { index } of wordSegmenter.segment(run.slice(offset, offset + MAX_RUN_LENGTH))) {
      if (index > stride && !isLastWindow) break;
      if (index === 0) continue;
      yield { segment: run.slice(start, offset + index), index: start };
      start = offset + index;
    }
    if (isLastWindow) break;
    // Without a boundary the pending segment continues. A window never starts inside a surrogate pair.
    offset = start > offset ? start : offset + stride;
    if (run.codePointAt(offset - 1)! > 0xffff) offset++;
  }
  yield { segment: run.slice(start), index: start };
}

function normalizeRun(run: string): string[] {
  if (ASCII_WORD.test(run) || isNormalized(run)) return [run];
  const clean = run.replace(INVISIBLE, "").normalize("NFKC").replace(CURLY_APOSTROPHE, "'");
  return Array.from(clean.matchAll(LETTER_RUN), ([word]) =>
    word.replace(POSSESSIVE, "").replace(ELIDED, ""),
  );
}
