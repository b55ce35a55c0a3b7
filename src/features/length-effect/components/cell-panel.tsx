import type { ReactElement } from "react";
import {
  computeBins,
  getFractionAbove,
  getQuantile,
  type Distribution,
} from "../../../engine/statistics/distribution.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { createHistogramTable, Histogram } from "../../../ui/charts/histogram.tsx";
import { Rule } from "../../../ui/charts/marks.tsx";
import { measureTextWidth } from "../../../ui/charts/measure-text.ts";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatCount, formatFixed, formatPercent, pluralize } from "../../../ui/format.ts";
import { InspectorPortal } from "../../../ui/inspector-slot.tsx";
import { DocumentChip, TermChips } from "../../../ui/text/chips.tsx";
import { MarkedText } from "../../../ui/text/marked-text.tsx";
import { lengthEffectState } from "../definition.ts";
import type { LengthCell } from "../queries/index.ts";
import {
  explainEmptyCells,
  formatLengths,
  formatVerdict,
  type CellProps,
} from "./length-effect-summary.tsx";
import type { ThresholdProps } from "./length-plots.tsx";

export function LengthCellPanel({ cell, table, threshold }: CellProps): ReactElement {
  const { cosines, sizeA, sizeB } = cell;
  return (
    <InspectorPortal kind="Cell" title={`${sizeA} × ${sizeB} words`}>
      {cosines ? (
        <>
          <dl className="facts">
            <dt>Mean cosine</dt>
            <dd>{formatFixed(cosines.mean, 3)}</dd>
            <dt>Standard deviation</dt>
            <dd>{formatFixed(cosines.deviation, 3)}</dd>
            <dt>95th percentile</dt>
            <dd>{formatFixed(getQuantile(cosines, 0.95), 3)}</dd>
            <dt>Pairs above {formatFixed(threshold)}</dt>
            <dd>{formatPercent(getFractionAbove(cosines, threshold))}</dd>
          </dl>
          <SamplePair {...cell} cosines={cosines} />
        </>
      ) : (
        <p>{explainEmptyCells(table)}</p>
      )}
    </InspectorPortal>
  );
}

function SamplePair({ cosines, ...cellRequest }: Required<LengthCell>): ReactElement | null {
  const [index = 0, setIndex] = useStateField(lengthEffectState.pair);
  const pair = useQuery("length-effect", "getSamplePair", { ...cellRequest, index });
  if (!pair) return null;
  return (
    <>
      <h3 className="pair-heading">
        Example pair
        <button className="button small" onClick={() => setIndex(index + 1)}>
          Another
        </button>
      </h3>
      <p>
        Cosine <strong>{formatFixed(pair.cosine)}</strong>,{" "}
        {formatVerdict(pair.cosine, cosines, cellRequest.sampler)}
      </p>
      {pair.texts.map(({ terms, passage, omittedCount }, textIndex) => (
        <p key={textIndex} className="sample-text">
          <strong>{"AB"[textIndex]}</strong>{" "}
          {passage ? (
            <>
              <DocumentChip id={passage.id} /> <MarkedText marked={passage.marked} />
            </>
          ) : (
            <TermChips terms={terms} separator=" " />
          )}
          {omittedCount > 0 && <span className="muted"> and {formatCount(omittedCount)} more</span>}
        </p>
      ))}
    </>
  );
}

interface CellFigureProps extends ThresholdProps {
  cell: LengthCell;
  cosines: Distribution;
}

export function CellFigure(props: CellFigureProps): ReactElement {
  const { cell, cosines, threshold, onThresholdChange } = props;
  // The axis always ends at 1, so that the distributions of different cells are comparable.
  const from = Math.min(-0.2, Math.floor(5 * cosines.values[0]) / 5);
  const bins = computeBins(cosines.values, [from, 1], Math.round(100 * (1 - from)));
  const getColor = (binCenter: number): string =>
    binCenter > threshold
      ? "var(--positive)"
      : "color-mix(in srgb, var(--positive) 40%, var(--surface))";
  const series = [{ name: "pairs", bins, color: getColor }];
  const verdict = formatVerdict(threshold, cosines, cell.sampler);
  const fullLabel = `A cosine of ${formatFixed(threshold)} here has ${verdict}`;
  const labels = [fullLabel, `${formatFixed(threshold)} has ${verdict}`, verdict];
  return (
    <Figure
      title={`${pluralize(cosines.values.length, "unrelated pair")} of ${formatLengths(cell)}`}
      hint="drag the line"
      table={createHistogramTable(series)}
    >
      {(width) => (
        <Histogram
          {...{ width, series }}
          height={190}
          xTitle="cosine"
          yTitle="pairs"
          onDrag={onThresholdChange}
        >
          {(x, y) => {
            const maxWidth = Math.max(...x.range().map((end) => Math.abs(end - x(threshold))));
            const fitted = labels.find((text) => measureTextWidth(text, 13, 600) < maxWidth);
            const label = fitted ?? verdict.split(":")[0];
            return <Rule value={threshold} x={x} y={y} color="var(--own)" label={label} />;
          }}
        </Histogram>
      )}
    </Figure>
  );
}
