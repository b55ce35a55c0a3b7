import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createTopicCorpus } from "../../../../e2e/support/corpora.ts";
import { buildSpace } from "../../space/build-space.ts";
import { buildWorkedExample } from "../../testing/worked-examples.ts";
import { tutorFeedback } from "./tutor-feedback.ts";

const titles = await buildWorkedExample("nine-titles", { k: 6 });
const getVerdicts = (feedback) => feedback.map((entry) => entry?.verdict);

test("a repeated turn is never praised as new", async () => {
  const words = fc.array(fc.constantFrom(...titles.terms), { minLength: 1, maxLength: 5 });
  const property = fc.property(
    fc.integer({ min: 1, max: 9 }),
    words,
    fc.array(words, { minLength: 1, maxLength: 8 }),
    fc.nat(),
    (k, expectation, turns, turnIndex) => {
      const repeated = turns[turnIndex % turns.length].toReversed();
      const texts = [...turns, repeated].map((entry) => entry.join(" "));
      const last = tutorFeedback(titles.with({ k }), [expectation.join(" ")], texts).at(-1);
      expect(last.verdict).toMatch(/Old$/);
      expect(last.novelty).toBe(0);
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 300 });
});

test("each cell of Table 2 is reached, and a turn without a vector has none", () => {
  const turns = ["response time", "graph minors", "time response", "graph minors", "zebra"];
  expect(getVerdicts(tutorFeedback(titles, ["user response time"], turns))).toEqual([
    "relevantNew",
    "irrelevantNew",
    "relevantOld",
    "irrelevantOld",
    undefined,
  ]);
});

test("only an old, irrelevant idea that comes back again flags a misconception", () => {
  const turns = ["graph minors", "human eps", "graph minors", "human eps", "minors graph"];
  const feedback = tutorFeedback(titles, ["response time"], turns);
  expect(getVerdicts(feedback).slice(2)).toEqual(Array(3).fill("irrelevantOld"));
  expect(feedback.map((entry) => entry.isMisconception)).toEqual([
    false,
    false,
    false,
    false,
    true,
  ]);
});

test("a turn is relevant if it is so to any expectation", () => {
  const [feedback] = tutorFeedback(titles, ["zebra", "response time", "graph minors"], ["minors"]);
  expect(feedback).toMatchObject({ verdict: "relevantNew", expectation: 2 });
});

test("with a baseline, about one unrelated turn in twenty passes as relevant", async () => {
  const records = createTopicCorpus({ documents: 1200 });
  const space = await buildSpace(records, { k: 40 });
  const getFirstWords = ({ text }) =>
    text
      .split(" ")
      .filter((word) => word !== "the")
      .slice(0, 4)
      .join(" ");
  // The eight records after each have every topic equally often, as baseline pairs do.
  const feedback = Array.from({ length: 100 }, (_, index) => {
    const [expectation, ...turns] = records.slice(9 * index, 9 * index + 9).map(getFirstWords);
    return tutorFeedback(space, [expectation], turns);
  }).flat();
  const fraction =
    getVerdicts(feedback).filter((entry) => entry.startsWith("relevant")).length / 800;
  expect(feedback[0].chance.sampler).toBe("passages");
  expect(Math.abs(fraction - 0.05)).toBeLessThan(0.025);
});

/** The word vectors are orthonormal, so coverage follows from the counts. */
const orthogonalSpace = await buildSpace(
  ["ant", "bee", "cat", "dog", "eel", "fox"].map((word) => ({ id: word, text: word })),
  { weighting: "raw", k: 6 },
);

test("a turn that repeats the last and adds the missing part is new", () => {
  const turns = ["ant bee cat dog", "ant bee cat dog eel"];
  const [, feedback] = tutorFeedback(orthogonalSpace, ["ant bee cat dog eel"], turns);
  expect(feedback.verdict).toBe("relevantNew");
  expect(feedback.coverageIncrease).toBeCloseTo(1 - Math.sqrt(4 / 5));
});

test("the missing part is relevant although the repeated text is off topic", () => {
  const turns = ["bee cat dog eel fox", "bee cat dog eel fox ant"];
  expect(getVerdicts(tutorFeedback(orthogonalSpace, ["ant"], turns))).toEqual([
    "irrelevantNew",
    "relevantNew",
  ]);
});

test("new words that add no coverage are not praised", () => {
  const feedback = tutorFeedback(orthogonalSpace, ["ant bee"], ["ant bee", "ant bee fox"]);
  expect(getVerdicts(feedback)).toEqual(["relevantNew", "relevantOld"]);
});

test("the feedback is about the expectation whose coverage rises", () => {
  const [, feedback] = tutorFeedback(
    orthogonalSpace,
    ["ant bee cat", "dog"],
    ["ant bee cat", "ant bee cat dog"],
  );
  expect(feedback).toMatchObject({ verdict: "relevantNew", expectation: 1 });
});
