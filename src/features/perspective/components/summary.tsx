import { Fragment, type ReactElement } from "react";
import type { Item } from "../../../state/schema.ts";
import { formatCosine, formatPercent } from "../../../ui/format.ts";
import { AxisText, LinearCombination } from "../../../ui/text/axis-text.tsx";
import type { PerspectiveOverview } from "../queries/overview.ts";

export function PerspectiveSummary(overview: PerspectiveOverview): ReactElement {
  const { axes, subject, pairs, topTerms, k } = overview;
  if (axes.length === 0 || !subject) {
    return (
      <>
        No axis is named, so the dimensions are still latent. Add one to give a direction a meaning.
      </>
    );
  }
  const pair = selectExamplePair(pairs, axes.length === k);
  // Fewer than k axes change a cosine little, so the top terms are more informative.
  const showsTopTerms = axes.length < k && !pair?.isSelected && topTerms[0].length > 0;
  const combination = axes.map((axis, index) => ({ axis, weight: subject.coordinates[index] }));
  return (
    <>
      On {axes.length === 1 ? "this axis" : "these axes"}, <AxisText axis={subject.of} /> is{" "}
      <LinearCombination combination={combination} />
      {axes.length === k ? (
        ", with no residual."
      ) : (
        <>
          {" "}
          plus a residual, with <strong>{formatPercent(subject.share)}</strong> of its squared
          length in the span of the {axes.length === 1 ? "axis" : "axes"}.
        </>
      )}{" "}
      {showsTopTerms ? (
        <TopTermsSentence {...overview} />
      ) : (
        pair && <CosineSentence {...pair} isFull={axes.length === k} />
      )}
    </>
  );
}

function TopTermsSentence({ axes, plotted, topTerms }: PerspectiveOverview): ReactElement {
  const [xTerms, yTerms = []] = topTerms;
  const renderList = (items: Item[]): ReactElement[] =>
    items.map((item, index) => (
      <Fragment key={item.id}>
        {index > 0 && " and "}
        <AxisText axis={item} />
      </Fragment>
    ));
  return (
    <>
      The axis <AxisText axis={axes[plotted[0]]} /> points towards {renderList(xTerms)}
      {yTerms.length > 0 && (
        <>
          ; <AxisText axis={axes[plotted[1]]} /> points towards {renderList(yTerms)}
        </>
      )}
      .
    </>
  );
}

type CosinePair = PerspectiveOverview["pairs"][number];

/** Prefers a pair that is selected, or whose formatted cosine changes. */
function selectExamplePair(pairs: CosinePair[], isFull: boolean): CosinePair | undefined {
  const isChanged = ({ before, after, named }: CosinePair): boolean =>
    formatCosine(before) !== formatCosine(isFull ? after : (named ?? after));
  return pairs.find((pair) => pair.isSelected || isChanged(pair)) ?? pairs.at(0);
}

function CosineSentence(props: CosinePair & { isFull: boolean }): ReactElement {
  const { of, before, after, named, isFull } = props;
  const [beforeText, afterText] = [formatCosine(before), formatCosine(after)];
  return (
    <>
      The cosine of <AxisText axis={of[0]} /> and <AxisText axis={of[1]} />{" "}
      {beforeText === afterText ? (
        "stays at "
      ) : (
        <>
          goes from <strong>{beforeText}</strong> to{" "}
        </>
      )}
      <strong>{afterText}</strong> in the new coordinates
      {isFull || named === undefined ? (
        beforeText !== afterText && ", although neither vector has changed"
      ) : (
        <>
          , and is <strong>{formatCosine(named)}</strong> on the named axes only
        </>
      )}
      .
    </>
  );
}
