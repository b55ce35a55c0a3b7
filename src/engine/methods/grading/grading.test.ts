import { expect, test } from "vitest";
import { createRandom } from "../../random.ts";
import { buildSpace } from "../../space/build-space.ts";
import { buildWorkedExample, closeTo } from "../../testing/worked-examples.ts";
import { extractKeywords, gradeAnswers, shuffleWords } from "./grading.ts";

/** The word vectors are orthonormal, so every cosine follows from the counts. */
const space = await buildSpace(
  ["ant", "bee", "cat", "dog"].map((drawWord) => ({ id: drawWord, text: drawWord })),
  { weighting: "raw", k: 4 },
);
const model = "Ant bee. Cat.";
const answers = [
  { text: "ant bee cat", grade: 10 },
  { text: "the ant and the bee", grade: 6 },
  { text: "ant dog", grade: 3 },
  { text: "dog", grade: 0 },
  { text: "a cat and a dog cat", grade: 5 },
  { text: "bee cat" },
  { text: "no idea", grade: 0 },
];

test("predictions and errors are those of scikit-learn's leave-one-out", async () => {
  const { scores, agreement, compared } = await gradeAnswers(space, {
    model,
    answers,
    neighbours: 2,
  });
  const predicted = (method) => scores.slice(0, 6).map((score) => score.predicted[method]);
  expect(compared).toEqual([0, 1, 2, 3, 4]);
  expect(predicted("model")).toEqual(closeTo([6.0, 7.90171, 3.65119, 3.0, 4.37905, 7.2922]));
  expect(agreement.model.error).toBeCloseTo(2.03477, 4);
  expect(predicted("nearest")).toEqual(
    closeTo([5.61257, 7.34143, 2.48528, 3.77485, 5.35898, 7.81754]),
  );
  expect(agreement.nearest.error).toBeCloseTo(2.07548, 4);
  expect(predicted("words")).toEqual(closeTo([3.0, 6.21429, 3.91525, 6.0, 9.85714, 3.62791]));
  expect(agreement.words.error).toBeCloseTo(3.79734, 4);
  // From Python's statistics.correlation, on the cosines, the centered predictions and the word counts.
  const methods = Object.values(agreement);
  expect(methods.map(({ pearson }) => pearson)).toEqual(closeTo([0.96983, 0.80819, 0.46904]));
  expect(methods.map(({ spearman }) => spearman)).toEqual(closeTo([1.0, 0.8, 0.6]));
  expect(agreement.model.baselineError).toBeCloseTo(3.3);
  expect(scores[6]).toMatchObject({ cosine: undefined, nearest: [] });
});

test("an answer's own grade does not affect any of its predictions", async () => {
  const before = (await gradeAnswers(space, { model, answers })).scores;
  for (const index of [0, 1, 2, 3, 4]) {
    for (const grade of [-100, 100]) {
      const changed = answers.with(index, { ...answers[index], grade });
      const { predicted } = (await gradeAnswers(space, { model, answers: changed })).scores[index];
      expect(Object.values(predicted)).toEqual(closeTo(Object.values(before[index].predicted)));
    }
  }
});

test("the order of the answers does not matter, even among ties", async () => {
  const tied = [1, 2, 6, 9].map((grade) => ({ text: "ant", grade }));
  const getNearestPredictions = async (rows) =>
    (await gradeAnswers(space, { answers: rows, neighbours: 1 })).scores.map(
      ({ predicted }) => predicted.nearest,
    );
  expect(await getNearestPredictions(tied)).toEqual(closeTo([17 / 3, 16 / 3, 4, 3]));
  expect(await getNearestPredictions(tied.toReversed())).toEqual(closeTo([3, 4, 16 / 3, 17 / 3]));
});

test("each part is matched with the sentence with the highest cosine", async () => {
  const { parts, scores } = await gradeAnswers(space, {
    model,
    answers: [{ text: "Dog cat. Bee ant." }],
  });
  expect(parts).toEqual(["Ant bee.", "Cat."]);
  expect(scores[0].parts).toEqual([
    { text: "Bee ant.", cosine: expect.closeTo(1) },
    { text: "Dog cat.", cosine: expect.closeTo(Math.SQRT1_2) },
  ]);
});

test("shuffled words and bare keywords score as the answer does", async () => {
  const { scores, score } = await gradeAnswers(space, { model, answers });
  const { text } = answers[4];
  expect(extractKeywords(space, text)).toBe("cat cat dog");
  const shuffled = shuffleWords(space, text, 1);
  expect(shuffled).not.toBe(text);
  expect(shuffled.split(" ").sort()).toEqual(text.split(" ").sort());
  for (const { cosine, predicted } of [score(shuffled, 4), score("cat cat dog", 4)]) {
    const { model: fromModel, nearest } = scores[4].predicted;
    expect([cosine, predicted.model, predicted.nearest]).toEqual(
      closeTo([2 / Math.sqrt(15), fromModel!, nearest!]),
    );
  }
});

test("too few grades give no agreement, and equal ones no correlation", async () => {
  expect((await gradeAnswers(space, { model, answers: answers.slice(0, 3) })).agreement).toEqual(
    {},
  );
  const equal = answers.map(({ text }) => ({ text, grade: 5 }));
  const { agreement } = await gradeAnswers(space, { model, answers: equal });
  expect(agreement.model).toMatchObject({
    pearson: undefined,
    spearman: undefined,
    error: 0,
    isBetterThanMean: false,
  });
});

test("after any edits, the results are those of an uncached run", async () => {
  const random = createRandom(7);
  const edited = await buildWorkedExample("nine-titles", { k: 5 });
  const drawWord = () => edited.terms[Math.floor(random() * edited.terms.length)];
  const answer = () => ({
    text: `${drawWord()} ${drawWord()} ${drawWord()}`,
    grade: random() < 0.8 ? random() : undefined,
  });
  let rows = Array.from({ length: 12 }, answer);
  for (let edit = 0; edit < 10; edit++) {
    rows = rows.toSpliced(Math.floor(random() * 10), edit % 3, answer());
    const options = { model: "human system", answers: rows };
    const fresh = await gradeAnswers(await buildWorkedExample("nine-titles", { k: 5 }), options);
    expect((await gradeAnswers(edited, options)).scores).toEqual(fresh.scores);
  }
});

test("grades that are uncorrelated with the cosine and the word count give r = 0", async () => {
  // Every text has every grade once.
  const rows = answers
    .slice(0, 5)
    .flatMap(({ text }) => [0, 3, 7, 10].map((grade) => ({ text, grade })));
  const { agreement } = await gradeAnswers(space, { model, answers: rows });
  for (const { pearson, spearman, isBetterThanMean } of [agreement.model, agreement.words]) {
    expect([pearson, spearman]).toEqual(closeTo([0, 0]));
    expect(isBetterThanMean).toBe(false);
  }
});
