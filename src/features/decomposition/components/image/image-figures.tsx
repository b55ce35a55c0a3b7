import { range } from "d3";
import { memo, useLayoutEffect, useRef, type ReactElement } from "react";
import type {
  Pixels,
  ReconstructionMetrics,
} from "../../../../engine/methods/image/decompose-image.ts";
import type { Table } from "../../../../formats/export/csv.ts";
import { createPercentAxis } from "../../../../ui/charts/dimension-axis.ts";
import { Lines, Rule, type Series } from "../../../../ui/charts/marks.tsx";
import { Plot, type PlotAxis } from "../../../../ui/charts/plot.tsx";
import { SeriesLegend } from "../../../../ui/charts/series-legend.tsx";
import { downloadFile } from "../../../../ui/download.ts";
import { Figure } from "../../../../ui/figure/figure.tsx";
import { formatCount, formatPercent, pluralize } from "../../../../ui/format.ts";
import type { DecomposedImage, ImageReconstruction } from "../../queries/image.ts";

const GAP = 12;
const CREDIT = "Dorothea Lange, “Abandoned Dust Bowl Home”, about 1935–40";

function createMetricsTable(metrics: ReconstructionMetrics[], cells: number): Table {
  return {
    columns: ["k", "relative error", "error in levels", "numbers stored", "share of the original"],
    rows: metrics.map((row) => [row.k, row.error, row.levelError, row.stored, row.stored / cells]),
  };
}

export interface ReconstructionProps {
  decomposition: DecomposedImage;
  reconstruction: ImageReconstruction;
  /** Undefined for the default photograph. */
  fileName?: string;
}

export function ImageReconstructionFigure(props: ReconstructionProps): ReactElement {
  const { decomposition, reconstruction, fileName } = props;
  const { original, fullSize, cells } = decomposition;
  const isScaled = fullSize.width > original.width || fullSize.height > original.height;
  const scalingNote = isScaled ? `, scaled from ${fullSize.width} × ${fullSize.height}` : "";
  return (
    <Figure
      title="Image reconstruction"
      subtitle={fileName ?? CREDIT}
      table={createMetricsTable([reconstruction], cells)}
      footer={
        <span className="muted">
          {original.width} × {original.height} pixels{scalingNote}.
          {fileName === undefined && " From Getty’s Open Content Program."}
        </span>
      }
    >
      {(width) => {
        const maxSize = { width: width < 480 ? width : Math.floor((width - GAP) / 2), height: 420 };
        return (
          <div className="image-row">
            <ImagePanel
              image={original}
              maxSize={maxSize}
              name="Original"
              detail={pluralize(cells, "number")}
            />
            <ImagePanel
              image={reconstruction.image}
              maxSize={maxSize}
              name={`k = ${reconstruction.k}`}
              detail={`${formatCount(reconstruction.stored)} numbers, error ${formatPercent(reconstruction.error)}`}
            />
          </div>
        );
      }}
    </Figure>
  );
}

interface RankFigureProps {
  decomposition: DecomposedImage;
  onSelectK: (k: number) => void;
}

export const PreviewFigure = memo(function PreviewFigure(props: RankFigureProps): ReactElement {
  const { steps, cells } = props.decomposition;
  return (
    <Figure
      title="Reconstructions by rank"
      subtitle="with the relative error"
      hint="click to set k"
      table={createMetricsTable(steps, cells)}
    >
      {(width) => {
        const columnCount = width < 680 ? 3 : 6;
        const maxSize = { width: Math.floor((width + GAP) / columnCount - GAP), height: 160 };
        return (
          <div className="image-row">
            {steps.map(({ k, image, error }) => (
              <button
                key={k}
                aria-label={`Set k = ${k} · ${formatPercent(error)} error`}
                onClick={() => props.onSelectK(k)}
              >
                <ImagePanel
                  image={image}
                  maxSize={maxSize}
                  name={`k = ${k}`}
                  detail={formatPercent(error)}
                />
              </button>
            ))}
          </div>
        );
      }}
    </Figure>
  );
});

interface ImagePanelProps {
  image: Pixels;
  /** In CSS pixels. */
  maxSize: { width: number; height: number };
  name: string;
  detail: string;
}

/** An image with its caption. The caption is an `svg`, so that figure exports include it. */
function ImagePanel({ image, maxSize, name, detail }: ImagePanelProps): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(
    () => canvas.current!.getContext("2d")!.putImageData(toImageData(image), 0, 0),
    [image],
  );
  const scale = Math.min(maxSize.width / image.width, maxSize.height / image.height);
  const [width, height] = [image.width, image.height].map((length) => Math.max(1, length * scale));
  return (
    <div>
      <svg width={Math.max(width, Math.min(maxSize.width, 270))} height={21} aria-hidden>
        <text y={14}>
          <tspan fontWeight={650}>{name}</tspan>
          <tspan fill="var(--muted)"> · {detail}</tspan>
        </text>
      </svg>
      <canvas
        ref={canvas}
        role="img"
        aria-label={name}
        width={image.width}
        height={image.height}
        style={{ width, height, imageRendering: scale > 2 ? "pixelated" : undefined }}
      />
    </div>
  );
}

function toImageData({ data, width, height }: Pixels): ImageData {
  return new ImageData(data, width, height);
}

/** Downloads the reconstruction at its native resolution, without captions. */
export async function savePng({ image, k }: ImageReconstruction): Promise<void> {
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d")!.putImageData(toImageData(image), 0, 0);
  downloadFile(`rebuilt-k${k}.png`, await canvas.convertToBlob());
}

/** The compression plot and the scree plot, side by side. */
export function RankPlots(props: RankFigureProps & { k: number }): ReactElement {
  const { figures: metrics, cells, singularValues } = props.decomposition;
  const errors: Series["points"] = metrics.map(({ k, error }) => [k, error]);
  const sizes: Series["points"] = metrics.map(({ k, stored }) => [
    k,
    stored <= cells ? stored / cells : undefined,
  ]);
  const points = singularValues.map((value, index): [number, number] => [index + 1, value]);
  const minExponent = Math.floor(Math.log10(singularValues.at(-1)!));
  const maxExponent = Math.floor(Math.log10(singularValues[0])) + 1;
  const ticks = range(minExponent, maxExponent + 1).map((exponent) => 10 ** exponent);
  const selection = { k: props.k, onSelectK: props.onSelectK };
  return (
    <div className="columns">
      <RankPlot
        title="Error and numbers stored"
        table={createMetricsTable(metrics, cells)}
        series={[
          { name: "relative error", color: "var(--negative)", points: errors },
          { name: "numbers stored", color: "var(--positive)", isDashed: true, points: sizes },
        ]}
        y={createPercentAxis("fraction of the original")}
        {...selection}
      />
      <RankPlot
        title="Scree plot"
        table={{ columns: ["dimension", "singular value"], rows: points }}
        series={[{ name: "singular value", color: "var(--positive)", points }]}
        y={{ title: "σ", domain: [10 ** minExponent, 10 ** maxExponent], isLog: true, ticks }}
        {...selection}
      />
    </div>
  );
}

type RankPlotProps = Pick<RankFigureProps, "onSelectK"> & {
  title: string;
  table: Table;
  series: Series[];
  y: PlotAxis;
  k: number;
};

function RankPlot({ series, y: yAxis, k, onSelectK, ...figure }: RankPlotProps): ReactElement {
  const rank = series[0].points.length;
  const ticks = [1, 2, 5, 10, 20, 50, 100, 200, 500].filter((tick) => tick <= rank);
  return (
    <Figure {...figure} hint="drag to set k">
      {(width) => (
        <>
          <SeriesLegend series={series} width={width} />
          <Plot
            width={width}
            height={230}
            margin={{ left: 80 }}
            x={{ title: "dimensions retained, k", domain: [0.9, 1.1 * rank], isLog: true, ticks }}
            y={yAxis}
            onDrag={(position) => onSelectK(Math.max(1, Math.min(rank, Math.round(position))))}
          >
            {(x, y) => (
              <>
                <Rule value={k} x={x} y={y} label={`k = ${k}`} />
                <Lines series={series} x={x} y={y} />
                {series.map(({ name, color, points }) => {
                  const [, value] = points[k - 1];
                  return (
                    value !== undefined && (
                      <circle key={name} cx={x(k)} cy={y(value)} r={5} fill={color} />
                    )
                  );
                })}
              </>
            )}
          </Plot>
        </>
      )}
    </Figure>
  );
}
