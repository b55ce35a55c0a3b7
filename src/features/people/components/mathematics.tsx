import type { ReactElement } from "react";
import { formatCosine, formatCount, pluralize } from "../../../ui/format.ts";
import { Formula, formatTexFixed } from "../../../ui/formula.tsx";
import type { AssignmentPage } from "../queries/assignment.ts";
import type { CommunitiesResult } from "../queries/communities.ts";
import type { ExpertsResult } from "../queries/experts.ts";
import type { NearestPeopleResult } from "../queries/nearest-people.ts";
import { correctionNames } from "./person.tsx";

function PersonVectorMathematics({ k }: { k: number }): ReactElement {
  return (
    <>
      <p>
        A person’s vector is that of all their documents as one text, in {pluralize(k, "dimension")}
        : term <var>i</var> occurs <var>nᵢ</var> times in their documents. Centring subtracts the
        corpus’s mean word vector <var>m</var> from every word vector, which leaves what is specific
        to the person.
      </p>
      <Formula tex="p = \sum_i n_i \,\bigl(G(i)\, u_i \Lambda - m\bigr)" />
      <p>
        The local weights are raw counts. Log weights would flatten the word frequencies, and
        centring only works for text with the corpus’s frequency distribution.
      </p>
    </>
  );
}

function RankTestMathematics({ target }: { target: string }): ReactElement {
  return (
    <p>
      The test ranks the documents by their cosine with {target}. It tests whether the nearest
      person’s documents rank higher than a random sample of the same size, with the Šidák
      correction for the number of people. Where people have several sources, the passages of each
      count as one document. The test has little power for someone with few documents.
    </p>
  );
}

export function NearestMathematics({ result }: { result: NearestPeopleResult }): ReactElement {
  const { k, uncorrected, corrected, lengthCorrection } = result;
  const [before, after] = [uncorrected, corrected].map(({ points }) => points.at(0));
  return (
    <>
      <PersonVectorMathematics k={k} />
      {before && after?.name === before.name && (
        <p>
          Without length correction, <var>m</var> accumulates with every word while the other
          components partly cancel, so long texts tend to point along it.{" "}
          {uncorrected.isCorrelationSignificant && uncorrected.correlation! > 0
            ? "Here those who wrote more do have higher cosines."
            : "Here there is no evidence that those who wrote more have higher cosines."}{" "}
          {before.name} wrote most, {pluralize(before.length, "token")}, and has a mean cosine of{" "}
          {formatCosine(before.meanCosine)} with the others
          {lengthCorrection !== "none" &&
            `; ${correctionNames[lengthCorrection]}, ${formatCosine(after.meanCosine)}`}
          . The figure’s <var>r</var> correlates that mean with the logarithm of the token count.
        </p>
      )}
      <p>
        Centred vectors sum to about zero, so among a few people most cosines are negative, and with
        only two people the cosine is about −1.
      </p>
      <RankTestMathematics target="the selected person, whose own documents are excluded" />
    </>
  );
}

export function CommunitiesMathematics(
  props: CommunitiesResult & { isAutomatic: boolean },
): ReactElement {
  const { k, communities, isAutomatic } = props;
  return (
    <>
      <PersonVectorMathematics k={k} />
      <p>
        Spherical k-means assigns each person to the nearest of{" "}
        {pluralize(communities.length, "centroid")}.{" "}
        {isAutomatic ? "That number is" : "Unless you set it, that number is"} the one with the
        highest mean silhouette, where <var>a</var> is a person’s mean distance, 1 − cosine, to
        their own community and <var>b</var> is their mean distance to the nearest other community.
      </p>
      <Formula tex="s = \frac{b - a}{\max(a, b)}" />
      <p>
        The test divides each person’s documents in two. It clusters the first halves, and compares
        the mean cosine of the second halves within those clusters with that of shuffled clusters.
      </p>
      <p>
        A community’s words are those that occur in its documents more often than in the others, by
        log-likelihood ratio.
      </p>
    </>
  );
}

export function ExpertsMathematics({ k, experts }: ExpertsResult): ReactElement {
  return (
    <>
      <PersonVectorMathematics k={k} />
      <p>
        The topic is a text <var>t</var>, with the same length correction. For {experts[0].name}:
      </p>
      <Formula
        tex={`\\cos(t, p) = \\frac{t \\cdot p}{\\|t\\|\\,\\|p\\|} = ${formatTexFixed(experts[0].cosine)}`}
      />
      <p>
        An expert is therefore someone who devoted a large proportion of their words to the topic,
        however much they wrote. Their passages are ranked as Search ranks them.
      </p>
      <RankTestMathematics target="the topic" />
    </>
  );
}

export function ReviewersMathematics({ assignment }: { assignment: AssignmentPage }): ReactElement {
  const { k, counts, perPaper, load, meanCosine } = assignment;
  const reviewCount = counts.assigned * perPaper;
  return (
    <>
      <PersonVectorMathematics k={k} />
      <p>
        Let <var>x</var> be 1 where person <var>p</var> reviews paper <var>t</var> and 0 elsewhere,
        and always 0 for a possible author. The {formatCount(reviewCount)} reviews are chosen
        together:
      </p>
      <Formula
        tex={`\\max \\sum_{t,p} x_{tp} \\cos(t, p) = ${formatTexFixed(reviewCount * meanCosine.assigned, 2)}`}
      />
      <Formula tex={`\\sum_p x_{tp} = ${perPaper}, \\qquad \\sum_t x_{tp} \\le ${load}`} />
      <p>
        This is a minimum-cost flow, and it is solved exactly. A paper may lose its best reviewer to
        a paper that would lose more without that reviewer.
      </p>
    </>
  );
}
