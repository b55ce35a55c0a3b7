import { expect, test, vi } from "vitest";
import { createRandom } from "../../../engine/random.ts";
import { buildSpace } from "../../../engine/space/build-space.ts";
import { finish, neighbourLayout } from "../../../index.ts";
import { getModelId } from "../../../runtime/shared/points.ts";
import { getDimensionsPage } from "../../dimensions/queries/index.ts";
import {
  findNearest,
  findNeighbors,
  getMetadataColumns,
  projectQuery,
  projectQueryOnAxes,
  summarizeSubset,
} from "./index.ts";
import { KeyedPayload } from "./keyed-payload.ts";
import { streamLayout } from "./layout.ts";

const random = createRandom(1);
const drawWord = (prefix) => prefix + Math.floor(40 * random());
const documents = Array.from({ length: 300 }, (_, index) => {
  const topic = "pqr"[index % 3];
  return {
    id: `doc ${index}`,
    text: Array.from({ length: 20 }, () => drawWord(random() < 0.5 ? "common" : topic)).join(" "),
    metadata: {
      title: `title ${index % 290}`,
      serial: index % 290,
      year: 1950 + Math.floor(60 * random()),
      topic,
    },
  };
});
const space = await buildSpace(documents, { dimensions: 60, k: 13 });

test("@id stands for the document wherever the Map takes a text", () => {
  const [query, { text }] = ["@doc 7", documents[7]];
  expect(findNearest(space, { query }).documents.slice(0, 9)).toEqual(
    findNearest(space, { query: text }).documents.slice(1),
  );
  expect(projectQuery(space, { query, targets: [] })!.at).toEqual(
    projectQuery(space, { query: text, targets: [] })!.at,
  );
  const axes = [{ kind: "document", id: "doc 7" }];
  expect(projectQueryOnAxes(space, { axes, query })!.position[0]).toBeCloseTo(1, 5);
  expect(findNeighbors(space, { subject: query, kind: "document" })!.row).toBe(7);
});

test("an unknown @id is reported, and not read as words", () => {
  expect(findNearest(space, { query: "@p1" })).toMatchObject({
    missingId: "p1",
    documents: [],
    terms: [],
  });
  expect(projectQuery(space, { query: "@p1", targets: [] })).toBeUndefined();
  expect(findNeighbors(space, { subject: "@p1", kind: "document" })).toBeUndefined();
});

test("the default color is neither a nearly unique field nor noise", async () => {
  expect((await getMetadataColumns(space, { requested: [] })).suggested).toBe("topic");
});

function listDistinctiveWords(isSelected) {
  const mask = Uint8Array.from(documents, (document) => Number(isSelected(document)));
  const subset = new KeyedPayload({ modelId: getModelId(space), kind: "document", mask });
  return summarizeSubset(space, { subset, offset: 0, count: 4 }).words.map(({ term }) => term[0]);
}

test("a topic has distinctive words, and random subsets have none", () => {
  expect(listDistinctiveWords(({ metadata }) => metadata.topic === "q").join("")).toBe(
    "q".repeat(12),
  );
  const runs = Array.from({ length: 50 }, () => listDistinctiveWords(() => random() < 0.2));
  expect(runs.filter((words) => words.length > 0).length).toBeLessThanOrEqual(5);
});

test("Dimensions opens on an associated field, and headlines no dimension for noise", async () => {
  const request = { order: "number", offset: 0, count: 6 };
  expect((await getDimensionsPage(space, request)).covariate!.name).toBe("topic");
  const { covariate, selected } = await getDimensionsPage(space, { ...request, covariate: "year" });
  expect([selected.dimension, covariate!.associatedDimensions]).toEqual([1, []]);
});

test("a cancelled layout resumes from its progress, and ends as an uninterrupted one", async () => {
  const request = { kind: "document", seed: 1 } as const;
  const controller = new AbortController();
  const stream = streamLayout(space, request, controller.signal);
  // Each reading of the clock advances it, so that every step sends an update.
  let time = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (time += 1000));
  while ((await stream.next()).value.fraction < 0.5);
  clock.mockRestore();
  controller.abort();
  await expect(stream.next()).rejects.toThrow("aborted");

  const { signal } = new AbortController();
  const resumed = await Array.fromAsync(streamLayout(space, request, signal));
  expect(resumed[0].fraction).toBeGreaterThanOrEqual(0.5);
  const { positions } = finish(neighbourLayout(space, { of: "documents", seed: 1 }));
  expect(resumed.at(-1).points.sets[0].x).toEqual(positions.filter((_, index) => index % 2 === 0));
});
