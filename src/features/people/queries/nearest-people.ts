import { createYielder } from "../../../engine/job.ts";
import { distinctiveWords } from "../../../engine/layout/distinctive-words.ts";
import { getNameKey } from "../../../engine/methods/people/names.ts";
import {
  computePairwiseCosines,
  getDirection,
  getProfiles,
  listPeopleWithVectors,
  sortByFirstDocument,
  type PeopleOptions,
  type Profiles,
} from "../../../engine/methods/people/profiles.ts";
import { testAffinity } from "../../../engine/methods/people/significance-tests.ts";
import {
  listPeople,
  similarPeople,
  type PersonSummary,
} from "../../../engine/methods/people/similar-people.ts";
import type { Lens } from "../../../engine/settings.ts";
import type { Space } from "../../../engine/space/space.ts";
import { cosine, type Vector } from "../../../engine/space/vectors.ts";
import { pearson } from "../../../engine/statistics/correlation.ts";
import { getMean } from "../../../engine/statistics/distribution.ts";
import { sampleEvenly } from "../../../engine/statistics/sample.ts";
import { getCorrelationPValue, isSignificant } from "../../../engine/statistics/significance.ts";
import type { Table } from "../../../formats/export/csv.ts";

/** Pairwise similarity of people under one length correction. */
export interface SimilarityStatistics {
  /** Over all pairs. */
  meanCosine?: number;
  /** Pearson's r between a person's mean cosine and log length. */
  correlation?: number;
  isCorrelationSignificant: boolean;
  points: PersonSummary[];
  cells: number[][];
}

export interface NearestPeopleResult {
  k: number;
  field: string;
  lengthCorrection: Lens["lengthRemedy"];
  personCount: number;
  /** All names. Undefined above `MAX_LISTED_NAMES`. */
  names?: string[];
  person: { name: string; documents: number; length: number; words: string[]; isFound: boolean };
  nearest: { name: string; cosine: number; uncorrected?: number }[];
  /** Of the rank test for the nearest person, corrected for the number of people. */
  pValue?: number;
  /** Number of documents co-authored with `nearest[0]`. */
  coauthoredCount: number;
  /** The rows and columns of `cells`. */
  matrixNames: string[];
  uncorrected: SimilarityStatistics;
  corrected: SimilarityStatistics;
}

const NEAREST_COUNT = 10;
const DISTINCTIVE_WORD_COUNT = 4;
const MAX_LISTED_NAMES = 500;
const MAX_PLOTTED_PEOPLE = 300;
const MAX_MATRIX_PEOPLE = 60;

export function getNearestPeople(
  space: Space,
  { people: options, person: nameQuery = "" }: { people: PeopleOptions; person?: string },
): NearestPeopleResult {
  const uncorrected = getProfiles(space, { ...options, lengthRemedy: "none" });
  const profiles = getProfiles(space, options);
  const { people } = profiles;
  const peopleWithVectors = listPeopleWithVectors(profiles);
  const matchedPerson = searchPerson(profiles, nameQuery);
  const { name, documents, length } = people[matchedPerson ?? peopleWithVectors[0] ?? 0];
  const getUncorrectedDirection = (entry: string): Vector | undefined =>
    getDirection(uncorrected, uncorrected.findPerson(entry)!);
  const matrixPeople = sortByFirstDocument(profiles, peopleWithVectors.slice(0, MAX_MATRIX_PEOPLE));
  const nearest = similarPeople(space, name, { ...options, limit: NEAREST_COUNT });
  const words = distinctiveWords(space, documents, { limit: DISTINCTIVE_WORD_COUNT });
  const person = profiles.findPerson(name)!;
  const direction = nearest.length > 0 ? getDirection(profiles, person) : undefined;
  const closest = direction && profiles.findPerson(nearest[0].name)!;
  return {
    pValue:
      direction &&
      testAffinity(profiles, space.documentTable.getCosines(direction), nearest[0].name, person),
    coauthoredCount: documents.filter((index) => profiles.authors[index].includes(closest!)).length,
    k: space.k,
    field: profiles.field,
    lengthCorrection: profiles.space.settings.lengthRemedy,
    personCount: people.length,
    names: people.length > MAX_LISTED_NAMES ? undefined : people.map((entry) => entry.name),
    person: {
      name,
      length,
      documents: documents.length,
      words: words.map(({ term }) => term),
      isFound: matchedPerson !== undefined || nameQuery.trim() === "",
    },
    nearest: nearest.map((other) => ({
      ...other,
      uncorrected: cosine(getUncorrectedDirection(name), getUncorrectedDirection(other.name)),
    })),
    matrixNames: matrixPeople.map((person) => people[person].name),
    uncorrected: computeStatistics(space, { ...options, lengthRemedy: "none" }, matrixPeople),
    corrected: computeStatistics(space, options, matrixPeople),
  };
}

/** Matches the full name, or else a substring. */
function searchPerson({ findPerson, people }: Profiles, nameQuery: string): number | undefined {
  const key = getNameKey(nameQuery);
  if (key === "") return undefined;
  const person =
    findPerson(nameQuery) ?? people.findIndex(({ name }) => getNameKey(name).includes(key));
  return person < 0 ? undefined : person;
}

function computeStatistics(
  space: Space,
  options: PeopleOptions,
  matrixPeople: number[],
): SimilarityStatistics {
  const cells = computePairwiseCosines(getProfiles(space, options), matrixPeople);
  const scored = listPeople(space, options).filter(({ meanCosine }) => meanCosine !== undefined);
  if (scored.length === 0) return { cells, points: [], isCorrelationSignificant: false };
  const cosines = scored.map(({ meanCosine }) => meanCosine!);
  const lengths = scored.map(({ length }) => Math.log(length));
  const correlation = scored.length > 2 ? pearson(lengths, cosines) : undefined;
  return {
    cells,
    meanCosine: getMean(cosines),
    correlation,
    isCorrelationSignificant: isSignificant(getCorrelationPValue(correlation ?? 0, scored.length)),
    // Always include the most prolific person, who shows the length effect most clearly.
    points: [scored[0], ...sampleEvenly(scored.slice(1), MAX_PLOTTED_PEOPLE - 1)],
  };
}

export function getPeopleTable(space: Space, options: PeopleOptions): Table {
  const uncorrected = listPeople(space, { ...options, lengthRemedy: "none" });
  return {
    columns: ["person", "documents", "tokens", "mean cosine", "uncorrected"],
    rows: listPeople(space, options).map(({ name, documents, length, meanCosine }, person) => [
      name,
      documents,
      length,
      meanCosine,
      uncorrected[person].meanCosine,
    ]),
  };
}

export function getNearestTable(
  space: Space,
  { people, person }: { people: PeopleOptions; person: string },
): Table {
  const options = { ...people, limit: Infinity };
  const uncorrected = similarPeople(space, person, { ...options, lengthRemedy: "none" });
  const uncorrectedByName = new Map(uncorrected.map(({ name, cosine }) => [name, cosine]));
  const ranking = similarPeople(space, person, options);
  return {
    columns: ["person", "cosine", "uncorrected"],
    rows: ranking.map(({ name, cosine }) => [name, cosine, uncorrectedByName.get(name)]),
  };
}

/** Limits the exported matrix to a size that spreadsheets open easily. */
const MAX_EXPORTED_PEOPLE = 2000;

export async function getPairsTable(space: Space, options: PeopleOptions): Promise<Table> {
  const profiles = getProfiles(space, options);
  const exported = sortByFirstDocument(
    profiles,
    listPeopleWithVectors(profiles).slice(0, MAX_EXPORTED_PEOPLE),
  );
  const names = exported.map((person) => profiles.people[person].name);
  const yieldIfDue = createYielder();
  const rows: Table["rows"] = [];
  for (const [row, person] of exported.entries()) {
    await yieldIfDue();
    const cosines = profiles.table.getCosines(getDirection(profiles, person)!);
    rows.push([names[row], ...exported.map((other) => Number(cosines[other].toFixed(6)))]);
  }
  return { columns: ["person", ...names], rows };
}
