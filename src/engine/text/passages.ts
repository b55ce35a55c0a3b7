import { findSentenceEnds, splitAtOffsets } from "./sentences.ts";

export const DEFAULT_PASSAGE_WORDS = 100;

// Thai, Lao, Myanmar, Khmer, kana and Han have no spaces, so a few characters count as one word.
const WORD =
  /[^\s\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3001-\u9fff]+|[\u3001-\u9fff]{1,2}|\S{1,5}/g;

/** Returns an approximate word count. Unlike the term count, it does not depend on the settings. */
export function countWords(text: string): number {
  let words = 0;
  WORD.lastIndex = 0;
  while (WORD.test(text)) words++;
  return words;
}

/**
 * Splits `text` at sentence ends into passages of about `length` words. A last passage under half
 * that is merged into the previous one; a sentence over three times that is split between words.
 */
export function splitPassages(text: string, length = DEFAULT_PASSAGE_WORDS): string[] {
  const ends: number[] = [];
  let start = 0;
  let words = 0;
  for (const end of findSentenceEnds(text)) {
    const sentence = text.slice(start, end);
    const sentenceWords = countWords(sentence);
    if (sentenceWords > 3 * length) {
      for (const word of sentence.matchAll(new RegExp(WORD.source, "g"))) {
        if (words === length) {
          ends.push(start + word.index);
          words = 0;
        }
        words++;
      }
    } else {
      words += sentenceWords;
    }
    // The last sentence overshoots, so the threshold is below `length`.
    if (words >= 0.9 * length) {
      ends.push(end);
      words = 0;
    }
    start = end;
  }
  if (words < length / 2) ends.pop();
  return splitAtOffsets(text, [...ends, text.length]);
}

/** Returns the id of a part of a longer text, such as "Lincoln 1862 §3". */
export function formatPassageId(source: string, position: number): string {
  return `${source} §${position + 1}`;
}
