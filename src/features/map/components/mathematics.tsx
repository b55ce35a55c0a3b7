import type { ReactElement } from "react";
import type { Plane, Scaling } from "../../../engine/methods/dimensions/projection.ts";
import type { Lens } from "../../../engine/settings.ts";
import { useSpace } from "../../../state/use-space.ts";
import { formatNumber, pluralize } from "../../../ui/format.ts";
import { formatTexFixed, Formula, toTexNumber } from "../../../ui/formula.tsx";
import { Chip } from "../../../ui/text/chips.tsx";
import { methodLabels } from "../../../ui/wording.ts";
import { QueryText } from "./summary.tsx";
import type { MapPlot } from "./use-map-plot.tsx";

const lambdas: Record<Lens["method"], string> = {
  term: "I",
  document: String.raw`\Sigma^{-1}`,
  context: String.raw`\Sigma`,
};

const scalingDescriptions: Record<Plane["lengths"], string> = {
  balanced:
    "A document vector sums many words, so it is far longer than a term vector. To show both, text vectors are normalised (if k > 2), and all term vectors are multiplied by one factor to give them the same extent. This preserves all angles.",
  unit: "Each vector is normalised in k dimensions, so a coordinate is its cosine with an axis. This preserves all angles.",
  computed: "The map plots the unscaled coordinates.",
};

const formatTex = (value: number): string => toTexNumber(formatNumber(value, 4));

export function MapMathematics({ plot }: { plot: MapPlot }): ReactElement {
  const { k } = plot.data;
  return (
    <>
      {plot.axes === "dimensions" && <ProjectionMathematics {...plot} />}
      {plot.axes === "own" && (
        <>
          <p>
            A point’s coordinate on an axis is its cosine with that axis in{" "}
            {pluralize(k, "dimension")}. A contrast is the difference of its operands’ unit vectors,
            and a group is the mean of its documents’ unit vectors. Unlike the Perspective view’s
            coordinates, a cosine does not depend on the other axes.
          </p>
          <Formula
            tex={String.raw`x = \frac{v \cdot a}{\|v\|\,\|a\|}, \qquad a_{p - q} = \frac{p}{\|p\|} - \frac{q}{\|q\|}`}
          />
        </>
      )}
      {plot.axes === "neighbours" && (
        <>
          <p>
            t-SNE converts each point’s highest cosines in {pluralize(k, "dimension")} to
            probabilities p, and moves the positions y to minimise the Kullback–Leibler divergence
            from their probabilities q. Directions, cluster sizes and large distances are not
            meaningful, and each seed gives a different embedding.
          </p>
          <Formula
            tex={String.raw`q_{ij} \propto \frac{1}{1 + \|y_i - y_j\|^2}, \qquad \text{minimise} \sum_{i \ne j} p_{ij} \ln \frac{p_{ij}}{q_{ij}}`}
          />
        </>
      )}
      <p>
        Neighbourhood preservation is the fraction of a point’s nearest neighbours in the plot that
        are also its nearest by cosine, averaged over a sample. Clusters are found by k-means in all
        k dimensions. It partitions any corpus, so a cluster is no evidence of a distinct topic. The
        distinctive words of a selected subset are ranked by the log-likelihood ratio, and listed
        only if a binomial test, corrected for the size of the vocabulary, gives p &lt; 0.05.
      </p>
    </>
  );
}

function ProjectionMathematics(plot: MapPlot & { axes: "dimensions" }): ReactElement {
  const { data, queryPoint } = plot;
  const { method, wordLengths, lengthRemedy } = useSpace().querySettings;
  const { plane } = data;
  const coordinates = `(v_{${plane.x}}${plane.y ? `,\\ v_{${plane.y}}` : ""})`;
  const position = queryPoint?.at
    .slice(0, plane.y ? 2 : 1)
    .map((value) => `{${formatTexFixed(value, 4)}}`);
  const other = queryPoint?.other;
  return (
    <>
      <p>
        The vector of a term, a document or your text is the sum of its words’ rows of U, each times
        its local and global weight. Folding in a text does not change the space.
        {wordLengths === "equalised" && " Here the rows are first normalised."}
        {lengthRemedy === "drop-first" && " Dimension 1 is then set to 0."}
        {lengthRemedy === "centre" && " The mean word vector is subtracted from each word vector."}
      </p>
      <Formula
        tex={String.raw`v = \sum_i L(n_i)\,G(i)\,u_i\,\Lambda, \qquad \Lambda = ${lambdas[method]}\ \text{(${methodLabels[method].toLowerCase()})}`}
      />
      <p>
        {scalingDescriptions[plane.lengths]}{" "}
        {queryPoint && (
          <>
            For <QueryText text={queryPoint.query} />:
          </>
        )}
      </p>
      <Formula
        tex={
          formatScaling(coordinates, queryPoint?.scaling ?? data.scalings.document) +
          (position ? ` = (${position.join(",\\ ")})` : "")
        }
      />
      {other && (
        <>
          <p>
            Its cosine with <Chip item={other.item} /> uses all k dimensions, whatever the axes and
            the zoom:
          </p>
          <Formula
            tex={String.raw`\cos\theta = \frac{v \cdot w}{\|v\|\,\|w\|} = \frac{${formatTex(other.dot)}}{${formatTex(queryPoint.length)} \times ${formatTex(other.length)}} = ${formatTexFixed(other.cosine, 4)}`}
          />
        </>
      )}
      <p>The terms at the ends of an axis have the lowest and highest loadings on it.</p>
    </>
  );
}

function formatScaling(coordinates: string, scaling: Scaling): string {
  if (scaling === "unit") return String.raw`\frac{${coordinates}}{\|v\|}`;
  return scaling === 1 ? coordinates : String.raw`${formatTex(scaling)} \times ${coordinates}`;
}
