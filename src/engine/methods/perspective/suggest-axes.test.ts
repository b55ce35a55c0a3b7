import { expect, test } from "vitest";
import { createRandom } from "../../random.ts";
import { buildSpace } from "../../space/build-space.ts";
import { buildWorkedExample } from "../../testing/worked-examples.ts";
import { metadataFields } from "../metadata-fields.ts";
import { getAxisName } from "./axis.ts";
import { suggestAxes } from "./suggest-axes.ts";

const TOPICS = ["ocean", "field", "court", "cloud"];

/** Each document repeats a few words of its topic. The `batch` field is random noise. */
function createTopicDocuments({ isLabelled }) {
  const random = createRandom(3);
  return Array.from({ length: 200 }, (_, index) => {
    const topic = TOPICS[index % 4];
    const words = Array.from({ length: 6 }, () =>
      `${topic}${Math.floor(random() * 12)} `.repeat(2),
    );
    const batch = Math.floor(random() * 3);
    return { text: words.join(""), metadata: { batch, ...(isLabelled && { topic }) } };
  });
}

test("the nine titles get a word of each subject, at any k", async () => {
  for (const k of [1, 2, 9]) {
    const { axes } = suggestAxes(await buildWorkedExample("nine-titles", { k }));
    expect(axes.map(getAxisName)).toEqual(["system", "graph"]);
  }
});

test("a field that divides the documents gives the axes", async () => {
  const { axes } = suggestAxes(await buildSpace(createTopicDocuments({ isLabelled: true })));
  expect(axes).toEqual(TOPICS.map((value) => ({ kind: "group", field: "topic", value })));
});

test("a field that explains nothing is skipped in favor of a word of each topic", async () => {
  const { axes } = suggestAxes(await buildSpace(createTopicDocuments({ isLabelled: false })));
  expect(axes.map((axis) => getAxisName(axis).replace(/\d+$/, "")).sort()).toEqual(
    TOPICS.toSorted(),
  );
});

test("fields list numbers in order and other values by count", async () => {
  const { documents } = await buildSpace([
    { text: "ash", metadata: { year: 1900, soil: "clay" } },
    { text: "elm", metadata: { year: 800, soil: "sand" } },
    { text: "oak", metadata: { soil: "sand" } },
  ]);
  const createValues = (...pairs) => pairs.map(([value, count]) => ({ value, documents: count }));
  expect(metadataFields(documents)).toEqual([
    { name: "year", isNumeric: true, values: createValues([800, 1], [1900, 1]) },
    { name: "soil", isNumeric: false, values: createValues(["sand", 2], ["clay", 1]) },
  ]);
});
