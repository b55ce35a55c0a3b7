import { InputError } from "../../input-error.ts";
import { createYielder } from "../../job.ts";
import { memoizeBySpace } from "../../space/memoize-by-space.ts";
import type { Space } from "../../space/space.ts";
import { addScaled, cosine } from "../../space/vectors.ts";
import { computeCosinesAcrossK } from "../compare/explain-cosine.ts";
import { computeAccuracy, computeCredit, selectBestChoices, type Accuracy } from "./accuracy.ts";
import { findUnknownWords, type UnknownWord } from "./known-terms.ts";
import { getNoPositionsReason, pmi, type Cooccurrence, type NoPositionsReason } from "./pmi.ts";

export interface Question {
  word: string;
  choices: string[];
  /** Index of the correct choice. A question without one is answered but not scored. */
  key?: number;
}

export const testMethods = ["lsa", "pmi", "near"] as const;
export type TestMethod = (typeof testMethods)[number];

export interface AnsweredQuestion extends Question {
  /** Out-of-vocabulary words. If there are any, `evidence` and `picks` are empty. */
  unknown: UnknownWord[];
  /** One entry per choice. */
  evidence: (Cooccurrence & { cosine?: number })[];
  /** Indices of each method's highest-scoring choices; several if tied. */
  picks: Partial<Record<TestMethod, number[]>>;
}

export interface TestResult {
  questions: AnsweredQuestion[];
  /** Computed over the questions that have a key and no unknown word. */
  accuracy: Partial<Record<TestMethod, Accuracy>>;
  /** The reason that PMI NEAR is unavailable. */
  noPositions?: NoPositionsReason;
}

/** Results are cached per question, because a keystroke changes only one of them. */
const MAX_CACHED_QUESTIONS = 2000;

/**
 * Answers multiple-choice synonym questions by LSA cosine, PMI by document and PMI NEAR.
 * @returns Each question's evidence and answers, and each method's accuracy.
 * @throws InputError if a question has fewer than two choices, or `key` is not an index of
 * `choices`.
 */
export async function synonymTest(
  space: Space,
  { questions }: { questions: readonly Question[] },
): Promise<TestResult> {
  questions.forEach(validateQuestion);
  const yieldIfDue = createYielder();
  const answered: AnsweredQuestion[] = [];
  for (const question of questions) {
    answered.push(answerQuestion(space, question));
    await yieldIfDue();
  }
  const accuracy = Object.fromEntries(
    testMethods.map((method) => [method, computeAccuracy(answered, ({ picks }) => picks[method])]),
  );
  return { questions: answered, accuracy, noPositions: getNoPositionsReason(space.model) };
}

/**
 * Computes the LSA accuracy of `synonymTest` at k = 1 … `space.dimensions`.
 * @returns Entry k − 1 is the accuracy at k, from 0 to 1. Empty if no question can be scored.
 * @throws InputError for the questions that `synonymTest` rejects.
 */
export async function accuracyAcrossK(
  space: Space,
  { questions }: { questions: readonly Question[] },
): Promise<number[]> {
  questions.forEach(validateQuestion);
  const yieldIfDue = createYielder();
  const credits = new Float64Array(space.dimensions);
  let scoredCount = 0;
  for (const { word, choices, key } of questions) {
    if (key === undefined || findUnknownWords(space, [word, ...choices]).length > 0) continue;
    addScaled(credits, getCreditsAcrossK(space, word, choices, key), 1);
    scoredCount++;
    await yieldIfDue();
  }
  return scoredCount === 0 ? [] : Array.from(credits, (credit) => credit / scoredCount);
}

const getCreditsAcrossK = memoizeBySpace(
  "vectors",
  (space, word: string, choices: string[], key: number) => {
    const curves = choices.map((choice) => computeCosinesAcrossK(space, word, choice));
    return new Float64Array(space.dimensions).map((_, dimension) =>
      computeCredit(selectBestChoices(curves.map((curve) => curve[dimension])), key),
    );
  },
  { maxEntries: MAX_CACHED_QUESTIONS },
);

const getCooccurrences = memoizeBySpace(
  "model",
  (space, word: string, choices: string[]) => choices.map((choice) => pmi(space, word, choice)!),
  { maxEntries: MAX_CACHED_QUESTIONS },
);

function answerQuestion(space: Space, question: Question): AnsweredQuestion {
  const { word, choices } = question;
  const unknown = findUnknownWords(space, [word, ...choices]);
  if (unknown.length > 0) return { ...question, unknown, evidence: [], picks: {} };
  const vector = space.vector(word);
  const counts = getCooccurrences(space, word, choices);
  const evidence = choices.map((choice, index) => ({
    cosine: cosine(vector, space.vector(choice)),
    ...counts[index],
  }));
  const picks = {
    lsa: selectBestChoices(evidence.map((entry) => entry.cosine)),
    pmi: selectBestChoices(evidence.map(({ byDocument }) => byDocument.pmi)),
    near: evidence[0].near && selectBestChoices(evidence.map(({ near }) => near?.pmi)),
  };
  return { ...question, unknown, evidence, picks };
}

function validateQuestion({ word, choices, key }: Question): void {
  if (choices.length < 2)
    throw new InputError(`“${word}” needs at least 2 choices; received ${choices.length}.`);
  if (key !== undefined && !(Number.isInteger(key) && key in choices)) {
    throw new InputError(
      `The key of “${word}” must be an index from 0 to ${choices.length - 1}; received ${key}.`,
    );
  }
}
