import { expect, test } from "vitest";
import { buildWorkedExample, closeTo } from "../../testing/worked-examples.ts";
import { computeAccuracy } from "./accuracy.ts";
import { accuracyAcrossK, synonymTest } from "./synonym-test.ts";

const questions = [
  { word: "human", choices: ["trees", "user", "minors", "graph"], key: 1 },
  { word: "trees", choices: ["graph", "system"], key: 0 },
  { word: "human", choices: ["zebra", "user", "the"], key: 1 },
  { word: "human", choices: ["graph", "user"] },
];

test("LSA pairs human with user, where PMI can only guess", async () => {
  const result = await synonymTest(await buildWorkedExample("nine-titles"), { questions });
  const [first] = result.questions;
  expect(first.evidence[1].cosine).toBeCloseTo(0.8179, 4);
  expect(first.picks).toEqual({ lsa: [1], pmi: [0, 1, 2, 3], near: [0, 1, 2, 3] });
  expect(result.accuracy.lsa).toMatchObject({ questions: 2, credit: 2, chance: 0.375 });
  expect(result.accuracy.pmi).toMatchObject({ questions: 2, credit: 1.25, share: 0.625 });
});

test("a question with an unknown word is excluded, and one without a key is only answered", async () => {
  const result = await synonymTest(await buildWorkedExample("nine-titles"), { questions });
  expect(result.questions[2].unknown).toEqual([
    { word: "zebra", reason: "not in the corpus" },
    { word: "the", reason: "stop word" },
  ]);
  expect(result.questions[2].picks).toEqual({});
  expect(result.questions[3].picks.lsa).toEqual([1]);
});

test("accuracy across k is that of the test at each k, and chance at k = 1", async () => {
  const space = await buildWorkedExample("nine-titles");
  const curve = await accuracyAcrossK(space, { questions });
  expect(curve).toHaveLength(9);
  expect(curve[0]).toBe(0.375);
  for (const [x, accuracyAtK] of curve.entries()) {
    const { accuracy } = await synonymTest(space.with({ k: x + 1 }), { questions });
    expect(accuracyAtK).toBe(accuracy.lsa.share);
  }
});

test("a key outside the choices is rejected", async () => {
  const invalidQuestions = [{ word: "human", choices: ["user", "trees"], key: 2 }];
  await expect(
    synonymTest(await buildWorkedExample("nine-titles"), { questions: invalidQuestions }),
  ).rejects.toThrow("The key of “human”");
});

test.each([
  [52, 80, [0.5408, 0.74545]],
  [0, 5, [0, 0.43448]],
  [3, 3, [0.4385, 1]],
])(
  "the interval for %i of %i is SciPy's Wilson interval",
  (correctCount, questionCount, interval) => {
    const items = Array.from({ length: questionCount }, (_, index) => ({
      choices: ["a", "b"],
      key: index < correctCount ? 0 : 1,
    }));
    expect(computeAccuracy(items, () => [0]).interval).toEqual(closeTo(interval));
  },
);
