import type { ScoredCosine } from "../../../engine/baselines/score-cosine.ts";
import {
  computeAccuracy,
  computeCredit,
  type Accuracy,
} from "../../../engine/methods/synonyms/accuracy.ts";
import type { UnknownWord } from "../../../engine/methods/synonyms/known-terms.ts";
import {
  compareWithLsa,
  getGuessingPValue,
  type MethodComparison,
} from "../../../engine/methods/synonyms/significance-tests.ts";
import {
  accuracyAcrossK,
  synonymTest,
  testMethods,
  type AnsweredQuestion,
  type TestMethod,
  type TestResult,
} from "../../../engine/methods/synonyms/synonym-test.ts";
import { memoizeBySpace } from "../../../engine/space/memoize-by-space.ts";
import type { Space } from "../../../engine/space/space.ts";
import type { Table } from "../../../formats/export/csv.ts";
import { readQuestions } from "../../../formats/synonyms/questions.ts";
import {
  getCooccurrenceExcerpt,
  resolveWord,
  scoreWordPair,
  type CooccurrenceExcerpt,
  type Word,
} from "./words.ts";

/** Maps a question's `id` to the selected choice's index, or −1 if it was only revealed. */
export type StudentAnswers = Record<string, number>;

interface SynonymTestRequest {
  text: string;
  answers: StudentAnswers;
}

export interface QuestionRow extends Pick<AnsweredQuestion, "key" | "picks"> {
  /** Derived from the word and choices, so it is stable under reordering. */
  id: string;
  /** Zero-based index among the answerable questions. */
  index: number;
  word: Word;
  choices: Word[];
}

export interface QuestionDetails extends QuestionRow {
  evidence: (AnsweredQuestion["evidence"][number] & {
    score?: ScoredCosine;
    excerpt?: CooccurrenceExcerpt;
  })[];
}

export interface TestOverview extends Omit<TestResult, "questions"> {
  k: number;
  documentCount: number;
  counts: { all: number; answerable: number; withoutKey: number };
  /** Of LSA's accuracy against guessing. Undefined if no question is scored. */
  guessingPValue?: number;
  comparisons: MethodComparison[];
  /** At most `MAX_UNKNOWN_WORDS` entries. */
  unknown: UnknownWord[];
  /** Number of scored questions with tied choices, by method. */
  ties: Record<TestMethod, number>;
  /** The student's accuracy, and each method's credit on the same questions. */
  student?: Accuracy & { methodCredits: Partial<Record<TestMethod, number>> };
  currentQuestion?: QuestionDetails;
  page: QuestionRow[];
}

const MAX_UNKNOWN_WORDS = 10;

const runSynonymTest = memoizeBySpace(
  "k",
  async (space, text: string) => synonymTest(space, { questions: await readQuestions(text) }),
  { maxEntries: 2 },
);

export async function getTestOverview(
  space: Space,
  request: SynonymTestRequest & { questionIndex: number; rows: [offset: number, end: number] },
): Promise<TestOverview> {
  const { text, answers, questionIndex, rows } = request;
  const { questions, accuracy, noPositions } = await runSynonymTest(space, text);
  const answerable = questions.filter(({ unknown }) => unknown.length === 0);
  const scored = answerable.filter(({ key }) => key !== undefined);
  const unknown = new Map(
    questions.flatMap((question) => question.unknown).map((entry) => [entry.word, entry]),
  );
  const countTies = (method: TestMethod): number =>
    scored.filter(({ picks }) => (picks[method]?.length ?? 0) > 1).length;
  const currentIndex = Math.min(questionIndex, answerable.length - 1);
  const current = answerable.at(currentIndex);
  return {
    k: space.k,
    documentCount: space.documents.length,
    accuracy,
    noPositions,
    guessingPValue: accuracy.lsa && getGuessingPValue(accuracy.lsa),
    comparisons: compareWithLsa(
      scored,
      testMethods.filter((method) => method !== "lsa" && accuracy[method]),
    ),
    counts: {
      all: questions.length,
      answerable: answerable.length,
      withoutKey: answerable.length - scored.length,
    },
    unknown: [...unknown.values()].slice(0, MAX_UNKNOWN_WORDS),
    ties: { lsa: countTies("lsa"), pmi: countTies("pmi"), near: countTies("near") },
    student: computeStudentAccuracy(scored, answers),
    currentQuestion: current && getQuestionDetails(space, current, currentIndex),
    page: answerable
      .slice(...rows)
      .map((question, index) => createQuestionRow(space, question, rows[0] + index)),
  };
}

export const getAccuracyCurve = memoizeBySpace(
  "vectors",
  async (space, text: string) => accuracyAcrossK(space, { questions: await readQuestions(text) }),
  { maxEntries: 2 },
);

function getQuestionId({ word, choices }: AnsweredQuestion): string {
  return [word, ...choices].join("|");
}

function createQuestionRow(space: Space, question: AnsweredQuestion, index: number): QuestionRow {
  const { word, choices, key, picks } = question;
  const [stem, ...words] = [word, ...choices].map((text) => resolveWord(space, text));
  return { id: getQuestionId(question), index, word: stem, choices: words, key, picks };
}

function getQuestionDetails(
  space: Space,
  question: AnsweredQuestion,
  index: number,
): QuestionDetails {
  const { word, choices } = question;
  const evidence = question.evidence.map((entry, choiceIndex) => ({
    ...entry,
    score: scoreWordPair(space, word, choices[choiceIndex]),
    excerpt: getCooccurrenceExcerpt(space, entry.closest, choices[choiceIndex]),
  }));
  return { ...createQuestionRow(space, question, index), evidence };
}

function computeStudentAccuracy(
  scored: AnsweredQuestion[],
  answers: StudentAnswers,
): TestOverview["student"] {
  const answered = scored.filter((question) => answers[getQuestionId(question)] >= 0);
  const accuracy = computeAccuracy(answered, (question) => [answers[getQuestionId(question)]]);
  const methodCredits = testMethods.map((method) => [
    method,
    computeAccuracy(answered, ({ picks }) => picks[method])?.credit,
  ]);
  return accuracy && { ...accuracy, methodCredits: Object.fromEntries(methodCredits) };
}

const COLUMNS = [
  "question",
  "word",
  "choice",
  "is the key",
  "unknown words",
  "cosine",
  "documents with the word",
  "with the choice",
  "with both",
  "PMI",
  "with both near",
  "PMI NEAR",
  "chosen by LSA",
  "chosen by PMI",
  "chosen by PMI NEAR",
  "chosen by you",
];

/** Returns one row per choice. Each of n tied choices has 1/n in the "chosen by" column. */
export async function getTestTable(
  space: Space,
  { text, answers }: SynonymTestRequest,
): Promise<Table> {
  const { questions } = await runSynonymTest(space, text);
  const rows = questions.flatMap((question, index) => {
    const { word, choices, key, evidence, picks } = question;
    const userChoice = answers[getQuestionId(question)] ?? -1;
    const unknown = question.unknown.map((entry) => entry.word).join(", ");
    return choices.map((choice, choiceIndex) => {
      const { cosine, hitsA, hitsB, byDocument, near } = evidence.at(choiceIndex) ?? {};
      const isKey = key === undefined ? undefined : Number(choiceIndex === key);
      const counts = [hitsA, hitsB, byDocument?.hits, byDocument?.pmi, near?.hits, near?.pmi];
      const credits = testMethods.map(
        (method) => picks[method] && computeCredit(picks[method], choiceIndex),
      );
      const isUserChoice = userChoice < 0 ? undefined : Number(choiceIndex === userChoice);
      return [index + 1, word, choice, isKey, unknown, cosine, ...counts, ...credits, isUserChoice];
    });
  });
  return { columns: COLUMNS, rows };
}
