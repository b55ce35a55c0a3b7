import type { ReactElement } from "react";
import { MIN_MARGIN } from "../../../engine/methods/context/context-verdict.ts";
import type { DiscriminativeDimension } from "../../../engine/methods/matrix/discriminative-dimensions.ts";
import { formatNumber } from "../../../ui/format.ts";
import { formatTexFixed, Formula, toTexNumber } from "../../../ui/formula.tsx";
import { getLetter } from "../../../ui/text/text-lines.tsx";
import type { ContextResult } from "../queries/index.ts";
import { rankExpectations } from "./context-summary.tsx";

export function ContextMathematics({
  topDimensions,
  matches,
  delta,
  cutOff,
}: ContextResult): ReactElement {
  const [best] = rankExpectations(matches, "adapted");
  const threshold = formatTexFixed(delta, 2);
  return (
    <>
      <p>
        In each dimension x, z is the difference between two expectations a and b, in standard
        deviations of that difference for random words. μ and σ are the mean and standard deviation
        of the word vectors, weighted by frequency. n and q are the sums of a text’s local weights
        and of their squares. Hu et al.’s Eq. 15 omits the two vectors, and they are restored here.
        With more than two expectations, z is the maximum over all pairs.
      </p>
      <Formula
        tex={String.raw`z_x = \frac{|(a_x - b_x) - (n_a - n_b)\,\mu_x|}{\sigma_x \sqrt{q_a + q_b}}`}
      />
      {topDimensions.length > 0 && <LargestZ {...topDimensions[0]} />}
      <p>
        The adapted cosine with the answer c weights each dimension by f(z) (Eq. 16).{" "}
        {cutOff === "step"
          ? "The step function either retains or drops a dimension (Eq. 17)."
          : "Hu et al. allow any increasing f. This one equals ½ at δ."}
      </p>
      <Formula
        tex={
          cutOff === "step"
            ? String.raw`f(z) = \begin{cases} 1 & z > ${threshold} \\ 0 & z \le ${threshold} \end{cases}`
            : String.raw`f(z) = \frac{z^2}{z^2 + ${threshold}^2}`
        }
      />
      <Formula
        tex={
          String.raw`S'(a, c) = \frac{\sum_x f(z_x)\,a_x c_x}{\sqrt{\sum_x f(z_x)\,a_x^2}\,\sqrt{\sum_x f(z_x)\,c_x^2}}` +
          (best
            ? String.raw` = ${formatTexFixed(best.cosine)} \text{ for ${getLetter(best.expectation)}}`
            : "")
        }
      />
      <p>
        The answer matches an expectation if their plain cosine is above chance, corrected for the
        number of expectations, and its adapted cosine exceeds the runner-up’s by more than{" "}
        {MIN_MARGIN}. The answer must also be closer to that expectation’s unique terms than to the
        runner-up’s, by a margin above the 95th percentile for answers of random words. Otherwise
        the two are too close to tell apart.
      </p>
      <p>
        In the simulation, d′ is the difference of the two mean cosines, divided by their pooled
        standard deviation:
      </p>
      <Formula tex={String.raw`d' = \frac{m_{AC} - m_{BC}}{\sqrt{(s_{AC}^2 + s_{BC}^2) / 2}}`} />
    </>
  );
}

function LargestZ({
  dimension,
  z,
  mean,
  deviation,
  pair: [a, b],
}: DiscriminativeDimension): ReactElement {
  const formatOperand = (value: number): string => {
    const digits = toTexNumber(formatNumber(value));
    return value < 0 ? `(${digits})` : digits;
  };
  return (
    <>
      <p>
        Here z is largest in dimension {dimension}, between {getLetter(a.expectation)} and{" "}
        {getLetter(b.expectation)}:
      </p>
      <Formula
        tex={String.raw`z_{${dimension}} = \frac{|(${formatOperand(a.value)} - ${formatOperand(b.value)}) - (${formatOperand(a.n)} - ${formatOperand(b.n)}) \times ${formatOperand(mean)}|}{${formatOperand(deviation)} \times \sqrt{${formatOperand(a.q)} + ${formatOperand(b.q)}}} = ${formatOperand(z)}`}
      />
    </>
  );
}
