import type { ReactElement } from "react";
import {
  LSA_WEIGHT,
  OFF_TOPIC,
  TOPIC_SHIFT,
} from "../../../engine/methods/coherence/topic-breaks.ts";
import { formatTexResult, Formula } from "../../../ui/formula.tsx";
import type { CoherenceResult } from "../queries/index.ts";
import { unitNames } from "./transitions.ts";

export function CoherenceMathematics({ level, summaries }: CoherenceResult): ReactElement {
  const { cosine, shuffledMean } = summaries[level];
  const unit = unitNames[level];
  return (
    <>
      <p>
        Each {unit} has a text vector, and each adjacent pair has the cosine of its two vectors. A{" "}
        {unit} without a vector is skipped, so its neighbours become adjacent. Over the n {level}{" "}
        that remain:
      </p>
      <Formula tex={String.raw`c_i = \cos(v_i, v_{i+1})`} />
      <Formula tex={String.raw`\mu = \frac{1}{n-1} \sum_i c_i ${formatTexResult(cosine?.mean)}`} />
      <Formula
        tex={String.raw`\sigma = \sqrt{\frac{1}{n-1} \sum_i (c_i - \mu)^2} ${formatTexResult(cosine?.deviation)}`}
      />
      <p>
        A text on one topic has a high μ in any order, and long {level} raise it further. In a
        random order every pair is equally likely to be adjacent, so the expected μ is the mean over
        all pairs:
      </p>
      <Formula
        tex={String.raw`\mu_0 = \frac{2}{n(n-1)} \sum_{i<j} \cos(v_i, v_j) ${formatTexResult(shuffledMean)}`}
      />
      <p>
        Every text has a lowest cosine, so one low cosine does not establish a break. Breaks use a
        similarity s that combines the cosine of the text vectors r, after the corpus centroid is
        projected out, with that of the tf-idf vectors t of the word stems:
      </p>
      <Formula
        tex={String.raw`s = ${LSA_WEIGHT}\,\max(0, \cos(r_a, r_b))^2 + ${1 - LSA_WEIGHT}\,\cos(t_a, t_b)`}
      />
      <p>
        A paragraph’s similarity to the rest, f, averages its mean and its largest s with the other
        paragraphs. The lowest is off topic when it is far below the mean f of the others. The
        threshold is lower for a short paragraph and in a long text.
      </p>
      <Formula tex={String.raw`f < ${OFF_TOPIC.maxRatio} \sqrt{\bar f_{\text{others}}}`} />
      <p>
        The topic shifts where the mean s between the {TOPIC_SHIFT.windowSize} sentences on either
        side is under {TOPIC_SHIFT.maxRatio} times the mean s within each side. Both thresholds are
        calibrated on English textbook prose.
      </p>
      <p>
        Word overlap is the cosine of the two texts’ content word counts, including words that are
        not in the corpus. Coh-Metrix counts overlap in other ways and has its own space, so its
        norms do not apply to these numbers.
      </p>
      <p>
        LSA measures only topical similarity. It ignores connectives and pronouns such as “however”
        and “she”, and a sentence repeated ten times is perfectly coherent. If the text is from the
        corpus, the SVD was fitted to it, which raises the cosines between sentences of the same
        document.
      </p>
    </>
  );
}
