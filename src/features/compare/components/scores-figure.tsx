import { min, scaleLinear } from "d3";
import type { ReactElement } from "react";
import { runQuery } from "../../../runtime/client.ts";
import { useSpace } from "../../../state/use-space.ts";
import { formatPercentile } from "../../../ui/baseline-wording.ts";
import { measureTextWidth, truncateToWidth } from "../../../ui/charts/measure-text.ts";
import type { Scale } from "../../../ui/charts/plot.tsx";
import { SegmentedControl } from "../../../ui/controls/fields.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatCosine, formatFixed, formatNumber } from "../../../ui/format.ts";
import { Pager } from "../../../ui/table/pager.tsx";
import { describeListBaseline } from "../../../ui/text/baseline-notes.tsx";
import type { ListPage } from "../queries/index.ts";
import type { ListedText, ScoredPair, TextList } from "../queries/score-list.ts";

export const PAGE_SIZE = 12;

const ROW_HEIGHT = 26;
const HEADER_HEIGHT = 22;
const MIN_WIDTH = 520;
/** The right edges of the cosine, z and percentile columns, from the figure's right edge. */
const COLUMN_INSETS = [128, 78, 6];

interface ScoresProps {
  list: TextList;
  page: ListPage;
  order: "best" | "given";
  selectedPair: number[] | undefined;
  onSelect: (pair: [number, number]) => void;
  onOffsetChange: (offset: number) => void;
  onOrderChange: (order: "best" | "given") => void;
}

export function ScoresFigure(props: ScoresProps): ReactElement {
  const { list, page, order, onOffsetChange, onOrderChange } = props;
  const space = useSpace();
  return (
    <Figure
      title="Pair scores"
      subtitle={
        page.aboveBaseline
          ? "grey is the random baseline’s mean ± 2 standard deviations"
          : undefined
      }
      hint="click a pair for its details"
      table={{
        columns: ["pair", "cosine", "z", "percentile"],
        rows: page.rows.map(({ a, b, cosine, chance: baseline }) => [
          `${a.label} · ${b.label}`,
          cosine,
          baseline?.z,
          baseline && 100 * baseline.percentile,
        ]),
      }}
      getFullTable={() => runQuery(space, "compare", "getListTable", list)}
      footer={
        <div className="row">
          <SegmentedControl
            label="Order"
            choices={{ best: "Most similar first", given: "As listed" }}
            value={order}
            onChange={onOrderChange}
          />
          <Pager
            offset={page.offset}
            pageSize={PAGE_SIZE}
            total={page.total}
            onChange={onOffsetChange}
          />
          {page.aboveBaseline && <span className="muted">{describeListBaseline(page.rows)}</span>}
        </div>
      }
    >
      {(width) => <ScoreRows {...props} width={Math.max(MIN_WIDTH, width)} />}
    </Figure>
  );
}

function ScoreRows(props: ScoresProps & { width: number }): ReactElement {
  const { list, page, selectedPair, onSelect, width } = props;
  const { rows } = page;
  const hasBaseline = page.aboveBaseline !== undefined;
  const edges = (hasBaseline ? COLUMN_INSETS : COLUMN_INSETS.slice(-1)).map(
    (inset) => width - inset,
  );
  const getTexts = ({ a, b }: ScoredPair): ListedText[] => (list.pairing === "many" ? [b] : [a, b]);
  const maxLabelWidth = Math.max(
    ...rows.flatMap(getTexts).map(({ label }) => measureTextWidth(label)),
  );
  const labelCount = getTexts(rows[0]).length;
  const labelWidth = Math.min(maxLabelWidth, (0.42 * width) / labelCount) + 14;
  const minCosine = min(rows, ({ cosine, chance: baseline }) =>
    Math.min(cosine ?? 0, baseline ? baseline.mean - 2 * baseline.deviation : 0),
  )!;
  const x = scaleLinear(
    [Math.max(-1, Math.min(0, minCosine)), 1],
    [labelCount * labelWidth + 20, edges[0] - 76],
  )
    .nice(5)
    .clamp(true);
  const bottom = HEADER_HEIGHT + rows.length * ROW_HEIGHT;
  return (
    <svg width={width} height={bottom + 36}>
      <g className="tick" aria-hidden>
        {edges.map((edge, column) => (
          <text key={edge} x={edge} y={13} textAnchor="end">
            {["cosine", "z", "percentile"][column]}
          </text>
        ))}
        {x.ticks(Math.min(6, (x.range()[1] - x.range()[0]) / 50)).map((tick) => (
          <g key={tick} transform={`translate(${x(tick)} 0)`}>
            <line
              y1={HEADER_HEIGHT}
              y2={bottom}
              stroke={tick === 0 ? "var(--line-strong)" : "var(--line)"}
            />
            <text y={bottom + 15} textAnchor="middle">
              {formatNumber(tick)}
            </text>
          </g>
        ))}
        <text x={(x.range()[0] + x.range()[1]) / 2} y={bottom + 32} textAnchor="middle">
          LSA cosine
        </text>
      </g>
      {rows.map((pair, row) => {
        const indices: [number, number] = [pair.a.index, pair.b.index];
        const isSelected = indices.every((index) => selectedPair?.includes(index));
        return (
          <g
            key={indices.join()}
            transform={`translate(0 ${HEADER_HEIGHT + (row + 0.5) * ROW_HEIGHT})`}
            role="button"
            tabIndex={0}
            aria-label={`Explain ${pair.a.label} with ${pair.b.label}`}
            aria-pressed={isSelected}
            cursor="pointer"
            onClick={() => onSelect(indices)}
            onKeyDown={(event) => event.key === "Enter" && onSelect(indices)}
          >
            <rect
              x={1}
              y={-ROW_HEIGHT / 2}
              width={width - 2}
              height={ROW_HEIGHT}
              rx={4}
              fill="none"
              pointerEvents="all"
              stroke={isSelected ? "var(--text)" : "none"}
            />
            {getTexts(pair).map(({ label, item }, labelIndex) => (
              <text
                key={labelIndex}
                x={8 + labelIndex * labelWidth}
                dy="0.35em"
                fill={`var(--${item?.kind ?? "own"})`}
              >
                {truncateToWidth(label, labelWidth - 13)}
              </text>
            ))}
            <ScoreCells {...pair} x={x} edges={edges} />
          </g>
        );
      })}
    </svg>
  );
}

function ScoreCells(props: ScoredPair & { x: Scale; edges: number[] }): ReactElement {
  const { cosine, chance: baseline, x, edges } = props;
  const texts = [
    formatCosine(cosine),
    baseline && formatFixed(baseline.z, 1),
    baseline && formatPercentile(baseline.percentile),
  ];
  const [from, to] = [-2, 2].map((deviations) =>
    baseline ? x(baseline.mean + deviations * baseline.deviation) : 0,
  );
  return (
    <>
      {baseline && (
        <rect
          x={from}
          y={-7}
          width={to - from}
          height={14}
          rx={3}
          fill="var(--line-strong)"
          opacity={0.7}
        />
      )}
      {cosine !== undefined && (
        <circle cx={x(cosine)} r={5} fill={cosine < 0 ? "var(--negative)" : "var(--positive)"} />
      )}
      {edges.map((edge, column) => (
        <text key={edge} className="number" x={edge} dy="0.35em" textAnchor="end">
          {texts[column]}
        </text>
      ))}
    </>
  );
}
