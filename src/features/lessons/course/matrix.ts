import { formatPercent } from "../../../ui/format.ts";
import { createRangeChoices, type Lesson, type LessonStep } from "./lesson.ts";
import {
  titlesScene,
  createMatrixScene,
  createMeasuresScene,
  humanAndUserScene,
} from "./scenes.ts";

const matrixMeasures: LessonStep["measures"] = {
  terms: ["size", "terms"],
  documents: ["size", "documents"],
  empty: ["emptyCells"],
};

export const matrixLesson: Lesson = {
  id: "matrix",
  title: "From words to a matrix",
  summary: "Count words, compare texts by a cosine, and meet the problem that LSA solves.",
  minutes: 7,
  steps: [
    {
      title: "Meaning from counting",
      scene: titlesScene,
      measures: { documents: ["size", "documents"] },
      text: "Here are {documents} titles. Those marked c are about people using computers, and those marked m about the mathematics of graphs. You can tell because you know English. Latent Semantic Analysis, or _LSA_, knows none: it sees only which words occur in which _documents|document_. How far can that take it?",
    },
    {
      title: "Which words count",
      scene: {
        ...titlesScene,
        highlights: ["Words retained and dropped", "Why is this word missing?"],
      },
      measures: { terms: ["size", "terms"] },
      text: "Two kinds of word are dropped. _Stop words|stop word_ such as “of” turn up whatever the subject. A word with a _document frequency_ of 1 occurs in only one title, so it links that title to no other. That leaves {terms} different words, the _terms|term_.",
      tryIt: "Type “machine”, then “the”, into **Why is this word missing?**",
    },
    {
      title: "The term–document matrix",
      scene: titlesScene,
      measures: matrixMeasures,
      text: "Now make a table, with a row for each of the {terms} terms and a column for each of the {documents} titles. A cell says how often that term occurs in that title.",
      question: {
        text: "How many of the cells will be empty?",
        choices: createRangeChoices("empty", [0.3, 0.6], formatPercent),
        reveal: createMatrixScene("counts", ["system", "c4"]),
        explanation:
          "{empty} are empty, and the matrix of a real corpus is sparser still. This _term–document matrix|matrix_ is all that LSA knows of the titles. It does not record the order of their words.",
      },
      tryIt: "Read down the column of [@c4]. Can you tell what its title was?",
    },
    {
      title: "Cosine similarity",
      scene: createMeasuresScene("@c3", "@c4"),
      measures: { match: ["match", "@c3", "@c4", "keyword"] },
      text: "A column is a list of numbers, a _vector_: think of an arrow with one direction for each term. The _cosine_ of two arrows is 1 if they point the same way, and 0 at right angles. [@c3] and [@c4] share [system] and [eps], and their columns have a cosine of {match}. That is the bar called **Keywords**; leave the others for now.",
      tryIt: "Change text B to “@c2”, then to “@c3”.",
    },
    {
      title: "Synonymy",
      scene: titlesScene,
      measures: { match: ["match", "@c1", "@c5", "keyword"] },
      text: "[@c1] and [@c5] are both about how people get on with computers. Any librarian would shelve them together.",
      question: {
        text: "What is the cosine of their columns?",
        choices: createRangeChoices("match", [0.2, 0.6]),
        reveal: createMeasuresScene("@c1", "@c5"),
        explanation:
          "It is {match}. One says [human] where the other says [user], and **Keywords** sees only shared terms. People often choose different words for the same thing, so _keyword matching_ misses relevant documents. This is _synonymy_, the problem that LSA was designed to solve.",
      },
    },
    {
      title: "Indirect co-occurrence",
      scene: humanAndUserScene,
      measures: { shared: ["sharedDocuments", "human", "user"] },
      text: ({ shared }) =>
        "The matrix suggests a solution. [human] and [user] " +
        (shared === 0 ? "never share a title, yet" : "share {shared title}, and") +
        " each occurs beside [interface], [computer], [system] and [eps]. Words that co-occur with the same other words tend to have related meanings. LSA follows all such links at once, and lesson 3 shows how.",
      tryIt: "Does anything link [human] to [trees]? Count the steps from row to row.",
    },
    {
      title: "Add a document",
      scene: titlesScene,
      measures: matrixMeasures,
      text: "So far: a text is a column of counts, and a cosine compares two columns, but only through the terms that they share. The matrix now has {terms} rows and {documents} columns, and is {empty} empty.",
      tryIt:
        "Press **Add a document** and type “Random paths in a machine”. Why does the matrix gain rows as well as a column?",
    },
  ],
};
