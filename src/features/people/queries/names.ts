import { metadataFields } from "../../../engine/methods/metadata-fields.ts";
import { getNameKey, hasNameSeparator, splitNames } from "../../../engine/methods/people/names.ts";
import { guessPersonField } from "../../../engine/methods/people/person-field.ts";
import { getProfiles, type PeopleOptions } from "../../../engine/methods/people/profiles.ts";
import type { Space } from "../../../engine/space/space.ts";

import { memoize } from "../../../engine/cache.ts";
import type {
  AuthorIndex,
  NameCorrection,
  Person,
} from "../../../engine/methods/people/author-index.ts";

export interface NameDecision {
  /** The correction that reverses the decision. Its `values` are the text as written. */
  reversal: NameCorrection;
  /** The people that the text was read as. */
  names: string[];
}

export interface NameDecisions {
  personCount: number;
  /** The number of decisions, by the action that reverses them. */
  counts: Record<NameCorrection["action"], number>;
  matchCount: number;
  page: NameDecision[];
}

const getCachedDecisions = memoize(listDecisions, { getKey: () => 0 });

/** Lists one page of the merges and splits whose text contains `filter`. */
export function getNameDecisions(
  space: Space,
  request: { people: PeopleOptions; filter: string; offset: number; count: number },
): NameDecisions {
  const { filter, offset, count } = request;
  const authorIndex = getProfiles(space, request.people);
  const decisions = getCachedDecisions(authorIndex.people, authorIndex);
  const counts = { merge: 0, separate: 0, split: 0, keep: 0 };
  for (const { reversal } of decisions) counts[reversal.action]++;
  const key = getNameKey(filter);
  const matches = decisions.filter(
    ({ reversal }) => !key || reversal.values.some((text) => getNameKey(text).includes(key)),
  );
  const page = matches.slice(offset, offset + count);
  return { personCount: authorIndex.people.length, counts, matchCount: matches.length, page };
}

function listDecisions(people: Person[], { ambiguousEntries }: AuthorIndex): NameDecision[] {
  const similarNames = Map.groupBy(
    people.map(({ name }) => name),
    getNameKey,
  );
  const decisions: NameDecision[] = [];
  const addDecision = (action: NameCorrection["action"], values: string[], names: string[]): void =>
    void decisions.push({ reversal: { action, values }, names });
  for (const names of similarNames.values())
    if (names.length > 1) addDecision("merge", names, names);
  for (const { name, spellings } of people) {
    if (spellings.length > 1) addDecision("separate", spellings, [name]);
  }
  for (const [entry, names] of ambiguousEntries)
    if (names.length > 1) addDecision("keep", [entry], names);
  for (const [entry, names] of ambiguousEntries) {
    if (names.length === 1 && splitNames(entry, "commas").length > 1)
      addDecision("split", [entry], names);
  }
  return decisions;
}

/** `listFields` are the fields in which some cell contains a name separator. */
export function getFields(space: Space): { names: string[]; listFields: string[]; guess?: string } {
  const all = metadataFields(space.documents);
  const listFields = all.filter(({ values }) =>
    values.some(({ value }) => hasNameSeparator(String(value))),
  );
  return {
    names: all.map(({ name }) => name),
    listFields: listFields.map(({ name }) => name),
    guess: guessPersonField(space.documents),
  };
}
