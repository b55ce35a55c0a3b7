import type { ReactElement } from "react";
import { isAboveChance, type Verdict } from "../../../engine/baselines/verdict.ts";
import { formatLetterGrade, type GradeScale } from "../../../engine/methods/grading/grades.ts";
import type { GradingMethod } from "../../../engine/methods/grading/grading.ts";
import { formatNumber } from "../../../ui/format.ts";
import type { AnswerDetails, AnswerRow, GradingResult } from "../queries/index.ts";

/** The props shared by the figures: the results, the selected answer and the prediction method. */
export interface AnswerProps {
  results: GradingResult;
  selected: AnswerDetails;
  onSelect: (index: number) => void;
  method: GradingMethod;
  /** Formats a predicted grade on the scale of the given grades. */
  formatPredicted: (grade: number | undefined) => string;
  /** The minimum cosine at which a part of the model answer is covered. */
  threshold: number;
}

/** A part is covered if its cosine reaches `threshold` and, where there is a `verdict`, is above chance. */
export function isPartCovered(
  cosine: number | undefined,
  verdict: Verdict | undefined,
  threshold: number,
): boolean {
  return cosine !== undefined && cosine >= threshold && (!verdict || isAboveChance({ verdict }));
}

export const gradingMethodNames: Record<GradingMethod, string> = {
  model: "Model answer",
  nearest: "Nearest answers",
  words: "Word count",
};

/** Each completes "predicted from …". */
export const methodSources: Record<GradingMethod, string> = {
  model: "the model answer",
  nearest: "the nearest graded answers",
  words: "word count alone",
};

export const NO_BETTER_THAN_MEAN = "not significantly better than the mean grade";

export function formatGrade(grade: number | undefined, scale: GradeScale): string {
  if (grade === undefined) return "";
  if (scale.kind === "letters") return formatLetterGrade(grade, scale.letters);
  if (scale.kind === "pass") return grade >= 0.5 ? "pass" : "fail";
  return formatNumber(grade);
}

interface AnswerHeadingProps extends Pick<AnswerRow, "index" | "name" | "text"> {
  isSelected?: boolean;
  onSelect: (index: number) => void;
}

/** An answer's name and text in a table. A click selects the answer. */
export function AnswerHeading(props: AnswerHeadingProps): ReactElement {
  const { index, name, text, isSelected, onSelect } = props;
  return (
    <button className="answer-button" aria-pressed={isSelected} onClick={() => onSelect(index)}>
      <bdi className="own">{name}</bdi> {text}
    </button>
  );
}
