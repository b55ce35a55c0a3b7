import { getReplacement, isExampleText } from "../text-replacement.ts";

interface ExpectationEdit {
  /** The user's own expectations, with the example's removed. */
  expectations: string[];
  /** Whether a text of the group is the user's and so is retained. */
  isUserText: (text: string) => boolean;
}

/**
 * Returns what remains of the group when a change overwrites one of the example's expectations, or
 * undefined for any other change. Removed expectations are left as blanks, so the focused box stays.
 */
export function getExpectationReplacement(
  previous: string[],
  next: string[],
  exampleTexts: string[],
): ExpectationEdit | undefined {
  const isUserText = (text: string): boolean =>
    !exampleTexts.some((example) => isExampleText(text, example));
  const index = next.findIndex((text, position) => text !== previous[position]);
  if (index < 0 || next.length !== previous.length || isUserText(previous[index])) return undefined;
  const replacement = getReplacement(previous[index], next[index]);
  if (replacement === undefined) return undefined;
  const retained = previous.map((text) => (isUserText(text) ? text : ""));
  return { expectations: retained.with(index, replacement), isUserText };
}
