import { createRandom } from "../../random.ts";
import { buildSpace } from "../../space/build-space.ts";
import type { Space } from "../../space/space.ts";

export const TOPICS = ["sea", "farm", "law", "art", "war"];

/** Document d draws 12 words of topic d mod 5, such as "abqsea", and 3 words that all topics share. */
export function buildPlantedSpace(documents: number, k = 12) {
  const random = createRandom(7);
  const drawLetter = (letterCount: number) =>
    String.fromCharCode(97 + Math.floor(random() * letterCount));
  const drawWords = (stem: string, length: number) =>
    Array.from({ length }, () => `${drawLetter(5)}${drawLetter(5)}q${stem}`).join(" ");
  const texts = Array.from(
    { length: documents },
    (_, document) => `${drawWords(TOPICS[document % TOPICS.length], 12)} ${drawWords("any", 3)}`,
  );
  return buildSpace(texts, { dimensions: k, k });
}

/** Returns the rows other than `row`, nearest first. */
function sortByDistance(rows: number, row: number, getDistance: (other: number) => number) {
  const distances = Array.from({ length: rows }, (_, other) => getDistance(other));
  return [...distances.keys()]
    .filter((other) => other !== row && !Number.isNaN(distances[other]))
    .sort((a, b) => distances[a] - distances[b]);
}

export function findNearestByCosine(space: Space, row: number, limit: number) {
  const cosines = space.documentTable.getCosines(space.vector(space.getDocumentTermCounts(row))!);
  return sortByDistance(cosines.length, row, (other) => -cosines[other]).slice(0, limit);
}

export function findNearestInLayout(positions: Float32Array, row: number, limit: number) {
  const [x, y] = positions.subarray(2 * row);
  return sortByDistance(positions.length / 2, row, (other) =>
    Math.hypot(positions[2 * other] - x, positions[2 * other + 1] - y),
  ).slice(0, limit);
}
