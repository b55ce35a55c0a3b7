import { groups } from "d3";
import type { ReactElement } from "react";
import type { RankRule, Spectrum } from "../../../engine/methods/matrix/spectrum.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { createDimensionAxis } from "../../../ui/charts/dimension-axis.ts";
import { dodgePositions } from "../../../ui/charts/dodge.ts";
import { measureTextWidth } from "../../../ui/charts/measure-text.ts";
import { Plot, type Scale } from "../../../ui/charts/plot.tsx";
import { Checkbox } from "../../../ui/controls/fields.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatFixed } from "../../../ui/format.ts";
import { spectrumState } from "../definition.ts";

export const RULE_LABELS: Record<RankRule, { name: string; description: string }> = {
  elbow: { name: "Elbow", description: "where the computed σ bend most" },
  "above-average": { name: "Kaiser", description: "every σ² above the average" },
  half: { name: "50% retained", description: "half of the sum of squares" },
  "nine-tenths": { name: "90% retained", description: "nine tenths of the sum of squares" },
  convention: { name: "Convention", description: "300 for a large corpus" },
};

const HANDLE_WIDTH = 68;

export function ScreePlot({ spectrum, k }: { spectrum: Spectrum; k: number }): ReactElement {
  const { singularValues, rules } = spectrum;
  const [first, last] = [singularValues[0], singularValues.at(-1)!];
  // On a linear scale, a dominant first singular value would flatten the others.
  const isFirstDominant = singularValues.length > 30 && first > 12 * singularValues[29];
  const [isLog = isFirstDominant, setLog] = useStateField(spectrumState.log);
  return (
    <Figure
      title="Scree plot"
      subtitle="the singular values in descending order"
      hint="drag to set k"
      table={{
        columns: ["dimension", "singular value"],
        rows: singularValues.map((sigma, index) => [index + 1, sigma]),
      }}
      footer={<Checkbox label="Logarithmic scale" value={isLog} onChange={setLog} />}
    >
      {(width) => (
        <Plot
          width={width}
          height={300}
          margin={{ top: 52 }}
          {...createDimensionAxis("dimension", singularValues.length)}
          y={{ title: "singular value σ", isLog, domain: [isLog ? last / 1.5 : 0, first * 1.08] }}
        >
          {(x, y) => (
            <g aria-hidden>
              <RuleMarks rules={rules} x={x} y={y} />
              <SingularValueBars singularValues={singularValues} k={k} x={x} y={y} />
              <RankHandle k={k} x={x} y={y} />
            </g>
          )}
        </Plot>
      )}
    </Figure>
  );
}

type Scales = Record<"x" | "y", Scale>;

function SingularValueBars(props: Scales & { singularValues: number[]; k: number }): ReactElement {
  const { singularValues, k, x, y } = props;
  const step = x(2) - x(1);
  const width = step > 6 ? Math.min(72, step * 0.72) : step + 0.25;
  const [bottom] = y.range();
  return (
    <g shapeRendering={step > 6 ? undefined : "crispEdges"}>
      {singularValues.map((sigma, index) => (
        <g key={index} transform={`translate(${x(index + 1)} ${y(sigma)})`}>
          <rect
            x={-width / 2}
            width={width}
            height={bottom - y(sigma)}
            fill={index < k ? "var(--positive)" : "var(--line-strong)"}
          />
          {step > 42 && (
            <text className="halo number" y={-6} textAnchor="middle">
              {formatFixed(sigma)}
            </text>
          )}
        </g>
      ))}
    </g>
  );
}

/** Marks each rule after its last retained dimension, as `RankHandle` marks k. */
function RuleMarks({ rules, x, y }: Scales & { rules: Spectrum["rules"] }): ReactElement {
  const marks = groups(rules, ({ k }) => k).flatMap(([k, matchingRules]) => {
    const label = matchingRules.map(({ rule }) => RULE_LABELS[rule].name).join(", ");
    return k === undefined ? [] : [{ position: x(k + 0.5), label }];
  });
  const labelWidth = Math.max(...marks.map(({ label }) => measureTextWidth(label, 12.5))) + 8;
  const labelPositions = dodgePositions(
    marks.map(({ position }) => position),
    labelWidth,
    [labelWidth / 2, x.range()[1] + 14 - labelWidth / 2],
  );
  return (
    <g className="tick" textAnchor="middle">
      {marks.map(({ position, label }, index) => (
        <g key={label}>
          <path
            d={`M${labelPositions[index]} 17L${position} 26V${y.range()[0]}`}
            fill="none"
            stroke="var(--muted)"
            strokeDasharray="2 3"
          />
          <text x={labelPositions[index]} y={12}>
            {label}
          </text>
        </g>
      ))}
    </g>
  );
}

function RankHandle({ k, x, y }: Scales & { k: number }): ReactElement {
  const [bottom, top] = y.range();
  const cutX = x(k + 0.5);
  const center = Math.min(cutX, x.range()[1] + 14 - HANDLE_WIDTH / 2);
  return (
    <g cursor="ew-resize">
      <line x1={cutX} x2={cutX} y1={top - 4} y2={bottom} stroke="var(--text)" strokeWidth={2} />
      <rect x={center - HANDLE_WIDTH / 2} y={top - 24} width={HANDLE_WIDTH} height={22} rx={11} />
      <text x={center} y={top - 8.5} textAnchor="middle" fill="var(--surface)" fontWeight={600}>
        k = {k}
      </text>
    </g>
  );
}
