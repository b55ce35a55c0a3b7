import type { WordLists } from "../engine/methods/compare/measures.ts";

export function splitNonEmptyLines(input: string): string[] {
  return input.split("\n").filter((line) => line.trim() !== "");
}

/** Parses two texts per line, separated by a tab or "|". `invalidLines` are 1-based. */
export function parsePairs(input: string): { texts: string[]; invalidLines: number[] } {
  const texts: string[] = [];
  const invalidLines: number[] = [];
  input.split("\n").forEach((line, index) => {
    if (line.trim() === "") return;
    const parts = line.trim().split(line.trim().includes("\t") ? "\t" : "|");
    if (parts.length === 2) texts.push(...parts.map((part) => part.trim()));
    else invalidLines.push(index + 1);
  });
  return { texts, invalidLines };
}

/** Parses entries such as "speed: 2, body". `keywords` is undefined if there is no valid entry. */
export function parseKeywords(input: string): {
  keywords: WordLists["keywords"];
  invalidEntries: string[];
} {
  // A comma between digits is a decimal comma.
  const entries = input
    .split(/[;\n]|(?<!\d),|,(?!\d)/)
    .map((entry) => entry.trim())
    .filter(Boolean);
  const keywords: NonNullable<WordLists["keywords"]> = [];
  const invalidEntries: string[] = [];
  for (const entry of entries) {
    const [word, number, extra] = entry.split(/\s*[:=\t]\s*/) as (string | undefined)[];
    const weight = number ? Number(number.replace(",", ".")) : undefined;
    const isInvalid =
      extra !== undefined || (weight !== undefined && !(weight >= 0 && weight < 1e100));
    if (isInvalid) invalidEntries.push(entry);
    else keywords.push({ word: word!, weight });
  }
  return { keywords: keywords.length > 0 ? keywords : undefined, invalidEntries };
}

/** Parses one group of synonyms per line. */
export function parseSynonyms(input: string): string[][] {
  return splitNonEmptyLines(input).map((line) => line.split(/[,;\t]/));
}
