import { memoize } from "../../cache.ts";
import { createYielder } from "../../job.ts";
import { createRandom, toShuffled } from "../../random.ts";
import type { Model } from "../../space/model.ts";
import type { Space } from "../../space/space.ts";
import {
  createTextAnalyzer,
  getTextCosine,
  type AnalyzedText,
} from "../coherence/analyzed-text.ts";
import { measureAgreement, type GradeAgreement } from "./agreement.ts";
import { matchParts, splitModelAnswer, type PartMatch } from "./parts.ts";
import {
  fitGradeLines,
  GradedCosineTable,
  predictFromLine,
  predictFromNeighbors,
  type RegressionLine,
} from "./predictors.ts";

/** The predictors: cosine with the model answer, nearest graded answers, and word count. */
export const gradingMethods = ["model", "nearest", "words"] as const;
export type GradingMethod = (typeof gradingMethods)[number];

export const DEFAULT_NEIGHBOR_COUNT = 5;
/** With fewer grades, a leave-one-out fit has at most two points. */
export const MIN_GRADE_COUNT = 4;

export interface GradingOptions {
  /** The model answer. Default: none, which leaves the "model" method out. */
  model?: string;
  /** The answers to score. Those with a `grade` are the training set. */
  answers: { text: string; grade?: number }[];
  /** The number of graded answers that the "nearest" method averages. Default: 5. */
  neighbours?: number;
}

export interface AnswerScore {
  /** The cosine with the model answer. */
  cosine?: number;
  words: number;
  /** The predicted grade by method. For a graded answer it is leave-one-out. */
  predicted: Record<GradingMethod, number | undefined>;
  /** The nearest graded answers, best first. `answer` is an index into `answers`. */
  nearest: { answer: number; cosine: number }[];
  /** The best match with each part of the model answer. */
  parts: (PartMatch | undefined)[];
}

export interface Grading {
  parts: string[];
  scores: AnswerScore[];
  /** The leave-one-out agreement of each method that has enough predictions. */
  agreement: Partial<Record<GradingMethod, GradeAgreement>>;
  /** The indices of the graded answers that every method in `agreement` predicts. */
  compared: number[];
  /** The regression of grade on cosine, fitted to all graded answers. */
  line?: RegressionLine;
  /** The tokenized texts with their unit vectors. */
  read: { model: AnalyzedText; answers: AnalyzedText[] };
  /** Scores another text. The grade of the answer at index `replacedIndex` is held out. */
  score: (text: string, replacedIndex?: number) => AnswerScore;
}

/** The previous call's table. An edit changes only one row and one column of it. */
const getTableCache = memoize((_model: Model): { table?: GradedCosineTable } => ({}));

/**
 * Scores answers against a model answer, and predicts their grades from the graded ones.
 * @param options The model answer, the answers and the neighbor count. See `GradingOptions`.
 * @returns A score for each answer. `agreement` is empty with fewer than four graded answers.
 */
export async function gradeAnswers(space: Space, options: GradingOptions): Promise<Grading> {
  const { model: modelText = "", answers, neighbours = DEFAULT_NEIGHBOR_COUNT } = options;
  const yieldToEventLoop = createYielder();
  const analyzeText = createTextAnalyzer(space);
  const [model, parts] = [analyzeText(modelText), splitModelAnswer(modelText).map(analyzeText)];
  const texts: AnalyzedText[] = [];
  for (const { text } of answers)
    if (texts.push(analyzeText(text)) % 16 === 0) await yieldToEventLoop();

  // An answer without a vector is excluded from all three methods, so that they share one training
  // set.
  const gradedIndices = [...texts.keys()].filter(
    (index) => answers[index].grade !== undefined && texts[index].direction,
  );
  const gradedIndexByAnswer = new Map(
    gradedIndices.map((index, gradedIndex) => [index, gradedIndex]),
  );
  const grades = gradedIndices.map((index) => answers[index].grade!);
  const gradedTexts = gradedIndices.map((index) => texts[index]);
  const table = new GradedCosineTable(gradedTexts, getTableCache(space.model).table);
  const modelCosines = gradedTexts.map((text) => getTextCosine(model, text) ?? 0);
  const wordCounts = gradedTexts.map(({ words }) => words);
  const getModelLine = fitGradeLines(modelCosines, grades);
  const getWordCountLine = fitGradeLines(wordCounts, grades);

  function scoreAnswer(answer: AnalyzedText, index = -1): AnswerScore {
    const heldOutIndex = gradedIndexByAnswer.get(index);
    const cosine = getTextCosine(model, answer);
    const nearest = table.findNearest(answer, neighbours, heldOutIndex);
    return {
      cosine,
      words: answer.words,
      predicted: {
        model: predictFromLine(getModelLine(heldOutIndex), cosine),
        nearest: predictFromNeighbors(nearest, grades),
        words: predictFromLine(getWordCountLine(heldOutIndex), answer.words),
      },
      nearest: nearest.slice(0, neighbours).map(({ gradedIndex, cosine: neighborCosine }) => ({
        answer: gradedIndices[gradedIndex],
        cosine: neighborCosine,
      })),
      parts: matchParts(space, parts, answer, analyzeText),
    };
  }

  const scores: AnswerScore[] = [];
  for (const [index, text] of texts.entries()) {
    if (scores.push(scoreAnswer(text, index)) % 8 === 0) await yieldToEventLoop();
  }
  getTableCache(space.model).table = table;
  return {
    parts: parts.map(({ text }) => text),
    scores,
    ...compareMethods(scores, gradedIndices, (index) => answers[index].grade!),
    line: getModelLine(),
    read: { model, answers: texts },
    score: (text, replacedIndex) => scoreAnswer(analyzeText(text), replacedIndex),
  };
}

function compareMethods(
  scores: AnswerScore[],
  gradedIndices: number[],
  getGrade: (index: number) => number,
): Pick<Grading, "agreement" | "compared"> {
  const hasPrediction = (method: GradingMethod, index: number): boolean =>
    scores[index].predicted[method] !== undefined;
  const methods = gradingMethods.filter(
    (method) =>
      gradedIndices.filter((index) => hasPrediction(method, index)).length >= MIN_GRADE_COUNT,
  );
  const compared = gradedIndices.filter((index) =>
    methods.every((method) => hasPrediction(method, index)),
  );
  if (methods.length === 0 || compared.length < MIN_GRADE_COUNT)
    return { agreement: {}, compared: [] };
  const grades = compared.map(getGrade);
  const gradeSum = gradedIndices.reduce((sum, index) => sum + getGrade(index), 0);
  const meanPredictions = grades.map((grade) => (gradeSum - grade) / (gradedIndices.length - 1));
  const measures: Partial<Record<GradingMethod, number[]>> = {
    model: compared.map((index) => scores[index].cosine!),
    words: compared.map((index) => scores[index].words),
  };
  const entries = methods.map((method): [GradingMethod, GradeAgreement] => [
    method,
    measureAgreement({
      grades,
      predictions: compared.map((index) => scores[index].predicted[method]!),
      meanPredictions,
      measures: measures[method],
      methodCount: methods.length,
    }),
  ]);
  return { agreement: Object.fromEntries(entries), compared };
}

/** Returns the words of `text` in a random order, which leaves its vector unchanged. */
export function shuffleWords(space: Space, text: string, seed: number): string {
  const words = space.lexicon.analyzeText(text).map(({ start, end }) => text.slice(start, end));
  return joinWords(space, toShuffled(words, createRandom(seed)));
}

/** Returns the terms of `text` in alphabetical order, which leaves its vector unchanged. */
export function extractKeywords(space: Space, text: string): string {
  const terms = space.lexicon.analyzeText(text).filter(({ reason }) => !reason);
  const words = terms.map(({ start, end }) => text.slice(start, end));
  words.sort((a, b) => a.localeCompare(b, "en"));
  return joinWords(space, words);
}

/** Matrix labels are joined by commas, since "New" and "York" could match "New York". */
function joinWords(space: Space, words: string[]): string {
  return words.join(space.model.tokens.amounts ? ", " : " ");
}
