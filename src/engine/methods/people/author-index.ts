import { memoize } from "../../cache.ts";
import type { Model } from "../../space/model.ts";
import { sumColumn } from "../../space/sparse-columns.ts";
import { metadataFields } from "../metadata-fields.ts";
import {
  getNameKey,
  hasNameSeparator,
  normalizeName,
  splitEntries,
  splitNames,
  type NameSplit,
} from "./names.ts";

export interface Person {
  /** The most frequent spelling. */
  name: string;
  /** Every spelling that was merged into this person. */
  spellings: string[];
  /** Indices into the space's documents, ascending. */
  documents: number[];
  /** Total token count of the documents, over vocabulary terms. */
  length: number;
}

/**
 * Overrides one decision about names. "merge" and "separate" take spellings. "split" and "keep" take
 * the text of a cell, or of its part between semicolons.
 */
export interface NameCorrection {
  action: "merge" | "separate" | "split" | "keep";
  values: string[];
}

/** The mapping between people and documents for one metadata field. */
export interface AuthorIndex {
  field: string;
  /** Sorted by `length`, descending. A `person` elsewhere is an index into this array. */
  people: Person[];
  /** Person indices for each document. */
  authors: number[][];
  /** The names parsed from each entry that contains a conjunction or a comma. */
  ambiguousEntries: Map<string, string[]>;
  /** Returns the index of `name`. Diacritics and spaces are optional if the match is unique. */
  findPerson: (name: string) => number | undefined;
}

export const getAuthorIndex = memoize(buildAuthorIndex, { maxEntries: 2 });

/** Returns the function that maps a spelling to its person's key. Later corrections take precedence. */
function createKeyFunction(corrections: NameCorrection[]): (name: string) => string {
  const separated = new Set<string>();
  const mergedKeys = new Map<string, string>();
  function getKey(name: string): string {
    const key = separated.has(name) ? `=${name}` : normalizeName(name).join(" ");
    return mergedKeys.get(key) ?? key;
  }
  for (const { action, values } of corrections) {
    if (action === "separate") for (const name of values) separated.add(name);
    if (action !== "merge") continue;
    const keys = values.map(getKey);
    for (const [from, to] of mergedKeys) if (keys.includes(to)) mergedKeys.set(from, keys[0]);
    for (const key of keys) mergedKeys.set(key, keys[0]);
  }
  return getKey;
}

function buildAuthorIndex(
  model: Model,
  field: string,
  split: NameSplit,
  corrections: NameCorrection[] = [],
): AuthorIndex {
  const cells = metadataFields(model.documents).find(({ name }) => name === field)?.values ?? [];
  const standaloneKeys = new Set(
    cells.flatMap(({ value }) => splitNames(String(value), split).map(getNameKey)),
  );
  const isKnown = (name: string): boolean => standaloneKeys.has(getNameKey(name));
  const getKey = createKeyFunction(corrections);
  const correctedEntries = new Map<string, string[]>();
  for (const { action, values } of corrections) {
    for (const entry of values) {
      if (action === "keep") correctedEntries.set(entry, [entry]);
      if (action === "split") correctedEntries.set(entry, splitNames(entry, "commas"));
    }
  }

  const ambiguousEntries = new Map<string, string[]>();
  const byKey = new Map<string, Omit<Person, "spellings"> & { spellings: Map<string, number> }>();
  const peopleByCell = new Map<unknown, Set<Omit<Person, "spellings">>>();
  for (const { value, documents } of cells) {
    const cellNames = splitEntries(String(value), split, isKnown).flatMap(({ entry, names }) => {
      const corrected = correctedEntries.get(entry) ?? names;
      if (hasNameSeparator(entry)) ambiguousEntries.set(entry, corrected);
      return corrected;
    });
    const cellPeople = cellNames.map((name) => {
      const key = getKey(name);
      if (!byKey.has(key)) byKey.set(key, { name, documents: [], length: 0, spellings: new Map() });
      const person = byKey.get(key)!;
      person.spellings.set(name, (person.spellings.get(name) ?? 0) + documents);
      if (person.spellings.get(name)! > person.spellings.get(person.name)!) person.name = name;
      return person;
    });
    peopleByCell.set(value, new Set(cellPeople));
  }
  model.documents.forEach(({ metadata }, document) => {
    const length = sumColumn(model.counts.matrix, document);
    for (const person of peopleByCell.get(metadata[field]) ?? []) {
      person.documents.push(document);
      person.length += length;
    }
  });

  const sorted = [...byKey].sort(
    ([keyA, a], [keyB, b]) => b.length - a.length || (keyA < keyB ? -1 : 1),
  );
  const indexByKey = new Map(sorted.map(([key], index) => [key, index]));
  const people = sorted.map(([, person]) => ({
    ...person,
    spellings: [...person.spellings.keys()],
  }));
  const byLookupKey = new Map<string, number | undefined>();
  people.forEach(({ name }, person) => {
    const key = getNameKey(name);
    byLookupKey.set(key, byLookupKey.has(key) ? undefined : person);
  });
  const findPerson = (name: string): number | undefined =>
    indexByKey.get(getKey(name)) ?? byLookupKey.get(getNameKey(name));
  const authors = model.documents.map((): number[] => []);
  people.forEach(({ documents }, person) =>
    documents.forEach((document) => authors[document].push(person)),
  );
  return { field, people, authors, ambiguousEntries, findPerson };
}
