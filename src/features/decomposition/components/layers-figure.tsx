import { max } from "d3";
import { useEffect, useState, type ReactElement } from "react";
import { useSpace } from "../../../state/use-space.ts";
import { changeSettings } from "../../../state/workspaces.ts";
import { MatrixImage } from "../../../ui/charts/matrix-image.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatFixed, formatPercent } from "../../../ui/format.ts";
import { getDecimalCount } from "../../../ui/matrix/cell-style.ts";
import type { Factors } from "../queries/index.ts";
import type { FactorFigureProps } from "./factors-figure.tsx";

const [LEFT, GAP] = [50, 16];
const TILE_WIDTH = { min: 46, max: 120 };
const STEP_MILLISECONDS = 900;

export function LayersFigure({ factors, focus, onFocus }: FactorFigureProps): ReactElement {
  const { layers, terms, documents, size, k } = factors;
  // With hundreds of layers, each is small relative to A, so layers and sums have separate scales.
  const getMaxMagnitude = (rows: Float64Array[]): number => max(rows, (row) => max(row, Math.abs))!;
  const maxLayerMagnitude = getMaxMagnitude(layers.flatMap(({ cells }) => cells));
  const maxSumMagnitude = getMaxMagnitude(layers.flatMap(({ sum }) => sum));
  const hasHiddenLayers = layers.length < size.dimensions;
  return (
    <Figure
      title="Rank-1 layers"
      subtitle={`each is σ u vᵀ; each row has its own colour scale${hasHiddenLayers ? "; sums include layers not shown" : ""}`}
      table={{
        columns: ["dimension", "singular value", "cumulative fraction of the sum of squares"],
        rows: layers.map((layer) => [layer.dimension, layer.sigma, layer.retainedFraction]),
      }}
      footer={<RankStepper />}
    >
      {(width) => {
        const fittedWidth = (width - LEFT - 3 + GAP) / layers.length - GAP;
        const tileWidth = Math.max(TILE_WIDTH.min, Math.min(TILE_WIDTH.max, fittedWidth));
        const tileHeight =
          tileWidth * Math.min(1.3, Math.max(0.6, terms.length / documents.length));
        const [layerY, sumY] = [36, 36 + tileHeight + 12];
        const tile = { width: tileWidth, height: tileHeight };
        function renderLayer(layer: Factors["layers"][number], index: number): ReactElement {
          const { dimension, sigma, cells, sum, retainedFraction } = layer;
          const isConsecutive = layers[index - 1]?.dimension === dimension - 1;
          const selectRank = (): void => changeSettings({ k: dimension });
          return (
            <g key={dimension} transform={`translate(${LEFT + index * (tileWidth + GAP)} 0)`}>
              <g textAnchor="middle" aria-hidden>
                <text x={tileWidth / 2} y={13} fontWeight={dimension > k ? 400 : 650}>
                  {dimension}
                </text>
                <text className="tick" x={tileWidth / 2} y={29}>
                  σ {formatFixed(sigma, getDecimalCount(sigma))}
                </text>
                {index > 0 && (
                  <text className="tick" x={-GAP / 2} y={layerY + tileHeight / 2 + 4}>
                    {isConsecutive ? "+" : "…"}
                  </text>
                )}
                <g className="fading" opacity={dimension > k && focus.layer !== index ? 0.45 : 1}>
                  <g transform={`translate(0 ${layerY})`}>
                    <MatrixImage cells={cells} maxMagnitude={maxLayerMagnitude} {...tile} />
                  </g>
                  <g transform={`translate(0 ${sumY})`}>
                    <MatrixImage cells={sum} maxMagnitude={maxSumMagnitude} {...tile} />
                  </g>
                </g>
                <g fill="none" stroke="var(--text)" strokeWidth={2}>
                  {focus.layer === index && <rect y={layerY} {...tile} />}
                  {dimension === k && <rect y={sumY} {...tile} />}
                </g>
                <text className="number" x={tileWidth / 2} y={sumY + tileHeight + 17}>
                  {formatPercent(retainedFraction)
                    .replace(/^over /, ">")
                    .replace(/^under /, "<")}
                </text>
              </g>
              <rect
                width={tileWidth}
                height={sumY + tileHeight + 20}
                fill="none"
                pointerEvents="all"
                cursor="pointer"
                role="button"
                tabIndex={0}
                aria-label={`Keep the layers up to ${dimension}`}
                onClick={selectRank}
                onKeyDown={(event) => event.key === "Enter" && selectRank()}
                onPointerEnter={() => onFocus({ layer: index })}
                onPointerLeave={() => onFocus(undefined)}
              />
            </g>
          );
        }

        return (
          <svg
            width={Math.floor(LEFT + layers.length * (tileWidth + GAP) - GAP + 3)}
            height={sumY + tileHeight + 22}
          >
            <g className="tick" aria-hidden>
              <text y={layerY + tileHeight / 2 + 4}>layer</text>
              <text y={sumY + tileHeight / 2 + 4}>sum</text>
              <text y={sumY + tileHeight + 17}>retains</text>
            </g>
            {layers.map(renderLayer)}
          </svg>
        );
      }}
    </Figure>
  );
}

function RankStepper(): ReactElement {
  const { k, dimensions } = useSpace();
  const [isPlayRequested, setPlaying] = useState(false);
  const isPlaying = isPlayRequested && k < dimensions;
  useEffect(() => {
    if (!isPlaying) return undefined;
    const timer = setTimeout(() => {
      // From k = 12 the steps grow geometrically; otherwise 300 layers would take minutes.
      const next = Math.min(dimensions, k < 12 ? k + 1 : Math.round(k * 1.4));
      changeSettings({ k: next });
      setPlaying(next < dimensions);
    }, STEP_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [isPlaying, k, dimensions]);

  const setRank = (rank: number, shouldPlay = false): void => {
    changeSettings({ k: rank });
    setPlaying(shouldPlay);
  };
  return (
    <div className="row">
      <button className="button small" disabled={k === 1} onClick={() => setRank(k - 1)}>
        Remove a layer
      </button>
      <button className="button small" disabled={k === dimensions} onClick={() => setRank(k + 1)}>
        Add a layer
      </button>
      <button
        className="button small"
        disabled={dimensions === 1}
        onClick={() => (isPlaying ? setRank(k) : setRank(1, true))}
      >
        {isPlaying ? "Stop" : "Play from the first"}
      </button>
    </div>
  );
}
