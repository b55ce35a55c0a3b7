import type { ReactElement } from "react";
import { NEAR_WINDOW_SIZE } from "../../../engine/methods/synonyms/pmi.ts";
import { CONTROL_TERM_COUNT, MIN_SENSE_GAP } from "../../../engine/methods/synonyms/word-senses.ts";
import { formatCount, pluralize } from "../../../ui/format.ts";
import { Formula, toTexNumber, formatTexFixed, formatTexResult } from "../../../ui/formula.tsx";
import type { Categories } from "../queries/categories.ts";
import type { Opposites, Senses } from "../queries/limitations.ts";
import type { Ratings } from "../queries/ratings.ts";
import type { QuestionDetails, TestOverview } from "../queries/synonym-test.ts";

const formatTexCount = (count: number): string => toTexNumber(formatCount(count));

/** `question` is omitted until its answer is revealed. */
export function TestMathematics(props: {
  test: TestOverview;
  question?: QuestionDetails;
}): ReactElement {
  const { test, question } = props;
  const choiceIndex = question?.picks.pmi?.[0] ?? 0;
  const counts = question?.evidence[choiceIndex];
  const exampleCounts = counts?.byDocument.pmi !== undefined && counts;
  const { lsa } = test.accuracy;
  return (
    <>
      <p>
        LSA selects the choice with the highest cosine. Pointwise mutual information (PMI) compares
        how often two words co-occur with how often they would if they were independent. N is the
        number of documents, and hits is the document frequency.
        {exampleCounts &&
          ` Here a is “${question!.word.text}” and b is “${question!.choices[choiceIndex].text}”.`}
      </p>
      <Formula
        tex={String.raw`\operatorname{PMI}(a, b) = \log_2 \frac{p(a \,\&\, b)}{p(a)\, p(b)} = \log_2 \frac{\operatorname{hits}(a \,\&\, b)\, N}{\operatorname{hits}(a) \operatorname{hits}(b)}`}
      />
      {exampleCounts && (
        <Formula
          tex={String.raw`\log_2 \frac{${formatTexCount(exampleCounts.byDocument.hits)} \times ${formatTexCount(test.documentCount)}}{${formatTexCount(exampleCounts.hitsA)} \times ${formatTexCount(exampleCounts.hitsB)}} ${formatTexResult(exampleCounts.byDocument.pmi)}`}
        />
      )}
      <p>
        NEAR counts a document only if the two words are at most {NEAR_WINDOW_SIZE} words apart in
        it. Stop words and other dropped words count toward that distance. Strapparava’s NEAR
        formula has no logarithm; including it changes no answer. PMI is not defined for words that
        never co-occur, and such a choice ranks last.
      </p>
      <p>
        When the key is among several tied choices, the credit is the probability of guessing it.
        The Wilson confidence interval for an accuracy p on n questions, with z = 1.96, is:
      </p>
      <Formula
        tex={String.raw`\frac{np + z^2/2 \pm z \sqrt{np(1 - p) + z^2/4}}{n + z^2} ${lsa ? String.raw`= [${lsa.interval.map((bound) => formatTexFixed(bound)).join(",\\ ")}] \text{ for LSA}` : ""}`}
      />
      <p>
        The published figures are from Strapparava’s lecture: LSA trained on an encyclopedia
        (Landauer and Dumais), PMI-IR counted on the web (Turney), and college applicants from
        countries that do not speak English. They come from 80 other questions, so they are not
        directly comparable.
      </p>
    </>
  );
}

export function PairsMathematics({ ratings }: { ratings: Ratings }): ReactElement {
  return (
    <>
      <p>
        Each pair has a rating x and a cosine y. Pearson’s r measures how closely the{" "}
        {pluralize(ratings.scored, "point")} fit a straight line:
      </p>
      <Formula
        tex={String.raw`r = \frac{\sum (x - \bar x)(y - \bar y)}{\sqrt{\sum (x - \bar x)^2 \sum (y - \bar y)^2}} ${formatTexResult(ratings.pearson)}`}
      />
      <p>
        Spearman’s ρ is the correlation of the ranks. Tied values get their mean rank. A pair
        without a cosine is excluded from both, and is never counted as 0.
      </p>
      <Formula
        tex={String.raw`\rho = r(\operatorname{rank} x, \operatorname{rank} y) ${formatTexResult(ratings.spearman)}`}
      />
    </>
  );
}

export function LimitationsMathematics(props: {
  senses: Senses;
  opposites?: Opposites;
}): ReactElement {
  const { within, between, farther, gap, minDocuments } = props.senses;
  return (
    <>
      <p>
        A word has one row of the matrix, which sums its occurrences in every sense. Its vector is
        therefore a mixture of the senses, weighted by their frequencies, and a frequent sense can
        dominate a rare one.
      </p>
      <Formula
        tex={String.raw`u = \sum_{j \in \text{sense 1}} a_j\, v_j \Sigma^{-1} + \sum_{j \in \text{sense 2}} a_j\, v_j \Sigma^{-1}`}
      />
      <p>
        Here aⱼ is the word’s weight in document j and vⱼ that document’s row of V. The nearest
        terms
        {minDocuments > 1 && ` in ${minDocuments} documents or more`} are clustered into two groups
        by spherical k-means. The groups are separate if each has at least two terms, and both the
        within-group mean cosine and the word’s mean cosine with the farther group exceed the
        between-group mean by {MIN_SENSE_GAP}:
      </p>
      <Formula
        tex={String.raw`\min(\text{within}, \text{farther}) - \text{between} ${gap === undefined ? "" : String.raw`= \min(${formatTexFixed(within!)}, ${formatTexFixed(farther!)}) - (${formatTexFixed(between!)}) = ${formatTexFixed(gap)}`}`}
      />
      <p>
        The neighbours of a rare word cluster by document even in shuffled text, so such a gap is
        ranked among those of the {CONTROL_TERM_COUNT} terms closest in document frequency.
      </p>
      <p>
        Antonyms occur in the same contexts, and LSA measures only similarity of context.
        {props.opposites?.aboveBaseline !== undefined &&
          " A pair is above the random baseline if its cosine exceeds the 95th percentile of unrelated word pairs from the corpus."}
      </p>
    </>
  );
}

export function CategoriesMathematics({ result }: { result: Categories }): ReactElement {
  return (
    <>
      <p>
        Spherical k-means assigns each word to the centroid with which it has the highest cosine.
        Unless you or the categories set it, the number of groups is the smallest from 2 to 10 whose
        mean silhouette is at least 90% of the maximum. With distance as 1 − cosine, a is a word’s
        mean distance to its own group and b is its mean distance to the nearest other group:
      </p>
      <Formula
        tex={String.raw`s = \operatorname{mean} \frac{b - a}{\max(a, b)} ${formatTexResult(result.silhouette)}`}
      />
      <p>
        Agreement with the given categories is the adjusted Rand index. It counts the pairs of words
        that are together in both (T), in a group (G) and in a category (C), out of all P pairs:
      </p>
      <Formula
        tex={String.raw`\frac{T - GC/P}{(G + C)/2 - GC/P} ${formatTexResult(result.agreement?.adjustedRand)}`}
      />
    </>
  );
}
