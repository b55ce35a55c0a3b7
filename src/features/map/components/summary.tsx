import { Fragment, type ReactElement, type ReactNode } from "react";
import { getExcerpt } from "../../../runtime/shared/annotated-text.ts";
import { formatCosine, formatPercent, pluralize } from "../../../ui/format.ts";
import { AxisText } from "../../../ui/text/axis-text.tsx";
import { DocumentChip, TermChip } from "../../../ui/text/chips.tsx";
import { describeMissingDocument, noVectorReasons } from "../../../ui/wording.ts";
import type { CustomAxesPlot } from "../queries/custom-axes.ts";
import type { DimensionPlot, NearestItems } from "../queries/index.ts";
import type { Clusters, NeighborPreservation } from "../queries/layout.ts";
import { formatAngle } from "./overlays.tsx";
import type { MapPlot } from "./use-map-plot.tsx";

const TIE_TOLERANCE = 1e-6;

interface MapSummaryProps {
  plot: MapPlot;
  nearest: NearestItems;
  preservation?: NeighborPreservation;
  clusters?: Clusters;
  /** Whether a layout is requested, even if none has arrived yet. */
  isLayout: boolean;
}

export function MapSummary(props: MapSummaryProps): ReactElement {
  const { plot, nearest, preservation, clusters, isLayout } = props;
  const hasQuery = nearest.query.trim() !== "";
  const measured = plot.axes === "neighbours" && preservation?.outOf ? preservation : undefined;
  return (
    <>
      {hasQuery && <QuerySentence {...nearest} />}{" "}
      {plot.axes === "dimensions" && !isLayout && <AxesSentence {...plot.data} />}
      {plot.axes === "own" && <CustomAxesSentence {...plot.data} />}
      {isLayout && !hasQuery && clusters && <ClustersSentence {...clusters} />}{" "}
      {isLayout && measured && <PreservationSentence {...measured} />}
      {isLayout && !measured && "t-SNE places each point near its nearest neighbours by cosine."}
    </>
  );
}

function ClustersSentence({ levels }: Clusters): ReactNode {
  const coarsest = levels.at(0)?.clusters ?? [];
  const largest = coarsest
    .filter(({ words }) => words.length > 0)
    .sort((a, b) => b.size - a.size)
    .slice(0, 3);
  if (largest.length < 2) return null;
  return (
    <>
      Of {coarsest.length} k-means clusters, the largest are labelled{" "}
      {largest.map(({ words }, index) => (
        <Fragment key={index}>
          {index > 0 && (index === largest.length - 1 ? "; and " : "; ")}
          <TermPair terms={words} />
        </Fragment>
      ))}
      .
    </>
  );
}

function CustomAxesSentence({ axes, poles, cosine }: CustomAxesPlot): ReactElement {
  const [negative, positive] = poles[0];
  return (
    <>
      {positive.length > 0 && (
        <>
          The axis <AxisText axis={axes[0]} />{" "}
          {negative.length > 0 ? (
            <>
              runs from <TermPair terms={negative} /> to{" "}
            </>
          ) : (
            "points towards "
          )}
          <TermPair terms={positive} />.{" "}
        </>
      )}
      {cosine !== undefined && (
        <>
          The two axes are <strong>{formatAngle(cosine)}</strong> apart.
        </>
      )}
    </>
  );
}

export function QueryText({ text }: { text: string }): ReactElement {
  return <bdi className="own">“{getExcerpt(text, 40)}”</bdi>;
}

function QuerySentence(nearest: NearestItems): ReactElement {
  const { query, k, noVectorReason, documents, missingId } = nearest;
  if (missingId !== undefined) return <>{describeMissingDocument(missingId)}</>;
  const [best, next] = documents;
  if (noVectorReason || best?.cosine === undefined) {
    return (
      <>
        <QueryText text={query} /> has no cosine:{" "}
        {noVectorReason ? noVectorReasons[noVectorReason] : "no document has a vector"}.
      </>
    );
  }
  const isTied = next?.cosine !== undefined && best.cosine - next.cosine < TIE_TOLERANCE;
  return (
    <>
      In {pluralize(k, "dimension")}, <QueryText text={query} />{" "}
      {isTied ? "is equally near to several documents, such as" : "is nearest to"}{" "}
      <DocumentChip id={best.id} /> (cosine <strong>{formatCosine(best.cosine, 3)}</strong>)
      {best.sharesTerm || isTied ? "." : ", though they share no term."}
    </>
  );
}

/** Describes the first axis with loadings of both signs, or else the positive ends of both axes. */
function AxesSentence({ plane, poles }: DimensionPlot): ReactElement {
  if (!plane.y) return <>At k = 1 the space is a line, so every cosine is 1 or −1.</>;
  const dimensions = [plane.x, plane.y];
  const axes = poles.map(([low, high], axis) => ({ dimension: dimensions[axis], low, high }));
  const bipolarAxis = axes.find(({ low }) => low.length > 0);
  if (bipolarAxis) {
    return (
      <>
        Dimension {bipolarAxis.dimension} runs from <TermPair terms={bipolarAxis.low} /> to{" "}
        <TermPair terms={bipolarAxis.high} />.
      </>
    );
  }
  // Only dimension 1 can be dropped, so at least one axis has terms.
  const [firstAxis, secondAxis] = axes.filter(({ high }) => high.length > 0);
  return (
    <>
      Dimension {firstAxis.dimension} points towards <TermPair terms={firstAxis.high} />
      {secondAxis && (
        <>
          , and dimension {secondAxis.dimension} towards <TermPair terms={secondAxis.high} />
        </>
      )}
      .
    </>
  );
}

function TermPair({ terms }: { terms: string[] }): ReactElement[] {
  return terms.slice(0, 2).map((term, index) => (
    <Fragment key={term}>
      {index > 0 && " and "}
      <TermChip term={term} />
    </Fragment>
  ));
}

export function PreservationSentence({ kind, k, kept, outOf }: NeighborPreservation): ReactNode {
  if (outOf === 0) return null;
  return (
    <>
      The map preserves <strong>{formatPercent(kept / outOf)}</strong> of each {kind}’s{" "}
      {pluralize(outOf, "nearest neighbour")} in {pluralize(k, "dimension")}, on average.
    </>
  );
}
