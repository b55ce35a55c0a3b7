import { Fragment, type ReactElement } from "react";
import type { ScoredCosine } from "../../../engine/baselines/score-cosine.ts";
import { formatFixed, pluralize } from "../../../ui/format.ts";
import { formatTexFixed, Formula } from "../../../ui/formula.tsx";
import { DocumentChip, TermChip } from "../../../ui/text/chips.tsx";
import type { CompletedEvaluation } from "../queries/evaluation.ts";
import type { FilterPage } from "../queries/filter.ts";
import type { DocumentResults, TermResults } from "../queries/results.ts";

/** The formulas for folding in, the cosine and the z-score of one pair. */
function CosineFormula({ other, score }: { other: string; score?: ScoredCosine }): ReactElement {
  const value = score ? ` = ${formatTexFixed(score.cosine)}` : "";
  return (
    <>
      <Formula
        tex={String.raw`q = \sum_i L(n_i)\,G(i)\,u_i \Lambda \qquad \cos(q, ${other}) = \frac{q \cdot ${other}}{\|q\|\,\|${other}\|}${value}`}
      />
      {score?.chance && (
        <>
          <p>
            The z-score compares the cosine with those of unrelated texts of the same two lengths.
            The maximum of thousands of cosines has a high z-score by chance, so it is not a
            significance test.
          </p>
          <Formula
            tex={String.raw`z = \frac{\cos - \text{mean}}{\text{standard deviation}} = ${formatTexFixed(score.chance.z, 1)}`}
          />
        </>
      )}
    </>
  );
}

export function SearchMathematics({ results }: { results: DocumentResults }): ReactElement {
  const [{ id, lsa, contributions, keywordCosine }] = results.lsa;
  return (
    <>
      <p>
        The query q is folded in as the weighted sum of its words’ vectors, in{" "}
        {pluralize(results.k, "dimension")}. Selected documents are first concatenated. With{" "}
        <DocumentChip id={id} /> as d:
      </p>
      <CosineFormula other="d" score={lsa} />
      {contributions.length > 0 && (
        <p>
          Since d is also a sum, the cosine is a sum of its terms’ contributions. The largest are
          highlighted:{" "}
          {contributions.map(({ term, contribution }, index) => (
            <Fragment key={term}>
              {index > 0 && ", "}
              <TermChip term={term} /> {formatFixed(contribution, 3)}
            </Fragment>
          ))}
          .
        </p>
      )}
      <p>Keyword search uses one axis per term, so only shared terms count:</p>
      <Formula
        tex={String.raw`\frac{\sum_i q_i d_i}{\sqrt{\sum_i q_i^2}\sqrt{\sum_i d_i^2}} = ${formatTexFixed(keywordCosine)} \qquad q_i = L(n_i)\,G(i)`}
      />
    </>
  );
}

export function TermsMathematics({ results }: { results: TermResults }): ReactElement {
  return (
    <>
      <p>
        A term is a one-word text, so its cosine with the query q is defined as for a document. With{" "}
        <TermChip term={results.terms[0].term} /> as t:
      </p>
      <CosineFormula other="t" score={results.terms[0]} />
      <p>
        A cosine ignores length, so a term that is in two documents can be as near as one that is in
        two thousand. The minimum document frequency excludes such terms.
      </p>
    </>
  );
}

export function FilterMathematics({ filtered }: { filtered: FilterPage }): ReactElement {
  return (
    <>
      <p>
        Each interest q and each new text d is folded in with the corpus’s weights and word vectors.
        Words that the corpus lacks add nothing. A text is scored by its nearest interest, so the
        interests are not averaged. For the first text listed:
      </p>
      <CosineFormula other="d" score={filtered.rows.at(0)?.best} />
      {filtered.hasBaseline && (
        <p>
          At the 5% level a text must exceed the 95th percentile of the random baseline, and at the
          1% level the 99th. Its score is the best of{" "}
          {pluralize(filtered.interestCount, "comparison")}, so the percentile is Šidák-corrected
          for that number.
        </p>
      )}
    </>
  );
}

export function EvaluationMathematics({ queries, lsa }: CompletedEvaluation): ReactElement {
  return (
    <>
      <p>
        A query has R relevant documents, and the jth of them to be found has rank r<sub>j</sub>.
        Documents with equal cosines get their expected ranks under a random order. For the first
        query, and then for all:
      </p>
      <Formula
        tex={String.raw`\text{AP} = \frac{1}{R} \sum_{j=1}^{R} \frac{j}{r_j} = ${formatTexFixed(lsa.averagePrecisions[0]!)} \quad (R = ${queries[0].relevant}) \qquad \text{MAP} = \frac{1}{${queries.length}} \sum \text{AP} = ${formatTexFixed(lsa.meanAveragePrecision)}`}
      />
      <p>
        Interpolated precision at a recall is the maximum precision at that recall or above. A k
        that is selected on these queries can do worse on new ones. The sign test counts the queries
        on which each method has the higher average precision, and ignores ties.
      </p>
    </>
  );
}
