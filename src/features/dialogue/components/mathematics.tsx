import type { ReactElement } from "react";
import { FEEDBACK_THRESHOLDS } from "../../../engine/methods/dialogue/tutor-feedback.ts";
import { samplerLabels } from "../../../ui/baseline-wording.ts";
import { formatCount } from "../../../ui/format.ts";
import { formatTexFixed, formatTexResult, Formula } from "../../../ui/formula.tsx";
import type { TurnProps } from "./parts.ts";

export function DialogueMathematics({
  dialogue: { steps, baseline },
  selectedTurn,
}: TurnProps): ReactElement {
  const step = steps.at(selectedTurn);
  const i = step ? selectedTurn + 1 : "i";
  const previousCoverage = steps[selectedTurn - 1]?.coverage ?? 0;
  return (
    <>
      <p>
        A turn s is split into p, parallel to the expectation s₀, and q, orthogonal to it. With P
        the projection on the span of the earlier turns, each is split again into an old and a new
        part (Hu et al., Eq. 18). The figure rotates the two right triangles into one plane, so
        every length is to scale.
      </p>
      <Formula tex={String.raw`s_{${i}} = u + v + x + y`} />
      <Formula tex={String.raw`u = Pp, \quad v = p - u, \quad x = Pq, \quad y = q - x`} />
      <p>
        The feedback of Table 2 cannot be derived from those four norms, because a repeated turn can
        have two large new parts that cancel. Novelty therefore uses their sum r. Relevance compares
        the cosine of s₀ with s or r against the random baseline. A relevant turn is new only if it
        raises coverage. An old, irrelevant turn suggests a misconception if its cosine with an
        earlier turn of that kind is at least {FEEDBACK_THRESHOLDS.cosine}.
      </p>
      <Formula
        tex={String.raw`r_{${i}} = v + y, \qquad \text{novelty} = \frac{\|r_{${i}}\|}{\|s_{${i}}\|} ${formatTexResult(step?.novelty)}`}
      />
      <p>
        Eq. 19 as printed accumulates ‖v‖, which grows with a turn’s length, can exceed 1 and does
        not reproduce Table 3. That table is reproduced when “new and relevant” is the cosine of s₀
        with r:
      </p>
      <Formula tex={String.raw`g_{${i}} = |\cos(s_0, r_{${i}})| ${formatTexResult(step?.gain)}`} />
      <Formula
        tex={
          step
            ? String.raw`c_{${i}} = \sqrt{c_{${selectedTurn}}^2 + g_{${i}}^2} = \sqrt{${formatTexFixed(previousCoverage)}^2 + ${formatTexFixed(step.gain)}^2} = ${formatTexFixed(step.coverage)}`
            : String.raw`c_i = \sqrt{c_{i-1}^2 + g_i^2}`
        }
      />
      <p>
        Coverage is thus the norm of s₀’s projection on the span, divided by ‖s₀‖. It never
        decreases, and any k independent turns bring it to 1, so it needs a baseline.
        {baseline &&
          ` The baseline is the mean of ${formatCount(baseline.runs)} dialogues whose turns are ${samplerLabels[baseline.sampler]} of the same lengths.`}
      </p>
    </>
  );
}
