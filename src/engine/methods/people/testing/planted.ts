import { createRandom } from "../../../random.ts";
import { buildSpace } from "../../../space/build-space.ts";

/**
 * Creates documents by 12 people, 4 per topic, with 85% common words. Writer 0 of each topic has 20
 * times as many documents as the others. Names have the form "Sea Writer2".
 */
export function createPlantedDocuments() {
  const random = createRandom(7);
  const drawWord = (topic: string) =>
    random() < 0.85 ? `common${Math.floor(30 * random())}` : topic + Math.floor(10 * random());
  return ["Sea", "Farm", "Law"].flatMap((topic) =>
    [120, 6, 6, 6].flatMap((documents, number) =>
      Array.from({ length: documents }, (_, index) => ({
        id: `${topic}-${number}-${index}`,
        text: Array.from({ length: 40 }, () => drawWord(topic.toLowerCase())).join(" "),
        metadata: { author: `${topic} Writer${number}` },
      })),
    ),
  );
}

export function buildPlantedPeopleSpace() {
  return buildSpace(createPlantedDocuments(), { weighting: "raw", dimensions: 10 });
}

/** Builds a space with one document for each value of the field "author". */
export function buildAuthorSpace(cells: (string | number | undefined)[]) {
  return buildSpace(
    cells.map((author, index) => ({
      text: `word${index} word${index + 1} word${(3 * index) % 5}`,
      metadata: author === undefined ? undefined : { author },
    })),
  );
}
