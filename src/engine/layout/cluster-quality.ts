import { addScaled, clampCosine, dot, type Vector } from "../space/vectors.ts";
import type { Directions } from "./directions.ts";
import { runKMeans } from "./k-means.ts";
import { finish } from "./steps.ts";

import { createRandom } from "../random.ts";

const SEED = 1;

export interface ClusterQuality {
  /** Mean cosine of the pairs within a group. Undefined if there is no such pair. */
  within?: number;
  /** Mean cosine of the pairs from different groups. Undefined with one group. */
  between?: number;
  /** Mean silhouette (Rousseeuw, 1987) with distance 1 − cosine: near 1 for separated groups. */
  silhouette?: number;
}

/** Partitions `rows` by seeded spherical k-means. Rows with one direction share a cluster. */
export function clusterRows(
  directions: Directions,
  rows: number[],
  clusterCount: number,
): number[][] {
  const { pointOfRow } = directions;
  const points = Int32Array.from(new Set(rows.map((row) => pointOfRow[row])));
  return finish(runKMeans(directions, points, clusterCount, createRandom(SEED))).map((cluster) => {
    const clusterPoints = new Set(cluster.points);
    return rows.filter((row) => clusterPoints.has(pointOfRow[row]));
  });
}

/**
 * Evaluates non-empty `groups` of unit vectors in O(vectors × groups): a vector's cosines with a
 * group sum to its dot product with the group's sum.
 * @returns Also `centralities`: each vector's sum of cosines with the rest of its group.
 */
export function evaluateClusters(
  groups: Vector[][],
): ClusterQuality & { centralities: number[][] } {
  const vectorCount = groups.flat().length;
  const sums = groups.map((vectors) => {
    const sum = new Float64Array(vectors[0].length);
    for (const vector of vectors) addScaled(sum, vector, 1);
    return sum;
  });
  let [withinSum, withinCount, betweenSum, betweenCount, silhouetteSum] = [0, 0, 0, 0, 0];
  const centralities = groups.map((vectors, ownGroup) =>
    vectors.map((vector) => {
      let maxOtherCosine = -1;
      sums.forEach((sum, group) => {
        if (group === ownGroup) return;
        const total = dot(vector, sum);
        betweenSum += total;
        maxOtherCosine = Math.max(maxOtherCosine, total / groups[group].length);
      });
      betweenCount += vectorCount - vectors.length;
      if (vectors.length === 1) return 0;
      const centrality = dot(vector, sums[ownGroup]) - 1;
      withinSum += centrality;
      withinCount += vectors.length - 1;
      const [a, b] = [1 - centrality / (vectors.length - 1), 1 - maxOtherCosine];
      silhouetteSum += (b - a) / Math.max(a, b, Number.EPSILON);
      return centrality;
    }),
  );
  return {
    centralities,
    within: withinCount > 0 ? clampCosine(withinSum / withinCount) : undefined,
    between: betweenCount > 0 ? clampCosine(betweenSum / betweenCount) : undefined,
    silhouette: groups.length > 1 ? silhouetteSum / vectorCount : undefined,
  };
}
