import { sum } from "d3";
import type { ReactElement } from "react";
import { formatTexFixed, formatTexResult, Formula } from "../../../ui/formula.tsx";
import type { AnswerProps } from "./answer-display.tsx";

export function GradingMathematics({
  results: { line, scale },
  selected,
}: Pick<AnswerProps, "results" | "selected">): ReactElement {
  const fitted = line
    ? `= ${formatTexFixed(line.intercept, 2)} ${line.slope < 0 ? "-" : "+"} ${formatTexFixed(Math.abs(line.slope), 2)}\\,c`
    : "";
  const weightSum = sum(selected.nearest, ({ cosine }) => Math.max(0, cosine));
  return (
    <>
      <p>
        An answer’s vector is a sum over its terms, so word order does not affect it. Its score is
        its cosine with the model answer. For answer <bdi>{selected.name}</bdi>:
      </p>
      <Formula
        tex={String.raw`v = \sum_i L(n_i)\, G(i)\, u_i \Lambda, \qquad c = \cos(v, v_{\text{model}}) ${formatTexResult(selected.cosine, 2)}`}
      />
      <p>
        A least-squares regression predicts the grade from the cosine, and the prediction is clamped
        to the range of the given grades. The baseline is the same regression on the word count.
        Fitted to all graded answers, the line is:
      </p>
      <Formula tex={String.raw`\hat g_{\text{model}} = a + b\,c ${fitted}`} />
      <p>
        Alternatively, the grades of the nearest graded answers are averaged, each weighted by its
        cosine with this answer. This needs no model answer.
      </p>
      <Formula
        tex={String.raw`\hat g_{\text{nearest}} = \frac{\sum_j w_j\, g_j}{\sum_j w_j} ${weightSum > 0 ? formatTexResult(selected.predicted.nearest, 2) : ""}, \qquad w_j = \max(0, \cos(v, v_j))`}
      />
      <p>
        Predictions for graded answers are leave-one-out: both lines and their range are refitted
        without the answer, and it is not its own neighbour. The mean absolute error is that of
        these predictions. The correlations are between the grade and a score that is uncorrelated
        with random grades: the cosine, the word count, or the nearest answers’ grade less the mean
        of all other grades. A method is better than the mean grade if its r is significant at 5%,
        corrected for the number of methods, and its error is lower than the mean’s. An answer with
        no vector is excluded from all three methods.
        {scale.kind === "letters" &&
          ` Letters count from F = 0 to A = ${scale.letters.length - 1}, with a third for + and −.`}
        {scale.kind === "pass" && " A pass counts 1 and a fail 0."}
      </p>
      <p>
        A part’s score is its highest cosine with any sentence or clause of the answer, or with the
        whole of it. Unlike a grade, that can change when words move from one sentence to another.
      </p>
    </>
  );
}
