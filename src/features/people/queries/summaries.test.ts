import { expect, test } from "vitest";
import {
  buildPlantedPeopleSpace,
  createPlantedDocuments,
} from "../../../engine/methods/people/testing/planted.ts";
import { createRandom, toShuffled } from "../../../engine/random.ts";
import { buildSpace } from "../../../engine/space/build-space.ts";
import { getAssignment, getCommunities, getExperts, getNearestPeople } from "./index.ts";

const RUN_COUNT = 40;
const source = {
  table: "title,authors,abstract\nA,Law Writer1,law1 law2\nB,Zoe Kim,sea1",
  columns: {},
};

const runAssignment = async (space, people) =>
  (await getAssignment(space, { people, source, limits: {}, offset: 0, count: 1 })).assignment;

async function getPValues(space, people) {
  return {
    nearest: getNearestPeople(space, { people, person: "Law Writer1" }).pValue,
    experts: getExperts(space, { people, topic: "law1 law2 law3" }).pValue,
    communities: getCommunities(space, { people, maxVisible: 1 }).pValue,
    reviewers: (await runAssignment(space, people)).profilePValue,
  };
}

test("every summary finds the planted topics", async () => {
  const pValues = await getPValues(await buildPlantedPeopleSpace(), { field: "author" });
  for (const [name, pValue] of Object.entries(pValues)) expect(pValue, name).toBeLessThan(0.05);
});

test.each(["centre", "none"])(
  "with shuffled authors and the length correction %s, at most 10% of runs find an effect",
  async (lengthRemedy) => {
    const documents = createPlantedDocuments();
    const random = createRandom(3);
    for (let run = 0; run < RUN_COUNT; run++) {
      toShuffled(documents, random).forEach(({ metadata }, index) => {
        documents[index].metadata[`run${run}`] = metadata.author;
      });
    }
    const space = await buildSpace(documents, { weighting: "raw", dimensions: 10 });
    const counts = { nearest: 0, experts: 0, communities: 0, reviewers: 0 };
    for (let run = 0; run < RUN_COUNT; run++) {
      const pValues = await getPValues(space, { field: `run${run}`, lengthRemedy });
      for (const name in counts) if (pValues[name] < 0.05) counts[name]++;
    }
    for (const name in counts) expect(counts[name], name).toBeLessThanOrEqual(RUN_COUNT / 10);
  },
);

test("the self-review claim covers only papers whose authors were all resolved", async () => {
  expect(await runAssignment(await buildPlantedPeopleSpace(), {})).toMatchObject({
    counts: { assigned: 2, resolved: 1 },
    unresolved: [{ id: "B", authors: ["Zoe Kim"] }],
  });
});

test("the passages of one source do not count as independent evidence", async () => {
  // Each of 12 people has two sources of 10 passages, and every source has a topic of its own.
  const random = createRandom(5);
  const getWord = (topic) => `${topic}word${Math.floor(8 * random())}`;
  const documents = Array.from({ length: 240 }, (_, index) => {
    const sourceIndex = Math.floor(index / 10);
    const topic = `topic${sourceIndex}`;
    return {
      text: Array.from({ length: 20 }, () => getWord(random() < 0.5 ? topic : "common")).join(" "),
      source: topic,
      metadata: { author: `Writer ${sourceIndex % 12}` },
    };
  });
  const space = await buildSpace(documents, { dimensions: 30, k: 30 });
  expect(getExperts(space, { people: {}, topic: "topic3word1" }).pValue).toBeGreaterThan(0.05);
  expect(getCommunities(space, { people: {}, count: 3, maxVisible: 1 }).pValue).toBeGreaterThan(
    0.05,
  );
});
