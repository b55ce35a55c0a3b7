import { scaleLinear } from "d3";
import { memo, type ReactElement, type ReactNode } from "react";
import { FIGURE_4 } from "../../../engine/methods/context/context-simulation.ts";
import { figure5 } from "../../../examples/tutoring.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import {
  Histogram,
  createHistogramTable,
  type HistogramSeries,
} from "../../../ui/charts/histogram.tsx";
import { Slider } from "../../../ui/controls/fields.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatCount, formatFixed } from "../../../ui/format.ts";
import { contextState } from "../definition.ts";
import type { BinnedSeparation, SimulationResult } from "../queries/index.ts";

const MAX_SHARED = FIGURE_4.dimensions - 10;

/** Hu et al.'s Figures 4 and 5. The simulation is independent of the corpus and the texts. */
export const SimulationSection = memo(function SimulationSection() {
  const [requestedShared = FIGURE_4.shared, setShared] = useStateField(contextState.shared);
  const [requestedEchoed = FIGURE_4.echoed, setEchoed] = useStateField(contextState.echoed);
  const [seed = 1, setSeed] = useStateField(contextState.seed);
  const shared = Math.min(requestedShared, MAX_SHARED);
  const maxEchoed = FIGURE_4.dimensions - shared;
  const echoed = Math.min(requestedEchoed, maxEchoed);
  const options = { shared, echoed, seed };
  const result = useQuery("context", "runSimulation", options, { dependsOn: "model" });
  if (!result) return null;

  const { all, differing, runs } = result;
  const isPublishedSetup = result.shared === FIGURE_4.shared && result.echoed === FIGURE_4.echoed;
  return (
    <section className="context-simulation" aria-label="Simulation">
      <header>
        <h2>Simulation of Hu et al.’s Figures 4 and 5</h2>
        <p>
          Over {formatCount(runs)} random triples, the answer’s cosines with A and with B are
          separated by d′&nbsp;=&nbsp;<strong>{formatFixed(all.dPrime)}</strong> on all dimensions,
          and by d′&nbsp;=&nbsp;<strong>{formatFixed(differing.dPrime)}</strong> on those where A
          and B differ.
          {isPublishedSetup && ` Hu et al. found ${figure5.all} and ${figure5.differing}.`}
        </p>
      </header>
      <VectorsFigure {...result}>
        <div className="row context-controls">
          <Slider
            label="Dimensions where B = A"
            min={0}
            max={MAX_SHARED}
            value={shared}
            onChange={setShared}
          />
          <Slider
            label="Dimensions where C = A"
            min={0}
            max={maxEchoed}
            value={echoed}
            onChange={setEchoed}
          />
          <button className="button small" onClick={() => setSeed(seed + 1)}>
            Resample
          </button>
        </div>
      </VectorsFigure>
      <div className="columns">
        <SeparationFigure title="On all dimensions" {...all} />
        <SeparationFigure title="On differing dimensions" {...differing} />
      </div>
    </section>
  );
});

const SeparationFigure = memo(function SeparationFigure(
  props: BinnedSeparation & { title: string },
): ReactElement {
  const { title, withA, withB, meanA, meanB, dPrime } = props;
  const series: HistogramSeries[] = [
    { name: "C with B", bins: withB, color: "var(--muted)" },
    { name: "C with A", bins: withA, color: "var(--own)" },
  ];
  return (
    <Figure
      title={title}
      subtitle={`d′ = ${formatFixed(dPrime)} `}
      table={createHistogramTable(series)}
    >
      {(width) => (
        <Histogram width={width} height={220} series={series} xTitle="cosine" yTitle="triples">
          {(x, y) => {
            const [left, right] = x.range();
            const middle = Math.min(right - 110, Math.max(left + 110, x((meanA + meanB) / 2)));
            return (
              <g
                className="halo"
                transform={`translate(${middle} ${y.range()[1] + 12})`}
                aria-hidden
              >
                <text x={-8} textAnchor="end" fill="var(--muted)" fontWeight={600}>
                  with B: {formatFixed(meanB)}
                </text>
                <text x={8} fill="var(--own)" fontWeight={600}>
                  with A: {formatFixed(meanA)}
                </text>
              </g>
            );
          }}
        </Histogram>
      )}
    </Figure>
  );
});

const ROW_HEIGHT = 42;
const PIXELS_PER_UNIT = 6;
const LEFT_MARGIN = 22;

/** Hu et al.'s Figure 4: one simulated triple, with the ranges copied from A shaded. */
function VectorsFigure(props: SimulationResult & { children: ReactNode }): ReactElement {
  const { sample, shared, echoed, children } = props;
  const { a, b, c } = sample;
  const rows = { A: a, B: b, C: c };
  const copies = [
    { row: 1, from: 0, to: shared, color: "var(--muted)" },
    { row: 2, from: shared, to: shared + echoed, color: "var(--own)" },
  ];
  return (
    <Figure
      title="One simulated triple"
      subtitle="expectations A and B, answer C; equal ranges are shaded"
      table={{
        columns: ["dimension", "A", "B", "C"],
        rows: Array.from(a, (value, x) => [x + 1, value, b[x], c[x]]),
      }}
      footer={children}
    >
      {(width) => {
        const x = scaleLinear([0, a.length], [LEFT_MARGIN, width - 14]);
        const getBarPath = (vector: Float64Array): string =>
          Array.from(
            vector,
            (value, index) => `M${x(index + 0.5)},0v${-PIXELS_PER_UNIT * value}`,
          ).join("");
        return (
          <svg width={width} height={3 * ROW_HEIGHT + 36} aria-hidden>
            {copies.flatMap(({ row, from, to, color }) =>
              [0, row].map((shaded) => (
                <rect
                  key={`${row} ${shaded}`}
                  x={x(from)}
                  y={shaded * ROW_HEIGHT + 2}
                  width={x(to) - x(from)}
                  height={ROW_HEIGHT - 4}
                  fill={color}
                  opacity={0.24}
                />
              )),
            )}
            {Object.entries(rows).map(([name, vector], row) => (
              <g key={name} transform={`translate(0 ${(row + 0.5) * ROW_HEIGHT})`}>
                <text dy="0.34em" fontWeight={650}>
                  {name}
                </text>
                <path
                  d={getBarPath(vector)}
                  stroke="var(--text)"
                  strokeWidth={0.6 * (x(1) - x(0))}
                />
              </g>
            ))}
            <g className="tick" textAnchor="middle" transform={`translate(0 ${3 * ROW_HEIGHT})`}>
              {x.ticks(6).map((tick) => (
                <text key={tick} x={x(tick)} y={14}>
                  {tick}
                </text>
              ))}
              <text x={x(a.length / 2)} y={31}>
                dimension
              </text>
            </g>
          </svg>
        );
      }}
    </Figure>
  );
}
