/** In characters. A shorter insertion is an edit, however short the text that it extends. */
const MIN_PASTE_LENGTH = 200;

function getWordPairs(text: string): string[] {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.slice(1).map((word, index) => `${words[index]} ${word}`);
}

/**
 * Classifies one change of a text box. Returns the user's own text if the change replaces `previous`,
 * and undefined if it only edits it. Clearing the box, overwriting most of it with other wording, and
 * pasting a longer text before or after it are replacements.
 */
export function getReplacement(previous: string, next: string): string | undefined {
  if (previous.trim() === "") return undefined;
  if (next.trim() === "") return next;
  if (next.length > 2 * previous.length && next.length - previous.length > MIN_PASTE_LENGTH) {
    if (next.startsWith(previous)) return next.slice(previous.length).replace(/^\n+/, "");
    if (next.endsWith(previous)) return next.slice(0, -previous.length);
  }
  const maxLength = Math.min(previous.length, next.length);
  let prefixLength = 0;
  while (prefixLength < maxLength && previous[prefixLength] === next[prefixLength]) prefixLength++;
  let suffixLength = 0;
  for (; prefixLength + suffixLength < maxLength; suffixLength++) {
    if (previous.at(-1 - suffixLength) !== next.at(-1 - suffixLength)) break;
  }
  if (2 * (prefixLength + suffixLength) >= previous.length) return undefined;
  const previousPairs = new Set(getWordPairs(previous));
  const nextPairs = getWordPairs(next);
  const sharedCount = nextPairs.filter((pair) => previousPairs.has(pair)).length;
  return 2 * sharedCount > nextPairs.length ? undefined : next;
}

/** Whether `text` is `example` or an edit of it. */
export function isExampleText(text: string, example: string): boolean {
  if (example.trim() === "") return false;
  return text.includes(example) || getReplacement(example, text) === undefined;
}
