import { expect, test } from "vitest";
import { riverEssay } from "../../../examples/river-essay.ts";
import { runCoherenceTrials } from "../../testing/coherence-trials.ts";
import { bloodEssay, footballParagraph, interestRateEssay } from "../../testing/essays.ts";
import { getExampleSpace } from "../../testing/large-examples.ts";
import { coherence } from "./coherence.ts";

const space = await getExampleSpace("general-english");
const analyzeParagraphs = (paragraphs) => coherence(space, paragraphs.join("\n\n"));
const getBreaks = ({ joints }) => joints.filter(({ isWeak }) => isWeak).map(({ to }) => to);

test.each([3, 4, 5, 6])(
  "an off-topic paragraph is found at each index among %i paragraphs",
  async (count) => {
    for (let index = 0; index <= count; index++) {
      const essay = interestRateEssay.slice(0, count).toSpliced(index, 0, footballParagraph);
      const { topic, paragraphs } = await analyzeParagraphs(essay);
      expect(topic.offTopic).toEqual([index]);
      expect(getBreaks(paragraphs)).toEqual(
        [index, index + 1].filter((to) => to > 0 && to <= count),
      );
    }
  },
);

test.each([4, 5, 6])("a coherent essay of %i paragraphs has no mark", async (count) => {
  const { topic, sentences, paragraphs } = await analyzeParagraphs(
    interestRateEssay.slice(0, count),
  );
  expect([...getBreaks(sentences), ...getBreaks(paragraphs)]).toEqual([]);
  expect(topic.verdict).toBe("on topic");
});

test("the example's paragraph on the violin is its only mark", async () => {
  expect(await coherence(space, riverEssay)).toMatchObject({
    topic: { offTopic: [2] },
    topicShifts: [],
  });
});

test("headings and a short closing line are not scored", async () => {
  const result = await analyzeParagraphs([
    "Zebra Crossings",
    ...interestRateEssay,
    "Thank you, dear reader.",
  ]);
  expect(result.headings).toEqual([{ text: "Zebra Crossings", paragraphIndex: 0 }]);
  expect(result.topic.fits.at(-1)).toBeUndefined();
  expect(result.topic.verdict).toBe("on topic");
});

test("unrelated paragraphs have no common topic, and none is singled out", async () => {
  const { topic } = await analyzeParagraphs([
    interestRateEssay[1],
    footballParagraph,
    bloodEssay[1],
  ]);
  expect(topic).toMatchObject({ verdict: "no common topic", offTopic: [] });
});

test("the quick form of the calibration meets its bounds", async () => {
  const sections = [
    { subject: "economics", paragraphs: interestRateEssay },
    { subject: "physiology", paragraphs: bloodEssay },
  ];
  const rates = await runCoherenceTrials(space, sections, { trialCount: 40, seed: 1 });
  expect(rates.strayFound).toBeGreaterThanOrEqual(0.9);
  expect(rates.untouchedMarked).toBeLessThanOrEqual(0.1);
  expect(rates.shiftFound).toBeGreaterThanOrEqual(0.3);
  expect(rates.shuffledSignificant).toBeLessThanOrEqual(0.1);
});
