import { createStateValues } from "../../../state/state-field.ts";
import { compareState } from "../../compare/definition.ts";
import { createComparisonChoices, createRangeChoices, type Lesson, type Scene } from "./lesson.ts";
import {
  MIN_DOCUMENT_FREQUENCY,
  createTermSearchScene,
  createCompareScene,
  MEASURES_FIGURE,
} from "./scenes.ts";

const TESTS = ["The user tests the system", "The system tests the user"] as const;
const TAXES = [
  "We will raise taxes on working families",
  "We will not raise taxes on working families",
] as const;
const NEVER = "We will never raise taxes on working families";
const SCHOOLS = ["Teachers help children to learn", "Good schools educate our students"] as const;

/** The Compare view, with text `a` compared with each of `others`. */
function createOneToManyScene(a: string, others: string[]): Scene {
  const state = createStateValues(compareState, { mode: "many", a, many: others.join("\n") });
  const highlights: Scene["highlights"] = ["Reference text", "The texts"];
  return { example: "state-of-the-union", view: "compare", ...state, highlights };
}

export const limitsLesson: Lesson = {
  id: "limits",
  title: "What LSA cannot do",
  summary: "Test LSA on word order, negation, antonyms and words with two meanings.",
  minutes: 8,
  steps: [
    {
      title: "Word order",
      scene: createCompareScene("nine-titles", TESTS),
      measures: { cosine: ["cosine", ...TESTS] },
      text: "One of these is a day at work, and the other an examination. Think back to how a text gets its _vector_.",
      question: {
        text: "What is their cosine?",
        choices: createRangeChoices("cosine", [0.5, 0.95]),
        reveal: { highlights: [MEASURES_FIGURE] },
        explanation:
          "It is {cosine}. A text is the sum of its words, and a sum has no order. LSA sees a _bag of words_, so it cannot know who did what to whom.",
      },
      tryIt: "Move *k*, or shuffle the words. Can you make the cosine change?",
    },
    {
      title: "Negation",
      scene: createCompareScene("state-of-the-union", TAXES),
      measures: { not: ["cosine", ...TAXES], never: ["cosine", TAXES[0], NEVER] },
      text: "Now we are in the space of the US presidents’ addresses. An election could turn on the difference between these promises.",
      question: {
        text: "What is their cosine?",
        choices: createRangeChoices("not", [0, 0.9]),
        reveal: { highlights: [MEASURES_FIGURE] },
        explanation:
          "It is {not}: “not” is a _stop word_, and is never seen. Keeping it would not cure this. [never] is a term, and with it the cosine is {never}. A word adds its own vector to the sum, and cannot reverse the others.",
      },
      tryIt: "Put “never” for “not”. Then try “cut” for “not raise”.",
    },
    {
      title: "Antonyms",
      scene: createOneToManyScene("rich", ["wealthy", "poor"]),
      measures: {
        same: ["cosine", "rich", "wealthy"],
        opposite: ["cosine", "rich", "poor"],
        trade: ["cosine", "imports", "exports"],
      },
      text: "[wealthy] means the same as [rich], and [poor] means the opposite. LSA knows only the passages in which each is used.",
      question: {
        text: "With {k dimension}, which is closer to [rich]?",
        choices: createComparisonChoices("same", "opposite", ["wealthy", "poor", "They tie"]),
        reveal: { highlights: ["Pair scores"] },
        explanation:
          "[poor] gets {opposite}, and [wealthy] {same}. Another such pair, [imports] and [exports], gets {trade}. Antonyms are used in the same passages, often side by side. A cosine says whether two words belong to one subject, and not whether they agree.",
      },
      tryIt: "Try “strong” against “powerful” and “weak”.",
    },
    {
      title: "Polysemy",
      scene: createOneToManyScene("arms", ["weapons", "hands"]),
      measures: {
        weapons: ["cosine", "arms", "weapons"],
        hands: ["cosine", "arms", "hands"],
        near: ["nearestTerms", "arms", 3, MIN_DOCUMENT_FREQUENCY],
      },
      text: "You can take up [arms], or hold a child in them: this is _polysemy_. LSA gives each term one row of the matrix, and so one vector.",
      question: {
        text: "With {k dimension}, which is closer to [arms]?",
        choices: createComparisonChoices("weapons", "hands", ["weapons", "hands", "They tie"]),
        reveal: createTermSearchScene("arms"),
        explanation:
          "[weapons] gets {weapons}, and [hands] {hands}. The nearest terms are {near}. The one vector is an average of all the word’s uses, dominated by the most frequent. It is the same vector in “a child in her arms”.",
      },
      tryIt: "Search for “drug”, then “power”. How many meanings are mixed in each list?",
    },
    {
      title: "Dependence on the corpus",
      scene: createTermSearchScene("cold"),
      measures: { near: ["nearestTerms", "cold", 4, MIN_DOCUMENT_FREQUENCY] },
      text: "This space was built only from presidents’ addresses, and so the nearest terms to [cold] are {near}. A space carries the subjects, the period and the prejudices of its _corpus_. A word that is not in its vocabulary is ignored.",
      tryIt: "Search for “smartphone”. Then try “bank”, and look for a river.",
    },
    {
      title: "What it is good for",
      scene: createCompareScene("state-of-the-union", SCHOOLS, [MEASURES_FIGURE]),
      measures: { cosine: ["cosine", ...SCHOOLS] },
      text: "LSA tells you what a text is about, and not what it claims. That is still a great deal: these sentences share no word, and get {cosine} from counting alone. It is enough to search, to map a collection, or to see which topics an essay covers. It is not enough to tell whether the essay is right.",
      tryIt:
        "Leave the lessons, and watch it [sit a synonym test](#/synonyms?corpus=general-english) or [grade essays](#/grading?corpus=general-english). Or give it texts of your own.",
    },
  ],
};
