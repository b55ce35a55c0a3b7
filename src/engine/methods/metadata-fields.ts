import { memoize } from "../cache.ts";
import type { CorpusDocument } from "../text/document.ts";

export type FieldValue = string | number;

export interface MetadataField {
  name: string;
  isNumeric: boolean;
  /** Numbers in ascending order; other values by descending count, then by first occurrence. */
  values: { value: FieldValue; documents: number }[];
}

/**
 * Lists the metadata fields of a corpus.
 * @param documents The result is cached by the identity of this array.
 * @returns Each field in order of first occurrence, with its values and their document counts.
 */
export const metadataFields = memoize(summarizeFields);

/** Whether a field has under two observations for each value, as a title or an id does. */
export function isNearlyUnique(valueCount: number, observationCount: number): boolean {
  return 2 * valueCount > observationCount;
}

function summarizeFields(documents: readonly CorpusDocument[]): MetadataField[] {
  const countsByField = new Map<string, Map<FieldValue, number>>();
  for (const { metadata } of documents) {
    for (const name of Object.keys(metadata)) {
      if (!countsByField.has(name)) countsByField.set(name, new Map());
      const valueCounts = countsByField.get(name)!;
      valueCounts.set(metadata[name], (valueCounts.get(metadata[name]) ?? 0) + 1);
    }
  }
  return Array.from(countsByField, ([name, valueCounts]) => {
    const values = Array.from(valueCounts, ([value, count]) => ({ value, documents: count }));
    const isNumeric = values.every(({ value }) => typeof value === "number");
    values.sort((a, b) =>
      isNumeric ? Number(a.value) - Number(b.value) : b.documents - a.documents,
    );
    return { name, isNumeric, values };
  });
}
