import type { ReactElement } from "react";
import { MIN_PASSAGE_COUNT } from "../../../engine/baselines/running-text.ts";
import type { Sampler } from "../../../engine/baselines/samplers.ts";
import { getSignificantChange, getVerdict } from "../../../engine/baselines/verdict.ts";
import {
  getFractionAbove,
  getZScore,
  hasSpread,
  type Distribution,
} from "../../../engine/statistics/distribution.ts";
import { formatFixed, formatNumber, pluralize } from "../../../ui/format.ts";
import { formatTexFixed, Formula, toTexNumber } from "../../../ui/formula.tsx";
import type { LengthCell, LengthTable } from "../queries/index.ts";

/** A smaller change in the mean cosine is described as slight. */
const MIN_LARGE_CHANGE = 0.1;

/** The one-sided 5% critical value of the standard normal distribution. */
export const CRITICAL_Z = 1.645;
const SUBJECTS = {
  frequency: "Texts of random words",
  uniform: "Texts of uniformly sampled words",
  passages: "Unrelated passages",
};

export function LengthEffectSummary({ table }: { table: LengthTable }): ReactElement {
  const cells = table.diagonal.flatMap((cell, index) =>
    cell ? { ...cell, size: table.sizes[index] } : [],
  );
  if (cells.length === 0) return <>{explainEmptyCells(table)}</>;
  const [first, last] = [cells[0], cells.at(-1)!];
  const subject = SUBJECTS[table.sampler];
  const shortestResult = (
    <>
      <strong>{formatFixed(first.mean)}</strong> at {formatWordCount(first.size)}
    </>
  );
  if (first === last)
    return (
      <>
        {subject} have a mean cosine of {shortestResult}. No other length can be sampled.
      </>
    );
  if (!cells.some(hasSpread)) {
    return (
      <>
        {subject} all have the same direction here, so their cosine is{" "}
        <strong>{formatFixed(first.mean)}</strong> at every length. A second dimension is needed to
        distinguish them.
      </>
    );
  }
  const change = getSignificantChange(first, last);
  const trend =
    change === 0
      ? "are about as similar when long as when short"
      : `become ${Math.abs(change) < MIN_LARGE_CHANGE ? "slightly " : ""}${change > 0 ? "more" : "less"} similar as they get longer`;
  return (
    <>
      {subject} {trend}: their mean cosine is {shortestResult} and{" "}
      <strong>{formatFixed(last.mean)}</strong> at {last.size}.
      {Math.abs(change) >= MIN_LARGE_CHANGE && " No fixed threshold suits both lengths."}
    </>
  );
}

export interface CellProps {
  table: LengthTable;
  cell: LengthCell;
  threshold: number;
}

export function LengthEffectMathematics({ table, cell, threshold }: CellProps): ReactElement {
  const { sizeA, sizeB, cosines } = cell;
  const [squaredMean, variance] = [table.words.squaredMean, table.words.variance].map((value) =>
    // After centering, the mean is 0 up to rounding error.
    toTexNumber(formatNumber(value < 1e-9 * table.words.variance ? 0 : value)),
  );
  const predicted = table.predicted[table.sizes.indexOf(sizeA)][table.sizes.indexOf(sizeB)];
  return (
    <>
      <p>
        Every word vector is the mean word vector <var>m</var> plus a residual. In a sum of{" "}
        <var>n</var> random words the copies of <var>m</var> add up, while the residuals, with total
        variance <var>s</var>², mostly cancel. So the fraction of a text’s squared norm that all
        texts have in common is
      </p>
      <Formula
        tex={String.raw`r(n) = \frac{n\,\|m\|^2}{n\,\|m\|^2 + s^2}, \qquad \|m\|^2 = ${squaredMean}, \quad s^2 = ${variance}`}
      />
      {predicted !== undefined && (
        <>
          <p>
            and two texts of {formatLengths(cell)} should have the mean cosine below.
            {cosines && ` The simulation gives ${formatFixed(cosines.mean, 3)}.`}
          </p>
          <Formula
            tex={String.raw`\sqrt{r(${sizeA})\;r(${sizeB})} = ${formatTexFixed(predicted)}`}
          />
        </>
      )}
      <p>
        The prediction assumes that words are independent and that each occurrence counts in full.
        It is approximate for real passages, which stay on one topic, and for a small vocabulary,
        whose words repeat. Hu et al. attribute the effect to dimension 1, which contains only part
        of <var>m</var>.
      </p>
      <p>
        Eq. 12 of Hu et al. standardises a cosine against the random baseline for the two lengths.
        If the cosines were normal, 5% would exceed z = {CRITICAL_Z}; those of short texts are far
        from normal.
      </p>
      <Formula
        tex={
          String.raw`z = \frac{\text{cosine} - \mu(n_1, n_2)}{\sigma(n_1, n_2)}` +
          (cosines && hasSpread(cosines)
            ? String.raw` = \frac{${formatTexFixed(threshold, 2)} - ${cosines.mean < 0 ? `(${formatTexFixed(cosines.mean)})` : formatTexFixed(cosines.mean)}}{${formatTexFixed(cosines.deviation)}} = ${formatTexFixed(getZScore(cosines, threshold), 1)}`
            : "")
        }
      />
      <p>
        Hu et al. do not say how they sampled their texts, so three methods are offered here. A
        length counts only the words that are terms of this space. A × B and B × A are the same
        pairs.
      </p>
    </>
  );
}

export function formatWordCount(size: number): string {
  return size === 1 ? "one word" : pluralize(size, "word");
}

/** Examples: "256 words each", "16 and 256 words". */
export function formatLengths({ sizeA, sizeB }: { sizeA: number; sizeB: number }): string {
  return sizeA === sizeB ? `${formatWordCount(sizeA)} each` : `${sizeA} and ${sizeB} words`;
}

export function explainEmptyCells({ shortage }: LengthTable): string {
  if (!shortage)
    return "Every text’s vector is zero in the retained dimensions, so there is no cosine.";
  if (shortage.reason === "matrix") {
    return "This corpus is a matrix of counts, so it has no passages to sample.";
  }
  const requirement = `A length needs ${MIN_PASSAGE_COUNT} passages that do not overlap`;
  return shortage.longest === 0
    ? `This corpus is too small to sample passages from. ${requirement}.`
    : `This corpus has too few texts for passages of over ${formatWordCount(shortage.longest)}. ${requirement}.`;
}

/** Formats the z-score of `cosine` and its comparison with `baseline`. */
export function formatVerdict(cosine: number, baseline: Distribution, sampler: Sampler): string {
  if (!hasSpread(baseline)) return `no z: every pair gives ${formatFixed(baseline.mean)}`;
  const verdict = getVerdict(1 - getFractionAbove(baseline, cosine), sampler, 1);
  return `z = ${formatFixed(getZScore(baseline, cosine), 1)}: ${verdict}`;
}
