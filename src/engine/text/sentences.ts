// Intl.Segmenter is not used: it breaks after "Mr.", and its rules vary between browsers.
const SENTENCE_END = /(?<![.!?…])[.!?…؟।]+["'”’»)\]]*\s+|[。！？]+[」』”’）]*\s*|\n[^\S\n]*\n\s*/gu;

/** A title, initial or other abbreviation, whose period does not end a sentence. */
const ABBREVIATION =
  /(?:^|[^\p{L}\p{N}'’])(?:(?!I$)\p{Lu}|\p{L}\.\p{L}|Mrs?|Ms|Messrs|Dr|Prof|St|Mt|Gen|Col|Capt|Lt|Gov|Sen|Rep|Rev|Hon|Jr|Sr|[Ff]igs?|Eq|[Vv]ol|vs?|pp?|cf|al|ca|bzw)$/u;
const NUMBER_ABBREVIATION = /\b(?:Nos?|Art|Sec|Ch|Jan|Feb|Mar|Apr|Aug|Sept?|Oct|Nov|Dec)$/;
const LIST_NUMBER = /^\s*\d{1,3}$/;
const LOWER_CASE_START = /^\s*\p{Ll}/u;

/** Returns each sentence's end offset, including trailing whitespace. The last is `text.length`. */
export function findSentenceEnds(text: string): number[] {
  const ends: number[] = [];
  let start = 0;
  for (const { 0: mark, index } of text.matchAll(SENTENCE_END)) {
    const end = index + mark.length;
    if (end < text.length && isSentenceEnd(text.slice(start, index), mark, text[end])) {
      ends.push(end);
      start = end;
    }
  }
  ends.push(text.length);
  return ends;
}

function isSentenceEnd(before: string, mark: string, next: string): boolean {
  if (/\n\s*\n|[。！？]/.test(mark)) return true;
  // A lowercase letter continues the sentence, unless the sentence itself started in lowercase.
  if (LOWER_CASE_START.test(next) && !LOWER_CASE_START.test(before)) return false;
  if (!/^\.\s/.test(mark)) return true;
  const tail = before.slice(-8);
  if (/\d/.test(next) && NUMBER_ABBREVIATION.test(tail)) return false;
  return !ABBREVIATION.test(tail) && !LIST_NUMBER.test(before);
}

export function splitSentences(text: string): string[] {
  return splitAtOffsets(text, findSentenceEnds(text));
}

/** Splits `text` at the ascending offsets `ends`, trims the segments and omits empty ones. */
export function splitAtOffsets(text: string, ends: number[]): string[] {
  return ends.map((end, index) => text.slice(ends[index - 1] ?? 0, end).trim()).filter(Boolean);
}
