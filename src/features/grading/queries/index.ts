import { scoreCosine, type ScoredCosine } from "../../../engine/baselines/score-cosine.ts";
import type { Verdict } from "../../../engine/baselines/verdict.ts";
import { createYielder } from "../../../engine/job.ts";
import { getKnownWordFraction } from "../../../engine/methods/coherence/analyzed-text.ts";
import {
  extractKeywords,
  gradeAnswers,
  gradingMethods,
  shuffleWords,
  type AnswerScore,
  type Grading,
} from "../../../engine/methods/grading/grading.ts";
import { memoizeBySpace } from "../../../engine/space/memoize-by-space.ts";
import type { NoVectorReason, Space } from "../../../engine/space/space.ts";
import type { Table } from "../../../formats/export/csv.ts";
import {
  readAnswers,
  type ColumnSelection,
  type ParsedAnswers,
} from "../../../formats/read-answers.ts";
import {
  annotateText,
  getExcerpt,
  type AnnotatedText,
} from "../../../runtime/shared/annotated-text.ts";

export interface GradingRequest {
  model: string;
  answers: string;
  columns: ColumnSelection;
  neighborCount: number;
}

export interface AnswerRow extends Pick<AnswerScore, "cosine" | "words" | "predicted"> {
  index: number;
  name: string;
  text: string;
  grade?: number;
  hasVector: boolean;
  /** The best cosine with each part of the model answer. */
  parts: (number | undefined)[];
  /** For each part, the verdict on that cosine. */
  partVerdicts: (Verdict | undefined)[];
}

export interface GradingResult
  extends
    Omit<ParsedAnswers, "answers">,
    Pick<Grading, "agreement" | "compared" | "line" | "parts"> {
  rows: AnswerRow[];
  noModelReason?: NoVectorReason | "empty";
  knownWordFraction: number;
  selected?: AnswerDetails;
}

const parseAnswers = memoizeBySpace("model", (_, answers: string, columns: ColumnSelection) =>
  readAnswers(answers, columns),
);

const getGrading = memoizeBySpace("k", async (space, request: GradingRequest) => {
  const { model, neighborCount: neighbours } = request;
  const parsed = await parseAnswers(space, request.answers, request.columns);
  const grading = await gradeAnswers(space, { model, neighbours, answers: parsed.answers });
  return { parsed, grading };
});

/** `selectedIndex` defaults to the first answer that has a vector. */
export async function getGradingResult(
  space: Space,
  { selectedIndex, seed, ...request }: GradingRequest & { selectedIndex?: number; seed: number },
): Promise<GradingResult> {
  const { parsed, grading } = await getGrading(space, request);
  const { answers, ...layout } = parsed;
  const { agreement, compared, line, parts, scores } = grading;
  const { model } = request;
  const texts = grading.read.answers;
  const firstVectorIndex = texts.findIndex(({ direction }) => direction);
  const index = Math.min(selectedIndex ?? Math.max(0, firstVectorIndex), answers.length - 1);
  return {
    ...layout,
    agreement,
    compared,
    line,
    parts: parts.map((part) => getExcerpt(part, 200)),
    rows: scores.map(({ cosine, words, predicted, parts: matches }, rowIndex) => ({
      index: rowIndex,
      name: answers[rowIndex].name,
      text: getExcerpt(answers[rowIndex].text, 110),
      grade: answers[rowIndex].grade,
      hasVector: texts[rowIndex].direction !== undefined,
      cosine,
      words,
      predicted,
      parts: matches.map((match) => match?.cosine),
      partVerdicts: matches.map((match) => match?.verdict),
    })),
    noModelReason: model.trim() ? space.whyNoVector(model) : "empty",
    knownWordFraction: getKnownWordFraction([grading.read.model, ...texts]),
    selected:
      index < 0 ? undefined : getAnswerDetails(space, parsed, grading, { model, index, seed }),
  };
}

/** Returns every answer with all its scores, for CSV export. */
export async function getGradeTable(space: Space, request: GradingRequest): Promise<Table> {
  const { parsed, grading } = await getGrading(space, request);
  const { model, answers: texts } = grading.read;
  const yieldToEventLoop = createYielder();
  const rows: Table["rows"] = [];
  for (const [rowIndex, { cosine, words, predicted, parts }] of grading.scores.entries()) {
    const { name, text, grade, rawGrade } = parsed.answers[rowIndex];
    const z =
      cosine === undefined
        ? undefined
        : scoreCosine(space, cosine, model.length, texts[rowIndex].length).chance?.z;
    const predictions = gradingMethods.map((method) => predicted[method]);
    const matches = parts.map((match) => match?.cosine);
    rows.push([name, text, rawGrade, grade, words, cosine, z, ...predictions, ...matches]);
    await yieldToEventLoop();
  }
  const columns = [
    ..."name,answer,grade as typed,grade,words,cosine with the model answer,z".split(","),
    ...["model answer", "nearest answers", "word count"].map((from) => `predicted from ${from}`),
    ...grading.parts.map((part, partIndex) => `part ${partIndex + 1}: ${getExcerpt(part, 60)}`),
  ];
  return { columns, rows };
}

export type Perturbation = "written" | "shuffled" | "keywords" | "stuffed";

export interface AnswerDetails extends Omit<AnswerScore, "nearest"> {
  index: number;
  name: string;
  grade?: number;
  marked: AnnotatedText;
  noVectorReason?: NoVectorReason;
  modelScore?: ScoredCosine;
  nearest: { index: number; name: string; grade: number; cosine: number; text: string }[];
  /** Each perturbed text is tokenized and scored like any other answer. */
  perturbations: (Pick<AnswerScore, "cosine" | "predicted"> & {
    kind: Perturbation;
    text: string;
  })[];
}

const MAX_EXCERPT_LENGTH = 1200;

function getAnswerDetails(
  space: Space,
  { answers }: ParsedAnswers,
  grading: Grading,
  { model, index, seed }: { model: string; index: number; seed: number },
): AnswerDetails {
  const { name, grade, text } = answers[index];
  const score = grading.scores[index];
  const { read } = grading;
  const texts: [Perturbation, string][] = [
    ["written", text],
    ["shuffled", shuffleWords(space, text, seed)],
    ["keywords", extractKeywords(space, text)],
    ["stuffed", extractKeywords(space, model)],
  ];
  return {
    ...score,
    index,
    name,
    grade,
    marked: annotateText(space, text, { length: MAX_EXCERPT_LENGTH }),
    noVectorReason: space.whyNoVector(text),
    modelScore:
      score.cosine === undefined
        ? undefined
        : scoreCosine(space, score.cosine, read.model.length, read.answers[index].length),
    parts: score.parts.map((match) => match && { ...match, text: getExcerpt(match.text, 200) }),
    nearest: score.nearest.map(({ answer, cosine }) => ({
      index: answer,
      name: answers[answer].name,
      grade: answers[answer].grade!,
      cosine,
      text: getExcerpt(answers[answer].text),
    })),
    perturbations: texts
      .filter(([, perturbedText]) => perturbedText !== "")
      .map(([kind, perturbedText]) => {
        const { cosine, predicted } = grading.score(perturbedText, index);
        return { kind, text: getExcerpt(perturbedText, 160), cosine, predicted };
      }),
  };
}
