import { evaluateClusters, type ClusterQuality } from "../../../engine/layout/cluster-quality.ts";
import { communities, type Community } from "../../../engine/methods/people/communities.ts";
import {
  computePairwiseCosines,
  getDirection,
  getProfiles,
  listPeopleWithVectors,
  sortByFirstDocument,
  type PeopleOptions,
} from "../../../engine/methods/people/profiles.ts";
import { testCommunities } from "../../../engine/methods/people/significance-tests.ts";
import type { Space } from "../../../engine/space/space.ts";

export interface CommunitiesResult extends Pick<ClusterQuality, "within" | "between"> {
  k: number;
  personCount: number;
  /** Number of people with a nonzero vector. */
  vectorCount: number;
  communities: Community[];

  /** Of the split-half test of the communities. Undefined if it cannot be run. */
  pValue?: number;
  /** The rows of `cells`, grouped by community. */
  visibleNames: string[][];
  cells: number[][];
}

export function getCommunities(
  space: Space,
  request: { people: PeopleOptions; count?: number; maxVisible: number },
): CommunitiesResult {
  const { people: options, count, maxVisible } = request;
  const profiles = getProfiles(space, options);
  const { people } = profiles;
  const peopleWithVectors = listPeopleWithVectors(profiles);
  const indexByName = new Map(people.map(({ name }, person) => [name, person]));
  const clusters = communities(space, { ...options, count })
    .map((community) => {
      const indices = community.members.map((name) => indexByName.get(name)!);
      const members = sortByFirstDocument(profiles, indices);
      const [medianDocument] = people[members[members.length >> 1]].documents;
      return { community, members, medianDocument };
    })
    .sort((a, b) => a.medianDocument - b.medianDocument);
  const visibleSet = new Set(peopleWithVectors.slice(0, maxVisible));
  const visible = clusters.map(({ members }) => members.filter((person) => visibleSet.has(person)));
  const { within, between } = evaluateClusters(
    clusters.map(({ members }) => members.map((person) => getDirection(profiles, person)!)),
  );
  return {
    k: space.k,
    personCount: people.length,
    vectorCount: peopleWithVectors.length,
    communities: clusters.map(({ community }) => community),
    pValue: testCommunities(profiles, clusters.length),
    within,
    between,
    visibleNames: visible.map((members) => members.map((person) => people[person].name)),
    cells: computePairwiseCosines(profiles, visible.flat()),
  };
}
