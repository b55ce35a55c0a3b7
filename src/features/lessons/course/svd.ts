import { createStateValues } from "../../../state/state-field.ts";
import { formatPercent } from "../../../ui/format.ts";
import { decompositionState } from "../../decomposition/definition.ts";
import { createRangeChoices, type Lesson, type Scene } from "./lesson.ts";
import { createMatrixScene, createMapScene, humanAndUserScene } from "./scenes.ts";

/** The view's default pair, "human" and "user", would reveal the answer to a later question. */
const factorsScene: Scene = {
  example: "nine-titles",
  view: "decomposition",
  ...createStateValues(decompositionState, { pair: ["response", "time"] }),
  highlights: ["The three factors"],
};

const rowPairScene: Scene = {
  ...factorsScene,
  ...createStateValues(decompositionState, { pair: ["human", "user"] }),
  highlights: ["Cosine of the two reconstructed rows"],
};

export const svdLesson: Lesson = {
  id: "svd",
  title: "What the SVD keeps",
  summary:
    "Decompose the matrix, keep a few dimensions, and see how the approximation generalises.",
  minutes: 9,
  steps: [
    {
      title: "The singular value decomposition",
      scene: { ...factorsScene, settings: { k: 9 } },
      measures: { all: ["dimensions"] },
      text: "We go back to plain counts, which are easier to follow. The singular value decomposition, or _SVD_, splits the matrix *A* into {all} patterns, called _dimensions|dimension_. *U* holds each term’s _loading_ on each dimension, and *V* holds each title’s. *Σ* holds the _singular values|singular value_, the strengths of the dimensions, from the largest down. The product of the three is exactly *A*.",
      tryIt: "Find column 2 of *U*. Which terms are darkest there, and what have they in common?",
    },
    {
      title: "Truncating to k dimensions",
      scene: factorsScene,
      measures: {
        all: ["dimensions"],
        retained: ["retainedFraction"],
        first: ["singularValue", 1],
        last: ["singularValue", 9],
      },
      text: "LSA truncates the SVD: it keeps the first _k_ dimensions and drops the rest. The dropped dimensions are faded in the figure.",
      question: {
        text: "How much of the matrix’s _sum of squares_ do we keep with {k} of its {all} dimensions?",
        choices: createRangeChoices("retained", [0.3, 0.5], formatPercent),
        reveal: { view: "spectrum", highlights: ["Scree plot"] },
        explanation:
          "We keep {retained} of the sum of squares. The _scree plot_ shows the singular values, which fall from {first} to {last}. No other matrix of _rank_ {k} is closer to *A*.",
      },
      tryIt: "Drag across the bars. How many dimensions keep 90%?",
    },
    {
      title: "The rank-k reconstruction",
      scene: createMatrixScene("counts", ["trees", "m4"]),
      measures: {
        cell: ["cell", "trees", "m4", "rebuilt"],
        far: ["cell", "trees", "c4", "rebuilt"],
      },
      text: "[@m4] is “Graph minors: A survey”. It does not say [trees], so that cell is 0. Now we multiply the three factors again, with only the dimensions that we kept. The product is the _rank-k reconstruction|reconstruction_.",
      question: {
        text: "In the reconstruction from {k dimension}, what does the cell of [trees] in [@m4] hold?",
        choices: createRangeChoices("cell", [0.1, 0.4]),
        reveal: createMatrixScene("rebuilt"),
        explanation: ({ cell }) =>
          cell >= 0.1
            ? "It holds {cell}, against {far} in [@c4]. Titles with [graph] and [minors] tend to have [trees], and the kept dimensions are too few to represent this exception. The reconstruction estimates which words a title could have used."
            : "It holds {cell}. The gap is filled only if there are enough dimensions to give the graph titles a pattern, and too few to represent each exception. Try *k* = 2.",
      },
      tryIt: "[@m4] does say [survey]. What has become of that 1, and why?",
    },
    {
      title: "Two words that never co-occur",
      scene: humanAndUserScene,
      measures: {
        before: ["rowCosine", "human", "user", "weighted"],
        after: ["rowCosine", "human", "user", "rebuilt"],
        minors: ["rowCosine", "human", "minors", "rebuilt"],
      },
      text: "[human] and [user] are never in the same title, so their rows have a _cosine_ of {before}.",
      question: {
        text: "In the reconstruction from {k dimension}, what is the cosine of their rows?",
        choices: createRangeChoices("after", [0.2, 0.7]),
        // With the context method, the inspector's cosine equals that of the reconstructed rows.
        reveal: { ...createMatrixScene("rebuilt"), settings: { method: "context" } },
        explanation: ({ after, minors, k }) =>
          "It is {after}, while [human] and [minors] get {minors}. " +
          (k === 1
            ? "With one dimension every row is a multiple of the same pattern, so all terms look alike."
            : after >= 0.2 && after > minors
              ? "[human] and [user] co-occur with the same other words, so they have similar loadings. This indirect similarity is the “_latent_” in LSA."
              : "So many dimensions keep the two rows apart. At *k* = 2 their latent similarity appears."),
      },
      tryIt: "Compare the two outlined rows with that of [minors]. Which titles does each favour?",
    },
    {
      title: "Is more better?",
      scene: { ...factorsScene, inputs: rowPairScene.inputs },
      measures: {
        all: ["dimensions"],
        now: ["rowCosine", "human", "user", "rebuilt"],
        full: ["at", { k: 9 }, ["rowCosine", "human", "user", "rebuilt"]],
      },
      text: "With {k dimension}, the rows of [human] and [user] have a cosine of {now}. Each further dimension brings the reconstruction closer to the matrix.",
      question: {
        text: "What is their cosine with all {all} dimensions?",
        choices: createRangeChoices("full", [0.2, 0.9]),
        reveal: { ...rowPairScene, settings: { k: 9 } },
        explanation:
          "It is {full}. At full rank the reconstruction equals the counts, so it infers nothing. LSA generalises because it discards the _residual_. Too many dimensions keep every accident of wording, and too few merge distinct subjects.",
      },
      tryIt: "Drag along the curve. At *k* = {k} the cosine is {now}.",
    },
    {
      title: "The semantic space",
      scene: createMapScene(""),
      measures: { same: ["cosine", "@c1", "@c5"], other: ["cosine", "@c1", "@m3"] },
      text: ({ same, other }) =>
        "Each term and title is now a point with {k coordinate}, in a _semantic space|space_. What counts is its direction from the origin. [@c1] and [@c5], which share no term, have a cosine of {same}; [@c1] and [@m3] have {other}. " +
        (same - other > 0.3
          ? "The two subjects are separated, although LSA was given no labels."
          : "At *k* = 2 the two subjects are much further apart."),
      tryIt: "Find [survey]. Why does it lie between the two groups?",
    },
    {
      title: "Choosing k",
      scene: { example: "nine-titles", view: "spectrum", highlights: ["Rules of thumb for k"] },
      measures: { retained: ["retainedFraction"] },
      text: "No formula gives the right *k*. These rules look only at the singular values, and they disagree. A large collection usually gets a few hundred dimensions, and the real test is performance on your task. You have {k dimension} now, with {retained} of the sum of squares.",
      tryIt: "Press each rule’s button. Would the last one still have linked [human] and [user]?",
    },
  ],
};
