import { memo, type ReactElement } from "react";
import { SIGN_TOLERANCE } from "../../../engine/methods/dimensions/loadings.ts";
import { useSelection } from "../../../state/selection.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { formatCount, formatNumber, formatPercent, pluralize } from "../../../ui/format.ts";
import { Formula, toTexNumber } from "../../../ui/formula.tsx";
import { TermChips } from "../../../ui/text/chips.tsx";
import { Notice, View } from "../../../ui/view.tsx";
import { firstDimensionState } from "../definition.ts";
import type { AblationResult, SignOverview, TermPreview } from "../queries/index.ts";
import {
  AblationFigure,
  DimensionPanel,
  LoadingHistogram,
  MeanWordFigure,
  PowerIterationFigure,
  TrendFigure,
} from "./figures.tsx";
import { LoadingsFigure } from "./loadings-figure.tsx";

const BY_MODEL = { dependsOn: "model" as const };
const PAGE_SIZE = 20;
const MAX_MARKED_TERMS = 5;

// These depend only on query results, so they need not render again while a query is pending.
const MemoizedLoadingHistogram = memo(LoadingHistogram);
const MemoizedPowerIterationFigure = memo(PowerIterationFigure);
const MemoizedMeanWordFigure = memo(MeanWordFigure);

export default function FirstDimensionView(): ReactElement {
  const { dimensions, terms } = useSpace();
  const [requestedDimension = 1, setDimension] = useStateField(firstDimensionState.picked);
  const dimension = Math.min(requestedDimension, dimensions);
  const from = dimension - ((dimension - 1) % PAGE_SIZE);
  const selected = useSelection()
    .flatMap(({ kind, id }) => (kind === "term" ? id : []))
    .slice(-MAX_MARKED_TERMS);

  const overview = useQuery("first-dimension", "getSignOverview", {}, BY_MODEL);
  const page = { from, to: from + PAGE_SIZE - 1, selected };
  const profiles = useQuery("first-dimension", "getLoadingProfiles", page, BY_MODEL);
  const details = useQuery("first-dimension", "getDimensionDetails", { dimension }, BY_MODEL);
  // These queries are slow, so each waits for the previous ones.
  const isReady = overview && profiles && details;
  const convergence = useQuery("first-dimension", "getConvergence", isReady && {}, BY_MODEL);
  const size = terms < 200 ? 4 : 256; // A small vocabulary needs short texts.
  const ablation = useQuery("first-dimension", "runAblation", convergence && { size });
  if (!overview || !profiles || !details) return <View />;
  return (
    <View
      summary={<FirstDimensionSummary {...overview} />}
      mathematics={ablation && <FirstDimensionMathematics {...ablation} />}
    >
      <SignExceptions {...overview} />
      <LoadingsFigure {...profiles} selectedDimension={dimension} onSelect={setDimension} />
      <DimensionPanel {...details} />
      {convergence && (
        <>
          <div className="columns">
            <MemoizedLoadingHistogram {...details} />
            <MemoizedPowerIterationFigure cosines={convergence} isTied={overview.isTied} />
          </div>
          <div className="columns">
            <TrendFigure kind="term" />
            <TrendFigure kind="document" />
          </div>
        </>
      )}
      {!ablation && <p className="muted">Computing the other figures…</p>}
      {ablation && (
        <div className="columns">
          <MemoizedMeanWordFigure {...ablation} />
          {ablation.cosines.length > 0 && <AblationFigure {...ablation} />}
        </div>
      )}
    </View>
  );
}

function FirstDimensionSummary({ signs, nextSigns, isTied }: SignOverview): ReactElement {
  const { lengthRemedy: lengthCorrection } = useSpace().querySettings;
  if (isTied) {
    return (
      <>
        This corpus has <strong>no single first dimension</strong>: σ₁ equals σ₂. Any linear
        combination of the two is equally valid, and can have loadings of both signs.
      </>
    );
  }
  const terms = signs.positive + signs.negative + signs.zero;
  const consequence = {
    none: "Words therefore never cancel on it: each increases a text’s coordinate.",
    "drop-first": "Words never cancel on it, which is why your settings leave it out.",
    centre: "Words would never cancel on it, but your settings subtract their mean.",
  };
  return (
    <>
      <strong>{signs.negative === 0 ? "None" : formatCount(signs.negative)}</strong> of the{" "}
      {pluralize(terms, "term")} {signs.negative > 1 ? "have" : "has"} a negative loading on
      dimension 1
      {nextSigns && nextSigns.negative > 0 && (
        <>
          , against <strong>{formatPercent(nextSigns.negative / terms)}</strong> on dimension 2
        </>
      )}
      . {signs.negative === 0 && consequence[lengthCorrection]}
    </>
  );
}

/** Explains each case in which a term's loading on dimension 1 is not positive. */
function SignExceptions(props: SignOverview): ReactElement {
  const { isTied, parts, outside, weightless, signs } = props;
  return (
    <>
      {parts > 1 && (
        <Notice>
          <p>
            This corpus has {formatCount(parts)} components that share no term
            {isTied
              ? ", and their largest singular values are tied. Here dimension 1 belongs to one of them"
              : ". Dimension 1 belongs to the one with the largest singular value"}
            , and is 0 for {pluralize(outside.count, "term")} outside it:{" "}
            <TermPreviewList {...outside} />.
          </p>
        </Notice>
      )}
      {weightless.count > 0 && (
        <Notice>
          <p>
            A term that is spread over all the documents can have a global weight of 0, and then has
            a loading of 0 on every dimension: <TermPreviewList {...weightless} />.
          </p>
        </Notice>
      )}
      {signs.negative > 0 && !isTied && (
        <Notice>
          <p>
            In exact arithmetic no loading on dimension 1 is negative. These come from rounding
            error, which grows as σ₂ approaches σ₁.
          </p>
        </Notice>
      )}
    </>
  );
}

function TermPreviewList({ count, terms }: TermPreview): ReactElement {
  return (
    <>
      <TermChips terms={terms} separator=", " />
      {count > terms.length && ` and ${formatCount(count - terms.length)} more`}
    </>
  );
}

function FirstDimensionMathematics({ meanWordFractions }: AblationResult): ReactElement {
  const { singularValues, nextSingularValue } = useSpace();
  const [first, second = nextSingularValue] = singularValues;
  const formatTex = (value: number): string => toTexNumber(formatNumber(value, 4));
  return (
    <>
      <p>
        The first column of U is the leading eigenvector of A Aᵀ, which has no negative entry. By
        the Perron–Frobenius theorem that vector has one sign. Each multiplication by A Aᵀ shrinks
        every other direction relative to it, at least by the factor
      </p>
      <Formula
        tex={String.raw`\left(\frac{\sigma_2}{\sigma_1}\right)^2 = \left(\frac{${formatTex(second)}}{${formatTex(first)}}\right)^2 = ${formatTex((second / first) ** 2)}`}
      />
      <p>
        Hu et al. say “always”, but the theorem has two conditions. Terms outside the connected
        component with the largest singular value have a loading of 0, and if σ₁ = σ₂ the first
        dimension is not unique.
      </p>
      <p>
        Its sign is a convention: here the largest entry of each column is positive. Signs are read
        from the computed values, and one within {formatNumber(SIGN_TOLERANCE)} of 0 counts as zero.
      </p>
      <p>
        The mean word vector <var>m</var> is the frequency-weighted mean of the word vectors, before
        any length correction. The fraction of its squared norm on dimension 1 is
      </p>
      <Formula
        tex={String.raw`\frac{m_1^2}{\sum_{x=1}^{${meanWordFractions.length}} m_x^2} = ${toTexNumber(formatPercent(meanWordFractions[0]))}`}
      />
      <p>
        A document’s coordinate is the sum of its terms’ loadings, each times its local and global
        weight. None is negative, so nothing in that sum cancels.
      </p>
    </>
  );
}
