import type { Space } from "../../engine/space/space.ts";
import { getDropReason } from "../../engine/text/vocabulary.ts";
import { formatCsvHeader, formatCsvLine } from "./csv.ts";

/** Every term, then every dropped word. */
export function* writeVocabularyCsv(space: Space): Generator<string> {
  const { vocabulary } = space.model.counts;
  const words = groupWordsByEntry(space, () => true);
  const columns = ["word", "count", "documents", "weight", "dropped as"];
  yield formatCsvHeader(words ? [...columns, "words that count as it"] : columns);
  for (const [entry, form] of vocabulary.forms.entries()) {
    yield formatCsvLine([
      form,
      vocabulary.totalCounts[entry],
      vocabulary.documentFrequencies[entry],
      space.model.weights.termWeights.at(entry),
      getDropReason(vocabulary, entry),
      ...(words ? [words.get(entry)?.join(" ")] : []),
    ]);
  }
}

/** Maps each included vocabulary entry to its surface forms. Undefined without stemming. */
export function groupWordsByEntry(
  { model, settings }: Space,
  isIncluded: (entry: number) => boolean,
): Map<number, string[]> | undefined {
  if (settings.stemming === "none" || model.tokens.amounts) return undefined;
  const lists = new Map<number, string[]>();
  model.counts.vocabulary.entryOfWord.forEach((entry, index) => {
    if (!isIncluded(entry)) return;
    const word = model.tokens.words[index];
    const form = settings.keepCase ? word : word.toLowerCase();
    const list = lists.get(entry) ?? [];
    if (!list.includes(form)) lists.set(entry, [...list, form].sort());
  });
  return lists;
}
