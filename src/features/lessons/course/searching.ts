import { createStateValues } from "../../../state/state-field.ts";
import { searchState } from "../../search/definition.ts";
import { createComparisonChoices, createRangeChoices, type Lesson, type Scene } from "./lesson.ts";
import {
  MIN_DOCUMENT_FREQUENCY,
  createTermSearchScene,
  titlesScene,
  createCompareScene,
  createMatrixScene,
  createMapScene,
} from "./scenes.ts";

const K_SLIDER = "k, the dimensions kept";
const QUERY = "human computer";

const INSURANCE = "Every family deserves affordable health insurance.";
const CARE = "Doctors and hospitals must lower the cost of medical care.";

function createSearchScene(example: Scene["example"], query: string): Scene {
  const state = createStateValues(searchState, { query });
  return { example, view: "search", ...state, highlights: ["By LSA"] };
}

export const searchingLesson: Lesson = {
  id: "searching",
  title: "Searching by meaning",
  summary:
    "Find documents that share no word with the query, first among nine and then among thousands.",
  minutes: 8,
  steps: [
    {
      title: "A title that keywords miss",
      scene: titlesScene,
      measures: {
        hits: ["keywordHits", QUERY],
        cosine: ["cosine", QUERY, "@c3"],
        rank: ["rank", QUERY, "c3"],
      },
      text: "You search for “human computer”. Matching keywords finds {hits title}. It misses [@c3], which is on the subject but has neither word.",
      question: {
        text: "With {k dimension}, where does LSA rank [@c3]?",
        choices: {
          "First or second": ({ rank }) => rank <= 2,
          "Third to fifth": ({ rank }) => rank >= 3 && rank <= 5,
          Lower: ({ rank }) => rank >= 6,
        },
        reveal: { ...createSearchScene("nine-titles", QUERY), highlights: ["By LSA", K_SLIDER] },
        explanation: ({ k, cosine }) =>
          k === 1
            ? "With one dimension all the titles tie, at a cosine of {cosine}. It takes two to tell subjects apart."
            : "It is number {rank}, with a _cosine_ of {cosine}. " +
              (cosine >= 0.2
                ? "LSA compares directions in the space, and never asks whether a word is shared."
                : "With so many dimensions, LSA is little more than keyword matching."),
      },
      tryIt: "Raise *k* to its maximum, and compare the two lists.",
    },
    {
      title: "Folding in a query",
      scene: createMapScene(QUERY),
      measures: { near: ["cosine", QUERY, "@c3"], far: ["cosine", QUERY, "@m3"] },
      text: "The query was never in the matrix. It gets its vector by _folding in_: add the vectors of [human] and [computer], each with its weight. This works for any text. Searching is then ranking by angle: the cosine is {near} with [@c3], and {far} with [@m3].",
      tryIt: "Add “trees” to the text above the map, and watch its arrow turn.",
    },
    {
      title: "Why it matches",
      scene: createCompareScene("nine-titles", [QUERY, "@c3"], ["Contribution by word pair"]),
      measures: { cosine: ["cosine", QUERY, "@c3"] },
      text: "A text is the sum of its words, so a cosine is a sum too. Each cell pairs a word of the query with a word of [@c3], and the cells add up to {cosine}. In keyword matching, only pairs of identical words contribute. In LSA, every pair can.",
      tryIt: "Change text B to “@m4”. Which one word keeps it from being quite unrelated?",
    },
    {
      title: "Your turn: cosmonauts",
      scene: { ...createMatrixScene("counts", ["astronaut", "d3"]), example: "cosmonauts" },
      measures: { space: ["cosine", "astronaut", "@d3"], road: ["cosine", "astronaut", "@d6"] },
      text: "Here is another tiny collection. [@d3] says only [cosmonaut], and [@d6] only [truck]. Neither word co-occurs with [astronaut]. Follow the links from row to row.",
      question: {
        text: "With {k dimension}, which of the two is closer to “astronaut”?",
        choices: createComparisonChoices("space", "road", ["d3", "d6", "They tie"]),
        reveal: createSearchScene("cosmonauts", "astronaut"),
        explanation: ({ space, road }) =>
          "[@d3] gets {space}, and [@d6] {road}. " +
          (space > road && space > 0.2
            ? "[astronaut] and [cosmonaut] both occur with [moon], and that is enough."
            : "Both [astronaut] and [cosmonaut] occur with [moon], but the link shows best at *k* = 2."),
      },
    },
    {
      title: "Searching a real corpus",
      scene: createSearchScene("state-of-the-union", "teachers"),
      measures: {
        documents: ["size", "documents"],
        terms: ["size", "terms"],
        without: ["hitsWithoutKeyword", "teachers"],
      },
      text: ({ without }) =>
        "These are the US presidents’ yearly addresses: {documents} passages and {terms} terms, reduced to {k dimension} in just the same way. We searched for [teachers]. " +
        (without > 0
          ? "Of the ten best passages, {without} matched without containing that word: look for “no shared term”."
          : "At this *k*, the ten best passages all have the word. Later pages have some that do not."),
      tryIt: "Search for “sailors”, or for something that you care about.",
    },
    {
      title: "Nearest terms",
      scene: createTermSearchScene("doctors"),
      measures: { near: ["nearestTerms", "doctors", 3, MIN_DOCUMENT_FREQUENCY] },
      text: "Terms lie in the same space, so we can search for them too. Nearest to [doctors] are {near}. They come from counting alone. Notice that a neighbour need not be a synonym: it is a word that turns up in the same kind of passage.",
      tryIt: "Lower *k* to 5, then raise it slowly. When do the neighbours start to make sense?",
    },
    {
      title: "Is that cosine high?",
      scene: createCompareScene("state-of-the-union", [INSURANCE, CARE]),
      measures: {
        cosine: ["cosine", INSURANCE, CARE],
        mean: ["baseline", INSURANCE, CARE, "mean"],
        percentile: ["baseline", INSURANCE, CARE, "percentile"],
      },
      text: "These sentences share no term, and their cosine is {cosine}. To judge that, we need a _random baseline_: the cosines of unrelated texts.",
      question: {
        text: "What do two unrelated passages of this length get, on average?",
        choices: createRangeChoices("mean", [0.1, 0.3]),
        reveal: { highlights: ["Random baseline"] },
        explanation:
          "They get {mean}, and our pair’s {cosine} exceeds {percentile} of them. A cosine is not a percentage, so compare it with the baseline. You now know the whole method: count, weight, decompose, keep *k* dimensions, and compare by cosine.",
      },
    },
  ],
};
