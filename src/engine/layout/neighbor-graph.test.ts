import { expect, test } from "vitest";
import { getDirections, QUANTIZED_NORM } from "./directions.ts";
import { getCellLevels } from "./k-means.ts";
import { buildNeighborGraph } from "./neighbor-graph.ts";
import { finish } from "./steps.ts";
import { computeAffinities } from "./t-sne.ts";
import { buildPlantedSpace, findNearestByCosine } from "./testing/planted.ts";

async function buildGraph(documents: number, k: number) {
  const space = await buildPlantedSpace(documents, k);
  const directions = finish(getDirections(space, "documents"));
  expect(directions.count).toBe(documents);
  const cells = finish(getCellLevels(space, "documents")).at(-1)!;
  return { space, graph: finish(buildNeighborGraph(directions, cells, 10)) };
}

test.each([7, 8, 21])("a small table at k = %i gives the true nearest cosines", async (k) => {
  const { space, graph } = await buildGraph(53, k);
  for (let row = 0; row < 53; row++) {
    const cosines = space.documentTable.getCosines(space.vector(space.getDocumentTermCounts(row))!);
    findNearestByCosine(space, row, 10).forEach((other, rank) => {
      const offset = 10 * row + rank;
      expect(1 - graph.distances[offset] / (2 * QUANTIZED_NORM ** 2)).toBeCloseTo(
        cosines[other],
        3,
      );
      expect(cosines[graph.indices[offset]]).toBeCloseTo(cosines[other], 3);
    });
  }
});

test("searching only the nearest cells of a larger table finds nearly all neighbors", async () => {
  const { space, graph } = await buildGraph(4000, 20);
  let foundCount = 0;
  for (let row = 0; row < 4000; row += 133) {
    const listed = graph.indices.subarray(10 * row, 10 * row + 10);
    foundCount += findNearestByCosine(space, row, 10).filter((other) =>
      listed.includes(other),
    ).length;
  }
  expect(foundCount / 310).toBeGreaterThan(0.97);
});

test("each point's affinities sum to 1 and have the requested perplexity", async () => {
  const { weights } = finish(computeAffinities((await buildGraph(53, 12)).graph, 4));
  for (let start = 0; start < weights.length; start += 10) {
    const pointWeights = [...weights.subarray(start, start + 10)].filter((p) => p > 0);
    expect(pointWeights.reduce((sum, p) => sum + p)).toBeCloseTo(1, 5);
    expect(2 ** pointWeights.reduce((bits, p) => bits - p * Math.log2(p), 0)).toBeCloseTo(4, 1);
  }
});
