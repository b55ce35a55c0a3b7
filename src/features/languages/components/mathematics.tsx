import type { ReactElement } from "react";
import { formatCount, formatFixed, pluralize } from "../../../ui/format.ts";
import { Formula, toTexNumber } from "../../../ui/formula.tsx";
import type { HeldOutScores } from "../queries/held-out-test.ts";
import type { LanguagesOverview } from "../queries/overview.ts";

const formatTexCount = (count: number): string => toTexNumber(formatCount(count));

export function CrossLanguageMathematics(props: LanguagesOverview & { k: number }): ReactElement {
  const { k, languages, documentCount, terms, alignedCount, shared } = props;
  const blocks =
    alignedCount > 0
      ? String.raw`A_1 \\ \vdots \\ A_{${languages.length}}`
      : String.raw`A_1 & & 0 \\ & \ddots & \\ 0 & & A_{${languages.length}} \\ S_1 & \cdots & S_{${languages.length}}`;
  const stacked =
    languages.length === 2 ? blocks.replace(/\\\\ (?:\\vdots|& \\ddots &) /, "") : blocks;
  return (
    <>
      <p>
        {alignedCount > 0
          ? "A text and its translations are one document, so each language’s counts are stacked in the same columns. Words that translate each other then have similar rows."
          : "Each document has one language, so the languages’ counts form separate blocks. Only the rows S of the shared terms link them."}{" "}
        A spelling that languages share is one term, and there {shared.count === 1 ? "is" : "are"}{" "}
        {formatCount(shared.count)} here.
      </p>
      <Formula
        tex={String.raw`\underset{${formatTexCount(terms)} \times ${formatTexCount(documentCount)}}{A} = \begin{bmatrix} ${stacked} \end{bmatrix} \approx U_{${k}}\, \Sigma_{${k}}\, V_{${k}}^{\mathsf T}`}
      />
      <p>
        A query, and each language’s part of a document, gets the usual text vector from its own
        words alone. They are compared by their cosine.
      </p>
      <Formula tex={String.raw`v = \sum_i L(n_i)\, G(i)\, u_i \Lambda`} />
      <p>
        A term belongs to a language if its relative document frequency there is at least a fifth of
        its highest in any language. The texts found here are training texts; the held-out test
        measures accuracy on new ones.
      </p>
    </>
  );
}

export function HeldOutMathematics({ scores }: { scores: HeldOutScores }): ReactElement {
  const { from, to, pairCount, trainingCount, k, byMethod } = scores;
  const { found: correctCount, accuracy, chance, meanReciprocalRank } = byMethod.aligned!;
  return (
    <>
      <p>
        The vocabulary, the weights and the decomposition come from{" "}
        {pluralize(trainingCount, "text")}. No held-out text is among them, and no copy of one. Each
        of the {formatCount(pairCount)} {from} texts is folded in at k = {k}, and ranks the {to}{" "}
        ones by cosine. Its translation has rank r. It ranks after every text that ties with it.
        Without a cosine, its reciprocal rank is 0.
      </p>
      <Formula
        tex={String.raw`\frac{\#\{r = 1\}}{n} = \frac{${formatTexCount(correctCount)}}{${formatTexCount(pairCount)}} = ${formatFixed(accuracy, 3)} \qquad \text{baseline} = \frac{1}{n} = ${formatFixed(chance, 3)}`}
      />
      <Formula
        tex={String.raw`\text{mean reciprocal rank} = \frac{1}{n} \sum \frac{1}{r} = ${formatFixed(meanReciprocalRank, 3)}`}
      />
      <p>
        McNemar’s exact test compares each method with aligned LSA, on the texts for which only one
        of the two ranks the translation first.
      </p>
      <p>
        The unaligned space has the same texts, settings and k, but each language’s text is a
        document by itself. The result is optimistic, because real unaligned corpora do not have the
        same content in each language. Keywords need no training, so they index the held-out {to}{" "}
        texts themselves, with no frequency limits.
      </p>
    </>
  );
}
