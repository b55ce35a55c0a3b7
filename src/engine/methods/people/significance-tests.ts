import { memoize } from "../../cache.ts";
import { clusterRows } from "../../layout/cluster-quality.ts";
import { Directions } from "../../layout/directions.ts";
import { finish } from "../../layout/steps.ts";
import type { SparseMatrix } from "../../linalg/matrices.ts";
import { createRandom, toShuffled } from "../../random.ts";
import { addScaled, dot, type Vector } from "../../space/vectors.ts";
import { getPermutationPValue, getSavagePValue } from "../../statistics/nonparametric.ts";
import { correctPValue } from "../../statistics/significance.ts";
import type { Person } from "./author-index.ts";
import { getDirection, sumTermCounts, type Profiles } from "./profiles.ts";

/**
 * Returns each document's sampling unit for significance tests, as the index of the unit's first
 * document. The passages of one source, such as a speech, are not independent, so a source whose
 * passages all have the same authors is one unit. If most people would then have a single unit, as
 * with one file for each person, every document is a unit.
 */
function computeSamplingUnits(people: Person[], { authors, space }: Profiles): number[] {
  const firstDocuments = new Map<string, number>();
  const mixedSources = new Set<string>();
  space.documents.forEach(({ source }, document) => {
    const first = firstDocuments.get(source);
    if (first === undefined) firstDocuments.set(source, document);
    else if (authors[first].join() !== authors[document].join()) mixedSources.add(source);
  });
  const units = space.documents.map(({ source }, document) =>
    mixedSources.has(source) ? document : firstDocuments.get(source)!,
  );
  const testable = people.filter(({ documents }) => documents.length > 1);
  const multiUnitCount = testable.filter((person) => hasSeveralUnits(person, units)).length;
  return 2 * multiUnitCount >= testable.length ? units : [...units.keys()];
}

function hasSeveralUnits({ documents }: Person, units: number[]): boolean {
  return documents.some((document) => units[document] !== units[documents[0]]);
}

// `people` identifies the author index, and so determines the rest of the profiles that these read.
const getSamplingUnits = memoize(computeSamplingUnits, { getKey: () => 0 });
const getHalves = memoize(splitIntoHalves, { getKey: () => 0 });

/**
 * Tests whether the documents of the person called `name` have higher `documentCosines` than they
 * would with shuffled authors. The p-value is corrected for selecting the maximum over all people.
 * The documents of `excludedPerson` are omitted. Returns `undefined` if either sample is empty.
 */
export function testAffinity(
  profiles: Profiles,
  documentCosines: Float64Array,
  name: string,
  excludedPerson?: number,
): number | undefined {
  const { people, authors, findPerson } = profiles;
  const person = findPerson(name)!;
  const units = getSamplingUnits(people, profiles);
  const [sums, counts] = [0, 1].map(() => new Float64Array(units.length));
  documentCosines.forEach((cosine, document) => {
    if (Number.isNaN(cosine)) return;
    sums[units[document]] += cosine;
    counts[units[document]]++;
  });
  const [personMeans, otherMeans]: number[][] = [[], []];
  counts.forEach((count, unit) => {
    const unitAuthors = authors[unit];
    if (count === 0 || unitAuthors.length === 0 || unitAuthors.includes(excludedPerson!)) return;
    (unitAuthors.includes(person) ? personMeans : otherMeans).push(sums[unit] / count);
  });
  if (personMeans.length === 0 || otherMeans.length === 0) return undefined;
  const candidateCount = people.length - (excludedPerson === undefined ? 0 : 1);
  return correctPValue(getSavagePValue(personMeans, otherMeans), candidateCount);
}

// Permutation tests that find a structure in one half of each person's documents and measure it in
// the other half, so that the search for the structure cannot produce the result.

const MAX_PEOPLE = 200;
const MAX_DOCUMENTS_PER_PERSON = 200;
/** With fewer people, no permutation test can reach p < 0.05. */
const MIN_PEOPLE = 4;
const PERMUTATION_COUNT = 499;
const SEED = 1;

/** Returns the p-value that a person's two halves are no more alike than those of different people. */
export function testProfiles(profiles: Profiles): number | undefined {
  return getSplitHalfPValue(profiles.people, profiles);
}

/** Returns the p-value that `clusterCount` clusters of the first halves are unrelated to the second. */
export function testCommunities(profiles: Profiles, clusterCount: number): number | undefined {
  return clusterCount < 2 ? undefined : getSplitHalfPValue(profiles.people, profiles, clusterCount);
}

const getSplitHalfPValue = memoize(
  (people: Person[], profiles: Profiles, clusterCount?: number) => {
    const halves = getHalves(people, profiles);
    if (halves[0].columns < MIN_PEOPLE) return undefined;
    return clusterCount
      ? testClusterHalves(profiles, halves, clusterCount)
      : testProfileHalves(profiles, halves);
  },
  { maxEntries: 8, getKey: ({ space }, count?) => [space.vectorSettingsKey, space.k, count] },
);

function testProfileHalves(profiles: Profiles, halves: SparseMatrix[]): number | undefined {
  const [first, second] = halves.map((half) => getCenteredDirections(profiles, half));
  const people = [...first.keys()].filter((person) => first[person] && second[person]);
  if (people.length < MIN_PEOPLE) return undefined;
  const cosines = people.map((a) => people.map((b) => dot(first[a]!, second[b]!)));
  const sumMatchedCosines = (permutation: readonly number[]): number =>
    permutation.reduce((sum, other, index) => sum + cosines[index][other], 0);
  return getPermutationPValue([...people.keys()], sumMatchedCosines, PERMUTATION_COUNT);
}

function testClusterHalves(
  profiles: Profiles,
  halves: SparseMatrix[],
  clusterCount: number,
): number | undefined {
  const { wordTable, k } = profiles.space;
  const first = finish(Directions.create(wordTable.sumRowsByColumn(halves[0]), k));
  const second = getCenteredDirections(profiles, halves[1]);
  const people = [...second.keys()].filter((row) => second[row] && first.pointOfRow[row] >= 0);
  if (people.length < MIN_PEOPLE) return undefined;
  const clusters = clusterRows(first, people, clusterCount).map((members) =>
    members.map((person) => people.indexOf(person)),
  );
  const cosines = people.map((a) => people.map((b) => dot(second[a]!, second[b]!)));
  function sumWithinCosines(permutation: readonly number[]): number {
    let sum = 0;
    for (const members of clusters) {
      for (const a of members) {
        for (const b of members) sum += cosines[permutation[a]][permutation[b]] / members.length;
      }
    }
    return sum;
  }
  return getPermutationPValue([...people.keys()], sumWithinCosines, PERMUTATION_COUNT);
}

/**
 * Splits the sampling units of the most prolific people. A co-authored unit is in the same half for
 * all its authors. Returns a terms × people count matrix for each half.
 */
function splitIntoHalves(people: Person[], profiles: Profiles): SparseMatrix[] {
  const random = createRandom(SEED);
  const units = getSamplingUnits(people, profiles);
  const halfByUnit = new Map<number, number>();
  const sample = people.filter((person) => hasSeveralUnits(person, units)).slice(0, MAX_PEOPLE);
  const halves = sample.map(({ documents }) => {
    const documentsByHalf: number[][] = [[], []];
    for (const document of toShuffled(documents, random).slice(0, MAX_DOCUMENTS_PER_PERSON)) {
      const half =
        halfByUnit.get(units[document]) ??
        Number(documentsByHalf[1].length < documentsByHalf[0].length);
      halfByUnit.set(units[document], half);
      documentsByHalf[half].push(document);
    }
    return documentsByHalf;
  });
  return [0, 1].map((half) =>
    sumTermCounts(
      halves.map((documentsByHalf) => ({ documents: documentsByHalf[half] })),
      profiles.space.model.counts.matrix,
    ),
  );
}

/**
 * Returns unit vectors minus their mean. They are centered under every length correction, as long
 * texts would otherwise be alike in both halves whoever wrote them.
 */
function getCenteredDirections(profiles: Profiles, counts: SparseMatrix): (Vector | undefined)[] {
  const space = profiles.space.with({ lengthRemedy: "centre" });
  const half = { ...profiles, space, table: space.wordTable.sumRowsByColumn(counts) };
  const directions = Array.from({ length: counts.columns }, (_, row) => getDirection(half, row));
  const defined = directions.filter((direction) => direction !== undefined);
  const mean = new Float64Array(space.k);
  for (const direction of defined) addScaled(mean, direction, 1 / defined.length);
  for (const direction of defined) addScaled(direction, mean, -1);
  return directions;
}
