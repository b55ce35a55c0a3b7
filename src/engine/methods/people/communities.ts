import { assertPositiveInteger } from "../../input-error.ts";
import { clusterRows, evaluateClusters } from "../../layout/cluster-quality.ts";
import { Directions } from "../../layout/directions.ts";
import { distinctiveWords } from "../../layout/distinctive-words.ts";
import { finish } from "../../layout/steps.ts";
import type { Space } from "../../space/space.ts";
import {
  getDirection,
  getProfiles,
  listPeopleWithVectors,
  type PeopleOptions,
} from "./profiles.ts";

export interface Community {
  /** Names, sorted by amount written, descending. */
  members: string[];
  /** The most distinctive terms of the members' documents, by log-likelihood ratio. */
  words: string[];
}

const MAX_COMMUNITIES = 10;
/** The cluster count is selected on this many of the most prolific people. */
const MAX_SAMPLE_SIZE = 200;
/** Early stopping: consecutive cluster counts without a higher silhouette. */
const MAX_STEPS_WITHOUT_IMPROVEMENT = 3;

const DISTINCTIVE_WORD_COUNT = 6;

/**
 * Clusters people by spherical k-means. People without a vector are omitted.
 * @param options `count` is the number of clusters. Default: the count from 1 to 10 with the
 * highest silhouette.
 * @returns The communities, largest first.
 * @throws InputError if `count` is not a positive integer, or no person field is found.
 */
export function communities(
  space: Space,
  { count, ...options }: PeopleOptions & { count?: number } = {},
): Community[] {
  if (count !== undefined) assertPositiveInteger("count", count);
  const profiles = getProfiles(space, options);
  const peopleWithVectors = listPeopleWithVectors(profiles);
  if (peopleWithVectors.length === 0) return [];
  const directions = finish(Directions.create(profiles.table, space.k));

  function selectClusterCount(): number {
    const sample = peopleWithVectors.slice(0, MAX_SAMPLE_SIZE);
    const vectors = new Map(sample.map((person) => [person, getDirection(profiles, person)!]));
    const maxCount = Math.min(MAX_COMMUNITIES, sample.length - 1);
    let best = { count: 1, score: 0 };
    for (let trialCount = 2; trialCount <= maxCount; trialCount++) {
      if (trialCount > best.count + MAX_STEPS_WITHOUT_IMPROVEMENT) break;
      const { silhouette = 0 } = evaluateClusters(
        clusterRows(directions, sample, trialCount).map((rows) =>
          rows.map((row) => vectors.get(row)!),
        ),
      );
      if (silhouette > best.score) best = { count: trialCount, score: silhouette };
    }
    return best.count;
  }

  return clusterRows(directions, peopleWithVectors, count ?? selectClusterCount())
    .sort((a, b) => b.length - a.length)
    .map((members) => {
      const documents = members.flatMap((person) => profiles.people[person].documents);
      const words = distinctiveWords(space, documents, { limit: DISTINCTIVE_WORD_COUNT });
      return {
        members: members.map((person) => profiles.people[person].name),
        words: words.map(({ term }) => term),
      };
    });
}
