import type { Space } from "../../space/space.ts";
import { selectTopK } from "../../space/top-k.ts";
import { addScaled, dot } from "../../space/vectors.ts";
import { getDirection, getPersonIndex, getProfiles, type PeopleOptions } from "./profiles.ts";

/**
 * Ranks the other people by their cosine with the person called `name`.
 * @param options `limit` is the maximum number of results (default 10).
 * @returns Sorted by cosine, descending. Empty if the person has no vector.
 * @throws InputError if no person field is found, or it does not contain `name`.
 */
export function similarPeople(
  space: Space,
  name: string,
  { limit = 10, ...options }: PeopleOptions & { limit?: number } = {},
): { name: string; cosine: number }[] {
  const profiles = getProfiles(space, options);
  const person = getPersonIndex(profiles, name);
  const direction = getDirection(profiles, person);
  if (!direction) return [];
  const cosines = profiles.table.getCosines(direction);
  return selectTopK(cosines, limit, (other) => other !== person).map((other) => ({
    name: profiles.people[other].name,
    cosine: cosines[other],
  }));
}

export interface PersonSummary {
  name: string;
  documents: number;
  /** Total token count, over vocabulary terms. */
  length: number;
  /** Mean cosine with all other people. Undefined if the person has no vector. */
  meanCosine?: number;
}

/**
 * Lists every person with their document count, length and mean cosine, sorted by length,
 * descending.
 * @throws InputError if no person field is found.
 */
export function listPeople(space: Space, options: PeopleOptions = {}): PersonSummary[] {
  const profiles = getProfiles(space, options);
  const directions = profiles.people.map((_, person) => getDirection(profiles, person));
  const definedDirections = directions.filter((direction) => direction !== undefined);
  const sum = new Float64Array(space.k);
  for (const direction of definedDirections) addScaled(sum, direction, 1);
  return profiles.people.map(({ name, documents, length }, person) => {
    const direction = definedDirections.length > 1 ? directions[person] : undefined;
    const meanCosine = direction && (dot(direction, sum) - 1) / (definedDirections.length - 1);
    return { name, documents: documents.length, length, meanCosine };
  });
}

export interface Expert {
  name: string;
  cosine: number;
  /** The person's documents nearest to the topic, with the cosines of `space.search`. */
  passages: { id: string; cosine: number }[];
}

/**
 * Ranks people by their cosine with `topic`.
 * @param options `limit` is the number of people (default 10), and `passages` the documents per
 * person (default 2).
 * @returns Sorted by cosine, descending. Empty if `topic` has no vector.
 * @throws InputError if no person field is found.
 */
export function findExperts(
  space: Space,
  topic: string,
  options: PeopleOptions & { limit?: number; passages?: number } = {},
): Expert[] {
  const { limit = 10, passages = 2 } = options;
  const profiles = getProfiles(space, options);
  const vector = profiles.space.vector(topic);
  if (!vector) return [];
  const cosines = profiles.table.getCosines(vector);
  const query = space.vector(topic);
  const documentCosines = query && space.documentTable.getCosines(query);
  return selectTopK(cosines, limit).map((person) => {
    const { name, documents } = profiles.people[person];
    const personCosines = documentCosines ? documents.map((index) => documentCosines[index]) : [];
    return {
      name,
      cosine: cosines[person],
      passages: selectTopK(personCosines, passages).map((index) => ({
        id: space.documents[documents[index]].id,
        cosine: personCosines[index],
      })),
    };
  });
}
