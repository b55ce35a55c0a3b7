import { max } from "d3";
import { memo, useState, type ReactElement } from "react";
import { DEFAULT_SEED, type Sampler } from "../../../engine/baselines/samplers.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { useStreamingQuery } from "../../../state/use-streaming-query.ts";
import { openExample } from "../../../state/workspaces.ts";
import type { CellPosition } from "../../../ui/charts/heat-map.tsx";
import { SegmentedControl } from "../../../ui/controls/fields.tsx";
import { pluralize } from "../../../ui/format.ts";
import { Notice, View } from "../../../ui/view.tsx";
import { lengthEffectState } from "../definition.ts";
import type { LengthTable, SamplerSelection } from "../queries/index.ts";
import { CellFigure, LengthCellPanel } from "./cell-panel.tsx";
import {
  explainEmptyCells,
  LengthEffectMathematics,
  LengthEffectSummary,
} from "./length-effect-summary.tsx";
import {
  CurvesFigure,
  FalsePositiveFigure,
  LengthCorrections,
  ThresholdFigure,
  type ThresholdProps,
} from "./length-plots.tsx";
import { HU_FIGURE_2_MEANS, TableFigure } from "./table-figures.tsx";
import "./length-effect.css";

const SAMPLER_LABELS: Record<Sampler, string> = {
  frequency: "By frequency",
  uniform: "Uniform",
  passages: "Real passages",
};

/** With fewer terms, the longer random texts contain most of the vocabulary. */
const MIN_VOCABULARY_SIZE = 200;

// These depend only on query results, so they need not render again while a query is pending.
const MemoizedCurvesFigure = memo(CurvesFigure);
const MemoizedLengthCorrections = memo(LengthCorrections);

export default function LengthEffectView(): ReactElement {
  const { terms } = useSpace();
  const isTiny = terms < MIN_VOCABULARY_SIZE;
  const [sampler = "frequency", setSampler] = useStateField(lengthEffectState.sampler);
  const [seed = DEFAULT_SEED, setSeed] = useStateField(lengthEffectState.seed);
  const [showsReference = false, setShowsReference] = useStateField(lengthEffectState.chapter);
  const [latest, completed] = useLengthTable({ sampler, seed });
  const defaultSize = isTiny ? 4 : 128;
  const { selectedCell, onSelect, ...thresholdProps } = useCellSelection(completed, defaultSize);

  // These queries use the completed table, so that they never delay its rows.
  const sampling = completed && { sampler: completed.sampler, seed: completed.seed };
  const [sizeA, sizeB] = [selectedCell.column, selectedCell.row].map(
    (i) => completed?.sizes[i] ?? 0,
  );
  const cell = useQuery(
    "length-effect",
    "getCellCosines",
    sampling && { ...sampling, sizeA, sizeB },
  );
  const corrections = useQuery("length-effect", "compareCorrections", sampling);
  if (!latest) return <View />;

  const { sizes } = latest;
  const maxMagnitude = Math.max(0.5, max((completed ?? latest).mean.flat(), (mean) => mean) ?? 0);
  const tableProps = { sizes, maxMagnitude, selectedCell, onSelect };
  const hasCosines = completed?.diagonal.some(Boolean);
  const isPartlyEmpty = latest === completed && hasCosines && latest.shortage;
  return (
    <View
      summary={completed && <LengthEffectSummary table={completed} />}
      mathematics={
        completed &&
        cell && <LengthEffectMathematics table={completed} cell={cell} {...thresholdProps} />
      }
    >
      {isTiny && (
        <Notice actions={{ "Open State of the Union": () => openExample("state-of-the-union") }}>
          <p>
            With only {pluralize(terms, "term")}, long random texts contain nearly the same words. A
            large corpus shows the effect as it occurs in practice.
          </p>
        </Notice>
      )}
      <div className="row length-controls">
        <SegmentedControl
          label="Sampling"
          choices={SAMPLER_LABELS}
          value={sampler}
          onChange={setSampler}
        />
        <button className="button small" onClick={() => setSeed(seed + 1)}>
          Resample
        </button>
        <button
          className="button small"
          aria-pressed={showsReference}
          onClick={() => setShowsReference(!showsReference)}
        >
          Compare with Hu et al.’s Figure 2
        </button>
      </div>
      <div className="columns">
        <TableFigure
          {...tableProps}
          title="Mean cosine by length"
          hint="select a cell"
          means={latest.mean}
          footer={isPartlyEmpty ? explainEmptyCells(latest) : undefined}
        />
        {showsReference ? (
          <TableFigure
            {...tableProps}
            title="Figure 2"
            subtitle="the corpus of Hu et al."
            means={HU_FIGURE_2_MEANS}
          />
        ) : (
          <MemoizedCurvesFigure table={latest} />
        )}
      </div>
      {completed && cell && <LengthCellPanel cell={cell} table={completed} {...thresholdProps} />}
      {cell?.cosines && <CellFigure cell={cell} cosines={cell.cosines} {...thresholdProps} />}
      {completed && hasCosines && (
        <div className="columns">
          <ThresholdFigure table={completed} {...thresholdProps} />
          <FalsePositiveFigure table={completed} threshold={thresholdProps.threshold} />
        </div>
      )}
      {hasCosines && !corrections && <p className="muted">Computing the length corrections…</p>}
      {corrections?.[0].means.some((mean) => mean !== undefined) && (
        <MemoizedLengthCorrections sizes={sizes} corrections={corrections} />
      )}
    </View>
  );
}

/**
 * Returns the table as far as its texts are sampled, and the last complete table. Sampling is
 * independent of k, so a change of k updates all rows at once.
 */
function useLengthTable(
  sampling: SamplerSelection,
): [latest?: LengthTable, completed?: LengthTable] {
  const progress = useStreamingQuery("length-effect", "sampleTexts", sampling, {
    dependsOn: "vectors",
  });
  const rowCount = progress.isCurrent ? (progress.latest ?? 1) : 1;
  const latest = useQuery("length-effect", "getLengthTable", { ...sampling, rowCount });
  const [completed, setCompleted] = useState<LengthTable>();
  if (latest && latest !== completed && latest.rowCount === latest.sizes.length)
    setCompleted(latest);
  return [latest, completed];
}

interface CellSelection extends ThresholdProps {
  selectedCell: CellPosition;
  onSelect: (cell: CellPosition) => void;
}

/**
 * The selected cell and the fixed threshold, which defaults to about one standard deviation above
 * the default cell's mean.
 */
function useCellSelection(table: LengthTable | undefined, defaultSize: number): CellSelection {
  const [sizeA, setSizeA] = useStateField(lengthEffectState.a);
  const [sizeB, setSizeB] = useStateField(lengthEffectState.b);
  const [threshold, setThreshold] = useStateField(lengthEffectState.threshold);
  const { sizes = [], diagonal = [] } = table ?? {};

  const longestIndex = diagonal.findLastIndex((cell, index) => cell && sizes[index] <= defaultSize);
  const defaultIndex = Math.max(0, longestIndex);
  const getSizeIndex = (size = 0): number =>
    sizes.includes(size) ? sizes.indexOf(size) : defaultIndex;
  const { mean = 0.5, deviation = 0 } = diagonal[defaultIndex] ?? {};
  return {
    selectedCell: { row: getSizeIndex(sizeB), column: getSizeIndex(sizeA) },
    onSelect: ({ row, column }) => {
      setSizeA(sizes[column]);
      setSizeB(sizes[row]);
    },
    threshold:
      threshold ?? Math.max(0.05, Math.min(0.95, Math.round(20 * (mean + deviation)) / 20)),
    onThresholdChange: (cosine) => setThreshold(Math.max(0, Math.round(100 * cosine) / 100)),
  };
}
