import { extent } from "d3";
import { Fragment, type ReactElement } from "react";
import { partNames, type PartName } from "../../../engine/methods/dialogue/coverage.ts";
import { Card } from "../../../ui/card.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatCount, formatFixed } from "../../../ui/format.ts";
import { DataTable } from "../../../ui/table/data-table.tsx";
import { TermChip } from "../../../ui/text/chips.tsx";
import { noVectorReasons } from "../../../ui/wording.ts";
import type { DialogueStep } from "../queries/index.ts";
import { computePartsLayout, type PartLengths, type PlanePoint } from "./parts-layout.ts";
import { partStyles, type TurnProps } from "./parts.ts";

const LEGEND = { width: 168, row: 20, gap: 28 };
const DRAWING_HEIGHT = 190;
const MAX_WORD_COUNT = 12;

export function TurnPartsFigure({ dialogue, selectedTurn }: TurnProps): ReactElement {
  const { cosine, lengths, words } = dialogue.steps[selectedTurn];
  const title = `Turn ${selectedTurn + 1} in four parts`;
  if (!lengths) {
    const reason = noVectorReasons[dialogue.turns[selectedTurn].noVectorReason!];
    return (
      <Card title={title}>
        <p className="muted">This turn has no vector: {reason}.</p>
      </Card>
    );
  }
  return (
    <Figure
      title={title}
      subtitle="as in Hu et al.’s Figure 6"
      table={{
        columns: ["part", "length", "words"],
        rows: partNames.map((part) => [
          partStyles[part].name,
          lengths[part],
          words[part].join(" "),
        ]),
      }}
      footer={<TermPartitionTable words={words} />}
    >
      {(width) => {
        const columns = width < 2 * LEGEND.width + LEGEND.gap ? 1 : 2;
        const indent = (width - columns * (LEGEND.width + LEGEND.gap) + LEGEND.gap) / 2;
        return (
          <svg width={width} height={DRAWING_HEIGHT + (4 / columns) * LEGEND.row} aria-hidden>
            <PartsDrawing {...{ lengths, width }} cosine={cosine!} turn={selectedTurn + 1} />
            <g transform={`translate(${indent} ${DRAWING_HEIGHT + LEGEND.row / 2})`}>
              <PartsLegend lengths={lengths} columns={columns} />
            </g>
          </svg>
        );
      }}
    </Figure>
  );
}

function PartsLegend(props: { lengths: PartLengths; columns: number }): ReactElement[] {
  const { lengths, columns } = props;
  return partNames.map((part, index) => {
    const left = (index % columns) * (LEGEND.width + LEGEND.gap);
    const { color, isOld, letter, name } = partStyles[part];
    return (
      <g key={part} transform={`translate(${left} ${Math.floor(index / columns) * LEGEND.row})`}>
        <line x2={16} stroke={color} strokeWidth={2} strokeDasharray={isOld ? "4 2" : undefined} />
        <text x={21} dy="0.34em" fill={color} fontWeight={650}>
          {letter}
        </text>
        <text x={35} dy="0.34em">
          {name}
        </text>
        <text className="number" x={LEGEND.width} dy="0.34em" textAnchor="end" fontWeight={650}>
          {formatFixed(lengths[part])}
        </text>
      </g>
    );
  });
}

/** The turn's terms, partitioned by keyword matching. */
function TermPartitionTable({ words }: { words: DialogueStep["words"] }): ReactElement {
  const renderTerms = (part: PartName): ReactElement => (
    <>
      {words[part].length === 0 && <span className="muted">none</span>}
      {words[part].slice(0, MAX_WORD_COUNT).map((term) => (
        <Fragment key={term}>
          <TermChip term={term} />{" "}
        </Fragment>
      ))}
      {words[part].length > MAX_WORD_COUNT &&
        `and ${formatCount(words[part].length - MAX_WORD_COUNT)} more`}
    </>
  );
  return (
    <DataTable
      className="term-partition"
      rows={["New", "Old"] as const}
      columns={[
        { header: "Words", cell: (age) => age.toLowerCase() },
        { header: "relevant", cell: (age) => renderTerms(`relevant${age}`) },
        { header: "irrelevant", cell: (age) => renderTerms(`irrelevant${age}`) },
      ]}
    />
  );
}

const PADDING = 22;
/** In pixels, for the label right of the expectation's arrow. */
const LABEL_WIDTH = 64;

/** Hu et al.'s Figure 6, scaled to fit `width`. */
function PartsDrawing(props: {
  cosine: number;
  lengths: PartLengths;
  width: number;
  turn: number;
}): ReactElement {
  const { tip, foot, arrows } = computePartsLayout(props.cosine, props.lengths);
  const corners = arrows.map(({ to }) => to);
  // Only the expectation's direction matters, so its arrow ends just beyond the others.
  const target: PlanePoint = [Math.max(0.5, ...corners.map(([x]) => x + 0.2)), 0];
  const points = [[0, 0], target, ...corners];
  const plotWidth = props.width - LABEL_WIDTH;
  const [left, right] = extent(points, ([x]) => x) as PlanePoint;
  const [low, high] = extent(points, ([, y]) => y) as PlanePoint;
  const scale = Math.min(
    (plotWidth - 2 * PADDING) / (right - left),
    (DRAWING_HEIGHT - 2 * PADDING) / (high - low),
  );
  const toPixels = ([x, y]: PlanePoint): PlanePoint => [
    plotWidth / 2 + scale * (x - (left + right) / 2),
    DRAWING_HEIGHT / 2 - scale * (y - (low + high) / 2),
  ];
  const [origin, end, turnEnd] = [toPixels([0, 0]), toPixels(target), toPixels(tip)];
  return (
    <>
      <path
        d={`M${origin.join()}L${toPixels(foot).join()}L${turnEnd.join()}`}
        fill="none"
        stroke="var(--line-strong)"
      />
      <Arrow from={origin} to={end} color="var(--muted)" thickness={1.5} />
      <Arrow from={origin} to={turnEnd} color="var(--own)" thickness={3.5} />
      {arrows.map(({ part, from, to, outward }) => {
        const { color, isOld, letter } = partStyles[part];
        const [start, partEnd] = [toPixels(from), toPixels(to)];
        return (
          <g key={part}>
            <Arrow from={start} to={partEnd} color={color} isDashed={isOld} />
            {props.lengths[part] * scale > 14 && (
              <text
                className="halo"
                x={(start[0] + partEnd[0]) / 2 + 11 * outward[0]}
                y={(start[1] + partEnd[1]) / 2 - 11 * outward[1]}
                dy="0.3em"
                textAnchor="middle"
                fill={color}
                fontWeight={650}
              >
                {letter}
              </text>
            )}
          </g>
        );
      })}
      <text x={end[0] + 6} y={end[1]} dy="0.3em" fill="var(--muted)">
        expectation
      </text>
      <text
        className="halo"
        x={turnEnd[0]}
        y={turnEnd[1] - 9}
        textAnchor="middle"
        fill="var(--own)"
        fontWeight={650}
      >
        turn {props.turn}
      </text>
    </>
  );
}

interface ArrowProps {
  from: PlanePoint;
  to: PlanePoint;
  color: string;
  thickness?: number;
  isDashed?: boolean;
}

function Arrow({ from, to, color, thickness = 2, isDashed }: ArrowProps): ReactElement | null {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(dx, dy);
  if (length < 0.5) return null;
  const headLength = Math.min(length, 5 + 2 * thickness);
  const degrees = (Math.atan2(dy, dx) * 180) / Math.PI;
  return (
    <g transform={`translate(${from.join(" ")}) rotate(${degrees})`}>
      <line
        x2={length - headLength}
        stroke={color}
        strokeWidth={thickness}
        strokeDasharray={isDashed ? "4 2" : undefined}
      />
      <path
        d={`M${length},0l${-headLength},${headLength / 2.4}v${-headLength / 1.2}z`}
        fill={color}
      />
    </g>
  );
}
