import { glossary, type GlossaryEntry, type GlossaryTerm } from "./glossary.ts";

export interface Occurrence {
  term: GlossaryTerm;
  start: number;
  end: number;
}

const patterns = Object.entries<GlossaryEntry>(glossary).map(
  ([term, { name, pattern: source }]) => ({
    term: term as GlossaryTerm,
    // The lookarounds reject matches inside a word, a compound such as "k-means" or a file name.
    pattern: new RegExp(
      String.raw`(?<![\p{L}\p{N}_./-])(?:${source ?? `${name}s?`})(?![\p{L}\p{N}_/-]|\.\p{L})`,
      "giu",
    ),
  }),
);

/** Quoted text may be user input. */
const QUOTED = /“[^”]*”/g;

/** The first occurrence of each glossary term. Of overlapping matches, the longer wins. */
export function findTerms(text: string): Occurrence[] {
  const unquoted = text.replace(QUOTED, (quoted) => "\n".repeat(quoted.length));
  const occurrences = patterns
    .flatMap(({ term, pattern }) =>
      Array.from(unquoted.matchAll(pattern), ({ index, 0: match }) => ({
        term,
        start: index,
        end: index + match.length,
      })),
    )
    .sort((a, b) => a.start - b.start || b.end - a.end);
  const firstOccurrences = new Map<GlossaryTerm, Occurrence>();
  let coveredEnd = 0;
  for (const occurrence of occurrences) {
    if (occurrence.start < coveredEnd) continue;
    coveredEnd = occurrence.end;
    if (!firstOccurrences.has(occurrence.term)) firstOccurrences.set(occurrence.term, occurrence);
  }
  return [...firstOccurrences.values()];
}
