import { createStateValues } from "../../../state/state-field.ts";
import { formatPercent } from "../../../ui/format.ts";
import { lengthEffectState } from "../../length-effect/definition.ts";
import { createRangeChoices, type Lesson, type Scene } from "./lesson.ts";
import { createMatrixScene } from "./scenes.ts";

const THRESHOLD = 0.3;

const firstDimensionScene: Scene = {
  example: "state-of-the-union",
  view: "first-dimension",
  highlights: ["Loadings on each dimension"],
};

/** The Length effect view, with the cell for two texts of `wordCount` words selected. */
function createLengthScene(wordCount: number, highlights: Scene["highlights"]): Scene {
  const values = { a: wordCount, b: wordCount, threshold: THRESHOLD };
  const state = createStateValues(lengthEffectState, values);
  return { example: "state-of-the-union", view: "length-effect", ...state, highlights };
}

export const lengthLesson: Lesson = {
  id: "length",
  title: "The first dimension and the length effect",
  summary: "Why long texts look alike whatever they say, and how to judge a cosine all the same.",
  minutes: 10,
  steps: [
    {
      title: "One dimension is not like the others",
      scene: createMatrixScene("counts"),
      measures: {
        terms: ["size", "terms"],
        first: ["negativeTerms", 1],
        second: ["negativeTerms", 2],
      },
      text: "This lesson follows “Strengths, Limitations, and Extensions of LSA”, by Hu, Cai, Wiemer-Hastings, Graesser and McNamara, which the views cite as Hu et al. A _dimension_ usually contrasts some terms with others. On dimension 2 of this matrix, {second} of the {terms} terms have a negative _loading_.",
      question: {
        text: "How many terms have a negative loading on dimension 1?",
        choices: {
          None: ({ first }) => first === 0,
          "A few": ({ first, terms }) => first > 0 && first < terms / 2,
          "Half or more": ({ first, terms }) => first >= terms / 2,
        },
        reveal: { ...firstDimensionScene, example: "nine-titles" },
        explanation:
          "Each dot is a term, and {first} of the {terms} lie below zero on dimension 1. Every other dimension has dots on both sides. So on dimension 1, words can only add up. They never cancel.",
      },
    },
    {
      title: "Why it has one sign",
      scene: { ...firstDimensionScene, example: "nine-titles", highlights: ["Power iteration"] },
      text: "This is no accident. Give every term the value 1. Multiply the values by the matrix to reach the documents, then by the matrix again to return to the terms, and repeat. This power iteration converges to dimension 1, as the bars show. No cell is negative, so no negative value can ever arise. This is the Perron–Frobenius theorem.",
    },
    {
      title: "What it measures",
      scene: firstDimensionScene,
      measures: {
        terms: ["size", "terms"],
        negative: ["negativeTerms", 1],
        r: ["frequencyCorrelation"],
      },
      text: "It is the same in the US presidents’ addresses: {negative} of {terms} terms have a negative loading on dimension 1. So it cannot contrast one subject with another. Might it measure how common a term is?",
      question: {
        text: "How strong is the _correlation_ between a term’s frequency and its loading on dimension 1?",
        choices: createRangeChoices("r", [0.3, 0.7]),
        reveal: { highlights: ["Term frequency", "Document length"] },
        explanation:
          "It is {r}. The strongest dimension is mostly about how common a word is. Every word pushes a text a little way along it, so a longer text goes further.",
      },
    },
    {
      title: "Two random texts",
      scene: createLengthScene(16, [/unrelated pairs of 16 /]),
      measures: { short: ["unrelatedMean", 16], long: ["unrelatedMean", 512] },
      text: "Make two texts by sampling words at random from the addresses, in proportion to their frequency. They mean nothing, and have nothing to do with each other. At 16 words each, their _cosine_ averages {short}.",
      question: {
        text: "What does it average at 512 words each?",
        choices: createRangeChoices("long", [0.1, 0.4]),
        reveal: createLengthScene(512, ["Mean cosine by length"]),
        explanation: ({ short, long }) =>
          "It averages {long}. " +
          (long > short
            ? "As a text grows, what is special to its words cancels out, and what they all share adds up. So every long text drifts towards the same direction. This is the _length effect_."
            : "With one dimension all texts point the same way, whatever their length. Raise *k* to see the _length effect_."),
      },
      tryIt: "Select cells along the diagonal, from the top left down.",
    },
    {
      title: "A pass mark for essays",
      scene: createLengthScene(16, [/unrelated pairs of 16 /]),
      measures: {
        short: ["unrelatedAbove", 16, THRESHOLD],
        long: ["unrelatedAbove", 256, THRESHOLD],
      },
      text: `Suppose that an essay passes if its cosine with a model answer is over ${THRESHOLD}. When both have 16 words, random nonsense passes {short} of the time, as the figure shows.`,
      question: {
        text: "How often does nonsense pass when both have 256 words?",
        choices: createRangeChoices("long", [0.1, 0.9], formatPercent),
        reveal: createLengthScene(256, [/unrelated pairs of 256 /]),
        explanation: ({ short, long }) =>
          "It passes {long} of the time. " +
          (long > short
            ? "With one fixed pass mark, a student gains just by writing more."
            : "With so few dimensions, nonsense passes at any length."),
      },
      tryIt: "Drag the line until nonsense fails. Would a good short answer reach that mark?",
    },
    {
      title: "Compare with a random baseline",
      scene: createLengthScene(256, ["Fixed and standardised thresholds"]),
      measures: { short: ["unrelatedQuantile", 16, 0.95], long: ["unrelatedQuantile", 256, 0.95] },
      text: "The fair question is whether a cosine exceeds the _random baseline_, the cosines of unrelated texts of the same lengths. Their 95th _percentile_ is {short} at 16 words, and {long} at 256. A _z-score|z_ makes this comparison by counting standard deviations above the baseline’s mean. Its threshold is the dashed line.",
      tryIt: "Move **Fixed threshold**. Can a horizontal line follow the top of the band?",
    },
    {
      title: "Length correction",
      scene: createLengthScene(512, ["Mean cosine by length"]),
      measures: {
        plain: ["at", { lengthRemedy: "none" }, ["unrelatedMean", 512]],
        dropped: ["at", { lengthRemedy: "drop-first" }, ["unrelatedMean", 512]],
      },
      text: "Random texts of 512 words have a mean cosine of {plain}. We could simply leave dimension 1 out, and compare texts on the others.",
      question: {
        text: "What does it average without dimension 1?",
        choices: createRangeChoices("dropped", [0.1, 0.4]),
        reveal: { settings: { lengthRemedy: "drop-first" } },
        explanation: ({ dropped }) =>
          "It averages {dropped}, where it was {plain}. " +
          (dropped < 0.1
            ? "Here dimension 1 carries nearly all that words share. "
            : "Here the other dimensions carry some of what words share. ") +
          "The cause is the mean word vector, and _centring|length correction_ subtracts just that. Real texts are not random words, though, so still compare them with real unrelated passages.",
      },
      tryIt: "Choose **Real passages** above the figures. Is the effect gone for them too?",
    },
  ],
};
