import { MAX_WORD_LENGTH } from "../../../engine/text/words.ts";
import { pluralize, formatCount, formatList, formatNumber } from "../../../ui/format.ts";
import type { CorpusOverview } from "../queries/index.ts";

/** What the counts come from: running text, a matrix, or a project file without texts. */
export type CountSource = "texts" | "matrix" | "without-texts";

type DroppedKind = CorpusOverview["dropped"][number] & { name: string };

/** A matrix can hold fractional counts. */
export function formatTotal(total: number): string {
  return Number.isInteger(total) ? formatCount(total) : formatNumber(total, 4);
}

/** Returns the counts for each reason for dropping words, named by a plural noun phrase. */
export function listDroppedKinds({ dropped, minDocuments }: CorpusOverview): DroppedKind[] {
  const names = {
    "stop word": "stop words",
    number: "numbers",
    excluded: "excluded words",
    "too rare":
      minDocuments === 2
        ? "words found in one document only"
        : `words found in fewer than ${minDocuments} documents`,
    "too common": "words found in too many documents",
    "past the cap": "words beyond the maximum vocabulary size",
    "too long": `words longer than ${MAX_WORD_LENGTH} characters`,
  };
  return dropped.map((counts) => ({ ...counts, name: names[counts.reason] }));
}

/** The Corpus view's summary. Text between asterisks is emphasized. */
export function describeCounts(overview: CorpusOverview, source: CountSource): string {
  const { documents, terms, words, retainedWords } = overview;
  const droppedNames = listDroppedKinds(overview).map(({ name }) => name);
  const hasDropped = droppedNames.length > 0;
  const total = `*${formatTotal(words)}*`;
  const subject = pluralize(documents, "document");
  const wordNoun = words === 1 ? "word" : "words";
  const firstSentence = {
    texts: `These ${subject} hold ${total} ${wordNoun}.`,
    matrix: `This matrix has ${subject}, and its counts sum to ${total}.`,
    "without-texts": `This project file holds ${total} ${wordNoun} of its ${subject}: those that were terms when it was saved.`,
  }[source];
  return [
    firstSentence,
    `LSA counts *${hasDropped ? formatTotal(retainedWords) : "all"}* of them, as *${formatCount(terms)}* ${terms === 1 ? "term" : "different terms"}.`,
    ...(hasDropped ? [`It drops ${formatList(droppedNames)}.`] : []),
  ].join(" ");
}
