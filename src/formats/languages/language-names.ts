import { stopWordLanguages } from "../../engine/text/languages.ts";

const displayNames = new Intl.DisplayNames("en", { type: "language", fallback: "none" });
/** Only common three-letter codes match, since even "doc" and "raw" are in ISO 639-3. */
const CODE =
  /^(?:[a-z]{2}|eng|deu|ger|fra|fre|spa|ita|por|nld|rus|ara|arb|zho|cmn|jpn|kor|hin|pol|tur)(?:[-_](?:[a-z]{2}|han[st]|latn|cyrl))?$/i;

/** Returns "German" for "de", "deu" or "german", and undefined if `label` is not a language. */
export function getLanguageName(label: string): string | undefined {
  const normalized = label.trim().toLowerCase();
  if (stopWordLanguages.some((name) => name === normalized))
    return normalized[0].toUpperCase() + normalized.slice(1);
  // "id" is Indonesian and "no" Norwegian, but in a table they are keys.
  if (!CODE.test(normalized) || /^(?:id|no|nr)$/.test(normalized)) return undefined;
  return displayNames.of(normalized.replace("_", "-"));
}

/** Guesses each label's language from its distinct part, such as "de" in "news.de.txt". */
export function guessLanguages(labels: string[]): string[] {
  const parts = labels.map((label) => label.split(/[\s._/-]+/));
  const guesses = labels.map((label, index) => {
    const distinctParts = parts[index].filter(
      (part) => !parts.every((others) => others.includes(part)),
    );
    const ending = label.split(".").at(-1)!;
    return [label, ending, ...distinctParts].map(getLanguageName).find(Boolean);
  });
  const isUnique = (guess?: string): guess is string =>
    guess !== undefined && guesses.indexOf(guess) === guesses.lastIndexOf(guess);
  return guesses.map((guess, index) =>
    isUnique(guess) ? guess : labels[index].replaceAll("+", " "),
  );
}
