import type { ReactElement } from "react";
import { formatTexFixed, formatTexResult, Formula } from "../../../ui/formula.tsx";
import type { PairDetails } from "../queries/index.ts";

export function CompareMathematics({
  details: { cosine, chance: baseline },
}: {
  details: PairDetails;
}): ReactElement {
  const substitution =
    baseline &&
    `= \\frac{${formatTexFixed(cosine!)} - (${formatTexFixed(baseline.mean)})}{${formatTexFixed(baseline.deviation)}} = ${formatTexFixed(baseline.z, 1)}`;
  return (
    <>
      <p>
        Each measure sums the word vectors of each text and takes the cosine of the two sums (Hu et
        al., Eq. 3 and 4). In word and keyword matching, each word has its own orthogonal axis.
        Weighting scales that axis by the global weight, or by the weight that you enter. A synonym
        list adds the axes of a word’s synonyms. In context matching, a word’s vector is its row of
        the weighted matrix, and in LSA its row of U. The weighted measures apply the local weight
        to repeated words, whereas Hu et al. use the raw count.
      </p>
      <p>
        When expanded, the LSA cosine is a sum over pairs of words (Eq. 11), or over dimensions:
      </p>
      <Formula
        tex={String.raw`\cos(A, B) = \sum_{i \in A} \sum_{j \in B} \frac{L_i L_j \; \mathbf{t}_i \cdot \mathbf{t}_j}{\|A\| \, \|B\|} = \sum_{x=1}^{k} \frac{a_x b_x}{\|A\| \, \|B\|} ${formatTexResult(cosine)}`}
      />
      <p>
        Longer texts have higher cosines by chance alone, so each cosine is compared with those of
        unrelated texts of the same two lengths (Eq. 12). These are passages of the corpus, from
        different sources or far apart in one source. A corpus without running text uses random
        words instead. Hu et al. assume that these cosines are normally distributed. Those of short
        texts are not, so the verdict uses the percentile.
      </p>
      <Formula
        tex={String.raw`z = \frac{\cos(A, B) - \mu(n_A, n_B)}{\sigma(n_A, n_B)} ${substitution ?? ""}`}
      />
    </>
  );
}
