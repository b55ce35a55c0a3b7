import { createStateValues } from "../../../state/state-field.ts";
import { compareState } from "../../compare/definition.ts";
import { contextState } from "../../context/definition.ts";
import { dialogueState } from "../../dialogue/definition.ts";
import { perspectiveState } from "../../perspective/definition.ts";
import { createComparisonChoices, createRangeChoices, type Lesson, type Scene } from "./lesson.ts";
import { titlesScene } from "./scenes.ts";

function createPerspectiveScene(example: Scene["example"], terms: string[], text: string): Scene {
  const axes = terms.map((id) => ({ kind: "term" as const, id }));
  const state = createStateValues(perspectiveState, { axes, text });
  return { example, view: "perspective", ...state, highlights: ["Profile of a text"] };
}

const SUBJECTS = ["computer", "graph"];
const CONCERNS = ["war", "money", "education"];
const TUITION = "Tuition is too high for students";

function createTermScene(id: string, highlight: string): Scene {
  const scene = createPerspectiveScene("nine-titles", SUBJECTS, "human computer");
  return { ...scene, selection: [{ kind: "term", id }], highlights: [highlight] };
}

const DELTA = 1;
const spending = {
  expectations: [
    "The federal government should spend more money on schools",
    "The federal government should spend more money on the navy",
  ],
  answer: "The federal government should spend more money on teachers and students",
};
const contextScene: Scene = {
  example: "state-of-the-union",
  view: "context",
  ...createStateValues(contextState, { delta: DELTA, texts: spending }),
  highlights: ["Expectations and answer"],
};

const dialogueTexts = {
  expectations: ["Good schools prepare children for jobs."],
  turns: [
    "Children need good schools.",
    "Good schools are what children need.",
    "The navy has built new ships.",
    "They prepare them for jobs.",
  ],
};

function createDialogueScene(turnCount: number, highlights: Scene["highlights"]): Scene {
  const texts = { ...dialogueTexts, turns: dialogueTexts.turns.slice(0, turnCount) };
  const state = createStateValues(dialogueState, { texts, turn: turnCount - 1 });
  return { example: "state-of-the-union", view: "dialogue", ...state, highlights };
}

export const adaptingLesson: Lesson = {
  id: "adapting",
  title: "Adapting to perspective, context and dialogue",
  summary: "Name the axes, tell two similar answers apart, and follow a student turn by turn.",
  minutes: 12,
  steps: [
    {
      title: "Perspective: axes with names",
      scene: createTermScene("response", "Change of basis"),
      measures: {
        computer: ["coordinate", "response", SUBJECTS, "computer"],
        graph: ["coordinate", "response", SUBJECTS, "graph"],
      },
      text: "Hu et al. extend LSA in three ways, and the first is perspective. The SVD’s _dimensions|dimension_ have no names, so a coordinate on dimension 2 tells a reader nothing. A change of _basis_ describes the same space along axes that we choose. Take [computer] and [graph]: then [response] lies {computer} along the first and {graph} along the second.",
      tryIt: "Press **Play**. The grid turns, and the word’s arrow stays where it is.",
    },
    {
      title: "A word with two subjects",
      scene: titlesScene,
      measures: {
        computer: ["coordinate", "survey", SUBJECTS, "computer"],
        graph: ["coordinate", "survey", SUBJECTS, "graph"],
      },
      text: "Find [survey] in the titles. We will measure it along the same two axes, [computer] and [graph].",
      question: {
        text: "With {k dimension}, on which axes is [survey] over 0.1?",
        choices: {
          computer: ({ computer, graph }) => computer > 0.1 && graph <= 0.1,
          graph: ({ computer, graph }) => computer <= 0.1 && graph > 0.1,
          Both: ({ computer, graph }) => computer > 0.1 && graph > 0.1,
          Neither: ({ computer, graph }) => computer <= 0.1 && graph <= 0.1,
        },
        reveal: createTermScene("survey", "New coordinates"),
        explanation:
          "It lies {computer} along [computer] and {graph} along [graph]. It occurs in one title on each subject, [@c2] and [@m4]. The space is the same as before, but its coordinates can now be interpreted.",
      },
    },
    {
      title: "The profile of a text",
      scene: createPerspectiveScene("state-of-the-union", CONCERNS, TUITION),
      measures: {
        war: ["unitCoordinate", TUITION, CONCERNS, "war"],
        education: ["unitCoordinate", TUITION, CONCERNS, "education"],
      },
      text: "In the US presidents’ addresses we have named three axes: [war], [money] and [education]. Any text now has a profile, even if it uses none of those words. This sentence lies {education} along [education], and {war} along [war]. Another reader could name other axes, with no new SVD.",
      tryIt: "Profile “The enemy destroyed our ships”. Then add an axis of your own.",
    },
    {
      title: "Context: two similar answers",
      scene: contextScene,
      measures: { a: ["plainMatch", spending, 1], b: ["plainMatch", spending, 2] },
      text: "A tutoring program holds _expectations|expectation_, the answers that it hopes for, here A and B. It must tell which the student gave. To you this one is plainly A, and its _cosine_ with A is {a}.",
      question: {
        text: "What is its cosine with B, on the navy?",
        choices: createRangeChoices("b", [0.2, 0.5]),
        reveal: {
          view: "compare",
          ...createStateValues(compareState, { a: spending.answer, b: spending.expectations[1] }),
          highlights: ["Contribution by word pair"],
        },
        explanation:
          "It is {b}, beside {a} for A. Most of B’s words are also A’s, and each of them adds to the cosine. A tutor could credit the student with both.",
      },
    },
    {
      title: "The adapted cosine",
      scene: { ...contextScene, highlights: ["Difference by dimension"] },
      measures: {
        differing: ["differing", spending, DELTA],
        a: ["plainMatch", spending, 1],
        b: ["plainMatch", spending, 2],
        newA: ["adaptedMatch", spending, DELTA, 1],
        newB: ["adaptedMatch", spending, DELTA, 2],
      },
      text: `Each bar shows how far A and B differ on one dimension. With the threshold δ at ${DELTA}, {differing} of the {k} exceed it. The _adapted cosine_ compares the answer with A and B on those dimensions alone.`,
      question: {
        text: "What happens to its cosine with B, which was {b}?",
        choices: createComparisonChoices("newB", "b"),
        reveal: { highlights: ["Plain and adapted cosines", "Threshold δ"] },
        explanation: ({ a, b, newA, newB }) =>
          `At δ = ${DELTA}, B goes from {b} to {newB}, and A from {a} to {newA}. ` +
          (newA - newB > a - b
            ? "What the two share has been set aside, so the choice between them is clearer."
            : "So few dimensions do not tell the two apart. Raise *k*."),
      },
      tryIt: "Move **Threshold δ**. What goes wrong when too few dimensions are left?",
    },
    {
      title: "Dialogue: repetition",
      scene: createDialogueScene(1, ["The dialogue"]),
      measures: {
        first: ["afterTurn", dialogueTexts, 1, "coverage"],
        second: ["afterTurn", dialogueTexts, 2, "coverage"],
      },
      text: "A student answers over several turns. _Coverage_ measures how much of the expected answer those turns account for together: {first} after this one. Next the student says, “Good schools are what children need.”",
      question: {
        text: "What does coverage do when the student says the same in another order?",
        choices: createComparisonChoices("second", "first"),
        reveal: createDialogueScene(2, ["The dialogue"]),
        explanation:
          "It was {first} and is {second}. Only the part of a turn that lies outside the earlier ones, their _span_, counts as new. So the tutor can tell a repetition from progress.",
      },
    },
    {
      title: "An irrelevant turn",
      scene: createDialogueScene(2, ["The dialogue"]),
      measures: {
        before: ["afterTurn", dialogueTexts, 2, "cumulativeCosine"],
        after: ["afterTurn", dialogueTexts, 3, "cumulativeCosine"],
        second: ["afterTurn", dialogueTexts, 2, "coverage"],
        third: ["afterTurn", dialogueTexts, 3, "coverage"],
        last: ["afterTurn", dialogueTexts, 4, "coverage"],
      },
      text: "The cumulative cosine joins all the turns into one text and compares it with the expected answer: {before} so far. Now the student says, “The navy has built new ships.”",
      question: {
        text: "What does the cumulative cosine do at that third turn?",
        choices: createComparisonChoices("after", "before"),
        reveal: createDialogueScene(4, ["Coverage"]),
        explanation: ({ before, after }) =>
          "It goes from {before} to {after}" +
          (after < before ? ", as if the student had unlearnt something. " : ". ") +
          "Coverage can never fall: it is {second}, then {third}, and {last} once the missing part is said. Random turns have some coverage too, so compare it with the band of the _random baseline_.",
      },
      tryIt: "Add turns of your own. Can you reach full coverage?",
    },
  ],
};
