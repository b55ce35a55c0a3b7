import { greatest, least } from "d3";
import { Fragment, type ReactElement, type ReactNode } from "react";
import {
  gradingMethods,
  MIN_GRADE_COUNT,
  type GradingMethod,
} from "../../../engine/methods/grading/grading.ts";
import { formatFixed, formatList, pluralize } from "../../../ui/format.ts";
import type { GradingResult } from "../queries/index.ts";
import { methodSources, NO_BETTER_THAN_MEAN } from "./answer-display.tsx";

const WORD_ORDER_CAVEAT =
  "An answer scores the same with its words shuffled, or as a bare list of keywords.";

export function GradingSummary(results: GradingResult): ReactNode {
  const { rows, agreement, errorMessage, noModelReason } = results;
  if (errorMessage) return "The table of answers has an error.";
  if (rows.length === 0) {
    return "Enter the students’ answers, with a model answer, grades for some of them, or both.";
  }
  if (Object.values(agreement).some(({ pearson }) => pearson !== undefined)) {
    return <AgreementSummary {...results} />;
  }

  const scored = rows.filter(({ cosine }) => cosine !== undefined);
  if (scored.length === 0) {
    return noModelReason && rows.some(({ hasVector }) => hasVector)
      ? `To score the answers, enter a model answer that uses terms of this corpus, or grade at least ${MIN_GRADE_COUNT} answers with grades that are not all equal.`
      : "None of these answers has a vector in this space, so none can be scored.";
  }
  const best = greatest(scored, ({ cosine }) => cosine)!;
  const [highest, lowest] = [best, least(scored, ({ cosine }) => cosine)!].map(({ cosine }) =>
    formatFixed(cosine!),
  );
  return (
    <>
      {highest === lowest ? (
        <>
          {scored.length > 1 ? (
            "Every answer with a vector"
          ) : (
            <>
              Answer <bdi>{best.name}</bdi>
            </>
          )}{" "}
          has a cosine of <strong>{highest}</strong> with the model answer.
        </>
      ) : (
        <>
          Of {pluralize(scored.length, "answer")} with a cosine, answer <bdi>{best.name}</bdi> is
          nearest to the model answer, at <strong>{highest}</strong>; the farthest is at{" "}
          <strong>{lowest}</strong>.
        </>
      )}{" "}
      {WORD_ORDER_CAVEAT}
    </>
  );
}

/** The score that each method's r correlates with the grades. */
const scoreNames: Record<GradingMethod, string> = {
  model: "the cosine with the model answer",
  nearest: "the nearest answers’ grades",
  words: "word count",
};

function AgreementSummary({ agreement, compared }: GradingResult): ReactElement {
  const methods = gradingMethods.filter((method) => agreement[method]?.pearson !== undefined);
  const predictive = methods.filter((method) => agreement[method]!.isBetterThanMean);
  const others = methods.filter((method) => !predictive.includes(method));
  const formatSources = (listed: GradingMethod[]): string =>
    formatList(listed.map((method) => `from ${methodSources[method]}`));
  const isReversed = (method: GradingMethod): boolean =>
    predictive.includes(method) && agreement[method]!.pearson! < 0;
  return (
    <>
      On {pluralize(compared.length, "graded answer")},{" "}
      {predictive.length > 0 &&
        `predictions ${formatSources(predictive)} are better than the mean grade. `}
      {others.length > 0 &&
        `${predictive.length > 0 ? "Those" : "predictions"} ${formatSources(others)} are ${NO_BETTER_THAN_MEAN}. `}
      The grades correlate{" "}
      {methods.map((method, index) => (
        <Fragment key={method}>
          {index > 0 && (index < methods.length - 1 ? ", " : " and ")}
          at r&nbsp;=&nbsp;<strong>{formatFixed(agreement[method]!.pearson!)}</strong> with{" "}
          {scoreNames[method]}
        </Fragment>
      ))}
      . {isReversed("model") && "Answers nearer the model answer received lower grades. "}
      {isReversed("words") && "Longer answers received lower grades. "}
      {WORD_ORDER_CAVEAT}
    </>
  );
}
