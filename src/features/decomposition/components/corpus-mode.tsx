import { useState, type ReactElement, type ReactNode } from "react";
import { useWorkspace } from "../../../state/store.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import type { CellPosition } from "../../../ui/charts/heat-map.tsx";
import { TermField } from "../../../ui/controls/term-field.tsx";
import { formatCount, formatFixed, formatPercent, pluralize } from "../../../ui/format.ts";
import { Formula, toTexNumber } from "../../../ui/formula.tsx";
import { CellPanel } from "../../../ui/matrix/cell-panel.tsx";
import {
  getCellName,
  getCellPosition,
  useSelectedCell,
} from "../../../ui/matrix/use-selected-cell.ts";
import { TermChip } from "../../../ui/text/chips.tsx";
import type { ViewProps } from "../../../ui/view.tsx";
import { decompositionState } from "../definition.ts";
import type { Factors } from "../queries/index.ts";
import { CosineFigure } from "./cosine-figure.tsx";
import { FactorsFigure, ReconstructionFigure, type Focus } from "./factors-figure.tsx";
import { LayersFigure } from "./layers-figure.tsx";

/** The view content of one mode. `controls` is rendered next to the mode control. */
export type ModeContent = ViewProps & { controls?: ReactNode };

/** The decomposition of the corpus's matrix. Runs no query unless `isActive`. */
export function useCorpusMode(isActive: boolean): ModeContent {
  // Suggest pairs for the initial k only, so that the pair does not change with k.
  const [k] = useState(useSpace().k);
  const suggestedPairs = useQuery("decomposition", "suggestPairs", isActive ? { k } : undefined, {
    dependsOn: "model",
  });
  const [selectedPair, setSelectedPair] = useStateField(decompositionState.pair);
  const pairs = [...(selectedPair ? [selectedPair] : []), ...(suggestedPairs ?? [])];
  const isReady = isActive && (selectedPair ?? suggestedPairs) !== undefined;
  const factors = useQuery("decomposition", "getFactors", isReady ? { pairs } : undefined);
  const [cell, setCell] = useSelectedCell(decompositionState.cell);
  const [hovered, setHovered] = useState<Focus>();
  if (!factors) return {};

  const [a, b] = factors.pair;
  const selectedPosition = getCellPosition(factors, cell);
  const figureProps = {
    factors,
    focus: hovered ?? selectedPosition ?? {},
    onFocus: setHovered,
    onSelect: (position: CellPosition) => {
      setHovered(undefined);
      setCell(getCellName(factors, position));
    },
  };
  const suggestionIndex = suggestedPairs?.findIndex((pair) => pair[0] === a && pair[1] === b) ?? -1;
  const nextPair = suggestedPairs?.[(suggestionIndex + 1) % suggestedPairs.length];
  return {
    summary: (
      <>
        {factors.k === 1 ? "One dimension retains" : `${formatCount(factors.k)} dimensions retain`}{" "}
        <strong>{formatPercent(factors.retainedFraction)}</strong> of the sum of squares.{" "}
        {a !== b && <PairSummary {...factors} />}
        {suggestionIndex >= 0 &&
          " This pair was selected as one of the closest, so it is not typical."}
      </>
    ),
    mathematics: <DecompositionMathematics factors={factors} />,
    controls: (
      <>
        <TermField label="First row" value={a} onChange={(term) => setSelectedPair([term, b])} />
        <TermField label="Second row" value={b} onChange={(term) => setSelectedPair([a, term])} />
        {nextPair && nextPair !== suggestedPairs?.[suggestionIndex] && (
          <button className="button" onClick={() => setSelectedPair(nextPair)}>
            Another pair
          </button>
        )}
      </>
    ),
    children: (
      <>
        <FactorsFigure {...figureProps} />
        <div className="decomposition-results">
          <ReconstructionFigure {...figureProps} />
          <CosineFigure factors={factors} />
        </div>
        <LayersFigure {...figureProps} />
        <CellPanel name={cell} />
      </>
    ),
  };
}

/** The summary says "yet" instead of "and" if the cosine increases by more than this. */
const MIN_NOTABLE_INCREASE = 0.15;

function PairSummary({ k, pair, comparison }: Factors): ReactElement {
  const { sharedDocuments, before, rebuilt } = comparison;
  const { cosine } = rebuilt[k - 1];
  const originalCosine = before.cosine ?? 0;
  return (
    <>
      <TermChip term={pair[0]} /> and <TermChip term={pair[1]} />{" "}
      {sharedDocuments === 0
        ? "never share a document"
        : `share ${pluralize(sharedDocuments, "document")}`}
      {sharedDocuments > 0 &&
        before.cosine !== undefined &&
        ` (a cosine of ${formatFixed(originalCosine)})`}
      {cosine === undefined ? (
        ". They have no cosine at this k, because a reconstructed row is zero."
      ) : (
        <>
          , {cosine > originalCosine + MIN_NOTABLE_INCREASE ? "yet" : "and"} their reconstructed
          rows have a cosine of <strong>{formatFixed(cosine)}</strong>.
        </>
      )}
    </>
  );
}

function DecompositionMathematics({ factors }: { factors: Factors }): ReactElement {
  const { k, size, terms, documents, layers, pair, comparison, isFullRank } = factors;
  const [m, n] = [size.terms, size.documents].map((count) => toTexNumber(formatCount(count)));
  const { cosine } = comparison.rebuilt[k - 1];
  const leadingLayers = layers.filter(
    ({ dimension }, x) => dimension === x + 1 && x < Math.min(k, 3),
  );
  const summands = leadingLayers.map(
    ({ sigma, dimension: x }) => String.raw`${formatFixed(sigma)}\,u_${x} v_${x}^\mathsf{T}`,
  );
  if (k > leadingLayers.length) summands.push(String.raw`\dots`);
  // The misprint note applies only to the lecture's matrix: an edit or a weighting changes the entry.
  const isCosmonauts = useWorkspace(({ id }) => id === "cosmonauts");
  const astronautEntry = formatFixed(Math.abs(layers[4]?.u[terms.indexOf("astronaut")] ?? 0));
  return (
    <>
      <p>
        The columns of U and of V are orthonormal, and Σ holds the singular values in descending
        order. Retaining the first {k} gives the rank-{k} reconstruction, the closest matrix of that
        rank (Eq. 9 and 10 of Hu et al.). It is a sum of rank-1 layers, each the outer product of a
        column of U and a column of V.
        {!isFullRank &&
          ` Only ${pluralize(size.dimensions, "dimension")} were computed, so the factors shown do not reconstruct A exactly.`}
      </p>
      <Formula
        tex={String.raw`\underset{${m} \times ${n}}{A_{${k}}} = \underset{${m} \times ${k}}{U_{${k}}}\;\underset{${k} \times ${k}}{\Sigma_{${k}}}\;\underset{${k} \times ${n}}{V_{${k}}^\mathsf{T}} = ${summands.join(" + ")}`}
      />
      <p>
        V has orthonormal columns, so the reconstructed rows <var>a</var> (
        <TermChip term={pair[0]} />) and <var>b</var> (<TermChip term={pair[1]} />) have the cosine
        of their rows in U Σ. That is the context method; the inspector uses the method under
        Settings, and can differ. Pearson’s r is the same cosine after each row’s mean is
        subtracted.
      </p>
      <Formula
        tex={String.raw`\cos(a, b) = \frac{\sum_{x=1}^{${k}} \sigma_x^2\,U_{ax} U_{bx}}{\|U_a \Sigma_{${k}}\|\,\|U_b \Sigma_{${k}}\|} ${cosine === undefined ? "" : `= ${toTexNumber(formatFixed(cosine, 4))}`}`}
      />
      {(terms.length < size.terms || documents.length < size.documents) && (
        <p>
          The excerpt contains the two terms, five that co-occur with both, and five that are
          dissimilar to them, with documents of each. It shows dimension 1 and the dimensions that
          contribute most to these cells. The reconstruction uses all {k}, and the cosines use all{" "}
          {pluralize(size.documents, "document")}.
        </p>
      )}
      <p>
        A column of U and its row of Vᵀ can change sign together, so a printed table may have other
        signs. Here the largest entry of each column of U is positive.{" "}
        {isCosmonauts &&
          astronautEntry === "0.73" &&
          "The lecture’s U has a misprint: astronaut in dimension 5 has magnitude 0.73, not 0.61."}
      </p>
    </>
  );
}
