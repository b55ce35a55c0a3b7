import { createStateValues } from "../../../state/state-field.ts";
import { corpusState } from "../../corpus/definition.ts";
import { createComparisonChoices, createRangeChoices, type Lesson, type Scene } from "./lesson.ts";
import { titlesScene, createMatrixScene, createMeasuresScene } from "./scenes.ts";

// The stop list is off throughout, so that the weights have frequent words to reduce.
const raw: Scene["settings"] = { stopWords: "none" };
const logarithm: Scene["settings"] = {
  ...raw,
  weighting: { local: "log", global: "none", unitLength: false },
};
const logEntropy: Scene["settings"] = { ...raw, weighting: "log-entropy" };
const unitLength: Scene["settings"] = { ...raw, weighting: "default" };

export const weightingLesson: Lesson = {
  id: "weighting",
  title: "Weighting",
  summary: "Frequent words dominate raw counts. Weighting favours the informative terms.",
  minutes: 6,
  steps: [
    {
      title: "Counts can mislead",
      scene: { ...titlesScene, settings: raw },
      measures: {
        same: ["match", "@c5", "@c1", "keyword"],
        other: ["match", "@c5", "@m1", "keyword"],
      },
      text: "No stop list removes every uninformative word. To show what such words do, this lesson turns the stop list off. Read [@c5], then [@c1], which is on the same subject, and [@m1], which is not.",
      question: {
        text: "By their counts, which title is closer to [@c5]?",
        choices: createComparisonChoices("same", "other", ["c1", "m1", "Neither"]),
        reveal: createMeasuresScene("@c5", "@m1"),
        explanation:
          "**Keywords** gives [@m1] {other} and [@c1] {same}. All that [@c5] and [@m1] share is [of]. Counting treats every term as equally informative, and _weighting_ corrects that.",
      },
    },
    {
      title: "Local weights",
      scene: { ...createMatrixScene("weighted", ["system", "c4"]), settings: logarithm },
      measures: {
        count: ["cell", "system", "c4", "count"],
        twice: ["cell", "system", "c4", "weighted"],
        once: ["cell", "system", "c3", "weighted"],
      },
      text: "The first mention of a word tells you most. So a _local weight_ damps the count, here to ln(1 + count). [system] occurs once in [@c3] and gets {once}. In [@c4] it occurs {count time} and gets {twice}.",
      tryIt: "Switch between **Counts** and **Weighted**, and watch the darkest cells.",
    },
    {
      title: "Global weights",
      scene: { ...createMatrixScene("counts", ["system", "c4"]), settings: raw },
      measures: {
        of: ["globalWeight", "of"],
        system: ["globalWeight", "system"],
        minors: ["globalWeight", "minors"],
        titles: ["documentsWith", "of"],
      },
      text: "Each term also gets a _global weight_, for its whole row. It answers this: if I tell you that a title has this term, how well can you guess which title it is?",
      question: {
        text: "Which term will get the lowest weight?",
        choices: {
          minors: ({ minors, of, system }) => minors <= Math.min(of, system),
          of: ({ minors, of, system }) => of <= Math.min(minors, system),
          system: ({ minors, of, system }) => system <= Math.min(minors, of),
        },
        reveal: {
          view: "corpus",
          settings: logEntropy,
          ...createStateValues(corpusState, { list: "vocabulary" }),
          highlights: ["Vocabulary"],
        },
        explanation:
          "[of] is spread over {titles title} and gets {of}. [system] gets {system}, and [minors] {minors}. This weight comes from _entropy_: it is 1 for a term in one document only, and 0 for one spread evenly over all. No stop list was needed to show that “of” is uninformative.",
      },
    },
    {
      title: "Log-entropy weighting",
      scene: { ...createMatrixScene("weighted", ["of", "c2"]), settings: logEntropy },
      measures: {
        count: ["cell", "of", "c2", "count"],
        of: ["cell", "of", "c2", "weighted"],
        survey: ["cell", "survey", "c2", "weighted"],
      },
      text: "Each cell is now its local weight times its term’s global weight, a scheme called log-entropy. In [@c2], [of] occurs {count time} and weighs {of}. [survey] occurs once and weighs {survey}.",
      tryIt:
        "Under **Settings**, choose another **Preset**, such as a tf-idf. Does [of] still get a low weight?",
    },
    {
      title: "Did it help?",
      scene: { ...titlesScene, settings: logEntropy },
      measures: {
        before: ["match", "@c5", "@m1", "keyword"],
        after: ["match", "@c5", "@m1", "weightedKeyword"],
        missed: ["match", "@c5", "@c1", "weightedKeyword"],
      },
      text: "Back to the false match. By their counts, [@c5] and [@m1] have a cosine of {before}.",
      question: {
        text: "What is their cosine once the terms are weighted?",
        choices: createRangeChoices("after", [0.1, 0.25]),
        reveal: createMeasuresScene("@c5", "@m1"),
        explanation:
          "**Weighted keywords** gives {after}, where counts gave {before}. But [@c5] and [@c1], which belong together, get {missed}. Weighting can reduce a false match, but it cannot create a match where no term is shared.",
      },
      tryIt: "Change text B to “@c2”, a true match. Does weighting hurt it?",
    },
    {
      title: "Length normalisation",
      scene: { ...createMatrixScene("weighted", ["trees", "m1"]), settings: unitLength },
      measures: { long: ["columnLength", "c2"], short: ["columnLength", "m1"] },
      text: "One more step is usual. A few long documents could dominate the rest, so each column is scaled to _unit length_: {long} for [@c2] with its many terms, and {short} for [@m1] with its few. This weighted matrix is called *A*, and it is what LSA decomposes next.",
      tryIt: "Click a cell to follow it from count to weight.",
    },
  ],
};
