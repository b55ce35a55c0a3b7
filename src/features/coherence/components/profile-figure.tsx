import { extent } from "d3";
import type { ReactElement, ReactNode } from "react";
import type { Table } from "../../../formats/export/csv.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { Lines, type Series } from "../../../ui/charts/marks.tsx";
import { Plot, type Scale } from "../../../ui/charts/plot.tsx";
import { SeriesLegend } from "../../../ui/charts/series-legend.tsx";
import { Checkbox } from "../../../ui/controls/fields.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatCount, formatFixed } from "../../../ui/format.ts";
import { Pager } from "../../../ui/table/pager.tsx";
import { BaselineNote } from "../../../ui/text/baseline-notes.tsx";
import { MarkedText } from "../../../ui/text/marked-text.tsx";
import { coherenceState } from "../definition.ts";
import type { TransitionPage } from "../queries/index.ts";
import {
  findNearestTransition,
  getSelectedTransition,
  unitNames,
  type TransitionProps,
} from "./transitions.ts";

type VisibleTransition = TransitionPage["transitions"][number];

const HEIGHT = 215;
const BAND_COLOR = "color-mix(in srgb, var(--positive) 12%, transparent)";
const OVERLAP_COLOR = "color-mix(in srgb, var(--term) 55%, transparent)";

/** The x value of a transition: midway between its units, numbered from 1. */
const getMidpoint = ({ from, to }: VisibleTransition): number => (from + to) / 2 + 1;

export function CoherenceProfileFigure(
  props: TransitionProps & { getFullTable: () => Promise<Table> },
): ReactElement {
  const { result, page, onSelect, getFullTable } = props;
  const [showsShuffled = false, setShowsShuffled] = useStateField(coherenceState.shuffled);
  const { transitions, offset } = page;
  const { cosine, shuffledMean, transitionCount: total } = result.summaries[result.level];
  const { mean, deviation } = cosine!;
  const domain: [number, number] = [transitions[0].from + 1, transitions.at(-1)!.to + 1];
  const getPoints = (field: "cosine" | "shuffled"): Series["points"] =>
    transitions.map((transition) => [getMidpoint(transition), transition[field]]);
  const series: Series[] = [
    { name: "Cosine", color: "var(--positive)", points: getPoints("cosine") },
  ];
  if (shuffledMean !== undefined) {
    series.push({
      name: showsShuffled ? "One shuffled order" : `Shuffled mean ${formatFixed(shuffledMean)}`,
      color: "var(--muted)",
      isDashed: true,
      points: showsShuffled ? getPoints("shuffled") : domain.map((x) => [x, shuffledMean]),
    });
  }
  const values = series.flatMap(({ points }) => points.map(([, value]) => value!));
  const overlaps = transitions.map(({ overlap }) => overlap);
  const [minValue, maxValue] = extent([
    0,
    mean - deviation,
    mean + deviation,
    ...values,
    ...overlaps,
  ]) as number[];
  const legend = [
    ...series,
    {
      name: `Mean ${formatFixed(mean)} ± ${formatFixed(deviation)}`,
      color: BAND_COLOR,
      isFilled: true,
    },
    { name: "Word overlap", color: OVERLAP_COLOR, isFilled: true },
    { name: "Coherence break", color: "var(--negative)", isFilled: true },
  ];
  const rangeLabel = `pairs ${formatCount(offset + 1)} to ${formatCount(offset + transitions.length)} of ${formatCount(total)}`;
  return (
    <Figure
      title="Coherence profile"
      subtitle={transitions.length < total ? rangeLabel : undefined}
      hint="click an adjacent pair to read it"
      table={{
        columns: ["pair", "cosine", "word overlap", "shuffled", "break"],
        rows: transitions.map(({ from, to, cosine: value, overlap, shuffled, isWeak }) => [
          `${from + 1}–${to + 1}`,
          value,
          overlap,
          shuffled,
          isWeak ? "yes" : "no",
        ]),
      }}
      getFullTable={getFullTable}
      footer={
        <TransitionPanel {...props}>
          {shuffledMean !== undefined && (
            <Checkbox
              label="Show a shuffled order"
              value={showsShuffled}
              onChange={setShowsShuffled}
            />
          )}
        </TransitionPanel>
      }
    >
      {(width) => (
        <>
          <SeriesLegend series={legend} width={width} />
          <Plot
            width={width}
            height={HEIGHT}
            x={{
              title:
                unitNames[result.level] +
                (result.level === "sentences" ? " (vertical lines separate paragraphs)" : ""),
              domain,
              isInteger: true,
            }}
            y={{
              title: "adjacent cosine",
              domain: [minValue - 0.04, Math.max(0.2, maxValue) + 0.02],
            }}
            onDrag={(x) => onSelect(findNearestTransition(page, x - 1))}
          >
            {(x, y) => (
              <g aria-hidden>
                <rect
                  x={x(domain[0])}
                  width={x(domain[1]) - x(domain[0])}
                  y={y(mean + deviation)}
                  height={Math.abs(y(mean - deviation) - y(mean + deviation))}
                  fill={BAND_COLOR}
                />
                <ProfileBackground {...props} x={x} y={y} />
                <Lines series={series.toReversed()} x={x} y={y} />
                <ProfilePoints page={page} x={x} y={y} />
              </g>
            )}
          </Plot>
        </>
      )}
    </Figure>
  );
}

interface Scales {
  x: Scale;
  y: Scale;
}

/** The paragraph boundaries, the selected transition and the word overlap bars. */
function ProfileBackground({ result, page, x, y }: TransitionProps & Scales): ReactElement {
  const [bottom, top] = y.range();
  const { units, transitions } = page;
  const starts = units.filter(
    ({ paragraph }, index) => index > 0 && paragraph !== units[index - 1].paragraph,
  );
  const { from, to } = getSelectedTransition(page);
  const barWidth = Math.max(1, Math.min(14, 0.6 * (x(1) - x(0))));
  return (
    <>
      <rect
        x={x(from + 1)}
        width={x(to) - x(from)}
        y={top}
        height={bottom - top}
        fill="var(--text)"
        opacity={0.08}
      />
      {result.level === "sentences" && (
        <path
          d={starts.map(({ index }) => `M${x(index + 0.5)} ${top}V${bottom}`).join("")}
          stroke="var(--line-strong)"
        />
      )}
      <path
        d={transitions
          .map((transition) => `M${x(getMidpoint(transition))} ${y(0)}V${y(transition.overlap)}`)
          .join("")}
        stroke={OVERLAP_COLOR}
        strokeWidth={barWidth}
      />
    </>
  );
}

function ProfilePoints({ page, x, y }: Scales & { page: TransitionPage }): ReactElement {
  const selected = getSelectedTransition(page);
  const showsAllPoints = x(1) - x(0) >= 12;
  const getCenter = (transition: VisibleTransition): { cx: number; cy: number } => ({
    cx: x(getMidpoint(transition)),
    cy: y(transition.cosine),
  });
  return (
    <>
      {page.transitions
        .filter(({ isWeak }) => isWeak || showsAllPoints)
        .map((transition) => (
          <circle
            key={transition.from}
            {...getCenter(transition)}
            r={transition.isWeak ? 4.5 : 2.5}
            fill={transition.isWeak ? "var(--negative)" : "var(--positive)"}
          />
        ))}
      <circle {...getCenter(selected)} r={7.5} fill="none" stroke="var(--text)" strokeWidth={2} />
    </>
  );
}

/** The two texts of the selected transition, with navigation controls. */
function TransitionPanel(props: TransitionProps & { children: ReactNode }): ReactElement {
  const { result, page, onSelect, children } = props;
  const { index, texts, sharedTerms, score } = page.selected;
  const { from, to, cosine, overlap, isWeak } = getSelectedTransition(page);
  const total = result.summaries[result.level].transitionCount;
  const nextBreak =
    result.breakIndices.find((breakIndex) => breakIndex > index) ?? result.breakIndices[0];
  return (
    <div className="card-stack" role="group" aria-label="The selected pair">
      <div className="row">
        <button
          className="button small"
          aria-label="Previous pair"
          disabled={index === 0}
          onClick={() => onSelect(index - 1)}
        >
          ←
        </button>
        <button
          className="button small"
          aria-label="Next pair"
          disabled={index === total - 1}
          onClick={() => onSelect(index + 1)}
        >
          →
        </button>
        {result.breakIndices.length > 0 && (
          <button className="button small" onClick={() => onSelect(nextBreak)}>
            Next break
          </button>
        )}
        {children}
        <Pager offset={page.offset} pageSize={page.pageSize} total={total} onChange={onSelect} />
      </div>
      <dl className="coherence-pair">
        {[from, to].map((unit, textIndex) => (
          <div key={textIndex}>
            <dt className="muted number">{unit + 1}</dt>
            <dd>
              <MarkedText
                marked={texts[textIndex]}
                getClassName={(term) => (sharedTerms.includes(term) ? "shared" : undefined)}
              />
            </dd>
          </div>
        ))}
      </dl>
      <p>
        {isWeak ? <strong className="coherence-break">A coherence break: cosine</strong> : "Cosine"}{" "}
        <strong>{formatFixed(cosine)}</strong>,{" "}
        {overlap > 0 ? `word overlap ${formatFixed(overlap)}` : "with no content word in common"}.{" "}
        {to - from > 1 && "The text between them has no vector. "}
        <BaselineNote score={score} />
      </p>
    </div>
  );
}
