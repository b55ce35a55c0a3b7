import type { ReactElement } from "react";
import { NEAR_DEPENDENCE_DEGREES } from "../../../engine/methods/perspective/perspective.ts";
import { formatFixed, formatList, formatPercent, pluralize } from "../../../ui/format.ts";
import { Formula, toTexNumber } from "../../../ui/formula.tsx";
import { AxisText } from "../../../ui/text/axis-text.tsx";
import type { PerspectiveOverview } from "../queries/overview.ts";

const MAX_FORMULA_AXIS_COUNT = 6;

const formatTex = (value: number): string => toTexNumber(formatFixed(value, 3));

export function PerspectiveMathematics(overview: PerspectiveOverview): ReactElement {
  const { axes, k, subject, metric, pairs, unitLength } = overview;
  const ellipsis = axes.length > MAX_FORMULA_AXIS_COUNT ? String.raw` + \dots` : "";
  const sum = subject?.coordinates
    .slice(0, MAX_FORMULA_AXIS_COUNT)
    .map((value, j) => String.raw`${formatTex(value)}\,\mathbf b_{${j + 1}}`)
    .join(" + ")
    .replaceAll("+ -", "- ");
  const metricBlock = metric
    .slice(0, MAX_FORMULA_AXIS_COUNT)
    .map((row) => row.slice(0, MAX_FORMULA_AXIS_COUNT).map(formatTex).join(" & "))
    .join(String.raw` \\ `);
  const pair = pairs.at(0);
  return (
    <>
      <p>
        Any {pluralize(k, "independent vector")} make a basis B of the space, and every vector h has
        one set of coordinates c in it (Hu et al., Eq. 14). Unlike in Hu et al., each axis is
        normalised, so that coordinates on a rare word and on a long text can be compared. A
        category is the mean of its documents’ unit vectors.
      </p>
      {subject && (
        <>
          <p>
            For <AxisText axis={subject.of} />
            {unitLength && ", normalised"}, with the axes in their order above:
          </p>
          <Formula
            tex={String.raw`\mathbf h = \mathbf c\,B^{\mathsf T} = ${sum}${ellipsis}${axes.length < k ? String.raw` + \text{residual}` : ""}`}
          />
        </>
      )}
      <CompletionText {...overview} />
      <p>
        The metric BᵀB holds the cosines between the basis vectors. For{" "}
        {axes.length > MAX_FORMULA_AXIS_COUNT
          ? `the first ${MAX_FORMULA_AXIS_COUNT} axes`
          : "the named axes"}{" "}
        it is
      </p>
      <Formula tex={String.raw`\begin{pmatrix} ${metricBlock} \end{pmatrix}`} />
      {pair && (
        <>
          <p>
            The ordinary cosine of two coordinate vectors assumes that this matrix is the identity.
            Including it recovers the original cosine. For <AxisText axis={pair.of[0]} /> and{" "}
            <AxisText axis={pair.of[1]} />:
          </p>
          <Formula
            tex={String.raw`\frac{\mathbf c_s \mathbf c_t^{\mathsf T}}{\|\mathbf c_s\|\,\|\mathbf c_t\|} = ${formatTex(pair.after)}
              \qquad \frac{\mathbf c_s (B^{\mathsf T} B)\, \mathbf c_t^{\mathsf T}}{\|\mathbf h_s\|\,\|\mathbf h_t\|} = ${formatTex(pair.restored)}
              \qquad \frac{\mathbf h_s \mathbf h_t^{\mathsf T}}{\|\mathbf h_s\|\,\|\mathbf h_t\|} = ${formatTex(pair.before)}`}
          />
        </>
      )}
      <p>
        An axis that is a linear combination of earlier ones adds no direction and is left out. One
        within {NEAR_DEPENDENCE_DEGREES}° of their span is accepted, with a warning.
      </p>
    </>
  );
}

function CompletionText({ axes, k, replaced, subject }: PerspectiveOverview): ReactElement {
  const missing = pluralize(k - axes.length, "more vector");
  if (axes.length === k) {
    return <p>The axes span the space, so both completions agree.</p>;
  }
  const fractionNote = subject && (
    <>
      {" "}
      Under either completion, {formatPercent(subject.share)} of the squared length lies in the span
      of the axes.
    </>
  );
  return replaced ? (
    <p>
      The basis needs {missing}. As Hu et al. propose, they are latent dimensions: all but{" "}
      {formatList(replaced.map((x) => String(x + 1)))}, selected by pivoting to keep B well
      conditioned. The named coordinates then depend only on the replaced dimensions, and another
      selection would change them.{fractionNote}
    </p>
  ) : (
    <p>
      The basis needs {missing}. Hu et al. take them from the latent dimensions; here they are
      orthogonal to the axes and to each other. The named coordinates are then a least-squares fit,
      and depend on no arbitrary selection.{fractionNote}
    </p>
  );
}
